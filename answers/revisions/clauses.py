"""The clauses that differ between two printings of a section."""

from collections.abc import Iterator, Sequence

from answers.revisions.changes import Change, ClauseChange, Piece
from answers.revisions.pairing import name_of, own_words, pair_up, wording
from answers.revisions.words import mark_changes
from knowledge.reader import Passage
from policies.structure.tree import Clause, Section

_SHORTEST_BOX = 60  # letters
_SAME_ARTICLE, _SAME_CLAUSE = 60, 55  # the least likeness


def body_of(clause: Clause) -> str:
    """What an article or clause says, whatever its numbering and wherever its boxes were placed."""
    return "".join(wording(own_words(part)) for part in clause.walk())


def pair_articles(old: Sequence[Clause], new: Sequence[Clause]) -> list[tuple[Clause | None, Clause | None]]:
    return pair_up(old, new, [body_of, lambda article: name_of(article.title)], body_of, _SAME_ARTICLE)


def diff_clauses(old: Section, new: Section) -> Iterator[ClauseChange]:
    """The sections come with their clauses."""
    bodies = "".join(map(body_of, old.clauses)), "".join(map(body_of, new.clauses))
    for before, after in pair_articles(old.clauses, new.clauses) if bodies[0] != bodies[1] else ():
        if before and after:
            if body_of(before) != body_of(after):
                changes = diff_article(Passage(old, (before,)), Passage(new, (after,)))
                yield from (change for change in changes if not _box_moved(change, *bodies))
        elif before:
            yield _whole(Passage(old, (before,)), Change.REMOVED, before.full_text)
        elif after:
            yield _whole(Passage(new, (after,)), Change.ADDED, after.full_text)


def _box_moved(change: ClauseChange, old_body: str, new_body: str) -> bool:
    """A box is printed wherever the page has room, so the next printing may have it in another article."""
    runs = [wording(piece.text) for piece in change.pieces if piece.change]
    return all(len(run) >= _SHORTEST_BOX and old_body.count(run) == new_body.count(run) for run in runs)


def diff_article(old: Passage, new: Passage) -> Iterator[ClauseChange]:
    def words(passage: Passage) -> str:
        return wording(own_words(passage.clause))

    old_body, new_body = body_of(old.clause), body_of(new.clause)
    for before, after in pair_up(list(_parts(old)), list(_parts(new)), [words], words, _SAME_CLAUSE):
        if before and after:
            # Words that only moved to the next clause were split differently, not changed.
            if words(before) != words(after) and not (words(before) in new_body and words(after) in old_body):
                pieces = mark_changes(own_words(before.clause), own_words(after.clause))
                yield ClauseChange(Change.CHANGED, pieces, before.clause.id, after.clause.id, before.place, after.place)
        elif before and old_body.count(words(before)) > new_body.count(words(before)):
            yield _whole(before, Change.REMOVED, before.clause.text)
        elif after and new_body.count(words(after)) > old_body.count(words(after)):
            yield _whole(after, Change.ADDED, after.clause.text)


def _parts(passage: Passage) -> Iterator[Passage]:
    if wording(own_words(passage.clause)):
        yield passage
    for child in passage.clause.children:
        yield from _parts(Passage(passage.section, (*passage.path, child)))


def _whole(passage: Passage, change: Change, text: str) -> ClauseChange:
    pieces = (Piece(text, change),)
    if change is Change.ADDED:
        return ClauseChange(change, pieces, new=passage.clause.id, new_place=passage.place)
    return ClauseChange(change, pieces, old=passage.clause.id, old_place=passage.place)
