"""The fixed sums of one contract for one event."""

import sys
from dataclasses import replace
from decimal import Decimal

from answers.contracts.facts import facts_of, moments_of
from answers.contracts.held import HeldContract, HeldRider
from answers.contracts.history import Use, first_diagnoses, used_up
from answers.contracts.standing import INJURIES, excluded_by_part, not_in_force, parts_in_force
from answers.contracts.tally import Case, Tally, Unrelated
from answers.reasoning.claim import includes
from answers.reasoning.decisions import Decision, decide_holding
from answers.reasoning.evidence import evidence
from answers.reasoning.findings import finding_of
from answers.reasoning.outcome import MUCH_DOUBT, SOME_DOUBT, Outcome
from answers.reasoning.payout import ask_for, moment_of
from answers.reasoning.selection import events_of
from answers.result import Step, Verdict
from answers.understanding.diagnosis import Illness
from answers.understanding.holdings import Holding
from answers.understanding.riders import RiderMention
from answers.understanding.timing import Moment, Role
from knowledge.reader import PolicyReader
from knowledge.rules.conditions import Fact
from knowledge.rules.coverage import Coverage, Event, LimitKind
from policies.figures.periods import Days
from policies.structure.tree import SectionKind

_CITED_PER_BENEFIT = 4
_FOLLOWS_A_DIAGNOSIS = (Event.SURGERY, Event.TREATMENT, Event.STAY, Event.VISIT)
# A single question takes these as met when unsaid. A total must not.
_NEVER_ASSUMED = (Fact.HOSPITAL, Fact.STAY_DAYS, Fact.SEX)


def add_fixed_sums(case: Case, contract: HeldContract, reader: PolicyReader, tally: Tally) -> None:
    for rider in (each for each in contract.riders if each.section):
        name, coverages = f"{contract.label} {rider.name}", rider.coverages_in(reader)
        if not coverages and not rider.indemnity_in(reader):
            tally.leave_out(name, "약관에서 지급 규칙을 읽지 못했습니다.")
        elif coverages and (obstacle := not_in_force(contract, rider, case.span, case.person.today)):
            if any(_responds(case, each) for each in coverages):
                tally.rule_out(name, obstacle.reason, certain=obstacle.certain)
        elif not rider.indemnity_in(reader) or rider.coverages:
            _add_rider(case, contract, rider, reader, tally)
    if not contract.ended:
        _note_unlisted(case, contract, reader, tally)


def _responds(case: Case, coverage: Coverage) -> bool:
    illness = case.question.diagnosis.illness
    for_it = not coverage.terms or includes(coverage.diseases, illness) is not False
    return coverage.event in events_of(case.question) and for_it and not _awaits_a_first_diagnosis(case, coverage)


def _awaits_a_first_diagnosis(case: Case, coverage: Coverage) -> bool:
    diagnosis = case.question.diagnosis
    return first_diagnoses(coverage, case.history) == [] and not (diagnosis.earlier or diagnosis.claimed_before)


def _note_unlisted(case: Case, contract: HeldContract, reader: PolicyReader, tally: Tally) -> None:
    """Every contract has a main contract, and a rider all its benefits, whether or not they were typed in."""
    held = {each.id for rider in contract.riders for each in rider.coverages_in(reader)}
    sections = {rider.section for rider in contract.riders if rider.section}
    mains = {section.id for section in reader.sections() if section.kind is SectionKind.MAIN}
    for coverage in reader.coverages(sorted(sections if sections & mains else sections | mains)):
        if coverage.id not in held and _responds(case, coverage):
            reason = "약관에는 있으나 가입 담보에 입력되지 않았습니다. 증권에 있다면 추가해 주세요."
            tally.leave_out(f"{contract.label} {coverage.name}", reason)


def _add_rider(case: Case, contract: HeldContract, rider: HeldRider, reader: PolicyReader, tally: Tally) -> None:
    illness, events = case.question.diagnosis.illness, events_of(case.question)
    decisions = []
    for coverage in rider.coverages_in(reader):
        for_it = includes(coverage.diseases, illness) is not False if coverage.terms else None
        may_follow = illness and coverage.event in _FOLLOWS_A_DIAGNOSIS and Event.DEATH not in events
        if _awaits_a_first_diagnosis(case, coverage):
            reason = "앞선 진단이 있어야 하는 급부인데 지급 이력이 없습니다."
            tally.rule_out(f"{contract.label} {coverage.name}", reason, certain=True)
        elif coverage.event in events:
            decisions += _decide(case, contract, rider, reader, coverage)
        elif coverage.event is Event.OTHER and (for_it or (for_it is None and coverage.gaps)):
            tally.leave_out(f"{contract.label} {rider.name}", "어떤 경우에 지급하는지 약관에서 읽지 못했습니다.")
        elif may_follow and (for_it or (for_it is None and _fits_cause(case, coverage))):
            tally.conditional.append(f"{contract.label} {coverage.name}")
    paying = [each.outcome for each in decisions if not each.outcome.refusal]
    for outcome in paying:
        scope = outcome.coverage.event, outcome.coverage.diseases
        if sum((each.coverage.event, each.coverage.diseases) == scope for each in paying) > 1:
            outcome.doubt(MUCH_DOUBT, "같은 사유의 급부가 여럿입니다. 계약 화면에서 가입한 급부를 골라 주세요.")
    for decision in decisions:
        _record(contract, rider, decision, tally)


def _fits_cause(case: Case, coverage: Coverage) -> bool:
    cause = "상해" if _is_injury(case) else "질병"
    return all(cause in each.values for each in coverage.conditions if each.fact is Fact.CAUSE)


def _is_injury(case: Case) -> bool:
    illness = case.question.diagnosis.illness
    return "상해" in case.question.facts.words.get(Fact.CAUSE, ()) or bool(includes(INJURIES, illness))


def _decide(
    case: Case, contract: HeldContract, rider: HeldRider, reader: PolicyReader, coverage: Coverage
) -> list[Decision]:
    question, day = case.question, case.when.first
    facts = facts_of(question.facts, case.person, contract, rider, day)
    sole = len(rider.coverages_in(reader)) == 1
    use = used_up(coverage, contract, rider, question.diagnosis.illness, day, case.history, sole=sole)
    unpaid = sum(limit.count for limit in coverage.limits if limit.kind is LimitKind.UNPAID_DAYS)
    if use and use.days_left and facts.numbers.get(Fact.STAY_DAYS, 0) > use.days_left + unpaid:
        facts.numbers = {**facts.numbers, Fact.STAY_DAYS: Decimal(use.days_left + unpaid)}
        use = replace(use, reason=f"{use.reason} 남은 {use.days_left}일까지만 계산합니다.")
    facts.never_claimed &= not question.diagnosis.claimed_before
    moments = (*question.holdings[0].moments, *moments_of(case.person, contract, rider, day))
    if (first := first_diagnoses(coverage, case.history)) and not question.diagnosis.earlier:
        question = replace(question, diagnosis=replace(question.diagnosis, earlier=first[-1].illness))
        moments += (Moment(0, Role.EARLIER, Days.on(first[-1].claim.on)),)
    mention = RiderMention(0, 0, (coverage.section,), (coverage.id,))
    holding = Holding(reader, mention, rider.insured_for(coverage), moments)
    decisions = decide_holding(holding, replace(question, facts=facts, holdings=(holding,)), True)
    for decision in decisions:
        if not decision.outcome.refusal:
            _apply_certificate(case, contract, decision, use)
    return decisions


def _apply_certificate(case: Case, contract: HeldContract, decision: Decision, use: Use | None) -> None:
    outcome, claim = decision.outcome, decision.claim
    coverage = outcome.coverage
    if use and not use.certain:
        outcome.doubt(MUCH_DOUBT, use.reason, use.clause)
    elif use and use.days_left is None:
        return _refuse(outcome, Step(use.reason, use.clause))
    elif use:
        outcome.steps.insert(0, Step(use.reason, use.clause))
        outcome.doubt(SOME_DOUBT, "앞선 입원과 합쳐 한도를 계산했습니다. 새 입원으로 보는지 보험사에 확인하세요.")
    obstacle = excluded_by_part(contract, claim.diagnosis.illness, case.span, case.ontology)
    # 부담보 commonly spares death, severe disability and injuries.
    spared = coverage.event in (Event.DEATH, Event.DISABILITY) or _is_injury(case)
    if obstacle and obstacle.certain and not spared:
        return _refuse(outcome, Step(obstacle.reason))
    if obstacle:
        outcome.doubt(MUCH_DOUBT, f"{obstacle.reason} 부담보 특약의 내용을 확인하세요.")
    elif parts := parts_in_force(contract, case.when):
        outcome.doubt(SOME_DOUBT, f"부담보({', '.join(each.part for each in parts)})와 무관한 질병으로 보았습니다.")
    if any(each.contract == contract.key for each in case.history):
        outcome.doubt(SOME_DOUBT, f"{contract.label}: 앞서 받은 보험금으로 계약이 소멸하지 않았는지 확인하세요.")
    if coverage.event is Event.DIAGNOSIS and not coverage.terms:
        outcome.doubt(MUCH_DOUBT, "어떤 질병에 지급하는지 약관에서 읽지 못했습니다.")
    unknown = [each for each in coverage.conditions if claim.holds(each, moment_of(coverage, claim)) is None]
    ask_for([each for each in unknown if each.fact in _NEVER_ASSUMED], outcome)
    return None


def _refuse(outcome: Outcome, step: Step) -> None:
    outcome.steps[1:] = [step]
    outcome.refusal, outcome.amount_won, outcome.needs, outcome.doubts = step.text, None, [], []
    outcome.deciding.insert(0, step.clause)


def _distance(coverage: Coverage, illness: Illness | None) -> int:
    asked = illness.codes if illness else ()
    gaps = (abs(end - code.bounds[0]) for own in coverage.diseases.codes for end in own.bounds for code in asked)
    return min(gaps, default=sys.maxsize)


def _record(contract: HeldContract, rider: HeldRider, decision: Decision, tally: Tally) -> None:
    outcome, claim, reader = decision.outcome, decision.claim, decision.holding.reader
    coverage = outcome.coverage
    name = f"{contract.label} {coverage.name}"
    treatments = [each for each in coverage.conditions if each.fact is Fact.PROCEDURE]
    if not outcome.refusal and any(claim.holds(each, None) is None for each in treatments):
        tally.conditional.append(name)
        return
    citations = list(evidence(reader, outcome.deciding, claim.diagnosis.illness, _CITED_PER_BENEFIT))
    grave = next((doubt for doubt in outcome.doubts if doubt.ceiling <= MUCH_DOUBT), None)
    if grave or (outcome.verdict is Verdict.PAYABLE and outcome.amount_won is None):
        tally.leave_out(name, grave.note if grave else "금액을 계산하지 못했습니다.")
        tally.for_review = True
        tally.citations += citations[:1]
        return
    finding = replace(finding_of(decision, False), title=f"{contract.label} · {coverage.name}")
    if outcome.out_of_scope and not outcome.disputed:
        tally.unrelated.append(Unrelated(finding, citations, _distance(coverage, claim.diagnosis.illness)))
        tally.doubts += outcome.doubts
        return
    tally.citations += citations
    tally.doubts += outcome.doubts
    tally.notes += outcome.notes
    if outcome.verdict in (Verdict.PAYABLE, Verdict.NOT_PAYABLE):
        tally.findings.append(finding)
        if finding.amount_won:
            tally.paying.setdefault(contract.key, (contract, rider.section))
        return
    tally.pending.append(replace(finding, amount_won=None))
    needs = [need.name for need in outcome.needs if not outcome.disputed]
    tally.leave_out(name, f"더 알아야 합니다: {', '.join(needs)}" if needs else "약관 해석에 다툼이 있습니다.")
    tally.needs += needs
    tally.choices += [choice for need in outcome.needs for choice in need.choices]
