"""How the answer to a question changed between two editions of a product."""

import re
from collections.abc import Iterator, Sequence

from rapidfuzz import fuzz

from answers.citing import cite_all
from answers.lookup.changes import in_brief, in_context, is_rewritten, opening, overview
from answers.lookup.contrast import contrast_products
from answers.lookup.excerpts import Excerpt
from answers.lookup.inquiry import Inquiry
from answers.lookup.leads import LONGEST_LEAD, lead_of
from answers.lookup.novelty import came_or_went, only_in, place_of
from answers.lookup.pointers import pointer_to
from answers.lookup.prose import joined
from answers.lookup.ranking import Candidate
from answers.lookup.selection import RULE_FIGURE, Selection
from answers.lookup.single import ROOM
from answers.result import Answer, Citation, Finding, Step
from answers.revisions.changes import Change, ClauseChange
from answers.revisions.clauses import body_of, diff_article
from answers.revisions.pairing import name_of
from answers.wording import CAUTIOUS
from knowledge.extraction.text import without_brackets
from knowledge.reader import Passage
from knowledge.search.letters import letters, likeness, pairs
from policies.structure.tree import Section, SectionKind

_CANDIDATES = 8
_CHANGED = 1.12  # whoever asks what changed more likely means a paragraph that did
_SILENT = 0.6  # for each word of the question that an edition never prints
_MOST_IN_LEAD = 8  # changes; with more, the lead gives each edition's rule instead
_COUNTERPART = 0.3  # the least likeness
_RENAMED = 70  # of 100
_CITED = 4
_CHANGES_ROOM = 480  # characters for the marked changes; the two wordings get the rest


def contrast_editions(old: Inquiry, new: Inquiry) -> Answer:
    if not (new.query.words or new.query.topics):
        return overview(old, new)
    riders = list(_riders_changed(old, new))
    if not riders and (listed := came_or_went(old, new)):
        return listed
    sides = [
        (one, other, each) for one, other in ((new, old), (old, new)) for each in one.ranking.candidates[:_CANDIDATES]
    ]
    if not sides:
        return contrast_products([old, new])
    one, other, best = max(sides, key=lambda side: _worth(side[2], side[1]) * _SILENT ** len(side[0].ranking.absent))
    selection = one.selection(best)
    matched = [(excerpt, _counterpart(excerpt, other)) for excerpt in selection.excerpts]
    if matched[0][1] is None:  # rewritten beyond recognition: what that edition's same article says on the subject
        title = name_of(best.excerpt.passage.article.title)
        same = (
            each.excerpt for each in other.ranking.candidates if name_of(each.excerpt.passage.article.title) == title
        )
        matched[0] = (
            best.excerpt,
            min(same, key=lambda each: each.clause.label != best.excerpt.clause.label, default=None),
        )
    if not riders and (selection.confidence < CAUTIOUS or matched[0][1] is None):
        return only_in(one, other, newer=one is new) or contrast_products([old, new])
    if selection.confidence < CAUTIOUS:
        matched = []
    elif any(twin is None for _, twin in matched):  # what the other edition had in that paragraph's place
        pairs_there = ((_counterpart(each, one), each) for each in other.selection().excerpts)
        matched += [(own, twin) for own, twin in pairs_there if own]
    unique = {twin.clause.id: (own, twin) for own, twin in reversed(matched) if twin}
    paired = [(twin, own) if one is new else (own, twin) for own, twin in reversed(unique.values())]
    befores, afters = [before for before, _ in paired], [after for _, after in paired]
    compared = [(before.passage, after.passage) for before, after in paired]
    if (
        compared
        and not one.query.variants
        and (
            all(word.share_in(letters(best.excerpt.passage.article.title)) for word in one.query.words)
            or any(twin is None and own.shares_article(best.excerpt) for own, twin in matched)
        )
    ):
        compared = [
            (_article(compared[0][0]), _article(compared[0][1]))
        ]  # it asks about the whole article, or about a new paragraph
    changes = [
        change for pair in compared for change in sorted(diff_article(*pair), key=lambda each: -_relevance(each, one))
    ]
    named = [text for text, _ in riders]
    if paired and befores[0].heading != afters[0].heading:
        named.append(f"{befores[0].heading or '구분 없음'} → {afters[0].heading or '구분 없음'}")
    if not (changes or named):
        lead = f"두 판의 해당 조항은 같습니다. {_saying(one, selection, LONGEST_LEAD)}"
    elif named or (len(changes) <= _MOST_IN_LEAD and not is_rewritten(changes[0]) and _asks_change(one)):
        how = "달라졌습니다" if named or not _same_figures(befores, changes) else "숫자는 같고 문구가 달라졌습니다"
        lead = f"{old.label} → {new.label}, {how}: {joined([*named, *in_brief(changes)], 170, ' / ')}"
    else:
        sayings = (
            f"▸{each.label}: {_saying(each, Selection((excerpt,), 1), 120)}"
            for each, excerpt in ((old, befores[0]), (new, afters[0]))
        )
        lead = f"조항이 달라졌습니다. {' '.join(sayings)}"
    steps = [*map(Step, named), *_marked(changes)]
    room = (ROOM - len(lead) - sum(len(step.text) for step in steps)) // 2
    marked = [Finding(new.reader.edition.id, f"달라진 부분 ({old.label} → {new.label})", steps=tuple(steps))]
    citations = [*(each for _, cited in riders for each in cited), *new.citations(afters), *old.citations(befores)]
    for side in (new, old) if riders else ():
        citations += [each for section in side.scope.named[:1] for each in opening(side, section)]
    citations += cite_all(new.reader, [each.new for each in changes[:_CITED] if each.change is Change.ADDED])
    citations += cite_all(old.reader, [each.old for each in changes[:_CITED] if each.change is Change.REMOVED])
    return Answer(
        lead,
        max(selection.confidence, 0.8),
        findings=(*(marked if steps else ()), *old.findings(befores, room), *new.findings(afters, room)),
        citations=tuple(each for index, each in enumerate(citations) if not _within(each, citations[:index])),
    )


def _same_figures(befores: Sequence[Excerpt], changes: Sequence[ClauseChange]) -> bool:
    """The rule has figures, and no changed word holds one."""
    changed = (piece.text for change in changes for piece in change.pieces if piece.change)
    return any(RULE_FIGURE.search(each.full_text) for each in befores) and not re.search(r"\d", "".join(changed))


def _article(passage: Passage) -> Passage:
    return Passage(passage.section, passage.path[:1])


def _asks_change(inquiry: Inquiry) -> bool:
    return inquiry.query.asking.wants("difference")


def _within(citation: Citation, earlier: Sequence[Citation]) -> bool:
    return any(each.document == citation.document and set(citation.spans) <= set(each.spans) for each in earlier)


def _worth(candidate: Candidate, other: Inquiry) -> float:
    twin = _counterpart(candidate.excerpt, other)
    return candidate.score * (1 if twin and body_of(twin.clause) == body_of(candidate.excerpt.clause) else _CHANGED)


def _counterpart(excerpt: Excerpt, other: Inquiry) -> Excerpt | None:
    def place(passage: Passage) -> tuple[str, str]:
        return place_of(passage.section), name_of(passage.article.title)

    def resemblance(candidate: Candidate) -> float:
        alike = likeness(own, pairs(candidate.excerpt.full_text))
        terms = candidate.excerpt.defines
        if alike < _COUNTERPART or (terms and excerpt.defines and not _same_term(terms, excerpt.defines)):
            return 0
        section, title = place(candidate.excerpt.passage)
        variants = len(candidate.excerpt.variants & excerpt.variants)
        return (
            alike + 0.2 * (section == own_section) + 0.1 * (title == own_title) + 0.2 * variants + 0.3 * candidate.score
        )

    own, (own_section, own_title) = pairs(excerpt.full_text), place(excerpt.passage)
    best = max(other.ranking.candidates, key=resemblance, default=None)
    return best.excerpt if best and resemblance(best) else None


def _same_term(ones: frozenset[str], others: frozenset[str]) -> bool:
    """A term may be renamed a little (해지환급금, 해약환급금). Definitions of different terms are alike in all else."""
    return any(fuzz.ratio(one, other) >= _RENAMED for one in ones for other in others)


def _marked(changes: Sequence[ClauseChange]) -> Iterator[Step]:
    """A rewritten clause is not marked word by word: its two wordings follow."""
    room, left_out = _CHANGES_ROOM, 0
    for change in changes:
        text = in_context(change)
        if not letters(text):
            continue
        if is_rewritten(change) or len(text) > room:
            left_out += 1
        else:
            room -= len(text)
            yield Step(text, change.new or change.old)
    if left_out and room < _CHANGES_ROOM:
        yield Step(f"(그 밖에 {left_out}군데는 아래 두 조항을 비교하세요)")


def _riders_changed(old: Inquiry, new: Inquiry) -> Iterator[tuple[str, tuple[Citation, ...]]]:
    """The forms of the rider named that only one edition offers."""

    def stem(section: Section) -> str:
        return name_of(without_brackets(section.title))

    def riders(inquiry: Inquiry) -> list[Section]:
        return [section for section in inquiry.reader.sections() if section.kind is SectionKind.RIDER]

    stems = {stem(each) for inquiry in (old, new) for each in riders(inquiry) if each.id in inquiry.scope.named}
    for one, other, what in ((new, old, "추가"), (old, new, "삭제")):
        names = {name_of(section.title) for section in riders(other)}
        only = [each for each in riders(one) if stem(each) in stems and name_of(each.title) not in names]
        only.sort(key=lambda each: -sum(word.share_in(letters(each.title)) for word in new.ranking.weights))
        for section in only[:2]:
            yield f"특약 {what} 「{section.title}」", opening(one, section.id)


def _relevance(change: ClauseChange, inquiry: Inquiry) -> float:
    changed = letters(" ".join(piece.text for piece in change.pieces if piece.change))
    words = sum(weight * word.share_in(changed) for word, weight in inquiry.ranking.weights.items())
    return words + sum(bool(figure.search(changed)) for figure in inquiry.query.figures)


def _saying(inquiry: Inquiry, selection: Selection, room: int) -> str:
    return lead_of(inquiry.query, selection, inquiry.ranking.weights, room) or pointer_to(selection)
