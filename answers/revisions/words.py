"""Mark the words in which two wordings differ. Spacing never counts: line ends fall elsewhere in every printing."""

import re
from difflib import SequenceMatcher

from answers.revisions.changes import Change, Piece
from answers.revisions.pairing import wording

_TOKEN = re.compile(r"(?:\d+(?:[.,]\d+)*(?: ?(?:영업일|개월|[천백]?만 ?원|[일년회세차대%]))?|[A-Za-z]+|\S)\s*")
_SHORTEST_MATCH = 3  # tokens; fewer between two changes are a coincidence of syllables
_LONGEST_WORD = 8  # tokens; a change is widened to its word unless the text has no spaces
_LONGEST_TEXT = 4000  # tokens; matching is quadratic


def mark_changes(old: str, new: str) -> tuple[Piece, ...]:
    before, after = [match[0] for match in _TOKEN.finditer(old)], [match[0] for match in _TOKEN.finditer(new)]
    pieces: list[Piece] = []
    done = 0
    for old_start, old_end, start, end in _changed_runs(before, after):
        removed, added = "".join(before[old_start:old_end]), "".join(after[start:end])
        if wording(removed) != wording(added):
            pieces += [Piece("".join(after[done:start])), Piece(removed, Change.REMOVED), Piece(added, Change.ADDED)]
            done = end
    return tuple(piece for piece in (*pieces, Piece("".join(after[done:]))) if piece.text)


def _changed_runs(before: list[str], after: list[str]) -> list[tuple[int, int, int, int]]:
    old, new = ["".join(token.split()) for token in before], ["".join(token.split()) for token in after]
    matcher = SequenceMatcher(None, old, new, autojunk=len(old) + len(new) > _LONGEST_TEXT)
    runs: list[tuple[int, int, int, int]] = []
    opcodes = matcher.get_opcodes()
    for index, (operation, old_start, old_end, start, end) in enumerate(opcodes):
        if operation == "equal":
            continue
        floor = opcodes[index - 1][3] if index else start
        ceiling = opcodes[index + 1][4] if index + 1 < len(opcodes) else end
        back = forward = 0
        if start and not (_ends_word(after[start - 1]) or _ends_word(before[old_start - 1] if old_start else " ")):
            back = _to_boundary(after[floor:start][::-1], inclusive=False)
        if not all(_ends_word(tokens[stop - 1]) for tokens, stop in ((before, old_end), (after, end)) if stop):
            forward = _to_boundary(after[end:ceiling], inclusive=True)
        run = old_start - back, old_end + forward, start - back, end + forward
        if runs and run[2] - runs[-1][3] < _SHORTEST_MATCH:
            run = runs[-1][0], run[1], runs.pop()[2], run[3]
        runs.append(run)
    return runs


def _ends_word(token: str) -> bool:
    return not token[-1].isalnum()


def _to_boundary(tokens: list[str], *, inclusive: bool) -> int:
    """How many of the tokens still belong to the word."""
    for count, token in enumerate(tokens[:_LONGEST_WORD]):
        if _ends_word(token):
            return count + (inclusive and token[0].isalnum())
    return len(tokens) if len(tokens) < _LONGEST_WORD else 0
