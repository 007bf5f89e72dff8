"""The paragraph of a benefit's own terms that speaks of the particulars of a claim, cited beside the rules applied."""

import re
from collections.abc import Sequence
from dataclasses import replace

from answers.citing import cite
from answers.lookup.excerpts import Excerpt, excerpts_of
from answers.lookup.query import blank, read_query
from answers.result import Answer, Citation
from answers.understanding.question import Question
from knowledge.ontology.ontology import Ontology
from knowledge.reader import Passage, PolicyReader
from knowledge.search.letters import letters

_ON_BENEFITS = re.compile("지급사유|세부규정|정의|(?:지급|보상)하[는지]")
_SEVERAL = re.compile("(?:2|두)(?:개|회|종류|가지)이상|둘이상")
_MOST_SHARING = 3  # paragraphs; a word that more of them print points at none
_MOST_CITED = 6  # a planner opens no more


def with_particulars(answer: Answer, question: Question, ontology: Ontology) -> Answer:
    """Rules cite what they computed from. "부검에서 확인" or "두 군데" may have a sentence that no rule needed."""
    if not answer.citations or len({each.edition for each in answer.citations}) > 1:
        return answer
    reader = next(each.reader for each in question.holdings if each.reader.edition.id == answer.citations[0].edition)
    names = [(each.rider.start, each.rider.end) for each in question.holdings if each.rider]
    query = read_query(blank(question.said.text, names), ontology)
    quoted = letters("".join(each.quote for each in answer.citations[: _MOST_CITED - 1]))
    telling = [word for word in query.words if len(word.forms) > 1 or word.forms[0] in question.leftovers.words]
    spellings = {forms for word in telling for forms in (word.forms[:1], word.forms)}
    signs = [re.compile("|".join(map(re.escape, forms))) for forms in sorted(spellings)]
    signs += [_SEVERAL] if any(count > 1 for count in question.facts.counts.values()) else []
    signs += [topic.paragraphs[0] for topic in query.topics]
    unquoted = [sign for sign in signs if not sign.search(quoted)]
    excerpt = _speaking_of(unquoted, _paragraphs(reader, answer)) if unquoted else None
    citation = cite(reader, excerpt.clause.id) if excerpt else None
    return replace(answer, citations=_including(answer.citations, citation)) if citation else answer


def _paragraphs(reader: PolicyReader, answer: Answer) -> list[Excerpt]:
    benefits = {finding.coverage for finding in answer.findings[:1]}
    owners = {name.section for name in reader.coverage_names() if name.id in benefits}
    return [
        excerpt
        for section in reader.sections()
        if section.id in owners
        for article in reader.articles(section.id)
        if _ON_BENEFITS.search(letters(article.title)) and "용어" not in article.title
        for excerpt in excerpts_of(Passage(section, (article,)))
        if not excerpt.aside
    ]


def _speaking_of(signs: Sequence[re.Pattern[str]], excerpts: Sequence[Excerpt]) -> Excerpt | None:
    scores = dict.fromkeys(excerpts, 0.0)
    for sign in signs:
        printing = [each for each in excerpts if sign.search(each.text)]
        for each in printing if len(printing) <= _MOST_SHARING else ():
            scores[each] += 1 / len(printing)
    return max((each for each in scores if scores[each]), key=scores.__getitem__, default=None)


def _including(citations: Sequence[Citation], added: Citation) -> tuple[Citation, ...]:
    others = [each for each in citations if each.clause != added.clause]
    return (*others[: _MOST_CITED - 1], added, *others[_MOST_CITED - 1 :])
