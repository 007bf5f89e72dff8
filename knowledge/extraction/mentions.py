"""Defined words that narrow one another: "유방암 이외의 암", "암 중 유방암"."""

import re
from dataclasses import dataclass, replace

from knowledge.extraction.code_tables import union
from knowledge.rules.diseases import DiseaseSet, Term
from policies.figures.codes import CodeRange

_OTHER_THAN = re.compile(r'"?(?:이외의?|외의|[을를]제외한|[이가]아닌)"?')
_AND = re.compile(r'"?(?:[,·]|및|또는|[과와])"?')
_AMONG = re.compile(r'"?중(?:에서)?"?')


@dataclass(frozen=True, slots=True)
class TermMention:
    start: int
    end: int
    term: Term


def without_the_excepted(text: str, mentions: list[TermMention]) -> list[TermMention]:
    """ "A, B 이외의 C" is one mention: C without A and B."""
    joined: list[TermMention] = []
    for mention in mentions:
        excepted: list[TermMention] = []
        while joined and _is_excepted(text, joined[-1], excepted, mention):
            excepted.insert(0, joined.pop())
        if excepted:
            names = "·".join(each.term.name for each in excepted)
            left = mention.term.diseases - union(each.term.diseases for each in excepted)
            term = replace(mention.term, name=f"{mention.term.name}({names} 제외)", diseases=left)
            mention = TermMention(excepted[0].start, mention.end, term)
        joined.append(mention)
    return joined


def is_left_out(text: str, mention: TermMention) -> bool:
    """ "A 이외의 B" where B is no defined word, so that A still stands as a mention of its own."""
    return bool(_OTHER_THAN.match(text, mention.end))


def narrowest(text: str, mentions: list[TermMention]) -> list[TermMention]:
    """ "A 중 B" names B alone."""
    return [
        mention
        for mention, following in zip(mentions, [*mentions[1:], None], strict=False)
        if not (
            following
            and _AMONG.fullmatch(text, mention.end, following.start)
            and "제외" not in text[following.end :][:40]
        )
    ]


def _is_excepted(text: str, candidate: TermMention, excepted: list[TermMention], whole: TermMention) -> bool:
    if not excepted:
        return bool(_OTHER_THAN.fullmatch(text, candidate.end, whole.start))
    # In "기타피부암, 중증갑상선암 이외의 갑상선암" the first word stands by itself: it is no kind of the last.
    codes = whole.term.diseases.codes
    span = DiseaseSet((CodeRange(codes[0].first, codes[-1].last),)) if codes else DiseaseSet()
    return bool(
        _AND.fullmatch(text, candidate.end, excepted[0].start)
        and candidate.term.diseases & span
        and (whole.term.diseases - candidate.term.diseases).codes
    )
