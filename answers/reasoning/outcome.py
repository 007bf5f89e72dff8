"""What one coverage does for one claim, gathered as the rules are applied."""

from dataclasses import dataclass, field

from answers.result import Choice, Step, Verdict
from answers.understanding.figures import Measure
from knowledge.rules.coverage import Coverage

CERTAIN = 0.97
SOME_DOUBT = 0.85  # shown, with a caution
MUCH_DOUBT = 0.65  # withheld
CRITERIA_MET = "약관의 기준을 충족합니다"


@dataclass(frozen=True, slots=True)
class Doubt:
    ceiling: float  # confidence can be no higher
    note: str
    clauses: tuple[str, ...] = ()  # that it arises from


@dataclass(frozen=True, slots=True)
class Need:
    """A fact that the planner has to supply."""

    name: str
    choices: tuple[Choice, ...] = ()


@dataclass(slots=True)
class Outcome:
    coverage: Coverage
    refusal: str = ""  # why nothing is paid
    out_of_scope: bool = False  # the coverage is for something else altogether
    firm: bool = False  # refused for what the disease or the circumstance is, whatever the times and sums
    disputed: bool = False
    amount_won: int | None = None
    term: str = ""
    steps: list[Step] = field(default_factory=list)
    deciding: list[str] = field(default_factory=list)  # clauses to cite first
    needs: list[Need] = field(default_factory=list)
    doubts: list[Doubt] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    measures: list[Measure] = field(default_factory=list)  # that a rule has weighed

    @property
    def verdict(self) -> Verdict:
        if self.disputed:
            return Verdict.DISPUTED
        if self.refusal:
            return Verdict.NOT_PAYABLE
        return Verdict.NEEDS_INPUT if self.needs else Verdict.PAYABLE

    def refuse(self, reason: str, *clauses: str, out_of_scope: bool = False) -> None:
        self.refusal, self.out_of_scope = reason, out_of_scope
        self.steps.append(Step(reason, clauses[0]))
        self.deciding[:0] = clauses

    def need(self, name: str, clause: str, *replies: str) -> None:
        if all(need.name != name for need in self.needs):
            self.needs.append(Need(name, tuple(Choice(reply, reply) for reply in replies)))
        self.deciding.append(clause)

    def doubt(self, ceiling: float, note: str, *clauses: str) -> None:
        if not clauses or all((each.ceiling, each.clauses) != (ceiling, clauses) for each in self.doubts):
            self.doubts.append(Doubt(ceiling, note, clauses))
        self.deciding += clauses
