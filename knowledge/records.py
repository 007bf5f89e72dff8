"""A rulebook as flat records, the form in which SQL and the graph hold it. Equal rules are one record."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from enum import StrEnum
from functools import cache
from typing import Any

from pydantic import TypeAdapter

from knowledge.indemnity.rules import Cap, Copay, CostExclusion, IndemnityCover
from knowledge.rules.conditions import Condition
from knowledge.rules.coverage import Coverage, Exclusion, Limit, Payment, Wait
from knowledge.rules.describe import describe_payment, describe_wait
from knowledge.rules.diseases import Term
from knowledge.rules.rulebook import Rulebook, Waiver


class Kind(StrEnum):
    COVERAGE = "coverage"
    TERM = "term"
    CONDITION = "condition"
    WAIT = "wait"
    LIMIT = "limit"
    PAYMENT = "payment"
    EXCLUSION = "exclusion"
    WAIVER = "waiver"
    INDEMNITY = "indemnity"
    COPAY = "copay"
    CAP = "cap"
    COST_EXCLUSION = "cost_exclusion"


TYPES: dict[Kind, type] = {
    Kind.COVERAGE: Coverage,
    Kind.TERM: Term,
    Kind.CONDITION: Condition,
    Kind.WAIT: Wait,
    Kind.LIMIT: Limit,
    Kind.PAYMENT: Payment,
    Kind.EXCLUSION: Exclusion,
    Kind.WAIVER: Waiver,
    Kind.INDEMNITY: IndemnityCover,
    Kind.COPAY: Copay,
    Kind.CAP: Cap,
    Kind.COST_EXCLUSION: CostExclusion,
}

# The fields of a rule that hold records of their own. Every other field stays in its JSON, so new ones need no change.
PARTS: dict[Kind, dict[Kind, str]] = {
    Kind.COVERAGE: {
        Kind.TERM: "terms",
        Kind.CONDITION: "conditions",
        Kind.WAIT: "waits",
        Kind.LIMIT: "limits",
        Kind.PAYMENT: "payments",
        Kind.EXCLUSION: "exclusions",
    },
    Kind.INDEMNITY: {Kind.COPAY: "copays", Kind.CAP: "caps", Kind.COST_EXCLUSION: "exclusions"},
}


@dataclass(frozen=True, slots=True)
class Record:
    number: int  # within the edition
    kind: Kind
    rule: Any  # of the type `TYPES[kind]`
    data: str  # the rule as JSON, without its parts
    parts: tuple[int, ...] = ()
    listed: bool = False  # the rulebook names it itself, and not only as a part of another rule

    @property
    def name(self) -> str:
        """For people who look at the rows or nodes."""
        if self.kind is Kind.PAYMENT:
            return describe_payment(self.rule)
        if self.kind is Kind.WAIT:
            return describe_wait(self.rule)
        if self.kind is Kind.WAIVER:
            return ", ".join([*(term.name for term in self.rule.terms), *(each.text for each in self.rule.conditions)])
        return str(self.rule.name if hasattr(self.rule, "name") else self.rule.text)


@dataclass
class _Flattener:
    records: list[Record] = field(default_factory=list)
    _numbers: dict[Any, int] = field(default_factory=dict)

    def add(self, kind: Kind, rule: Any, *, listed: bool = False) -> int:
        if (number := self._numbers.get(rule)) is None:
            fields = PARTS.get(kind, {})
            parts = tuple(self.add(part, each) for part, name in fields.items() for each in getattr(rule, name))
            data = _adapter(kind).dump_json(rule, exclude=set(fields.values())).decode()
            number = self._numbers[rule] = len(self.records)
            self.records.append(Record(number, kind, rule, data, parts, listed))
        return number


def flatten(rulebook: Rulebook) -> list[Record]:
    """Parts come before the rules that hold them."""
    flattener = _Flattener()
    for kind, rules in (
        (Kind.TERM, rulebook.terms),
        (Kind.COVERAGE, rulebook.coverages),
        (Kind.WAIVER, rulebook.waivers),
        (Kind.INDEMNITY, rulebook.indemnity),
    ):
        for rule in rules:
            flattener.add(kind, rule, listed=True)
    return flattener.records


def rulebook_of(records: Iterable[Record]) -> Rulebook:
    listed = [record for record in records if record.listed]
    kinds = Kind.COVERAGE, Kind.TERM, Kind.WAIVER, Kind.INDEMNITY
    return Rulebook(*(tuple(record.rule for record in listed if record.kind is kind) for kind in kinds))


def restore(kind: Kind, data: str, parts: Iterable[tuple[Kind, Any]] = ()) -> Any:
    rule = _adapter(kind).validate_json(data)
    held: dict[str, list[Any]] = {}
    for part_kind, part in parts:
        held.setdefault(PARTS[kind][part_kind], []).append(part)
    return replace(rule, **{name: tuple(values) for name, values in held.items()}) if held else rule


def restore_records(rows: Iterable[Mapping[str, Any]]) -> list[Record]:
    records: dict[int, Record] = {}
    for row in rows:
        kind, parts = Kind(row["kind"]), tuple(row["parts"])
        rule = restore(kind, row["data"], ((records[part].kind, records[part].rule) for part in parts))
        records[row["number"]] = Record(row["number"], kind, rule, row["data"], parts, row["listed"])
    return list(records.values())


def clauses_of(rule: Any) -> tuple[str, ...]:
    return tuple(filter(None, rule.clauses if hasattr(rule, "clauses") else (rule.clause,)))


@cache
def _adapter(kind: Kind) -> TypeAdapter[Any]:
    return TypeAdapter(TYPES[kind])
