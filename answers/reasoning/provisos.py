"""Sentences that no rule reads, weighed against a claim: one that speaks of its facts withholds the verdict."""

import re
from collections.abc import Sequence

from answers.reasoning.claim import Claim
from answers.reasoning.outcome import MUCH_DOUBT, SOME_DOUBT, Outcome
from answers.reasoning.payout import moment_of
from answers.understanding.timing import Role
from knowledge.extraction.text import without_brackets
from knowledge.rules.conditions import Condition, Fact
from knowledge.rules.coverage import Coverage, Effect, Event, Proviso

_BY_CONTRAST = re.compile("이외|(?<![국해])외의|아닌|않은|아니한|제외한")
_FROM_AN_EVENT = re.compile(r"(?:사고|재해|상해|진단|확정|수술|퇴원|발생|받은)(?:일|날)?(?:로?부터|이?후)[^\d]{0,8}\d")
_AN_INTERVAL = re.compile(
    r"(?:사고|진단|수술|퇴원|다친|다치고)[가-힣]{0,4}\d+(?:일|주|개월|달|년)[이가]?(?:뒤|후|지나|지난|만에|째|넘)"
)
_SITUATIONS = (Fact.HOSPITAL, Fact.ROOM, Fact.PROCEDURE, Fact.CIRCUMSTANCE)
_TWO_SIDED = (Fact.ELAPSED, Fact.AGE, Fact.SEX)  # a bound decides for those on either side of it
_CHAPTERS = {"F": "정신", "Q": "선천", "O": "임신"}  # how terms name a chapter of the KCD without its codes
_ADULT = 19
_BOUNDING = (Fact.ELAPSED, Fact.AGE, Fact.SEX, Fact.DISEASE)


def weigh_provisos(claim: Claim, outcome: Outcome) -> None:
    coverage = outcome.coverage
    cautions = []
    for proviso in coverage.provisos:
        widens = proviso.effect is Effect.WIDENS
        # An expert's correction strikes a clause from `unaccounted`.
        if widens != bool(outcome.refusal) or not (widens or proviso.clause in coverage.unaccounted):
            continue
        if not widens and is_beside_the_point(proviso, claim, coverage):
            continue
        if subject := _touched(proviso, claim, coverage):
            note = f"'{subject}'에 관한 조항을 규칙으로 읽지 못했습니다. 결과가 달라질 수 있습니다."
            outcome.doubt(MUCH_DOUBT, note, proviso.clause)
        elif not widens:
            cautions.append(proviso.clause)
    if not outcome.refusal:
        known = {each.clause for each in coverage.provisos}
        cautions += [each for each in coverage.unaccounted if each not in known]
    if cautions:
        outcome.doubt(SOME_DOUBT, "지급을 제한할 수 있는데 계산에 반영하지 않은 조항이 있습니다.", *cautions[:2])


def is_beside_the_point(proviso: Proviso, claim: Claim, coverage: Coverage) -> bool:
    """It takes something away at other times, at other ages or for other diseases."""
    if proviso.effect in (Effect.ONLY, Effect.UNCLEAR) or _by_contrast(proviso):
        return False
    return rules_out(proviso.about, claim, coverage) and not re.search("거나|[때우]또는", proviso.text)


def rules_out(subjects: Sequence[Condition], claim: Claim, coverage: Coverage) -> bool:
    at = moment_of(coverage, claim)
    return any({claim.holds(each, at) for each in subjects if each.fact is fact} == {False} for fact in _BOUNDING)


def subject_that_holds(subjects: Sequence[Condition], claim: Claim, coverage: Coverage) -> str:
    """A sentence about a hospital, a treatment or a circumstance needs that to hold, whatever disease it names."""
    at = moment_of(coverage, claim)
    situations = [each for each in subjects if each.fact in _SITUATIONS]
    return next((_name(each, claim) for each in situations or subjects if claim.holds(each, at)), "")


def _touched(proviso: Proviso, claim: Claim, coverage: Coverage) -> str:
    """The fact of the claim that the sentence speaks of."""
    if proviso.effect is Effect.QUALIFIES:
        return ""
    if proviso.effect is not Effect.WIDENS:
        if subject := _deciding_subject(proviso, claim, coverage):
            return subject
        if _FROM_AN_EVENT.search(proviso.text) and _gives_an_interval(claim):
            return "사고나 진단 뒤의 기간"
        if (illness := claim.diagnosis.illness) and proviso.effect is Effect.LIMITS:
            chapter = _CHAPTERS.get(illness.codes[0].first[0]) if illness.codes else None
            if chapter and chapter in proviso.text and chapter not in coverage.name + coverage.trigger:
                return illness.name
        if "생존" in proviso.text and Event.DEATH in claim.facts.events:
            return "생존"
    own = coverage.trigger + coverage.name
    # What a sentence leaves out by name is weighed as an exclusion, with less of the sentence round it.
    is_carve_out = any(each.clause == proviso.clause and each.text in proviso.text for each in coverage.exclusions)
    spoken_of = "" if is_carve_out else proviso.text
    return next((word for word in claim.unexplained if word in spoken_of and word not in own), "")


def _deciding_subject(proviso: Proviso, claim: Claim, coverage: Coverage) -> str:
    at = moment_of(coverage, claim)
    truths = [(each, claim.holds(each, at)) for each in proviso.about]
    if proviso.effect is Effect.UNCLEAR:
        sided = any(each.fact in _TWO_SIDED for each in proviso.about)
        truths = [(each, truth) for each, truth in truths if each.fact in _TWO_SIDED or not sided]
        return next(
            (
                _name(each, claim)
                for each, truth in truths
                if truth or (truth is False and each.fact in _TWO_SIDED and not _is_for_children(each))
            ),
            "",
        )
    failing = next(
        (_name(each, claim) for each, truth in truths if truth is False and each.fact is not Fact.CIRCUMSTANCE), ""
    )
    if proviso.effect is not Effect.ONLY:
        return subject_that_holds(proviso.about, claim, coverage) or (failing if _by_contrast(proviso) else "")
    other_treatments = claim.treatments - coverage.treatments - {"수술"}
    return failing or next(
        (
            each.text
            for each, truth in truths
            if (truth and each.fact in (Fact.AGE, Fact.STAY_DAYS) and not (each.low or each.high))
            or (truth is None and each.fact is Fact.PROCEDURE and other_treatments)
        ),
        "",
    )


def _is_for_children(subject: Condition) -> bool:
    return subject.fact is Fact.AGE and not subject.low and (subject.high or _ADULT) < _ADULT


def _by_contrast(proviso: Proviso) -> bool:
    return _BY_CONTRAST.search(without_brackets(proviso.text)) is not None


def _name(subject: Condition, claim: Claim) -> str:
    illness = claim.diagnosis.illness
    return illness.name if subject.diseases and illness else subject.text


def _gives_an_interval(claim: Claim) -> bool:
    first, then = claim.day_of(Role.DIAGNOSED), claim.day_of(Role.TREATED)
    return bool(_AN_INTERVAL.search(claim.text) or (first and then and first != then))
