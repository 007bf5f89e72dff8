"""What a question says that nothing understood. A verdict must not be given over it."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache

from kiwipiepy import Token

from answers.understanding.figures import FIGURE, Measure, measures_in
from answers.understanding.morphemes import kiwi
from answers.understanding.utterance import USED, Utterance
from answers.understanding.words import words

_LONGEST_COMPOUND = 20
_NEGATORS = {("안", "MAG"), ("못", "MAG"), ("않", "VX"), ("못하", "VX"), ("아니", "VCN")}


@dataclass(frozen=True, slots=True)
class Leftovers:
    unweighed: tuple[str, ...] = ()  # circumstances by name, and loose negations as typed
    figures: tuple[str, ...] = ()
    words: tuple[str, ...] = ()
    denied: tuple[str, ...] = ()  # nouns that were said not to be so
    unfound: str = ""  # a benefit named for one of several products, which that product lacks
    measures: tuple[Measure, ...] = ()  # those of `figures` whose kind is known

    @property
    def strange(self) -> tuple[str, ...]:
        """`words` without those that only set the scene. An exclusion may still name one of these."""
        return tuple(word for word in self.words if word not in words()["scenery"].split())


def find_leftovers(said: Utterance) -> Leftovers:
    """The last step of reading a question."""
    unweighed = [
        name
        for kind, whole in (("unweighed", False), ("unweighed_as_typed", True))
        for name, pattern in words()[kind].items()
        if any(not said.denied(found.end) for found in said.find(pattern, whole=whole))
    ]
    unused, tokens = said.unused, kiwi().tokenize(said.text)
    nouns = [token for token in tokens if _is_unknown_noun(token) and USED not in unused[token.start : token.end]]
    denied = [token for token in nouns if said.denied(token.end) or said.denied(_end_of_compound(unused, token))]
    return Leftovers(
        tuple(dict.fromkeys(unweighed or _loose_negations(said, tokens))),
        tuple(FIGURE.findall(unused)),
        words=tuple(dict.fromkeys(token.form for token in nouns if token not in denied)),
        denied=tuple(dict.fromkeys(token.form for token in denied)),
        measures=tuple(measures_in(said)),
    )


def _end_of_compound(unused: str, token: Token) -> int:
    """In "변연절제 없이" the denial follows the part that was understood."""
    return len(unused) - len(unused[token.end :].lstrip(USED))


def _loose_negations(said: Utterance, tokens: Sequence[Token]) -> list[str]:
    """A negation reverses whatever it belongs to, so one that no fact has claimed cannot be passed over."""
    harmless = [range(found.start, found.end) for found in said.find(words()["harmless_negation"], whole=True)]
    return [
        _phrase_at(said.text, token)
        for token in tokens
        if (token.form, token.tag) in _NEGATORS
        and not said.accounts_for(token.start)
        and not any(token.start in each for each in harmless)
    ]


def _phrase_at(text: str, token: Token) -> str:
    """With the word before it, and its verb."""
    before = re.search(r"(?:[^\s,.?]+ )?[^\s,.?]*$", text[: token.start])
    after = re.match(r"(?:[안못] )?[^\s,.?]*", text[token.start :])
    return "".join(each[0] for each in (before, after) if each)


def _is_unknown_noun(token: Token) -> bool:
    return token.tag in ("NNG", "NNP", "SL") and len(token.form) > 1 and not _is_harmless(token.form.lower())


def _is_harmless(word: str) -> bool:
    cuts = range(2, len(word)) if len(word) <= _LONGEST_COMPOUND else ()
    return word in _harmless() or any(word[:cut] in _harmless() and _is_harmless(word[cut:]) for cut in cuts)


@cache
def _harmless() -> frozenset[str]:
    return frozenset(words()["harmless"].split())
