"""The sentences that follow a grant and qualify it: reductions and limits."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, replace

from knowledge.extraction.amounts import Reduction, capped_expense, find_reductions
from knowledge.extraction.edition import Edition
from knowledge.extraction.grants import Grant
from knowledge.extraction.limits import limits_in
from knowledge.extraction.statements import Sentence
from knowledge.extraction.text import plain
from knowledge.rules.conditions import Condition, Fact
from knowledge.rules.coverage import Limit, LimitKind, Payment
from knowledge.vocabulary import printed_circumstances

_IN_FULL = "(?:감액|삭감)(?:없이|하지|되지|[을은]적용하지|(?:하여|해서)?지급(?:을|은)?하지)"
_RENEWAL_EXEMPT = re.compile(f"갱신.{{0,30}}(?:{_IN_FULL}|적용하지)|^(?:다만|단),?갱신.{{0,12}}(?:그러하지|제외)")
_YOUTH_EXEMPT = re.compile(rf"(\d+)세미만.{{0,30}}{_IN_FULL}")
_FOR_ADULTS = re.compile(r"(?<!\d)(1\d)세이상")  # a reduction that spares children by saying whom it is for
_INJURY_OVERRIDE = re.compile(
    rf"불구하고.{{0,30}}(?:상해|재해)(?:로인하여|를직접적인원인).{{0,60}}(?:\d%를?지급|{_IN_FULL})"
    rf"|^(?:다만|단),?.{{0,16}}(?:상해|재해)\"?(?:로|를).{{0,40}}{_IN_FULL}"
)
_ONCE_A_CAUSE = re.compile(
    "(?:같은|동일한?|하나의)(?:상해|재해|사고|질병).*(?:이상|복합).*(?:1회(?:에한|만|의)|하나의.{0,20}만)(?!.*(?:높은|입원))"
)
_AFTER_A_CLAIM = re.compile(
    "(?:[금비][을를이가]|사유가)(?:이미)?(?:지급(?:된|받은|한)|발생한)(?:이?후|경우).*(?:않|아니|차감|뺀)"
)
_REFUSED_BENEFIT = re.compile("(?:지급하[며고]의?)([^,]{2,20})[이가은는]지급(?:되|하)지않습니다")
_KIND_OF_BENEFIT = re.compile(r"(?:^|(?<=해당)|(?<=[,)에는각]))(?:치료|진단|수술|입원)(?:자금|보험금|급여금|비)")
_ENDS_WITH_A_LIMIT = re.compile(r"\d일을(?:최고)?한도로합니다\.?$")
_MERGES_REPEATS = re.compile(r"(?:2회|[2두](?:종류|가지)|둘)이상.*(?:1회|하나|한가지|한종류)|\d+일이?내.{0,20}1회")


@dataclass(frozen=True, slots=True)
class Details:
    reductions: Mapping[Sentence, tuple[Reduction, ...]]  # each sentence's steps
    renewal_exempt: str  # the clause that spares a renewal the reduction
    exempt_under_age: int | None
    injury_override: Sentence | None
    limits: tuple[Limit, ...]
    merges_repeats: str
    once_a_cause: str
    after_a_claim: str
    special_caps: tuple[Payment, ...]  # another cap on an expense, in a circumstance that we know
    sentences: tuple[Sentence, ...]  # all that concern the benefit
    read: frozenset[Sentence]  # those behind the caps, the override and the exemptions
    wait_clauses: frozenset[str]


def read_details(
    edition: Edition, grant: Grant, siblings: list[Grant], section: list[Sentence], wait_clauses: set[str]
) -> Details:
    own = [sentence for sentence in section if _concerns(sentence.text, grant, siblings)]
    own = [each for each in own if not _cites_another(each, grant, siblings, edition)]
    override = next((sentence for sentence in own if _INJURY_OVERRIDE.search(sentence.text)), None)
    reductions = {
        sentence: tuple(steps)
        for sentence in own
        if not sentence.remote
        and not re.search("납입[을한면]|선지급", sentence.text)
        and (steps := find_reductions(sentence.text, sentence.clause))
    }
    youth = next(filter(None, (_YOUTH_EXEMPT.search(sentence.text) for sentence in own)), None)
    adults = (_FOR_ADULTS.search(step.lead) for steps in reductions.values() for step in steps)
    youth = youth or next(filter(None, adults), None)
    in_days = (LimitKind.DAYS, LimitKind.UNPAID_DAYS)
    limits = limits_in(grant.wording, grant.clauses[0])
    limits += [
        limit
        for each in own
        for limit in limits_in(each.text, each.clause)
        if limit.kind in in_days or _is_plain(each, siblings)
    ]
    by_expense = any(entry.priced.payment.expense for entry in grant.entries)
    caps = {sentence: cap for sentence in own if by_expense and (cap := _special_cap(sentence))}
    exempting = [each for each in own if _RENEWAL_EXEMPT.search(each.text) or _YOUTH_EXEMPT.search(each.text)]
    return Details(
        reductions=reductions,
        renewal_exempt=next((sentence.clause for sentence in own if _RENEWAL_EXEMPT.search(sentence.text)), ""),
        exempt_under_age=int(youth[1]) if youth else None,
        injury_override=override,
        limits=tuple(reversed({limit.kind: limit for limit in reversed(limits)}.values())),
        merges_repeats=next((each.clause for each in own if _MERGES_REPEATS.search(each.text)), ""),
        once_a_cause=next((each.clause for each in own if _is_once_a_cause(each, own)), ""),
        after_a_claim=next((each.clause for each in own if _AFTER_A_CLAIM.search(each.text)), ""),
        special_caps=tuple(caps.values()),
        sentences=tuple(own),
        read=frozenset([*caps, *exempting, *filter(None, [override])]),
        wait_clauses=frozenset(wait_clauses),
    )


def a_limit_each(sentence: Sentence, siblings: list[Grant]) -> list[Sentence]:
    """One sentence may give several benefits a limit of days each."""
    if "1회입원당" not in sentence.text or not _ENDS_WITH_A_LIMIT.search(sentence.text):
        return [sentence]
    limits = []
    for part in re.split("(?<=일),|한도로하[며고],?", sentence.text):
        name = max((each.name for each in siblings if each.name in part), key=len, default="")
        days = re.findall(r"\d+일", part)
        if not name or len(days) != 1 or re.search("경우|때|다만", part):
            return [sentence]
        limits.append(replace(sentence, text=f"{name}의지급일수는1회입원당{days[0]}을한도로합니다."))
    return limits if len(limits) > 1 else [sentence]


def _is_once_a_cause(sentence: Sentence, own: list[Sentence]) -> bool:
    """Unless its paragraph goes on to pay again for another part of the body."""
    paragraph = "".join(each.text for each in own if each.clause == sentence.clause)
    return bool(_ONCE_A_CAUSE.search(sentence.text)) and not re.search("각각|\\d일이내", paragraph)


def _is_plain(sentence: Sentence, siblings: list[Grant]) -> bool:
    """ "연간 1회에 한하여 지급합니다", with no case that it is confined to."""
    return len(siblings) == 1 and not sentence.remote and not re.search("경우|때|[라더]도|각각|당", sentence.text)


def _special_cap(sentence: Sentence) -> Payment | None:
    capped = capped_expense(sentence.text, sentence.clause)
    source = sentence.text.rpartition("불구하고")[2]
    names = printed_circumstances(source)
    if capped is None or len(names) != 1:
        return None
    return replace(capped.payment, when=(Condition(Fact.CIRCUMSTANCE, names[0], sentence.clause, values=(names[0],)),))


def _concerns(sentence: str, grant: Grant, siblings: list[Grant]) -> bool:
    """A sentence that names some benefits is not about the others, nor "A를 지급하고 B는 않습니다" about A."""
    words, named = sentence.replace('"', ""), set()
    if refused := _REFUSED_BENEFIT.search(words):
        words = refused[1] if any(each.name == refused[1] for each in siblings) else words
    for name in sorted({each.name for each in siblings if each.name}, key=len, reverse=True):
        if name in words:
            words = words.replace(name, ",")  # 소액암진단비 does not name 암진단비
            named.add(name)
    for kind in _KIND_OF_BENEFIT.findall(words):  # 치료자금 names all that end so
        named |= {each.name for each in siblings if each.name.endswith(kind)}
    return not named or grant.name in named


def _cites_another(sentence: Sentence, grant: Grant, siblings: list[Grant], edition: Edition) -> bool:
    """ "제2조 제1호의 경우…" is not about the benefit of 제2호."""
    cited = {target.id for target in edition.targets(edition.clauses[sentence.clause])}
    meant = cited & {each.clauses[0] for each in siblings}
    in_a_range = re.search(r"[항호](?:부터|내지|[~-])", plain(edition.clauses[sentence.clause].text))
    return bool(meant) and grant.clauses[0] not in meant and not in_a_range and grant.name not in sentence.text
