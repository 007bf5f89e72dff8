"""Finds what a text cites: articles, paragraphs, items and schedules. `references` says what they point to."""

import re
from dataclasses import dataclass, replace
from enum import Enum, auto
from functools import lru_cache

from policies.structure import words
from policies.structure.headings import Number, schedule_label, schedule_pattern
from policies.structure.markers import GLYPHS, PARAGRAPH_GLYPHS


class Scope(Enum):
    UNSTATED = auto()
    OWN = auto()  # 이 특약
    MAIN = auto()  # 보통약관, 주계약
    COMMON = auto()  # 일반사항
    NAMED = auto()  # another rider, by its name
    STATUTE = auto()
    AFTER_STATUTE = auto()  # unstated, in a sentence that has cited a law


@dataclass(frozen=True, slots=True)
class Citation:
    start: int
    end: int
    scope: Scope = Scope.UNSTATED
    named: str = ""  # the letters in front, which end with the name of the terms cited
    article: Number | None = None
    title: str = ""  # as cited, in letters
    following: str = ""  # the letters behind, where a title may stand with no brackets to end it
    schedule: str = ""
    division: int = 0  # the (2) of 제3조 (2)질병급여 제1항
    paragraph: int = 0
    item: int = 0
    glyph: str = ""  # the paragraph was cited by its mark, and no word says that it is a paragraph
    otherwise: "Citation | None" = None  # the reading to try when the clause has no such item itself
    through: bool = False  # the end of a range that the citation before it begins

    @property
    def names_article(self) -> bool:
        return self.article is not None


_HANG = r"항(?=[에의을를과와은는및\s,.)]|부터|까지|$)"  # not the first syllable of 항암 or 항문
_TOKEN = re.compile(
    r"제\s*(?P<main>\d{1,4})(?:\s?-\s?(?P<part>\d{1,2}))?\s*조(?:\s?의\s?(?P<branch>\d{1,2})(?!\d|\s?[항호년회일개]))?"
    r"|(?<![\d.,~-])(?P<dotted>\d{1,2})(?:(?:-(?P<dotted_part>\d))|의(?P<dotted_branch>\d))?\s?\.\s?(?=\([^\d)])"
    rf"|제\s*(?P<paragraph>\d{{1,2}})\s*항|(?<![\d.제])(?P<bare_paragraph>\d{{1,2}}) ?{_HANG}"
    rf"|(?:제\s?)?(?P<glyph>[{PARAGRAPH_GLYPHS}])(?: ?{_HANG})?"
    r"|제\s*(?P<item>\d{1,2})\s*호"
)
_NARROWS = re.compile(r"[\s.]*(?:의|중|,)?\s*(?:\((?P<division>\d)\)\s?[가-힣\d ]{1,14}\s*)?")
_DIVISION = re.compile(r"\((\d)\)\s?[가-힣\d]{2,8}(?: [가-힣]{2,4})?\s*$")
_SUBITEM = r"(?:\s*(?:의\s?\d|[가-하]\s?목|각\s?호|본문|단서|전단|후단))*"
_LISTS = re.compile(rf"{_SUBITEM}\s*(?:까지)?\s*(?:[,·ㆍ․]|및|또는|와|과|이나|나|그리고|혹은|,\s*및)\s*")
_RANGE = re.compile(rf"{_SUBITEM}\s*(?:부터|내지|에서|[~∼～])\s*")
_GLYPH_CITED = re.compile(rf"\s?(?:의|에|을|를|은|는|과|와|,|및|내지|부터|까지|[~∼]|또는|\.?\s?[{PARAGRAPH_GLYPHS}])")
_SAME = re.compile(r"(?:같은|동)\s?[조항]\s*$")
_TAIL = r"[\s｣」』”’\"'>\]】]*(?:\([^()]{0,60}\))?[\s｣」』”’]*(?:상의?|의|중|내)?\s*[\[(【<「]?\s*$"
_STATUTE = re.compile(
    rf"(?:(?<![방요용])법|법\s?률|[행통법]\s?령|규\s?칙|(?<![관부])(?<!관 )규\s?정|고\s?시"
    rf"|(?:관한|인정|판정|급여)\s?기준|세칙|지침|조례|협약|부칙){_TAIL}"
)
_LAW_IN_SENTENCE = re.compile(r"(?:법|법률|령|규칙)[\s」』｣”’]*(?:제\s*\d+\s*[장조]|[중의상]\s)")
_QUOTED_NAME = re.compile(r"[「『｢]([^「『｢」』｣]{4,60})[」』｣]\s*$")
_MAIN = re.compile(
    r"(?:보통약관|주계약|주보험|기본계약)(?:약관)?(?:이하.{2,12}합니다)?(?:의|중|에서정한)?(?:제\d+[절관편장]\D{0,14})*$"
)
_COMMON = re.compile(f"(?:{'|'.join(words.COMMON_WORDS)})(?:의|중)?(?:제\\d+관\\D{{0,14}})?$")
_OWN = re.compile(r"(?:이|본)(?:추가)?(?:특약|특별약관|약관|계약|보장)(?:약관)?(?:의|중)?$")
_NAMED = re.compile(r"(.*(?:특약|특별약관|특칙|추가약관)[IV\d]*)(?:갱신형)?(?:약관)?(?:이하.{2,12}합니다)?(?:의|중)?$")
_SAME_RIDER = re.compile(r"(.*(?:특약|특별약관)).*(?:동|해당|그)(?:특약|특별약관)$")
_NAMED_SCHEDULE = re.compile(r"【(?!\s?[별부]\s?표)[^【】]{1,50}분\s?류\s?표\s?[Ⅰ-Ⅹ\d]{0,2}(?:\([^()]{1,30}\))?\s?】")
_NOTICE_NUMBER = re.compile(r"(?:고시|법률|[령칙]|별지|서식)\s*$")


@lru_cache(maxsize=4096)  # riders repeat the same paragraphs
def find_citations(text: str, schedule_words: tuple[str, ...] = (), *, dotted: bool = False) -> tuple[Citation, ...]:
    """`dotted` is for terms that number their articles 1. (목적)."""
    found = [*_article_citations(text, dotted), *_schedule_citations(text, schedule_words)]
    return tuple(sorted(found, key=lambda citation: citation.start))


def _article_citations(text: str, dotted: bool) -> list[Citation]:
    found: list[Citation] = []
    for token in _TOKEN.finditer(text):
        last = found[-1] if found else None
        if (last and token.start() < last.end) or (token["dotted"] and not dotted):
            continue
        gap = text[last.end : token.start()] if last else ""
        if token["main"] or token["dotted"]:
            found.append(_article(text, token, found))
        elif last and _NARROWS.fullmatch(gap) and (finer := _narrowed(last, token, gap)):
            found[-1] = finer
        elif part := _part(text, token, last, gap):
            found.append(part)
    return found


def _article(text: str, token: re.Match[str], earlier: list[Citation]) -> Citation:
    citation = Citation(token.start(), token.end())
    opening = token.end() + (text[token.end() : token.end() + 1].isspace())
    main, part = token["main"] or token["dotted"], token["part"] or token["dotted_part"]
    citation = replace(
        citation, article=(int(main), int(part or 0), int(token["branch"] or token["dotted_branch"] or 0))
    )
    if text[opening : opening + 1] in tuple("([【（") and (closing := words.closing_bracket(text, opening)):
        citation = replace(citation, end=closing + 1, title=words.letters(text[opening:closing]))
    last = earlier[-1] if earlier else None
    gap = text[last.end : token.start()] if last else ""
    if last and last.names_article and (_LISTS.fullmatch(gap) or _RANGE.fullmatch(gap)):
        return replace(citation, scope=last.scope, named=last.named, through=bool(_RANGE.fullmatch(gap)))
    scope, named = _scope(text[max(token.start() - 120, 0) : token.start()])
    if scope is Scope.UNSTATED and _LAW_IN_SENTENCE.search(
        text[max(token.start() - 400, 0) : token.start()].rpartition("니다")[2]
    ):
        scope = Scope.AFTER_STATUTE
    return replace(citation, scope=scope, named=named)


def _scope(before: str) -> tuple[Scope, str]:
    if _STATUTE.search(before[-80:]):
        return Scope.STATUTE, ""
    name = words.letters(before)
    if _MAIN.search(name):
        return Scope.MAIN, name
    if _COMMON.search(name):
        return Scope.COMMON, name
    if _OWN.search(name):
        return Scope.OWN, ""
    if named := _NAMED.match(name):
        # "동 특별약관" is the rider named just before.
        earlier = _SAME_RIDER.match(named[1])
        return Scope.NAMED, (earlier or named)[1]
    if name.endswith("보험"):
        return Scope.NAMED, name
    quoted = _QUOTED_NAME.search(before)
    return (Scope.STATUTE if quoted and re.search("법|규칙|기준|규정", quoted[1]) else Scope.UNSTATED), ""


def _paragraph_number(token: re.Match[str]) -> int:
    return GLYPHS[token["glyph"]][1] if token["glyph"] else int(token["paragraph"] or token["bare_paragraph"] or 0)


def _division(before: str) -> int:
    found = _DIVISION.search(before)
    return int(found[1]) if found else 0


def _narrowed(last: Citation, token: re.Match[str], gap: str) -> Citation | None:
    paragraph = _paragraph_number(token)
    if last.item or ("," in gap and (last.paragraph or not paragraph)):
        return None
    if not last.paragraph and paragraph:
        return replace(last, end=token.end(), division=_division(gap), paragraph=paragraph, glyph=token["glyph"] or "")
    # ❶의 ② is an item, where paragraphs have marks of their own.
    if token["item"] or (token["glyph"] and last.glyph and GLYPHS[last.glyph][0] != GLYPHS[token["glyph"]][0]):
        return replace(last, end=token.end(), item=paragraph or int(token["item"]))
    return None


def _part(text: str, token: re.Match[str], last: Citation | None, gap: str) -> Citation | None:
    """A paragraph or item cited with no article: of the article cited just before, or else of its own."""
    before = text[max(token.start() - 80, 0) : token.start()]
    paragraph, glyph = _paragraph_number(token), token["glyph"] or ""
    if last and (_LISTS.fullmatch(gap) or _RANGE.fullmatch(gap) or _SAME.search(gap)):
        cited = replace(
            last,
            start=token.start(),
            end=token.end(),
            otherwise=last.otherwise and replace(last.otherwise, item=int(token["item"] or 0)),
            through=bool(_RANGE.fullmatch(gap)),
        )
        if glyph and last.item and last.glyph and GLYPHS[last.glyph][0] != GLYPHS[glyph][0]:
            return replace(cited, item=paragraph)
        return (
            replace(cited, paragraph=paragraph, item=0, glyph=glyph)
            if paragraph
            else replace(cited, item=int(token["item"]))
        )
    if token[0] == glyph and (not before.strip() or not _GLYPH_CITED.match(text, token.end())):
        return None
    if token["item"] and _NOTICE_NUMBER.search(before):
        return None
    if token["bare_paragraph"]:
        return None
    scope = Scope.STATUTE if _STATUTE.search(before) else Scope.UNSTATED
    otherwise = None
    if last and token["item"] and "니다" not in gap:
        otherwise = replace(last.otherwise or last, item=int(token["item"]))
    return Citation(
        token.start(),
        token.end(),
        scope,
        division=_division(before),
        paragraph=paragraph,
        item=int(token["item"] or 0),
        glyph=glyph,
        otherwise=otherwise,
    )


def _schedule_citations(text: str, schedule_words: tuple[str, ...]) -> list[Citation]:
    found = [
        Citation(named.start(), named.end(), schedule="분류표", following=words.letters(named[0]))
        for named in _NAMED_SCHEDULE.finditer(text)
    ]
    for token in schedule_pattern(schedule_words).finditer(text):
        before = text[max(token.start() - 120, 0) : token.start()]
        bare = not (token["number"] or token["close"])
        in_word = not token["open"] and before[-1:].isalpha() and (bare or " " in token["word"])
        if in_word or (bare and not re.match(r"\s.{2,40}표|\s?[“‘「(]", text[token.end() :], re.DOTALL)):
            continue
        scope, named = _scope(before)
        if (
            re.search(r"(?:법|령|규칙)[」｣\s]*제\s*\d+\s*조[^.]{0,30}$", before)
            and "분류표" not in text[token.end() :][:40]
        ):
            scope = Scope.STATUTE
        paired = bool(token["open"] and token["close"])
        found.append(
            Citation(
                start=token.start() if paired else token.start("word"),
                end=token.end() if paired else max(token.end("word"), token.end("number")),
                scope=scope,
                named=named,
                schedule=schedule_label(token),
                following=words.letters(text[token.end() : token.end() + 100]),
            )
        )
    return found
