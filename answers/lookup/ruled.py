"""What extraction has already read points search to its sentence, however that is worded."""

import re
from collections.abc import Iterator
from dataclasses import replace

from answers.lookup.asking import Topic
from answers.lookup.prose import sentences, without_titles
from answers.lookup.query import Query
from answers.lookup.scope import Scope
from knowledge.reader import PolicyReader
from knowledge.rules.coverage import Coverage
from knowledge.search.letters import letters

_AROUND = 20  # letters on each side of a figure, which tell its sentence from any other
_MOST_BENEFITS = 6


def with_rules(query: Query, reader: PolicyReader, scope: Scope) -> Query:
    """Its topics, each also settled by the sentences that the named rider's rules on that topic were read from."""
    if not (scope.named and any(topic.rule for topic in query.topics)):
        return query
    coverages = reader.coverages(scope.named[:2])
    if len(coverages) > _MOST_BENEFITS:
        return query

    def widened(topic: Topic) -> Topic:
        printed = [re.escape(text) for each in coverages for text in _sentences(reader, each, topic.rule)]
        first = re.compile("|".join([topic.paragraphs[0].pattern, *dict.fromkeys(printed)]))
        return replace(topic, paragraphs=(first, *topic.paragraphs[1:]))

    return replace(query, topics=tuple(widened(topic) if topic.rule else topic for topic in query.topics))


def _sentences(reader: PolicyReader, coverage: Coverage, rule: str) -> Iterator[str]:
    figures = [(each.clause, rf"(?<!\d){each.count}[일회]") for each in coverage.limits if each.kind == rule]
    figures += [(each.clause, str(each.period)) for each in coverage.waits if rule == "wait" and each.period]
    for clause, figure in figures:
        passage = reader.passage(clause)
        own = map(letters, sentences(without_titles(passage.clause.text))) if passage else ()
        for text in own:
            if found := re.search(figure, text):
                yield text[max(found.end() - _AROUND, 0) : found.end() + _AROUND]
                break
