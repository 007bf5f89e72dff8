"""Text whose digits and marks stand at the end of each line, because they were drawn in another font.

"제 항의 비용 중 해당액을 1 50%" was printed as "제1항의 비용 중 50% 해당액을". Each font's pieces keep their order and
each left a space behind, so they are shared among the gaps in the way that fits the words best.
"""

import re
from collections.abc import Sequence
from itertools import pairwise

from policies.reading import slots
from policies.reading.drafts import DraftLine
from policies.reading.slots import Gap, Usage

_EMPTY_CITATION = re.compile(r"(?<![가-힣])제 [조항호][가-힣]{0,3} .* \d")
_WHOLE_CITATION = re.compile(r"제 ?\d+ ?[조항호]")
_FEWEST = 5  # empty citations that show a file to be displaced
_STRETCH = re.compile(r"([가-힣]+(?: [가-힣]+)*)( [^가-힣]+?)(?= [가-힣]|$)")
# A phrase in Latin letters, a date and a spaced code each filled one gap.
_GROUP = re.compile(
    r"(?:\S*[A-Za-z]{2} (?=[A-Za-z]{2})|\S*\d{4}\. ?\d\d?\. (?=\d)|[A-Z] (?=\d\d)|\S+ - (?=[A-Z]\d))*\S+"
)
_LATIN = re.compile(r"[!-~“”‘’]")
_FONT_CHANGE = re.compile(r"(?<=\S)(?=[「『【])")
_PARAGRAPH_MARK = re.compile(r"[①-⑳❶-❿\ua2b1-\ua2b9\U000f02b1-\U000f02b9]")
_RANGE = re.compile(r"([A-Z]\d\d(?:\.\d)?) ([A-Z]\d\d\S*) ([～∼])$")
_ROW_CODE = re.compile(r"[A-Z]\d\d(?:[-~][A-Z]\d\d)?\.?")
_SPACED_CODE = re.compile(r"(?<![A-Za-z])([A-Z]) (?=\d\d(?!\d))")
_MOST_PIECES = 60  # words or groups; a printed line holds fewer
_SHARING = -3.0  # two groups in one gap
_MARGIN = 1.5  # by which a figure's gap must beat every other


def restore_displaced(lines: Sequence[DraftLine]) -> None:
    """Gives each line its words as they were printed, and keeps what the file holds in `DraftLine.verbatim`."""
    texts = [line.text for line in lines]
    empty = sum(bool(_EMPTY_CITATION.search(text[:200])) for text in texts)
    if empty < _FEWEST or empty < sum(bool(_WHOLE_CITATION.search(text)) for text in texts):
        return
    usage = Usage(texts)
    for at, line in enumerate(lines):
        above, below = lines[at - 1].text if at else "", "".join(texts[at + 1 : at + 2])
        if _PARAGRAPH_MARK.search(below):
            below = ""  # nothing runs on into a new paragraph
        text, line.uncertain = _restored(line.text, above, below, usage)
        if text != line.text:
            line.verbatim, line.text = line.text, text


def _restored(text: str, above: str, below: str, usage: Usage) -> tuple[str, bool]:
    doubts = []

    def put_back(stretch: re.Match[str]) -> str:
        """The cells of a table's row each have their own stretch of words and pieces."""
        words, pieces = stretch[1].split(), _GROUP.findall(_FONT_CHANGE.sub(" ", stretch[2]))
        if max(len(words), len(pieces)) > _MOST_PIECES:
            doubts.append(True)
            return stretch[0]
        gaps = usage.gaps(words, "" if stretch.start() else above, below * (stretch.end() == len(text)))
        marks = [piece for piece in pieces if _PARAGRAPH_MARK.fullmatch(piece)][:1]
        latin, doubt = _share([piece for piece in pieces if _LATIN.match(piece)], gaps)
        symbols, _ = _share([piece for piece in pieces if not _LATIN.match(piece) and piece not in marks], gaps)
        doubts.append(doubt)
        if _ROW_CODE.fullmatch(latin[0]) and not slots.takes_no_space(words[0]):
            # Rows whose only piece is the code keep it at their end, so all of a list must.
            latin[0], latin[-1] = "", f"{latin[-1]} {latin[0]}".strip()
        fillings = [_filling(*each) for each in zip(latin, symbols, gaps, strict=True)]
        return " ".join([*marks, "".join(map("".join, zip(fillings, [*words, ""], strict=True))).strip()])

    ranged = _RANGE.sub(r"\1\3\2", text)
    restored = ranged if ranged != text else _STRETCH.sub(put_back, text)
    return _SPACED_CODE.sub(r"\1", restored), any(doubts)


def _share(groups: list[str], gaps: list[Gap]) -> tuple[list[str], bool]:
    """What goes in each gap, and whether a figure might as well go elsewhere."""
    fits = [[slots.fit(group, gap) for gap in gaps] for group in groups]
    if groups and groups[0][0] in ".,()":
        fits[0][-1] += 2 * _SHARING  # at the end it would have stayed against its word
    sharing = [_sharing(*pair) for pair in pairwise(groups)]
    ahead = _best_runs(fits, sharing)
    behind = [row[::-1] for row in _best_runs([row[::-1] for row in fits[::-1]], sharing[::-1])[::-1]]
    held: list[list[str]] = [[] for _ in gaps]
    doubt, place = False, 0
    for at, group in enumerate(groups):
        rest = [score + (sharing[at - 1] if at and gap == place else 0) for gap, score in enumerate(behind[at])]
        place = max(range(place, len(gaps)), key=rest.__getitem__)
        held[place].append(group)
        if slots.is_figure(group):
            totals = [sum(scores) - own for *scores, own in zip(ahead[at], behind[at], fits[at], strict=True)]
            contested = any(totals[place] - total < _MARGIN for gap, total in enumerate(totals) if gap != place)
            doubt |= contested or (fits[at][place] < slots.CUED and not gaps[place].last)
    return [" ".join(each) for each in held], doubt


def _sharing(group: str, following: str) -> float:
    """A space inside one gap follows an item's number, a comma or a full stop."""
    spaced = group[-1] in ".,:" or (group[-1] == ")" and group[0].isdigit())
    return -1.0 if spaced and (following[0].isalnum() or following[0] in slots.OPENERS) else 2 * _SHARING


def _best_runs(fits: list[list[float]], sharing: list[float]) -> list[list[float]]:
    """For each group and gap, the best score of the groups up to it when it stands there."""
    runs = fits[:1]
    for row, shared in zip(fits[1:], sharing, strict=True):
        last = runs[-1]
        runs.append([own + max([*last[:gap], last[gap] + shared]) for gap, own in enumerate(row)])
    return runs


def _filling(latin: str, symbols: str, gap: Gap) -> str:
    inside = symbols[:1] in tuple(slots.CLOSERS) and not (latin[:1].isdigit() or latin == ")")
    held = symbols + latin if inside else latin + symbols
    held = re.sub(r"^(\d+) (\d+)】", r"\1】 \2", held)  # a schedule's number, then a title that opens with a figure
    if not held:
        return " "
    attached = (held[0] in slots.CLOSERS + ".,(/․·ㆍ~～") or (held[0].isdigit() and gap.before in ("제", "별표", "표"))
    if held[-1].isdigit():
        closed = slots.is_unit(gap.after) and (gap.before not in ("별표", "표") or "】" in held)
    else:
        closed = held[-1] in slots.OPENERS + "/․·ㆍ~～" or (held[-1] not in ".,:" and slots.takes_no_space(gap.after))
    return ("" if attached else " ") + held + ("" if closed else " ")
