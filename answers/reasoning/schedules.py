"""Answers about a coverage's timetable: when it starts, and what share it pays when."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from decimal import Decimal

from answers.reasoning.claim import Claim, includes
from answers.reasoning.decisions import claim_of
from answers.reasoning.evidence import evidence
from answers.reasoning.findings import title_of
from answers.reasoning.outcome import CERTAIN, MUCH_DOUBT, SOME_DOUBT
from answers.reasoning.payout import possible_payments
from answers.reasoning.selection import alternatives, events_of, every_coverage
from answers.reasoning.waiting import waits_on, waiver_of
from answers.result import Answer, Citation, Finding, Step
from answers.understanding.diagnosis import ORDINARY_CANCER, Diagnosis
from answers.understanding.holdings import Holding
from answers.understanding.question import Question
from answers.understanding.timing import Role
from knowledge.extraction.text import without_brackets
from knowledge.rules.conditions import Fact
from knowledge.rules.coverage import Coverage, Payment
from knowledge.rules.describe import describe_payment, describe_rate, describe_wait
from knowledge.search.letters import letters
from knowledge.vocabulary import procedures
from policies.figures.periods import write_date

_MOST_COVERAGES = 4  # of one contract
_TELLING = 3  # letters of a word that a policy which means it would print
_TIER = re.compile("(?:유사암|소액암|고액암|재진단암)(?! ?(?:및|제외|포함))")
_ASKS_WHEN = re.compile("언제|며칠부터|날짜|끝나는|풀리는")


@dataclass(frozen=True, slots=True)
class _Reading:
    summary: str
    steps: tuple[Step, ...]
    clauses: tuple[str, ...]


def start_of_cover(question: Question) -> Answer | None:
    illness = question.diagnosis.illness
    named = any(holding.rider and not holding.rider.main for holding in question.holdings)
    about_cancer = re.search("(?<![가-힣])암", question.said.text) and not named
    if about_cancer and not _TIER.search(question.said.text) and (illness is None or illness.name == "암"):
        # "암 면책기간" asks about ordinary cancer, and not about the small ones that have no wait.
        question = replace(question, diagnosis=Diagnosis(ORDINARY_CANCER))
    return _answer(question, _start, "보장개시일")


def payout_rates(question: Question) -> Answer | None:
    return _answer(question, _rates, "지급률")


def _answer(question: Question, read: Callable[[Coverage, Claim], _Reading | None], subject: str) -> Answer | None:
    about_a_benefit = (
        any(each.rider and each.rider.end for each in question.holdings)
        or question.diagnosis.illness
        or _TIER.search(question.said.text)
        or question.facts.words.get(Fact.PROCEDURE)
    )
    if question.leftovers.unfound or (question.leftovers.words and not about_a_benefit) or _names_another(question):
        return None
    editions = {holding.reader.edition.id for holding in question.holdings}
    named = {holding.reader.edition.id for holding in question.holdings if holding.rider}
    insurers = {holding.reader.edition.insurer for holding in question.holdings}
    findings: list[Finding] = []
    citations: list[Citation] = []
    leads, ceilings = [], [CERTAIN - 0.03]
    of_expenses = read is _rates
    for holding in question.holdings:
        reader, claim = holding.reader, claim_of(question, holding)
        readings = [
            (coverage, reading) for coverage in _coverages(holding, question) if (reading := read(coverage, claim))
        ]
        if not readings:
            if reader.edition.id in named or not named:
                return None
            continue
        if claim.diagnosis.illness is None and read is _start:
            readings = [each for each in readings if each[0].waits] or readings
        readings = readings[:_MOST_COVERAGES]
        of_expenses = of_expenses and all(payment.expense for each, _ in readings for payment in each.payments)
        summaries = {reading.summary: coverage for coverage, reading in reversed(readings)}
        unlike = [(coverage, reading) for coverage, reading in readings if summaries[reading.summary] is coverage]
        lead = (
            readings[0][1].summary
            if len(summaries) == 1
            else "; ".join(f"{coverage.name} {reading.summary}" for coverage, reading in unlike[:2])
        )
        label = (
            reader.edition.insurer
            if len(insurers) == len(editions)
            else f"{reader.edition.product} {reader.edition.edition}"
        )
        leads.append(f"{label} {lead}" if len(editions) > 1 else lead)
        findings += [
            Finding(
                reader.edition.id,
                title_of(reader, coverage, name_product=len(editions) > 1),
                steps=reading.steps,
                coverage=coverage.id,
                path=(coverage.name,),
            )
            for coverage, reading in readings
        ]
        citations += evidence(reader, (clause for _, reading in readings for clause in reading.clauses))
        ceilings += [
            MUCH_DOUBT
            if each.gaps or (read is _rates and (each.conflicts or each.amount_unsure))
            else SOME_DOUBT
            if each.ocr
            else 1
            for each, _ in readings
        ]
    if question.unreadable_dates or not findings or min(ceilings) <= MUCH_DOUBT:
        return None
    notes = ("문자 인식(OCR)으로 읽은 조항입니다. 원문의 숫자를 확인하세요.",) if min(ceilings) == SOME_DOUBT else ()
    return Answer(
        f"{'보상 한도' if of_expenses else subject}: {' / '.join(leads)}",
        min(ceilings),
        findings=tuple(findings),
        citations=tuple(citations),
        notes=notes,
    )


def _names_another(question: Question) -> bool:
    """다빈치로봇 암수술비 특약 is not 암수술비 특약, in a policy that never speaks of the words before it."""
    text = question.said.text
    for holding in question.holdings:
        if not (holding.rider and holding.rider.end) or holding.rider.main:
            continue
        before = text[: holding.rider.start].rstrip().rpartition(" ")[2]
        if procedures().find(before) or any(before.endswith(word) for word in question.leftovers.strange):
            opening = letters(before)[:_TELLING]
            own = (each for each in holding.reader.article_texts() if each.section in holding.rider.sections)
            if not any(opening in letters(each.text) for each in own):
                return True
    return False


def _named_for(holding: Holding, question: Question) -> list[Coverage]:
    """With no rider named, the benefits called after the disease or tier: 치매 is not asked of 파킨슨병진단비."""
    tier, illness = _TIER.search(question.said.text), question.diagnosis.illness
    name = tier[0] if tier else letters(illness.name) if illness else ""
    if holding.rider or len(name) < 2:
        return []
    reader = holding.reader
    ids = {each.id: each.section for each in reader.coverage_names() if name in without_brackets(each.name)}
    named = [each for each in reader.coverages(list(dict.fromkeys(ids.values()))) if each.id in ids]
    return [each for each in named if each.event in events_of(question)]


def _coverages(holding: Holding, question: Question) -> list[Coverage]:
    illness = question.diagnosis.illness
    any_cancer = illness is None or illness == ORDINARY_CANCER or illness.name == "암"
    if any_cancer and not holding.rider and _TIER.search(question.said.text):
        return _named_for(holding, question)
    coverages = [each for option in alternatives(holding, question) for each in option.coverages]
    fitting = [each for each in coverages if includes(each.diseases, illness) is not False or _has_no_codes(each)]
    if fitting and not (any_cancer or holding.rider or any(includes(each.diseases, illness) for each in fitting)):
        # The main contract takes only some forms of it, such as 중증갑상선암, and a rider may take the rest.
        return list({each.id: each for each in (*fitting, *every_coverage(holding, question))}.values())
    return fitting or ([] if holding.rider else _named_for(holding, question) or every_coverage(holding, question))


def _start(coverage: Coverage, claim: Claim) -> _Reading | None:
    waits = waits_on(coverage, claim)
    if len(waits) > 1:
        waits = [
            wait
            for wait in waits
            if claim.diagnosis.illness is None or includes(wait.diseases or coverage.diseases, claim.diagnosis.illness)
        ] or waits
    since = Role.REINSTATED if claim.reinstated else Role.CONTRACT
    origin = "부활일" if claim.reinstated else "계약일"
    given = claim.day_of(since) or (claim.day_of(Role.DIAGNOSED) if not claim.reinstated else None)
    if waits and waits[0].after is not None:
        origin, given = "앞선 진단확정일", claim.day_of(Role.EARLIER) or claim.day_of(Role.DIAGNOSED)
    waived = waiver_of(waits[0], claim) if waits else ""
    if not coverage.waits and re.search("(?:암|치매)(?:보장|책임)개시일", coverage.trigger):
        return None  # it has a wait that was not read
    if not waits or waived:
        day = f"{given}({origin})" if given else origin
        clauses = (waits[0].clause,) if waits else (coverage.clauses[0], *(wait.clause for wait in coverage.waits))
        return _Reading(
            f"{day}부터 (면책기간 없음)",
            (Step(f"{waived} 면책기간 없이 {origin}부터 보장합니다.".strip(), clauses[0]),),
            clauses,
        )
    wait = waits[0]
    if wait.period is None or (claim.reinstated and not wait.restart_clause):
        return None
    steps = [Step(describe_wait(each), each.clause) for each in waits]
    summary = f"{origin}부터 {wait.period}이 지난 날의 다음 날"
    if given and given.exact:
        first_day = write_date(wait.period.after(given.first))
        steps.append(
            Step(f"{origin} {given}부터 그날을 포함해 {wait.period}이 지난 다음 날은 {first_day}입니다.", wait.clause)
        )
        summary = f"{first_day} ({summary})"
    return _Reading(
        summary,
        tuple(steps),
        (*([wait.restart_clause] if claim.reinstated else []), *(each.clause for each in waits), coverage.clauses[0]),
    )


def _full_share(reduced: Payment, payments: Sequence[Payment]) -> Decimal:
    """The most that is paid for the same diseases: each tier of a table is cut from its own full rate."""

    def diseases(payment: Payment) -> list[str]:
        return [each.text for each in payment.when if each.fact is Fact.DISEASE]

    same = [each for each in payments if not each.reduced and diseases(each) == diseases(reduced)]
    return max(each.share or Decimal(0) for each in same or payments)


def _rates(coverage: Coverage, claim: Claim) -> _Reading | None:
    payments = possible_payments(coverage, claim)
    if not payments:
        return None
    timed = [
        (each, [condition.text for condition in each.when if condition.fact not in (Fact.RENEWED,)])
        for each in payments
    ]
    summary = ", ".join(
        dict.fromkeys(
            " ".join([*words, describe_rate(replace(each, ratio=each.share, won=None) if each.share else each)])
            for each, words in timed[:4]
        )
    )
    steps = [Step(describe_payment(each), each.clauses[0]) for each in payments[:8]]
    if "감액" in claim.text:
        # The time that the question gives may have ruled out the full rate, which the cut is a share of.
        whenever = possible_payments(coverage, replace(claim, moments=()))
        cuts = [
            f"{words[-1]} {(each.share or 0) / full:.0%} 지급"
            for each, words in timed
            if each.reduced and words and (full := _full_share(each, (*payments, *whenever)))
        ]
        summary = ", ".join(dict.fromkeys(cuts)) or (
            summary if any(each.reduced for each in coverage.payments) else f"감액 없음, {summary}"
        )
    if _ASKS_WHEN.search(claim.text) and (ends := _end_of_reduction(payments, claim)):
        summary = f"{ends}부터 감액 없이 지급 ({summary})"
        working = f"계약일 {claim.day_of(Role.CONTRACT)}부터 세면 감액기간이 지난 첫날은 {ends}입니다."
        steps.append(Step(working, payments[0].clauses[0]))
    steps += [Step(describe_wait(wait), wait.clause) for wait in waits_on(coverage, claim)]
    clauses = (
        *(clause for each in payments for clause in each.clauses),
        coverage.clauses[0],
        *(wait.clause for wait in coverage.waits),
    )
    return _Reading(summary, tuple(steps), clauses)


def _end_of_reduction(payments: list[Payment], claim: Claim) -> str:
    periods = [condition.until for each in payments if each.reduced for condition in each.when if condition.until]
    if not periods or claim.reinstated or claim.renewed:
        return ""
    day = claim.first_day_after(max(periods, key=lambda period: period.nominal_days), Role.CONTRACT)
    return write_date(day) if day else ""


def _has_no_codes(coverage: Coverage) -> bool:
    return not coverage.diseases and all(term.criteria for term in coverage.terms)
