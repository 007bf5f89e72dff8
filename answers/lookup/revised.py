"""How the answer to a question changed between two editions of a product."""

import re
from collections.abc import Iterator, Sequence

from answers.citing import cite_all
from answers.lookup.contrast import contrast_products
from answers.lookup.excerpts import Excerpt
from answers.lookup.inquiry import Inquiry
from answers.lookup.leads import lead_of
from answers.lookup.prose import clip, joined, readable, tidy, unlabelled
from answers.lookup.ranking import Candidate
from answers.lookup.single import ROOM
from answers.result import Answer, Citation, Finding, Step
from answers.revisions.changes import Change, ClauseChange
from answers.revisions.clauses import body_of, diff_article
from answers.revisions.pairing import name_of
from answers.wording import CAUTIOUS
from knowledge.extraction.text import without_brackets
from knowledge.search.letters import letters, likeness, pairs
from policies.structure.tree import Section, SectionKind

_CANDIDATES = 8
_CHANGED = 1.15  # whoever asks what changed more likely means a paragraph that did
_COUNTERPART = 0.3  # the least likeness
_CONTEXT = 14  # characters shown on each side of a change
_MOST_CHANGES = 5


def contrast_editions(old: Inquiry, new: Inquiry) -> Answer:
    def worth(side: tuple[Inquiry, Inquiry, Candidate]) -> float:
        _, other, candidate = side
        twin = _counterpart(candidate.excerpt, other)
        return candidate.score * (1 if twin and body_of(twin.clause) == body_of(candidate.excerpt.clause) else _CHANGED)

    sides = [
        (one, other, each) for one, other in ((new, old), (old, new)) for each in one.ranking.candidates[:_CANDIDATES]
    ]
    if not sides:
        return contrast_products([old, new])
    one, other, best = max(sides, key=worth)
    selection = one.selection(best)
    matched = [(excerpt, _counterpart(excerpt, other)) for excerpt in selection.excerpts]
    riders = list(_riders_changed(old, new))
    if not riders and (selection.confidence < CAUTIOUS or matched[0][1] is None):
        return contrast_products([old, new])
    paired = [(twin, own) if one is new else (own, twin) for own, twin in matched if twin]
    changes = [change for before, after in paired for change in diff_article(before.passage, after.passage)]
    changes.sort(key=lambda change: -_relevance(change, one))
    steps = [
        *(Step(text) for text, _ in riders),
        *(Step(_marked(change), change.new or change.old) for change in changes[:_MOST_CHANGES]),
    ]
    if steps:
        brief = [*(text for text, _ in riders), *(each for change in changes for each in _brief(change))]
        lead = f"{old.label}에서 {new.label}으로 오면서 달라졌습니다: {joined(list(dict.fromkeys(brief)), 150)}."
    else:
        lead = f"두 판의 해당 조항은 같습니다. {lead_of(one.query, selection, one.ranking.weights)}"
    if len(changes) > _MOST_CHANGES:
        steps.append(Step(f"(그 밖에 달라진 곳 {len(changes) - _MOST_CHANGES}군데는 개정 비교 화면에서 확인하세요)"))
    findings = (
        [Finding(new.reader.edition.id, f"달라진 부분 ({old.label} → {new.label})", steps=tuple(steps))]
        if steps
        else []
    )
    room = max((ROOM - len(lead) - sum(len(step.text) for step in steps)) // 2, 300)
    befores, afters = _distinct([pair[0] for pair in paired]), _distinct([pair[1] for pair in paired])
    citations = [
        *(citation for _, cited in riders for citation in cited),
        *new.citations(afters),
        *old.citations(befores),
    ]
    return Answer(
        lead,
        max(selection.confidence, 0.8),
        findings=(*findings, *old.findings(befores, room), *new.findings(afters, room)),
        citations=tuple(dict.fromkeys(citations)),
    )


def _counterpart(excerpt: Excerpt, other: Inquiry) -> Excerpt | None:
    own, place = pairs(excerpt.full_text), excerpt.passage

    def resemblance(candidate: Candidate) -> float:
        passage = candidate.excerpt.passage
        alike = likeness(own, pairs(candidate.excerpt.full_text))
        same_section = name_of(passage.section.group + passage.section.title) == name_of(
            place.section.group + place.section.title
        )
        same_title = name_of(passage.article.title) == name_of(place.article.title)
        return alike + 0.2 * same_section + 0.1 * same_title + 0.1 * candidate.score if alike >= _COUNTERPART else 0

    best = max(other.ranking.candidates, key=resemblance, default=None)
    return best.excerpt if best and resemblance(best) else None


def _distinct(excerpts: Sequence[Excerpt]) -> list[Excerpt]:
    return list({excerpt.clause.id: excerpt for excerpt in excerpts}.values())


def _riders_changed(old: Inquiry, new: Inquiry) -> Iterator[tuple[str, tuple[Citation, ...]]]:
    """The forms of the rider named that only one edition offers."""

    def stem(section: Section) -> str:
        return name_of(without_brackets(section.title))

    def riders(inquiry: Inquiry) -> list[Section]:
        return [section for section in inquiry.reader.sections() if section.kind is SectionKind.RIDER]

    stems = {
        stem(section) for inquiry in (old, new) for section in riders(inquiry) if section.id in inquiry.scope.named
    }
    words = list(new.ranking.weights)
    for one, other, what in ((new, old, "추가"), (old, new, "삭제")):
        names = {name_of(section.title) for section in riders(other)}
        only = [each for each in riders(one) if stem(each) in stems and name_of(each.title) not in names]
        only.sort(key=lambda section: -sum(word.share_in(letters(section.title)) for word in words))
        for section in only[:2]:
            opening = [article.id for article in one.reader.articles(section.id) if article.label][:1]
            yield f"특약 {what} 「{section.title}」", cite_all(one.reader, opening)


def _relevance(change: ClauseChange, inquiry: Inquiry) -> float:
    changed = letters(" ".join(piece.text for piece in change.pieces if piece.change))
    words = sum(weight * word.share_in(changed) for word, weight in inquiry.ranking.weights.items())
    return (
        words
        + sum(bool(figure.search(changed)) for figure in inquiry.query.figures)
        + 0.1 * bool(re.search(r"\d", changed))
    )


def _brief(change: ClauseChange) -> Iterator[str]:
    """「3일」→「3영업일」"""
    pieces = [(piece.change, clip(readable(unlabelled(tidy(piece.text))), 45).strip(" ,.")) for piece in change.pieces]
    for index, (kind, text) in enumerate(pieces):
        following = pieces[index + 1] if index + 1 < len(pieces) else (None, "")
        if kind is Change.REMOVED:
            yield f"「{text}」→「{following[1]}」" if following[0] is Change.ADDED else f"「{text}」 삭제"
        elif kind is Change.ADDED and not (index and pieces[index - 1][0] is Change.REMOVED):
            yield f"「{text}」 추가"


def _marked(change: ClauseChange) -> str:
    """The changed words among their neighbours."""
    parts = []
    for index, piece in enumerate(change.pieces):
        text = " ".join(tidy(piece.text).split())
        if piece.change:
            parts.append(f"[{'삭제' if piece.change is Change.REMOVED else '추가'}: {clip(readable(text), 130)}]")
        elif len(text) <= 2 * _CONTEXT:
            parts.append(text)
        else:
            opening = text[:_CONTEXT].rpartition(" ")[0] if index else ""
            closing = text[-_CONTEXT:].partition(" ")[2] if index < len(change.pieces) - 1 else ""
            parts.append(f"{opening} … {closing}".strip())
    return " ".join(parts)
