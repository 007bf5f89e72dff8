"""An article cut into the parts that an answer can show whole: paragraphs with their items, entries, tables."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property, lru_cache

from answers.lookup.prose import tidy, unlabelled, without_titles
from knowledge.extraction.text import plain
from knowledge.reader import Passage
from knowledge.search.letters import letters
from policies.structure.tree import Clause, ClauseKind

_LONGEST = 750  # characters; a longer clause is also offered part by part
_SHORTEST = 8  # letters; less is a stray heading
_DEFINED = re.compile(
    r'"([^"]{1,30})"(?:\([^()]*\))?(?:이?라함은|이?란|으?로분류되는|[은는](?=[^"]{0,200}말(?:합니다|하며)))'
    r'|이하"([^"]{1,30})"이?라'
    r'|(?:^|에있어서?|에서(?:규정하는|정하는|말하는)?|[,.])([^",.]{1,16}?)(?:이?라함은|이?란(?![을에은이의트드])|으?로분류되는)'
)
_QUOTED_TERM = re.compile(r"[‘“\"']([^‘’“”\"']{2,30})[’”\"']\s?이?(?:라\s?함은|란)")
_SPELLED_OUT = re.compile(r"(\d+대[가-힣]{1,8})\([^(),]+,[^(),]+,")  # 3대질병(암, 뇌출혈, …)
_SETTING = re.compile(r"^.*(?:에서(?:규정하는|정하는|말하는)?|에있어서?|에규정하는|[항호]의|용어풀이)")
_ENTRY = re.compile(r"([^:\n]{1,22}?) ?(?::|\n)")
_VARIANTS = re.compile(r"(\d{1,2}(?: ?[,·] ?\d{1,2})*) ?(종|형)(?!합|류)")
_VARIANT_HEADING = re.compile(rf"[【(<\[][^\n]{{0,12}}?{_VARIANTS.pattern}[^\n]{{0,40}}[】)>\]]")
_DRAWN = re.compile(r"[↑↓…]|\.\.\.|^예 시|^관 련")
_GLOSSARY = re.compile("용어")


@dataclass(frozen=True)
class Excerpt:
    passage: Passage
    whole: bool = True  # False for the opening words of a long clause, whose parts are excerpts of their own

    @property
    def clause(self) -> Clause:
        return self.passage.clause

    @cached_property
    def text(self) -> str:
        """In letters. The titles of articles that it refers to would match questions that it does not answer."""
        return letters(without_titles(self.clause.full_text if self.whole else self.clause.text))

    @cached_property
    def full_text(self) -> str:
        return letters(without_titles(self.clause.full_text))

    @cached_property
    def lead_in(self) -> str:
        """In letters: the sentences, row headings and column headings that it stands under."""
        above = [tidy(clause.text) for clause in self.passage.path[1:-1]]
        return letters(" ".join([self.heading, *above, self.header.text if self.header else ""]))

    @property
    def header(self) -> Clause | None:
        """For a row, the first row of its table."""
        if self.clause.kind is not ClauseKind.ROW:
            return None
        first = self.passage.path[-2].children[0]
        return None if first.id == self.clause.id else first

    @cached_property
    def heading(self) -> str:
        """The line such as 【1종 2형】 that confines this part of the article to some variants."""
        path = self.passage.path
        found = ""
        for sibling in path[0].children if len(path) > 1 else ():
            if sibling.id == path[1].id:
                break
            lines = [line for part in sibling.walk() for line in part.text.splitlines()[-1:]]
            found = next((line for line in reversed(lines) if _VARIANT_HEADING.fullmatch(line.strip())), found)
        return found.strip()

    @cached_property
    def variants(self) -> frozenset[str]:
        """Those that it is printed for: {1종, 4종} under (1,4종에 한함). None when it holds for all."""
        runs = _VARIANTS.findall(self.heading or self.passage.section.group)
        return frozenset(number + unit for numbers, unit in runs for number in re.findall(r"\d+", numbers))

    @cached_property
    def quoted(self) -> frozenset[str]:
        return frozenset(
            map(letters, re.findall(r'"([^"]{1,20})"', plain(self.passage.article.title + tidy(self.clause.text))))
        )

    @property
    def aside(self) -> bool:
        return any(clause.kind is ClauseKind.ASIDE for clause in self.passage.path)

    @cached_property
    def defines(self) -> frozenset[str]:
        """In letters, the terms whose meaning it gives."""
        text = unlabelled(without_titles(self.clause.text))
        names = [_SETTING.sub("", name) for groups in _DEFINED.findall(plain(text)) for name in groups if name]
        names += quoted_terms(self.clause.full_text) if self.whole and self.clause.children else ()
        names += _SPELLED_OUT.findall(plain(text))
        if _GLOSSARY.search(self.passage.article.title) or self.aside:
            entry = _ENTRY.match(text)
            names += self.clause.cells[:-1][-1:] or ([entry[1]] if entry else [])
        names += [" ".join(line.split()[:count]) for line in glossary_lines(self.clause) for count in (1, 2)]
        if self.header and _has_meanings(self.header):
            names += re.split("[(),]", "".join(self.clause.cells[:-1][-1:]))  # 가공의치(브릿지, Bridge)
        # "당뇨병(당화혈색소 기준)" and "중대한 화상 및 부식" are asked about by their first words.
        names += [re.split(r"\(|및", name)[0] for name in names if "제외" not in name]
        return frozenset(letters(name) for name in names) - {""}

    def shares_article(self, other: "Excerpt") -> bool:
        return self.passage.article.id == other.passage.article.id

    def overlaps(self, other: "Excerpt") -> bool:
        if self.aside != other.aside:
            return False  # a clause is shown without its boxes
        return any(clause.id == other.clause.id for clause in self.passage.path) or any(
            clause.id == self.clause.id for clause in other.passage.path
        )


@lru_cache(maxsize=4096)
def quoted_terms(text: str) -> frozenset[str]:
    """In letters, each term that the text sets in quotation marks and defines."""
    return frozenset(map(letters, _QUOTED_TERM.findall(text)))


def glossary_lines(clause: Clause) -> list[str]:
    """The entries of a table of terms that was read as running text: each line opens with its term."""
    heading, *lines = clause.text.splitlines() or [""]
    return lines if letters(heading) in ("용어정의", "용어용어의정의") else []


def excerpts_of(passage: Passage) -> Iterator[Excerpt]:
    """`passage` is an article or a schedule."""
    article = passage.clause
    if not article.children:
        yield Excerpt(passage)
    for child in article.children:
        yield from _excerpts(Passage(passage.section, (article, child)), bool(_GLOSSARY.search(article.title)))


def _excerpts(passage: Passage, glossary: bool) -> Iterator[Excerpt]:
    clause = passage.clause
    parts = [child for child in clause.children if child.kind is not ClauseKind.ASIDE]
    holds_entries = glossary and (
        clause.kind is ClauseKind.TABLE or len(passage.path) == 2 or "용어" in clause.text[:30]
    )
    holds_entries = holds_entries or (clause.kind is ClauseKind.TABLE and any(map(_has_meanings, parts[:1])))
    holds_paragraphs = any(part.kind is ClauseKind.PARAGRAPH for part in clause.walk() if part is not clause)
    holds_glossary = any(_has_meanings(row) for part in parts for row in part.children[:1])
    split = parts and (holds_entries or holds_glossary or holds_paragraphs or len(tidy(clause.full_text)) > _LONGEST)
    stray = (
        len(letters(clause.full_text)) < _SHORTEST
        or _VARIANT_HEADING.fullmatch(clause.full_text)
        or _has_meanings(clause)
    )
    if not (split or stray or is_diagram(clause)):
        yield Excerpt(passage)
    elif split and clause.text and clause.kind is not ClauseKind.ROW:
        yield Excerpt(passage, whole=False)
    for child in clause.children:
        below = Passage(passage.section, (*passage.path, child))
        if split:
            yield from _excerpts(below, glossary)
        else:
            yield from _asides(below)


def is_diagram(clause: Clause) -> bool:
    """A box whose words label a drawing. Read in a row they mean nothing, and cannot be found on the page."""
    return clause.kind is ClauseKind.ASIDE and "다." not in clause.text and bool(_DRAWN.search(clause.text))


def _has_meanings(header: Clause) -> bool:
    """The first row of a table of terms, in whatever article."""
    return len(header.cells) > 1 and letters(header.cells[-1]) in ("정의", "용어의정의", "뜻")


def _asides(passage: Passage) -> Iterator[Excerpt]:
    if passage.clause.kind is ClauseKind.ASIDE:
        yield from () if is_diagram(passage.clause) else (Excerpt(passage),)
    else:
        for child in passage.clause.children:
            yield from _asides(Passage(passage.section, (*passage.path, child)))
