"""The answer to "does it pay, and how much?", over every contract that the question names."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from answers.reasoning.claim import Claim
from answers.reasoning.evaluate import evaluate
from answers.reasoning.evidence import MOST_CITATIONS, evidence, quotable
from answers.reasoning.outcome import CERTAIN, MUCH_DOUBT, SOME_DOUBT, Doubt, Need, Outcome
from answers.reasoning.payout import possible_payments
from answers.reasoning.scope import as_policy_means
from answers.reasoning.selection import Alternative, alternatives, every_coverage
from answers.reasoning.surgery_classes import surgery_class
from answers.reasoning.waiting import waits_on
from answers.result import Answer, Choice, Citation, Finding, Step, Verdict
from answers.understanding.question import Holding, Question
from knowledge.reader import PolicyReader
from knowledge.rules.conditions import Fact
from knowledge.rules.coverage import Coverage
from knowledge.rules.describe import describe_payment, describe_wait
from policies.figures.money import write_won

_MOST_CHOICES = 8
_MOST_LISTED = 40
_UNKNOWN_WORDS = 4  # this many words that nothing understood, and the question is not the one that we would answer


@dataclass(frozen=True, slots=True)
class Decision:
    holding: Holding
    claim: Claim
    outcome: Outcome
    listed: bool = False  # one of all the coverages that would pay; the customer may not hold it


def claim_of(question: Question, holding: Holding) -> Claim:
    return Claim(
        question.diagnosis, question.facts, holding.moments, holding.insured_won, question.said.compact(whole=True)
    )


def decide(question: Question, *, wants_amount: bool) -> Answer | None:
    """None when no coverage is in question."""
    if rivals := question.diagnosis.rivals:
        each_alone = [
            decide(
                replace(question, diagnosis=replace(question.diagnosis, illness=rival, rivals=())),
                wants_amount=wants_amount,
            )
            for rival in rivals
        ]
        if len({each and (each.verdict, each.amount_won) for each in each_alone}) == 1 and each_alone[0]:
            note = (
                f"{', '.join(map(str, rivals))} 가운데 어느 것으로 보아도 결과가 같습니다. 한 번의 청구로 계산했습니다."
            )
            return replace(
                each_alone[0],
                notes=(note, *each_alone[0].notes),
                confidence=min(SOME_DOUBT, *(each.confidence for each in each_alone if each)),
            )
    found = _answer(question, wants_amount)
    if (
        found
        and found.verdict is Verdict.PAYABLE
        and not wants_amount
        and any(each.insured_won for each in question.holdings)
    ):
        with_amount = _answer(question, True)
        return with_amount if with_amount and with_amount.amount_won and with_amount.confidence > MUCH_DOUBT else found
    return found


def _answer(question: Question, wants_amount: bool) -> Answer | None:
    holdings = [each for each in question.holdings if each.rider or each.insured_won] or question.holdings
    decisions = [decision for holding in holdings for decision in _decide(holding, question, wants_amount)]
    if not decisions:
        return None
    outcomes = [decision.outcome for decision in decisions]
    verdict = _overall(decisions)
    amounts = [each.amount_won for each in outcomes if not each.refusal]
    total = sum(filter(None, amounts)) if verdict is Verdict.PAYABLE and None not in amounts else None
    needs = (
        list(dict.fromkeys(need for each in outcomes if not each.refusal for need in each.needs))
        if verdict is Verdict.NEEDS_INPUT
        else []
    )
    doubts = [
        *(doubt for each in decisions if not each.listed for doubt in each.outcome.doubts),
        *question_doubts(question, refused=verdict is Verdict.NOT_PAYABLE),
    ]
    if len({each.holding.reader.edition.id for each in decisions}) < len({each.reader.edition.id for each in holdings}):
        doubts.append(Doubt(MUCH_DOUBT, "고른 상품 가운데 해당하는 담보를 찾지 못한 것이 있습니다."))
    notes = [note for each in outcomes for note in each.notes]
    if total and len(amounts) > 1:
        notes.insert(
            0,
            f"정액 보장은 각각 지급되므로 더합니다: {' + '.join(write_won(each or 0) for each in amounts)} = {write_won(total)}",
        )
    return Answer(
        lead=_lead(decisions, verdict, total, needs),
        confidence=min(
            (doubt.ceiling for doubt in doubts),
            default=CERTAIN if all(each.coverage.confirmed for each in outcomes) else CERTAIN - 0.03,
        ),
        verdict=verdict,
        amount_won=total,
        findings=tuple(_finding(decision, len(question.holdings) > 1) for decision in decisions[:_MOST_LISTED]),
        notes=tuple(dict.fromkeys([*notes, *(doubt.note for doubt in doubts)])),
        citations=tuple(citation for reader in _readers(decisions) for citation in _citations(reader, decisions)),
        choices=tuple(choice for need in needs for choice in need.choices)[:_MOST_CHOICES],
    )


def question_doubts(question: Question, *, refused: bool = False) -> list[Doubt]:
    """What we do not weigh can only take a benefit away, so it casts no doubt on a refusal."""
    left = replace(question.leftovers, unweighed=()) if refused else question.leftovers
    doubts = [Doubt(MUCH_DOUBT, f"'{name}'에 관한 사정은 계산에 반영하지 못합니다.") for name in left.unweighed]
    doubts += [
        Doubt(MUCH_DOUBT, f"날짜 '{written}'을(를) 읽지 못했습니다. 2025.4.10처럼 적어 주세요.")
        for written in question.unreadable_dates
    ]
    if left.unfound:
        doubts.append(Doubt(MUCH_DOUBT, f"'{left.unfound}'을(를) 그 상품의 약관에서 찾지 못했습니다."))
    if left.figures:
        doubts.append(Doubt(MUCH_DOUBT, f"숫자 '{', '.join(left.figures)}'이(가) 무엇을 뜻하는지 알지 못했습니다."))
    if left.words:
        ceiling = MUCH_DOUBT if len(left.words) >= _UNKNOWN_WORDS else SOME_DOUBT
        doubts.append(Doubt(ceiling, f"'{', '.join(left.words)}'은(는) 판단에 쓰지 않았습니다."))
    if not all(holding.reader.edition.complete for holding in question.holdings):
        doubts.append(Doubt(SOME_DOUBT - 0.05, "이 약관에는 읽지 못한 쪽이 있습니다."))
    return doubts


def _decide(holding: Holding, question: Question, wants_amount: bool) -> list[Decision]:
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
            + " / ".join(label for label, _ in options[:_MOST_CHOICES])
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
    return option.label, in_scope or decisions[:2]


def _evaluate(coverage: Coverage, holding: Holding, question: Question, wants_amount: bool) -> Decision:
    claim = claim_of(question, holding)
    claim = replace(claim, diagnosis=as_policy_means(claim.diagnosis, holding.reader.terms(coverage.section)))
    by_class = any(each.fact is Fact.SURGERY_CLASS for payment in coverage.payments for each in payment.when)
    row = (
        surgery_class(question.said.text, holding.reader, coverage.section)
        if by_class and Fact.SURGERY_CLASS not in claim.facts.words
        else None
    )
    if row:
        claim = replace(claim, facts=replace(claim.facts, words={**claim.facts.words, Fact.SURGERY_CLASS: {row[0]}}))
    outcome = evaluate(coverage, claim, wants_amount=wants_amount, unexplained=question.leftovers.words)
    if row:
        outcome.steps.insert(0, Step(f"수술분류표에서 {row[0]} 수술입니다.", row[1]))
        outcome.deciding.insert(0, row[1])
    return Decision(holding, claim, outcome)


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
    if len(paying) == 1 or not paying:
        return [_evaluate((paying or decisions)[0].outcome.coverage, holding, question, wants_amount)]
    titles = {section.id: section.title for section in holding.reader.sections()}
    if wants_amount:
        names = dict.fromkeys(titles[each.outcome.coverage.section] for each in paying)
        paying[0].outcome.needs.append(Need("가입한 특약과 가입금액", tuple(Choice(name, name) for name in names)))
    return [replace(each, listed=index > 0) for index, each in enumerate(paying)]


def _overall(decisions: Sequence[Decision]) -> Verdict:
    verdicts = {each.outcome.verdict for each in decisions if not each.listed}
    return next(
        each
        for each in (Verdict.DISPUTED, Verdict.NEEDS_INPUT, Verdict.PAYABLE, Verdict.NOT_PAYABLE)
        if each in verdicts
    )


def _lead(decisions: list[Decision], verdict: Verdict, total: int | None, needs: list[Need]) -> str:
    if verdict is Verdict.NEEDS_INPUT:
        return f"추가 정보가 필요합니다: {', '.join(dict.fromkeys(need.name for need in needs))}"
    if verdict is Verdict.DISPUTED:
        return "분쟁 소지가 있습니다. 약관이 정하지 않아 해석에 따라 결과가 달라집니다."
    agreeing = [each for each in decisions if each.outcome.verdict is verdict]
    first = agreeing[0]
    passage = first.holding.reader.passage(first.outcome.coverage.clauses[0])
    source = (
        f"약관 {passage.article.label}에 따르면"
        if passage and passage.article.label.startswith("제")
        else "약관에 따르면"
    )
    names = list(dict.fromkeys(each.outcome.coverage.name for each in agreeing))
    benefit = ", ".join(names[:2]) + (f" 등 {len(names)}개 담보" if len(names) > 2 else "")
    if verdict is Verdict.NOT_PAYABLE:
        return f"지급 대상이 아닙니다. {source} {benefit} 지급사유에 해당하지 않는 것으로 해석됩니다."
    amount = f", {'합계 ' * (len(agreeing) > 1)}{write_won(total)}" if total else ""
    held = " 가입한 담보에서만 지급됩니다." if any(each.listed for each in decisions) else ""
    return f"지급 대상{amount}입니다. {source} {benefit} 지급사유에 해당하는 것으로 해석됩니다.{held}"


def _finding(decision: Decision, name_product: bool) -> Finding:
    reader, outcome, claim = decision.holding.reader, decision.outcome, decision.claim
    coverage, illness = outcome.coverage, claim.diagnosis.illness
    conditions = [] if outcome.refusal else conditions_of(coverage, claim, rates=outcome.amount_won is None)

    def placed(steps: Sequence[Step]) -> tuple[Step, ...]:
        return tuple(
            replace(step, clause=quotable(reader, step.clause, illness)) if step.clause else step for step in steps
        )

    return Finding(
        edition=reader.edition.id,
        title=title_of(reader, coverage, name_product=name_product),
        verdict=outcome.verdict,
        amount_won=outcome.amount_won,
        steps=placed(outcome.steps[:1] if decision.listed else outcome.steps),
        conditions=placed(conditions),
        coverage=coverage.id,
        path=tuple(filter(None, (str(illness or ""), outcome.term, coverage.name))),
    )


def conditions_of(coverage: Coverage, claim: Claim, *, rates: bool) -> list[Step]:
    steps = [Step(f"조건: {each.text}", each.clause) for each in coverage.conditions if each.fact is not Fact.LABEL]
    steps += [Step(describe_wait(wait), wait.clause) for wait in waits_on(coverage, claim)]
    if rates:
        steps += [Step(describe_payment(each), each.clauses[0]) for each in possible_payments(coverage, claim)[:6]]
    return [*steps, *(Step(limit.text, limit.clause) for limit in coverage.limits)]


def title_of(reader: PolicyReader, coverage: Coverage, *, name_product: bool) -> str:
    section = next(each for each in reader.sections() if each.id == coverage.section)
    rider = "" if coverage.name in section.title.replace(" ", "") else coverage.name
    product = f"{reader.edition.insurer} " if name_product and reader.edition.insurer not in section.title else ""
    return product + " · ".join(filter(None, (section.title, rider)))


def _readers(decisions: list[Decision]) -> list[PolicyReader]:
    return list({each.holding.reader.edition.id: each.holding.reader for each in decisions}.values())


def _citations(reader: PolicyReader, decisions: list[Decision]) -> list[Citation]:
    own = [each for each in decisions if each.holding.reader is reader]
    held = [each for each in own if not each.listed]
    share = (
        MOST_CITATIONS
        if len({each.outcome.coverage.section for each in held}) > 1
        else max(3, MOST_CITATIONS // len(held))
    )
    citations = [
        citation
        for each in held
        for citation in evidence(reader, each.outcome.deciding, each.claim.diagnosis.illness, share)
    ]
    for index, each in enumerate([each for each in own[:_MOST_LISTED] if each.listed]):
        citations += evidence(reader, each.outcome.deciding, each.claim.diagnosis.illness, 3 if index < 3 else 1)
    return list(dict.fromkeys(citations))
