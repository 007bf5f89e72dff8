"""Whether a full line wraps between words or inside one.

Korean may break anywhere, and many files keep no space at a line's end. The rest of the document is the
dictionary: a policy repeats its words so often that nearly every broken one is printed whole somewhere else.
"""

import math
import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise

from policies.reading import patterns
from policies.reading.drafts import Block, Draft, DraftLine, DraftTable, lines_of
from policies.reading.pages import Join, Role

_WORD = re.compile(r"[가-힣]+|[A-Za-z]+")
_LAST_WORD = re.compile(r"(?:[가-힣]+|[A-Za-z]+)$")
_REFERENCE = re.compile(r".{1,40}?[)\]】](?:\s?(?:제\s?\d|[①-⑳])|[의에을를은는과와,및]|\s(?:및|또는|내지|에서|의)\s)")
_PARTICLE = re.compile(r"[은는이가을를의와과에로]|에[서는게]|으로|이?라(?:고|\s?함은)?|이?란|부터|까지")
_HEADING = re.compile(
    rf"{patterns.DIVISION.pattern}|{patterns.BARE_ARTICLE.pattern}|\(?[별부]\s?표|.{{2,40}}(?:특별약관|특약)$"
)
_PRICED = re.compile(r"[^:]{1,25}:\s*\d")  # the next entry in a list of names and sums
_ENDINGS = "은는을를의에며고"
_VERB = re.compile(r"합니|하[여는거지며고였]|함에|됩니|되[어는거지며었]|[할될된]$")
_DIGIT_BEFORE_UNIT = re.compile(r"[조항호관년월일세회종급%만천억원개차]")


class Wording:
    """The words that a document prints whole."""

    def __init__(self) -> None:
        self._words: set[str] = set()
        self._stems: set[str] = set()  # every beginning of a word
        self._starts: Counter[str] = Counter()  # first one and two letters of words
        self._ends: Counter[str] = Counter()
        self._inside: Counter[str] = Counter()  # pairs and triples of letters within words
        self._spaced_share = 0.0

    def learn(self, lines: Sequence[DraftLine]) -> None:
        # The words on either side of a wrap may be broken ones.
        rests = [(line.text.partition(" ")[2], line.full) for line in lines]
        new = set(_WORD.findall(" ".join([rest.rpartition(" ")[0] if full else rest for rest, full in rests])))
        new -= self._words
        self._words |= new
        self._stems.update([word[:end] for word in new for end in range(2, min(len(word), 12) + 1)])
        self._starts.update([part for word in new for part in {word[:1], word[:2]}])
        self._ends.update([part for word in new for part in {word[-1:], word[-2:]}])
        self._inside.update([word[at : at + n] for word in new for n in (2, 3) for at in range(len(word) - n + 1)])
        full = [
            line.spaced
            for line in lines
            if line.full and line.flush and line.role is Role.BODY and line.text[-1:] != "."
        ]
        if len(full) >= 10:  # judged afresh for each batch: one file may bind parts from different programs
            self._spaced_share = sum(full) / len(full)

    def join(self, line: DraftLine, following: str) -> Join:
        # The share of full lines that end in a space tells whether the file keeps such spaces, or adds them to all.
        share = self._spaced_share
        if 0.15 < share < 0.97 and line.spaced:
            return Join.SPACE
        if line.text[-1] in ".,":
            return Join.TIGHT if line.text[-2:-1].isdigit() and following[:3].isdigit() else Join.SPACE
        if share > 0.15 and not line.spaced and line.flush and line.text[-1] not in _ENDINGS:
            return Join.TIGHT
        return Join.TIGHT if self._is_broken(line.text, following) else Join.SPACE

    def _is_broken(self, text: str, following: str) -> bool:
        last, first = text[-1], following[0]
        tail, head = _LAST_WORD.search(text[-20:]), _WORD.match(following)
        if not (tail and head):
            if last in "([「『【“‘·ㆍ~∼-/" or first in "()]」』】”’,.·ㆍ~∼%":
                return True
            if last.isdigit():
                return bool(_DIGIT_BEFORE_UNIT.match(first))
            if head and last in ')]」』】”’"':
                return bool(_PARTICLE.fullmatch(head[0]))
            return bool(tail and tail[0] == "제" and first.isdigit())
        before, after = tail[0], head[0]
        if before + after[:2] in self._stems or (_VERB.match(after) and last not in _ENDINGS + "로야게이가만도"):
            return True
        if before + first in self._stems and not (before in self._words and after in self._words):
            return True
        if last.isascii() or first.isascii() or (before in self._words and after in self._words and len(after) > 1):
            return False
        across = self._inside[before[-2:] + first] + self._inside[last + after[:2]] + self._inside[last + first]
        apart = math.sqrt(self._ends[before[-2:]] * self._starts[after[:2]])
        if across or apart:
            return across > apart
        # Nothing like it is printed whole: a word that ends in a particle is most likely complete.
        return bool(_PARTICLE.fullmatch(after)) or not (last in _ENDINGS or self._starts[first])


def settle_joins(drafts: Iterable[Draft], wording: Wording) -> None:
    """Sets the join of every full line that another follows, over columns and pages."""
    blocks = [block for draft in drafts for block in draft.blocks]
    for role in (Role.BODY, Role.ASIDE):
        flow = [block for block in blocks if isinstance(block, DraftTable) or block.role is role]
        _settle(flow, wording)
    for cell_blocks in _cells(blocks):
        _settle(cell_blocks, wording)


def learn_wording(drafts: Iterable[Draft], wording: Wording) -> None:
    wording.learn([line for draft in drafts for line in lines_of(draft.blocks)])


def _cells(blocks: list[Block]) -> Iterator[list[Block]]:
    for block in blocks:
        if isinstance(block, DraftTable):
            for cell in block.cells:
                if len(cell.blocks) > 1:
                    yield cell.blocks
                yield from _cells(cell.blocks)


def _settle(flow: list[Block], wording: Wording) -> None:
    for line, following in pairwise(flow):
        if not (isinstance(line, DraftLine) and isinstance(following, DraftLine) and line.full):
            continue
        if not _starts_afresh(line.text, following.text):
            line.join = wording.join(line, following.text)


def _starts_afresh(text: str, following: str) -> bool:
    if text[-1] in "원%" and _PRICED.match(following):
        return True
    if patterns.ARTICLE.match(following):
        return not _REFERENCE.match(following) and (bool(patterns.SENTENCE_END.search(text)) or following[-1] in ")]】")
    if patterns.MARKER.match(following):
        # "합니" and "다. 다만" are one sentence, and "위" and "①의" one reference.
        return not (
            (text[-1] == "니" and following[0] == "다")
            or re.match(r".(?:[의에을를과와항,]|\s(?:및|또는|내지)\s)", following)
        )
    return bool(patterns.SENTENCE_END.search(text) and (following[0] in "【[<" or _HEADING.match(following)))
