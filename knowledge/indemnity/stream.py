"""Articles as one run of text that remembers its clauses.

Indemnity terms nest tables in tables across pages, so the same rule arrives as rows, paragraphs or boxes.
Reading order is what every printing has in common.
"""

import re
from bisect import bisect_right
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from decimal import Decimal

from knowledge.extraction.text import bare
from policies.figures.money import find_amounts
from policies.structure.tree import Clause, ClauseKind

WON = r"(?<!\d)(?<!\d,)\d[\d,]*(?:[억천백만]\d*)*원"
_FILLED_IN = re.compile(r"\((\d[\d,.]*[천백]?만?)\)(?=%|[천만]*원|[일회건])")  # model terms print (80)%
_REMARK = re.compile(r"\([^()]{1,200}\)")
_ILLUSTRATION = re.compile(r"^.{0,20}(?:예시|관련법규|용어풀이)|↑")


@dataclass
class Stream:
    text: str
    unread: str  # `text` with what has been taken blanked out
    starts: list[int]
    clauses: list[Clause]
    offset: int = 0

    @classmethod
    def of(cls, articles: Iterable[Clause]) -> "Stream":
        clauses = [clause for article in articles for clause in _without_illustrations(article) if clause.text]
        texts = [
            _REMARK.sub(_unstopped, _FILLED_IN.sub(r"\1", bare(clause.text))).replace(" ", "|") for clause in clauses
        ]
        starts, text = [], ""
        for piece in texts:
            text += "|" if text[-1:].isdigit() and piece[:1].isdigit() else ""
            starts.append(len(text))
            text += piece
        return cls(text, text, starts, clauses)

    def part(self, start: int, end: int) -> "Stream":
        return Stream(self.text[start:end], self.unread[start:end], self.starts, self.clauses, self.offset + start)

    def take(self, pattern: str) -> list[re.Match[str]]:
        matches = list(re.finditer(pattern, self.unread))
        self.unread = re.sub(pattern, lambda match: "_" * len(match[0]), self.unread)
        return matches

    def clause_at(self, position: int) -> Clause:
        return self.clauses[bisect_right(self.starts, self.offset + position) - 1]

    def start_at(self, position: int) -> int:
        """Where the clause at that position begins."""
        return self.starts[bisect_right(self.starts, self.offset + position) - 1] - self.offset

    def ids(self, match: re.Match[str]) -> tuple[str, ...]:
        return tuple(dict.fromkeys(self.clause_at(at).id for at in (match.start(), match.end() - 1)))

    def sentence_around(self, match: re.Match[str]) -> str:
        start = self.text.rfind("니다.", 0, match.start())
        end = self.text.find("니다.", match.end())
        return self.text[max(start, 0) : end if end >= 0 else None]


def won_of(written: str) -> int:
    return sum(amount.won for amount in find_amounts(written))


def ratio_of(percent: str) -> Decimal:
    return Decimal(percent) / 100


def _unstopped(remark: re.Match[str]) -> str:
    """A sentence in brackets does not end the one around it."""
    return remark[0].replace("니다.", "니다")


def _without_illustrations(clause: Clause) -> Iterator[Clause]:
    if clause.kind is not ClauseKind.ASIDE or not _ILLUSTRATION.search(bare(clause.text)):
        yield clause
    for child in clause.children:
        yield from _without_illustrations(child)
