"""What a person holds of each standard coverage, against what is needed."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from datetime import date

from answers.contracts.bills import settings_named
from answers.contracts.facts import facts_of
from answers.contracts.held import HeldContract, HeldRider, Person
from answers.contracts.history import Earlier, earlier_claims, used_up
from answers.contracts.standards import (
    INDEMNITY,
    Standard,
    TypicalCase,
    applies,
    code_by_name,
    least_payment,
    standards,
    typical_claim,
)
from answers.contracts.standing import excluded_by_part
from answers.contracts.timetable import Upcoming, upcoming
from answers.contracts.words import words
from answers.understanding.facts import Facts
from knowledge.extraction.text import bare
from knowledge.indemnity.rules import Setting
from knowledge.ontology.ontology import Ontology
from knowledge.reader import PolicyReader
from knowledge.rules.coverage import Coverage, Event, LimitKind
from policies.figures.money import whole_won, write_won
from policies.figures.periods import Days

GUIDELINE_NOTICE = "권장 금액은 참고용 가이드라인이며, 법이나 약관이 정한 기준이 아닙니다."
_STATE_NAMES = {
    "none": "없음",
    "short": "부족",
    "narrow": "범위 좁음",
    "unsure": "확인 필요",
    "enough": "충분",
    "held": "보유",
}


@dataclass(frozen=True, slots=True)
class Guideline:
    code: str
    won: int
    basis: str  # how the amount was reached
    reason: str


@dataclass(frozen=True, slots=True)
class Source:
    """What one line of a certificate adds to one case."""

    contract: int
    label: str
    name: str
    won: int
    verified: bool  # by the terms; otherwise only by its name
    note: str = ""
    edition: int | None = None
    clause: str = ""


@dataclass(frozen=True, slots=True)
class Scope:
    name: str
    held_won: int
    unverified_won: int

    @property
    def total_won(self) -> int:
        return self.held_won + self.unverified_won


@dataclass(frozen=True, slots=True)
class Row:
    code: str
    name: str
    scopes: tuple[Scope, ...]  # the first is the one that a plain total counts
    sources: tuple[Source, ...]
    guideline: Guideline | None = None

    @property
    def held_won(self) -> int:
        return self.scopes[0].held_won

    @property
    def unverified_won(self) -> int:
        return self.scopes[0].unverified_won

    @property
    def total_won(self) -> int:
        return self.scopes[0].total_won

    @property
    def needed_won(self) -> int:
        return self.guideline.won if self.guideline else 0

    @property
    def short_won(self) -> int:
        return max(0, self.needed_won - self.total_won)

    @property
    def narrower(self) -> list[Scope]:
        """The cases that get less than the total suggests, and less than is needed."""
        enough = min(self.total_won, self.needed_won or self.total_won)
        return [each for each in self.scopes[1:] if each.total_won < enough]

    @property
    def state_name(self) -> str:
        return _STATE_NAMES[self.state]

    @property
    def percents(self) -> tuple[int, int]:
        """Of the guideline: what the terms confirm, and that with what only names suggest."""
        whole = self.needed_won or self.total_won or 1
        return min(100, 100 * self.held_won // whole), min(100, 100 * self.total_won // whole)

    @property
    def state(self) -> str:
        if not self.total_won and not any(each.total_won for each in self.scopes):
            return "unsure" if any(not each.verified for each in self.sources) else "none"
        if self.short_won:
            return "short"
        if self.narrower:
            return "narrow"
        if self.guideline is None and self.held_won:
            return "held"
        return "enough" if self.held_won >= max(1, self.needed_won) else "unsure"


@dataclass(frozen=True, slots=True)
class Remark:
    title: str
    text: str


@dataclass(frozen=True, slots=True)
class Analysis:
    on: date
    rows: tuple[Row, ...]
    gaps: tuple[Remark, ...]  # in scope
    overlaps: tuple[Remark, ...]
    dates: tuple[Upcoming, ...]
    unverified: tuple[Remark, ...]  # contracts and riders with no terms behind them
    monthly_premium_won: int
    premiums_unknown: int  # contracts
    notice: str = GUIDELINE_NOTICE

    @property
    def lacking(self) -> list[Row]:
        return [each for each in self.rows if each.guideline and each.state in ("none", "short", "narrow")]


@dataclass(frozen=True, slots=True)
class _Line:
    person: Person
    contract: HeldContract
    rider: HeldRider
    reader: PolicyReader | None
    coverages: list[Coverage]

    def source(self, won: int | None, *, verified: bool, note: str = "", clause: str = "") -> Source:
        contract = self.contract
        note = note or ("" if won else "가입금액을 모릅니다")
        edition = contract.edition if clause else None
        return Source(contract.key, contract.label, self.rider.name, won or 0, verified, note, edition, clause)

    @property
    def read(self) -> bool:
        return bool(self.coverages or (self.reader and self.rider.indemnity_in(self.reader)))

    @property
    def usual_code(self) -> str:
        """A line called 주계약 goes by its product's name."""
        main = re.fullmatch(words()["main_contract"], bare(self.rider.name))
        by_name = code_by_name(self.contract.label.partition(" ")[2] if main else self.rider.name)
        return INDEMNITY if by_name == INDEMNITY else self.rider.standard_code or by_name


def analyse(
    person: Person, readers: Mapping[int, PolicyReader], guidelines: Sequence[Guideline], ontology: Ontology
) -> Analysis:
    lines = [
        _Line(person, contract, rider, reader, rider.coverages_in(reader) if reader else [])
        for contract in person.contracts
        for reader in [readers.get(contract.edition or 0)]
        for rider in contract.riders_held(person.today)
    ]
    history = earlier_claims(person, person.today, ontology)
    needed = {each.code: each for each in guidelines if each.won}
    rows = [_row(each, person, lines, needed.get(code), history, ontology) for code, each in standards().items()]
    rows = [row for row in rows if row.guideline or row.sources]
    today = person.today
    paying = [
        each for each in person.contracts if not each.ended and (each.pays_until or each.expires_on or today) >= today
    ]
    return Analysis(
        on=today,
        rows=tuple(rows),
        gaps=tuple(_gap(row) for row in rows if row.narrower),
        overlaps=tuple(_overlaps(lines, history, ontology)),
        dates=tuple(upcoming(person, readers)),
        unverified=tuple(_unverified(person, lines)),
        monthly_premium_won=sum(each.monthly_premium_won or 0 for each in paying),
        premiums_unknown=sum(each.monthly_premium_won is None for each in paying),
    )


def _row(
    standard: Standard,
    person: Person,
    lines: list[_Line],
    guideline: Guideline | None,
    history: list[Earlier],
    ontology: Ontology,
) -> Row:
    scopes = []
    listed: dict[tuple[int, str, str, str], Source] = {}
    for case in standard.cases_for(person.sex):
        sources = [each for line in lines for each in _sources(line, standard, case, history, ontology)]
        wons = [[each.won for each in sources if each.verified is verified] for verified in (True, False)]
        if standard.code == INDEMNITY:  # limits do not add up to more than the bill
            held, guessed = (max(each, default=0) for each in wons)
            scopes.append(Scope(case.name, held, max(0, guessed - held)))
        else:
            scopes.append(Scope(case.name, sum(wons[0]), sum(wons[1])))
        for each in sources:
            listed.setdefault((each.contract, each.name, each.clause, each.note), each)
    return Row(standard.code, standard.name, tuple(scopes), tuple(listed.values()), guideline)


def _sources(
    line: _Line, standard: Standard, case: TypicalCase, history: list[Earlier], ontology: Ontology
) -> Iterator[Source]:
    found = list(_by_terms(line, standard, case, history) if line.read else _by_name(line, standard, case))
    when = Days.on(line.person.today)
    by_part = found and standard.event not in (Event.DEATH, Event.DISABILITY) and case.cause == "질병"
    obstacle = excluded_by_part(line.contract, case.illness, when, ontology) if by_part else None
    if obstacle and obstacle.certain:
        yield line.source(0, verified=True, note=f"{case.name}: {obstacle.reason}")
    elif obstacle:
        yield from (line.source(each.won, verified=False, note=obstacle.reason) for each in found)
    else:
        yield from found


def _by_name(line: _Line, standard: Standard, case: TypicalCase) -> Iterator[Source]:
    name = line.rider.name
    if case.name not in standard.usual.get(line.usual_code, ()):
        return
    other_cause = {"질병": "상해", "상해": "질병"}[case.cause]
    elsewhere = Setting.STAY not in settings_named(line.rider) or (other_cause in name and case.cause not in name)
    if standard.code != INDEMNITY or not elsewhere:
        yield line.source(line.rider.insured_won, verified=False)


def _by_terms(line: _Line, standard: Standard, case: TypicalCase, history: list[Earlier]) -> Iterator[Source]:
    contract, rider, today = line.contract, line.rider, line.person.today
    if standard.code == INDEMNITY:
        covers = rider.indemnity_in(line.reader) if line.reader and Setting.STAY in settings_named(rider) else []
        for cover in covers:
            if case.cause in cover.causes and case.cost in cover.costs and not cover.abroad:
                yield line.source(rider.insured_won, verified=bool(rider.insured_won), clause=cover.clauses[0])
                return
        return
    claim = typical_claim(standard, case, facts_of(Facts(), line.person, contract, rider, today))
    fitting = [(each, truth) for each in line.coverages if (truth := applies(each, standard, claim)) is not False]
    for coverage, truth in fitting[:1]:
        if len(line.coverages) > 1:
            line = replace(line, rider=replace(rider, name=f"{rider.name}({coverage.name})"))
        clause, payment, insured = coverage.clauses[0], least_payment(coverage, claim), rider.insured_for(coverage)
        once = any(limit.kind is LimitKind.ONCE for limit in coverage.limits)
        use = (
            used_up(coverage, contract, rider, case.illness, today, history, sole=len(line.coverages) == 1)
            if once
            else None
        )
        won = whole_won(insured * payment.share) if payment and payment.share and insured else None
        if use and use.certain:
            yield line.source(0, verified=True, note=use.reason, clause=use.clause)
        elif use or won is None or truth is None or len(fitting) > 1:
            note = use.reason if use else "지급 조건이나 금액을 약관에서 확인해야 합니다" if insured else ""
            yield line.source(won, verified=False, note=note, clause=clause)
        else:
            yield line.source(won, verified=True, clause=clause)


def _gap(row: Row) -> Remark:
    def names(won: int) -> str:
        return "·".join(each.name for each in row.narrower if each.total_won == won)

    less = [
        f"{names(won)}에는 {write_won(won)}" for won in dict.fromkeys(each.total_won for each in row.narrower) if won
    ]
    sentences = [f"{', '.join(less)}만 나옵니다."] if less else []
    if names(0):
        sentences.append(f"{names(0)}에는 나오지 않습니다.")
    if any(each.unverified_won for each in row.scopes):
        sentences.append("추정한 금액이 들어 있으니 약관을 확인하세요.")
    return Remark(row.name, f"{row.scopes[0].name}에는 {write_won(row.total_won)}이지만, {' '.join(sentences)}")


def _overlaps(lines: list[_Line], history: list[Earlier], ontology: Ontology) -> Iterator[Remark]:
    """Only cover of an actual loss is wasted when held twice. Fixed sums stack."""
    indemnity = standards()[INDEMNITY]
    sharing: dict[int, str] = {}
    for case in indemnity.cases:
        own = {
            line.contract.key: line.contract.label
            for line in lines
            if any(_sources(line, indemnity, case, history, ontology))
        }
        sharing |= own if len(own) > 1 else {}
    groups = {indemnity.name: sharing}
    for name, pattern in words()["shared_losses"].items():
        groups[name] = {
            line.contract.key: line.contract.label for line in lines if re.search(pattern, bare(line.rider.name))
        }
    for name, labels in groups.items():
        if len(labels) > 1:
            text = "실제 손해를 나누어 낼 뿐이어서, 한도를 넘는 손해가 아니면 보험료를 더 내도 받는 돈은 늘지 않습니다."
            yield Remark(name, f"{', '.join(labels.values())}에 겹쳐 있습니다. {text}")


def _unverified(person: Person, lines: list[_Line]) -> Iterator[Remark]:
    for contract in (each for each in person.contracts if not each.ended):
        names = [line.rider.name for line in lines if line.contract is contract and not line.read]
        if contract.unmatched or not contract.riders:
            yield Remark(contract.label, contract.unmatched or "가입 담보가 입력되지 않았습니다.")
        elif names:
            yield Remark(contract.label, f"약관으로 확인하지 못한 담보: {', '.join(names)}")
