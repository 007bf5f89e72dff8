"""The amounts that a paragraph or a schedule tabulates, wherever in it the table stands."""

import re
from collections.abc import Collection
from dataclasses import replace

from knowledge.extraction.amounts import basis_in
from knowledge.extraction.payout_tables import TRIGGER, Entry, read_flattened, read_grid, tables_under
from knowledge.extraction.text import BRACKETED, plain, without_brackets
from knowledge.extraction.windows import windows_in
from policies.structure.tree import Clause, ClauseKind

_AFTER_SENTENCE = re.compile(
    r"(?:지\s?급|보\s?상)\s?(?:합\s?니\s?다|하\s?여\s?드\s?립\s?니\s?다)\s?\.|(?:경우|때)\s*\n"
)
_HEADER = re.compile(
    r"(?:^|\n)\s*(?=(?:치\s?료\s?|검\s?사\s?|지\s?급\s?|보\s?장\s?)?구\s*분|지\s?급\s?기\s?준\s|급\s?부\s?명"
    r"|[가-힣 ]{2,8}\s지\s?급\s?사\s?유\s+지\s?급\s?금?\s?액)"
    r"|(?<=[.때우]) (?=구\s*분\s)"
)
_AFTER_TABLE = re.compile(r"\n\s*(?:\(?주\s?\d?\)|※|예\s?시|용\s?어\s?풀|유\s?의\s?사|<|【)")
# One small table for each benefit, under the benefit's name.
_BLOCK = re.compile(r"\n(?=(?:(?![^\n]*기\s?준)[^\n]*\n)?\s*지\s?급\s?사\s?유)")
_WHEN = re.compile(r"(?:(?:보험)?계약일로?부터|가입후)(?:\d+(?:년|개월|일)(?:미만|이상|이내|이후|초과|경과후))+에?")
_NEXT_HEADING = re.compile(rf"(?<=[때우시)])\d[종형](?:{BRACKETED})?$|(?<=[때)])[가-힣]{{0,12}}(?:암|수술)$")


def entries_in(clause: Clause, benefit: str, names: Collection[str] = ()) -> list[Entry] | None:
    """None when there is a table and it cannot be read. `names`: the benefits that the articles grant."""
    unit = re.search(r"단\s?위\s*:?\s*(만\s?원|천\s?원|원)", clause.full_text)
    entries = [
        replace(entry, headings=(*captions, *entry.headings))
        for table, captions in tables_under(clause)
        for entry in read_grid(table, plain(unit[1]) if unit else "")
    ]
    if entries:
        return entries
    # A flattened table follows the sentence that introduces it, and its lines may have been taken for items.
    parts = [part for part in clause.walk(asides=False) if part.text and part.kind is not ClauseKind.SCHEDULE]
    text = "\n".join(part.text for part in parts)
    header = _HEADER.search(text)
    if clause.kind is ClauseKind.SCHEDULE:
        header = header or _BLOCK.search(text)
    start = header or _AFTER_SENTENCE.search(text)
    lines = _AFTER_TABLE.split(text[start.end() :])[0].strip() if start else ""
    if not lines or (not header and "니다" in lines):
        return []
    holder = next((part for part in parts if lines[:12] in part.text), clause)
    source = clause.id if clause.kind is not ClauseKind.SCHEDULE else holder.id
    return read_flattened(_a_line_for_each(names, lines), source, benefit=benefit)


def _a_line_for_each(names: Collection[str], lines: str) -> str:
    """Where the lines of a table have run together, a benefit's name still shows where its row begins."""
    if not names:
        return lines
    spaced = "|".join(r"\s*".join(map(re.escape, name)) for name in sorted(names, key=len, reverse=True))
    return re.sub(rf"(?:^|(?<=[\n])|(?<=[원%)액] ))((?:{spaced})(?:\s*{BRACKETED})*)(?: |$)", r"\n\1\n", lines)


def with_basis(entries: list[Entry], holder: Clause) -> list[Entry]:
    """A sum of won is for the insured amount printed last before it, or else for the only one printed."""
    if all(entry.priced.payment.won is None for entry in entries):
        return entries
    basis = basis_in("".join(plain(part.text) for part in holder.walk()))
    bases = {}
    for part in holder.walk():
        printed = {basis_in(plain(line)) for line in part.text.split("\n")} - {(None, False)}
        if any(won for won, _ in printed):
            basis = printed.pop() if len(printed) == 1 else (None, False)
        bases[part.id] = basis
    based = []
    for entry in entries:
        won, per_unit = bases.get(entry.priced.payment.clauses[0], basis)
        payment = replace(entry.priced.payment, basis_won=won, per_unit=per_unit)
        based.append(
            entry
            if payment.won is None or payment.expense or entry.priced.payment.basis_won
            else replace(entry, priced=replace(entry.priced, payment=payment))
        )
    return based


def with_plain_triggers(entries: list[Entry]) -> list[Entry]:
    """Rows whose triggers differ only in a window, a plan or a disease are one benefit, so those become headings."""
    timed = any(
        window.until
        for entry in entries
        for heading in entry.headings
        for when in _WHEN.findall(without_brackets(heading))
        for window in windows_in(when)
    )
    return [
        replace(entry, headings=tuple(part for heading in entry.headings for part in _peeled(heading, timed)))
        for entry in entries
    ]


def _peeled(heading: str, timed: bool) -> tuple[str, ...]:
    if not TRIGGER.search(heading):
        return (heading,)
    found = [_NEXT_HEADING.search(heading), _WHEN.search(without_brackets(heading)) if timed else None]
    parts = [match[0] for match in found if match]
    for part in parts:
        heading = heading.replace(part, "", 1)
    return (heading, *parts)
