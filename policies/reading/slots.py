"""How well a displaced figure or mark fits the gap between two words. Higher is better, and below zero is unlikely."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise

CUED = 2.0  # a figure that scores this much has a word beside it that needs one
OPENERS, CLOSERS = "([<「『【“‘", ")]>」』】”’"

_WORD = re.compile("[가-힣]+")
_PARTICLES = (
    "은|는|이|가|을|를|의|와|과|에|에는|에서|에서는|에게|에도|으로|로|으로서|로서|도|만|부터|까지|으로부터|로부터"
    "|이?라|이?란|이?라함은|이?라고|이나|이며|입니다|까지로|까지의|까지를"
)
_BARE_PARTICLE = re.compile(_PARTICLES)
_UNITS = (
    "[천백십]?만원|[천백]만|[천백억]원|억|원|개월|개년|시간|인실|등급|종류|가지|분의|영업일|사고당|주일?"
    "|[일년월회세시배형종급차개명조항호관대분륜인]"
)
_AFTER_UNIT = "이상|이하|미만|이내|초과|이전|이후|한도|해당액|경과|단위|만기|입원|[간당째분전후내중인]"
_COUNTED = re.compile(rf"(?:{_UNITS})(?:{_AFTER_UNIT}|{_PARTICLES}){{0,3}}|대(?:장기|질[병환]|성인병|암|관절).*")
_MEASURE = re.compile(r"\d(?:%|°|[㎝㎜㏄]|[A-Za-z]{1,2}(?![A-Za-z]))")
_UNIT_FIRST = re.compile(_UNITS)
_ORDINAL = re.compile("[조항호관회차급절장종편]|보험(?!료|금|계약)")
_AFTER_SHARE = re.compile(rf"(?:{_PARTICLES})$|해당[액금]|이상|이하|미만|이내|초과|범위|상당|씩")
_ITEM_NUMBER = re.compile(r"\d{1,2}[.)]|\(\d{1,2}\)")
_CODE = re.compile(r"[A-Z] ?\d\d")
_VERB_END = re.compile(r"(?:니다|[한된본있없는른]다)$|^다$")
_CLAUSE_END = re.compile(r"(?:[하되이으리]며|[하되이있없않]고|하거나|경우|경우에는|때|때에는)$")
_LINKS_ON = re.compile(
    r"(?:[은는을를의에와한된할될인로이가적]|에[서게도]|하[여지기게]|받지|게도|따라|[^결효초경]과)$|^(?:및|또는|그|제|등|수|다른)$"
)
_OPENS_REMARK = re.compile(r"이하$|단$|다만$|별표?$|효력?회?복?$|의학상|한방병원|보험증권$|제왕절개")
_ENDS_REMARK = re.compile(r"(?:니다|포함|제외|참조|한함|[가-힣]함|같음|한도|효력회복)$|^다$")
_CONJUNCTION = re.compile(r"(?:다만|단|그러나|또한|즉)$")
_AFTER_CLOSER = {"등에": 1.0, "제": 1.0, "참조": 1.0, "및": 0.3, "또는": 0.3}
_NEVER_FIRST = re.compile(r"(?:및|또는|위한|않는|등|등[의을에은이]|수|중|함은|합니다)$")


@dataclass(frozen=True, slots=True)
class Gap:
    """At a line's ends, the word on the far side belongs to the neighbouring line and may be a broken one."""

    before: str
    after: str
    first: bool = False
    last: bool = False
    plain: bool = False  # elsewhere the document prints these two words with only a space between them
    broken: bool = False  # the line ends inside a word
    supplied: bool = False  # the line on the far side has a figure of its own that may serve
    needy: bool = False  # the word after it is never printed without a figure in its line


class Usage:
    """What a document's lines show about its words."""

    def __init__(self, texts: Sequence[str]) -> None:
        self._plain: set[tuple[str, str]] = set()
        self._unnumbered: set[str] = set()
        self._stems: set[str] = set()
        for text in texts:
            words = _WORD.findall(text)
            if text == " ".join(words):
                self._plain.update(pairwise(words))
            if not re.search(r"\d(?![.)])", text):
                self._unnumbered.update(words)
            self._stems.update(word[:end] for word in words[1:-1] for end in range(2, min(len(word), 12) + 1))

    def gaps(self, words: Sequence[str], above: str, below: str) -> list[Gap]:
        """`above` is the line before, already restored, and `below` the next, as the file has it."""
        before, after = (_WORD.findall(above) or [""])[-1], (_WORD.findall(below) or [""])[0]
        supplied = {0: above[-1:].isdigit(), len(words): bool(re.search(r"\d", below))}
        return [
            Gap(
                left,
                right,
                first=at == 0,
                last=at == len(words),
                plain=(left, right) in self._plain,
                broken=at in (0, len(words)) and self._is_broken(left, right),
                supplied=supplied.get(at, False),
                needy=right not in self._unnumbered,
            )
            for at, (left, right) in enumerate(pairwise([before, *words, after]))
        ]

    def _is_broken(self, left: str, right: str) -> bool:
        return bool(left and right) and left + right[: 1 if len(left) == 1 else 2] in self._stems


def is_figure(group: str) -> bool:
    """Numbers that an answer may rest on, which those of items, notices and dates are not."""
    return bool(re.fullmatch(r"\D{0,3}\d[\d,]*(?:\.\d+)?%?\D{0,3}", group)) and not (
        _ITEM_NUMBER.fullmatch(group) or _CODE.search(group)
    )


def takes_no_space(word: str) -> bool:
    return bool(_BARE_PARTICLE.fullmatch(word))


def is_unit(word: str) -> bool:
    return bool(_UNIT_FIRST.match(word) or _COUNTED.fullmatch(word) or _ORDINAL.match(word))


def fit(group: str, gap: Gap) -> float:
    if _ITEM_NUMBER.fullmatch(group) and gap.first:
        return 7.0
    if group in ("※", "*") and (gap.first or gap.after == "단"):
        return 5.0 + (gap.after == "단")
    if re.fullmatch(r"\([A-Z]\d\d[^()]*\),?", group):  # it follows a whole name
        return -4.0 if gap.first else 1.0 * (gap.last or gap.after == "단") + _right(")", gap) - 4.0 * gap.broken
    if group in ("-", "․", "·", "ㆍ") and gap.first and not _VERB_END.search(gap.before):
        return 2.5
    if _CODE.match(group) and gap.before.endswith("호") and not gap.first:
        return 4.0
    if _CODE.match(group) and group[-1] != "(" and (gap.first or gap.last):
        return 1.0 if gap.first else 3.0
    score = -2.0 * gap.plain - 4.0 * gap.broken
    if re.search(r"\d", group) and not re.search("[A-Za-z]{3}", group) and not _CODE.search(group):
        cue = _figure(group, gap) - 3.0 * gap.supplied
        # A word that opens a line may be the end of a broken one, and a figure with no cue stays where it is.
        score += max(cue - 0.5, 0.5) if gap.last else cue - 1.6 * (gap.first and bool(gap.before))
        if group[0].isdigit() and group[-1] not in OPENERS + CLOSERS + ",.":
            return score
    if group[-1] == "(" and gap.last:
        score -= 1.0
    return score + _left(group[0], gap) * (not group[0].isdigit()) + _right(group[-1], gap)


def _figure(group: str, gap: Gap) -> float:
    if _MEASURE.search(group):
        cue = 4.0 * bool(_AFTER_SHARE.match(gap.after)) + 3.0 * gap.before.endswith(("의", "중", "률이", "율"))
        return cue or -2.0
    if group[0].isdigit() and gap.before in ("별표", "표") and not gap.first:
        return 9.0
    if not group[-1].isdigit():
        return 4.0 * (gap.before == "제")
    if gap.before.endswith("제") and _ORDINAL.match(gap.after):
        return 9.0 if gap.before == "제" else 6.5
    if _COUNTED.fullmatch(gap.after):
        return 6.0
    if gap.before == "제" or (gap.needy and _UNIT_FIRST.match(gap.after)):
        return 4.0
    return -1.0 if _UNIT_FIRST.match(gap.after) else -3.0 - gap.first


def _left(mark: str, gap: Gap) -> float:
    """What the group's first character asks of the word before it."""
    links_on = bool(_LINKS_ON.search(gap.before)) and not (gap.before == "등" and mark in ",)")
    if mark == ".":
        if gap.first:
            return -6.0
        if gap.before in ("가", "나", "라", "마", "바"):
            return 3.0
        return 6.0 if _VERB_END.search(gap.before) else 3.0 if _CONJUNCTION.fullmatch(gap.after) else -1.0
    if mark == ",":
        if gap.first:
            return -6.0
        if _CONJUNCTION.fullmatch(gap.before):
            return 4.0
        listed = -1.5 if links_on or _VERB_END.search(gap.before) else 1.0 - 0.2 * gap.last
        return 2.5 if _CLAUSE_END.search(gap.before) else listed + 0.5 * (gap.before[-1:] == gap.after[-1:])
    if mark == "】" and gap.before in ("별표", "표") and not gap.first:
        return 3.0
    if mark in CLOSERS:
        return (2.0 if _ENDS_REMARK.search(gap.before) and mark == ")" else -2.0 if links_on else 0.0) + 0.4 * gap.last
    if mark == "(":
        if gap.before == "조":
            return 5.0
        restated = gap.before == "경우" or (len(gap.before) > 1 and gap.after.startswith(gap.before))
        return (-1.5 if links_on or _CONJUNCTION.fullmatch(gap.before) else 0.5) + 2.0 * restated + 0.1 * gap.last
    if mark in OPENERS:
        return 2.0 if gap.before in ("이하", "있어서") else 0.6 if gap.first and not gap.before else 0.5 * links_on
    if mark in ":․·ㆍ/":
        return -3.0 if gap.first else -1.5 if links_on else 1.0
    return 0.3 * gap.last


def _right(mark: str, gap: Gap) -> float:
    """What the group's last character asks of the word after it."""
    particle = takes_no_space(gap.after)
    if mark in CLOSERS:
        if gap.after == "이" or gap.last:  # also the word for "this", or the start of a broken word
            return 1.5 * particle
        return 4.0 if particle else _AFTER_CLOSER.get(gap.after, 0.0)
    if mark in OPENERS:
        if (particle and gap.after != "이" and not gap.last) or _NEVER_FIRST.match(gap.after):
            return -4.0
        return 4.0 if _OPENS_REMARK.match(gap.after) and mark in "(【" else 0.0
    if mark in ",:․·ㆍ/":
        return -3.0 if (particle and gap.after != "이" and not gap.last) or _NEVER_FIRST.match(gap.after) else 0.0
    return 2.0 * (particle and mark.isalpha())
