"""What the ontology is made of, and what a word of a question resolves to."""

from dataclasses import dataclass

from policies.figures.codes import CodeRange


@dataclass(frozen=True, slots=True)
class Disease:
    """`codes` are all that the word may mean. `pathology` names a kind that policies define by findings, not code."""

    name: str
    codes: tuple[CodeRange, ...]
    pathology: str = ""


@dataclass(frozen=True, slots=True)
class DiseaseMention:
    start: int
    end: int
    disease: Disease


@dataclass(frozen=True, slots=True)
class UnknownWord:
    start: int
    end: int
    word: str
    suggestions: tuple[str, ...]


@dataclass(frozen=True, slots=True)
class Entry:
    """One name. An `official` one is the KCD's title of its single code or block, and a node of the hierarchy."""

    name: str
    codes: tuple[CodeRange, ...]
    official: bool = False
    pathology: str = ""
    revision: str = ""


def parse_codes(written: str) -> tuple[CodeRange, ...]:
    """The ranges of "C43, C44" or "I60~I64"."""
    return tuple(CodeRange.parse(part) for part in written.split(","))
