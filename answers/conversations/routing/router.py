"""Choosing the tools: by a pattern, else by a model when one is set, else it is an ordinary question."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from django.conf import settings
from django.utils.translation import gettext as _

from answers.conversations import assistant
from answers.conversations.models import RoutedBy
from answers.conversations.routing.patterns import SHIPPED, Pattern, Subject, Tool, load_patterns
from answers.conversations.routing.reading import Wording, as_name, spellings
from answers.understanding.editions import edition_spans
from answers.understanding.intent import Intent, intent_of
from answers.understanding.utterance import Utterance
from knowledge.library.glossary import find_term
from knowledge.library.models import Term
from knowledge.reader import EditionInfo


@dataclass(frozen=True, slots=True)
class Route:
    by: str
    reason: str
    tools: tuple[Tool, ...]
    question: str  # the request without its order to save
    subject: str = ""
    topic: str = ""  # the subject without the products' names
    categories: tuple[str, ...] = ()
    whole: bool = False


def patterns() -> tuple[Pattern, ...]:
    return load_patterns(Path(settings.ROUTER_PATTERNS or SHIPPED))


def route(text: str, products: Sequence[EditionInfo], *, replying: bool = False) -> Route:
    """`products` are those chosen or named. Only keywords divert a request that is `replying` to our question."""
    said = Utterance(text)
    names = [span for product in products for span in edition_spans(said, product)]
    keywords = {keyword for pattern in patterns() for keyword in (*pattern.all, *pattern.none)}
    # Spans count in the normalised text; a question goes on as it was typed.
    wording, question = Wording(said.text, keywords), Wording(text).question()
    for pattern in patterns():
        if replying and not pattern.all:
            continue
        if not all(map(wording.spans, pattern.all)) or any(map(wording.spans, pattern.none)):
            continue
        subject, topic = wording.subject(pattern.all), wording.subject(pattern.all, names)
        if pattern.products in (None, bool(products)) and _is(pattern.subject, subject, topic):
            reason = f"{pattern.description} ({' + '.join(pattern.all)})" if pattern.all else pattern.description
            categories = wording.categories()
            return Route(RoutedBy.PATTERN, reason, pattern.tools, question, subject, topic, categories, pattern.whole)
    ordinary = Route(RoutedBy.DEFAULT, _("맞는 패턴이 없어 약관 질문으로 처리"), (Tool.ASK,), text)
    about_a_claim = products and intent_of(said) is not Intent.LOOKUP
    if replying or about_a_claim or not (plan := assistant.pick_tools(text, products=bool(products))):
        return ordinary
    subject = plan.subject or text
    return replace(
        ordinary, by=RoutedBy.MODEL, reason=plan.reason, tools=tuple(plan.tools), subject=subject, topic=plan.subject
    )


def term_of(subject: str) -> Term | None:
    return next(filter(None, map(find_term, spellings(subject))), None)


def _is(kind: Subject | None, subject: str, topic: str) -> bool:
    match kind:
        case None:
            return True
        case Subject.NONE:
            return not topic
        case Subject.TERM:
            return term_of(subject) is not None
        case Subject.NAME:
            return bool(as_name(subject))
        case Subject.QUESTION:
            return "?" in subject or subject.endswith(("요", "까", "죠", "지"))
