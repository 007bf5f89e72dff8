"""Policy text made readable for an answer. Quotes in citations never pass through here."""

import re
from functools import lru_cache

from answers.understanding.morphemes import kiwi
from knowledge.extraction.text import BRACKETED

_ARTICLE_TITLE = re.compile(rf"(제 ?\d+ ?조(?: ?의 ?\d+)?) ?(?:{BRACKETED}|【[^】]*】|\[[^\]]*\])")
_GLOSS = re.compile(
    r" ?\((?:[A-Za-z一-鿿\uf900-\ufaff][A-Za-z一-鿿\uf900-\ufaff ,'-]{3,}|[一-鿿\uf900-\ufaff ]+|효력 ?회복|독촉)\)"
)
_SHORTHAND = re.compile(r" ?\(이하[^()]{1,45}(?:합니다|한다|함)\.?\)|\([^()]{0,50}(?:참조|고시 ?제[^()]*)\)")
_BRACKETS = re.compile(BRACKETED)
_LABEL = re.compile(r"^(?:[①-⑳]|\d{1,2}\.(?!\d)|[가-하]\.|\(?(?:\d{1,2}|[가-하])\)|[※·•-])\s*")
_REFERENCE = re.compile(
    r"(?:(?:보통약관|주계약|이 ?특약|이 ?특별약관) ?)?(?:제 ?\d+ ?[조항호](?:의 ?\d+)?(?:의|,|및|내지|부터|까지|또는|와|과| )*)+"
    r"(?:규정)?(?:에도 ?불구하고|에서 ?(?:정한|정하는|규정한)|에 ?(?:따라|따른|의한|의하여|정한)|의 ?경우에?|에서|의(?= ))?,? ?"
)
_BOUNDARY = re.compile(r"[()]|니다\.(?!\s*\))|\n")
PROVISO = re.compile(r"^\s*(?:다만|단,|그러나)")
_CROWDED = 7  # letters to a space; ordinary Korean has about three


@lru_cache(maxsize=20_000)
def tidy(text: str) -> str:
    """Without what only a lawyer needs: the titles of articles referred to, glosses and declared abbreviations."""
    text = _ARTICLE_TITLE.sub(r"\1", text)
    return re.sub(r"[^\S\n]+", " ", _SHORTHAND.sub("", _GLOSS.sub("", text))).strip()


def readable(text: str) -> str:
    """On one line, and with spaces where the file had lost them."""
    text = " ".join(text.split())
    if len(re.findall("[가-힣]", text)) > _CROWDED * (text.count(" ") + 2):
        text = re.sub(r"(?<=\d) (?=[가-힣%])", "", kiwi().space(text))
    return text


def unlabelled(text: str) -> str:
    return _LABEL.sub("", text)


def sentences(text: str) -> list[str]:
    found, start, depth = [], 0, 0
    balanced = text.count("(") == text.count(")")
    for mark in _BOUNDARY.finditer(text):
        if mark[0] in "()":
            depth = max(0, depth + (1 if mark[0] == "(" else -1)) if balanced else 0
        elif not depth:
            found.append(text[start : mark.end()].strip())
            start = mark.end()
    return [sentence for sentence in (*found, text[start:].strip()) if sentence]


def standalone(sentence: str) -> str:
    """A sentence that can be read away from its article."""
    return _REFERENCE.sub("", unlabelled(sentence)).strip()


def without_remarks(text: str, keep: re.Pattern[str]) -> str:
    """Drop bracketed remarks, except short ones and those that match `keep`."""
    return _BRACKETS.sub(lambda remark: remark[0] if len(remark[0]) <= 12 or keep.search(remark[0]) else "", text)


def clip(text: str, length: int) -> str:
    if len(text) <= length:
        return text
    cut = text[:length]
    return (cut.rpartition(" ")[0] if " " in cut[-15:] else cut).rstrip(" ,") + "…"
