"""A script from a customer's analysis or from an answer. Every statement about the terms names its clause."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any

import yaml

from answers.citing import cite
from answers.contracts.analysis import Analysis, Row
from answers.contracts.held import HeldContract, Person
from answers.contracts.standing import parts_in_force
from answers.contracts.total import listed
from answers.record import Record
from answers.result import Citation, Finding, Status, Verdict
from answers.wording import CAUTION, DISCLAIMER, status_of
from common.refusal import Refusal
from customers.scripts.limits import Benefit
from knowledge.reader import PolicyReader
from policies.figures.money import write_won
from policies.figures.periods import Days, write_date

_MOST_LINES = 8  # of one kind; a script is spoken
_MOST_CITED = 3  # for one line
_LIMIT_NAMES = {"wait": "면책기간", "reduction": "감액", "exclusion": "면책사유"}


@dataclass(frozen=True, slots=True)
class Line:
    text: str
    citations: tuple[Citation, ...] = ()
    keep: tuple[str, ...] = ()  # names that any rewording must still hold


@dataclass(frozen=True, slots=True)
class Part:
    title: str
    lines: tuple[Line, ...]
    fixed: bool = False  # no model rewords it


@dataclass(frozen=True, slots=True)
class Material:
    name: str
    person: Person
    analysis: Analysis
    benefits: Sequence[Benefit]
    readers: Mapping[int, PolicyReader]

    def cited(self, *places: tuple[int | None, str]) -> tuple[Citation, ...]:
        found = (
            cite(self.readers[edition or 0], clause) for edition, clause in places if clause and edition in self.readers
        )
        return tuple(dict.fromkeys(filter(None, found)))


@cache
def wording() -> dict[str, Any]:
    loaded: dict[str, Any] = yaml.safe_load(Path(__file__).with_name("wording.yaml").read_text("utf-8"))
    return loaded


def consultation(material: Material, purpose: str, objection: str = "") -> list[Part]:
    words = wording()[purpose]
    reply = wording()["objections"][objection] if purpose == "objection" else {}
    shows = reply.get("shows") or _SHOWN[purpose]
    facts = [Part(_FACTS[name][0], lines) for name in shows if (lines := tuple(_FACTS[name][1](material)))]
    return [
        _say("시작", (reply.get("reply") or words["opening"]).format(name=material.name)),
        *(facts or ([_say("살펴본 결과", words["nothing"])] if "nothing" in words else [])),
        *_warnings(material),
        _say("마무리", words["closing"]),
        _say("", DISCLAIMER, fixed=True),
    ]


def claim_guide(name: str, record: Record) -> list[Part]:
    answer, words = record.answer, wording()["claim"]
    notes = [*answer.notes, *[CAUTION] * (status_of(answer) is Status.CAUTION)]
    return [
        _say("시작", words["opening"].format(name=name)),
        _say("살펴본 결과", answer.lead, fixed=True),
        *(Part(each.title, _steps(each, record), fixed=True) for each in answer.findings),
        Part("꼭 알릴 점", tuple(map(Line, [*notes, wording()["always"]])), True),
        _say("마무리", words["closing"]),
        _say("", DISCLAIMER, fixed=True),
    ]


def appeal_letter(material: Material, record: Record, contract: int, reason: str) -> list[Part]:
    """To one insurer, in the customer's name. It says nothing of the contracts held elsewhere."""
    held = next(each for each in material.person.contracts if each.key == contract)
    grounds = [
        each
        for each in record.answer.findings
        if each.edition == held.edition
        and held.label in each.title
        and each.verdict in (Verdict.PAYABLE, Verdict.DISPUTED)
    ]
    if not grounds:
        message = "이 답변에는 그 계약에서 지급된다고 본 담보가 없어, 이의를 낼 근거 조항이 없습니다."
        raise Refusal("no_grounds", message)
    words, insurer = wording()["appeal"], material.readers[held.edition or 0].edition.insurer
    signed = f" (계약일 {write_date(held.contract_date)})" if held.contract_date else ""
    steps = [Part(f"약관에 따른 판단: {each.title}", _steps(each, record), fixed=True) for each in grounds]
    quotes = dict.fromkeys(cited for part in steps for line in part.lines for cited in line.citations)
    whole = [each for each in quotes if not any(set(each.spans) < set(other.spans) for other in quotes)]
    return [
        _say("", words["heading"].format(insurers=insurer, name=material.name, contracts=held.label + signed), True),
        _say("", words["opening"]),
        _say("귀사가 밝힌 부지급 사유", reason or "사유를 서면으로 받지 못했습니다.", fixed=True),
        *steps,
        Part("약관 원문", tuple(_quote(each, record) for each in whole), fixed=True),
        _say("요청", words["request"]),
        _say("", words["closing"].format(today=write_date(material.person.today), name=material.name), fixed=True),
    ]


def written_out(parts: Sequence[Part]) -> tuple[str, list[Citation]]:
    """The text, with [1] for its first citation, and the citations."""
    citations = list(dict.fromkeys(cited for part in parts for line in part.lines for cited in line.citations))

    def write(line: Line) -> str:
        return " ".join([line.text, *(f"[{citations.index(each) + 1}]" for each in line.citations)])

    blocks = ("\n".join([*[f"■ {part.title}"] * bool(part.title), *map(write, part.lines)]) for part in parts)
    return "\n\n".join(blocks), citations


def _say(title: str, text: str, fixed: bool = False) -> Part:
    return Part(title, (Line(text),), fixed)


def _steps(finding: Finding, record: Record) -> tuple[Line, ...]:
    own = {each.clause: each for each in record.answer.citations if each.edition == finding.edition}
    steps = (*finding.steps, *finding.conditions)
    return tuple(Line(step.text, (own[step.clause],) if step.clause in own else ()) for step in steps)


def _premiums(material: Material) -> Iterator[Line]:
    analysis, count = material.analysis, sum(not each.ended for each in material.person.contracts)
    premium = (
        f", 매달 내시는 보험료는 {write_won(analysis.monthly_premium_won)}" if analysis.monthly_premium_won else ""
    )
    unknown = (
        f" 보험료를 모르는 {analysis.premiums_unknown}건은 빠진 금액입니다."
        if premium and analysis.premiums_unknown
        else ""
    )
    yield Line(f"유지 중인 계약은 {count}건{premium}입니다.{unknown}")


def _sources(material: Material, row: Row) -> tuple[Citation, ...]:
    return material.cited(*((each.edition, each.clause) for each in row.sources))


def _held(material: Material) -> Iterator[Line]:
    for row in (each for each in material.analysis.rows if each.total_won):
        guess = (
            f" 이 가운데 {write_won(row.unverified_won)}은 약관으로 확인하지 못한 추정입니다."
            if row.unverified_won
            else ""
        )
        text = f"{row.name} 보장은 {row.scopes[0].name} 기준으로 {write_won(row.total_won)}입니다.{guess}"
        yield Line(text, _sources(material, row), (row.name, row.scopes[0].name))


def _lacking(material: Material) -> Iterator[Line]:
    for row in [each for each in material.analysis.lacking if each.short_won][:_MOST_LINES]:
        needed = write_won(row.needed_won)
        text = f"{row.name} 보장은 등록된 계약에 없습니다. 참고 기준은 {needed}입니다."
        if row.total_won:
            held, short = write_won(row.total_won), write_won(row.short_won)
            text = f"{row.name} 보장은 {held}으로, 참고 기준 {needed}보다 {short} 적습니다."
        yield Line(text, _sources(material, row), (row.name,))


def _gaps(material: Material) -> Iterator[Line]:
    rows = {row.name: row for row in material.analysis.rows}
    for gap in material.analysis.gaps:
        names = tuple(scope.name for scope in rows[gap.title].scopes if scope.name in gap.text)
        yield Line(f"{gap.title} 보장은 {gap.text}", _sources(material, rows[gap.title]), names)


def _overlaps(material: Material) -> Iterator[Line]:
    lines = [Line(f"{each.title}: {each.text}", keep=(each.title,)) for each in material.analysis.overlaps]
    yield from lines or [Line("겹쳐서 낭비되는 보장은 찾지 못했습니다.")]


def _dates(material: Material, kinds: Sequence[str] = ()) -> Iterator[Line]:
    for each in [each for each in material.analysis.dates if not kinds or each.kind in kinds][:_MOST_LINES]:
        renewing = [held.edition for held in material.person.contracts if each.subject.startswith(held.label)]
        articles = (
            (edition, article.id)
            for edition in renewing[: each.kind == "갱신"]
            if edition in material.readers
            for article in material.readers[edition or 0].article_texts()
            if "갱신" in article.title
        )
        text = f"{write_date(each.day)} {each.kind}: {each.subject}. {each.text}"
        yield Line(text, material.cited(*list(articles)[:1]), (each.kind, each.subject))


def _warnings(material: Material) -> Iterator[Part]:
    for held in (each for each in material.person.contracts if not each.ended):
        if lines := tuple(_limits(material, held)):
            yield Part(f"꼭 알릴 점: {held.label}", lines, fixed=True)
    unverified = (Line(f"확인하지 못함 · {each.title}: {each.text}") for each in material.analysis.unverified)
    yield Part("꼭 알릴 점", (*unverified, Line(f"{wording()['always']} {wording()['restarts']}")), fixed=True)


def _limits(material: Material, held: HeldContract) -> Iterator[Line]:
    own = [each for benefit in material.benefits for each in benefit.limits or () if each.contract == held.label]
    for kind, name in _LIMIT_NAMES.items():
        for text in dict.fromkeys(each.text for each in own if each.kind == kind):
            alike = [each for each in own if each.text == text]
            cited = material.cited(*list(dict.fromkeys((each.edition, each.clause) for each in alike))[:_MOST_CITED])
            yield Line(f"- {name}({listed([each.benefit for each in alike])}): {text}", cited)
    for part in parts_in_force(held, Days.on(material.person.today)):
        yield Line(f"- 부담보: {part.part}, {f'{write_date(part.until)}까지' if part.until else '전 기간'}")


def _quote(citation: Citation, record: Record) -> Line:
    """A table keeps its rows."""
    rows = dict(zip(record.answer.citations, record.tables, strict=False)).get(citation)
    text = "\n".join(" | ".join(row) for row in rows) if rows else citation.quote
    return Line(f"{citation.article}\n“{text}”", (citation,))


_FACTS: dict[str, tuple[str, Callable[[Material], Iterator[Line]]]] = {
    "premiums": ("계약 현황", _premiums),
    "held": ("준비된 보장", _held),
    "lacking": ("모자란 보장", _lacking),
    "gaps": ("범위가 좁은 보장", _gaps),
    "overlaps": ("겹치는 보장", _overlaps),
    "dates": ("다가오는 날짜", _dates),
    "renewals": ("갱신과 만기", lambda material: _dates(material, ("갱신", "만기", "납입 종료"))),
}
_SHOWN = {
    "review": ("premiums", "held", "gaps", "overlaps", "dates"),
    "gap": ("lacking", "gaps"),
    "renewal": ("renewals",),
}
