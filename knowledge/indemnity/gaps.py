"""What could not be read of an indemnity benefit, and what its twin can make good."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from decimal import Decimal

from knowledge.indemnity.rules import CapKind, Cost, Facility, IndemnityCover, Setting
from knowledge.indemnity.stream import WON, Stream, ratio_of, won_of
from policies.figures.money import write_ratio, write_won
from policies.structure.tree import ClauseKind

_MOST_BORNE = Decimal("0.5")  # a larger share is the share paid, misread
_BLANK = "약관에 비율이나 금액이 빈칸으로 남아 있습니다."


def gaps_of(cover: IndemnityCover, stream: Stream) -> Iterator[str]:
    """A figure in the benefit's own text that no rule holds may change the amount."""
    sums = {cap.size for cap in cover.caps} | {won for each in cover.copays for won in (each.least_won, each.first_won)}
    ratios = {ratio for each in cover.copays for ratio in (each.ratio, each.uncovered_ratio) if ratio is not None}
    stream.take("예시[^①-⑳❶-❿]{0,600}")
    for figure in re.finditer(rf"({WON})|(\d+)%", stream.unread):
        if stream.clause_at(figure.start()).kind is ClauseKind.ASIDE:
            continue
        if figure[1] and won_of(figure[1]) not in sums:
            yield _unread_sum(won_of(figure[1]))
        elif figure[2] and not {ratio_of(figure[2]), 1 - ratio_of(figure[2])} & ratios:
            yield f"약관의 {write_ratio(ratio_of(figure[2]))}가 어떤 기준인지 읽지 못했습니다."
    if any(stream.clause_at(figure.start()).uncertain for figure in re.finditer(rf"{WON}|\d%", stream.text)):
        yield "약관 파일에서 숫자의 자리가 흐트러져 금액 기준을 확실히 읽지 못했습니다."
    # A blank limit is the certificate's to fill, like any other.
    if re.search(r"(?:[○ㅇOX□_*]{1,4}|\(\)|\[\])(?:%|[천만]*원(?![을를]?(?:최고)?한도|이내))", stream.text):
        yield _BLANK
    yield from _contradictions(cover)


def _contradictions(cover: IndemnityCover) -> Iterator[str]:
    if not cover.copays:
        yield "자기부담금 기준을 읽지 못했습니다."
    misplaced = cover.settings == (Setting.STAY,) and any(Facility.CLINIC in each.facilities for each in cover.copays)
    if misplaced or any(each.ratio > _MOST_BORNE and Cost.ROOM not in each.costs for each in cover.copays):
        yield "자기부담금 기준이 어느 보장의 것인지 읽지 못했습니다."
    visits = [copay for copay in cover.copays if copay.settings == (Setting.VISIT,)]
    places = {(copay.plan, facility, copay.formula) for copay in visits for facility in copay.facilities}
    skipping = any("".join(copay.facilities) not in "".join(Facility) for copay in visits)  # 의원 and 상급종합병원
    overlapping = len({place[:2] for place in places}) < len(places)
    if skipping or overlapping or len({bool(copay.facilities) for copay in visits}) > 1:
        yield "공제금액이 어느 병원의 것인지 읽지 못했습니다."
    totals = [cap.costs for cap in cover.caps if cap.kind is CapKind.TOTAL]
    if len({(cap.costs, cap.size) for cap in cover.caps if cap.kind is CapKind.TOTAL}) > len(set(totals)):
        yield "보상한도가 여럿 적혀 있어 어느 것이 적용되는지 읽지 못했습니다."


def _unread_sum(won: int) -> str:
    return f"약관의 {write_won(won)}이 어떤 기준인지 읽지 못했습니다."


def with_twins(read: Sequence[tuple[IndemnityCover, Stream]]) -> list[IndemnityCover]:
    """Injury and illness print the same table twice. Where one copy is torn and the rest agrees, use the other."""
    return [_with_twin(cover, stream, read) for cover, stream in read]


def _with_twin(cover: IndemnityCover, stream: Stream, read: Sequence[tuple[IndemnityCover, Stream]]) -> IndemnityCover:
    own = {replace(copay, clauses=()) for copay in cover.copays}
    for twin, text in read:
        if twin.gaps or twin.causes == cover.causes or _scope(twin) != _scope(cover):
            continue
        theirs = {replace(copay, clauses=()): copay for copay in twin.copays}
        if own and own < set(theirs):
            missing = [replace(copay, borrowed=True) for key, copay in theirs.items() if key not in own]
            explained = {_unread_sum(copay.least_won) for copay in missing}
            gaps = tuple(gap for gap in cover.gaps if gap not in explained)
            cover = replace(cover, copays=(*cover.copays, *missing), gaps=gaps)
        if cover.gaps and _BLANK not in cover.gaps and _figures(stream) == _figures(text):
            copays = tuple(replace(copay, borrowed=True) for copay in twin.copays)
            return replace(cover, copays=copays, caps=twin.caps, uninsured=twin.uninsured, gaps=())
    return cover


def _scope(cover: IndemnityCover) -> tuple[object, ...]:
    return cover.settings, cover.costs, cover.abroad, cover.severe


def _figures(stream: Stream) -> set[str]:
    return set(re.findall(rf"{WON}|\d+%", re.sub(r"\(예:[^()]*\)", "", stream.text)))
