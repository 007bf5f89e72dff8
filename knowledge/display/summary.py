"""A coverage's rules as short Korean lines under fixed headings, each with the clause that it came from."""

from collections.abc import Iterable
from dataclasses import dataclass
from enum import StrEnum

from knowledge.display.sources import Sources
from knowledge.rules.coverage import Coverage, Exclusion, ExclusionKind, Payment
from knowledge.rules.describe import describe_payment, describe_wait
from knowledge.rules.diseases import Term


class Aspect(StrEnum):
    AMOUNT = "지급액"
    WAIT = "면책기간"
    REDUCTION = "감액"
    DISEASES = "대상 질병"
    CONDITIONS = "지급 조건"
    LIMITS = "한도"
    EXCLUSIONS = "보상 제외"


@dataclass(frozen=True, slots=True)
class Line:
    text: str
    clause: str = ""  # empty for a line that only says that nothing was found
    detail: str = ""


Summary = dict[str, tuple[Line, ...]]


def summarise(coverage: Coverage, sources: Sources | None = None) -> Summary:
    """With `sources` each exclusion is in its clause's words; without, those that name no disease are counted."""
    # "There is none" may be said only of a coverage whose every limiting sentence was understood.
    absent = (Line("약관에 규정 없음" if coverage.understood else "찾지 못함"),)
    granted = coverage.clauses[0] if coverage.clauses else ""
    found = {
        Aspect.AMOUNT: _payments(each for each in coverage.payments if not each.reduced) or (Line("찾지 못함"),),
        Aspect.WAIT: tuple(Line(describe_wait(wait), wait.clause) for wait in coverage.waits) or absent,
        Aspect.REDUCTION: _payments(each for each in coverage.payments if each.reduced) or absent,
        Aspect.DISEASES: tuple(map(_term, coverage.terms)),
        Aspect.CONDITIONS: tuple(Line(each.text, each.clause or granted) for each in coverage.conditions),
        Aspect.LIMITS: tuple(Line(limit.text, limit.clause) for limit in coverage.limits),
        Aspect.EXCLUSIONS: _exclusions(coverage.exclusions, sources),
    }
    return {aspect.value: tuple(dict.fromkeys(lines)) for aspect, lines in found.items() if lines}


def _payments(payments: Iterable[Payment]) -> tuple[Line, ...]:
    return tuple(Line(describe_payment(payment), next(iter(payment.clauses), "")) for payment in payments)


def _term(term: Term) -> Line:
    remarks = [
        *(["정의의 일부를 읽지 못함"] if not term.complete else []),
        *(["코드 외에 진단 기준도 충족해야 함"] if term.criteria else []),
    ]
    return Line(term.name, next(iter(term.clauses), ""), " · ".join(filter(None, [str(term.diseases), *remarks])))


def _exclusions(exclusions: tuple[Exclusion, ...], sources: Sources | None) -> tuple[Line, ...]:
    ordered = sorted(exclusions, key=lambda exclusion: exclusion.priority)
    if sources is not None:
        return tuple(
            Line(sources.words(each.clause) or each.text, each.clause, str(each.diseases or "")) for each in ordered
        )
    named = [each for each in ordered if each.kind is ExclusionKind.DISEASE and each.diseases]
    others = [each for each in ordered if each not in named]
    counted = [Line(f"{'그 밖의 ' if named else ''}사유 {len(others)}가지", others[0].clause)] if others else []
    return (*(Line(str(each.diseases), each.clause) for each in named), *counted)
