"""A coverage's rules as short Korean lines under fixed headings, each with the clause that it came from."""

from collections.abc import Iterable
from dataclasses import dataclass
from enum import StrEnum

from knowledge.display.indemnity import IndemnityCoverage
from knowledge.display.sources import Sources
from knowledge.indemnity.rules import IndemnityCover
from knowledge.reader import PolicyReader
from knowledge.rules.coverage import Coverage, Exclusion, ExclusionKind, Payment
from knowledge.rules.describe import describe_payment, describe_wait
from knowledge.rules.diseases import Term
from policies.figures.money import write_ratio
from policies.structure.tree import SectionKind


class Aspect(StrEnum):
    AMOUNT = "지급액"
    WAIT = "면책기간"
    REDUCTION = "감액"
    DISEASES = "대상 질병"
    CONDITIONS = "지급 조건"
    COPAYS = "자기부담"
    LIMITS = "한도"
    SHARING = "중복 가입"
    EXCLUSIONS = "보상 제외"
    CARVE_OUTS = "정의와 세부규정의 제외 문구"


@dataclass(frozen=True, slots=True)
class Line:
    text: str
    clause: str = ""  # empty for a line that only says that nothing was found
    detail: str = ""


Summary = dict[str, tuple[Line, ...]]
NOT_FOUND = (Line("찾지 못함"),)


def summarise(coverage: Coverage, sources: Sources | None = None) -> Summary:
    """With `sources` each exclusion is in its clause's words; without, those that name no disease are counted."""
    found = _indemnity(coverage.cover) if isinstance(coverage, IndemnityCoverage) else _fixed_sum(coverage)
    carve_outs = [each for each in coverage.exclusions if each.kind is ExclusionKind.CARVE_OUT]
    found[Aspect.EXCLUSIONS] = _exclusions([each for each in coverage.exclusions if each not in carve_outs], sources)
    found[Aspect.CARVE_OUTS] = _exclusions(carve_outs, sources) if sources else ()
    return {aspect.value: tuple(dict.fromkeys(lines)) for aspect, lines in found.items() if lines}


def main_waivers(reader: PolicyReader) -> tuple[Line, ...]:
    """The events that end the main contract's premiums."""
    main = {section.id for section in reader.sections() if section.kind is SectionKind.MAIN}
    lines = (
        Line(" · ".join([*(term.name for term in each.terms), *(fact.text for fact in each.conditions)]), each.clause)
        for each in reader.waivers()
        if each.section in main
    )
    return tuple(dict.fromkeys(line for line in lines if line.text))


def _fixed_sum(coverage: Coverage) -> dict[Aspect, tuple[Line, ...]]:
    # "There is none" may be said only of a coverage whose every limiting sentence was understood.
    absent = (Line("약관에 규정 없음"),) if coverage.understood else NOT_FOUND
    granted = coverage.clauses[0] if coverage.clauses else ""
    return {
        Aspect.AMOUNT: _payments(each for each in coverage.payments if not each.reduced) or NOT_FOUND,
        Aspect.WAIT: tuple(Line(describe_wait(wait), wait.clause) for wait in coverage.waits) or absent,
        Aspect.REDUCTION: _payments(each for each in coverage.payments if each.reduced) or absent,
        Aspect.DISEASES: tuple(map(_term, coverage.terms)),
        Aspect.CONDITIONS: tuple(Line(each.text, each.clause or granted) for each in coverage.conditions),
        Aspect.LIMITS: tuple(Line(limit.text, limit.clause) for limit in coverage.limits),
    }


def _indemnity(cover: IndemnityCover) -> dict[Aspect, tuple[Line, ...]]:
    scope = " ".join("·".join(words) for words in (cover.causes, cover.settings, cover.costs))
    amounts = [Line(f"{scope} 의료비에서 자기부담을 뺀 금액", next(iter(cover.clauses), ""))]
    if cover.uninsured:
        amounts.append(Line(f"건강보험을 적용받지 못하면 {write_ratio(cover.uninsured.ratio)}", cover.uninsured.clause))
    return {
        Aspect.AMOUNT: tuple(amounts),
        Aspect.COPAYS: tuple(Line(each.text, next(iter(each.clauses), "")) for each in cover.copays) or NOT_FOUND,
        Aspect.LIMITS: tuple(Line(cap.text, cap.clause) for cap in cover.caps) or NOT_FOUND,
        Aspect.SHARING: tuple(Line("계약끼리 나누어 보상(비례보상)", clause) for clause in cover.sharing_clauses[:1]),
    }


def _payments(payments: Iterable[Payment]) -> tuple[Line, ...]:
    return tuple(Line(describe_payment(payment), next(iter(payment.clauses), "")) for payment in payments)


def _term(term: Term) -> Line:
    remarks = [
        *(["정의의 일부를 읽지 못함"] if not term.complete else []),
        *(["코드 외에 진단 기준도 충족해야 함"] if term.criteria else []),
    ]
    return Line(term.name, next(iter(term.clauses), ""), " · ".join(filter(None, [str(term.diseases), *remarks])))


def _exclusions(exclusions: Iterable[Exclusion], sources: Sources | None) -> tuple[Line, ...]:
    ordered = sorted(exclusions, key=lambda exclusion: exclusion.priority)
    if sources is not None:
        return tuple(
            Line(sources.words(each.clause) or each.text, each.clause, str(each.diseases or "")) for each in ordered
        )
    named = [each for each in ordered if each.kind is ExclusionKind.DISEASE and each.diseases]
    others = [each for each in ordered if each not in named]
    counted = [Line(f"{'그 밖의 ' if named else ''}사유 {len(others)}가지", others[0].clause)] if others else []
    return (*(Line(str(each.diseases), each.clause, "예외 있음" if each.exception else "") for each in named), *counted)
