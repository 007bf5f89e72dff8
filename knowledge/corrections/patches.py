"""The difference between a benefit as it was read and as it should be, in a form that can be laid on a new reading."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, fields, is_dataclass, replace
from typing import Any

from pydantic import TypeAdapter

from knowledge.corrections.anchors import Anchor, Anchors, Benefit
from knowledge.indemnity.rules import Cap, Copay, CostExclusion, IndemnityCover
from knowledge.records import Kind
from knowledge.rules.conditions import Condition
from knowledge.rules.coverage import Exclusion, Limit, Payment, Wait
from knowledge.rules.diseases import Term
from knowledge.rules.rulebook import Rulebook

DETACHED = "전문가가 고친 규칙의 근거 조항이 약관을 다시 읽은 뒤 달라졌습니다."


@dataclass(frozen=True, slots=True)
class Changes:
    """Each kind of rule is replaced whole. One that is None stays as read, and so gains from a better reading."""

    terms: tuple[Term, ...] | None = None
    conditions: tuple[Condition, ...] | None = None
    waits: tuple[Wait, ...] | None = None
    payments: tuple[Payment, ...] | None = None
    limits: tuple[Limit, ...] | None = None
    exclusions: tuple[Exclusion, ...] | None = None
    copays: tuple[Copay, ...] | None = None
    caps: tuple[Cap, ...] | None = None
    cost_exclusions: tuple[CostExclusion, ...] | None = None
    harmless_clauses: tuple[str, ...] = ()  # unaccounted sentences that change nothing, or are now among the rules
    settled: tuple[str, ...] = ()  # gaps and conflicts that no longer hold
    doubts: tuple[str, ...] = ()  # new gaps

    def replaced(self) -> dict[Kind, tuple[Any, ...]]:
        return {kind: rules for kind in Kind if (rules := getattr(self, f"{kind}s", None)) is not None}

    def rules(self) -> list[tuple[Kind, Any]]:
        return [(kind, rule) for kind, rules in self.replaced().items() for rule in rules]

    def applied_to(self, benefit: Any) -> Any:
        own = {name: getattr(self, change) for name, change in _parts(benefit).items()}
        own = {name: rules for name, rules in own.items() if rules is not None}
        own["gaps"] = (*_without(benefit.gaps, (*self.settled, *self.doubts)), *self.doubts)
        if not isinstance(benefit, IndemnityCover):
            own["conflicts"] = _without(benefit.conflicts, self.settled)
            own["unaccounted"] = _without(benefit.unaccounted, self.harmless_clauses)
            own["amount_unsure"] = benefit.amount_unsure and bool(own["unaccounted"] or not benefit.unaccounted)
        return replace(benefit, **own)


def _parts(benefit: Benefit) -> dict[str, str]:
    """The fields of a benefit that can be corrected, each with its name in `Changes`."""
    if isinstance(benefit, IndemnityCover):
        return {"copays": "copays", "caps": "caps", "exclusions": "cost_exclusions"}
    return {name: name for name in ("terms", "conditions", "waits", "payments", "limits", "exclusions")}


def _without(held: Iterable[str], gone: tuple[str, ...]) -> tuple[str, ...]:
    return tuple(each for each in held if each not in gone)


def doubts_of(benefit: Benefit) -> tuple[str, ...]:
    return (*benefit.gaps, *getattr(benefit, "conflicts", ()))


def changes_between(before: Benefit, after: Benefit) -> Changes:
    differing = {
        change: getattr(after, name)
        for name, change in _parts(before).items()
        if getattr(before, name) != getattr(after, name)
    }
    return Changes(
        **differing,
        harmless_clauses=_without(getattr(before, "unaccounted", ()), getattr(after, "unaccounted", ())),
        settled=_without(doubts_of(before), doubts_of(after)),
        doubts=_without(after.gaps, before.gaps),
    )


@dataclass(frozen=True, slots=True)
class Patch:
    key: str
    grant: Anchor  # the sentence that grants the benefit
    alone: bool  # that sentence granted no other, so the benefit is found even under a new name
    changes: Changes
    anchors: dict[str, Anchor]  # by the clause ids that `changes` holds

    def to_json(self) -> dict[str, Any]:
        return dict(_ADAPTER.dump_python(self, mode="json"))

    @classmethod
    def from_json(cls, stored: Mapping[str, Any]) -> "Patch":
        return _ADAPTER.validate_python(stored)


_ADAPTER = TypeAdapter(Patch)


@dataclass(frozen=True, slots=True)
class Bound:
    """A patch in the ids of one reading."""

    coverage: str
    changes: Changes

    @property
    def detached(self) -> bool:
        return DETACHED in self.changes.doubts


class _Lost(Exception):
    pass


def make_patch(before: Benefit, after: Benefit, anchors: Anchors) -> Patch | None:
    """None when a rule names a clause that this reading does not have."""
    held: dict[str, Anchor] = {}

    def note(clause: str) -> str:
        if (anchor := anchors.of(clause)) is None:
            raise _Lost
        held[clause] = anchor
        return clause

    try:
        changes = _with_clauses(changes_between(before, after), note)
        grant = held[note(before.clauses[0])]
    except _Lost:
        return None
    granted = [each for each in anchors.benefits_in(grant) if each.clauses[:1] == before.clauses[:1]]
    return Patch(anchors.keys[before.id], grant, len(granted) == 1, changes, held)


def bind(patch: Patch, anchors: Anchors) -> Bound | None:
    """None when the benefit is gone. If only the words behind the change are, the benefit gives no verdict."""
    grant = anchors.find(patch.grant)
    named = next((each for each, key in anchors.keys.items() if key == patch.key), None)
    granted = [each.id for each in anchors.benefits_in(patch.grant) if each.clauses[:1] == (grant,)]
    coverage = granted[0] if patch.alone and len(granted) == 1 else named
    if coverage is None:
        return None
    if coverage not in granted:
        return Bound(coverage, Changes(doubts=(DETACHED,)))

    def renamed(clause: str) -> str:
        if (found := anchors.find(patch.anchors[clause])) is None:
            raise _Lost
        return found

    def rehomed(term: Term) -> Term:
        passage = anchors.reader.passage(term.clauses[0]) if term.clauses else None
        known = any(section.id == term.section for section in anchors.reader.sections())
        return term if known or passage is None else replace(term, section=passage.section.id)

    try:
        changes = _with_clauses(patch.changes, renamed)
    except _Lost:
        return Bound(coverage, Changes(doubts=(DETACHED,)))
    return Bound(coverage, replace(changes, terms=changes.terms and tuple(map(rehomed, changes.terms))))


def _with_clauses(value: Any, rename: Callable[[str], str], holds_clauses: bool = False) -> Any:
    """By convention, a field that holds clause ids ends in `clause` or `clauses`."""
    if isinstance(value, tuple):
        return tuple(_with_clauses(each, rename, holds_clauses) for each in value)
    if is_dataclass(value) and not isinstance(value, type):
        names = (field.name for field in fields(value))
        own = {
            name: _with_clauses(getattr(value, name), rename, name.endswith(("clause", "clauses"))) for name in names
        }
        return replace(value, **own)
    return rename(value) if holds_clauses and value else value


def corrected(benefit: Any, bounds: Iterable[Bound | None]) -> Any:
    for bound in bounds:
        if bound and bound.coverage == benefit.id:
            benefit = bound.changes.applied_to(benefit)
    return benefit


def corrected_rulebook(rulebook: Rulebook, bounds: list[Bound | None]) -> Rulebook:
    return replace(
        rulebook,
        coverages=tuple(corrected(each, bounds) for each in rulebook.coverages),
        indemnity=tuple(corrected(each, bounds) for each in rulebook.indemnity),
    )
