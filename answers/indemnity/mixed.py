"""A question about indemnity and fixed-sum contracts together: the fixed sums are paid on top."""

import re
from collections.abc import Callable, Sequence
from dataclasses import replace

from answers.indemnity.facts import Claim
from answers.indemnity.settlement import Contract
from answers.result import Answer, Verdict
from answers.understanding.editions import edition_spans
from answers.understanding.utterance import Utterance
from answers.wording import CAUTIOUS
from knowledge.reader import PolicyReader
from policies.figures.money import write_won

FixedSums = Callable[[str, Sequence[PolicyReader]], Answer | None]
_PHRASE = re.compile(r"(?:[^,.\n]|(?<=\d)[,.](?=\d))+[,.\n]?")


def without_indemnity(
    said: Utterance, claim: Claim, contracts: Sequence[Contract], others: Sequence[PolicyReader]
) -> str:
    """The question less its phrases about the bill and about the indemnity contracts."""
    theirs = [span for reader in others for span in edition_spans(said, reader.edition)]
    named = [span for contract in contracts for span in edition_spans(said, contract.reader.edition)]
    places = [line.position for line in claim.lines if line.won is not None]
    places += [start for start, end in named if not any(low < end and start < high for low, high in theirs)]
    phrases = _PHRASE.finditer(said.text)
    return "".join(phrase[0] for phrase in phrases if not any(phrase.start() <= at < phrase.end() for at in places))


def combined(indemnity: Answer, fixed: Answer | None, others: Sequence[PolicyReader]) -> Answer:
    """A total is given only when both parts are settled."""
    if indemnity.confidence < CAUTIOUS:
        return indemnity
    if fixed is None or fixed.confidence < CAUTIOUS or fixed.verdict not in (Verdict.PAYABLE, Verdict.NOT_PAYABLE):
        names = ", ".join(reader.edition.product for reader in others)
        lead = f"실손만 보면: {indemnity.lead} {names}의 정액 보장은 계산하지 못했으니 따로 물어봐 주세요."
        verdict = Verdict.NEEDS_INPUT if indemnity.verdict is Verdict.NOT_PAYABLE else indemnity.verdict
        return replace(indemnity, lead=lead, verdict=verdict, amount_won=None, confidence=CAUTIOUS)
    parts = (fixed, indemnity)
    settled = all(part.amount_won is not None or part.verdict is Verdict.NOT_PAYABLE for part in parts)
    fixed_won, indemnity_won = (part.amount_won or 0 for part in parts)
    total = fixed_won + indemnity_won if settled else 0
    pays = any(part.verdict is Verdict.PAYABLE for part in parts)
    lead = f"정액: {fixed.lead} 실손: {indemnity.lead}"
    if total:
        lead = f"합계 {write_won(total)}이 지급됩니다(정액 {write_won(fixed_won)} + 실손 {write_won(indemnity_won)})."
    return Answer(
        lead=lead,
        confidence=min(part.confidence for part in parts),
        verdict=Verdict.PAYABLE if pays else indemnity.verdict,
        amount_won=total or None,
        findings=fixed.findings + indemnity.findings,
        notes=(*fixed.notes, *indemnity.notes, "정액 보장은 실손과 따로 지급되므로 더해서 받습니다."),
        citations=fixed.citations + indemnity.citations,
        choices=indemnity.choices,
    )
