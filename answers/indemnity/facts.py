"""An indemnity claim as typed facts. What the question did not say is None."""

from dataclasses import dataclass, field
from decimal import Decimal

from answers.indemnity.vocabulary import Topic
from answers.result import Choice
from answers.understanding.timing import Moment
from knowledge.indemnity.rules import Cause, Cost, Facility, Setting
from knowledge.rules.diseases import DiseaseSet


@dataclass(frozen=True, slots=True)
class Subject:
    """A topic as the question raised it."""

    topic: Topic
    spared_by: tuple[str, ...] = ()  # exceptions that the question meets, as the terms would print them
    plain: bool = False  # the question rules the exceptions out


@dataclass(frozen=True, slots=True)
class Line:
    """One line of the bill."""

    position: int
    name: str
    cost: Cost | None
    won: int | None = None  # each time
    times: int = 1
    setting: Setting | None = None
    pharmacy: bool = False
    with_pharmacy: bool = False  # one sum for the visit and its prescription
    unsorted: bool = False  # the question does not say 급여 or 비급여, and `cost` is being tried
    exempt_drug: bool = False
    subjects: tuple[Subject, ...] = ()


@dataclass(frozen=True, slots=True)
class Insured:
    """A limit from the customer's certificate."""

    won: int
    per_visit: bool = False
    cost: Cost | None = None
    edition: int | None = None
    pharmacy: bool = False  # per prescription


@dataclass(frozen=True, slots=True)
class Circumstances:
    """Facts that are tried both ways when unsaid, and asked for only if the result then differs."""

    setting: Setting | None = None
    cause: Cause | None = None
    cost: Cost | None = None  # of the lines that name none
    plan: str | None = None
    rider: int | None = None  # which of the benefits that are sold with different limits, from the highest
    severe: bool | None = None
    facility: Facility | None = None


@dataclass(frozen=True, slots=True)
class Claim:
    lines: tuple[Line, ...]
    known: Circumstances
    illness: str = ""
    diseases: DiseaseSet = field(default_factory=DiseaseSet)
    subjects: tuple[Subject, ...] = ()
    flags: frozenset[str] = frozenset()  # the names under `facts` in words.yaml
    insured: tuple[Insured, ...] = ()
    paid_before_won: int = 0
    times_before: int = 0
    stay_days: int | None = None
    national_rate: Decimal | None = None
    moments: tuple[Moment, ...] = ()
    assumptions: tuple[str, ...] = ()
    unread: tuple[str, ...] = ()  # what the question says that nothing understood
    unknown_nouns: tuple[str, ...] = ()  # those of `unread` that are mere words
    quoted: tuple[str, ...] = ()  # deductibles and ratios that the question takes for granted

    @property
    def priced(self) -> bool:
        return any(line.won is not None for line in self.lines)


class Undecided(Exception):
    """The terms as read do not settle the claim."""

    def __init__(self, reason: str, *clauses: str) -> None:
        super().__init__(reason)
        self.reason = reason
        self.clauses = clauses


class NeedsFact(Undecided):
    """The terms settle it once the planner answers `reason`."""

    def __init__(self, question: str, *clauses: str, replies: tuple[str, ...] = ()) -> None:
        super().__init__(question, *clauses)
        self.choices = tuple(Choice(reply, reply) for reply in replies)
