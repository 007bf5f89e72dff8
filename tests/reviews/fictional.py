"""An invented policy with one sentence that rules cannot read, and what tests do with it."""

from html.parser import HTMLParser

from django.urls import reverse

from accounts import plans
from accounts.models import Plan, Role, User
from policies.ingestion.actions import ingest_paths
from policies.models import Document
from tests.policies.samples import pdf

TERMS = """무배당 별빛암보험
새봄생명보험주식회사
2025년 4월 개정
\f무배당 별빛암보험 약관
제1조(목적)
이 약관은 시험을 위해 지어낸 가상의 보험계약 약관입니다.
제2조(암의 정의)
이 약관에서 “암”이라 함은 분류번호 C15~C26에 해당하는 질병을 말합니다.
제3조(보험금의 지급사유)
회사는 피보험자가 보험기간 중 “암”으로 진단확정된 경우 최초 1회에 한하여
보험가입금액의 100%를 암진단비로 보험수익자에게 지급합니다.
제4조(보험금 지급에 관한 세부규정)
① 계약의 첫돌을 맞기 전이라면 암진단비를 절반으로 삭감합니다.
② 보험수익자와 회사의 의견이 다르면 제3자의 의견에 따를 수 있습니다.
제5조(보험금을 지급하지 않는 사유)
회사는 다음의 사유로 보험금 지급사유가 생기면 보험금을 지급하지 않습니다.
1. 피보험자가 고의로 자신을 해친 경우
\f무배당 별빛뇌출혈특약 약관
제1조(뇌출혈의 정의)
이 특약에서 “뇌출혈”이라 함은 분류번호 I60~I62에 해당하는 질병을 말합니다.
제2조(보험금의 지급사유)
회사는 피보험자가 보험기간 중 “뇌출혈”로 진단확정된 경우 최초 1회에 한하여
보험가입금액의 100%를 뇌출혈진단비로 보험수익자에게 지급합니다.
제3조(주계약 약관의 준용)
이 특약에서 정하지 않은 사항은 주계약 약관을 따릅니다.
"""
DOUBTFUL = "가입금액 3천, 가입 8개월째 위암 진단이면 얼마 나와요?"
SURE = "뇌출혈진단비 가입금액 2천, 가입 3년 뒤 뇌출혈 진단이면 얼마?"
HALF = "약관 제4조에 따르면 첫돌 전에는 절반만 지급하는 것으로 해석됩니다."


def ingest(folder, terms=TERMS):
    (path := folder / "별빛.pdf").write_bytes(pdf(terms))
    ingest_paths([path])
    return Document.objects.get(name=path.name).edition


def reviewer_of(agency, name="reviewer"):
    plans.grant(Plan.objects.get(code="enterprise"), agency, until=None, reference=f"test:{agency.pk}")
    return User.objects.create_user(name, f"{name}@example.com", role=Role.MANAGER, agency=agency)


def rule_url(edition, name="암진단비"):
    return reverse("admin:reviews_coveragerule_change", args=[edition.rules.exclude(key="").get(name=name).pk])


class _Fields(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.values, self._open = {}, None
        self.feed(html)

    def handle_starttag(self, tag, attrs):
        attrs = dict(attrs)
        name = attrs.get("name", "__prefix__")
        if tag == "option" and "selected" in attrs and self._open:
            self.values[self._open] = [attrs["value"]]
        elif "__prefix__" in name:
            return
        elif tag in ("select", "textarea"):
            self._open = name
        elif tag == "input" and (attrs["type"] != "checkbox" or "checked" in attrs):
            self.values.setdefault(name, []).append(attrs.get("value", "on" if attrs["type"] == "checkbox" else ""))

    def handle_data(self, data):
        if self._open and self.lasttag == "textarea":
            self.values[self._open] = [data.strip()]

    def handle_endtag(self, tag):
        if tag in ("select", "textarea"):
            self._open = None


def submit(client, url, changes=None):
    """Sends the page's form as a browser would, with some fields changed."""
    return client.post(url, _Fields(client.get(url).text).values | (changes or {}))


def halve_first_year(client, edition, query=""):
    url = rule_url(edition) + query
    sentence = client.get(url).context["form"].fields["harmless"].choices[0][0]
    changes = {
        "harmless": sentence,
        "payments-TOTAL_FORMS": 2,
        "payments-0-since": "1년",
        "payments-1-until": "1년",
        "payments-1-ratio": "50%",
        "payments-1-reduced": "on",
        "payments-1-source": sentence,
    }
    return submit(client, url, changes)
