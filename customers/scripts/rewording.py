"""A language model puts a script into a speaking voice. Code checks that it changed nothing else."""

import re
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from pydantic import BaseModel

from answers.guards.figures import figures_in
from answers.guards.phrasebook import Phrasebook
from common.masking import NAME
from customers.models import Customer
from customers.scripts.compliance import find_marks
from customers.scripts.composing import Line, Part
from knowledge.llm.client import complete
from knowledge.llm.prompts import load_prompt

_QUALIFIERS = ("않|없|못|안 [되돼됩나]|아니|아닙", "추정", "참고", "적습|적은|적어|모자|부족")
_PROMISE = re.compile(r"보장[되돼됩해받]|지급[되돼됩해합]|나[오와옵]|받[으을습]")


class Reworded(BaseModel):
    lines: list[str]


def subject_of(customer: Customer) -> str:
    return f"customer:{customer.pk}"


def reword(parts: Sequence[Part], purpose: str, customer: Customer, phrasebook: Phrasebook) -> tuple[list[Part], str]:
    """The parts and the model's name; or the parts as they were and "", when no reply passed the checks."""
    free = [line for part in parts if not part.fixed for line in part.lines]

    def named(reply: Reworded) -> list[str]:
        return [" ".join(text.replace(NAME, customer.name).split()) for text in reply.lines]

    def confidence(reply: Reworded) -> float:
        texts = named(reply)
        faithful = len(texts) == len(free) and all(map(_says_the_same, free, texts))
        return float(faithful and not find_marks("\n".join(texts), phrasebook))

    data = {
        "purpose": purpose,
        "lines": [line.text for line in free],
        "forbidden_phrases": [each.text for each in phrasebook.forbidden],
    }
    prompt = load_prompt(Path(__file__).with_name("prompts.yaml"), "consultation_script")
    reply = complete(prompt, data, Reworded, names=[customer.name], about=[subject_of(customer)], confidence=confidence)
    if reply is None:
        return list(parts), ""
    texts = iter(named(reply.value))
    return [
        part if part.fixed else replace(part, lines=tuple(replace(line, text=next(texts)) for line in part.lines))
        for part in parts
    ], reply.model


def _says_the_same(line: Line, text: str) -> bool:
    def figures(written: str) -> list[object]:
        return [(figure.unit, figure.value) for figure in figures_in(written)]

    def order(written: str) -> list[str]:
        return sorted((name for name in line.keep if name in written), key=written.index)

    return (
        0 < len(text) <= 2 * len(line.text) + 40
        and figures(text) == figures(line.text)
        and order(text) == order(line.text)
        and all(len(re.findall(each, text)) == len(re.findall(each, line.text)) for each in _QUALIFIERS)
        and len(_PROMISE.findall(text)) <= len(_PROMISE.findall(line.text))
    )
