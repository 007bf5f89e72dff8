"""Every exclusion of a contract or rider, in printed order. Nothing here is ranked or left out."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from answers.citing import cite_all
from answers.lookup.asking import asks_for
from answers.lookup.prose import clip, joined, readable, sentences, standalone, tidy, without_remarks
from answers.lookup.query import Query
from answers.lookup.scope import Scope
from answers.lookup.showing import LIMITING, clause_lines, heading_of
from answers.result import Answer, Finding, Step
from knowledge.extraction.exclusions import EXCLUSIONS_TITLE
from knowledge.reader import Passage, PolicyReader
from knowledge.search.letters import letters
from policies.structure.tree import Clause, ClauseKind

_ABOUT_THE_LIST = re.compile("보험금|보상|보장|지급|면책|제외|질병|상해|급여|의료비|의료|부지급|손해|사유")
_KINDS_OF_COVER = ("상해", "질병", "3대", "입원", "통원")
_UNLESS = re.compile(r"[.,]? ?(?:다만|그러나).*")


@dataclass(frozen=True, slots=True)
class _Listing:
    passage: Passage  # an exclusions article, or its row for one kind of cover
    borrowed: bool


def list_exclusions(reader: PolicyReader, query: Query, scope: Scope, label: str = "") -> Answer | None:
    """None when the question is about one thing that may be excluded, and not about the list."""
    if not asks_for("exclusions", query.subject):
        return None
    names = letters(" ".join(section.title for section in reader.sections() if section.id in scope.chain))
    if any(not (_ABOUT_THE_LIST.search(word.forms[0]) or word.forms[0] in names) for word in query.words):
        return None
    listings = list(_listings(reader, query, scope))
    if not listings:
        return None
    findings, items = [], []
    for listing in listings:
        passage = listing.passage
        kind = passage.clause.text if passage.clause.kind is ClauseKind.ROW else ""
        title = " ".join(filter(None, (label, heading_of(passage), kind, "(준용)" if listing.borrowed else "")))
        steps = [
            Step(without_remarks(line, LIMITING), part.id)
            for part in _parts(passage.clause)
            for line in clause_lines(part)
        ]
        findings.append(Finding(reader.edition.id, title, steps=tuple(steps)))
        items += _items(passage.clause)
    items = list(dict.fromkeys(items))
    source = f"{heading_of(listings[0].passage)} 준용: " if all(listing.borrowed for listing in listings) else ""
    lead = f"{source}보험금을 주지 않는 경우는 {joined(items, 170)}입니다. 예외는 아래 각 항목의 단서를 보세요."
    # Each listing's first paragraph is cited before any second one.
    parts = [(index, part.id) for listing in listings for index, part in enumerate(_parts(listing.passage.clause))]
    citations = cite_all(reader, (clause for _, clause in sorted(parts, key=lambda part: part[0] > 2)))
    notes = ("정의 조항의 제외 문구, 면책기간, 계약 전 알릴 의무 위반으로도 보험금을 못 받을 수 있습니다.",)
    return Answer(lead, 0.93, findings=tuple(findings), notes=notes, citations=citations)


def _listings(reader: PolicyReader, query: Query, scope: Scope) -> Iterator[_Listing]:
    """The nearest section with such articles, and those that they refer to. A rider's own list replaces a borrowed one."""
    titled = [article for article in scope.articles if EXCLUSIONS_TITLE.search(letters(article.title))]
    asked = letters(query.text)
    preferred = [
        section.id
        for section in reader.sections()
        if not scope.named and "비급여" in asked and "비급여" in letters(section.title)
    ]
    start = (preferred or scope.chain)[:1]
    borrowed = [section for section in scope.chain if section not in scope.named[1:]]
    section = next((each for each in (*start, *borrowed) if any(article.section == each for article in titled)), None)
    own = [article.id for article in titled if article.section == section]
    cited = [
        passage.article.id
        for article in own
        for reference in reader.references(article)
        if (passage := reader.passage(reference.targets[0])) and EXCLUSIONS_TITLE.search(letters(passage.article.title))
    ]
    for article in dict.fromkeys([*own, *cited]):
        if passage := reader.passage(article):
            yield from (_Listing(each, passage.section.id not in start) for each in _by_kind(passage, asked))


def _by_kind(article: Passage, asked: str) -> Sequence[Passage]:
    """Indemnity terms print one row of exclusions for each kind of cover."""
    rows = [
        Passage(article.section, (article.clause, row))
        for row in article.clause.walk()
        if row.kind is ClauseKind.ROW and row.children
    ]
    kinds = [kind for kind in _KINDS_OF_COVER if kind in asked]
    return [row for row in rows if all(kind in letters(row.clause.text) for kind in kinds)] or rows or [article]


def _parts(clause: Clause) -> list[Clause]:
    return [child for child in clause.children if child.kind is not ClauseKind.ASIDE]


def _items(clause: Clause) -> Iterator[str]:
    for part in _parts(clause):
        for item in [child for child in _parts(part) if child.label] or [part]:
            if text := tidy(item.text):
                short = _UNLESS.sub("", without_remarks(standalone(sentences(text)[0])))
                yield clip(readable(short).rstrip("."), 60)
