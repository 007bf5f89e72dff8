"""One question put to one edition."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise

from rapidfuzz.distance import LCSseq

from answers.citing import cite_all
from answers.lookup.asking import Asking
from answers.lookup.excerpts import Excerpt
from answers.lookup.query import Query, blank, read_query
from answers.lookup.ranking import Candidate, Ranking, rank
from answers.lookup.ruled import with_rules
from answers.lookup.scope import Scope, scope_of
from answers.lookup.selection import Selection, select
from answers.lookup.showing import findings_of
from answers.result import Citation, Finding
from answers.understanding.editions import company_spans, edition_spans
from answers.understanding.riders import RiderMention, find_riders
from answers.understanding.utterance import Utterance
from knowledge.ontology.ontology import Ontology
from knowledge.reader import PolicyReader
from knowledge.search.letters import letters
from policies.structure.insurers import without_insurer
from policies.structure.tree import ClauseKind, Section, SectionKind

Span = tuple[int, int]

_PRODUCT_ENDING = re.compile("보험|생명|화재|손|에서| ?약관")
# 치아보험, but not the other insurance that a policy speaks of.
_KIND_OF_PRODUCT = re.compile(
    r"(?<!\w)(?!(?:국민)?건강|의료|자동차|산재)([가-힣]{2,8})보험(?=(?:에서|[은이의에도을])?[은는]?(?!\w))"
)
_WORD = re.compile(r"(?<!\w)(\w{3,}?)(?:이?랑|하고|에서|[은는의과와])?(?!\w)")
_BARE_DISEASE = re.compile("(?:암|질환|질병|증|종양)$")
_ADVANCE = "선지급"  # it ends the name of some riders, and is asked about others
_SHORT_TABLE = 1000  # characters


@dataclass(frozen=True)
class Inquiry:
    reader: PolicyReader
    query: Query
    scope: Scope
    ontology: Ontology
    label: str = ""  # tells this edition from the others asked

    @cached_property
    def ranking(self) -> Ranking:
        return rank(self.reader, self.query, self.scope)

    def selection(self, best: Candidate | None = None) -> Selection:
        if not self.ranking.candidates:
            return Selection((), 0.0)
        return select(self.reader, self.query, self.scope, self.ranking, best or self.ranking.candidates[0])

    def findings(self, excerpts: Sequence[Excerpt], room: int) -> list[Finding]:
        return findings_of(self.reader.edition.id, excerpts, list(self.ranking.weights), room, self.label)

    def citations(self, excerpts: Sequence[Excerpt]) -> tuple[Citation, ...]:
        """A row is cited after its table, whose headings give it its meaning."""
        clauses = []
        for excerpt in excerpts:
            if excerpt.clause.kind is ClauseKind.ROW and len(excerpt.passage.path[-2].full_text) < _SHORT_TABLE:
                clauses.append(excerpt.passage.path[-2].id)
            clauses.append(excerpt.clause.id)
        return cite_all(self.reader, clauses)


def inquiries_of(text: str, readers: Sequence[PolicyReader], ontology: Ontology) -> list[Inquiry]:
    said = Utterance(text)
    mentions = [find_riders(text, reader) for reader in readers]
    superseded = _superseded(said.text, [each for own in mentions for each in own])
    mentions = [[each for each in own if not _overlaps((each.start, each.end), superseded)] for own in mentions]
    riders = sorted({(each.start, each.end) for own in mentions for each in own if not each.main})
    products = [_product_spans(said, reader, riders, several=len(readers) > 1) for reader in readers]
    everyone = [span for own in products for span in own]
    unnamed = blank(
        said.text, [*everyone, *superseded, *((each.start, each.end) for own in mentions for each in own if each.main)]
    )
    meant = [_meant_for(own, spans, everyone) for own, spans in zip(mentions, products, strict=True)]
    named = [[section for each in own for section in each.sections] for own in meant]
    main = [[each.id for each in reader.sections() if each.kind is SectionKind.MAIN] for reader in readers]
    if one_product(readers) and any(set(own) & set(ids) for own, ids in zip(named, main, strict=True)):
        named = [own if set(own) & set(ids) else ids for own, ids in zip(named, main, strict=True)]  # like with like
    inquiries = []
    for reader, own, sections in zip(readers, meant, named, strict=True):
        spans = [(each.start, each.end) for each in own if not each.main]
        others = [span for span in riders if not _overlaps(span, spans)]
        # A bare disease can point to its rider and still be the subject of the question.
        spans = [span for span in spans if not _BARE_DISEASE.search(said.text, *span)]
        if not any(_ADVANCE in each.title for each in reader.sections() if each.id in sections):
            spans = [(start, start + len(said.text[start:end].removesuffix(_ADVANCE))) for start, end in spans]
        query = read_query(blank(unnamed, others), ontology, spans)
        scope = scope_of(reader, _of_variant(reader, sections, query))
        inquiries.append(Inquiry(reader, with_rules(query, reader, scope), scope, ontology, _label(reader, readers)))
    return inquiries


def _of_variant(reader: PolicyReader, named: Sequence[str], query: Query) -> list[str]:
    """Of the sections that a name fits, those in the set of terms asked about (1종); a main contract first."""

    def name(section: Section) -> str:
        return re.sub("(?:보장)?(?:특별약관|보통약관)?$", "", letters(section.title))

    sections = {section.id: section for section in reader.sections()}
    names = [name(sections[each]) for each in named]
    asked = [each for each in sections.values() if any(variant in each.group for variant in query.variants)]
    fitting = [each for each in asked if name(each) in names]
    fitting.sort(key=lambda each: (each.kind is not SectionKind.MAIN, names.index(name(each))))
    return [each.id for each in fitting] or list(named)


def _superseded(text: str, mentions: Sequence[RiderMention]) -> list[Span]:
    """What a follow-up replaces of the questions before it: their rider, their subject, or both."""
    last = text.rfind("\n")
    if last < 0:
        return []
    earlier = sorted({(each.start, each.end) for each in mentions if each.start < last})
    new_rider = any(each.start > last for each in mentions)
    asking = Asking(text[last:])
    if not (asking.topics() or asking.wants("definition") or asking.wants("exclusions")):
        return earlier if new_rider else []
    kept = [(0, 0), *(() if new_rider else earlier), (last, last)]
    return [(end, start) for (_, end), (start, _) in pairwise(kept) if end < start]


def _overlaps(span: Span, others: Sequence[Span]) -> bool:
    return any(start < span[1] and span[0] < end for start, end in others)


def _product_spans(said: Utterance, reader: PolicyReader, riders: Sequence[Span], *, several: bool) -> list[Span]:
    """With one product chosen, a word of its name (연금, 간병) is more likely the subject than the product."""
    spans = [
        (start, end)
        for start, end in edition_spans(said, reader.edition)
        if several or (start == 0 and end > 4) or _PRODUCT_ENDING.match(said.text, end)
    ]
    spans += [
        kind.span()
        for kind in _KIND_OF_PRODUCT.finditer(said.text)
        if kind[1] in letters(reader.edition.product) and not _overlaps(kind.span(), spans)
    ]
    spans += [span for span in company_spans(said) if _is_insurer(said.text[slice(*span)])]
    product = letters(reader.edition.product)
    has_main = any(each.kind is SectionKind.MAIN for each in reader.sections())  # a rider is named after its subject
    for word in _WORD.finditer(said.text):
        short = letters(word[1])
        opens = has_main and not word.start() and len(short) > 3 and short in product
        if opens or (several and LCSseq.similarity(short, product) == len(short)):
            spans.append(word.span(1))  # a shortening of the product's name
    return [span for span in spans if not _overlaps(span, riders)]


def _is_insurer(name: str) -> bool:
    return not without_insurer(letters(name))


def _meant_for(mentions: Sequence[RiderMention], own: Sequence[Span], everyone: Sequence[Span]) -> list[RiderMention]:
    """In "A사 암진단비와 B사 재진단암진단비", each rider belongs to the product named just before it."""

    def owner(mention: RiderMention) -> Span | None:
        return max((span for span in everyone if span[1] <= mention.start), default=None)

    mine = [mention for mention in mentions if owner(mention) in own]
    return mine or list(mentions)


def _label(reader: PolicyReader, readers: Sequence[PolicyReader]) -> str:
    """The fewest words that tell the editions apart."""
    if len(readers) == 1:
        return ""
    editions, own = [each.edition for each in readers], reader.edition
    version = f"{own.edition}판" if own.edition else "판매월 미상"
    if one_product(readers):
        return version
    if own.insurer and sum(each.insurer == own.insurer for each in editions) == 1:
        return own.insurer
    return own.product if sum(each.product == own.product for each in editions) == 1 else f"{own.product} {version}"


def one_product(readers: Sequence[PolicyReader]) -> bool:
    return len({(each.edition.insurer, each.edition.product_key or each.edition.product) for each in readers}) == 1
