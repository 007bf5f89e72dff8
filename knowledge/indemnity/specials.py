"""Reads the deductibles and limits of 도수치료, injections and MRI, printed as one table or as three riders."""

import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import pairwise

from knowledge.indemnity.copays import LARGER_OF
from knowledge.indemnity.rules import Cap, CapKind, Copay, Cost, Setting
from knowledge.indemnity.stream import WON, Stream, ratio_of, won_of

SPECIALS = {Cost.MANUAL: "도수치료|체외충격", Cost.INJECTION: "주사료|주사치료|주사제", Cost.MRI: "자기공명|MRI"}
_COUNT = re.compile(r"(\d{2,3})회(?:주\d?\))?(?:까지|[을를]?한도|이내)|(?:연간?|최대|원[,/·(])(\d{2,3})회")
_TOTAL = re.compile(rf"({WON})(?:이내|[을를]?한도|까지|범위|[,/·(](?:연간?|최대)?\d+회)|(?:연간?|최대|한도:?)({WON})")
_ACTS = {Cost.MANUAL: "치료", Cost.INJECTION: "주사", Cost.MRI: "진단"}
_EACH_ON_ITS_OWN = re.compile("(?:각각[을를]?|마다|별로|행위를)1회로")


def special_rules(stream: Stream) -> tuple[list[Copay], list[Cap]]:
    copays, caps = [], []
    rows = list(_rows(stream))
    for cost, match, limits in rows:
        per_act = _counted_apart(stream, cost, alone=len({row[0] for row in rows}) == 1)
        counted = per_act or (re.search(r"받더라도1회로", stream.text) if cost is Cost.INJECTION else None)
        clauses = (*stream.ids(match), *(stream.ids(counted) if counted else ()))
        least, ratio = won_of(match["won"]), ratio_of(match["percent"])
        copays.append(Copay(clauses, (cost,), tuple(Setting), least_won=least, ratio=ratio, per_act=bool(per_act)))
        own = []
        if cost is not Cost.MRI and (count := _COUNT.search(limits.text)):
            own.append(Cap(CapKind.COUNT, int(count[1] or count[2]), limits.ids(count)[0]))
        if total := _TOTAL.search(limits.text):
            own.append(Cap(CapKind.TOTAL, won_of(total[1] or total[2]), limits.ids(total)[-1]))
        if cost is Cost.MANUAL and (first := re.search(r"(?:최초|처음)(\d+)회.{0,90}?(?:호전|개선)", stream.text)):
            own.append(Cap(CapKind.UNPROVEN_COUNT, int(first[1]), stream.ids(first)[0]))
        caps += [replace(cap, costs=(cost,)) for cap in own]
    return copays, caps


def _rows(stream: Stream) -> Iterator[tuple[Cost, re.Match[str], Stream]]:
    """Each treatment with its deductible and the text that holds its limits."""
    matches = [match for match in stream.take(LARGER_OF) if match["percent"]]
    named = sorted((hit.start(), cost) for cost, words in SPECIALS.items() for hit in re.finditer(words, stream.text))
    costs = list(dict.fromkeys(cost for _, cost in named))

    def named_before(position: int) -> Cost | None:
        return next((cost for at, cost in reversed(named) if at < position), None)

    if len(matches) == 1 and len(costs) == 1:
        yield costs[0], matches[0], stream
    elif len(matches) == 1:
        # One deductible for all, and a list of limits.
        for total in _TOTAL.finditer(stream.text):
            start = max((at for at, _ in named if at < total.start()), default=0)
            end = min((at for at, _ in named if at > total.start()), default=len(stream.text))
            if cost := named_before(total.start()):
                yield cost, matches[0], stream.part(start, end)
    else:
        owners = [named_before(match.start()) for match in matches]
        if len(matches) == len(costs) and set(owners) != set(costs):
            owners = list(costs)  # a name centred in its cell is printed after its row has begun
        # In extracted text, the lines of the limit's cell alternate with the deductible's.
        edges = pairwise([*(match.start() for match in matches), len(stream.text)])
        for cost, match, edge in zip(owners, matches, edges, strict=True):
            if cost:
                yield cost, match, stream.part(*edge)


def _counted_apart(stream: Stream, cost: Cost, *, alone: bool) -> re.Match[str] | None:
    """The sentence by which each treatment of one visit bears a deductible of its own."""
    if found := re.search(f"각{_ACTS[cost]}행위를(?:각각)?1회로", stream.text):
        return found
    for found in _EACH_ON_ITS_OWN.finditer(stream.text) if cost is not Cost.INJECTION else ():
        sentence = stream.sentence_around(found)
        if "1회입원" not in sentence[-12:] and (alone or re.search(SPECIALS[cost], sentence)):
            return found
    return None
