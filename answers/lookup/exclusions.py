"""Every exclusion of a contract or rider, in printed order. Nothing here is ranked or left out."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from answers.citing import cite_all
from answers.lookup.inquiry import Inquiry
from answers.lookup.prose import clip, joined, readable, sentences, standalone, tidy, without_remarks
from answers.lookup.scope import Scope, scope_of
from answers.lookup.showing import LIMITING, clause_lines, heading_of
from answers.result import Answer, Finding, Step
from knowledge.extraction.exclusions import EXCLUSIONS_TITLE
from knowledge.reader import Passage, PolicyReader
from knowledge.search.letters import letters
from policies.structure.tree import Clause, ClauseKind, SectionKind

_ABOUT_THE_LIST = re.compile("보험금|보상|보장|지급|면책|제외|질병|상해|급여|의료|손해|사유|입원|통원|안")
_KINDS_OF_COVER = ("상해", "질병", "3대", "입원", "통원")
_KIND_HEADING = re.compile(r"\d*(?:상해|질병|3대|종합).{0,10}(?:급여|입원|통원|의료비|형)")
_PROVISO = re.compile(r"[.,]? ?(?:다만|그러나|단,).*")
_CODES = re.compile(r"^\([A-Z]\d\d")
_ONLY_REFERS = re.compile("^회사는.{0,12}(?:보통약관|주계약)")  # to a list that is shown too
_CITED_FIRST = 3  # paragraphs of each listing, so that a long one does not push the next out of sight
_NOTE = "정의 조항의 제외 문구, 면책기간, 계약 전 알릴 의무 위반으로도 보험금을 못 받을 수 있습니다."


@dataclass(frozen=True, slots=True)
class _Listing:
    passage: Passage  # an exclusions article, or its row for one kind of cover
    borrowed: bool

    @property
    def paragraphs(self) -> list[Clause]:
        return _parts(self.passage.clause)

    @property
    def title(self) -> str:
        kind = _kind_of(self.passage.clause) if len(self.passage.path) > 1 else ""
        return " ".join(filter(None, (heading_of(self.passage), kind, "(준용)" if self.borrowed else "")))


def list_exclusions(inquiry: Inquiry, room: int) -> Answer | None:
    """None when the question is about one thing that may be excluded, and not about the list."""
    reader, query = inquiry.reader, inquiry.query
    scope = _scope_meant(inquiry) if query.asking.wants("exclusions") else None
    listings = list(_listings(reader, scope, letters(query.text))) if scope else []
    if not listings:
        return None
    steps = [_in_full(listing) for listing in listings]
    if sum(len(step.text) for own in steps for step in own) > room:
        listed: set[str] = set()
        steps = [list(_in_brief(listing, listed)) for listing in listings]
    findings = [
        Finding(reader.edition.id, " · ".join(filter(None, (inquiry.label, listing.title))), steps=tuple(own))
        for listing, own in zip(listings, steps, strict=True)
    ]
    items = [_head(item) for listing in listings for paragraph in listing.paragraphs for item in _items(paragraph)]
    items = [item for item in items if not (len(listings) > 1 and _ONLY_REFERS.search(item))] or items
    heads = list(dict.fromkeys(clip(item.removeprefix("피보험자가 "), 45) for item in items))
    source = f"{heading_of(listings[0].passage)} 준용. " if all(listing.borrowed for listing in listings) else ""
    lead = f"{source}보험금을 주지 않는 경우는 {len(heads)}가지입니다: {joined(heads, room // 10, ' / ')}."
    cited = [(index >= _CITED_FIRST, part.id) for each in listings for index, part in enumerate(each.paragraphs)]
    citations = cite_all(reader, (clause for _, clause in sorted(cited, key=lambda each: each[0])))
    return Answer(lead, 0.93, findings=tuple(findings), notes=(_NOTE,), citations=citations)


def _scope_meant(inquiry: Inquiry) -> Scope | None:
    """Any other word of the question must name the cover, as 배상책임 or 비급여 does."""
    query, scope, sections = inquiry.query, inquiry.scope, inquiry.reader.sections()
    words = [word.forms[0] for word in query.words if not _ABOUT_THE_LIST.search(word.forms[0])]
    words += ["비급여"] if "비급여" in query.asking.letters and not scope.named else []
    if all(any(word in letters(each.title) for each in sections if each.id in scope.chain) for word in words):
        return scope
    riders = [each for each in sections if each.kind is SectionKind.RIDER and not scope.named]
    titled = [each for each in riders if all(word in letters(each.title) for word in words)]
    if titled:
        return scope_of(inquiry.reader, [min(titled, key=lambda each: len(each.title)).id])
    return scope if words == ["비급여"] else None


def _listings(reader: PolicyReader, scope: Scope, asked: str) -> Iterator[_Listing]:
    """The nearest section's articles and those that they refer to: a rider's own list replaces a borrowed one."""
    titled = [article for article in scope.articles if EXCLUSIONS_TITLE.search(letters(article.title))]
    main = [section.id for section in reader.sections() if section.kind is SectionKind.MAIN]
    chain = [section for section in scope.chain if section not in scope.named[1:]] or main
    section = next((each for each in chain if any(article.section == each for article in titled)), None)
    own = [article.id for article in titled if article.section == section]
    targets = (reader.passage(reference.targets[0]) for article in own for reference in reader.references(article))
    cited = [each.article.id for each in targets if each and EXCLUSIONS_TITLE.search(letters(each.article.title))]
    for passage in filter(None, map(reader.passage, dict.fromkeys([*own, *cited]))):
        borrowed = passage.section.id != chain[0] and passage.section.kind is not SectionKind.SCHEDULES
        yield from (_Listing(each, borrowed) for each in _by_kind(passage, asked))


def _by_kind(article: Passage, asked: str) -> Sequence[Passage]:
    """Indemnity terms print one list of exclusions for each kind of cover, as a row or under a heading."""
    lists = [part for part in article.clause.walk(asides=False) if part is not article.clause and _kind_of(part)]
    kinds = [kind for kind in _KINDS_OF_COVER if kind in asked]
    fitting = [part for part in lists if all(kind in letters(_kind_of(part)) for kind in kinds)]
    return [Passage(article.section, (article.clause, part)) for part in fitting or lists] or [article]


def _kind_of(clause: Clause) -> str:
    heading = " ".join(clause.cells[:-1]) if clause.kind is ClauseKind.ROW else clause.text
    return heading if clause.children and _KIND_HEADING.fullmatch(letters(heading)) else ""


def _in_full(listing: _Listing) -> list[Step]:
    return [
        Step(without_remarks(line, LIMITING), part.id) for part in listing.paragraphs for line in clause_lines(part)
    ]


def _in_brief(listing: _Listing, listed: set[str]) -> Iterator[Step]:
    """Each item by its opening words. One that an earlier listing has is only counted."""
    for paragraph in listing.paragraphs:
        items = _items(paragraph)
        heads = [_head(item) + (" (단서 있음)" if _PROVISO.search(item.full_text) else "") for item in items]
        new = [head for head in heads if letters(head) not in listed]
        listed.update(map(letters, heads))
        if items != [paragraph]:
            repeated = f" (앞에 적은 {len(heads) - len(new)}가지 포함)" if len(new) < len(heads) else ""
            yield Step(without_remarks(readable(tidy(paragraph.text))) + repeated, paragraph.id)
        yield from (Step(head, paragraph.id) for head in new)


def _parts(clause: Clause) -> list[Clause]:
    return [child for child in clause.children if child.kind is not ClauseKind.ASIDE and tidy(child.full_text)]


def _items(paragraph: Clause) -> list[Clause]:
    return [child for child in _parts(paragraph) if child.label] or [paragraph]


def _head(item: Clause) -> str:
    opening = without_remarks(standalone(readable(sentences(tidy(item.full_text))[0])), _CODES)
    head = _PROVISO.sub("", opening).rstrip(".")
    if re.search("다음|아래", head) and item.children:
        head += ": " + ", ".join(_head(part) for part in _parts(item))
    return head
