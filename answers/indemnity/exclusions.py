"""Whether a line of the bill falls under one of a benefit's exclusions."""

import re
from dataclasses import dataclass
from functools import partial

from answers.indemnity.facts import Claim, Line, NeedsFact, Subject, Undecided
from answers.indemnity.vocabulary import Topic, topics, words
from answers.reasoning.korean import with_particle
from answers.understanding.timing import Elapsed, Role
from knowledge.indemnity.rules import SPECIAL_COSTS, Cause, Cost, CostExclusion, IndemnityCover
from knowledge.ontology.entries import parse_codes
from knowledge.rules.diseases import DiseaseSet, Share
from policies.figures.periods import Days, Period

ABROAD = "해외 의료기관 치료"


@dataclass(frozen=True, slots=True)
class Ruling:
    excluded: bool
    reason: str
    clause: str


def rulings(claim: Claim, line: Line, cover: IndemnityCover, cause: Cause) -> list[Ruling]:
    """Every exclusion that the line touches. One that holds settles it, whatever stays open about the others."""
    found: list[Ruling] = []
    open_points: list[Undecided] = []
    checks = [partial(_by_words, claim, line, cover, subject) for subject in _subjects(claim, line, cover)]
    for check in [partial(_by_disease, claim, line, cover, cause), *checks]:
        try:
            found += check()
        except Undecided as open_point:
            open_points.append(open_point)
    if open_points and not any(ruling.excluded for ruling in found):
        raise open_points[0]
    return found


def _subjects(claim: Claim, line: Line, cover: IndemnityCover) -> list[Subject]:
    subjects = [each for each in (*line.subjects, *claim.subjects) if not (cover.abroad and each.topic.name == ABROAD)]
    if line.cost in SPECIAL_COSTS and line.cost not in cover.costs:
        subjects.append(Subject(topics()[line.cost], ("항암제",) if line.exempt_drug else ()))
    return subjects


def _by_disease(claim: Claim, line: Line, cover: IndemnityCover, cause: Cause) -> list[Ruling]:
    if not cover.exclusions or (
        cause is Cause.ILLNESS and claim.diseases and not any(each.diseases for each in cover.exclusions)
    ):
        raise Undecided(f"{cover.name}의 보상하지 않는 사항을 읽지 못했습니다.", *cover.clauses)
    shares = [(each, _with_recoded(each.diseases).share_of(claim.diseases.codes)) for each in cover.exclusions]
    found = [_listed_disease(claim, line, each, share) for each, share in shares if share is not Share.NONE]
    for exclusion in cover.exclusions if not any(ruling.excluded for ruling in found) else ():
        if _names_illness(claim, exclusion):
            raise Undecided("이 질병이 보상하지 않는 사항에 이름으로 적혀 있습니다.", exclusion.clause)
        if cause is Cause.ILLNESS and not found and _may_mean_illness(claim, exclusion):
            raise Undecided("보상하지 않는 사항에 코드 없이 적힌 질병에 해당할 수 있습니다.", exclusion.clause)
    return found


def _listed_disease(claim: Claim, line: Line, exclusion: CostExclusion, share: Share) -> Ruling:
    covered = line.cost is Cost.COVERED
    spared = (
        exclusion.spared.share_of(claim.diseases.codes) if covered or not exclusion.spared_if_covered else Share.NONE
    )
    if covered and exclusion.uncovered_only:
        return Ruling(
            False, f"{with_particle(claim.illness, '은')} 비급여만 보상에서 빠지고 급여는 보상합니다.", exclusion.clause
        )
    if spared is Share.ALL or ("unborn" in claim.flags and "태아" in exclusion.exception):
        return Ruling(
            False, f"{with_particle(claim.illness, '은')} 면책 조항의 단서에 따라 보상합니다.", exclusion.clause
        )
    if Share.SOME in (share, spared):
        question = f"질병코드에 따라 다릅니다({exclusion.diseases} 제외). 진단서의 코드를 알려 주세요."
        raise NeedsFact(question, exclusion.clause)
    if exclusion.within is None:
        return Ruling(
            True,
            f"{with_particle(claim.illness, '은')} 보상하지 않는 질병({exclusion.diseases})입니다.",
            exclusion.clause,
        )
    if "full_pay" in claim.flags and "전액본인부담" in exclusion.text:
        return Ruling(True, f"{claim.illness}의 전액본인부담금은 보상하지 않습니다.", exclusion.clause)
    if _is_within(claim, exclusion.within, exclusion.clause):
        return Ruling(
            True,
            f"{with_particle(claim.illness, '은')} 가입일부터 {exclusion.within} 이내에는 보상하지 않습니다.",
            exclusion.clause,
        )
    return Ruling(False, f"{claim.illness}의 면책기간 {exclusion.within}이 지났습니다.", exclusion.clause)


def _by_words(claim: Claim, line: Line, cover: IndemnityCover, subject: Subject) -> list[Ruling]:
    topic = subject.topic
    naming = [exclusion for exclusion in cover.exclusions if re.search(topic.printed, exclusion.text)]
    if not naming and not topic.pays:
        raise Undecided(
            f"{with_particle(topic.name, '을')} {cover.name}에서 보상하는지 약관에서 확인하지 못했습니다.",
            *cover.clauses,
        )
    for exclusion in naming[:1]:
        whole = exclusion.lead_in + exclusion.text + exclusion.exception
        if line.cost is Cost.COVERED and exclusion.uncovered_only:
            return [
                Ruling(
                    False,
                    f"{with_particle(topic.name, '은')} 비급여만 보상에서 빠지고 급여는 보상합니다.",
                    exclusion.clause,
                )
            ]
        if exclusion.spared.share_of(claim.diseases.codes) is Share.ALL or any(
            re.search(way, whole) for way in subject.spared_by
        ):
            return [Ruling(False, f"{topic.name} 면책 조항의 예외에 해당하여 보상합니다.", exclusion.clause)]
        if topic.condition and _has_other_diagnosis(claim, topic):
            raise Undecided(f"{claim.illness} 치료인지 {topic.name} 치료인지에 따라 달라집니다.", exclusion.clause)
        if topic.question and not subject.plain and any(re.search(printed, whole) for _, printed in topic.spared):
            raise NeedsFact(f"{topic.name}: {topic.question}", exclusion.clause, replies=topic.choices)
        if exclusion.exception and not subject.plain and (subject.spared_by or topic.question):
            raise Undecided(f"{topic.name} 면책 조항의 단서에 해당하는지 확인해야 합니다.", exclusion.clause)
        return [Ruling(True, f"{with_particle(topic.name, '은')} 보상하지 않는 사항입니다.", exclusion.clause)]
    return []


def _has_other_diagnosis(claim: Claim, topic: Topic) -> bool:
    same = (
        re.search(topic.asked, claim.illness.replace(" ", ""))
        or topic.codes.share_of(claim.diseases.codes) is Share.ALL
    )
    return bool(claim.illness) and not same


def _names_illness(claim: Claim, exclusion: CostExclusion) -> bool:
    """The exclusion names the disease without a code, and no topic has weighed it."""
    name = claim.illness.partition("(")[0].replace(" ", "")
    weighed = any(re.search(subject.topic.printed, exclusion.text) for subject in claim.subjects)
    return len(name) > 1 and name in exclusion.text and not exclusion.diseases and not weighed


def _may_mean_illness(claim: Claim, exclusion: CostExclusion) -> bool:
    return not exclusion.diseases and any(
        re.search(printed, exclusion.text)
        and DiseaseSet.of(parse_codes(codes)).share_of(claim.diseases.codes) is not Share.NONE
        for printed, codes in words()["worded_diseases"].items()
    )


def _with_recoded(diseases: DiseaseSet) -> DiseaseSet:
    for written in words()["recoded"]:
        if diseases.share_of(parse_codes(written)) is Share.SOME:
            diseases |= DiseaseSet.of(parse_codes(written))
    return diseases


def _is_within(claim: Claim, period: Period, clause: str) -> bool:
    contract = [each.when for each in claim.moments if each.role is Role.CONTRACT and isinstance(each.when, Days)]
    events = [each.when for each in claim.moments if each.role in (Role.DIAGNOSED, Role.TREATED)]
    for event in events[-1:]:
        if isinstance(event, Elapsed):
            if event.under and event.under.nominal_days <= period.nominal_days:
                return True
            if event.least.nominal_days >= period.nominal_days:
                return False
        elif contract and event.last < period.after(contract[-1].first):
            return True
        elif contract and event.first > period.after(contract[-1].last):
            return False
    question = f"가입일부터 {period} 이내에 생긴 의료비는 보상하지 않습니다. 가입일과 진료일을 알려 주세요."
    raise NeedsFact(question, clause, replies=(f"가입 {period} 이내 진료", f"가입 {period} 지나 진료"))
