"""Which sections of an edition a question is about, and how much each is preferred."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from knowledge.reader import ArticleText, PolicyReader
from knowledge.search.letters import letters
from policies.structure.tree import SectionKind

_UNNAMED = {SectionKind.MAIN: 1.0, SectionKind.COMMON: 0.88, SectionKind.SCHEDULES: 0.88, SectionKind.RIDER: 0.8}
_BESIDE_MAIN, _BORROWED, _SHARED = 0.96, 0.82, 0.78
_SCHEDULE_ENDING = re.compile("(?:분류표|계산).*")
_FOR_EVERY_RIDER = "보험금을지급할때의적립이율"


@dataclass(frozen=True, slots=True)
class Scope:
    named: tuple[str, ...]  # the sections that the question names
    chain: tuple[str, ...]  # those, or else the main contract; then what they borrow through 준용, nearest first
    priors: Mapping[str, float]  # by section; no other is searched
    articles: tuple[ArticleText, ...]


def scope_of(reader: PolicyReader, named: Sequence[str]) -> Scope:
    kinds = {section.id: section.kind for section in reader.sections()}
    main = [section for section, kind in kinds.items() if kind is SectionKind.MAIN]
    own = list(dict.fromkeys(named))
    chain = list(own or main)
    excepted: set[str] = set()
    for section in chain:
        for borrowing in reader.incorporations(section):
            excepted.update(borrowing.excepted)
            if borrowing.source in kinds and borrowing.source not in chain:
                chain.append(borrowing.source)
    if own:
        groups = {"", *(section.group for section in reader.sections() if section.id in own)}
        beside = [each for each in reader.sections() if each.group in groups or groups == {""}]
        priors = {section.id: _SHARED for section in beside if section.kind is not SectionKind.RIDER}
        priors |= dict.fromkeys(chain, _BORROWED) | dict.fromkeys(own, 1.0)
        if set(own) & set(main):
            priors |= dict.fromkeys(set(own) - set(main), _BESIDE_MAIN)
    else:
        priors = {section: _UNNAMED[kind] for section, kind in kinds.items()}
    riders = [section for section in own if kinds.get(section) is SectionKind.RIDER]
    printed = letters(" ".join(article.text for article in reader.article_texts() if article.section in riders))

    def applies(article: ArticleText) -> bool:
        if article.section not in priors or (article.id in excepted and article.section not in (own or main)):
            return False
        # Of the schedules that the whole file shares, a rider has only those that it mentions.
        shared = riders == own and riders and kinds[article.section] is SectionKind.SCHEDULES
        return not shared or _SCHEDULE_ENDING.sub("", letters(article.title)) in printed + _FOR_EVERY_RIDER

    return Scope(tuple(own), tuple(chain), priors, tuple(filter(applies, reader.article_texts())))
