"""What has been found so far for one event over all contracts."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from answers.contracts.held import HeldContract, Person
from answers.contracts.history import Earlier
from answers.reasoning.outcome import Doubt
from answers.result import Choice, Citation, Finding
from answers.understanding.question import Question
from answers.understanding.timing import Role
from knowledge.ontology.ontology import Ontology
from knowledge.reader import PolicyReader
from policies.figures.periods import Days


@dataclass(frozen=True, slots=True)
class Case:
    person: Person
    question: Question
    when: Days  # of the diagnosis, or else of the treatment
    readers: Mapping[int, PolicyReader]
    ontology: Ontology
    history: list[Earlier]

    @property
    def span(self) -> Days:
        """From the diagnosis to the treatment: a contract must have been in force throughout."""
        moments = [each for each in self.question.holdings[0].moments if each.role is not Role.EARLIER]
        days = [each.when for each in moments if isinstance(each.when, Days)]
        return Days(min(each.first for each in days), max(each.last for each in days))


@dataclass(frozen=True, slots=True)
class Unrelated:
    """A benefit for other diseases."""

    finding: Finding
    citations: list[Citation]
    distance: int  # from the disease to the nearest that it covers, in positions of the KCD


@dataclass(slots=True)
class Tally:
    findings: list[Finding] = field(default_factory=list)  # settled: paid or not
    unrelated: list[Unrelated] = field(default_factory=list)
    pending: list[Finding] = field(default_factory=list)  # need a fact, or are disputed
    citations: list[Citation] = field(default_factory=list)
    paying: dict[int, tuple[HeldContract, str]] = field(default_factory=dict)  # with a section that pays
    left_out: dict[str, list[str]] = field(default_factory=dict)  # reason: what it keeps out of the total
    ruled_out: dict[str, list[str]] = field(default_factory=dict)  # reason: what the certificate rules out
    conditional: list[str] = field(default_factory=list)  # paid if there is also surgery, a stay or a treatment
    needs: list[str] = field(default_factory=list)
    choices: list[Choice] = field(default_factory=list)
    doubts: list[Doubt] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    for_review: bool = False  # something was left out because its rules are in doubt
    indemnity_apart: bool = False  # indemnity is held, and there is no bill to work on

    def leave_out(self, name: str, reason: str) -> None:
        self.left_out.setdefault(reason, []).append(name)

    def rule_out(self, name: str, reason: str, *, certain: bool) -> None:
        (self.ruled_out if certain else self.left_out).setdefault(reason, []).append(name)
