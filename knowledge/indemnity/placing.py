"""Which hospitals and which plan a deductible or a ratio belongs to, in a table that has been flattened to text."""

import re
from dataclasses import replace
from itertools import pairwise

from knowledge.indemnity.rules import Copay, Facility
from knowledge.indemnity.stream import Stream

PLAN = r"표준형|선택형(?:III|II|I|[123](?![\d만천]))?"
Row = tuple[re.Match[str], Copay]

_FACILITIES = {
    Facility.TERTIARY: "상급종합(?:병원)?|전문요양기관",
    Facility.GENERAL: "종합병원",
    Facility.HOSPITAL: "(?<!치과)(?<!한방)(?<!요양)병원|제3조제2항에(?:의한|따른)의료기관",
    Facility.CLINIC: "의원|보건소|보건진료소|제3조제2항에(?:의한|따른)의료기관",
}
_HOSPITALS = (Facility.CLINIC, Facility.HOSPITAL, Facility.GENERAL, Facility.TERTIARY)
_IN_TWO: list[tuple[Facility, ...]] = [_HOSPITALS[:2], _HOSPITALS[2:]]
_IN_THREE = [_HOSPITALS[:1], _HOSPITALS[1:3], _HOSPITALS[3:]]
_ROW_LETTERS = 300


def facilities_in(label: str) -> tuple[Facility, ...]:
    if re.search("제42조제1항제1호|제3조제2항에(?:의한|따른)의료기관", label) and "종합병원" not in label:
        return _HOSPITALS
    label = re.sub(r"\([^()]*제외[^()]*\)", "", label)
    label = re.sub("(?<!상급)종합병원(?=[은을]?제)", "", label)  # the same brackets, torn
    named = set()
    for facility, words in _FACILITIES.items():
        if re.search(words, label):
            named.add(facility)
            label = re.sub(words, "", label) if facility in (Facility.TERTIARY, Facility.GENERAL) else label
    if not named and re.search("약국|처방조제", label):
        return (Facility.PHARMACY,)
    return tuple(facility for facility in Facility if facility in named)


def placed_deductibles(stream: Stream, rows: list[Row]) -> list[Copay]:
    rows = _by_label(stream, sorted(rows, key=lambda row: row[0].start()))
    plans = _plans(stream)
    size, spare = divmod(len(rows), len(plans) or 1)
    tables = [rows[at : at + size] for at in range(0, len(rows), size)] if size and not spare else [rows]
    if len({tuple(_sum(copay) for _, copay in table) for table in tables}) > 1:
        tables = [rows]  # not one table printed once for each plan
    return _with_plans(stream, [_by_order(stream, table) for table in tables])


def placed_ratios(stream: Stream, rows: list[Row]) -> list[Copay]:
    return _with_plans(stream, [[row] for row in sorted(rows, key=lambda row: row[0].start())])


def _by_label(stream: Stream, rows: list[Row]) -> list[Row]:
    """Each deductible belongs to the hospitals named since the one before it."""
    placed: list[Row] = []
    previous = 0
    for match, copay in rows:
        label = stream.text[previous : match.start()]
        heads = [head.end() for head in re.finditer("공제금액", label)]
        row = next((label[at:] for at in reversed(heads) if facilities_in(label[at:])), label if previous else "")
        facilities = facilities_in(row)
        if placed and set(facilities) & set(placed[-1][1].facilities):
            # A page break has left the end of the row above in front of this one.
            facilities = facilities_in(stream.text[max(stream.start_at(match.start()), previous) : match.start()])
            facilities = facilities or facilities_in(row)
        placed.append((match, replace(copay, facilities=facilities)))
        previous = match.end()
    return placed


def _by_order(stream: Stream, table: list[Row]) -> list[Row]:
    """A sum centred beside a tall cell lands among its hospitals. The rows still rise from clinic to tertiary."""
    hospitals = tuple(each for _, copay in table for each in copay.facilities if each is not Facility.PHARMACY)
    if len(table) < 2 or (hospitals == _HOSPITALS and all(copay.facilities for _, copay in table)):
        return table
    text = stream.text[max(0, table[0][0].start() - _ROW_LETTERS) : table[-1][0].end() + _ROW_LETTERS]
    sums = [_sum(copay) for _, copay in table]
    classes: list[tuple[Facility, ...]] = []
    if len(table) == 2 and re.search("종합병원[은을]?.{0,24}?제외.*상급종합", text):
        classes = _IN_TWO
    elif len(table) in (3, 4) and re.search("의원.*(?<!상급)종합병원.*(?:상급종합|전문요양)", text):
        classes = _IN_THREE + [(Facility.PHARMACY,)] * ("약국" in text and sums[-1] < sums[0])
    if len(classes) != len(table) or any(low >= high for low, high in pairwise(sums[:3])):
        return table
    return [(match, replace(copay, facilities=own)) for (match, copay), own in zip(table, classes, strict=True)]


def _with_plans(stream: Stream, groups: list[list[Row]]) -> list[Copay]:
    """The plan is the one named before a rule, unless its name is centred beside its rows and so comes among them."""
    plans = _plans(stream)
    before = [[_plan_before(stream, match) for match, _ in group] for group in groups]
    if len(plans) == len(groups) > 1 and sorted(plan for own in before for plan in set(own)) != sorted(plans):
        before = [[plan] * len(group) for plan, group in zip(plans, groups, strict=True)]
    return [
        replace(copay, clauses=stream.ids(match), plan=plan)
        for group, own in zip(groups, before, strict=True)
        for (match, copay), plan in zip(group, own, strict=True)
    ]


def _plans(stream: Stream) -> list[str]:
    return list(dict.fromkeys(re.findall(PLAN, stream.text)))


def _plan_before(stream: Stream, match: re.Match[str]) -> str:
    return next(reversed(re.findall(PLAN, stream.text[: match.start()])), "")


def _sum(copay: Copay) -> int:
    return copay.least_won or copay.first_won
