"""What one contract does for a claim: each of its coverages in question, evaluated."""

import re
from dataclasses import dataclass, replace

from answers.reasoning.claim import Claim, includes
from answers.reasoning.evaluate import evaluate
from answers.reasoning.outcome import MUCH_DOUBT, SOME_DOUBT, Need, Outcome
from answers.reasoning.printed import Printed
from answers.reasoning.scope import as_policy_means
from answers.reasoning.selection import Alternative, alternatives, every_coverage
from answers.reasoning.stated import affirmed, weigh_stated_trigger
from answers.reasoning.surgery_classes import MANNERS, class_in_name, for_its_class, keyhole_manner, surgery_class
from answers.reasoning.times import timed_for, weigh_other_times
from answers.result import Choice, Step
from answers.understanding.holdings import Holding
from answers.understanding.question import Question
from knowledge.extraction.common_names import known_codes
from knowledge.extraction.text import without_brackets
from knowledge.rules.conditions import Fact
from knowledge.rules.coverage import Coverage
from knowledge.vocabulary import procedures

MOST_CHOICES = 8
_PLAIN_BENEFIT = re.compile(r"(?:^|[.,] ?|[고데] )(입원|수술) ?(?:일당|비)[이은는가]? ?\d")


@dataclass(frozen=True, slots=True)
class Decision:
    holding: Holding
    claim: Claim
    outcome: Outcome
    listed: bool = False  # one of all the coverages that would pay; the customer may not hold it


def claim_of(question: Question, holding: Holding) -> Claim:
    text, left = question.said.compact(whole=True), question.leftovers
    return Claim(
        question.diagnosis,
        question.facts,
        holding.moments,
        holding.insured_won,
        text,
        left.words,
        left.denied,
        left.measures,
    )


def decide_holding(holding: Holding, question: Question, wants_amount: bool) -> list[Decision]:
    options = [_evaluate_all(option, holding, question, wants_amount) for option in alternatives(holding, question)]
    if holding.rider is None:
        in_main = [option for option in options if any(not each.outcome.out_of_scope for each in option[1])]
        others = [
            each
            for each in every_coverage(holding, question)
            if all(each.id != done.outcome.coverage.id for _, decided in options for done in decided)
        ]
        if others and not (in_main and (wants_amount or holding.insured_won)):
            return _listing(
                [each for _, decided in in_main[:1] for each in decided], others, holding, question, wants_amount
            )
        if others:
            in_main[0][1][0].outcome.notes.append(
                "특약을 말씀하지 않아 주계약으로 계산했습니다. 가입했다면 "
                + ", ".join(dict.fromkeys(each.name for each in others[:5]))
                + " 등도 대상입니다."
            )
    if not options:
        return []
    results = {tuple((each.outcome.verdict, each.outcome.amount_won) for each in decided) for _, decided in options}
    if len(results) == 1:
        return options[0][1]
    first = options[0][1][0]
    unsure = Outcome(
        first.outcome.coverage,
        deciding=[each.outcome.coverage.clauses[0] for _, decided in options for each in decided[:1]],
    )
    unsure.needs.append(Need("가입한 특약·종", tuple(Choice(label, label) for label, _ in options)))
    unsure.needs += [
        need for need in first.outcome.needs if all(need in decided[0].outcome.needs for _, decided in options)
    ]
    unsure.steps.append(
        Step(
            "이름이 비슷한 담보가 여럿이고 결과가 서로 다릅니다: "
            + " / ".join(label for label, _ in options[:MOST_CHOICES])
        )
    )
    return [replace(first, outcome=unsure)]


def _evaluate_all(
    option: Alternative, holding: Holding, question: Question, wants_amount: bool
) -> tuple[str, list[Decision]]:
    decisions = [_evaluate(coverage, holding, question, wants_amount) for coverage in option.coverages]
    in_scope = [each for each in decisions if not each.outcome.out_of_scope or each.outcome.disputed]
    paying = [each for each in in_scope if not each.outcome.refusal]
    twins = {(each.outcome.coverage.event, each.outcome.coverage.diseases) for each in paying}
    if wants_amount and len(twins) < len(paying):
        # Two benefits for the same diseases and event are more often alternatives than a sum.
        names = [each.outcome.coverage.name for each in paying]
        paying[0].outcome.need("청구할 급부", paying[0].outcome.coverage.clauses[0], *names)
    illness = question.diagnosis.illness
    for unread in option.coverages if wants_amount and illness and paying else ():
        lost = [term for term in unread.terms if not term.complete and not term.diseases]
        if any(includes(known_codes(without_brackets(term.name), exactly=True), illness) for term in lost):
            paying[0].outcome.doubt(MUCH_DOUBT, f"{unread.name}도 함께 지급될 수 있습니다.", unread.clauses[0])
    for unread in option.unread if not in_scope and any(each.outcome.firm for each in decisions) else ():
        if not (unread.terms and all(term.complete for term in unread.terms)) or includes(unread.diseases, illness):
            for each in decisions:
                each.outcome.doubt(MUCH_DOUBT, "규칙으로 읽지 못한 다른 급부가 지급될 수 있습니다.", unread.clauses[0])
    return option.label, in_scope or [each for each in decisions if each.outcome.term][:2] or _nearest(decisions)


def _nearest(refused: list[Decision]) -> list[Decision]:
    """The first benefit, and the other one whose codes come closest to the disease."""

    def distance(decision: Decision) -> int:
        illness, covered = decision.claim.diagnosis.illness, decision.outcome.coverage.diseases
        gaps = (abs(code.bounds[0] - illness.codes[0].bounds[0]) for code in covered.codes) if illness else ()
        return min(gaps, default=10**6)

    return [*refused[:1], *sorted(refused[1:], key=distance)[:1]]


def _evaluate(coverage: Coverage, holding: Holding, question: Question, wants_amount: bool) -> Decision:
    printed = Printed(holding.reader, coverage.section)
    claim = replace(timed_for(coverage, claim_of(question, holding)), printed=printed)
    claim = replace(claim, diagnosis=as_policy_means(claim.diagnosis, holding.reader.terms(coverage.section)))
    if (met := affirmed(coverage, question)) is not None:
        claim = replace(claim, facts=replace(claim.facts, stated_condition=met))
    by_class = Fact.SURGERY_CLASS in coverage.facts or class_in_name(coverage)
    unclassed = by_class and Fact.SURGERY_CLASS not in claim.facts.words
    row = surgery_class(question.said.text, claim, printed) if unclassed else None
    if row:
        claim = replace(claim, facts=replace(claim.facts, words={**claim.facts.words, Fact.SURGERY_CLASS: {row[0]}}))
    if Fact.SURGERY_CLASS in claim.facts.words:
        coverage = for_its_class(coverage)
    if manner := keyhole_manner(coverage, claim, printed):
        done = claim.treatments | procedures().with_wider(manner[0])
        denied = claim.facts.denied.get(Fact.PROCEDURE, set()) | (MANNERS - done)
        facts = replace(
            claim.facts,
            words={**claim.facts.words, Fact.PROCEDURE: done},
            denied={**claim.facts.denied, Fact.PROCEDURE: denied},
        )
        claim = replace(claim, facts=facts)
    outcome = evaluate(coverage, claim, wants_amount=wants_amount)
    if manner:
        outcome.steps.insert(0, Step(f"이 약관은 복강경·흉강경 수술을 {manner[0]}로 봅니다.", manner[1]))
        outcome.deciding.insert(1, manner[1])
    weigh_other_times(coverage, claim, outcome, wants_amount=wants_amount)
    weigh_stated_trigger(outcome, holding, question)
    if row:
        outcome.steps.insert(0, Step(f"수술분류표에서 {row[0]} 수술입니다.", row[1]))
        outcome.deciding.insert(0, row[1])
    return Decision(holding, claim, outcome)


def _plainest(coverages: list[Coverage], holding: Holding, question: Question, wants_amount: bool) -> Decision | None:
    """ "입원일당 3만원" with nothing before it is the benefit for any illness or injury."""
    said = holding.insured_won and _PLAIN_BENEFIT.search(question.said.text)
    if not said:
        return None
    plain = rf"(?:일반)?(?:상해|질병|재해)?{said[1]}(?:일당|비|급여금|보험금)I*(?:\(1일이상\))?I*"
    decisions = [
        _evaluate(each, holding, question, wants_amount) for each in coverages if re.fullmatch(plain, each.name)
    ]
    if len({(each.outcome.verdict, each.outcome.amount_won) for each in decisions}) != 1:
        return None
    decisions[0].outcome.doubt(SOME_DOUBT, f"가입한 담보를 '{decisions[0].outcome.coverage.name}'(으)로 보았습니다.")
    return decisions[0]


def _listing(
    main: list[Decision], others: list[Coverage], holding: Holding, question: Question, wants_amount: bool
) -> list[Decision]:
    """With no rider named: every coverage that pays for the event. An amount needs the rider, so that is asked."""
    decisions = [*main, *(_evaluate(coverage, holding, question, False) for coverage in others)]
    paying = [
        each
        for each in decisions
        if not each.outcome.refusal and not any(doubt.ceiling <= MUCH_DOUBT for doubt in each.outcome.doubts)
    ]
    paying.sort(key=lambda each: bool(each.outcome.needs))
    if plainest := _plainest([each.outcome.coverage for each in paying], holding, question, wants_amount):
        return [plainest]
    if len(paying) == 1 or not paying:
        return [_evaluate((paying or decisions)[0].outcome.coverage, holding, question, wants_amount)]
    titles = {section.id: section.title for section in holding.reader.sections()}
    if wants_amount:
        names = dict.fromkeys(titles[each.outcome.coverage.section] for each in paying)
        paying[0].outcome.needs.append(Need("가입한 특약과 가입금액", tuple(Choice(name, name) for name in names)))
    return [replace(each, listed=index > 0) for index, each in enumerate(paying)]
