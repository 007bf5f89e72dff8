"""Policy text made readable for an answer. Quotes in citations never pass through here."""

import re
from collections.abc import Sequence
from functools import lru_cache
from itertools import pairwise

from answers.understanding.morphemes import kiwi
from knowledge.extraction.text import BRACKETED

_ARTICLE_TITLE = re.compile(rf"(제 ?\d+ ?조(?: ?의 ?\d+)?) ?(?:{BRACKETED}|【[^】]*】|\[[^\]]*\])")
_GLOSS = re.compile(
    r" ?\((?:[A-Za-z一-鿿\uf900-\ufaff][A-Za-z一-鿿\uf900-\ufaff ,'-]{3,}|[一-鿿\uf900-\ufaff ]+|효력 ?회복|독촉)\)"
)
_SHORTHAND = re.compile(
    r" ?\(이하[^()]{1,45}(?:합니다|한다|함)\.?\)|\[이하[^\]]{1,30}합니다\]"
    r"|\((?![^()]*,[^()]*,[^()]*참조)[^()]{0,50}(?:참조|고시 ?제[^()]*)\)|\(\([^()]*\) ?참조\)"
)
_BRACKETS = re.compile(BRACKETED)
_LABEL = re.compile(
    r"^(?:[①-⑳㉑-㉟❶-❿]|○ ?\d\d|\d{1,2}\.(?!\d)|[가-하]\.|\(?(?:\d{1,2}|[가-하])\)|[※·•・․ㆍ-]|주\d?\))\s*"
)
_REFERENCE = re.compile(
    r"(?:(?:보통약관|주계약|이 ?특약|이 ?특별약관) ?)?"
    r"(?:제 ?\d+ ?[조항호](?:의 ?\d+)?(?:의|,|및|내지|부터|까지|또는|와|과| )*)+(?:규정|경우)?"
    r"(?:에도 ?불구하고|의 ?경우(?:에는|에도 ?불구하고|에)?|에서 ?(?:정한(?: ?대로)?|정하는|규정한)"
    r"|에 ?(?:따라|따른|의한|의하여|정한(?: ?대로)?)|에는|에서|의(?= )),? ?"
)
_STATUTE = re.compile(r"(?:[법률령칙]|[」｣”]) ?$")
_PREAMBLE = re.compile(
    r"^(?:또한,? |그리고 |이 ?(?:특약|특별약관|계약|보장|약관)에 ?(?:있어서?|서) ?"
    r"|위 ?[❶-❿①-⑳]에(?:도 불구하고|서 정한| 따라) )"
)
_NOTE_HEADING = re.compile(r"(?m)^[【<\[][^\n]{1,30}[】>\]]$")
_BOUNDARY = re.compile(r"[()\[\]]|니다\.(?!\s*\))|\n")
PROVISO = re.compile(r"^\s*(?:다만|단,|그러나)")
CIRCLED = "①②③④⑤⑥⑦⑧⑨⑩⑪⑫⑬⑭⑮⑯⑰⑱⑲⑳"
_CROWDED = 9  # letters to a space; ordinary Korean has about three


def without_titles(text: str) -> str:
    return _ARTICLE_TITLE.sub(r"\1", text)


@lru_cache(maxsize=20_000)
def tidy(text: str) -> str:
    """Without what only a lawyer needs: the titles of articles referred to, glosses and declared abbreviations."""
    first, newline, rest = without_titles(text).partition("\n")
    text = first + newline + _NOTE_HEADING.sub("", rest)
    return re.sub(r"[^\S\n]+", " ", _SHORTHAND.sub("", _GLOSS.sub("", text))).strip()


def readable(text: str) -> str:
    """On one line, and with spaces where the file had lost them."""
    text = " ".join(text.split())
    gaps = len(re.findall("[가-힣] (?=[가-힣])", text))
    if len(re.findall("[가-힣]", text)) <= _CROWDED * (gaps + 1):
        return text
    text = re.sub(r"(?<=\d) (?=[가-힣%])", "", text)
    # Kiwi's own `space` also splits compound nouns, and 갑상선 암 is no longer the policy's term.
    starts = [
        second.start
        for first, second in pairwise(kiwi().tokenize(text))
        if first.end == second.start and _opens_word(first.tag, second.tag, second.form)
    ]
    return " ".join(text[start:end] for start, end in pairwise([0, *starts, len(text)]))


def _opens_word(before: str, tag: str, form: str) -> bool:
    if not tag.startswith(("N", "VV", "VA", "VX", "VCN", "M", "XPN", "XR", "SN", "SL", "SSO")) or form == "(":
        return False
    after_noun = before.startswith(("N", "XSN")) and (
        tag.startswith(("V", "MA", "SN", "XPN")) or form in ("이내", "이상", "또는", "및")
    )
    return before.startswith(("J", "E", "M")) or after_noun


def unlabelled(text: str) -> str:
    return _LABEL.sub("", text)


def sentences(text: str) -> list[str]:
    found, start, depth = [], 0, 0
    balanced = text.count("(") + text.count("[") == text.count(")") + text.count("]")
    for mark in _BOUNDARY.finditer(text):
        if mark[0] in "()[]":
            depth = max(0, depth + (1 if mark[0] in "([" else -1)) if balanced else 0
        elif not depth:
            found.append(text[start : mark.end()].strip())
            start = mark.end()
    return [sentence for sentence in (*found, text[start:].strip()) if sentence]


def split_outside_brackets(joint: re.Pattern[str], text: str) -> list[str]:
    cuts = [cut.span() for cut in joint.finditer(_BRACKETS.sub(lambda remark: "_" * len(remark[0]), text))]
    return [text[start:end] for (_, start), (end, _) in pairwise([(0, 0), *cuts, (len(text), 0)])]


def standalone(sentence: str) -> str:
    """A sentence that can be read away from its article."""
    text = unlabelled(sentence)
    text = _REFERENCE.sub(lambda match: match[0] if _STATUTE.search(text, 0, match.start()) else "", text)
    text = _PREAMBLE.sub("", text.strip())
    return text[1:-1] if _BRACKETS.fullmatch(text) else text


def without_remarks(text: str, keep: re.Pattern[str] | None = None) -> str:
    """Drop bracketed remarks, except short ones and those that match `keep`."""
    return _BRACKETS.sub(
        lambda remark: remark[0] if len(remark[0]) <= 12 or (keep and keep.search(remark[0])) else "", text
    )


def joined(items: Sequence[str], room: int, separator: str = ", ") -> str:
    """As many as fit, and the number of the rest."""
    shown: list[str] = []
    for item in items:
        if shown and len(separator.join([*shown, item])) > room:
            break
        shown.append(clip(item, room))
    return separator.join(shown) + (f" 외 {len(items) - len(shown)}가지" if len(shown) < len(items) else "")


def clip(text: str, length: int) -> str:
    if len(text) <= length:
        return text
    cut = text[:length]
    return (cut.rpartition(" ")[0] if " " in cut[-15:] else cut).rstrip(" ,") + "…"
