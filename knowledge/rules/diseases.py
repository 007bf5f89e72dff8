"""Sets of diseases: KCD ranges, plus or minus the kinds that only pathology tells apart."""

from collections.abc import Iterable
from dataclasses import dataclass
from enum import StrEnum

from policies.figures.codes import CodeRange

# Each kind with the code that it carries when a policy does not single it out.
PATHOLOGY_KINDS = {
    "대장점막내암": CodeRange("C18", "C20"),
    "비침습방광암": CodeRange("D09.0", "D09.0"),
    "중증갑상선암": CodeRange("C73", "C73"),
    "초기갑상선암": CodeRange("C73", "C73"),
}


class Share(StrEnum):
    ALL = "all"
    SOME = "some"
    NONE = "none"


@dataclass(frozen=True, slots=True)
class DiseaseSet:
    codes: tuple[CodeRange, ...] = ()  # sorted and disjoint
    with_kinds: tuple[str, ...] = ()  # in the set although their codes are not
    without_kinds: tuple[str, ...] = ()  # out of the set although their codes are in

    @classmethod
    def of(cls, codes: Iterable[CodeRange]) -> "DiseaseSet":
        merged: list[tuple[int, int]] = []
        for low, high in sorted(code.bounds for code in codes):
            if merged and low <= merged[-1][1]:
                merged[-1] = merged[-1][0], max(high, merged[-1][1])
            else:
                merged.append((low, high))
        return cls(tuple(CodeRange.between(low, high) for low, high in merged))

    def share_of(self, codes: Iterable[CodeRange]) -> Share:
        asked = DiseaseSet.of(codes).codes
        if asked and all(any(own.contains(code) for own in self.codes) for code in asked):
            return Share.ALL
        return Share.SOME if any(own.overlaps(code) for own in self.codes for code in asked) else Share.NONE

    def has_kind(self, kind: str) -> bool:
        if kind in self.with_kinds or kind in self.without_kinds:
            return kind in self.with_kinds
        return self.share_of([PATHOLOGY_KINDS[kind]]) is Share.ALL

    def __or__(self, other: "DiseaseSet") -> "DiseaseSet":
        kinds = {kind: self.has_kind(kind) or other.has_kind(kind) for kind in self._singled_out(other)}
        return DiseaseSet.of(self.codes + other.codes)._marking(kinds)

    def __sub__(self, other: "DiseaseSet") -> "DiseaseSet":
        left = [code.bounds for code in self.codes]
        for cut_low, cut_high in (code.bounds for code in other.codes):
            pieces = (piece for low, high in left for piece in ((low, min(high, cut_low)), (max(low, cut_high), high)))
            left = [(low, high) for low, high in pieces if low < high]
        kinds = {kind: self.has_kind(kind) and not other.has_kind(kind) for kind in self._singled_out(other)}
        return DiseaseSet(tuple(CodeRange.between(low, high) for low, high in left))._marking(kinds)

    def __and__(self, other: "DiseaseSet") -> "DiseaseSet":
        return self - (self - other)

    def __bool__(self) -> bool:
        return bool(self.codes or self.with_kinds)

    def __str__(self) -> str:
        written = ", ".join([*map(str, self.codes), *self.with_kinds])
        return f"{written} ({', '.join(self.without_kinds)} 제외)" if self.without_kinds else written

    def _singled_out(self, other: "DiseaseSet") -> set[str]:
        return {*self.with_kinds, *self.without_kinds, *other.with_kinds, *other.without_kinds}

    def _marking(self, kinds: dict[str, bool]) -> "DiseaseSet":
        differing = sorted(kind for kind, inside in kinds.items() if inside != self.has_kind(kind))
        return DiseaseSet(
            self.codes,
            tuple(kind for kind in differing if kinds[kind]),
            tuple(kind for kind in differing if not kinds[kind]),
        )


INJURY, INJURIES = "상해", DiseaseSet.of([CodeRange("S00", "Y98")])


@dataclass(frozen=True, slots=True)
class Term:
    """A word that one section of one edition defines, such as 유사암."""

    name: str
    section: str
    diseases: DiseaseSet
    clauses: tuple[str, ...]  # its definition first, then the schedules and definitions that it builds on
    complete: bool = True  # False when part of the definition was not understood, so absence proves nothing
    criteria: bool = False  # a code is not enough: the definition also sets clinical criteria
    parts: tuple["Term", ...] = ()  # of a list of diseases some of which have such criteria
