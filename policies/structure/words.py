"""The word lists in words.yaml, and the few things said about Korean text everywhere in this package."""

import re
import unicodedata
from importlib import resources

import yaml

_LISTS = yaml.safe_load(resources.files(__package__).joinpath("words.yaml").read_text(encoding="utf-8"))

SCHEDULE_WORDS: tuple[str, ...] = tuple(_LISTS["schedule_words"])
TITLE_ENDINGS: tuple[str, ...] = tuple(_LISTS["title_endings"])
RIDER_WORDS: tuple[str, ...] = tuple(_LISTS["rider_words"])
COMMON_WORDS: tuple[str, ...] = tuple(_LISTS["common_words"])
ASIDE_HEADINGS: tuple[str, ...] = tuple(_LISTS["aside_headings"])
CONTENTS_HEADINGS: tuple[str, ...] = tuple(_LISTS["contents_headings"])
GUIDE_HEADINGS: tuple[str, ...] = tuple(_LISTS["guide_headings"])
STATUTE_HEADINGS: tuple[str, ...] = tuple(_LISTS["statute_headings"])
GENERIC_NAME_WORDS: tuple[str, ...] = tuple(_LISTS["generic_name_words"])

OPENERS = "([【（［〔<〈＜《"
CLOSERS = ")]】）］〕>〉＞》"

# Policies speak politely (합니다) and statutes plainly (한다), which tells quoted law from the terms around it.
POLITE = re.compile(r"니\s*다")
PLAIN = re.compile(r"(?:[한된는있없같본둔른]|아니하)\s?다\s?(?:\.|$)", re.MULTILINE)

_NOT_LETTER = re.compile(r"[\W_]+")
_BRACKET = re.compile(f"[{re.escape(OPENERS + CLOSERS)}]")
_SENTENCE_END = re.compile(r"(?:다\s?\.|니다)[\s.)\]」”’]*$")


def letters(text: str) -> str:
    """Letters and digits alone, for comparing names however they were spaced, quoted or bracketed."""
    return _NOT_LETTER.sub("", unicodedata.normalize("NFKC", text.replace("ㆍ", "")))


def squeeze(text: str) -> str:
    return "".join(text.split())


def ends_sentence(text: str) -> bool:
    return _SENTENCE_END.search(text[-16:]) is not None


def voice(text: str) -> int:
    """1 when the first sentence is polite, -1 when it is plain, 0 when there is none."""
    polite, plain = POLITE.search(text), PLAIN.search(text)
    if polite and (not plain or polite.start() < plain.start()):
        return 1
    return -1 if plain else 0


def closing_bracket(text: str, opening: int, limit: int = 200) -> int | None:
    """Where the bracket opened at `opening` closes. Printers mix kinds, so any kind closes any other."""
    depth = 0
    for bracket in _BRACKET.finditer(text, opening, opening + limit):
        depth += 1 if bracket[0] in OPENERS else -1
        if depth == 0:
            return bracket.start()
    return None


def open_brackets(text: str) -> int:
    return sum(1 if bracket in OPENERS else -1 for bracket in _BRACKET.findall(text))


def outside_brackets(text: str) -> str:
    kept, depth = [], 0
    for character in text:
        if character in OPENERS:
            depth += 1
        elif character in CLOSERS:
            depth = max(depth - 1, 0)
        elif depth == 0:
            kept.append(character)
    return "".join(kept)


def any_of(words: tuple[str, ...]) -> str:
    """A pattern for any of the words, with or without spaces between their letters."""
    return "|".join(r"\s?".join(map(re.escape, word)) for word in sorted(words, key=len, reverse=True))
