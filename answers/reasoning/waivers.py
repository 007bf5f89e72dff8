"""Whether a diagnosis or a disability ends the premiums."""

from answers.reasoning.claim import includes
from answers.reasoning.decisions import claim_of
from answers.reasoning.evidence import evidence
from answers.reasoning.korean import with_particle
from answers.reasoning.outcome import SOME_DOUBT
from answers.reasoning.verdicts import question_doubts
from answers.result import Answer, Finding, Step, Verdict
from answers.understanding.question import Question
from knowledge.rules.conditions import Fact
from policies.structure.tree import SectionKind


def premium_waiver(question: Question) -> Answer | None:
    """None unless the facts settle it; the terms are then looked up and shown."""
    illness = question.diagnosis.illness
    if len(question.holdings) != 1 or illness is None:
        return None
    holding = question.holdings[0]
    reader, claim = holding.reader, claim_of(question, holding)
    sections = (
        holding.rider.sections
        if holding.rider
        else [each.id for each in reader.sections() if each.kind is SectionKind.MAIN]
    )
    waivers = [each for each in reader.waivers() if each.section in sections]
    terms = [(waiver, term, includes(term.diseases, illness)) for waiver in waivers for term in waiver.terms]
    by_plan = Fact.VARIANT in question.facts.words or len({each.clause for each in waivers if each.terms}) > 2
    if (
        not terms
        or by_plan
        or holding.moments
        or any(truth is None or term.criteria or not term.complete for _, term, truth in terms)
    ):
        return None
    met = [(waiver, term) for waiver, term, truth in terms if truth]
    if met:
        waiver, term = met[0]
        lead = "납입면제 대상입니다. 보장개시일 이후의 진단이면 다음 회차부터 보험료가 면제되는 것으로 해석됩니다."
        steps = [
            Step(f"{with_particle(str(illness), '은')} 납입면제 사유인 '{term.name}'에 해당합니다.", waiver.clause)
        ]
        clauses = [waiver.clause, *term.clauses]
    else:
        lead = "납입면제 대상이 아닙니다. 이 진단만으로는 납입면제 사유에 해당하지 않는 것으로 해석됩니다."
        names = ", ".join(dict.fromkeys(term.name for _, term, _ in terms))
        steps = [
            Step(
                f"{with_particle(str(illness), '은')} 납입면제 사유인 '{names}'에 해당하지 않습니다.",
                terms[0][0].clause,
            )
        ]
        clauses = [*(each.clause for each in waivers), *terms[0][1].clauses]
    others = [
        Step(f"그 밖의 면제 사유: {each.text}", waiver.clause) for waiver in waivers for each in waiver.conditions
    ]
    verdict = Verdict.PAYABLE if met else Verdict.NOT_PAYABLE
    doubts = question_doubts(question)
    return Answer(
        lead,
        min((SOME_DOUBT, *(doubt.ceiling for doubt in doubts))),
        verdict,
        findings=(
            Finding(reader.edition.id, "보험료 납입면제", verdict, steps=tuple(steps), conditions=tuple(others)),
        ),
        notes=tuple(doubt.note for doubt in doubts),
        citations=evidence(reader, clauses, claim.diagnosis.illness),
    )
