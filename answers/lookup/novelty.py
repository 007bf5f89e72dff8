"""What one edition has and the other lacks."""

import re
from collections.abc import Iterator
from dataclasses import replace

from answers.citing import cite_all
from answers.lookup.inquiry import Inquiry
from answers.lookup.prose import clip, joined, readable, tidy, unlabelled
from answers.lookup.showing import heading_of
from answers.lookup.single import ROOM, answer_one
from answers.result import Answer, Finding, Step
from answers.revisions.changes import Change
from answers.revisions.clauses import diff_article, pair_articles
from answers.revisions.pairing import name_of
from answers.wording import CAUTIOUS
from knowledge.reader import Passage
from knowledge.search.letters import letters
from policies.structure.tree import Clause, ClauseKind, Section, SectionKind

_ARTICLES = 8  # of those that search ranks first
_MOST_LINES = 10
_CHANGE = re.compile("추가$|신규|없어|사라|삭제|빠[진졌]|폐지")  # such a word asks the question and is not its subject
_LEAD, _HEAD = 170, 36  # characters


def only_in(one: Inquiry, other: Inquiry, *, newer: bool) -> Answer | None:
    """An article that answers the question, when the other edition has none of its title and no other answer."""
    selection = one.selection()
    if selection.confidence < CAUTIOUS or other.selection().confidence >= CAUTIOUS:
        return None
    title = name_of(selection.excerpts[0].passage.article.title)
    if not other.reader.edition.complete or any(name_of(each.title) == title for each in other.scope.articles):
        return None
    answer = answer_one(one)
    lead = f"{one.label}에만 있고 {other.label}에는 없는 조항입니다"
    if one.reader.edition.edition and other.reader.edition.edition:
        lead += "(신설)" if newer else "(삭제)"
    return replace(answer, lead=f"{lead}. {answer.lead}", confidence=min(answer.confidence, 0.85))


def came_or_went(old: Inquiry, new: Inquiry) -> Answer | None:
    """For "새로 생긴 펀드가 있어요?": the whole clauses on that subject that were added, or that were removed."""
    asking = new.query.asking
    if asking.wants("added") == asking.wants("removed"):
        return None
    one, other, what = (new, old, "새로 생긴") if asking.wants("added") else (old, new, "없어진")
    subject = [word for word in one.query.words if not _CHANGE.match(word.forms[0])]
    found = [
        passage
        for passage in _unmatched(one, other)
        if all(word.share_in(letters(passage.article.title + passage.clause.text)) for word in subject)
    ]
    # A new entry of a list is a new thing. A new sentence more often only rewords a rule.
    found.sort(key=lambda passage: passage.clause.kind not in (ClauseKind.ITEM, ClauseKind.ROW, ClauseKind.ARTICLE))
    found = found[:_MOST_LINES]
    if not (subject and found):
        return None
    steps: dict[str, list[Step]] = {}
    for passage in found:
        text = clip(readable(tidy(passage.clause.full_text)), min(ROOM // (len(found) + 2), 300))
        steps.setdefault(f"{one.label} · {heading_of(passage)}", []).append(Step(text, passage.clause.id))
    heads = [clip(readable(unlabelled(tidy(each.clause.text)).partition("\n")[0]), _HEAD) for each in found]
    return Answer(
        f"{new.label}에서 {what} 내용: {joined(heads, _LEAD, ' / ')}",
        0.85,
        findings=tuple(Finding(one.reader.edition.id, title, steps=tuple(own)) for title, own in steps.items()),
        citations=cite_all(one.reader, [passage.clause.id for passage in found]),
    )


def _unmatched(one: Inquiry, other: Inquiry) -> Iterator[Passage]:
    """The articles and clauses of `one` that `other` has in no wording."""
    ranked = list(dict.fromkeys(each.excerpt.passage.article.id for each in one.ranking.candidates))
    paired: dict[str, list[tuple[Clause | None, Clause | None]]] = {}
    for article in filter(None, map(one.reader.passage, ranked[:_ARTICLES])):
        sections = [each for each in other.reader.sections() if place_of(each) == place_of(article.section)]
        if not sections:
            continue
        if (section := article.section.id) not in paired:
            paired[section] = pair_articles(other.reader.articles(sections[0].id), one.reader.articles(section))
        if twin := next((theirs for theirs, own in paired[section] if own and own.id == article.clause.id), None):
            changes = diff_article(Passage(sections[0], (twin,)), article)
            added = {each.new for each in changes if each.change is Change.ADDED}
            parts = (one.reader.passage(part.id) for part in article.clause.walk(asides=False) if part.id in added)
            yield from (part for part in parts if part and part.path[-2:][0].id not in added)
        elif other.reader.edition.complete:
            yield article


def place_of(section: Section) -> str:
    """The same in every edition. A main contract's title is not: it carries the edition's number."""
    return name_of(section.group + ("" if section.kind is SectionKind.MAIN else section.title))
