"""Turns as Markdown. Every document names its sources and ends with the disclaimer."""

import re
from collections.abc import Iterator, Sequence

from django.utils import timezone
from django.utils.encoding import uri_to_iri
from django.utils.translation import gettext as _

from accounts.links import absolute_url
from answers.conversations.models import Turn
from answers.conversations.results import Item, Line, Result
from answers.explaining import Explanation
from answers.models import Question
from answers.wording import DISCLAIMER
from knowledge.library.models import Level

_MARKUP = re.compile(r"[\\`*<|]|(?<=\])[(:]|(?<!\w)_|^#", re.MULTILINE)


def turn_document(turn: Turn, level: str = "") -> str:
    """With `level`, a term is explained at that level alone."""
    return _joined(f"# {_plain(turn.text)}", _when(turn), *_answer(turn, level), "---", DISCLAIMER)


def conversation_document(turns: Sequence[Turn]) -> str:
    parts = [
        part for turn in turns for part in (f"## {turn.number}. {_plain(turn.text)}", _when(turn), *_answer(turn, ""))
    ]
    return _joined(f"# {_('대화 전체')}", *parts, "---", DISCLAIMER)


def result_markdown(result: Result, level: str = "") -> str:
    levels = (
        f"### {each.label}\n\n{_plain(result.levels[each])}" for each in Level if result.levels and level in ("", each)
    )
    sources = "\n".join(f"{number}. {_link(each.place, each.url)}" for number, each in enumerate(result.sources, 1))
    return _joined(
        f"**{_plain(result.lead)}**" if result.levels else _plain(result.lead),
        *levels,
        *(part for item in result.items for part in _item(item)),
        *(f"※ {_plain(note)}" for note in result.notes),
        sources and f"### {_('출처')}\n\n{sources}",
    ).rstrip()


def _answer(turn: Turn, level: str) -> Iterator[str]:
    for step in turn.answering_steps or turn.steps:
        if step.result:
            yield result_markdown(step.result, level)
        if step.asked and turn.question:
            yield from _question(turn.question, headed=step.result is not None)


def _question(question: Question, *, headed: bool) -> Iterator[str]:
    record = question.record
    if headed:
        yield f"### {_('약관의 내용')}"
    products = (f"{each.insurer} {each.product} {each.edition}".strip() for each in record.editions_used)
    yield f"**{question.outcome_name}** · {_plain(', '.join(products))}"
    if earlier := question.earlier():
        yield f"{_('앞선 질문')}: {_plain(' → '.join(each.text for each in earlier))}"
    yield re.sub(r"\n(?=※)", "\n\n", _plain(record.text.removesuffix(DISCLAIMER).strip()))
    if citations := Explanation(record).citations:
        yield f"### {_('관련 조항') if question.withheld else _('근거 조항')}"
    for cited in citations:
        yield f"[{cited.number}] {_link(cited.place, cited.url)}"
        yield _quote(cited.citation.quote)


def _item(item: Item) -> Iterator[str]:
    yield f"### {_plain(item.title)}"
    yield item.warning and f"**{_plain(item.warning)}**"
    yield "\n".join(f"- {label}: {_plain(value)}" for label, value in item.facts)
    yield "\n".join(f"- {_line(line)}" for line in item.lines if not line.quoted)
    for line in item.lines:
        if line.quoted:
            yield f"{_quote(line.text)}\n>\n> — {_plain(line.label)} [{line.source}]"
    if item.rows:
        body = [[row.heading, *("; ".join(map(_line, cell)) or "–" for cell in row.cells)] for row in item.rows]
        table = [["", *map(_plain, item.columns)], ["---"] * (len(item.columns) + 1), *body]
        yield "\n".join(f"| {' | '.join(cells)} |" for cells in table)


def _line(line: Line) -> str:
    parts = [line.label and f"{_plain(line.label)}:", _plain(line.text), f"[{line.source}]" if line.source else ""]
    return " ".join(" ".join(parts).split())


def _when(turn: Turn) -> str:
    return f"{timezone.localtime(turn.said_at):%Y-%m-%d %H:%M}"


def _link(text: str, url: str) -> str:
    label = re.sub(r"[\[\]]", r"\\\g<0>", _plain(text))
    return f"[{label}](<{uri_to_iri(absolute_url(url))}>)" if url else _plain(text)


def _quote(text: str) -> str:
    return "  \n".join(f"> {line}" for line in _plain(text).splitlines())


def _plain(text: str) -> str:
    """No word of a user or a document becomes a tag, link, image or heading."""
    return _MARKUP.sub(r"\\\g<0>", text)


def _joined(*parts: str) -> str:
    return "\n\n".join(filter(None, parts)) + "\n"
