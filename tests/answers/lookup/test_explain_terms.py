import pytest

from answers.lookup.explain import explain
from answers.result import Status, Verdict
from answers.wording import status_of, text_of
from knowledge.ontology.seed import seed_ontology
from tests.answers.lookup.fictional import RIVAL, SECOND, reader


def ask(question, *readers):
    return explain(question, readers or [reader()], seed_ontology())


@pytest.mark.parametrize(
    ("question", "in_lead", "article"),
    [
        ("청약철회 며칠 안에 해야 돼요?", ["20일", "40일"], "제9조"),
        ("철회하면 돈은 언제 환불돼요?", ["5일"], "제9조"),
        ("실효된 거 언제까지 살릴 수 있죠", ["4년"], "제10조"),
        ("실효된거언제까지살릴수있죠", ["4년"], "제10조"),
        ("청구를 깜빡했는데 몇 년까지 받아줘요", ["3년"], "제12조"),
        ("접수하면 보험금 며칠 만에 나와요", ["4영업일"], "제8조"),
        ("암 확진은 어떤 의사가 해야 돼요", ["병리과"], "제3조"),
        ("제10조 내용 알려줘", ["4년"], "제10조"),
        ("입원특약 제2조 보여줘", ["75일"], "제2조"),
        ("쉼터기간이 뭐예요?", ["보험료를 내지 않고"], "제2조"),
        ("입원특약 한 번 입원에 며칠까지고 재입원은 얼마나 지나야 해요?", ["75일", "150일"], "제2조"),
        ("주요심장질환 코드가 뭐뭐예요", ["I21", "I23"], "제1조"),
        ("2종 납입면제 조건", ["2종", "40%"], "제6조"),
        ("1종이랑 2종 납입면제 조건 각각 알려줘", ["1종", "80%", "2종", "40%"], "제6조"),
        ("심장진단특약 보험금 소멸시효는요?", ["3년"], "제12조"),
    ],
)
def test_lead_answers_and_cites_the_deciding_article(question, in_lead, article):
    answer = ask(question)
    assert status_of(answer) in (Status.ANSWERED, Status.CAUTION)
    assert answer.verdict is None
    assert [words for words in in_lead if words not in answer.lead] == []
    assert answer.citations[0].article.startswith(article)


@pytest.mark.parametrize(
    ("chain", "says", "does_not_say"),
    [
        ("청약철회 며칠 안에 해야 돼요?\n그럼 부활은요?", "4년", "철회"),
        ("입원특약 한 번 입원에 며칠까지예요?\n면책사유는요?", "준용", "75일"),
        ("입원특약 면책사유 알려줘\n심장진단특약은요?", "전쟁", "입원특약"),
    ],
)
def test_follow_up_replaces_the_subject_or_the_rider(chain, says, does_not_say):
    text = text_of(ask(chain))
    assert says in text
    assert does_not_say not in text


def test_proviso_stays_with_its_sentence():
    answer = ask("접수하면 보험금 며칠 만에 나와요")
    assert "12영업일" in answer.findings[0].steps[0].text
    assert "12영업일" in answer.citations[0].quote
    assert "단서 있음" in answer.lead or "12영업일" in answer.lead


def test_one_variant_does_not_show_the_other():
    assert "80%" not in text_of(ask("2종 납입면제 조건"))


def test_a_riders_rule_is_labelled_when_the_question_names_none():
    assert ask("재입원은 퇴원하고 며칠 지나야 해요?").lead.startswith("[무배당 도담 입원특약")


def test_rider_lists_every_exclusion_that_it_borrows():
    answer = ask("입원특약 면책사유 정리해줘")
    assert "준용" in answer.lead
    steps = [step.text for step in answer.findings[0].steps]
    assert [text[:2] for text in steps[1:]] == ["1.", "2.", "3."]
    assert "판단 능력을 잃은" in steps[1]


def test_long_list_of_exclusions_is_shortened_but_none_is_left_out():
    more = "".join(
        f"\n{number}. 가상의 {number}번 놀이를 하다 다친 경우. 다만, {'아주 긴 예외가 있고 ' * 6}그때는 지급합니다."
        for number in range(4, 25)
    )
    answer = ask("면책사유 알려줘", reader(("스스로 뛰어든 경우", "스스로 뛰어든 경우" + more)))
    text = text_of(answer)
    assert "24가지" in answer.lead
    assert all(f"{number}번 놀이를 하다 다친 경우 (단서 있음)" in text for number in range(4, 25))
    assert len(text) < 1500


@pytest.mark.parametrize(
    "question",
    [
        "40세 남자 월 보험료 얼마예요?",
        "고혈압약 먹는데 인수되나요?",
        "15년 뒤 해약환급금 얼마예요",
        "설계사 첫해 수수료가 얼마죠",
        "치아보철특약은 1년에 몇 개까지예요?",
        "치매 면책기간이 며칠이에요?",
        "반려견 산책 중 벌금 한도 알려줘",
        "천식 있는 분도 가입 받아줘요?",
        "37살 여자 보험료 뽑아줘",
        "증권 재발급은 어디서 해요?",
        "중도인출은 한 해에 몇 번 돼요?",
        "계약자가 사망하면 보험은 어떻게 돼요?",
        "?!",
        '" OR 1=1 +암/(유사암 [*',
    ],
)
def test_what_the_terms_do_not_say_is_withheld(question):
    answer = ask(question)
    assert answer.verdict is Verdict.NOT_IN_DOCUMENT
    assert not answer.citations


def test_pattern_inside_two_words_is_not_a_topic():
    """질환수술 holds the letters of 환수, the clawing back of a commission."""
    assert "수수료" not in ask("심장질환수술이 뭐예요").lead


def test_terms_without_spaces_are_found_and_shown_with_them():
    sentence = "보험료가 연체되어 해지된 계약은 해지된 날부터 4년 이내에 부활을 청약할 수 있습니다."
    answer = ask("부활 기한", reader((sentence, sentence.replace(" ", ""))))
    assert "해지된 날부터 4년 이내에" in answer.lead
    assert "해지된날부터4년" in answer.citations[0].quote


def test_two_products_are_answered_each_under_its_name():
    answer = ask("부활 기간 비교해줘", reader(), reader(("4년 이내", "2년 이내"), edition=RIVAL))
    assert answer.lead.startswith("다른 점: 물푸레생명 4년 ↔ 자작나무생명 2년.")
    assert [finding.title.split(" · ")[0] for finding in answer.findings] == ["물푸레생명", "자작나무생명"]
    assert {citation.edition for citation in answer.citations} == {1, 3}


def test_two_products_differ_in_the_codes_of_a_term():
    answer = ask("주요심장질환 범위가 어떻게 달라요", reader(), reader(("I21~I23", "I20~I23"), edition=RIVAL))
    assert answer.lead.startswith("자작나무생명에만 포함: I20.")


def test_product_that_is_silent_is_said_to_be():
    silent = reader(
        ("제12조(소멸시효)\n보험금청구권은 3년간 행사하지 않으면 소멸시효가 완성됩니다.\n", ""), edition=RIVAL
    )
    answer = ask("소멸시효 비교", reader(), silent)
    assert "▸자작나무생명: 약관에서 해당 내용을 찾지 못했습니다." in answer.lead
    assert status_of(answer) is Status.CAUTION


def test_change_between_editions_is_marked_old_to_new_in_any_order():
    new = reader(("5일 이내", "2영업일 이내"), edition=SECOND)
    answer = ask("철회하면 보험료 돌려주는 기한이 바뀌었나요?", new, reader())
    assert answer.lead.startswith("2024-01판 → 2025-01판")
    assert "「5일 → 2영업일」" in answer.lead
    assert {citation.edition for citation in answer.citations} == {1, 2}


def test_unchanged_clause_is_said_to_be_the_same():
    answer = ask("소멸시효 달라졌어요?", reader(), reader(("5일 이내", "2영업일 이내"), edition=SECOND))
    assert answer.lead.startswith("두 판의 해당 조항은 같습니다.")
    assert "3년" in answer.lead


def test_question_without_a_subject_gets_the_whole_revision():
    answer = ask("뭐가 달라졌어요?", reader(), reader(("90일이", "30일이"), edition=SECOND))
    assert "보장 조건 변경 1건" in answer.lead
    assert "더 일찍 시작됩니다" in text_of(answer)
