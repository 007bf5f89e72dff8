import pytest
from django.apps import apps
from django.core.exceptions import ImproperlyConfigured

from answers.conversations.routing.router import route
from knowledge.reader import EditionInfo

pytestmark = pytest.mark.django_db

PRODUCTS = [EditionInfo(1, "도담화재", "무배당 새봄 암보험"), EditionInfo(2, "가온누리생명", "무배당 한아름 암보험")]


@pytest.mark.parametrize(
    ("text", "tools", "subject"),
    [
        ("갑상선암 약관 찾아서 저장해줘", "search_policy save_file", "갑상선암"),
        ("면책기간이 뭐야? 저장해줘", "glossary save_file", "면책기간이"),
        ("Transformer 논문 찾아서 저장해줘", "search_paper save_file", "Transformer"),
        ("트랜스포머논문찾아서저장해 주세요", "search_paper save_file", "트랜스포머"),
        ("역선택 논문 검색하고 요약한 다음 저장 부탁해요", "search_paper summarize save_file", "역선택"),
        ("보험나이 뜻", "glossary", "보험나이"),
        ("유사암 쉽게 설명해줘", "glossary", "유사암"),
        ("림프절 전이 판례 있어?", "search_paper", "림프절 전이"),
        ("두 상품 비교해줘", "compare", "두 상품"),
        ("방금 답변 저장", "save_file", ""),
        ("전체 보험금 얼마예요? 저장해줘", "ask save_file", "전체 보험금 얼마예요"),
        ("약관에서 청약철회 기간 찾아줘", "ask", "청약철회 기간"),
    ],
)
def test_request_becomes_a_pipeline(text, tools, subject):
    found = route(text, PRODUCTS)

    assert (found.by, " ".join(found.tools), found.subject) == ("pattern", tools, subject)


@pytest.mark.parametrize("products", [PRODUCTS, []])
@pytest.mark.parametrize(
    "text",
    [
        "저장강박증도 보장돼요?",
        "저장 강박증도 보장돼요?",
        "제대혈 저장해도 보장돼요?",
        "제대혈 저장",
        "저장하지 마",
        "약관 찾아봤는데 갑상선암은 안 나와요?",
        "논문에 나온 신의료기술도 보장돼요?",
        "상품요약서에는 90일이라던데 맞나요?",
        "면책기간이 얼마예요?",
        "위암 걸리면 받는 게 뭐야?",
        "감액 비교해줘",
    ],
)
def test_question_that_only_holds_a_keyword_goes_on_unchanged(text, products):
    found = route(text, products)

    assert (found.by, found.tools, found.question) == ("default", ("ask",), text)


def test_order_to_save_is_no_part_of_the_question():
    assert route("위암이면 얼마? 결과를 파일로 저장해줘", PRODUCTS).question == "위암이면 얼마?"


def test_own_pattern_file_with_new_keywords_and_priorities(settings, tmp_path):
    settings.ROUTER_PATTERNS = tmp_path / "patterns.yaml"
    written = """
- {description: 낮음, priority: 1, all: [정리], tools: [summarize]}
- {description: 높음, priority: 2, all: [문헌, 정리], none: [빼고], tools: [search_paper, summarize]}
"""
    settings.ROUTER_PATTERNS.write_bytes(written.replace("\n", "\r\n").encode("cp949"))

    assert route("역선택 문헌을 정리해줘", []).reason == "높음 (문헌 + 정리)"
    assert route("문헌 빼고 정리해줘", []).reason == "낮음 (정리)"
    assert route("문헌정보학과 정리해고", []).by == "default"


GOOD = "- description: 저장\n  priority: 1\n  all: [저장]\n  tools: [save_file]\n"


@pytest.mark.parametrize(
    ("written", "line", "cause"),
    [
        (GOOD + GOOD.replace("save_file", "save"), 8, "tools"),
        (GOOD.replace("[save_file]", "[save_file, ask]"), 4, "맨 끝"),
        (GOOD.replace("priority: 1", "priority: 높음"), 2, "priority"),
        (GOOD + GOOD.replace("  priority: 1\n", ""), 5, "priority"),
        (GOOD + "  nome: [요약]\n", 5, "nome"),
        (GOOD + "  none: [저장]\n", 5, "함께"),
        (GOOD + "  all: [요약]\n", 5, "두 번"),
        (GOOD.replace("  all: [저장]\n", ""), 1, "모든 질문"),
        (GOOD.replace("  all", "\tall"), 3, "YAML"),
        ("", 1, "목록"),
    ],
)
def test_bad_pattern_file_fails_at_start_with_its_line(settings, tmp_path, written, line, cause):
    settings.ROUTER_PATTERNS = tmp_path / "patterns.yaml"
    settings.ROUTER_PATTERNS.write_text(written)

    with pytest.raises(ImproperlyConfigured, match=f"patterns.yaml, {line}번째 줄: .*{cause}"):
        apps.get_app_config("conversations").ready()


def test_model_picks_tools_when_no_pattern_fits(model):
    model.reply = {"tools": ["search_paper"], "subject": "역선택", "reason": "연구를 찾는 요청"}

    found = route("역선택을 다룬 학자들 글이 궁금해", [])

    assert (found.by, found.tools, found.subject, found.reason) == (
        "model",
        ("search_paper",),
        "역선택",
        "연구를 찾는 요청",
    )
    assert route("위암이면 보장돼요?", PRODUCTS).by == "default"
    assert len(model.requests) == 1


@pytest.mark.parametrize(
    "change", [{"tools": []}, {"tools": ["save_file", "ask"]}, {"tools": ["erase"]}, {"subject": "없는 말"}]
)
def test_unsound_plan_of_a_model_leaves_an_ordinary_question(model, change):
    model.reply = {"tools": ["search_paper"], "subject": "역선택", "reason": "이유"} | change

    assert route("역선택을 다룬 학자들 글이 궁금해", []).by == "default"
