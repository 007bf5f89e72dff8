"""Which sections of an edition a question is about, and how much each is preferred."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from knowledge.reader import ArticleText, PolicyReader
from policies.structure.tree import SectionKind

_UNNAMED = {SectionKind.MAIN: 1.0, SectionKind.COMMON: 0.88, SectionKind.SCHEDULES: 0.88, SectionKind.RIDER: 0.8}
_BORROWED, _SHARED = 0.82, 0.78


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
    chain, excepted = list(own or main), set()
    for section in chain:
        for borrowing in reader.incorporations(section):
            excepted.update(borrowing.excepted)
            if borrowing.source in kinds and borrowing.source not in chain:
                chain.append(borrowing.source)
    if own:
        priors = {section: _SHARED for section, kind in kinds.items() if kind is not SectionKind.RIDER}
        priors |= dict.fromkeys(chain, _BORROWED) | dict.fromkeys(own, 1.0)
    else:
        priors = {section: _UNNAMED[kind] for section, kind in kinds.items()}
    articles = tuple(
        article
        for article in reader.article_texts()
        if article.section in priors and (article.section in (own or main) or article.id not in excepted)
    )
    return Scope(tuple(own), tuple(chain), priors, articles)
