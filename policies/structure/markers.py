"""The marks that number paragraphs and items: ①, 1., 가., (1) and the rest."""

import re
from dataclasses import dataclass

_SYLLABLES = "가나다라마바사아자차카타파하거너더러머버서어저처커터퍼허"
_ROMAN = "ⅠⅡⅢⅣⅤⅥⅦⅧⅨⅩ"
_CONSONANTS = "ㄱㄴㄷㄹㅁㅂㅅㅇㅈㅊㅋㅌㅍㅎ"


def _run(first: int, count: int) -> str:
    return "".join(chr(first + step) for step in range(count))


_GLYPH_RUNS = (
    ("circled", _run(0x2460, 20) + _run(0x3251, 15) + _run(0x32B1, 15)),
    ("circled", _run(0x2780, 10)),
    ("boxed", _run(0x2776, 10) + _run(0x24EB, 10)),
    ("boxed", _run(0xF02B1, 20)),  # the Hangul word processor keeps its boxed digits in a private-use plane
    ("boxed", _run(0xA2B1, 9)),  # and its older exports put them among the Yi syllables
    ("(1)", _run(0x2474, 20)),
    ("㉮", _run(0x326E, 14)),
    ("㉠", _run(0x3260, 14)),
    ("ⓐ", _run(0x24D0, 26)),
)
GLYPHS = {glyph: (style, number) for style, run in _GLYPH_RUNS for number, glyph in enumerate(run, 1)}
PARAGRAPH_GLYPHS = "".join(glyph for glyph, (style, _) in GLYPHS.items() if style in ("circled", "boxed"))
LIST_STYLES = ("circled", "boxed", "1.", "(1)", "1)", "가.", "(가)", "가)")

_WRITTEN = re.compile(
    rf"(?P<open>\(\s?)?(?:(?P<digits>\d{{1,3}})|(?P<syllable>[{_SYLLABLES}])|(?P<consonant>[{_CONSONANTS}]))"
    r"\s?(?P<close>\)|\.(?!\s?\d{1,2}\s?\.|\d+\s?(?:%|배|[a-z]|$)))"
)
_DRAWN = re.compile(r"[◯○](\d{1,2})(?=[\s“‘「])")  # a digit printed over a ring
_NOTE = re.compile(r"[※*＊]|\(?주\s?\d{0,2}\s?\)")


@dataclass(frozen=True, slots=True)
class Marker:
    style: str
    number: int
    label: str


def read_marker(text: str) -> Marker | None:
    if text[0] in GLYPHS:
        return Marker(*GLYPHS[text[0]], text[0])
    if text[0] in _ROMAN and text[1:2] == ".":
        return Marker("Ⅰ.", _ROMAN.index(text[0]) + 1, text[:2])
    if drawn := _DRAWN.match(text):
        return Marker("circled", int(drawn[1]), drawn[0])
    found = _WRITTEN.match(text)
    if not found or (found["open"] and found["close"] == "."):
        return None
    if found["digits"]:
        first, number = "1", int(found["digits"])
    elif found["syllable"]:
        first, number = "가", _SYLLABLES.index(found["syllable"]) + 1
    else:
        first, number = "ㄱ", _CONSONANTS.index(found["consonant"]) + 1
    return Marker(f"{'(' if found['open'] else ''}{first}{found['close']}", number, found[0].replace(" ", ""))


def note_length(text: str) -> int:
    """The length of the ※ or 주) that opens a note, or 0."""
    found = _NOTE.match(text)
    return found.end() if found else 0
