"""Policy text in the one form that rules are read from: no spaces, one kind of quote and of bracket."""

import re
from functools import lru_cache

from policies.structure.tree import Clause

_GLYPHS = str.maketrans(
    {
        **dict.fromkeys("“”‘’'「」『』｢｣″＂`", '"'),
        **dict.fromkeys("[【〔（［<〈", "("),
        **dict.fromkeys("]】〕）］>〉", ")"),
        **dict.fromkeys("ㆍ․∙•‧・⋅", "·"),
        **dict.fromkeys("ⅹ✕", "×"),
        **dict.fromkeys("∼～〜", "~"),
        **dict(zip("，：％／", ",:%/", strict=True)),
        **dict(zip("ⅠⅡⅢⅣⅤⅥⅦⅧⅨⅩ", ["I", "II", "III", "IV", "V", "VI", "VII", "VIII", "IX", "X"], strict=True)),
    }
)
_SPACE = re.compile(r"(?<!\d)\s+|\s+(?!\d)")
_FILLED_IN = re.compile(r"\((\d+)\)(?=일|%|회|년|개월|만원)")  # group terms print (4)일 as in a form
BRACKETED = r"\((?:[^()]|\((?:[^()]|\([^()]*\))*\))*\)"
_BRACKETS = re.compile(BRACKETED)
_ARTICLE = re.compile(
    rf"(?:제\d+조(?:의\d+)?|\d+(?:-\d+)?\.(?=\())(?:{BRACKETED})?(?:의?제\d+[항호])*(?:에서?(?:정한|규정한|정의한))?"
)
_LABEL = re.compile(r"^(?:[①-⑳㉑-㉟❶-❿\ue000-\uf8ff]|\d{1,2}\.(?!\d)|[가-하]\.|\(\d{1,2}\)|\d{1,2}\))")
_BOUNDARY = re.compile(r"[()]|니다\.?")


@lru_cache(maxsize=20_000)
def plain(text: str) -> str:
    """A space survives only between digits, where it keeps two numbers apart."""
    return _FILLED_IN.sub(r"\1", _SPACE.sub("", text.translate(_GLYPHS)).replace("\n", " "))


def bare(text: str) -> str:
    return plain(text).replace('"', "")


def own_words(clause: Clause) -> str:
    """The clause's own text without its number and without the titles of articles that it mentions."""
    return without_articles(_LABEL.sub("", plain(clause.text)))


@lru_cache(maxsize=20_000)
def without_articles(text: str) -> str:
    return _ARTICLE.sub("", text)


def without_brackets(text: str) -> str:
    return _BRACKETS.sub("", text)


@lru_cache(maxsize=20_000)
def sentences(text: str) -> tuple[str, ...]:
    """A sentence that ends inside brackets does not end the one around it."""
    found, start, depth = [], 0, 0
    balanced = text.count("(") == text.count(")")
    for mark in _BOUNDARY.finditer(text):
        if mark[0] in "()":
            depth = max(0, depth + (1 if mark[0] == "(" else -1)) if balanced else 0
        elif not depth and text[mark.end() : mark.end() + 1] != ")":
            found.append(text[start : mark.end()])
            start = mark.end()
    return tuple(sentence for sentence in (*found, text[start:]) if sentence)
