"""Decisions as the planner reads them: the lead, the working and the quotes."""

import re
from collections.abc import Sequence
from dataclasses import replace

from answers.reasoning.claim import Claim
from answers.reasoning.decisions import Decision
from answers.reasoning.evidence import MOST_CITATIONS, evidence, quotable
from answers.reasoning.outcome import MUCH_DOUBT, Doubt, Need
from answers.reasoning.payout import moment_of, possible_payments
from answers.reasoning.waiting import waits_on
from answers.result import Citation, Finding, Step, Verdict
from knowledge.reader import PolicyReader
from knowledge.rules.conditions import Fact
from knowledge.rules.coverage import Coverage
from knowledge.rules.describe import describe_payment, describe_wait
from policies.figures.money import write_won

MOST_LISTED = 40


def lead_of(decisions: list[Decision], verdict: Verdict, total: int | None, needs: list[Need]) -> str:
    if verdict is Verdict.NEEDS_INPUT:
        return f"추가 정보가 필요합니다: {', '.join(dict.fromkeys(need.name for need in needs))}"
    if verdict is Verdict.DISPUTED:
        return "분쟁 소지가 있습니다. 약관이 정하지 않아 해석에 따라 결과가 달라집니다."
    agreeing = [each for each in decisions if each.outcome.verdict is verdict]
    first = agreeing[0]
    passage = first.holding.reader.passage(first.outcome.coverage.clauses[0])
    source = (
        f"약관 {passage.article.label}에 따르면"
        if passage
        and passage.article.label.startswith("제")
        and len({(each.holding.reader.edition.id, each.outcome.coverage.section) for each in agreeing}) == 1
        else "약관에 따르면"
    )
    names = list(dict.fromkeys(each.outcome.coverage.name for each in agreeing))
    benefit = ", ".join(names[:2]) + (f" 등 {len(names)}개 담보" if len(names) > 2 else "")
    if verdict is Verdict.NOT_PAYABLE:
        return f"지급 대상이 아닙니다. {source} {benefit} 지급사유에 해당하지 않는 것으로 해석됩니다."
    amount = f", {'합계 ' * (len(agreeing) > 1)}{write_won(total)}" if total else ""
    held = " 가입한 담보에서만 지급됩니다." if any(each.listed for each in decisions) else ""
    return f"지급 대상{amount}입니다. {source} {benefit} 지급사유에 해당하는 것으로 해석됩니다.{held}"


def finding_of(decision: Decision, name_product: bool) -> Finding:
    reader, outcome, claim = decision.holding.reader, decision.outcome, decision.claim
    coverage, illness = outcome.coverage, claim.diagnosis.illness
    conditions = [] if outcome.refusal else conditions_of(coverage, claim, rates=outcome.amount_won is None)
    steps = _said_once(outcome.steps[:1] if decision.listed else outcome.steps)
    dated = {step.clause for step in steps if step.text.startswith("보장개시일(")}
    waits = {describe_wait(wait) for wait in coverage.waits if wait.clause in dated}
    told = waits | {step.text for step in (*steps, *(() if decision.listed else outcome.steps))}
    conditions = _said_once([each for each in conditions if each.text not in told])

    def placed(steps: Sequence[Step]) -> tuple[Step, ...]:
        return tuple(
            replace(step, clause=quotable(reader, step.clause, illness)) if step.clause else step for step in steps
        )

    return Finding(
        edition=reader.edition.id,
        title=title_of(reader, coverage, name_product=name_product),
        verdict=outcome.verdict,
        amount_won=outcome.amount_won,
        steps=placed(steps),
        conditions=placed(conditions),
        coverage=coverage.id,
        path=tuple(filter(None, (str(illness or ""), outcome.term, coverage.name))),
    )


def _said_once(steps: Sequence[Step]) -> list[Step]:
    """Without repeats, and without a bare rate that the arithmetic after it shows again."""
    first = {step.text: step for step in reversed(steps)}
    worked = {f"가입금액의 {match[1]}" for step in steps if (match := re.match(r"가입금액 .+ × (.+) = ", step.text))}
    return [first[text] for text in dict.fromkeys(step.text for step in steps) if text not in worked]


def doubts_of(decision: Decision) -> list[Doubt]:
    """Each note ends with the place of its clauses."""
    placed = []
    for doubt in decision.outcome.doubts:
        places = dict.fromkeys(each.place for each in map(decision.holding.reader.passage, doubt.clauses) if each)
        placed.append(replace(doubt, note=f"{doubt.note} 조항: {', '.join(places)}") if places else doubt)
    return placed


def conditions_of(coverage: Coverage, claim: Claim, *, rates: bool) -> list[Step]:
    at = moment_of(coverage, claim)
    assumed = [each for each in coverage.conditions if each.fact is not Fact.LABEL and claim.holds(each, at) is None]
    steps = [Step(f"조건: {each.text}", each.clause) for each in assumed]
    steps += [Step(describe_wait(wait), wait.clause) for wait in waits_on(coverage, claim)]
    if rates:
        steps += [Step(describe_payment(each), each.clauses[0]) for each in possible_payments(coverage, claim)[:6]]
    return [*steps, *(Step(limit.text, limit.clause) for limit in coverage.limits)]


def title_of(reader: PolicyReader, coverage: Coverage, *, name_product: bool) -> str:
    section = next(each for each in reader.sections() if each.id == coverage.section)
    rider = "" if coverage.name in section.title.replace(" ", "") else coverage.name
    product = f"{reader.edition.insurer} " if name_product and reader.edition.insurer not in section.title else ""
    return product + " · ".join(filter(None, (section.title, rider)))


def citations_of(reader: PolicyReader, decisions: list[Decision]) -> list[Citation]:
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
    for each in held:  # a clause that a note names is always quoted, and first when it withholds the verdict
        for doubt in each.outcome.doubts[:MOST_CITATIONS]:
            at = 0 if doubt.ceiling <= MUCH_DOUBT else len(citations)
            citations[at:at] = evidence(reader, doubt.clauses, each.claim.diagnosis.illness)
    for index, each in enumerate([each for each in own[:MOST_LISTED] if each.listed]):
        citations += evidence(reader, each.outcome.deciding, each.claim.diagnosis.illness, 3 if index < 3 else 1)
    return list(dict.fromkeys(citations))
