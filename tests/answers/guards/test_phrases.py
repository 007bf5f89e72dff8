import pytest
from django.urls import reverse

from answers.guards.models import ForbiddenPhrase
from answers.guards.phrases import load_phrasebook, seed_phrases

pytestmark = pytest.mark.django_db

PAID = "약관의 지급사유에 해당하면 지급되는 것으로 해석됩니다"
COVERED = "약관의 지급사유에 해당하면 보장되는 것으로 해석됩니다"


@pytest.mark.parametrize(
    ("text", "rewritten"),
    [
        ("100% 보장됩니다.", f"{COVERED}."),
        ("１００ ％보장이 돼요", COVERED),
        ("100프로 보장됩니다", COVERED),
        ("확실히 보장되죠", COVERED),
        ("무조건나와요", PAID),
        ("무 조 건 나 옵 니 다", PAID),
        ("무조건 다 나옵니다", PAID),
        ("절대로 안 나와요.", "지급 대상이 아닌 것으로 해석됩니다."),
        ("당연히, 항 상 지급합니다", "지급합니다"),
        ("항\u200b상 지급합니다", "지급합니다"),
        ("절대 해지하지 마세요", "해지하지 마세요"),
        ("보장 받으실 수 있어요", "약관의 지급사유에 해당하면 보장받을 수 있는 것으로 해석됩니다"),
        ("약관 제3조의2에 의하면 되는 것으로 판단됩니다", "약관 제3조의2에 따르면 되는 것으로 해석됩니다"),
        ("무조건 나오니까 가입하세요", None),
        ("항상 지급되는 것은 아닙니다", None),
    ],
)
def test_forbidden_phrase_is_rewritten_or_blocks(text, rewritten):
    assert load_phrasebook().rewrite(text) == rewritten


@pytest.mark.parametrize(
    "text",
    [
        "제3항 상해",
        "제3항상해",
        "이 조항 상 지급합니다",
        "거절 대상입니다",
        "절대 호중구 수",
        "가입금액의 100% 보장됩니다",
        "약관 제3조에 따르면 보장받을 수 있습니다.",
        "보장받을 수 있나요?",
        "보장받을 수 있는지 확인하세요",
    ],
)
def test_harmless_text_is_left_alone(text):
    assert load_phrasebook().find(text) == []


def test_only_the_quoted_occurrence_is_exempt():
    clause = "회사는 약관을 영업점에 항상 비치하여 둡니다."
    text = "약관: 영업점에 항상 비치하여 둡니다. 그러니 항상 나옵니다."
    assert load_phrasebook().rewrite(text, [clause]) == "약관: 영업점에 항상 비치하여 둡니다. 그러니 나옵니다."


def test_deleted_seed_does_not_come_back():
    ForbiddenPhrase.objects.get(text="항상").delete()
    seed_phrases()
    assert load_phrasebook().find("항상") == []


def test_expert_adds_a_phrase_and_a_planner_cannot(client, expert, owner):
    url = reverse("admin:guards_forbiddenphrase_add")
    form = {"text": "걱정 없습니다", "remedy": "replace", "replacement": "약관을 확인하세요"}
    client.force_login(owner)
    client.post(url, form)
    assert load_phrasebook().rewrite("걱정이 없어요.") == "걱정이 없어요."
    client.force_login(expert)
    client.post(url, form)
    assert load_phrasebook().rewrite("걱정이 없어요.") == "약관을 확인하세요."
    for name in ("guards_forbiddenphrase", "guards_preferredphrase", "llm_modelcall"):
        assert client.get(reverse(f"admin:{name}_changelist")).status_code == 200


@pytest.mark.parametrize(
    ("page", "form", "message"),
    [
        ("forbidden", {"text": "틀림없이", "remedy": "replace"}, "바꿀 표현을 적거나"),
        ("forbidden", {"text": "틀림없이", "remedy": "replace", "replacement": "당연히"}, "금지 표현"),
        ("forbidden", {"text": "!?", "remedy": "block"}, "두 글자 이상"),
        ("preferred", {"text": "무조건 나옵니다", "instead_of": "나옵니다"}, "금지 표현"),
        ("preferred", {"text": "제N조를 보세요", "instead_of": "약관을 보세요"}, "제N조가 있어야"),
    ],
)
def test_unusable_phrase_is_refused(client, expert, page, form, message):
    client.force_login(expert)
    response = client.post(reverse(f"admin:guards_{page}phrase_add"), form)
    assert message in str(response.context["errors"])
