"""When no one sentence answers, the opening line names the article instead of quoting a sentence beside the point."""

import re

from answers.lookup.excerpts import Excerpt
from answers.lookup.query import Query
from answers.lookup.relevance import Weights, share_of
from answers.lookup.selection import Selection
from knowledge.reader import Passage
from knowledge.search.letters import letters
from policies.structure.tree import SectionKind

_ENOUGH = 0.6  # of the question's words, in the lead or in the titles over it
_RARE = 0.35  # the weight of a word that few articles print
_PASSES_ON = re.compile(
    r"(?:(?:다음|아래)[와과] ?같[^.:]{0,12}니다|준용(?:합니다|한다)"
    r"|(?:약관|규정|조항?|항)[을를에] ?(?:따릅니다|따른다|적용합니다))\.?(?: \(단서 있음\))?$"
)
_RUN_TOGETHER = re.compile(
    r" · .{60,} · |(?: · [^·]+){5}|(?:\d[\d,.]*(?:%|만?원)? ){5}"
)  # a table without its headings
_EXAMPLE = re.compile(r"\d세 ?→|^(?:예를 ?들어|예\))|가정할? ?(?:시|경우|하면)")
_GIVES_MEANING = re.compile("말합니다|말하며|말한다|이?라함은|이?라합니다|의미|뜻합|총칭")


def passes_on(sentence: str) -> bool:
    """It only sends the reader elsewhere: to a formula below, or to another article."""
    return _PASSES_ON.search(sentence) is not None


def settles(lead: str, query: Query, selection: Selection, weights: Weights) -> bool:
    """Whether a planner who read only `lead` would have the answer to what was asked."""
    said = letters(lead)
    if not said or passes_on(lead) or _RUN_TOGETHER.search(lead) or _EXAMPLE.search(lead):
        return False
    if selection.term and query.asking.wants("meaning"):
        return True
    article = letters(selection.excerpts[0].passage.article.full_text)
    standard = any(paragraph.search(said) for topic in query.topics for paragraph in topic.paragraphs)
    if query.figures and not any(figure.search(said) for figure in query.figures):
        # A standard rule can answer "from when?" without a figure, if it prints none.
        return standard and not any(figure.search(article) for figure in query.figures)
    unsaid = [word for word in query.words if not word.share_in(said + _titles(selection.excerpts[0]))]
    if standard and any(weights.get(word, 0) >= _RARE and word.share_in(article) for word in unsaid):
        return False  # the article's main rule, where another of its paragraphs was asked about
    if selection.term or standard:
        return True
    if query.asking.wants("meaning") and not (query.topics or selection.excerpts[0].defines):
        title = letters(selection.excerpts[0].passage.article.title)
        return bool(_GIVES_MEANING.search(said)) or all(word.share_in(title) for word in query.words)
    asked = {word: weights[word] for word in query.words if word in weights}
    return not asked or share_of(asked, said + _titles(selection.excerpts[0])) >= _ENOUGH


def pointer_to(selection: Selection) -> str:
    passage = selection.excerpts[0].passage
    return f"약관 {Passage(passage.section, passage.path[:1]).place}에 관련 내용이 있습니다. 아래 조항을 확인하세요."


def _titles(excerpt: Excerpt) -> str:
    section = excerpt.passage.section
    rider = section.title if section.kind is SectionKind.RIDER else ""
    return letters(rider + excerpt.passage.article.title) + excerpt.lead_in
