"""A full amount and the provisos that reduce it, as one payment for each stretch of time."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from decimal import Decimal
from math import ceil

from knowledge.extraction.amounts import Reduction, find_priced
from knowledge.extraction.code_tables import union
from knowledge.extraction.details import Details
from knowledge.extraction.predicates import FIRST_CONTRACT, RENEWED_CONTRACT
from knowledge.extraction.statements import Sentence
from knowledge.extraction.terms import Glossary
from knowledge.extraction.windows import window
from knowledge.rules.conditions import Condition, Fact
from knowledge.rules.coverage import Payment
from knowledge.rules.diseases import DiseaseSet
from policies.figures.periods import Period

_FROM_START_OF_COVER = re.compile(r'암"?(?:보장|책임)+개시일"?(?:로?부터|이후)(?:그날을포함하여)?\d')
_NOT_FOR_INJURY = re.compile(
    r'(?:재해|상해)"?(?:(?:이외|외)의?(?:원인|사유)|[이가]아닌|[^()]{0,14}제외)|질병(?:으로|을(?:직접적인)?원인)'
)
_PLAN = re.compile(r"(?<![\d~\-])\d[종형](?!수술)")
_NOT_COMPUTED = "일부 질병이나 종·형에만, 또는 보장개시일부터 적용되는 감액은 계산하지 않습니다."
_USUAL_WAIT_DAYS = 90


@dataclass(frozen=True, slots=True)
class Payments:
    payments: tuple[Payment, ...]
    conflicts: tuple[str, ...]
    confirmed: bool  # two printings of the reduction agree


def reduce_payment(
    payment: Payment, printings: list[Sequence[Reduction]], covered: DiseaseSet, details: Details, glossary: Glossary
) -> Payments:
    """The same reduction is often printed in the cell, in the trigger and in an article. All must agree."""
    conflicts = []
    general = []
    partial: dict[DiseaseSet, list[Sequence[Reduction]]] = {}
    own_plans = {value for each in payment.when if each.fact is Fact.VARIANT for value in each.values}
    for steps in filter(None, printings):
        lead = "".join(step.lead for step in steps)
        scopes = {_diseases_named(step.lead, glossary) for step in steps} - {DiseaseSet()}
        named, plans = union(scopes), set(_PLAN.findall(lead))
        if (named and covered and not named & covered) or (plans and own_plans and not plans & own_plans):
            continue
        if len(scopes) > 1 or (plans and not own_plans):
            conflicts.append(_NOT_COMPUTED)
        if named and (covered - named).codes:
            partial.setdefault(named & covered, []).append(steps)
            continue
        if _FROM_START_OF_COVER.search(lead):
            conflicts.append(_NOT_COMPUTED)
        general.append(steps)
    leads = "".join(step.lead for steps in general for step in steps)
    exempt = bool(details.renewal_exempt or re.search("최초의?계약", leads))
    versions = [_stepped(payment, steps, renewal_exempt=exempt) for steps in general] or [[payment]]
    readings = {tuple((each.when, each.share or each.won) for each in version) for version in versions}
    if len(readings) > 1:
        conflicts.append("감액 규정이 조문과 지급기준표에서 서로 다릅니다.")
    clauses = tuple(dict.fromkeys(clause for version in versions for each in version for clause in each.clauses))
    payments = [replace(each, clauses=clauses) for each in versions[0]]
    if (
        len(payments) > 1
        and _NOT_FOR_INJURY.search(leads)
        and not re.search("또는(?:재해|상해)|(?:재해|상해)또는", leads)
    ):
        payments = sparing_injury(payments, Sentence(clauses[-1], ""))
    for diseases, (steps, *others) in partial.items():
        if len(partial) > 1 or len(steps) > 1 or any(each[0].window != steps[0].window for each in others):
            conflicts.append(_NOT_COMPUTED)
        else:
            payments = _reduced_for_some(payments, steps[0], diseases, covered, glossary, renewal_exempt=exempt)
    return Payments(tuple(payments), tuple(conflicts), len(versions) > 1 and len(readings) == 1)


def sparing_injury(payments: list[Payment], sentence: Sentence) -> list[Payment]:
    """No reduction when an injury is the cause: the amount that `sentence` gives, or else the full one."""
    amounts = find_priced(sentence.text, sentence.clause)
    full = max(payments, key=lambda each: each.share or 0)
    injury = Condition(Fact.CAUSE, "상해가 원인", values=("상해",))
    otherwise = replace(injury, text="상해 이외의 원인", negated=True)
    untimed = tuple(each for each in full.when if each.fact not in (Fact.ELAPSED, Fact.RENEWED))
    spared = amounts[-1].payment if amounts else replace(full, clauses=(sentence.clause,), reduced=False)
    return [
        *(replace(each, when=(*each.when, otherwise)) for each in payments),
        replace(spared, when=(*untimed, injury)),
    ]


def sparing_children(payments: list[Payment], age: int) -> list[Payment]:
    """The age at the contract counts and a planner gives today's, so the years between are left undecided."""
    spared = []
    for payment in payments:
        until = _window_of(payment).until
        if not (payment.reduced and until):
            spared.append(payment)
            continue
        facts = set(_untimed(payment))
        full = max(
            (each for each in payments if set(_untimed(each)) == facts), key=lambda each: each.share or each.won or 0
        )
        child = Condition(Fact.AGE, f"{age}세 미만", high=Decimal(age))
        adult = Condition(Fact.AGE, f"가입 때 {age}세 이상", low=Decimal(age + ceil(until.nominal_days / 366)))
        spared += [replace(payment, when=(*payment.when, adult)), replace(full, when=(*payment.when, child))]
    return spared


def _diseases_named(lead: str, glossary: Glossary) -> DiseaseSet:
    words = re.sub("[가-힣]*개시일", ",", lead)
    return union(each.term.diseases for each in glossary.find(words)) or glossary.undefined_cancers(words)


def _reduced_for_some(
    payments: list[Payment],
    step: Reduction,
    diseases: DiseaseSet,
    covered: DiseaseSet,
    glossary: Glossary,
    *,
    renewal_exempt: bool,
) -> list[Payment]:
    """Breast cancer may have a short, deep reduction of its own. Where the terms do not say what that is a share
    of, or when it ends, its stretch gets no payment, and an amount asked for there is withheld."""
    name = ", ".join(each.term.name for each in glossary.find(step.lead) if not each.term.diseases - diseases) or str(
        diseases
    )
    inside = Condition(Fact.DISEASE, name, diseases=diseases)
    outside = Condition(Fact.DISEASE, f"{name} 이외", diseases=covered - diseases)
    own = [replace(each, when=(*each.when, inside)) for each in payments]
    end = step.window.until or Period()
    if _FROM_START_OF_COVER.search(step.lead):
        early, end = [], replace(end, days=end.days + _USUAL_WAIT_DAYS)
    elif len(own) == 1 and not _window_of(own[0]).text:
        return [
            *(replace(each, when=(*each.when, outside)) for each in payments),
            *_stepped(own[0], [step], renewal_exempt=renewal_exempt),
        ]
    else:
        timeless = replace(own[0], when=_untimed(own[0]))
        first = step.factor is None and not _window_of(own[0]).since and RENEWED_CONTRACT not in own[0].when
        early = _stepped(timeless, [step], renewal_exempt=False)[:1] if first else []
    later = [
        replace(each, when=(*_untimed(each), window(max(span.since or end, end, key=_length), span.until)))
        for each in own
        if (span := _window_of(each)).until is None or _length(span.until) > _length(end)
    ]
    return [*(replace(each, when=(*each.when, outside)) for each in payments), *early, *later]


def _length(period: Period) -> float:
    return period.nominal_days


def _window_of(payment: Payment) -> Condition:
    return next((each for each in payment.when if each.fact is Fact.ELAPSED), Condition(Fact.ELAPSED, ""))


def _untimed(payment: Payment) -> tuple[Condition, ...]:
    return tuple(each for each in payment.when if each.fact is not Fact.ELAPSED)


def _stepped(payment: Payment, reductions: Sequence[Reduction], *, renewal_exempt: bool) -> list[Payment]:
    """One payment for each step of the reduction, one for after it, and one for renewals where they escape it."""
    if not reductions or any(each.fact is Fact.ELAPSED or each == RENEWED_CONTRACT for each in payment.when):
        return [payment]
    steps = sorted(reductions, key=lambda step: step.window.until.nominal_days if step.window.until else 0)
    clauses = tuple(dict.fromkeys((*payment.clauses, *(step.clause for step in steps))))
    exempt = renewal_exempt and FIRST_CONTRACT not in payment.when
    when = (*payment.when, FIRST_CONTRACT) if exempt else payment.when
    payments, since = [], None
    for step in steps:
        if step.factor is None:
            ratio, won = step.payment.ratio, step.payment.won
        else:
            ratio = None if payment.ratio is None else payment.ratio * step.factor
            won = None if payment.won is None else int(payment.won * step.factor)
        during = window(step.window.since or since, step.window.until)
        payments.append(replace(payment, clauses=clauses, when=(*when, during), ratio=ratio, won=won, reduced=True))
        since = step.window.until
    payments.append(replace(payment, clauses=clauses, when=(*when, window(since, None))))
    if exempt:
        payments.append(replace(payment, clauses=clauses, when=(*payment.when, RENEWED_CONTRACT)))
    return payments
