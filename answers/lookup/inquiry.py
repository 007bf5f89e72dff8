"""One question put to one edition."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from answers.citing import cite_all
from answers.lookup.excerpts import Excerpt
from answers.lookup.query import Query, blank, read_query
from answers.lookup.ranking import Candidate, Ranking, rank
from answers.lookup.scope import Scope, scope_of
from answers.lookup.selection import Selection, select
from answers.lookup.showing import findings_of
from answers.result import Citation, Finding
from answers.understanding.editions import edition_spans
from answers.understanding.riders import RiderMention, find_riders
from answers.understanding.utterance import Utterance
from knowledge.ontology.ontology import Ontology
from knowledge.reader import PolicyReader
from policies.structure.tree import ClauseKind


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
        clauses = [
            clause.id
            for excerpt in excerpts
            for clause in excerpt.passage.path[
                -2 if excerpt.clause.kind is ClauseKind.ROW and len(excerpt.passage.path[-2].full_text) < 1000 else -1 :
            ]
        ]
        return cite_all(self.reader, clauses)


def inquiries_of(text: str, readers: Sequence[PolicyReader], ontology: Ontology) -> list[Inquiry]:
    said = Utterance(text)
    mentions = [find_riders(text, reader) for reader in readers]
    riders = sorted({(each.start, each.end) for own in mentions for each in own})
    products = [
        [span for span in edition_spans(said, reader.edition) if _names_product(said.text, span, riders, len(readers))]
        for reader in readers
    ]
    unnamed = blank(
        said.text,
        [
            *(span for own in products for span in own),
            *((each.start, each.end) for own in mentions for each in own if each.main),
        ],
    )
    inquiries = []
    for index, reader in enumerate(readers):
        own = _meant_for(mentions[index], products[index], [span for other in products for span in other])
        others = [span for span in riders if not any(each.start < span[1] and span[0] < each.end for each in own)]
        query = read_query(blank(unnamed, others), ontology, [(each.start, each.end) for each in own if not each.main])
        scope = scope_of(reader, [section for each in own for section in each.sections])
        inquiries.append(Inquiry(reader, query, scope, ontology, _label(reader, readers)))
    return inquiries


def _names_product(text: str, span: tuple[int, int], riders: Sequence[tuple[int, int]], readers: int) -> bool:
    """With one product chosen, a word of its name (연금, 간병) is more likely the subject than the product."""
    in_rider = any(start < span[1] and span[0] < end for start, end in riders)
    return not in_rider and (
        readers > 1 or span[0] == 0 and span[1] > 4 or text[span[1] :].startswith(("보험", "생명", "화재", "손"))
    )


def _meant_for(
    mentions: Sequence[RiderMention], own: Sequence[tuple[int, int]], everyone: Sequence[tuple[int, int]]
) -> list[RiderMention]:
    """In "A사 암진단비와 B사 재진단암진단비", each rider belongs to the product named just before it."""

    def owner(mention: RiderMention) -> tuple[int, int] | None:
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
