"""A tally as one answer. An amount is the whole total, or there is none and the lead says what is missing."""

from answers.contracts.claiming import how_to_claim
from answers.contracts.tally import Case, Tally
from answers.reasoning.decisions import MOST_CHOICES
from answers.reasoning.outcome import CERTAIN, MUCH_DOUBT, SOME_DOUBT
from answers.reasoning.verdicts import question_doubts
from answers.result import Answer, Finding, Verdict
from policies.figures.money import write_won
from policies.figures.periods import Days

_MOST_UNRELATED = 2  # the nearest benefits for other diseases, shown with their clauses
_MOST_NAMED = 12


def total_of(case: Case, tally: Tally) -> Answer:
    paid = [each for each in tally.findings if each.verdict is Verdict.PAYABLE]
    total = sum(each.amount_won or 0 for each in paid)
    tally.unrelated.sort(key=lambda each: each.distance)
    unrelated = [(each.finding, each.citations) for each in tally.unrelated[:_MOST_UNRELATED]]
    claiming = [
        how_to_claim(case.readers[contract.edition or 0], section, contract.label, case.when)
        for contract, section in tally.paying.values()
    ]
    verdict = _verdict(tally, paid)
    doubts = [*tally.doubts, *question_doubts(case.question, refused=verdict is Verdict.NOT_PAYABLE)]
    ceilings = [CERTAIN - 0.03, *(doubt.ceiling for doubt in doubts), *([SOME_DOUBT] if tally.left_out else [])]
    if tally.for_review and not paid and not tally.needs:
        ceilings.append(MUCH_DOUBT)
    refused = [each for each in tally.findings if each not in paid]
    findings = [*paid, *tally.pending, *refused, *(each for each, _ in claiming), *(each for each, _ in unrelated)]
    citations = [*tally.citations, *(cited for _, each in (*claiming, *unrelated) for cited in each[:2])]
    notes = [*_notes(tally, paid if min(ceilings) > MUCH_DOUBT else []), *(doubt.note for doubt in doubts)]
    notes.append(f"진단·치료일은 {case.when} 기준입니다.")
    return Answer(
        lead=_lead(case, tally, verdict, paid, total),
        confidence=min(ceilings),
        verdict=verdict,
        amount_won=total if total and not tally.left_out else None,
        findings=tuple(findings),
        notes=tuple(dict.fromkeys(filter(None, notes))),
        citations=tuple(dict.fromkeys(citations)),
        choices=tuple(dict.fromkeys(tally.choices))[:MOST_CHOICES],
    )


def _verdict(tally: Tally, paid: list[Finding]) -> Verdict:
    if any(each.verdict is Verdict.DISPUTED for each in tally.pending):
        return Verdict.DISPUTED
    if paid:
        return Verdict.PAYABLE
    if tally.left_out or tally.indemnity_apart:
        return Verdict.NEEDS_INPUT
    return Verdict.NOT_PAYABLE if tally.findings or tally.unrelated else Verdict.NOT_IN_DOCUMENT


def _lead(case: Case, tally: Tally, verdict: Verdict, paid: list[Finding], total: int) -> str:
    count = sum(len(set(names)) for names in tally.left_out.values())
    counted = sum(bool(each.amount_won) for each in paid)
    if total and count:
        lines = [f"계산한 담보 {counted}개에서만 {write_won(total)}입니다. 전체 합계는 아닙니다."]
    elif total:
        lines = [f"지급 대상, 합계 {write_won(total)}입니다. 담보 {counted}개의 지급사유에 해당하는 것으로 해석됩니다."]
    elif paid:
        lines = ["실손에서 자기부담금을 빼고 보상하는 것으로 해석됩니다."]
    elif verdict is Verdict.NOT_PAYABLE:
        lines = ["지급 대상이 아닙니다. 가입한 담보의 지급사유에 해당하지 않는 것으로 해석됩니다."]
    elif verdict is Verdict.NOT_IN_DOCUMENT:
        lines = ["유지 중인 담보 가운데 이 경우에 지급하는 것을 찾지 못했습니다."]
    else:
        lines = [
            "계산한 담보 가운데에는 지급되는 것이 없습니다."
            if tally.findings or tally.unrelated
            else "아직 금액을 계산하지 못했습니다."
        ]
    if count:
        first = next(iter(tally.left_out.values()))[0]
        lines.append(f"계산에 넣지 못한 것: {first}{f' 외 {count - 1}건' * (count > 1)} (이유는 아래에 있습니다)")
    if tally.needs:
        lines.append(f"추가 정보가 필요합니다: {', '.join(dict.fromkeys(tally.needs))}")
    if tally.indemnity_apart:
        lines.append("실손 보험금은 급여 본인부담금과 비급여 금액을 알려 주시면 따로 계산해 더합니다.")
    if case.when == Days.on(case.person.today):
        lines.append("오늘 생긴 일로 보고 계산했습니다.")
    return "\n".join(lines)


def _notes(tally: Tally, paid: list[Finding]) -> list[str]:
    amounts = [each.amount_won for each in paid if each.amount_won]
    notes = [f"{' + '.join(map(write_won, amounts))} = {write_won(sum(amounts))}"] if len(amounts) > 1 else []
    notes += [f"계산에 넣지 못함 — {listed(names)}: {reason}" for reason, names in tally.left_out.items()]
    notes += [f"지급 안 됨 — {listed(names)}: {reason}" for reason, names in tally.ruled_out.items()]
    if tally.conditional:
        notes.append(f"수술·입원·치료를 받으면 더 받을 수 있는 담보: {listed(tally.conditional)}")
    if others := [each.finding.title for each in tally.unrelated[_MOST_UNRELATED:]]:
        notes.append(f"그 밖에 해당하지 않는 담보: {listed(others)}")
    return [*notes, *tally.notes]


def listed(names: list[str]) -> str:
    names = list(dict.fromkeys(names))
    return ", ".join(names[:_MOST_NAMED]) + (f" 외 {len(names) - _MOST_NAMED}건" if len(names) > _MOST_NAMED else "")
