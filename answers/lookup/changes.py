"""Changes between editions in the plain text of an answer."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence

from answers.citing import cite_all
from answers.lookup.inquiry import Inquiry
from answers.lookup.prose import clip, joined, readable, tidy, unlabelled
from answers.result import Answer, Citation, Finding, Step
from answers.revisions.changes import Change, ClauseChange, SectionChange
from answers.revisions.diff import diff_editions
from knowledge.search.letters import letters

_CONTEXT = 16  # characters shown on each side of a change
_MOST_EDITS = 5  # in one clause; with more it reads better whole
_OVERVIEW_LINES = 10
_RIDERS_CITED = 2


def is_rewritten(change: ClauseChange) -> bool:
    return sum(piece.change is Change.ADDED for piece in change.pieces) > _MOST_EDITS


def in_brief(changes: Sequence[ClauseChange]) -> list[str]:
    """접수한 날부터 「3일 → 3영업일」 이내에. Within a clause, changed figures come first."""
    edits: list[str] = []
    for change in changes:
        own = list(_edits(change))
        edits += [text for text, _ in sorted(own, key=lambda edit: not re.search(r"\d", edit[1]))]
    return list(dict.fromkeys(edits))


def _edits(change: ClauseChange) -> Iterator[tuple[str, str]]:
    """Each with the words changed."""
    pieces = [(piece.change, readable(tidy(piece.text))) for piece in change.pieces]
    pieces = [(None, ""), *pieces, (None, ""), (None, "")]
    for index, (kind, text) in enumerate(pieces):
        if not kind or pieces[index - 1][0] or not letters(text):
            continue
        replaced = pieces[index + 1][0] is Change.ADDED
        words = clip(unlabelled(text), 50).strip(" ,.")
        if replaced:
            words += " → " + clip(pieces[index + 1][1], 50).strip(" ,.")
        edit = f"「{words}」" + ("" if replaced else " 삭제" if kind is Change.REMOVED else " 추가")
        if replaced and len(words) < 2 * _CONTEXT:
            edit = f"{_last_words(pieces[index - 1][1])} {edit} {_first_words(pieces[index + 2][1])}".strip(" ,")
        yield edit, words


def in_context(change: ClauseChange) -> str:
    parts = []
    for index, piece in enumerate(change.pieces):
        text = readable(tidy(piece.text))
        if piece.change:
            parts.append(f"[{'삭제' if piece.change is Change.REMOVED else '추가'}: {clip(text, 240)}]" if text else "")
        elif len(text) <= 2 * _CONTEXT:
            parts.append(text)
        else:
            parts += [
                _first_words(text) if index else "",
                "…",
                _last_words(text) if index < len(change.pieces) - 1 else "",
            ]
    return " ".join(filter(None, parts))


def _first_words(text: str) -> str:
    return text if len(text) <= _CONTEXT else text[:_CONTEXT].rpartition(" ")[0]


def _last_words(text: str) -> str:
    return text if len(text) <= _CONTEXT else text[-_CONTEXT:].partition(" ")[2]


def overview(old: Inquiry, new: Inquiry) -> Answer:
    """For "뭐가 달라졌어요?" about the whole product, or about the riders named."""
    named = bool(old.scope.named or new.scope.named)
    sections = [
        section
        for section in diff_editions(old.reader, new.reader).sections
        if not named or section.old in old.scope.named or section.new in new.scope.named
    ]
    lines = list(dict.fromkeys(_overview_lines(sections)))[:_OVERVIEW_LINES]
    first = [each.id for section in (new.scope.chain[:1]) for each in new.reader.articles(section)[:1]]
    arrived = [section for section in sections if section.change is Change.ADDED][:_RIDERS_CITED]
    left = [section for section in sections if section.change is Change.REMOVED][:_RIDERS_CITED]
    citations = (
        *(each for section in arrived for each in opening(new, section.new)),
        *(each for section in left for each in opening(old, section.old)),
        *cite_all(new.reader, [after for _, _, after in lines] if sections else first),
        *cite_all(old.reader, [before for _, before, _ in lines]),
    ) or cite_all(new.reader, first)
    if named and not any(each.edition == old.reader.edition.id for each in citations):
        citations += tuple(each for section in old.scope.named[:3] for each in opening(old, section))
    if not sections:
        return Answer(f"{old.label}과 {new.label}은 조 번호와 띄어쓰기 말고는 같습니다.", 0.9, citations=citations)
    counts = Counter(section.change for section in sections)
    totals = {
        "특약 추가": counts[Change.ADDED],
        "특약 삭제": counts[Change.REMOVED],
        "보장 조건 변경": sum(len(section.rules) for section in sections if section.change is Change.CHANGED),
        "조항 문구 변경": sum(len(section.clauses) for section in sections),
    }
    summary = ", ".join(f"{name} {count}건" for name, count in totals.items() if count) or "이름 변경"
    steps = tuple(Step(text, after or before) for text, before, after in lines)
    return Answer(
        f"{old.label} → {new.label}, 달라졌습니다: {summary}.",
        0.85,
        findings=(Finding(new.reader.edition.id, "주요 변경", steps=steps),),
        notes=("전체 내역은 약관의 개정 이력 화면에서 볼 수 있습니다.",),
        citations=citations,
    )


def opening(inquiry: Inquiry, section: str) -> tuple[Citation, ...]:
    """A section's first article, which stands for the section."""
    return cite_all(inquiry.reader, [article.id for article in inquiry.reader.articles(section) if article.label][:1])


def _overview_lines(sections: Sequence[SectionChange]) -> Iterator[tuple[str, str, str]]:
    """Text, old clause and new clause: riders first, then rules, then changed figures, then other wording."""
    for change, what in ((Change.ADDED, "추가된 특약"), (Change.REMOVED, "없어진 특약")):
        if titles := [section.title for section in sections if section.change is change]:
            yield f"{what}: {joined(titles, 140)}", "", ""
    changed = [section for section in sections if section.change is Change.CHANGED]
    for rule in (rule for section in changed for rule in section.rules):
        values = f"{clip(rule.before, 50)} → {clip(rule.after, 50)}"
        yield f"{rule.coverage} {rule.aspect}: {values}. {rule.meaning}", rule.old, rule.new
    clauses = [clause for section in changed for clause in section.clauses]
    clauses.sort(key=lambda clause: (clause.change is not Change.CHANGED, not _changes_figure(clause)))
    seen: set[str] = set()
    for clause in clauses[: 5 * _OVERVIEW_LINES]:
        edits = {words: text for text, words in _edits(clause) if words not in seen}
        seen.update(edits)
        if edits:
            yield (
                f"{clause.new_place or clause.old_place}: {joined(list(edits.values()), 110, ' / ')}",
                clause.old,
                clause.new,
            )


def _changes_figure(change: ClauseChange) -> bool:
    return any(
        piece.change and re.search(r"\d ?(?:영업일|개월|만 ?원|[일년회세%])", piece.text) for piece in change.pieces
    )
