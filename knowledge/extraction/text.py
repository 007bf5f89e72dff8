"""Policy text in the one form that rules are read from: no spaces, one kind of quote and of bracket."""

import re
from decimal import Decimal
from functools import lru_cache
from string import ascii_uppercase, digits

from policies.structure.tree import Clause

_GLYPHS = str.maketrans(
    {
        **dict.fromkeys("“”‘’'「」『』｢｣″＂`", '"'),
        **dict.fromkeys("[【〔（［<〈", "("),
        **dict.fromkeys("]】〕）］>〉", ")"),
        **dict.fromkeys("ㆍ․∙•‧・⋅", "·"),
        **dict.fromkeys("ⅹ✕", "×"),
        **dict.fromkeys("∼～〜∽˜", "~"),
        **dict.fromkeys("‐‑‒–—―−─－", "-"),
        **{chr(ord(each) + 0xFEE0): each for each in ascii_uppercase + digits},  # full width
        **dict(zip("，：％／", ",:%/", strict=True)),
        **dict(zip("ⅠⅡⅢⅣⅤⅥⅦⅧⅨⅩ", ["I", "II", "III", "IV", "V", "VI", "VII", "VIII", "IX", "X"], strict=True)),
    }
)
_SPACE = re.compile(r"(?<!\d)\s+|\s+(?!\d)")
_CUT_CODE = re.compile(r"(?<=[A-Z]\d) (?=\d(?!\d))")  # by the end of a line
_NO_FIGURE = re.compile(r"\d{19,}|(?<![\d,.])[\d,.]{400,}")  # too long to be a sum, a share or a count
_FILLED_IN = re.compile(r"\((\d+)\)(?=일|%|회|년|개월|만원)")  # group terms print (4)일 as in a form
_FRACTION = re.compile(
    r"(?:(?<=[액금비]의)|(?<=×)|(?<=그))(?:(?P<of>\d[\d,]*)분의(?P<parts>\d+(?:\.\d+)?)|1/(?P<one_in>\d+)|절반|반액)"
    r"(?![\d.]*(?:이상|미만|이하|초과))"
)
# House styles differ in these words and in nothing that they mean: a cue, the wording, and the usual one.
_USUAL_WORDS = [
    (cue, re.compile(wording), usual)
    for cue, wording, usual in (
        ("샘", "(?<=중증갑상|초기갑상)샘", "선"),
        ("비침습", "(?<=비침습)성(?=방광암)", ""),
        ("드립", "(?<=[을를로만게은도])드립니다", "지급합니다"),
        ("드리", "(?<=[을를로만게은도])드리(?=[지며고])", "지급하"),
        ("날을", "그날을(?:포함해서?|넣어서?|포함한(?=\\d)|합하여|산입하여)", "그날을포함하여"),
        ("첫날로", "[을를]첫날로하여", "부터그날을포함하여"),
    )
]
BRACKETED = r"\((?:[^()]|\((?:[^()]|\([^()]*\))*\))*\)"
_BRACKETS = re.compile(BRACKETED)
_ARTICLE = re.compile(
    rf"(?:제\d+(?:-\d+)?조(?:의\d+)?|\d+(?:-\d+)?\.(?=\())(?:{BRACKETED})?(?:의?제\d+[항호])*(?:에서?(?:정한|규정한|정의한))?"
)
_LABEL = re.compile(r"^(?:[①-⑳㉑-㉟❶-❿\ua2b1-\ua2b9\ue000-\uf8ff]|\d{1,2}\.(?!\d)|[가-하]\.|\(\d{1,2}\)|\d{1,2}\))")
_BOUNDARY = re.compile(r"[()]|니다\.?")


@lru_cache(maxsize=20_000)
def plain(text: str) -> str:
    """A space survives only between digits, where it keeps two numbers apart."""
    text = _FILLED_IN.sub(r"\1", _SPACE.sub("", text.translate(_GLYPHS)).replace("\n", " "))
    text = _NO_FIGURE.sub("#", text)
    text = _CUT_CODE.sub("", text) if " " in text else text
    for cue, wording, usual in _USUAL_WORDS:
        text = wording.sub(usual, text) if cue in text else text
    return _FRACTION.sub(_as_percent, text) if "분의" in text or "반" in text or "1/" in text else text


def _as_percent(fraction: re.Match[str]) -> str:
    """100분의 20 is 20%. A third has no exact percentage and stays as it is."""
    whole = int((fraction["of"] or fraction["one_in"] or "2").replace(",", ""))
    if not whole or 10**6 % whole:
        return fraction[0]
    return f"{(Decimal(fraction['parts'] or 1) * 100 / whole).normalize():f}%"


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
