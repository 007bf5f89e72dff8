"""An invented policy with three sentences that extraction cannot read, and what a good model says about it."""

from dataclasses import replace
from pathlib import Path

from knowledge.llm.proposals import UnreadClause
from knowledge.memory_reader import MemoryReader
from knowledge.ontology.seed import seed_ontology
from tests.fictional.readers import coverage_named, reader_of

UNREAD_FILE = Path(__file__).with_name("unread.txt")
UNREAD_TEXT = UNREAD_FILE.read_text("utf-8")


def unread_policy():
    return reader_of(UNREAD_TEXT)


def unread_clause(benefit, reader=None):
    reader = reader or unread_policy()
    coverage = coverage_named(reader, benefit)
    return UnreadClause(coverage, reader.passage(coverage.unaccounted[0]), reader, seed_ontology())


def with_coverage(reader, coverage):
    coverages = tuple(coverage if each.id == coverage.id else each for each in reader._rulebook.coverages)
    return MemoryReader(reader.edition, reader._tree, replace(reader._rulebook, coverages=coverages))


def condition(words, months=None, days=None, codes=()):
    return {"words": words, "months": months, "days": days, "codes": list(codes)}


def proposal(sentence, action, percent, *conditions):
    rule = {"sentence": sentence, "subject": "급부", "action": action, "object": "보험금", "percent": percent}
    return {"rules": [{**rule, "conditions": list(conditions)}], "summary": "일부 경우에는 지급을 제한합니다."}


PROPOSALS = {
    "암진단비": proposal(
        "유방암으로 진단확정된 때에는 그 금액의 20%만 드립니다.", "reduces", 20, condition("유방암", codes=["C50"])
    ),
    "암수술비": proposal(
        "섬에 있는 진료소에서 받은 수술에는 그 금액의 70%만 드립니다.", "reduces", 70, condition("섬에 있는 진료소")
    ),
    "암입원일당": proposal(
        "요양병원에 입원한 경우에는 보험금을 지급하지 않습니다.", "excludes", None, condition("요양병원")
    ),
}

OPEN_QUESTION = "보험증권은 언제 받아요?"
WITHDRAWAL = (
    "계약자는 보험증권을 받은 날부터 15일 이내에 청약을 철회할 수 있습니다. "
    "다만, 청약한 날부터 30일이 지난 계약은 철회할 수 없습니다."
)


def explanation(text, quote=WITHDRAWAL[:30], clause=0):
    return {"claims": [{"clause": clause, "quote": quote, "text": text}]}


# About the non-life policy in general.txt, where it pays 40%.
CHATTY_QUESTION = (
    "동창 모임 총무 친구 얘기인데 암진단비 3천만원, 2025.1.10 가입하고 2025.9.2 위암 진단받았대요. 얼마예요?"
)
READING = {
    "disease": {"said": "위암", "name": "위암"},
    "rider": {"said": "암진단비", "name": "암진단비"},
    "insured_amount": {"said": "3천만원", "won": 30_000_000},
    "contract_date": {"said": "2025.1.10", "day": "2025-01-10"},
    "event_date": {"said": "2025.9.2", "day": "2025-09-02"},
    "other_facts": [],
}
