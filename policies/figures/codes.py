"""KCD codes and ranges as policies print them and as planners type them."""

import re
from dataclasses import dataclass

_CODE = r"[A-Za-z] ?\d{2}(?:\.\d{1,2}|\d(?![\d%일년개만천회세]))?"
_CODES = re.compile(rf"(?<![A-Za-z])({_CODE})(?![\d%])[†*+]?(?:\s*[~∼～〜\-–—－]\s*({_CODE}|\d{{2}}(?![.\d]))(?!\d))?")


@dataclass(frozen=True, slots=True, order=True)
class CodeRange:
    """From `first` to `last`, each with all of its subdivisions. A single code is its own first and last."""

    first: str
    last: str

    @classmethod
    def parse(cls, written: str) -> "CodeRange":
        match = _CODES.fullmatch(written.strip())
        if match is None:
            raise ValueError(f"not a KCD code or range: {written!r}")
        return _range(match)

    @classmethod
    def between(cls, low: int, high: int) -> "CodeRange":
        """The range with these `bounds`."""
        last_width = 100 if high % 100 == 0 and high - 100 >= low else 10 if high % 10 == 0 else 1
        first_width = 100 if low % 100 == 0 and high - low >= 100 else 10 if low % 10 == 0 and high - low >= 10 else 1
        return cls(_code(low, first_width), _code(high - last_width, last_width))

    @property
    def bounds(self) -> tuple[int, int]:
        """The range as half-open positions on one number line of all codes, for comparing and indexing."""
        width = {3: 100, 5: 10, 6: 1}[len(self.last)]
        return _position(self.first), _position(self.last) + width

    def contains(self, other: "CodeRange") -> bool:
        (low, high), (other_low, other_high) = self.bounds, other.bounds
        return low <= other_low and other_high <= high

    def overlaps(self, other: "CodeRange") -> bool:
        (low, high), (other_low, other_high) = self.bounds, other.bounds
        return low < other_high and other_low < high

    def __str__(self) -> str:
        return self.first if self.first == self.last else f"{self.first}~{self.last}"


@dataclass(frozen=True, slots=True)
class CodeMention:
    start: int
    end: int
    codes: CodeRange


def find_codes(text: str) -> list[CodeMention]:
    return [CodeMention(match.start(), match.end(), _range(match)) for match in _CODES.finditer(text)]


def _range(match: re.Match[str]) -> CodeRange:
    first = _standard(match[1])
    last = match[2] or first
    last = _standard(first[0] + last if last[0].isdigit() else last)
    return CodeRange(first, last if last >= first else first)


def _standard(code: str) -> str:
    """c731 and C 73.1 are both C73.1."""
    code = code.upper().replace(" ", "").replace(".", "")
    return f"{code[:3]}.{code[3:]}" if len(code) > 3 else code


def _position(code: str) -> int:
    return (ord(code[0]) - ord("A")) * 10_000 + int(code[1:3]) * 100 + int(code[4:].ljust(2, "0"))


def _code(position: int, width: int) -> str:
    letter, rest = divmod(position, 10_000)
    category = f"{chr(ord('A') + letter)}{rest // 100:02}"
    return category + {100: "", 10: f".{rest % 100 // 10}", 1: f".{rest % 100:02}"}[width]
