"""What a 부담보 told in the question does to a benefit."""

import re

from answers.reasoning.claim import Claim, includes
from answers.reasoning.outcome import SOME_DOUBT, Outcome
from answers.reasoning.printed import Printed
from answers.result import Step
from answers.understanding.excluded_parts import ExcludedPart
from knowledge.rules.conditions import Fact
from knowledge.rules.coverage import Event
from knowledge.rules.diseases import INJURIES
from policies.figures.periods import Period

_TITLE = re.compile("부담보|보장제한|특별조건부|특정(?:신체)?부위")
_REFUSES = r"특정|면책기간|부담보"
_QUIET_PERIOD = Period(60)  # after it, terms commonly lift even a whole-term exclusion
_BY_SIDE_OR_LEVEL = re.compile("[경흉요]추|천골|목|허리|경부|체부|무릎|어깨|고관절|눈|귀")


def settle_excluded_part(part: ExcludedPart, claim: Claim, printed: Printed, outcome: Outcome) -> bool:
    """False when its effect is not certain. It commonly spares death, severe disability and injuries."""
    illness = claim.diagnosis.illness
    if outcome.refusal:
        return True
    if illness is None or claim.diagnosis.spread or claim.reinstated or claim.renewed:
        return False
    inside = includes(part.diseases, illness)
    over = claim.has_passed(part.term or _QUIET_PERIOD, claim.event_time)
    if inside is False:
        outcome.doubt(SOME_DOUBT, f"부담보({part.name})와 무관한 질병으로 보았습니다. 증권의 부담보 범위를 확인하세요.")
        return True
    if over and part.term:
        outcome.doubt(SOME_DOUBT, f"부담보({part.name}) 기간 {part.term}이 끝난 뒤에 생긴 일로 보았습니다.")
        return True
    injured = "상해" in claim.facts.words.get(Fact.CAUSE, ()) or illness.diseases & INJURIES
    spared = injured or outcome.coverage.event in (Event.DEATH, Event.DISABILITY)
    clause = _refusing_clause(printed)
    if spared or not (inside and over is False and clause) or _BY_SIDE_OR_LEVEL.search(part.name):
        return False
    outcome.steps[:] = [Step(f"부담보({part.name}, {part.term or '전 기간'}) 부위에 생긴 질병입니다: {illness}")]
    outcome.refuse("부담보 기간 중에 그 부위의 질병으로 생긴 일에는 보험금을 지급하지 않습니다.", clause)
    outcome.amount_won = None
    outcome.doubt(SOME_DOUBT, "증권에 적힌 부담보의 부위와 기간을 확인하세요.")
    return True


def _refusing_clause(printed: Printed) -> str:
    sections = [each.id for each in printed.reader.sections() if _TITLE.search(each.title.replace(" ", ""))]
    pattern = rf"(?:{_REFUSES}).*보험금을지급하지(?:않|아니)"
    return next((clause for each in sections for clause, _ in printed.clauses_in(each, "보험금", pattern)), "")
