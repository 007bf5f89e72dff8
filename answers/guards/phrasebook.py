"""Finding and rewriting forbidden phrases by morpheme, whatever their spacing or ending."""

import re
import unicodedata
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import accumulate

from answers.understanding.morphemes import kiwi

_QUOTED_CONTEXT = 8  # letters beside a phrase that a clause must also have for the phrase to be its quote
_QUALIFIED = re.compile(r"따르면|경우|때에?[는만]? |한하여|[하되으이라다]면[ ,]")
# Without its adverb, "항상 지급되는 것은 아닙니다" says the opposite.
_PARTLY_DENIED = re.compile(
    r"(?:것[은이]|건|게) ?아[니닙닌]|(?:지는|진|지만은) ?않|(?:다고|라고)는? ?[가-힣 ]{0,8}(?:없|어렵)"
)
_SENTENCE_END = re.compile(r"[.!?](?!\d)|\n")
_NO_LETTER = re.compile(r"[^\w%]|[_\u1160]")
_PERCENT = ("프로", "퍼센트", "퍼")
_FILLERS = ("다", "모두", "전부")  # 무조건 다 나옵니다
_ARTICLE = r"제(\d+)조(의\d+)?"


@dataclass(frozen=True, slots=True)
class Forbidden:
    text: str
    replacement: str | None  # None blocks the text, and "" removes the phrase
    reason: str = ""
    only_bare: bool = False  # allowed in a sentence that gives its clause or a condition
    exceptions: tuple[str, ...] = ()  # longer expressions in which it is harmless


@dataclass(frozen=True, slots=True)
class Preferred:
    text: str  # 제N조 stands for any article
    instead_of: tuple[str, ...] = ()


@dataclass(frozen=True, slots=True)
class Hit:
    start: int
    end: int
    phrase: str  # as the list has it
    replacement: str | None  # None when it cannot be rewritten where it stands
    reason: str


@dataclass(frozen=True, slots=True)
class _Morpheme:
    form: str
    tag: str
    start: int
    end: int

    @property
    def is_grammar(self) -> bool:
        return self.tag[0] in "JE" or (self.tag == "MAG" and self.form in _FILLERS)


@dataclass(frozen=True, slots=True)
class Phrasebook:
    forbidden: tuple[Forbidden, ...] = ()
    preferred: tuple[Preferred, ...] = ()

    def find(self, text: str, quoted: Iterable[str] = ()) -> list[Hit]:
        """In order and without overlaps. Words that are quoted from one of the clauses in `quoted` are exempt."""
        compact = letters_of(text)
        hits = [
            hit
            for phrase in self.forbidden
            if all(stem in compact for stem in _fixed_stems(phrase.text))
            for hit in _hits(phrase, text)
        ]
        kept: list[Hit] = []
        for hit in sorted(hits, key=lambda each: (each.start, -each.end)):
            if (not kept or hit.start >= kept[-1].end) and not _is_quoted(text, hit.start, hit.end, quoted):
                kept.append(hit)
        return kept

    def rewrite(self, text: str, quoted: Iterable[str] = ()) -> str | None:
        """In the preferred wording and without forbidden phrases, or None when one of them blocks it."""
        hits = self.find(text, quoted)
        for hit in reversed(hits):
            if hit.replacement is None:
                return None
            rest = text[hit.end :] if hit.replacement else text[hit.end :].lstrip(" ,")
            text = text[: hit.start] + hit.replacement + rest
        if hits and self.find(text, quoted):
            return None  # a replacement holds a forbidden phrase, or a removal made one
        for phrase in self.preferred:
            for usual in phrase.instead_of:
                text = _prefer(text, usual, phrase.text, quoted) if usual != phrase.text else text
        return text


@lru_cache(maxsize=4096)
def letters_of(text: str) -> str:
    """Letters, digits and % alone, so that no spacing, invisible mark or punctuation hides a phrase."""
    return _NO_LETTER.sub("", unicodedata.normalize("NFKC", text))


def _hits(phrase: Forbidden, text: str) -> Iterator[Hit]:
    morphemes = _morphemes(text)
    is_sentence = any(each.tag == "EF" for each in _morphemes(phrase.text))
    harmless = [span for each in phrase.exceptions for span in _spelled(each, text)]
    starts, ends = {each.start for each in morphemes}, {each.end for each in morphemes}
    spelled = [(start, end) for start, end in _spelled(phrase.text, text) if start in starts and end in ends]
    for start, end in dict.fromkeys([*spelled, *_inflected(phrase.text, morphemes)]):
        if any(low < end and start < high for low, high in harmless) or text[:start][-1:].isdigit():
            continue  # after a digit, 항 is a paragraph
        before = _SENTENCE_END.split(text[:start])[-1]
        after = _SENTENCE_END.split(text[end:])[0]
        ending = next((each.tag for each in reversed(morphemes) if each.end == end), "")
        closes = ending == "EF" or (start, end) in spelled or not letters_of(after)
        asks = text[end:].lstrip().startswith("?")
        if phrase.only_bare and (asks or not closes or _QUALIFIED.search(before)):
            continue
        rewritable = (closes and not asks) if is_sentence else not _PARTLY_DENIED.search(after)
        yield Hit(start, end, phrase.text, phrase.replacement if rewritable else None, phrase.reason)


def _spelled(phrase: str, text: str) -> Iterator[tuple[int, int]]:
    """Where the text has the phrase's very letters."""
    pieces = [letters_of(letter) for letter in text]
    places = [place for place, piece in enumerate(pieces) for _ in piece]
    for match in re.finditer(re.escape(letters_of(phrase)) or "(?!)", "".join(pieces)):
        start, end = places[match.start()], places[match.end() - 1] + 1
        if not re.search(r"[.!?,] ", text[start:end]):
            yield start, end


def _inflected(phrase: str, morphemes: Sequence[_Morpheme]) -> Iterator[tuple[int, int]]:
    """Where it has the phrase's stems, with any particles between them and any ending after them."""
    stems = [each for each in morphemes if not each.is_grammar and (letters_of(each.form) or each.tag == "SF")]
    forms = [letters_of(each.form) or each.form for each in stems]
    edges = list(accumulate(map(len, forms), initial=0))
    key = "".join(letters_of(each.form) for each in _morphemes(phrase) if not each.is_grammar)
    for match in re.finditer(re.escape(key) or "(?!)", "".join(forms)):
        if match.start() in edges and match.end() in edges:
            last = stems[edges.index(match.end()) - 1]
            end = last.end
            for following in morphemes[morphemes.index(last) + 1 :]:
                if following.tag[0] not in "JE":
                    break
                end = max(end, following.end)
            yield stems[edges.index(match.start())].start, end


@lru_cache(maxsize=1024)
def _morphemes(text: str) -> tuple[_Morpheme, ...]:
    return tuple(
        _Morpheme(_stem(each.form, each.tag), each.tag, each.start, each.end) for each in kiwi().tokenize(text)
    )


def _stem(form: str, tag: str) -> str:
    """절대로 is 절대, and 프로 is %."""
    if tag == "MAG" and len(form) > 2:
        return form.removesuffix("로")
    return "%" if form in _PERCENT else form


@lru_cache(maxsize=1024)
def _fixed_stems(phrase: str) -> tuple[str, ...]:
    """What every form of the phrase spells alike. Most texts lack one of them and need no analysis."""
    return tuple(
        letters_of(each.form)
        for each in _morphemes(phrase)
        if not each.is_grammar and each.form != "%" and (each.tag[0] in "NMS" or each.form in ("받", "있", "없"))
    )


def _is_quoted(text: str, start: int, end: int, quoted: Iterable[str]) -> bool:
    before, words, after = letters_of(text[:start]), letters_of(text[start:end]), letters_of(text[end:])
    whole = before + words + after
    width = min(len(words) + _QUOTED_CONTEXT, len(whole))
    firsts = range(max(0, len(before) + len(words) - width), min(len(before), len(whole) - width) + 1)
    return any(whole[first : first + width] in letters_of(clause) for clause in quoted for first in firsts)


def _prefer(text: str, usual: str, preferred: str, quoted: Iterable[str]) -> str:
    def replacement(match: re.Match[str]) -> str:
        if _is_quoted(text, match.start(), match.end(), quoted):
            return match[0]
        article = re.search(_ARTICLE, match[0])
        return preferred.replace("제N조", article[0]) if article else preferred

    return _pattern(usual).sub(replacement, text)


@lru_cache(maxsize=1024)
def _pattern(usual: str) -> re.Pattern[str]:
    return re.compile(" ?".join(map(re.escape, usual.split())).replace("제N조", _ARTICLE))
