"""The opening line: the deciding words of the excerpts, shortened and never reworded."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass

from answers.lookup.excerpts import Excerpt, glossary_lines
from answers.lookup.pointers import passes_on, settles
from answers.lookup.prose import (
    PROVISO,
    clip,
    joined,
    readable,
    sentences,
    split_outside_brackets,
    standalone,
    tidy,
    without_remarks,
)
from answers.lookup.query import Query
from answers.lookup.selection import Selection
from answers.lookup.showing import LIMITING
from answers.lookup.tables import groups_of, looked_up, row_in_words
from knowledge.rules.diseases import DiseaseSet
from knowledge.search.keywords import Word
from knowledge.search.letters import letters
from policies.figures.codes import CodeRange
from policies.structure.tree import Clause, ClauseKind

LONGEST_LEAD = 220  # characters
_LEAST_ROOM = 50  # for a second statement
_LONGEST_BAND = 120  # characters; a longer row is a rule of its own
_WORTH_SAYING = 0.33
_POINTS_TO_LIST = re.compile(r"다음(?!날|해|달|연도|회|예시)|아래|각호|각목")
_FORBIDS = re.compile(r"(?:않습|없습|아니합)니다\.?$")
_ONLY_POINTS = re.compile("분류표.{0,12}(?:질병|것)을말합니다$")
_ONLY_A_CASE = re.compile(r"(?:경우|때|배상책임|손해)(?:\.?$|\. 다만,)")
_ITEM_PROVISO = re.compile(r"\.? 다만,.*")
_LIMITING_OR_LIST = re.compile(f"{LIMITING.pattern}|,.+,")
_BOXED_ITEM = re.compile(r"(?m)^(?:\d{1,2}[.)]|[가-하]\.|[·•-]) ?(.+)")
_JOINT = re.compile(r"(?:(?<=며)|(?<=하고)|(?<=되고)|(?<=하되)), ?|(?<=[하으되리]며) ")
_CONDITION_ENDS = re.compile(r"(?:경우|때)에[는도]?,? ")
_GIVEN = re.compile(
    r"^(?:(?:피보험자가|피보험자에게|보험증권에 기재된|이 ?(?:특약|특별약관|계약|보장)의|보험기간 ?중에?) )+"
)


@dataclass(frozen=True, slots=True)
class _Statement:
    text: str
    excerpt: Excerpt
    position: tuple[int, ...]  # in print
    items: tuple[str, ...] = ()  # the list that it opens
    qualified: bool = False  # a proviso follows
    rows: tuple[str, ...] = ()  # for a row, all those of its table


@dataclass(frozen=True, slots=True)
class _Wanted:
    words: Mapping[Word, float]
    figures: Sequence[re.Pattern[str]]
    negative: bool
    parts: int  # statements that the lead may have
    wordings: Sequence[re.Pattern[str]]  # of the standard paragraphs that decide it

    def has_kind(self, text: str) -> bool:
        """Whether it has a figure or a standard wording of those asked for."""
        return any(each.search(letters(text)) for each in (*self.figures, *self.wordings))

    def gain(self, text: str, said: str = "") -> float:
        """What `text` adds to what is already said."""
        text = letters(text)
        new = sum(weight * word.share_in(text) for word, weight in self.words.items() if not word.share_in(said))
        gain = new / (sum(self.words.values()) or 1)
        gain += 0.35 * sum(
            bool(each.search(text)) and not each.search(said) for each in (*self.figures, *self.wordings)
        )
        # Another figure of the kind asked for answers another part of the question, if it brings that part's words.
        return gain + 0.25 * bool(said and gain > 0.08 and any(each.search(text) for each in self.figures))


def lead_of(query: Query, selection: Selection, weights: Mapping[Word, float], room: int = LONGEST_LEAD) -> str:
    """Nothing when the best sentence is beside the point."""
    if rows := [row for excerpt in selection.excerpts for row in looked_up(excerpt, query)]:
        return clip("약관의 표에 따르면 " + " / ".join(dict.fromkeys(rows)), room)
    groups = next(filter(None, map(_code_table, selection.excerpts)), {})
    if query.asking.wants("codes") and groups:
        return f"분류표의 질병코드: {DiseaseSet.of(codes for own in groups.values() for codes in own)}"
    if selection.term and _ONLY_POINTS.search(selection.excerpts[0].text) and groups:
        return f"분류표가 정한 질병: {joined(list(groups), room)}"
    wordings = [each for topic in query.topics for each in topic.paragraphs[: topic.in_lead]]
    several = len(wordings) > 1 or len(query.figures) > 1 or query.asking.wants("several") or "," in query.text
    wanted = _Wanted(weights, query.figures, query.negative, 2 if several else 1, wordings)
    if len(selection.variants) > 1:
        share = max(room // len(selection.variants), 110)
        return " ".join(f"▸{name}: {_lead([excerpt], wanted, '', share)}" for name, excerpt in selection.variants)
    lead = _lead(selection.excerpts, wanted, selection.term, room)
    return lead if settles(lead, query, selection, weights) else ""


def _code_table(excerpt: Excerpt) -> dict[str, list[CodeRange]]:
    """Only a whole table that excepts nothing can be summed up by its codes."""
    partial = not excerpt.whole or excerpt.clause.kind is ClauseKind.ROW or "제외" in excerpt.full_text
    return {} if partial else groups_of(excerpt.clause)


def _lead(excerpts: Sequence[Excerpt], wanted: _Wanted, term: str, room: int) -> str:
    def value(statement: _Statement) -> float:
        text = statement.text + " ".join(statement.items)
        gain = wanted.gain(text, said)
        elsewhere = not statement.excerpt.shares_article(excerpts[0])
        if elsewhere and (said or wanted.wordings) and not wanted.has_kind(statement.text):
            return -1
        gain -= 0.25 * elsewhere
        if said:
            return gain
        gain -= 0.3 * (passes_on(text) and not statement.items)
        gain -= 0.4 * ("예시" in text[:20]) + 0.12 * bool(not wanted.negative and _FORBIDS.search(statement.text))
        defining = term and re.search(re.escape(term) + "(?:이?라함은|이?란|이?라합니다)", letters(text))
        entry = term and glossary_lines(statement.excerpt.clause) and letters(text).startswith(term)
        opening = statement.excerpt is excerpts[0]
        gain += 0.6 * bool(defining or entry)
        return gain + 0.3 * opening - 0.2 * bool(PROVISO.match(text)) - 0.5 * (len(text) < 20)

    statements = [statement for excerpt in excerpts for statement in _statements(excerpt)]
    parts: dict[_Statement, str] = {}
    said = ""
    while statements and len(parts) < wanted.parts and room >= _LEAST_ROOM:
        best = max(statements, key=value)
        text = _shortened(best, wanted, room if not parts else room + 40)
        if parts and (value(best) < _WORTH_SAYING or wanted.gain(text, said) < _WORTH_SAYING):
            break
        statements.remove(best)
        parts[best] = text
        said, room = said + letters(text), room - len(text)
    if (proviso := _proviso_asked(list(parts), statements, wanted, said)) and len(proviso.text) <= room + _LEAST_ROOM:
        parts[proviso] = standalone(readable(proviso.text))
    ordered = sorted(parts, key=lambda statement: statement.position)
    lead = PROVISO.sub("", " ".join(parts[statement] for statement in ordered)).lstrip(", ")
    heading = next((each.excerpt.heading for each in ordered if each.excerpt.heading), "")
    unsaid = any(each.qualified for each in ordered) and not any(PROVISO.match(each.text) for each in ordered[1:])
    return " ".join(filter(None, (heading, lead, "(단서 있음)" if unsaid else "")))


def _proviso_asked(
    chosen: Sequence[_Statement], others: Sequence[_Statement], wanted: _Wanted, said: str
) -> _Statement | None:
    """The proviso of a chosen sentence, when it is what speaks of the rest of the question."""
    following = {(*each.position[:-1], each.position[-1] + 1) for each in chosen if each.qualified}
    provisos = (each for each in others if each.position in following and not each.items)
    return next((each for each in provisos if wanted.gain(each.text, said) >= _WORTH_SAYING / 2), None)


def _statements(excerpt: Excerpt) -> Iterator[_Statement]:
    headers = {row.id: table.children[0] for table in excerpt.clause.walk() for row in table.children}
    parents = {child.id: each for each in (*excerpt.passage.path, *excerpt.clause.walk()) for child in each.children}
    for clause in excerpt.clause.walk(asides=False):
        place = (clause.spans[0].page, clause.spans[0].start) if clause.spans else (0, 0)
        if clause.kind is ClauseKind.ROW and not clause.children:
            header = headers.get(clause.id, excerpt.header)
            if header is not clause:
                table = parents[clause.id].children
                rows = tuple(row_in_words(row, header) for row in table if row is not header and not row.children)
                yield _Statement(row_in_words(clause, header), excerpt, place, rows=rows)
        elif clause.kind not in (ClauseKind.ARTICLE, ClauseKind.SCHEDULE) or not clause.children:
            own = glossary_lines(clause) or sentences(tidy(clause.text).replace("\n", " "))
            opening = [index for index, each in enumerate(own) if _POINTS_TO_LIST.search(letters(each))]
            opening = opening[-1:] or (
                [len(own) - 1] if own and len(own[-1]) > 8 and not own[-1].endswith("다.") else []
            )
            for index, sentence in enumerate(own):
                qualified = any(PROVISO.match(each) for each in own[index + 1 : index + 2])
                items = _items(clause) if index in opening else ()
                if not items and _ONLY_A_CASE.search(sentence) and (rule := _rule_over(parents.get(clause.id))):
                    yield _Statement(rule, excerpt, (*place, index), (standalone(sentence).rstrip("."),), qualified)
                else:
                    yield _Statement(sentence, excerpt, (*place, index), items, qualified)


def _rule_over(parent: Clause | None) -> str:
    """The sentence that says what follows from the cases listed under it."""
    own = sentences(tidy(parent.text).replace("\n", " ")) if parent else []
    return next((each for each in reversed(own) if _POINTS_TO_LIST.search(letters(each))), "")


def _items(clause: Clause) -> tuple[str, ...]:
    items = [child for child in clause.children if child.label and child.kind is not ClauseKind.ASIDE]
    if not items and clause.children and clause.children[0].kind is ClauseKind.ASIDE:
        return tuple(_BOXED_ITEM.findall(clause.children[0].text))
    return tuple(
        standalone(own[0]).rstrip(".") for item in items if (own := sentences(tidy(item.text).replace("\n", " ")))
    )


def _shortened(statement: _Statement, wanted: _Wanted, room: int) -> str:
    text = standalone(readable(statement.text))
    if statement.items:
        return _with_items(text, statement.items, wanted, room)
    scale = statement.rows if len(text) <= _LONGEST_BAND and not statement.excerpt.defines else ()
    if len(alike := [row for row in scale if wanted.gain(row) >= wanted.gain(statement.text)]) > 1:
        # One band of a scale would pass for the whole rule.
        together = " / ".join(dict.fromkeys(standalone(readable(row)) for row in alike))
        return together if len(together) <= room else ""
    if len(text) > room // 2:
        text = without_remarks(text, _LIMITING_OR_LIST if statement.excerpt.defines else LIMITING)
    clauses = split_outside_brackets(_JOINT, text)
    if len(text) > room * 2 // 3 and len(clauses) > 1:
        best = clauses.index(max(clauses, key=wanted.gain))
        has_figure = any(figure.search(letters(clauses[best])) for figure in wanted.figures)
        if len(text) > room or (has_figure and wanted.gain(clauses[best]) >= wanted.gain(text) > 0.5):
            first = 0 if len(", ".join(clauses[: best + 1])) <= room // 2 else best
            text = (
                ("… " if first else "")
                + ", ".join(clauses[first : best + 1])
                + (" …" if best < len(clauses) - 1 else "")
            )
    return _window(text, wanted, room) if len(text) > room * 5 // 4 else text


def _window(text: str, wanted: _Wanted, room: int) -> str:
    """The stretch that holds the most of what is wanted; of equals, the last, where Korean puts the predicate."""
    starts = [0, *(space.end() for space in re.finditer(" ", text[: len(text) - room + 20]))]
    gains = [wanted.gain(text[start : start + room]) for start in starts]
    best = [start for start, gain in zip(starts, gains, strict=True) if gain == max(gains)]
    start = best[-1] if best[-1] == starts[-1] else best[len(best) // 2] if best[0] else 0
    return ("… " if start else "") + clip(text[start:], room + 20)


def _with_items(opening: str, items: Sequence[str], wanted: _Wanted, room: int) -> str:
    opening = without_remarks(opening).rstrip(".: ")
    if len(opening) > room // 3 and (ends := list(_CONDITION_ENDS.finditer(opening))):
        dropped, rest = opening[: ends[-1].end()], opening[ends[-1].end() :]
        opening = ("다음 경우에 " if _POINTS_TO_LIST.search(letters(dropped)) else "… ") + rest
    if len(opening) > room * 2 // 3:
        opening = _window(opening, wanted, room // 2)
    listed = [_GIVEN.sub("", without_remarks(readable(item))) for item in items]
    listed = [re.sub(r"(?:가|이)? ?되었을 ?(?:경우|때)$", "", item) for item in listed]
    left = room - len(opening) + 30
    if len(" / ".join(listed)) > left:
        listed = [_ITEM_PROVISO.sub(" (단서 있음)", item) for item in listed]
    if len(" / ".join(listed)) > left:
        listed.sort(key=lambda item: -wanted.gain(item, letters(opening)))
    return f"{opening}: {joined(listed, left, ' / ')}"
