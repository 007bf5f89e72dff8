"""Notes that differ only in a word or a clause, said once."""

import re
from collections.abc import Iterable

from answers.reasoning.korean import with_particle

_EITHER_PARTICLE = re.compile(r"'([^']+)'(은|이|을)\([는가를]\)")
_MOST_PLACES = 4


def merged_notes(notes: Iterable[str]) -> tuple[str, ...]:
    groups: dict[tuple[str, str], tuple[list[str], list[str]]] = {}
    for note in notes:
        text, _, places = note.partition(" 조항: ")
        start, word, end = text.split("'") if text.count("'") == 2 else (text, "", "")
        words, clauses = groups.setdefault((start, end), ([], []))
        words += filter(None, [word])
        clauses += filter(None, [places])
    return tuple(_note(start, end, words, clauses) for (start, end), (words, clauses) in groups.items())


def _note(start: str, end: str, words: list[str], clauses: list[str]) -> str:
    text = f"{start}'{', '.join(dict.fromkeys(words))}'{end}" if words else start
    text = _EITHER_PARTICLE.sub(lambda each: f"'{each[1]}'{with_particle(each[1], each[2])[-1]}", text)
    places = list(dict.fromkeys(clauses))
    more = " 등" if len(places) > _MOST_PLACES else ""
    return f"{text} 조항: {', '.join(places[:_MOST_PLACES])}{more}" if places else text
