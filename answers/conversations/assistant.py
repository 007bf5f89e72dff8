"""What a language model may do in a conversation. With none, or a reply that fails a check, each gives nothing."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from pathlib import Path
from typing import Any, TypeVar

from pydantic import BaseModel, Field

from answers.conversations.routing.patterns import Tool, is_pipeline
from answers.guards.figures import unsupported_figures
from answers.guards.phrases import load_phrasebook
from knowledge.library.models import Level
from knowledge.llm.client import complete
from knowledge.llm.ledger import forget_replies
from knowledge.llm.prompts import load_prompt

T = TypeVar("T", bound=BaseModel)

_PROMPTS = Path(__file__).with_name("prompts.yaml")


class Plan(BaseModel):
    tools: list[Tool]
    subject: str = Field(max_length=200)
    reason: str = Field(max_length=200)


class Wordings(BaseModel):
    queries: list[str] = Field(max_length=5)


class Explanation(BaseModel):
    known: bool
    elementary: str = Field(max_length=1000)
    beginner: str = Field(max_length=1000)
    intermediate: str = Field(max_length=1000)
    advanced: str = Field(max_length=1000)


class Sentence(BaseModel):
    text: str = Field(min_length=1, max_length=500)
    passage: int


class Summary(BaseModel):
    sentences: list[Sentence] = Field(min_length=1, max_length=8)


def pick_tools(request: str, *, products: bool) -> Plan | None:
    def sound(plan: Plan) -> bool:
        return is_pipeline(tuple(plan.tools)) and plan.subject in request

    return _ask("route_request", request, {"request": request, "products": products}, Plan, sound)


def reword(request: str, query: str) -> list[str]:
    found = _ask("reword_query", request, {"query": query}, Wordings, lambda reply: True)
    return found.queries if found else []


def explain(request: str, term: str, passages: Sequence[str]) -> dict[str, str]:
    """By level."""

    def levels(reply: Explanation) -> dict[str, str]:
        return {level: _guarded(getattr(reply, level), passages) for level in Level.values}

    data = {"term": term, "passages": passages}
    found = _ask("explain_term", request, data, Explanation, lambda it: not it.known or all(levels(it).values()))
    return levels(found) if found and found.known else {}


def summarise(request: str, title: str, passages: Sequence[str]) -> list[tuple[int, str]]:
    """Sentences, each with the index of the passage that it rests on."""

    def sentences(reply: Summary) -> list[tuple[int, str]]:
        return [
            (
                each.passage - 1,
                _guarded(each.text, [passages[each.passage - 1]]) if 0 < each.passage <= len(passages) else "",
            )
            for each in reply.sentences
        ]

    data = {"title": title, "passages": {str(number): text for number, text in enumerate(passages, 1)}}
    found = _ask("summarise_passages", request, data, Summary, lambda it: all(text for _, text in sentences(it)))
    return sentences(found) if found else []


def forget(requests: Iterable[str]) -> None:
    forget_replies(map(_about, requests))


def _ask(name: str, request: str, data: Mapping[str, Any], schema: type[T], sound: Callable[[T], bool]) -> T | None:
    prompt = load_prompt(_PROMPTS, name)
    reply = complete(prompt, data, schema, about=[_about(request)], confidence=lambda value: float(sound(value)))
    return reply.value if reply else None


def _about(request: str) -> str:
    return f"request:{request}"


def _guarded(text: str, sources: Sequence[str]) -> str:
    return "" if unsupported_figures(text, sources) else load_phrasebook().rewrite(text.strip(), sources) or ""
