"""Across the catalogue: which products pay for a disease, and what share."""

import re
from collections.abc import Sequence
from decimal import Decimal
from functools import cache

from answers.reasoning.claim import Claim, includes
from answers.reasoning.evidence import evidence
from answers.reasoning.findings import conditions_of, title_of
from answers.reasoning.outcome import SOME_DOUBT
from answers.reasoning.payout import possible_payments
from answers.reasoning.selection import events_of
from answers.result import Answer, Citation, Finding, Step, Verdict
from answers.understanding.diagnosis import Illness
from answers.understanding.question import Question, understand
from knowledge.offers import Offer, unpack_outline
from knowledge.ontology.ontology import Ontology
from knowledge.reader import PolicyReader
from knowledge.rules.coverage import Coverage
from policies.figures.money import find_ratios, write_ratio

_MOST_PRODUCTS = 20
_MOST_READ_WHOLE = 10  # editions whose text a question without a disease may search
_WHICH_DISEASE = (
    "상품 전체에서는 질병으로만 찾을 수 있습니다. 질병 이름이나 질병분류코드를 알려 주시거나 상품을 골라 주세요."
)
_NOTHING = Decimal(0)


class _Wish:
    """What the question asks of a coverage."""

    def __init__(self, question: Question, illness: Illness) -> None:
        said = question.said
        ratios = find_ratios(said.text)
        comparison = said.after(ratios[-1].end) if ratios else ""
        self.illness = illness
        self.claim = Claim(question.diagnosis, question.facts, (), None, "")
        self._events = events_of(question)
        self._bound = ratios[-1].ratio if ratios else _NOTHING
        self._at_most = re.match("이하|미만", comparison)
        self._strict = re.match("초과|넘|미만", comparison)
        self._no_wait = re.search("면책(?:기간)?[이가]?없", said.compact(whole=True))
        self._no_reduction = re.search("감액(?:기간)?[이가]?없", said.compact(whole=True))
        self.wording = f" 가입금액의 {write_ratio(self._bound)} {said.after(ratios[-1].end, 2)}" if ratios else ""

    def share_paid_by(self, coverage: Coverage) -> Decimal | None:
        """The most that it pays; nothing when it is not what was asked for, and None when we cannot tell."""
        if coverage.event not in self._events or not includes(coverage.diseases, self.illness):
            return _NOTHING
        if coverage.gaps:
            return None
        payments = possible_payments(coverage, self.claim)
        share = max((each.share or _NOTHING for each in payments), default=_NOTHING)
        waits = any(wait.diseases is None or includes(wait.diseases, self.illness) for wait in coverage.waits)
        within = share <= self._bound if self._at_most else share >= self._bound
        unwanted = (self._no_wait and waits) or (self._no_reduction and any(each.reduced for each in payments))
        return share if within and not (self._strict and share == self._bound) and not unwanted else _NOTHING


def search_catalogue(text: str, readers: Sequence[PolicyReader], ontology: Ontology) -> Answer | None:
    question = understand(text, [], ontology)
    if (illness := question.diagnosis.illness) is None:
        return Answer(_WHICH_DISEASE, 0.0, Verdict.NEEDS_INPUT) if len(readers) > _MOST_READ_WHOLE else None
    wish = _Wish(question, illness)
    best, unread = _rank(readers, wish)
    notes = [f"해당 담보의 규칙을 다 읽지 못한 약관 {unread}건은 세지 않았습니다."] if unread else []
    if not best:
        lead = f"{illness}에{wish.wording} 지급하는 상품을 약관 {len(readers)}건에서 찾지 못했습니다."
        return Answer(lead, 0.0, notes=tuple(notes))
    if len(best) > _MOST_PRODUCTS:
        notes.append(f"지급 비율이 높은 {_MOST_PRODUCTS}건만 보여 드립니다.")
    notes.append("담보마다 가입할 수 있는 금액이 다르므로, 가입금액 대비 비율만으로 우열을 가릴 수는 없습니다.")
    shown = [_show(share, reader, offer, wish) for share, reader, offer in best[:_MOST_PRODUCTS]]
    return Answer(
        f"{illness}에{wish.wording} 지급하는 상품은 약관 {len(readers)}건 중 {len(best)}건입니다.",
        SOME_DOUBT + 0.05,
        findings=tuple(finding for finding, _ in shown),
        citations=tuple(citation for _, citations in shown for citation in citations),
        notes=tuple(notes),
    )


def _rank(readers: Sequence[PolicyReader], wish: _Wish) -> tuple[list[tuple[Decimal, PolicyReader, Offer]], int]:
    """Each edition's best offer, the highest first; and how many editions may have one that we could not read."""
    share_of = cache(lambda outline: wish.share_paid_by(unpack_outline(outline)))
    best, unread = [], 0
    for reader in readers:
        offers = reader.offers(wish.illness.codes)
        shares = [share_of(offer.outline) for offer in offers]
        if highest := max(filter(None, shares), default=None):
            best.append((highest, reader, offers[shares.index(highest)]))
        elif None in shares:
            unread += 1
    return sorted(best, key=lambda each: -each[0]), unread


def _show(share: Decimal, reader: PolicyReader, offer: Offer, wish: _Wish) -> tuple[Finding, tuple[Citation, ...]]:
    coverage = next(each for each in reader.coverages([offer.section]) if each.id == offer.coverage)
    paid = f"{title_of(reader, coverage, name_product=False)}: 최고 가입금액의 {write_ratio(share)}"
    finding = Finding(
        reader.edition.id,
        f"{reader.edition.insurer} {reader.edition.product} {reader.edition.edition}".strip(),
        steps=(Step(paid, coverage.clauses[0]),),
        conditions=tuple(conditions_of(coverage, wish.claim, rates=True)),
        coverage=coverage.id,
        path=(str(wish.illness), coverage.name),
    )
    return finding, evidence(reader, (coverage.clauses[0], *coverage.payments[0].clauses), most=2)
