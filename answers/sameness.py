"""When two questions state the same facts, so that what a reviewer decided for one holds for the other."""

import hashlib
import re
import unicodedata
from collections.abc import Iterable

from answers.result import Answer
from answers.understanding.morphemes import kiwi
from policies.figures.money import find_amounts
from policies.figures.periods import find_dates

_ENDING_TAGS = ("EF", "SF", "SP", "SE")  # sentence endings and punctuation
_FIGURE = re.compile(r"([A-Za-z]?\d+(?:[.,/~:-]\d+)*)")


def facts_key(chain: str, editions: Iterable[int], draft: Answer) -> str:
    """Only spacing, punctuation, politeness and the spelling of sums and dates may differ.

    The rules' own working is part of the key, so a precedent never outlives the rules or words that it was given under.
    """
    working = (
        draft.verdict,
        draft.amount_won,
        [(each.title, each.verdict, each.amount_won, each.steps, each.conditions) for each in draft.findings],
        [each.quote for each in draft.citations],
    )
    stated = [_plain(turn) for turn in chain.split("\n")]
    return hashlib.sha256(repr((stated, sorted(editions), working)).encode()).hexdigest()


def _plain(text: str) -> str:
    text = unicodedata.normalize("NFKC", text)
    for date in reversed(find_dates(text)):
        if date.days:
            text = f"{text[: date.start]} {date.days.first:%Y%m%d}~{date.days.last:%Y%m%d} {text[date.end :]}"
    for amount in reversed(find_amounts(text, spoken=True)):
        text = f"{text[: amount.start]} {amount.won}원 {text[amount.end :]}"
    # Figures stay whole and apart: 1.5 is not 15, and 3 5 is not 35.
    pieces = _FIGURE.split(text)
    return "".join(f"<{piece}>" if place % 2 else _words(piece) for place, piece in enumerate(pieces)).upper()


def _words(text: str) -> str:
    tokens = kiwi().tokenize(text) if text.strip() else ()
    return "".join(
        each.form for each in tokens if each.tag not in _ENDING_TAGS and (each.form, each.tag) != ("요", "JX")
    )
