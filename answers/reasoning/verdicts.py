"""The answer to "does it pay, and how much?", over every contract that the question names."""

from collections.abc import Sequence
from dataclasses import replace

from answers.reasoning.decisions import MOST_CHOICES, Decision, decide_holding
from answers.reasoning.excluded_parts import settle_excluded_part
from answers.reasoning.findings import MOST_LISTED, citations_of, doubts_of, finding_of, lead_of
from answers.reasoning.measures import deciding_figures
from answers.reasoning.notes import merged_notes
from answers.reasoning.outcome import CERTAIN, MUCH_DOUBT, SOME_DOUBT, Doubt
from answers.reasoning.printed import Printed
from answers.reasoning.stated import in_trigger
from answers.result import Answer, Verdict
from answers.understanding.question import Question
from answers.understanding.timing import is_contradictory
from knowledge.reader import PolicyReader
from policies.figures.money import write_won

_UNKNOWN_WORDS = 4  # this many words that nothing understood, and the question is not the one that we would answer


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
    decisions = [decision for holding in holdings for decision in decide_holding(holding, question, wants_amount)]
    if not decisions:
        return None
    question = _with_settled(question, decisions)
    outcomes = [decision.outcome for decision in decisions]
    verdict = _overall(decisions)
    amounts = [each.amount_won for each in outcomes if not each.refusal]
    total = sum(filter(None, amounts)) if verdict is Verdict.PAYABLE and None not in amounts else None
    needs = (
        list(dict.fromkeys(need for each in outcomes if not each.refusal for need in each.needs))
        if verdict is Verdict.NEEDS_INPUT
        else []
    )
    unexplained = [
        word
        for word in question.leftovers.words
        if not any(in_trigger(word, each.coverage) or word in each.refusal for each in outcomes)
    ]
    question = replace(question, leftovers=replace(question.leftovers, words=tuple(unexplained)))
    doubts = [
        *(doubt for each in decisions if not each.listed for doubt in doubts_of(each)),
        *question_doubts(question, refused=verdict is Verdict.NOT_PAYABLE),
    ]
    if verdict is Verdict.PAYABLE and question.diagnosis.implied and unexplained and question.tells_of_claim:
        # In "인대가 늘어났는데 골절진단비 되나요?" only the benefit's name speaks of a fracture.
        doubts.append(Doubt(MUCH_DOUBT, "진단명이나 질병분류코드를 알려 주세요. 담보 이름만으로는 알 수 없습니다."))
    if len({each.holding.reader.edition.id for each in decisions}) < len({each.reader.edition.id for each in holdings}):
        doubts.append(Doubt(MUCH_DOUBT, "고른 상품 가운데 해당하는 담보를 찾지 못한 것이 있습니다."))
    if wants_amount and any(
        each.insured_won and all(done.holding is not each for done in decisions) for each in holdings
    ):
        doubts.append(Doubt(MUCH_DOUBT, "가입금액을 알려 주신 계약 가운데 해당하는 담보를 찾지 못한 것이 있습니다."))
    notes = [note for each in outcomes for note in each.notes]
    confidence = min(
        (doubt.ceiling for doubt in doubts),
        default=CERTAIN if all(each.coverage.confirmed for each in outcomes) else CERTAIN - 0.03,
    )
    if total and len(amounts) > 1 and confidence > MUCH_DOUBT:
        addition = " + ".join(write_won(each or 0) for each in amounts)
        notes.insert(0, f"정액 보장은 각각 지급되므로 더합니다: {addition} = {write_won(total)}")
    return Answer(
        lead=lead_of(decisions, verdict, total, needs),
        confidence=confidence,
        verdict=verdict,
        amount_won=total,
        findings=tuple(finding_of(decision, len(question.holdings) > 1) for decision in decisions[:MOST_LISTED]),
        notes=merged_notes([*notes, *(doubt.note for doubt in doubts)]),
        citations=tuple(citation for reader in _readers(decisions) for citation in citations_of(reader, decisions)),
        choices=tuple(choice for need in needs for choice in need.choices)[:MOST_CHOICES],
    )


def _with_settled(question: Question, decisions: list[Decision]) -> Question:
    """Applies a 부담보, and takes from the leftovers what cannot change these decisions."""
    left, part = question.leftovers, question.excluded_part
    decided = [(each.outcome, Printed(each.holding.reader, each.outcome.coverage.section)) for each in decisions]
    if part and len(_readers(decisions)) == 1:
        settled = [
            settle_excluded_part(part, each.claim, printed, outcome)
            for each, (outcome, printed) in zip(decisions, decided, strict=True)
        ]
        if all(settled):
            unweighed = tuple(each for each in left.unweighed if each != "부담보")
            left = replace(left, unweighed=unweighed, words=tuple(each for each in left.words if each not in "부담보"))
    figures = deciding_figures(left, decided)
    labels = {each.label for each in left.measures if each.written not in figures}
    words = tuple(each for each in left.words if each not in labels)
    return replace(question, leftovers=replace(left, figures=figures, words=words))


def question_doubts(question: Question, *, refused: bool = False) -> list[Doubt]:
    """What we do not weigh can only take a benefit away, so it casts no doubt on a refusal."""
    left = replace(question.leftovers, unweighed=()) if refused else question.leftovers
    doubts = [Doubt(MUCH_DOUBT, f"'{name}'에 관한 사정은 계산에 반영하지 못합니다.") for name in left.unweighed]
    doubts += [
        Doubt(MUCH_DOUBT, f"날짜 '{written}'을(를) 읽지 못했습니다. 2025.4.10처럼 적어 주세요.")
        for written in question.unreadable_dates
    ]
    if any(is_contradictory(holding.moments) for holding in question.holdings):
        doubts.append(Doubt(MUCH_DOUBT, "날짜가 서로 맞지 않습니다. 계약일과 진단확정일을 하나씩 알려 주세요."))
    doubts += [Doubt(MUCH_DOUBT, conflict) for conflict in question.facts.conflicts]
    if left.unfound:
        doubts.append(Doubt(MUCH_DOUBT, f"'{left.unfound}'을(를) 그 상품의 약관에서 찾지 못했습니다."))
    if left.figures:
        doubts.append(Doubt(MUCH_DOUBT, f"숫자 '{', '.join(left.figures)}'이(가) 무엇을 뜻하는지 알지 못했습니다."))
    if left.words:
        ceiling = MUCH_DOUBT if len(left.strange) >= _UNKNOWN_WORDS else SOME_DOUBT
        doubts.append(Doubt(ceiling, f"'{', '.join(left.words)}'은(는) 판단에 쓰지 않았습니다."))
    if not all(holding.reader.edition.complete for holding in question.holdings):
        doubts.append(Doubt(SOME_DOUBT - 0.05, "이 약관에는 읽지 못한 쪽이 있습니다."))
    return doubts


def _overall(decisions: Sequence[Decision]) -> Verdict:
    verdicts = {each.outcome.verdict for each in decisions if not each.listed}
    return next(
        each
        for each in (Verdict.DISPUTED, Verdict.NEEDS_INPUT, Verdict.PAYABLE, Verdict.NOT_PAYABLE)
        if each in verdicts
    )


def _readers(decisions: list[Decision]) -> list[PolicyReader]:
    return list({each.holding.reader.edition.id: each.holding.reader for each in decisions}.values())
