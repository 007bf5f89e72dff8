import pytest

from knowledge.ontology.entries import Entry, parse_codes
from knowledge.ontology.schedules import learn_from_schedules
from knowledge.ontology.seed import seed_ontology
from knowledge.ontology.spelling import key_of
from policies.figures.codes import CodeRange
from policies.structure.tree import Clause, ClauseKind, Section, SectionKind, Tree

code = CodeRange.parse


def found(text, ontology=None):
    mentions = (ontology or seed_ontology()).find(text)
    return [(text[each.start : each.end], ", ".join(map(str, each.disease.codes))) for each in mentions]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("중풍으로 쓰러졌어요", [("중풍", "I60~I64")]),
        ("피부암이래요", [("피부암", "C43, C44")]),
        ("암에 걸리면", [("암", "C00~C97")]),
        ("상피내암 진단", [("상피내암", "D00~D09")]),
        ("유방 상피내암은요", [("유방 상피내암", "D05")]),
        ("유방암 0기", [("유방암 0기", "D05")]),
        ("갑상선 암", [("갑상선 암", "C73")]),
        ("부갑상선암", [("부갑상선암", "C75.0")]),
        ("가입후위암진단", [("위암", "C16")]),
        ("Malignant  Neoplasm", [("Malignant  Neoplasm", "C00~C97")]),
        ("전이성 간암", [("전이성 간암", "C78.7")]),
        ("갑상선암 림프절 전이", [("갑상선암", "C73"), ("림프절 전이", "C77")]),
        ("뇌동맥류 파열", [("뇌동맥류 파열", "I60")]),
        ("뇌동맥류가 있어요", [("뇌동맥류", "I67.1")]),
        ("집에서 뇌출혈", [("뇌출혈", "I60~I62")]),
        ("1년 간 암 치료", [("암", "C00~C97")]),
        ("갑상성암", [("갑상성암", "C73")]),
        ("급성심근경섹으로", [("급성심근경섹", "I21")]),
    ],
)
def test_finds(text, expected):
    assert found(text) == expected


@pytest.mark.parametrize(
    "text",
    [
        "암보험 가입",
        "고지의무 위반",
        "암진단비 얼마",
        "유사암",
        "암호를 잊음",
        "치매보험",
        "화상통화",
        "assist",
        "간질성",
    ],
)
def test_no_disease_inside_another_word(text):
    assert found(text) == []


def test_a_slip_between_two_diseases_is_not_mended():
    ontology = seed_ontology().extended([Entry("가나다람병", (code("A01"),)), Entry("가나다랑병", (code("B01"),))])
    assert found("가나다란병", ontology) == []


@pytest.mark.parametrize(
    ("text", "pathology"),
    [
        ("대장 점막내암", "대장점막내암"),
        ("비침습성 방광암", "비침습방광암"),
        ("갑상선 수질암", "중증갑상선암"),
        ("갑상선 유두암", "비중증갑상선암"),
        ("갑상선암", ""),
    ],
)
def test_pathology(text, pathology):
    (mention,) = seed_ontology().find(text)
    assert mention.disease.pathology == pathology


def test_every_name_of_the_seed_finds_itself():
    ontology = seed_ontology()
    for entry in ontology.entries:
        assert [key_of(each.disease.name) for each in ontology.find(entry.name)] == [key_of(entry.name)]


def test_every_category_of_neoplasm_has_a_title():
    unused = {27, 28, 29, 35, 36, 42, 59, 87, 89}
    categories = [f"C{number:02}" for number in range(98) if number not in unused]
    categories += [f"D{number:02}" for number in range(49) if number != 8]
    assert set(map(code, categories)) <= set(seed_ontology().nodes())


def test_hierarchy():
    ontology = seed_ontology()
    assert ontology.parents(code("C22.0")) == list(parse_codes("C22, C15~C26, C00~C97, C00~D48"))
    assert ontology.parents(code("C16.9"))[0] == code("C16")
    assert ontology.children(code("C73~C75")) == list(parse_codes("C73, C74, C75"))
    assert ontology.children(code("I60~I62")) == list(parse_codes("I60, I61, I62"))
    assert ontology.name_of(code("C16.9")) == "위의 악성 신생물"
    assert ontology.name_of(code("I60~I62")) == "뇌출혈"
    assert ontology.name_of(code("Y99")) == ""


def test_unknown_word_is_reported_with_suggestions():
    (word,) = seed_ontology().unknown_words("고객이 췌장관암으로 입원")
    assert (word.word, word.start) == ("췌장관암", 4)
    assert found(word.suggestions[0])[0][1] == "C25"


@pytest.mark.parametrize(
    "text", ["위암이면 일반암인가요", "영수증과 보험증권", "최종 판단", "질병으로 간병", "어깨 통증", "합병증이"]
)
def test_everyday_words_are_not_unknown_diseases(text):
    assert seed_ontology().unknown_words(text) == []


def test_added_names_never_change_a_known_word():
    added = [Entry("위암", (code("C99"),)), Entry("구름병", (code("A01"),)), Entry("구름병", (code("B02"),))]
    assert found("위암 구름병", seed_ontology().extended(added)) == [("위암", "C16"), ("구름병", "A01, B02")]
    assert found("구름병") == []


def learned(*rows):
    cells = tuple(Clause(f"r{at}", ClauseKind.ROW, "\n".join(row), (), cells=row) for at, row in enumerate(rows))
    table = Clause("t", ClauseKind.TABLE, "", (), children=cells)
    schedule = Clause("s", ClauseKind.SCHEDULE, "", (), title="가상질병 분류표", children=(table,))
    tree = Tree((Section("m", SectionKind.MAIN, "가상보험", "a.txt", 1, 1, (schedule,)),))
    return [(entry.name, str(entry.codes[0])) for entry in learn_from_schedules(tree)]


def test_learns_only_certain_pairs_from_a_schedule():
    assert learned(
        ("대상 질병", "분류번호"),
        ("1. 구름열", "A77"),
        ("2. 안개병(소아 제외)", "B33"),
        ("3. 바람병", "A20, A21"),
        ("4. 노을병", "A30"),
        ("5. 노을병", "A31"),
        ("6. 위암", "C16"),
    ) == [("구름열", "A77")]


def test_learns_nothing_from_a_table_whose_columns_slipped():
    assert learned(("위암", "C22"), ("간암", "C34"), ("구름열", "C50")) == []
