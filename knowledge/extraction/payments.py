"""A grant's amounts as payment rules: each heading becomes a condition, and each reduction a step."""

import re
from dataclasses import replace

from knowledge.extraction.amounts import Reduction, find_priced, find_reductions, reduced
from knowledge.extraction.code_tables import union
from knowledge.extraction.grants import Grant
from knowledge.extraction.payout_tables import Entry
from knowledge.extraction.predicates import heading_conditions, procedure_in
from knowledge.extraction.terms import Glossary
from knowledge.extraction.text import without_brackets
from knowledge.extraction.windows import windows_in
from knowledge.rules.conditions import Condition, Fact
from knowledge.rules.coverage import Payment

_SAYS_NOTHING = re.compile(
    r"(?:연간|최초|매|각각?|수술|입원|통원|발생|진단|일수|초과|하는|[을를]|\d+[일회](?:당|한|에한함)?|보험금|지급|금액|[,:.\-])*"
)


def payments_of(
    grant: Grant, glossary: Glossary, elsewhere: list[Reduction], *, surgical: bool, renewal_exempt: bool
) -> tuple[list[Payment], list[str], bool]:
    """The payments, what disagrees between the printings of the rule, and whether a second printing agrees."""
    rows = {entry.headings for entry in grant.entries}
    shared = set.intersection(*map(set, rows)) if len(rows) > 1 else set()
    in_wording = [
        find_reductions(printing, grant.clauses[0]) for printing in (grant.trigger, grant.wording.rpartition("|")[2])
    ]
    payments: list[Payment] = []
    conflicts: list[str] = []
    confirmed = False
    for entry in _with_inherited_headings(grant.entries, surgical):
        headings = [
            heading
            for heading in entry.headings
            if heading not in shared or windows_in(heading) or re.match(r"\d[종형]", heading)
        ]
        when = [
            condition
            for heading in headings
            for condition in _conditions(heading, glossary, surgical, alone=len(rows) == 1)
        ]
        payment = replace(entry.priced.payment, when=tuple(dict.fromkeys((*when, *entry.columns))))
        in_cell = [
            replace(step, payment=replace(step.payment, basis_won=payment.basis_won))
            for step in find_reductions(entry.priced.tail, payment.clauses[0])
        ]
        printings = [steps for steps in (in_cell, *in_wording, elsewhere) if steps]
        exempt = renewal_exempt or any(step.first_contract_only for steps in printings for step in steps)
        versions = [reduced(payment, steps, renewal_exempt=exempt) for steps in printings] or [[payment]]
        readings = {tuple((each.when, each.share or each.won) for each in version) for version in versions}
        if len(readings) > 1:
            conflicts.append("감액 규정이 조문과 지급기준표에서 서로 다릅니다.")
        confirmed = confirmed or (len(versions) > 1 and len(readings) == 1)
        clauses = tuple(dict.fromkeys(clause for version in versions for each in version for clause in each.clauses))
        payments += [replace(each, clauses=clauses) for each in versions[0]]
    if len({each.when for each in payments}) < len({(each.when, each.ratio, each.won) for each in payments}):
        conflicts.append("지급기준표에서 같은 조건에 서로 다른 금액을 읽었습니다.")
    return _marked_reduced(list(dict.fromkeys(payments))), list(dict.fromkeys(conflicts)), confirmed


def _conditions(heading: str, glossary: Glossary, surgical: bool, *, alone: bool) -> list[Condition]:
    found = [*windows_in(heading)[:1], *heading_conditions(heading, surgical=surgical)]
    if alone:
        return found
    if terms := [
        mention.term
        for mention in glossary.find(re.sub(r"(?<=[가-힣])(?=(?:상급)?종합병원|혈전|중환자|항암)", ",", heading))
    ]:
        names = ", ".join(dict.fromkeys(term.name for term in terms))
        found.append(Condition(Fact.DISEASE, names, diseases=union([term.diseases for term in terms])))
    if not any(
        condition.fact in (Fact.ELAPSED, Fact.SURGERY_CLASS, Fact.CARER_HOURS, Fact.CARER_DAILY_COST)
        for condition in found
    ):
        found += procedure_in(heading)
    if not found and not _SAYS_NOTHING.fullmatch(without_brackets(heading)):
        found.append(Condition(Fact.LABEL, heading[:60], values=(heading,)))
    return found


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


def with_injury_override(payments: list[Payment], sentence: str, clause: str) -> list[Payment]:
    """A sentence such as "notwithstanding that, 100% is paid when an injury is the cause"."""
    amounts = find_priced(sentence, clause)
    full = (
        amounts[-1].payment if amounts else replace(max(payments, key=lambda each: each.share or 0), clauses=(clause,))
    )
    injury = Condition(Fact.CAUSE, "상해가 원인", values=("상해",))
    otherwise = replace(injury, text="상해 이외의 원인", negated=True)
    return [
        *(replace(each, when=(*each.when, otherwise)) for each in payments),
        replace(full, when=(injury,), reduced=False),
    ]
