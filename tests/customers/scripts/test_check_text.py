import pytest
from django.urls import reverse

from customers.scripts.checking import check_text
from tests.customers.people import general, hold

pytestmark = pytest.mark.django_db
WARNINGS = " 면책기간과 감액 기간이 있고, 고의 사고는 보장하지 않습니다."


def marked(text, holder=None):
    return [(mark.kind, text[mark.start : mark.end]) for mark in check_text(text, holder)]


@pytest.mark.parametrize(
    ("text", "kind", "words"),
    [
        ("암이면 무조건 나와요." + WARNINGS, "phrase", "무조건 나와요"),
        ("이번 주에 가입하시면 백화점 상품 권을 챙겨 드려요.", "inducement", "상품 권"),
        ("첫 달 보험료는 제가 대신 내 드릴게요.", "inducement", "첫 달 보험료는 제가 대신 내"),
        ("제 수당에서 조금 돌려 드립니다.", "inducement", "수당에서 조금 돌려"),
        ("현금은 못 드리지만 기프티콘은 보내 드려요.", "inducement", "기프티콘"),
        ("예전 것은 해지하시고 새로 하시죠.", "cancelling", "해지하시고"),
        ("이참에 갈아타는 편이 낫습니다.", "cancelling", "갈아타"),
        ("손해가 조금 있어도 해약하세요.", "cancelling", "해약하세요"),
        ("업계 최저 보험료입니다.", "superlative", "업계 최저"),
    ],
)
def test_what_may_not_be_said_is_marked_where_it_stands(text, kind, words):
    assert marked(text) == [(kind, words)]


@pytest.mark.parametrize(
    "text",
    [
        "사은품이나 보험료 대납은 법으로 금지되어 있습니다.",
        "지금 계약은 해지하지 마세요. 해지하면 환급금이 적습니다.",
        "해지하고 다시 가입하면 손해가 큽니다.",
        "내일 세 시에 찾아뵙겠습니다.",
        "약관상 암 진단비가 지급됩니다." + WARNINGS,
    ],
)
def test_warnings_and_small_talk_pass(text):
    assert marked(text) == []


def test_a_promise_without_terms_needs_every_kind_of_limit():
    advice = [mark.advice for mark in check_text("암 진단비 3천만원이 나옵니다. 90일이 지난 뒤부터입니다.")]
    assert [each.partition(" 설명이")[0] for each in advice] == ["감액", "보장하지 않는 사유"]


def test_with_a_customer_the_terms_say_which_limits_apply(demo, customer):
    hold(customer, general())
    omitted = [mark.advice for mark in check_text("암진단비가 지급됩니다.", customer)]
    assert "90일" in omitted[0]
    assert "50%" in omitted[1]
    assert not any("면책기간" in mark.advice for mark in check_text("유사암진단비가 지급됩니다.", customer))
    assert ("misstated", "면책기간 없") in marked("암진단비는 면책기간 없이 지급됩니다.", customer)


def test_the_page_marks_the_planners_text_as_text(owner_client):
    url = reverse("scripts:check")
    page = owner_client.post(url, {"text": "<b>고객님</b>\r\n사은품 드려요"}).text
    assert "&lt;b&gt;고객님&lt;/b&gt;\n<mark>사은품<sup>1</sup></mark> 드려요" in page
    assert [owner_client.post(url, {"text": text}).status_code for text in ("\0", "가" * 20_001)] == [400, 400]
