"""The opening line: the deciding words of the excerpts, shortened and never reworded."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass

from answers.lookup.excerpts import Excerpt
from answers.lookup.prose import PROVISO, clip, readable, sentences, standalone, tidy, without_remarks
from answers.lookup.query import Query
from answers.lookup.selection import Selection
from answers.lookup.showing import LIMITING
from answers.lookup.tables import cells_of, looked_up
from knowledge.search.keywords import Word
from knowledge.search.letters import letters
from policies.figures.codes import find_codes
from policies.structure.tree import Clause, ClauseKind

LONGEST_LEAD = 240  # characters
_POINTS_TO_LIST = re.compile(r"다음(?!날|해|달|연도|회)|아래|각호|각목")
_JOINT = re.compile(r"(?:(?<=며)|(?<=하고)|(?<=되고)|(?<=하되)|(?<=하여)), ?|(?<=[하으되리]며) ")
_NEVER = re.compile("$^")


@dataclass(frozen=True, slots=True)
class _Statement:
    text: str
    excerpt: Excerpt
    items: tuple[str, ...] = ()  # the list that it opens
    qualified: bool = False  # a proviso follows


def lead_of(query: Query, selection: Selection, weights: Mapping[Word, float], room: int = LONGEST_LEAD) -> str:
    if rows := [row for excerpt in selection.excerpts for row in looked_up(excerpt, query.text)]:
        return clip("약관의 표에서 해당하는 칸: " + " / ".join(dict.fromkeys(rows)), room)
    if selection.term and (listed := _listed_diseases(selection.excerpts, room)):
        return listed
    statements = [statement for excerpt in selection.excerpts for statement in _statements(excerpt)]
    patterns = [*query.figures, *(paragraph for topic in query.topics for paragraph in topic.paragraphs[:2])]
    parts: list[str] = []
    said, qualified = "", False
    while statements and len(parts) < 2 and room >= 60:
        values = [_value(each, said, weights, patterns, selection) for each in statements]
        if parts and max(values) < 0.3:
            break
        best = statements.pop(values.index(max(values)))
        text = _shortened(best, weights, patterns, room)
        if parts and (len(text) > room or text.endswith("…")):
            break
        parts.append(text)
        said, room, qualified = said + letters(text), room - len(text), best.qualified and not PROVISO.match(text)
    return " ".join(parts) + (" (단서 있음)" if qualified else "")


def _statements(excerpt: Excerpt) -> Iterator[_Statement]:
    for clause in excerpt.clause.walk(asides=False):
        if clause.kind is ClauseKind.ROW:
            yield _Statement(" · ".join(cells_of(clause)), excerpt)
        elif clause.kind is not ClauseKind.SCHEDULE:
            own = sentences(tidy(clause.text).replace("\n", " "))
            opening = [index for index, each in enumerate(own) if _POINTS_TO_LIST.search(letters(each))][-1:]
            for index, sentence in enumerate(own):
                items = _items(clause) if index in opening else ()
                yield _Statement(sentence, excerpt, items, any(PROVISO.match(each) for each in own[index + 1 :][:1]))


def _items(clause: Clause) -> tuple[str, ...]:
    items = [child for child in clause.children if child.label and child.kind is not ClauseKind.ASIDE and child.text]
    return tuple(standalone(sentences(tidy(item.text))[0]).rstrip(".") for item in items if tidy(item.text))


def _value(
    statement: _Statement,
    said: str,
    weights: Mapping[Word, float],
    patterns: Sequence[re.Pattern[str]],
    selection: Selection,
) -> float:
    """What the statement adds to what is already said."""
    text = letters(statement.text + " ".join(statement.items))
    new = sum(weight * word.share_in(text) for word, weight in weights.items() if not word.share_in(said))
    value = new / (sum(weights.values()) or 1)
    value += 0.35 * sum(bool(pattern.search(text)) and not pattern.search(said) for pattern in patterns)
    if not said:
        defining = selection.term and re.search(re.escape(selection.term) + "(?:이?라함은|이?란|이?라합니다)", text)
        value += 0.3 * (statement.excerpt is selection.excerpts[0]) + 0.5 * bool(defining)
        value -= 0.3 * bool(PROVISO.match(statement.text))
    return value


def _shortened(
    statement: _Statement, weights: Mapping[Word, float], patterns: Sequence[re.Pattern[str]], room: int
) -> str:
    text = readable(standalone(statement.text))
    if statement.items:
        return _with_items(text, statement.items, room)
    for keep in (LIMITING, _NEVER):
        if len(text) > room * 2 // 3 and (keep is LIMITING or len(text) > room):
            text = without_remarks(text, keep)
    clauses = _JOINT.split(text)
    if len(text) > room and len(clauses) > 1:

        def worth(clause: str) -> float:
            own = letters(clause)
            return sum(bool(each.search(own)) for each in patterns) + sum(
                w * word.share_in(own) for word, w in weights.items()
            )

        best = clauses.index(max(clauses, key=worth))
        text = ("… " if best else "") + clauses[best] + (" …" if best < len(clauses) - 1 else "")
    return text if len(text) <= room * 5 // 4 else clip(text, room)


def _with_items(opening: str, items: Sequence[str], room: int) -> str:
    opening = without_remarks(opening, _NEVER)
    if len(opening) > room // 2:
        opening = "… " + opening[-room // 2 :].partition(" ")[2]
    listed = [readable(without_remarks(item, _NEVER)) for item in items]
    listed = [
        re.sub(r"^(?:피보험자가 )?(?:(?:이 \S+ )?보험기간 ?중에? )?(?:피보험자가 )?", "", item) for item in listed
    ]
    return f"{opening.rstrip('.')}: {joined(listed, room - len(opening), ' / ')}"


def joined(items: Sequence[str], room: int, separator: str = ", ") -> str:
    """As many as fit, and the number of the rest."""
    shown: list[str] = []
    for item in items:
        if shown and len(separator.join([*shown, item])) > room:
            break
        shown.append(clip(item, room))
    return separator.join(shown) + (f" 외 {len(items) - len(shown)}가지" if len(shown) < len(items) else "")


def _listed_diseases(excerpts: Sequence[Excerpt], room: int) -> str:
    """A term that a code table alone defines: its rows."""
    if any(re.search("제외|중에서|경우에?한|말하며.*하여야", excerpt.text) for excerpt in excerpts[:1]):
        return ""
    for excerpt in excerpts:
        rows = [cells_of(row) for row in excerpt.clause.walk(asides=False) if row.kind is ClauseKind.ROW]
        coded = [cells for cells in rows if len(cells) > 1 and find_codes(cells[-1])]
        if coded:
            names = [f"{readable(standalone(cells[-2]))}({cells[-1]})" for cells in coded]
            return f"약관이 정한 질병은 {joined(names, room)}입니다."
    return ""
