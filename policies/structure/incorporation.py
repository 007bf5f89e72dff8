"""준용: which terms a rider borrows for whatever it does not say itself, and what it leaves out."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

from policies.structure import words
from policies.structure.citations import Scope, find_citations
from policies.structure.directory import Directory
from policies.structure.references import clauses_between, resolve
from policies.structure.tree import Clause, Incorporation, Resolution, Section

_BORROWS = re.compile(
    r"(?:(?:정하지|정하고있지|규정하지|명시되지|정해지지|정하여지지)(?:않은|아니한|않는)|정함이없는|정한것이외의)(?:사항|내용|것)"
    r"(?P<sources>.{2,160}?)(?:따릅|따르|준용|적용|따른다)"
    r"|(?P<common>일반사항|공통조항|공통사항)[」”’]?[을를](?:적용|준용|따릅)"
)
_MAIN = re.compile(r"보통약관|주계약|주보험|기본계약|해당계약|보험계약|대상계약|주된")
_AND = re.compile(r"및|,|또는|(?<=약관)과|(?<=특약)과")
_LEAVES_OUT = re.compile(r"제외|(?:적용|준용|지급|보상)[은는]?(?:하지|되지)(?:않|아니)|따르지(?:않|아니)")
# The end of one statement in a sentence that makes several.
_STATEMENT_END = re.compile(r"니\s?다|(?:하|않\s?으|따\s?르)\s?(?:며|고|되)(?=[,\s])")
_CONDITION = re.compile(r"경우|때에")


def find_incorporations(directory: Directory) -> tuple[Incorporation, ...]:
    found: dict[tuple[str, str | None], Incorporation] = {}
    for section in directory.sections:
        for article in section.clauses:
            for clause in article.children:
                borrows = _BORROWS.search(words.squeeze(clause.text))
                sources = _sources(directory, section, borrows) if borrows else []
                for source in sources:
                    excepted = tuple(_excepted(directory, section, article, source)) if source else ()
                    key = (section.id, source.id if source else None)
                    found.setdefault(key, Incorporation(*key, clause.id, excepted))
    return tuple(found.values())


def _sources(directory: Directory, section: Section, borrows: re.Match[str]) -> list[Section | None]:
    """None stands for terms that the edition lacks."""
    sources: list[Section | None] = []
    mains = directory.mains(section)
    for phrase in _AND.split(borrows["sources"] or borrows["common"]):
        name = re.match(r".*(?:특별약관|추가약관|특약|특칙)[IV\d]*", words.letters(phrase))
        if any(word in phrase for word in words.COMMON_WORDS) and not _MAIN.search(phrase):
            sources += directory.commons(section)[:1] or mains[:1] or [None]
        elif name and (named := directory.named(section, name[0]) or directory.parent(section)):
            sources += named
        elif _MAIN.search(phrase):
            sources += _main_terms(mains) or [None]
    return [source for source in sources if source is not section]


def _main_terms(mains: Sequence[Section]) -> list[Section]:
    """The general terms of each main contract, without the benefits printed as sections of their own."""
    first = {main.group: main for main in reversed(mains)}
    return [main for main in mains if main is first[main.group]]


def _excepted(directory: Directory, section: Section, article: Clause, source: Section) -> Iterator[str]:
    inside = {clause.id for top in source.clauses for clause in top.walk()}
    for paragraph in article.children:
        text = paragraph.full_text
        previous: list[Clause] = []
        for citation in find_citations(text, dotted=article.label[:1].isdigit()):
            if (
                not citation.names_article
                or citation.scope is Scope.STATUTE
                or not _is_left_out(text, citation.start, citation.end)
            ):
                continue
            stated = citation.scope is not Scope.UNSTATED
            resolution, targets = resolve(directory, section if stated else source, (article,), citation)
            if resolution is Resolution.AMBIGUOUS:
                continue
            if citation.through and previous and targets:
                own = replace(citation, scope=Scope.OWN)
                targets = [*clauses_between(directory, source, own, article, previous[-1], targets[0]), *targets]
            yield from (target.id for target in targets if target.id in inside)
            previous = targets


def _is_left_out(text: str, start: int, end: int) -> bool:
    """An exception that holds only in some case is not recorded: the article is borrowed in the others."""
    blanked = _without_titles(text)
    ends = [found.end() for found in _STATEMENT_END.finditer(blanked)]
    opening = max((at for at in ends if at <= start), default=0)
    closing = min((at for at in ends if at > end), default=None)
    # In a list the verb comes first: "다음 조항은 제외합니다. 1. 제9조…"
    statement = blanked[opening:closing] if closing else blanked[:opening]
    return bool(_LEAVES_OUT.search(words.squeeze(statement))) and not _CONDITION.search(statement)


def _without_titles(text: str) -> str:
    """Cited titles hold words such as 지급하지 않는 and 경우 that say nothing about the exception."""
    for citation in find_citations(text, dotted=True):
        if citation.title:
            text = text[: citation.start] + " " * (citation.end - citation.start) + text[citation.end :]
    return text
