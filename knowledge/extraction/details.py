"""The sentences that follow a grant and qualify it: reductions, limits, and what no rule accounts for."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace

from knowledge.extraction.amounts import CHANGES_AMOUNT, Reduction, capped_expense, find_reductions
from knowledge.extraction.edition import Edition, prose
from knowledge.extraction.exclusions import NEGATIVE
from knowledge.extraction.grants import GRANTING_TITLE, Grant
from knowledge.extraction.limits import limits_in
from knowledge.extraction.payout_tables import is_note
from knowledge.extraction.text import bare, own_words, plain, sentences, without_articles, without_brackets
from knowledge.extraction.windows import windows_in
from knowledge.rules.conditions import Condition, Fact
from knowledge.rules.coverage import Limit, LimitKind, Payment
from knowledge.vocabulary import is_routine, printed_circumstances
from policies.structure.tree import Clause, ClauseKind, Section

_DETAIL_TITLE = re.compile(rf"세부규정|감액지급|삭감지급|보험금의?(?:감액|삭감)|{GRANTING_TITLE.pattern}")
_RENEWAL_EXEMPT = re.compile(
    "갱신.{0,30}(?:감액(?:없이|하지|을적용하지)|적용하지)|^(?:다만|단),?갱신.{0,12}(?:그러하지|제외)"
)
_YOUTH_EXEMPT = re.compile(r"(\d+)세미만.{0,30}감액(?:없이|하지|을적용하지)")
_INJURY_OVERRIDE = re.compile(
    r"불구하고.{0,30}(?:상해|재해)(?:로인하여|를직접적인원인).{0,60}(?:\d%를?지급|감액(?:없이|하지))"
    r"|^(?:다만|단),?.{0,16}(?:상해|재해)\"?(?:로|를).{0,40}(?:감액(?:없이|하지|을적용하지)|삭감하지)"
)
_ABOUT_PREMIUMS = re.compile("납입을?면제|납입한|선지급|환급|이율|이자|할인|대출")
_PAYS_A_SHARE = re.compile(r"[액금비]의[\d.]+%(?:해당액)?[을를만]{1,2}지급")
_MERGES_REPEATS = re.compile(r"(?:2회|[2두](?:종류|가지)|둘)이상.*(?:1회|하나|한가지|한종류)|\d+일이?내.{0,20}1회")
_NOTE = re.compile(r"(?:^|\n)\s*(?:\(?주\s?\d?\s?[):]|※)")


@dataclass(frozen=True, slots=True)
class Sentence:
    clause: str
    text: str


@dataclass(frozen=True, slots=True)
class Details:
    reductions: tuple[tuple[Reduction, ...], ...]  # each sentence's steps
    renewal_exempt: str  # the clause that spares a renewal the reduction
    exempt_under_age: int | None
    injury_override: Sentence | None
    limits: tuple[Limit, ...]
    merges_repeats: str
    special_caps: tuple[Payment, ...]  # another cap on an expense, in a circumstance that we know
    unaccounted: tuple[Sentence, ...]

    @property
    def may_change_amount(self) -> bool:
        return any(CHANGES_AMOUNT.search(each.text) or _refunds_early(each.text) for each in self.unaccounted)


def detail_sentences(section: Section, grants: list[Grant]) -> list[Sentence]:
    """Everything in the payment articles and under the payout table, except the granting sentences; and from
    any other article, what ties an amount to the time since the contract."""
    granting = {clause for grant in grants for clause in grant.clauses}
    found: list[Sentence] = []
    for article in section.clauses:
        grants_here = any(clause.id in granting for clause in article.walk())
        if grants_here or (article.kind is ClauseKind.ARTICLE and _DETAIL_TITLE.search(bare(article.title))):
            found += _statements(article, granting, grants_here)
            found += _notes(article, granting)
        elif article.kind is ClauseKind.ARTICLE:
            found += [
                Sentence(clause.id, sentence)
                for clause in prose(article)
                if "%" in clause.text
                for sentence in sentences(own_words(clause))
                if _is_timed_amount(sentence)
                and re.search("(?:계약일|경과기간).*(?:진단|지급사유|수술|입원)", sentence)
            ]
    return list(dict.fromkeys(found))


def _statements(article: Clause, granting: set[str], grants_here: bool) -> Iterator[Sentence]:
    """Whole sentences. Where no payout table could be meant, also lists and tables of timed amounts."""
    for clause in prose(article):
        for sentence in sentences(own_words(clause))[clause.id in granting :]:
            if grants_here and sentence.startswith("구분"):
                continue  # the payout table itself, flattened
            if (
                "니다" in sentence
                or re.fullmatch(r"\(.{0,30}한도\)", sentence)
                or (not grants_here and _is_timed_amount(sentence))
            ):
                yield Sentence(clause.id, sentence)
    for table in () if grants_here else article.walk(asides=False):
        if table.kind is ClauseKind.TABLE and _is_timed_amount(words := plain(table.full_text.replace("\n", ","))):
            yield Sentence(table.children[0].id, words)


def _notes(article: Clause, granting: set[str]) -> Iterator[Sentence]:
    """Notes to a table often end without a verb: "주) 1년 미만 50% 지급"."""
    noted = False
    for clause in article.walk():
        if clause.kind is ClauseKind.ROW:
            notes = [clause.cells[0]] if is_note(clause) else []
        else:
            first, *notes = _NOTE.split(clause.text)
            notes += [first] if noted and clause.kind is ClauseKind.ITEM and clause.id not in granting else []
        noted = noted or bool(notes)
        for note in notes:
            for sentence in sentences(without_articles(plain(note))):
                unseen = "니다" not in sentence or clause.kind is ClauseKind.ROW or clause.id in granting
                if unseen and _is_timed_amount(sentence) and not re.search("예시|예를", sentence):
                    yield Sentence(clause.id, sentence)


def _is_timed_amount(text: str) -> bool:
    return bool(
        CHANGES_AMOUNT.search(text)
        and any(each.until for each in windows_in(text))
        and not _ABOUT_PREMIUMS.search(text)
    )


def read_details(
    edition: Edition, grant: Grant, siblings: list[Grant], section: list[Sentence], wait_clauses: set[str]
) -> Details:
    own = [sentence for sentence in section if _concerns(sentence.text, grant, siblings)]
    own = [each for each in own if not (_is_timed_amount(each.text) and _cites_another(each, grant, siblings, edition))]
    override = next((sentence for sentence in own if _INJURY_OVERRIDE.search(sentence.text)), None)
    reductions = {
        sentence: tuple(steps)
        for sentence in own
        if not re.search("납입[을한면]|선지급", sentence.text)
        and (steps := find_reductions(sentence.text, sentence.clause))
    }
    youth = next(filter(None, (_YOUTH_EXEMPT.search(sentence.text) for sentence in own)), None)
    in_days = (LimitKind.DAYS, LimitKind.UNPAID_DAYS)
    limits = limits_in(grant.wording, grant.clauses[0])
    limits += [limit for each in own for limit in limits_in(each.text, each.clause) if limit.kind in in_days]
    read = wait_clauses | {sentence.clause for sentence in reductions}
    by_expense = any(entry.priced.payment.expense for entry in grant.entries)
    caps = {sentence: cap for sentence in own if by_expense and (cap := _special_cap(sentence))}
    unread = [
        each
        for each in own
        if each not in caps
        and each != override
        and each not in reductions
        and (each.clause not in read or CHANGES_AMOUNT.search(each.text))
    ]
    return Details(
        reductions=tuple(reductions.values()),
        renewal_exempt=next((sentence.clause for sentence in own if _RENEWAL_EXEMPT.search(sentence.text)), ""),
        exempt_under_age=int(youth[1]) if youth else None,
        injury_override=override,
        limits=tuple(reversed({limit.kind: limit for limit in reversed(limits)}.values())),
        merges_repeats=next((each.clause for each in own if _MERGES_REPEATS.search(each.text)), ""),
        special_caps=tuple(caps.values()),
        unaccounted=tuple(filter(_limits, unread)),
    )


def _special_cap(sentence: Sentence) -> Payment | None:
    capped = capped_expense(sentence.text, sentence.clause)
    source = sentence.text.partition("불구하고")[2]
    names = printed_circumstances(source)
    if capped is None or len(names) != 1:
        return None
    return replace(capped.payment, when=(Condition(Fact.CIRCUMSTANCE, names[0], sentence.clause, values=(names[0],)),))


def _concerns(sentence: str, grant: Grant, siblings: list[Grant]) -> bool:
    """A sentence that names some benefits of the section is not about the others."""
    words, named = sentence.replace('"', ""), set()
    for name in sorted({each.name for each in siblings if each.name}, key=len, reverse=True):
        if name in words:
            words = words.replace(name, ",")  # 소액암진단비 does not name 암진단비
            named.add(name)
    return not named or grant.name in named


def _cites_another(sentence: Sentence, grant: Grant, siblings: list[Grant], edition: Edition) -> bool:
    """ "제2조 제1호의 경우…" is not about the benefit of 제2호."""
    cited = {target.id for target in edition.targets(edition.clauses[sentence.clause])}
    meant = cited & {each.clauses[0] for each in siblings}
    in_a_range = re.search(r"[항호](?:부터|내지|[~-])", plain(edition.clauses[sentence.clause].text))
    return bool(meant) and grant.clauses[0] not in meant and not in_a_range and grant.name not in sentence.text


def _refunds_early(text: str) -> bool:
    """In the first years only the premiums may come back, in place of the benefit."""
    return bool(
        re.search("계약일.*(?:납입한보험료|기납입보험료|적립액|준비금)[을를만](?:지급|돌려)", text)
        and any(each.until for each in windows_in(text))
        and not re.search("자살|무효|청약|개시일", text)
    )


def _limits(sentence: Sentence) -> bool:
    text = sentence.text
    limiting = (
        NEGATIVE.search(without_brackets(text)) or CHANGES_AMOUNT.search(text) or re.search("한도|한하여|한합", text)
    )
    if _refunds_early(text) or (_PAYS_A_SHARE.search(text) and not re.search("장해|선지급", text)):
        return True
    if _is_timed_amount(text) and "계약일" in text and "%" in text:
        return True
    return bool(limiting) and not is_routine(text) and not limits_in(text, sentence.clause)
