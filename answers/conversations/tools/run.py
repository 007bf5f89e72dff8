from collections.abc import Collection, Sequence
from dataclasses import dataclass, field

from django.utils.translation import gettext as _

from accounts.models import User
from answers.actions import ProductNeeded, ask
from answers.citing import cite
from answers.conversations.results import Result, Source
from answers.conversations.routing.router import Route
from answers.demo.catalogue import demo_policies
from answers.models import Question
from answers.result import Citation
from knowledge.documents import document_ids
from knowledge.graph.reader import open_readers
from knowledge.library.models import Passage
from knowledge.reader import EditionInfo, PolicyReader
from policies.links import source_url
from policies.models import Edition
from policies.models.catalogue import EditionQuerySet


@dataclass
class Run:
    """One request on its way through its tools."""

    user: User | None
    text: str
    route: Route
    products: Sequence[Edition]  # chosen, or else named
    chosen: bool
    files: Collection[str] = ()
    follows: Question | None = None
    before: Result | None = None  # the last turn's result
    results: list[Result] = field(default_factory=list)
    question: Question | None = None

    def ask(self) -> None:
        """At most once, whichever tools need it."""
        if self.question is None:
            editions = [each.pk for each in self.products] if self.chosen else []
            self.question = ask(self.user, self.route.question, editions, self.follows, files=self.files)

    def readers(self, editions: Sequence[Edition]) -> Sequence[PolicyReader]:
        return open_readers(editions, self.files or None, agency=self.user.agency_id if self.user else None)

    def product_needed(self, message: str) -> ProductNeeded:
        refusal = ProductNeeded(catalogue_of(self.user))
        if refusal.choices.exists():
            refusal.message = message
        return refusal


def catalogue_of(user: User | None) -> EditionQuerySet:
    editions = Edition.objects.visible_to(user) if user else Edition.objects.catalogue()
    return editions.select_related("product__insurer").order_by("pk")


def product_name(edition: EditionInfo) -> str:
    version = f" ({edition.edition})" if edition.edition else ""
    return f"{edition.insurer} {edition.product}{version}"


def fictional_warning(*editions: EditionInfo) -> str:
    invented = {policy.insurer for policy in demo_policies()}
    return _("가상 상품") if any(edition.insurer in invented for edition in editions) else ""


class Sources:
    """Numbers what a result cites, in the order of first use."""

    def __init__(self, readers: Sequence[PolicyReader] = ()) -> None:
        self._numbers: dict[Source, int] = {}
        self._documents = document_ids(reader.edition.id for reader in readers)

    def all(self) -> tuple[Source, ...]:
        return tuple(self._numbers)

    def clause(self, reader: PolicyReader, clause: str) -> int:
        """0 when there is none to cite."""
        citation = cite(reader, clause) if clause else None
        return self.citation(reader.edition, citation) if citation else 0

    def citation(self, edition: EditionInfo, cited: Citation) -> int:
        document = self._documents.get((cited.edition, cited.document))
        section = "" if edition.product in cited.section else cited.section
        place = " ".join(f"{product_name(edition)} {section} {cited.article}, {cited.page}쪽".split())
        url = source_url(document, cited.spans, cited.quote) if document else ""
        return self._number(Source(place, url, cited.document, cited.quote, cited.page, cited.section, cited.article))

    def passage(self, passage: Passage) -> int:
        reference = passage.reference
        place = f"{reference.title}, {passage.place}"
        return self._number(Source(place, reference.get_absolute_url(), reference.title, passage.text, passage.page))

    def _number(self, source: Source) -> int:
        return self._numbers.setdefault(source, len(self._numbers) + 1)
