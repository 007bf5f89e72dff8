"""Whether the cause that the question describes is an accident (재해) as the edition's table means it."""

import re

from answers.reasoning.claim import Claim
from answers.reasoning.korean import with_particle
from answers.reasoning.outcome import MUCH_DOUBT, SOME_DOUBT, Outcome
from answers.result import Step
from knowledge.extraction.code_tables import codes_in
from knowledge.rules.conditions import Fact
from knowledge.rules.coverage import Coverage, Exclusion, ExclusionKind
from knowledge.rules.diseases import INJURIES, Share
from knowledge.vocabulary import Cause, accident_causes, names_a_mishap, notifiable_first_class

_UNSETTLED = "약관이 재해·상해로 보지 않는 원인일 수 있습니다. 재해의 정의를 확인하세요."
_PART_OF_IT = re.compile(r'[)"]중(.+?)(?:\((?:단|다만)|$)')


def is_for_accidents(coverage: Coverage) -> bool:
    return any(each.fact is Fact.CAUSE and "질병" not in each.values for each in coverage.conditions)


def check_accident(claim: Claim, outcome: Outcome) -> None:
    if not is_for_accidents(outcome.coverage) or "자해" in claim.facts.circumstances:
        return  # the exclusions article settles self-harm
    table = [each for each in outcome.coverage.exclusions if each.kind is ExclusionKind.CAUSE]
    if table and _is_listed_infection(claim, table[0].exception):
        outcome.doubt(MUCH_DOUBT, "재해분류표는 법이 정한 일부 감염병을 재해로 봅니다.", table[0].clause)
        return
    written = codes_in(claim.text.upper())
    for cause in accident_causes():
        coded = written & codes_in(cause.codes)
        if not (coded or re.search(cause.spoken, claim.text)):
            continue
        codes = (coded or codes_in(cause.codes)).codes
        row = next(
            (
                each
                for each in table
                if (each.diseases and each.diseases.share_of(codes) is Share.ALL) or (not codes and not each.diseases)
            ),
            None,
        )
        if row is None:
            if not outcome.refusal and (coded or not cause.ordinary):
                outcome.doubt(MUCH_DOUBT, _UNSETTLED)
        elif part := _PART_OF_IT.search(row.text):
            _weigh_part(claim, outcome, cause, row, part[1])
        elif coded or _is_certain(claim, cause):
            outcome.refuse(f"{with_particle(cause.name, '은')} 재해분류표가 재해에서 제외하는 원인입니다.", row.clause)
        elif outcome.refusal:
            outcome.deciding.append(row.clause)
        else:
            outcome.doubt(MUCH_DOUBT, _UNSETTLED, row.clause)


def _weigh_part(claim: Claim, outcome: Outcome, cause: Cause, row: Exclusion, part: str) -> None:
    """The table leaves out only some cases of the cause: "익수 중 질병에 의한 호흡장해"."""
    illness = claim.diagnosis.illness
    ill = bool(claim.diagnosis.rivals or (illness and not illness.diseases & INJURIES))
    if not (cause.part and re.search(cause.part, part)):
        outcome.doubt(MUCH_DOUBT, _UNSETTLED, row.clause)
    elif _is_certain(claim, cause):
        outcome.refuse(f"{cause.name} 중 {with_particle(cause.part_name, '은')} 재해에서 제외됩니다.", row.clause)
    elif ill or re.search(cause.unsure, claim.text):
        outcome.doubt(MUCH_DOUBT, f"{cause.name} 중 {cause.part_name}에 해당하는지 확인해야 합니다.", row.clause)
    else:
        outcome.steps.append(Step(f"{cause.name} 중에서는 {cause.part_name}만 재해에서 제외됩니다.", row.clause))
        outcome.doubt(SOME_DOUBT, f"{cause.part_name}에 해당하면 재해로 보지 않습니다.", row.clause)


def _is_certain(claim: Claim, cause: Cause) -> bool:
    return re.search(cause.certain, claim.text) is not None and not names_a_mishap(claim.text)


def _is_listed_infection(claim: Claim, sentence: str) -> bool:
    illness = claim.diagnosis.illness
    if not (illness and sentence):
        return False
    named = len(illness.name) > 1 and illness.name.replace(" ", "") in sentence
    return named or bool(illness.diseases & codes_in(notifiable_first_class()))
