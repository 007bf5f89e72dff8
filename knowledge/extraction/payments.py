"""A grant's amounts as payment rules: each heading becomes a condition, and each reduction a step."""

import re
from collections.abc import Iterable
from dataclasses import replace

from knowledge.extraction.amounts import find_reductions
from knowledge.extraction.code_tables import union
from knowledge.extraction.common_names import listed_words
from knowledge.extraction.details import Details
from knowledge.extraction.grants import Grant
from knowledge.extraction.mentions import is_left_out
from knowledge.extraction.payout_tables import Entry
from knowledge.extraction.predicates import (
    FIRST_CONTRACT,
    LATER_TIMES,
    RENEWED_CONTRACT,
    heading_conditions,
    procedure_in,
    stay_in,
)
from knowledge.extraction.reductions import Payments, reduce_payment, sparing_children, sparing_injury
from knowledge.extraction.terms import Glossary
from knowledge.extraction.text import without_brackets
from knowledge.extraction.triggers import Trigger
from knowledge.extraction.wait_wordings import stated_wait
from knowledge.extraction.windows import period_of, window, windows_in
from knowledge.rules.conditions import Condition, Fact
from knowledge.rules.coverage import Event, Payment
from knowledge.vocabulary import procedures
from policies.figures.periods import Period

_YEARLY = re.compile(r"연간?(\d+)[개회](?:한도?)?")
_ENDS_EARLIER = re.compile(r'(\d)년이내"?(?:이?라함은|이?란|[은는(]).{0,30}계약해당일의?전[일날]까지')
_SAYS_NOTHING = re.compile(
    r"(?:[가-힣]*(?:1개|치아|보철물)당|\d+개|한도|연간|최초|매|각각?|수술|입원|통원|발생|진단|일수|초과|하는|[을를]|\d+[일회](?:당|한|에한함)?|보험금|지급|금액|없음|\d\.|[,:.\-])*"
)


def payments_of(grant: Grant, trigger: Trigger, details: Details, glossary: Glossary) -> Payments:
    surgical = trigger.event is Event.SURGERY
    rows = {entry.headings for entry in grant.entries}
    in_every_row = set.intersection(*map(set, rows)) if len(rows) > 1 else set()
    in_trigger = [find_reductions(text, grant.clauses[0]) for text in (grant.trigger, grant.stated)]
    by_stay = trigger.event is Event.STAY and any(each.high for row in rows for text in row for each in stay_in(text))
    found: list[Payments] = []
    for entry in _with_inherited_headings(grant.entries, surgical):
        telling = [
            each for each in entry.headings if each not in in_every_row or re.search(r"^\d[종형]|\d[년일]", each)
        ]
        when = [
            each
            for heading in telling
            for each in (by_stay and stay_in(heading)) or _conditions(heading, glossary, trigger, alone=len(rows) == 1)
        ]
        when = [each for each in when if not (entry.columns and each.fact is Fact.ELAPSED and _heads_columns(entry))]
        payment = replace(
            entry.priced.payment,
            when=tuple(dict.fromkeys((*_narrowest(when), *entry.columns))),
            most_a_year=next((int(most[1]) for each in entry.headings if (most := _YEARLY.fullmatch(each))), None),
        )
        in_cell = find_reductions(entry.priced.tail, payment.clauses[0])
        printings = [in_cell, *in_trigger, *details.reductions.values()]
        own = [each.diseases for each in payment.when if each.diseases] or [term.diseases for term in trigger.terms]
        found.append(reduce_payment(payment, printings, union(own), details, glossary))
    payments = _one_for_each_share(dict.fromkeys(payment for each in found for payment in each.payments))
    payments = _marked_reduced(_ending_as_articles_say(_first_time_only(payments), details))
    conflicts = [conflict for each in found for conflict in each.conflicts]
    if len({each.when for each in payments}) < len({(each.when, each.ratio, each.won) for each in payments}):
        conflicts.append("지급기준표에서 같은 조건에 서로 다른 금액을 읽었습니다.")
    if payments and all(any(condition.until for condition in each.when) for each in payments):
        conflicts.append("가입 후 일정 기간이 지난 뒤의 지급금액을 읽지 못했습니다.")
    payments = _with_renewals(payments, details.renewal_exempt)
    payments = _with_special_caps(payments, details.special_caps)
    if details.injury_override and payments:
        payments = sparing_injury(payments, details.injury_override)
    if details.exempt_under_age:
        payments = sparing_children(payments, details.exempt_under_age)
    return Payments(tuple(payments), tuple(dict.fromkeys(conflicts)), any(each.confirmed for each in found))


def _one_for_each_share(payments: Iterable[Payment]) -> list[Payment]:
    """Columns for several insured amounts say the same, as long as their sums are in proportion."""
    kept: dict[object, Payment] = {}
    for each in payments:
        kept.setdefault((each.when, each.share) if each.basis_won else each, each)
    return list(kept.values())


def _first_time_only(payments: list[Payment]) -> list[Payment]:
    """Beside a row for the second time and later, the other rows are for the first."""
    later = {each for payment in payments for each in payment.when if LATER_TIMES.match(each.text)}
    first = tuple(replace(each, text="첫 회", negated=True) for each in later)
    return [each if later.intersection(each.when) else replace(each, when=(*first, *each.when)) for each in payments]


def _heads_columns(entry: Entry) -> bool:
    """The column headings of a flattened table can run into the label of its first row."""
    return any(len(windows_in(heading)) > 1 for heading in entry.headings)


def _ending_as_articles_say(payments: list[Payment], details: Details) -> list[Payment]:
    """Columns "2년 이내" and "2년 후" both claim the anniversary. An article that ends a day earlier decides."""
    starts = {each.since for payment in payments for each in payment.when}
    ends = {
        replace(end, days=end.days + 1): end
        for steps in details.reductions.values()
        for step in steps
        if (end := step.window.until) and end in starts
    }
    defined = [period_of(int(years), "년") for each in details.sentences for years in _ENDS_EARLIER.findall(each.text)]
    moved: dict[Period | None, Period] = {replace(each, days=1): each for each in defined}

    def ending(each: Condition) -> Condition:
        until = ends[each.until] if each.until in ends else moved.get(each.until, each.until)
        return window(moved.get(each.since, each.since), until) if each.fact is Fact.ELAPSED else each

    return [replace(payment, when=tuple(map(ending, payment.when))) for payment in payments]


def _narrowest(conditions: list[Condition]) -> list[Condition]:
    """A row under 충전치료 that says 레진 is for 레진."""
    named = {value for each in conditions if each.fact is Fact.PROCEDURE for value in each.values}
    wider = {kind for name in named for kind in procedures().with_wider(name) - {name}}
    return [each for each in conditions if each.fact is not Fact.PROCEDURE or not wider.issuperset(each.values)]


def _with_renewals(payments: list[Payment], exempting: str) -> list[Payment]:
    """A table may list only the first contract, and leave it to a clause that a renewal is paid in full."""
    if not exempting or not all(FIRST_CONTRACT in each.when for each in payments):
        return payments
    timing = (Fact.ELAPSED, Fact.RENEWED)
    return payments + [
        replace(
            each,
            when=(RENEWED_CONTRACT, *(condition for condition in each.when if condition.fact not in timing)),
            clauses=(exempting, *each.clauses),
        )
        for each in payments
        if not any(condition.until for condition in each.when)
    ]


def _with_special_caps(payments: list[Payment], special: tuple[Payment, ...]) -> list[Payment]:
    if not all(each.expense for each in payments):
        return payments
    otherwise = tuple(replace(each, text=f"{each.text} 아님", negated=True) for cap in special for each in cap.when)
    return [*(replace(each, when=(*each.when, *otherwise)) for each in payments), *(special if payments else ())]


def _conditions(heading: str, glossary: Glossary, trigger: Trigger, *, alone: bool) -> list[Condition]:
    timed = [] if stated_wait(heading) else windows_in(heading)[:1]
    found = [*timed, *heading_conditions(heading, surgical=trigger.event is Event.SURGERY)]
    if alone or (not found and re.search("(?:1개|치아|보철물)당$", heading)):
        return found
    found += _diseases_of(heading, glossary, trigger)
    if not any(
        condition.fact in (Fact.ELAPSED, Fact.SURGERY_CLASS, Fact.CARER_HOURS, Fact.CARER_DAILY_COST)
        for condition in found
    ):
        found += procedure_in(heading)
    if not found and not _SAYS_NOTHING.fullmatch(without_brackets(heading)):
        found.append(Condition(Fact.LABEL, heading[:60], values=(heading,)))
    return found


def _diseases_of(heading: str, glossary: Glossary, trigger: Trigger) -> list[Condition]:
    """A row for "소액암 이외" is for the rest of what the trigger names."""
    words = re.sub(r"(?<=[가-힣])(?=(?:상급)?종합병원|혈전|중환자|항암)", ",", heading)
    mentions = glossary.find(words)
    if not mentions:
        grouped = glossary.tables.rows_under(trigger.terms, listed_words(heading))
        return [Condition(Fact.DISEASE, heading[:60], diseases=grouped)] if grouped else []
    names = ", ".join(dict.fromkeys(each.term.name for each in mentions))
    diseases = union(each.term.diseases for each in mentions)
    if is_left_out(words, mentions[-1]):
        names, diseases = f"{names} 이외", union(term.diseases for term in trigger.terms) - diseases
    return [Condition(Fact.DISEASE, names, diseases=diseases)]


def _with_inherited_headings(entries: tuple[Entry, ...], surgical: bool) -> list[Entry]:
    """In a flattened table a merged cell is printed once, and the rows below it show only their own window."""
    inherited: list[Entry] = []
    for entry in entries:
        only_window = (
            len(entry.headings) == 1
            and windows_in(entry.headings[0])
            and not heading_conditions(entry.headings[0], surgical=surgical)
        )
        above = (
            tuple(each for each in inherited[-1].headings if not windows_in(each)) if inherited and only_window else ()
        )
        inherited.append(replace(entry, headings=above + entry.headings))
    return inherited


def _marked_reduced(payments: list[Payment]) -> list[Payment]:
    """A payment is a reduction step when a later window pays more for the same facts."""

    def facts(payment: Payment) -> set[Condition]:
        return {condition for condition in payment.when if condition.fact is not Fact.ELAPSED}

    def size(payment: Payment) -> float:
        return float(payment.share or payment.won or 0)

    return [
        replace(payment, reduced=True)
        if any(each.until for each in payment.when)
        and any(facts(other) == facts(payment) and size(other) > size(payment) for other in payments)
        else payment
        for payment in payments
    ]
