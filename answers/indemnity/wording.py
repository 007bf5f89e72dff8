"""An indemnity outcome as an answer: the verdict, the working, the assumptions and the clauses."""

import re
from collections.abc import Iterable, Iterator, Sequence

from answers.citing import cite_all
from answers.indemnity.facts import Claim, NeedsFact, Undecided
from answers.indemnity.outcomes import Outcome
from answers.indemnity.payout import describe
from answers.indemnity.settlement import Contract, Decision, Settlement
from answers.indemnity.sharing import Portion
from answers.reasoning.korean import with_particle
from answers.result import Answer, Choice, Citation, Finding, Step, Verdict
from knowledge.indemnity.rules import Cap, CapKind, Cause, Copay, Cost, Setting
from policies.figures.money import write_won

SURE, HEDGED, WITHHELD = 0.93, 0.82, 0.65
_LONGEST_INLINE_CLAUSE = 240
_SHORT_ITEM = 60
_QUESTIONS = {
    "setting": "입원인가요, 통원인가요?",
    "cause": "질병 때문인가요, 상해 때문인가요?",
    "cost": "영수증의 급여 본인부담금과 비급여 금액을 나누어 알려 주세요.",
    "plan": "증권에 적힌 가입 유형이 {plans} 중 어느 것인가요?",
    "rider": "증권에 적힌 의료비 특약의 한도가 얼마인가요?",
    "severe": "건강보험 산정특례 대상(중증) 질환의 치료인가요?",
    "facility": "의원, 병원, 종합병원, 상급종합병원 중 어디에서 진료받았나요?",
}
_REPLIES: dict[object, str] = {
    Cost.COVERED: "전부 급여",
    Cost.UNCOVERED: "전부 비급여",
    "병원": "병원급",
    True: "산정특례 대상",
    False: "비중증",
}


def decided(claim: Claim, found: Sequence[Outcome], *, wants_amount: bool) -> Answer:
    """`found` all have one result; the first supplies the working."""
    outcome = found[0]
    findings = tuple(_finding(claim, at, found) for at in range(len(outcome.settlements)))
    decisions = [decision for settlement in outcome.settlements for decision in settlement.decisions]
    payouts = [payout for settlement in outcome.settlements for payout in settlement.payouts]
    pays = any(finding.verdict is Verdict.PAYABLE for finding in findings)
    verdict = (
        Verdict.NOT_PAYABLE
        if not pays
        else Verdict.NEEDS_INPUT
        if wants_amount and not claim.priced
        else Verdict.PAYABLE
    )
    doubts = list(_doubts(outcome))
    notes = [*claim.assumptions, *doubts, *(note for payout in payouts for note in payout.notes)]
    if pays:
        notes += _assumptions(claim, outcome)
    citations = [
        citation
        for settlement, portion, finding in zip(outcome.settlements, outcome.portions, findings, strict=True)
        for citation in cite_all(settlement.contract.reader, _clauses(settlement, portion, finding))
    ]
    apart = len(findings) > 1 and ("comparing" in claim.flags or not claim.priced)
    return Answer(
        lead=_side_by_side(outcome, findings) if apart else _lead(claim, outcome, verdict, decisions),
        confidence=HEDGED if doubts or claim.assumptions else SURE,
        verdict=verdict,
        amount_won=outcome.won if pays and claim.priced and not apart else None,
        findings=findings,
        notes=tuple(dict.fromkeys(notes)),
        citations=tuple(citations),
    )


def ask_for(facts: Sequence[str], found: Sequence[Outcome], contracts: Sequence[Contract]) -> Answer:
    """Offers replies for the first circumstance, and says what each would give where that is already certain."""
    fact = facts[0]
    by_value: dict[object, list[Outcome]] = {}
    for outcome in found:
        by_value.setdefault(getattr(outcome.case, fact), []).append(outcome)
    replies = {
        value: _REPLIES.get(value, str(value)) if fact != "rider" else _riders(by_value[value]) for value in by_value
    }
    notes = [
        f"{replies[value]}: {write_won(group[0].won)}"
        for value, group in by_value.items()
        if group[0].settlements and any(each.payouts for each in group[0].settlements)
        if not group[0].problem and len({each.result for each in group}) == 1
    ]
    plans = ", ".join(dict.fromkeys(outcome.case.plan or "" for outcome in found))
    questions = [_QUESTIONS[each].format(plans=plans) for each in facts]
    clauses = [clause for outcome in found for clause in _deciding_clauses(outcome)]
    return Answer(
        lead=f"보험금을 정하려면 {'몇' if facts[1:] else '한'} 가지가 더 필요합니다. {' '.join(questions)}",
        confidence=SURE,
        verdict=Verdict.NEEDS_INPUT,
        notes=tuple(notes),
        citations=_cite(contracts, clauses),
        choices=tuple(Choice(reply, reply) for reply in dict.fromkeys(replies.values()) if reply),
    )


def _riders(found: Sequence[Outcome]) -> str:
    covers = (decision.cover for outcome in found for decision in outcome.decisions)
    return ", ".join(dict.fromkeys(f"{write_won(cover.sold_with_won)} 한도" for cover in covers if cover.sold_with_won))


def undecided(problem: Undecided, contracts: Sequence[Contract]) -> Answer:
    citations = _cite(contracts, problem.clauses)
    if isinstance(problem, NeedsFact):
        return Answer(problem.reason, SURE, Verdict.NEEDS_INPUT, citations=citations, choices=problem.choices)
    return Answer(f"판단을 보류합니다. {problem.reason}", WITHHELD, citations=citations)


def _cite(contracts: Sequence[Contract], clauses: Sequence[str]) -> tuple[Citation, ...]:
    return tuple(citation for contract in contracts for citation in cite_all(contract.reader, clauses)[:6])


def _deciding_clauses(outcome: Outcome) -> Iterator[str]:
    yield from outcome.problem.clauses if outcome.problem else ()
    for settlement in outcome.settlements:
        yield from (ruling.clause for decision in settlement.decisions for ruling in decision.rulings)
        yield from (payout.pool.copay.clauses[0] for payout in settlement.payouts)
        yield from (decision.cover.clauses[0] for decision in settlement.decisions)


def _side_by_side(outcome: Outcome, findings: Sequence[Finding]) -> str:
    results = []
    for settlement, finding in zip(outcome.settlements, findings, strict=True):
        edition = settlement.contract.reader.edition
        partly = "일부 " * any(decision.excluded for decision in settlement.decisions)
        paid = f"{write_won(finding.amount_won)}입니다." if finding.amount_won else f"{partly}보상됩니다."
        result = paid if finding.verdict is Verdict.PAYABLE else "보상되지 않습니다."
        results.append(f"▸{f'{edition.insurer} {edition.product}'.strip()}: {result}")
    return f"계약별로 따로 보면 {' '.join(results)}"


def _lead(claim: Claim, outcome: Outcome, verdict: Verdict, decisions: list[Decision]) -> str:
    refusals = [ruling.reason for decision in decisions for ruling in decision.rulings if ruling.excluded]
    if verdict is Verdict.NOT_PAYABLE:
        payouts = [payout for settlement in outcome.settlements for payout in settlement.payouts]
        if not payouts:
            return f"보상되지 않습니다. {refusals[0]}"
        deducted = all(payout.borne_won == payout.eligible_won for payout in payouts)
        reason = "의료비가 공제금액을 넘지 않습니다." if deducted else "보상 한도를 다 썼습니다."
        return f"받을 보험금이 없습니다. {reason}"
    paid = dict.fromkeys(describe(decision.line) for decision in decisions if not decision.excluded)
    unpaid = [name for name in dict.fromkeys(describe(decision.line) for decision in decisions) if name not in paid]
    rest = f" {with_particle(', '.join(unpaid), '은')} 보상되지 않습니다." if unpaid else ""
    if claim.priced:
        together = f"{len(outcome.settlements)}개 계약을 합쳐 " if len(outcome.settlements) > 1 else ""
        return f"보상됩니다. 예상 보험금은 {together}{write_won(outcome.won)}입니다.{rest}"
    ask = " 금액을 계산하려면 급여 본인부담금과 비급여 금액을 알려 주세요." if verdict is Verdict.NEEDS_INPUT else ""
    return f"{'일부 ' * bool(unpaid)}보상됩니다. {', '.join(paid)}에서 자기부담금을 빼고 지급합니다.{rest}{ask}"


def _finding(claim: Claim, at: int, found: Sequence[Outcome]) -> Finding:
    settlement, portion = found[0].settlements[at], found[0].portions[at]
    reader = settlement.contract.reader
    ruled = (step for decision in settlement.decisions for step in _ruled(claim, decision, settlement.contract))
    steps = list(dict.fromkeys(ruled))
    steps += [step for payout in settlement.payouts for step in payout.steps]
    if len(settlement.payouts) > 1:
        parts = [payout.won for payout in settlement.payouts]
        steps.append(Step(f"합계: {' + '.join(map(write_won, parts))} = {write_won(sum(parts))}"))
    alike = [outcome for outcome in found if outcome.case.cause is found[0].case.cause]
    open_to = [decision for outcome in alike for decision in outcome.settlements[at].decisions if not decision.excluded]
    pays = portion.won > 0 if claim.priced else bool(open_to)
    covers = list(dict.fromkeys(decision.cover.name for decision in settlement.decisions))
    return Finding(
        edition=reader.edition.id,
        title=f"{reader.edition.insurer} {reader.edition.product} · {', '.join(covers)}",
        verdict=Verdict.PAYABLE if pays else Verdict.NOT_PAYABLE,
        amount_won=portion.won if pays and claim.priced else None,
        steps=(*steps, *portion.steps),
        conditions=tuple({step.text: step for decision in open_to for step in _conditions(claim, decision)}.values()),
        coverage=settlement.decisions[0].cover.id,
        path=(claim.illness, covers[0]) if claim.illness else (covers[0],),
    )


def _ruled(claim: Claim, decision: Decision, contract: Contract) -> Iterator[Step]:
    for ruling in decision.rulings:
        if ruling.excluded or not decision.excluded:
            yield Step(f"{describe(decision.line)}: {ruling.reason}", ruling.clause)
            passage = contract.reader.passage(ruling.clause)
            if passage and len(passage.clause.text) <= _LONGEST_INLINE_CLAUSE:
                yield Step(f"약관: {' '.join(passage.clause.text.split())}", ruling.clause)
    if not decision.rulings and not claim.priced:
        listed = next((each.clause for each in decision.cover.exclusions if each.diseases), "") if claim.illness else ""
        yield Step(
            f"{describe(decision.line)}: {decision.cover.name} 담보의 보상 대상입니다.", decision.cover.clauses[0]
        )
        if listed:
            yield Step(
                f"{with_particle(claim.illness, '은')} 보상하지 않는 질병에 들어 있지 않습니다.",
                listed,
            )


def _conditions(claim: Claim, decision: Decision) -> Iterator[Step]:
    line, cover = decision.line, decision.cover
    cost = line.cost if line.cost in cover.costs else Cost.UNCOVERED
    for copay in cover.copays if not claim.priced else ():
        if cost in copay.costs and line.setting in copay.settings and _in_plan(claim, copay):
            yield Step(copay.text, copay.clauses[0])
    yield from (
        Step(cap.text if cap.costs else f"{cover.name}: {cap.text}", cap.clause)
        for cap in cover.caps
        if _bears_on(cap, cost, line.setting)
    )


def _in_plan(claim: Claim, copay: Copay) -> bool:
    return not copay.plan or copay.plan.startswith(claim.known.plan or "")


def _bears_on(cap: Cap, cost: Cost | None, setting: Setting | None) -> bool:
    if cap.costs or cap.with_insured_won:
        return cost in cap.costs
    if cap.kind is CapKind.TOTAL or cost is Cost.ROOM:
        return cap.kind in (CapKind.TOTAL, CapKind.ROOM_PER_DAY)
    for_stay = (CapKind.OUT_OF_POCKET, CapKind.PER_STAY)
    return cap.kind in (for_stay if setting is Setting.STAY else (CapKind.PER_VISIT, CapKind.COUNT))


def _clauses(settlement: Settlement, portion: Portion, finding: Finding) -> Iterable[str]:
    """What decided the result first: sharing, exclusions, then the working from its last step back."""
    working = [step.clause for payout in settlement.payouts for step in reversed(payout.steps[1:])]
    counting = [clause for payout in settlement.payouts for clause in payout.pool.copay.clauses]
    ruled = [ruling.clause for decision in settlement.decisions for ruling in decision.rulings]
    # An item of a list says little without the sentence that it is listed under.
    passages = filter(None, map(settlement.contract.reader.passage, ruled))
    lists = [each.path[-2].id for each in passages if len(each.path) > 2 and len(each.clause.text) < _SHORT_ITEM]
    shown = [step.clause for step in (*finding.steps, *finding.conditions)]
    return [*(step.clause for step in portion.steps), *ruled, *working, *lists, *counting, *shown]


def _assumptions(claim: Claim, outcome: Outcome) -> Iterator[str]:
    covers = {
        decision.cover
        for settlement in outcome.settlements
        for decision in settlement.decisions
        if not decision.excluded
    }
    if not claim.illness and outcome.case.cause is Cause.ILLNESS:
        yield "약관이 보상하지 않는 질병이 아니라고 보았습니다. 병명이나 질병코드를 알려 주시면 확인합니다."
    if claim.priced and not (claim.paid_before_won or claim.times_before or "first_claim" in claim.flags):
        yield "이번 보험연도의 첫 청구이고 해당 담보에 가입했다고 보았습니다."
    if any(cover.on_a_trip for cover in covers):
        yield "증권에 적힌 여행 중에 생긴 상해나 질병만 보상합니다."
    if len(outcome.settlements) > 1:
        yield "실손 계약이 여럿이어도 의료비를 나누어 낼 뿐, 실제 낸 돈보다 많이 받지는 못합니다."


def _doubts(outcome: Outcome) -> Iterator[str]:
    for settlement in outcome.settlements:
        reader = settlement.contract.reader
        if not reader.edition.complete or any(decision.cover.ocr for decision in settlement.decisions):
            yield "약관의 일부를 OCR로 읽었거나 읽지 못한 쪽이 있습니다. 원문의 숫자를 확인하세요."
        if any(payout.pool.copay.borrowed for payout in settlement.payouts):
            yield "이 담보의 공제금액 표를 온전히 읽지 못해, 같은 약관의 상해·질병 공통 기준을 적용했습니다."
        widening = [
            section.title
            for section in reader.sections()
            if re.search("(?:확장|한방|치과|보장제외).*추가특", section.title) and "의료비" in section.title
        ]
        if widening:
            yield f"보장 범위를 바꾸는 추가특약({widening[0]} 등)에는 가입하지 않았다고 보았습니다."
