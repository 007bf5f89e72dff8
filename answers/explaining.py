"""A stored answer arranged for its page: numbered citations, steps that point at them, and its path as a graph."""

from dataclasses import dataclass
from itertools import pairwise, zip_longest

from answers.models import VERDICT_NAMES
from answers.record import Record, Rows
from answers.result import Citation, Finding, Step
from answers.wording import DISCLAIMER
from knowledge.display.network import Kind, Network
from knowledge.reader import EditionInfo
from policies.figures.money import write_won
from policies.links import clause_url, source_url

PATHS_DRAWN = 4
CLAUSES_PER_PATH = 3
CLAUSES_COPIED = 6


@dataclass(frozen=True, slots=True)
class Cited:
    number: int
    citation: Citation
    url: str
    edition: EditionInfo
    rows: Rows

    @property
    def place(self) -> str:
        citation = self.citation
        product = "" if self.edition.product in citation.section else self.edition.product
        return f"{product} {citation.section} {citation.article}, {citation.page}쪽".lstrip()


@dataclass(frozen=True, slots=True)
class LinkedStep:
    text: str
    cited: Cited | None
    url: str


@dataclass(frozen=True, slots=True)
class Working:
    finding: Finding
    insurer: str
    steps: tuple[LinkedStep, ...]
    conditions: tuple[LinkedStep, ...]

    @property
    def verdict_name(self) -> str:
        return str(VERDICT_NAMES.get(self.finding.verdict or "", ""))


class Explanation:
    def __init__(self, record: Record) -> None:
        answer = record.answer
        self._text = record.text
        self._editions = {edition.id: edition for edition in record.editions}
        self.citations = [
            Cited(
                number,
                each,
                source_url(document, each.spans, each.quote) if document else "",
                self._editions[each.edition],
                rows or (),
            )
            for number, (each, document, rows) in enumerate(
                zip_longest(answer.citations, record.document_ids, record.tables), 1
            )
        ]
        self.editions = record.editions_used
        # The page sets the verdict and the amount in large type, so the lead need not open with them again.
        amount = f", {write_won(answer.amount_won)}" if answer.amount_won else ""
        opening = f"{VERDICT_NAMES.get(answer.verdict or '', '')}{amount}입니다. "
        self.lead = answer.lead.removeprefix(opening).removeprefix(opening.replace(", ", ", 합계 "))
        self.workings = [
            Working(
                finding,
                self._editions[finding.edition].insurer,
                self._linked(finding, finding.steps),
                self._linked(finding, finding.conditions),
            )
            for finding in answer.findings
        ]

    def copy(self) -> str:
        """The answer for a message to a customer: it names its clauses, and still ends with the disclaimer."""
        places = dict.fromkeys(f"- {each.place}" for each in self.citations[:CLAUSES_COPIED])
        sources = "\n".join(["[근거]", *places]) if places else ""
        return "\n\n".join(filter(None, [self._text.removesuffix(DISCLAIMER).rstrip(), sources, DISCLAIMER]))

    def path(self) -> Network:
        """From what was asked, through the policy's own terms and coverages, to the clauses."""
        network = Network()
        for working in [each for each in self.workings if each.finding.path][:PATHS_DRAWN]:
            finding = working.finding
            *diseases, coverage = finding.path
            # Two policies' 암 are two terms; only the disease that was asked about is common to them.
            nodes = [
                network.node(f"{finding.edition}:{name}" if depth else name, Kind.DISEASE, name)
                for depth, name in enumerate(diseases)
            ]
            product = self._editions[finding.edition].product
            nodes.append(network.node(f"{finding.edition}:{finding.coverage}", Kind.COVERAGE, coverage, detail=product))
            for source, target in pairwise(nodes):
                network.edge(source, target)
            cited = dict.fromkeys(step.cited for step in (*working.steps, *working.conditions) if step.cited)
            for each in list(cited)[:CLAUSES_PER_PATH]:
                citation = each.citation
                clause = network.node(
                    str(each.number), Kind.CLAUSE, citation.article, detail=citation.quote, url=each.url
                )
                network.edge(nodes[-1], clause)
        return network

    def _linked(self, finding: Finding, steps: tuple[Step, ...]) -> tuple[LinkedStep, ...]:
        own = {each.citation.clause: each for each in self.citations if each.citation.edition == finding.edition}
        return tuple(
            LinkedStep(step.text, own[step.clause], own[step.clause].url)
            if step.clause in own
            else LinkedStep(step.text, None, clause_url(finding.edition, step.clause) if step.clause else "")
            for step in steps
        )
