"""An answer, as the page, the command and the API all show it."""

from dataclasses import dataclass
from enum import StrEnum

from policies.structure.tree import Span


class Verdict(StrEnum):
    PAYABLE = "payable"
    NOT_PAYABLE = "not_payable"
    NEEDS_INPUT = "needs_input"
    DISPUTED = "disputed"
    NOT_IN_DOCUMENT = "not_in_document"


class Status(StrEnum):
    ANSWERED = "answered"
    CAUTION = "caution"
    IN_REVIEW = "in_review"
    REFUSED = "refused"


@dataclass(frozen=True, slots=True)
class Bands:
    """The least confidence for each status but `refused`."""

    answered: float = 0.90
    caution: float = 0.75
    in_review: float = 0.60


@dataclass(frozen=True, slots=True)
class Citation:
    edition: int
    document: str  # the file's name
    section: str
    article: str  # 제4조(보험금의 지급사유) ②
    page: int
    quote: str
    spans: tuple[Span, ...]
    clause: str


@dataclass(frozen=True, slots=True)
class Step:
    text: str
    clause: str = ""  # matches `Citation.clause` when the answer cites it


@dataclass(frozen=True, slots=True)
class Finding:
    """What one coverage, or one edition, contributes to an answer."""

    edition: int
    title: str
    verdict: Verdict | None = None
    amount_won: int | None = None
    steps: tuple[Step, ...] = ()  # the working, or the deciding paragraphs
    conditions: tuple[Step, ...] = ()  # waits, reductions and limits that apply
    coverage: str = ""
    path: tuple[str, ...] = ()  # the way through the graph: disease, term, coverage
    by_model: bool = False  # a language model wrote its steps, and its title says so


@dataclass(frozen=True, slots=True)
class Choice:
    label: str
    reply: str  # asked as a follow-up


@dataclass(frozen=True, slots=True)
class Answer:
    lead: str  # one line, opening with the verdict and the amount
    confidence: float
    verdict: Verdict | None = None
    amount_won: int | None = None
    findings: tuple[Finding, ...] = ()
    notes: tuple[str, ...] = ()  # assumptions, disputes, and why confidence is low
    citations: tuple[Citation, ...] = ()  # best first
    choices: tuple[Choice, ...] = ()
    bands: Bands = Bands()  # those in force when it was given
    model: str = ""  # the language model that had a part in it
    faults: tuple[str, ...] = ()  # what the guards found, for reviewers; the planner never sees them
