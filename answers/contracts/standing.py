"""Whether a contract was in force for an event, by its certificate alone: status, dates and 부담보."""

import re
from dataclasses import dataclass
from datetime import date

from answers.contracts.held import ExcludedPart, HeldContract, HeldRider
from answers.understanding.diagnosis import Illness
from knowledge.ontology.ontology import Ontology
from knowledge.ontology.parts import diseases_of_part
from knowledge.rules.diseases import DiseaseSet, Share
from policies.figures.codes import CodeRange
from policies.figures.periods import Days, Period, write_date

INJURIES = DiseaseSet.of([CodeRange("S00", "Y98")])
# Terms commonly lift a whole-term exclusion after this long without treatment of the part.
_QUIET_PERIOD = Period(60)


@dataclass(frozen=True, slots=True)
class Obstacle:
    reason: str
    certain: bool  # nothing is paid; otherwise we cannot tell


def not_in_force(contract: HeldContract, rider: HeldRider, when: Days, today: date) -> Obstacle | None:
    start, end = contract.start_of(rider), contract.end_of(rider)
    if start and when.first < start:
        return Obstacle(f"보장 시작일({write_date(start)}) 전의 일입니다.", when.last < start)
    if end and when.last > end:
        renews = rider.renews_on or contract.renews_on
        if renews and not (contract.ended or rider.ended):
            return Obstacle(f"만기일({write_date(end)})이 지났습니다. 갱신되었는지 확인하세요.", False)
        return Obstacle(f"만기일({write_date(end)})이 지났습니다.", when.first > end)
    if ended := contract.ended or rider.ended:
        if when.first >= today:
            return Obstacle(f"{ended} 상태입니다.", True)
        return Obstacle(f"지금은 {ended} 상태입니다. 그때 유지 중이었는지 확인하세요.", False)
    if contract.reinstated_on and when.first < contract.reinstated_on:
        return Obstacle("부활일 전의 일입니다. 그때 실효 중이 아니었는지 확인하세요.", False)
    return None


def excluded_by_part(
    contract: HeldContract, illness: Illness | None, when: Days, ontology: Ontology
) -> Obstacle | None:
    found = [_by_part(each, contract, illness, when, ontology) for each in parts_in_force(contract, when)]
    return max(filter(None, found), key=lambda obstacle: obstacle.certain, default=None)


def parts_in_force(contract: HeldContract, when: Days) -> list[ExcludedPart]:
    return [each for each in contract.excluded_parts if each.until is None or when.first <= each.until]


def _by_part(
    excluded: ExcludedPart, contract: HeldContract, illness: Illness | None, when: Days, ontology: Ontology
) -> Obstacle | None:
    name = f"부담보({excluded.part}, {f'{write_date(excluded.until)}까지' if excluded.until else '전 기간'})"
    diseases = diseases_of_part(excluded.part, ontology)
    if illness is None or diseases is None:
        return Obstacle(f"{name}에 해당하는지 알 수 없습니다.", False)
    share = diseases.share_of(illness.codes)
    if share is Share.NONE:
        return None
    one_sided = re.search("좌|우측|왼|오른|경추|흉추|요추|천골|목|허리|경부|체부", excluded.part)
    if share is Share.SOME or one_sided or (excluded.until and when.last > excluded.until):
        return Obstacle(f"{name}에 해당할 수 있습니다.", False)
    start = contract.contract_date
    if excluded.until is None and (start is None or when.last >= _QUIET_PERIOD.after(start)):
        return Obstacle(f"{name}에 해당합니다. 가입 후 5년간 그 부위의 치료가 없었다면 보장될 수 있습니다.", False)
    return Obstacle(f"증권의 {name}에 해당합니다.", True)
