"""The sentences that follow a grant and qualify it: reductions, limits, and what no rule accounts for."""

import re
from dataclasses import dataclass

from knowledge.extraction.amounts import Reduction, find_reductions
from knowledge.extraction.edition import articles_titled, prose, schedules
from knowledge.extraction.exclusions import NEGATIVE
from knowledge.extraction.grants import GRANTING_TITLE, Grant
from knowledge.extraction.limits import limits_in
from knowledge.extraction.text import own_words, sentences, without_brackets
from knowledge.rules.coverage import Limit, LimitKind
from knowledge.vocabulary import is_routine
from policies.structure.tree import Section

_DETAIL_TITLE = re.compile(rf"세부규정|감액지급|삭감지급|{GRANTING_TITLE.pattern}")
_RENEWAL_EXEMPT = re.compile("갱신.{0,30}(?:감액(?:없이|하지|을적용하지)|적용하지)")
_INJURY_OVERRIDE = re.compile(
    r"불구하고.{0,30}(?:상해|재해)(?:로인하여|를직접적인원인).{0,60}(?:\d%를?지급|감액(?:없이|하지))"
)
_CHANGES_AMOUNT = re.compile(r"\d%(?!이상|미만)|감액|삭감|\d만원")


@dataclass(frozen=True, slots=True)
class Sentence:
    clause: str
    text: str


@dataclass(frozen=True, slots=True)
class Details:
    reductions: tuple[tuple[Reduction, ...], ...]  # each sentence's steps
    renewal_exempt: bool
    injury_override: Sentence | None
    limits: tuple[Limit, ...]
    unaccounted: tuple[Sentence, ...]

    @property
    def may_change_amount(self) -> bool:
        return any(_CHANGES_AMOUNT.search(sentence.text) for sentence in self.unaccounted)


def detail_sentences(section: Section, grants: list[Grant]) -> list[Sentence]:
    """Everything in the payment articles and under the payout table, except the granting sentences."""
    granting = {clause for grant in grants for clause in grant.clauses}
    tables = [schedule for schedule in schedules(section) if schedule.id in granting]
    return [
        Sentence(clause.id, sentence)
        for article in (*articles_titled(section, _DETAIL_TITLE), *tables)
        for clause in prose(article)
        for sentence in sentences(own_words(clause))[clause.id in granting :]
        if "니다" in sentence
    ]


def read_details(grant: Grant, siblings: list[Grant], section: list[Sentence], wait_clauses: set[str]) -> Details:
    own = [sentence for sentence in section if _concerns(sentence.text, grant, siblings)]
    override = next((sentence for sentence in own if _INJURY_OVERRIDE.search(sentence.text)), None)
    reductions = [
        tuple(steps)
        for sentence in own
        if not re.search("납입|선지급", sentence.text) and (steps := find_reductions(sentence.text, sentence.clause))
    ]
    in_days = (LimitKind.DAYS, LimitKind.UNPAID_DAYS)
    limits = limits_in(grant.wording, grant.clauses[0])
    limits += [limit for each in own for limit in limits_in(each.text, each.clause) if limit.kind in in_days]
    accounted = wait_clauses | {steps[0].clause for steps in reductions}
    return Details(
        reductions=tuple(reductions),
        renewal_exempt=any(_RENEWAL_EXEMPT.search(sentence.text) for sentence in own),
        injury_override=override,
        limits=tuple(reversed({limit.kind: limit for limit in reversed(limits)}.values())),
        unaccounted=tuple(each for each in own if each != override and each.clause not in accounted and _limits(each)),
    )


def _concerns(sentence: str, grant: Grant, siblings: list[Grant]) -> bool:
    """A sentence that names some benefits of the section is not about the others."""
    named = {each.name for each in siblings if each.name and each.name in sentence.replace('"', "")}
    return not named or grant.name in named


def _limits(sentence: Sentence) -> bool:
    text = sentence.text
    limiting = (
        NEGATIVE.search(without_brackets(text)) or _CHANGES_AMOUNT.search(text) or re.search("한도|한하여|한합", text)
    )
    return bool(limiting) and not is_routine(text) and not limits_in(text, sentence.clause)
