"""Finds known disease names in free text, and words that look like a disease but are not known."""

import re
from collections import ChainMap, defaultdict
from collections.abc import Iterator
from functools import cached_property

from rapidfuzz import fuzz, process
from rapidfuzz.distance import Levenshtein

from knowledge.ontology.entries import Disease, DiseaseMention, UnknownWord
from knowledge.ontology.spelling import fold, is_hangul, jamo, word_list

_TYPO_LENGTHS = range(4, 13)
_LONGEST_NAME = 60
_AFTER_A_PERIOD = re.compile(r"\d\s*(?:년|개월|달|주|일)\s*$")


class Matcher:
    def __init__(self, diseases: dict[str, Disease], base: "Matcher | None" = None) -> None:
        """With a `base`, only the new names are indexed: each edition adds a few to tens of thousands."""
        self._own = diseases
        self._layers: list[Matcher] = [self, *base._layers] if base else [self]
        self.diseases = ChainMap(*(layer._own for layer in self._layers))
        self._longest: dict[str, int] = defaultdict(int, base._longest if base else {})
        for key in diseases:
            self._longest[key[:2]] = max(self._longest[key[:2]], min(len(key), _LONGEST_NAME))
        self._before = word_list("before")
        self._after = word_list("after")
        self._not_after = word_list("not_after")
        self._product = re.compile(rf"\s*(?:{'|'.join(word_list('product_words'))})")
        self._benefit = re.compile(rf"\s*(?:{'|'.join(word_list('benefit_words'))})")
        self._ordinary = word_list("ordinary")
        self._look_alike = re.compile(
            rf"(?<![가-힣])([가-힣]+?(?:{'|'.join(word_list('endings'))}))(?=$|[^가-힣]|{'|'.join(self._after)})"
        )

    def find(self, text: str) -> list[DiseaseMention]:
        letters, places = fold(text)
        mentions: list[DiseaseMention] = []
        at = 0
        while at < len(letters):
            follows_a_name = bool(mentions) and mentions[-1].end == places[at]
            found = self._name_at(text, letters, places, at, follows_a_name)
            if found is None:
                at += 1
                continue
            length, disease = found
            start, end = places[at], places[at + length - 1] + 1
            if text.count("(", start, end) > text.count(")", start, end) and text[end : end + 1] == ")":
                end += 1
            mentions.append(DiseaseMention(start, end, disease))
            at += length
        return mentions

    def unknown_words(self, text: str) -> list[UnknownWord]:
        known = self.find(text)
        unknown = []
        for match in self._look_alike.finditer(text):
            word, (start, end) = match[1], match.span(1)
            if any(mention.start < end <= mention.end for mention in known) or self._is_ordinary(text, start, end):
                continue
            if word not in self.diseases:
                unknown.append(UnknownWord(start, end, word, self._suggestions(word)))
        return unknown

    def _is_ordinary(self, text: str, start: int, end: int) -> bool:
        """Whether an everyday word ends here (영수증) or runs across the ending (보험종류), or a product is named."""
        around = [(max(start, end - before), word) for word in self._ordinary for before in range(1, len(word) + 1)]
        if any(text.startswith(word, at) and at + len(word) >= end for at, word in around):
            return True
        return bool(self._product.match(text, end))

    def _name_at(
        self, text: str, letters: str, places: list[int], at: int, follows_a_name: bool
    ) -> tuple[int, Disease] | None:
        start = places[at]
        inside_word = start > 0 and _same_script(text[start - 1], text[start])
        if inside_word and not (is_hangul(text[start]) and (follows_a_name or text.endswith(self._before, 0, start))):
            return None
        exact = None
        for length in range(min(self._longest.get(letters[at : at + 2], 1), len(letters) - at), 0, -1):
            disease = self.diseases.get(letters[at : at + length])
            if disease and self._stands_alone(text, start, places[at + length - 1] + 1, length, inside_word):
                exact = length, disease
                break
        if inside_word:
            return exact
        for length, disease in self._mistyped(letters, at, longer_than=exact[0] + 1 if exact else 0):
            end = places[at + length - 1] + 1
            if self._ends_word(text, end) and self._stands_alone(text, start, end, length, inside_word):
                return length, disease
        return exact

    def _stands_alone(self, text: str, start: int, end: int, length: int, inside_word: bool) -> bool:
        spaced = any(letter.isspace() for letter in text[start:end])
        if self._product.match(text, end) or text.startswith(self._not_after, end):
            return False
        if not is_hangul(text[end - 1]):
            return not _same_script(text[end - 1], text[end : end + 1])
        if length == 1 or (length == 2 and spaced):
            # "1년 간 암 치료" is not about the liver, and "암 진단비" names a benefit.
            if self._benefit.match(text, end) or (spaced and (inside_word or _AFTER_A_PERIOD.search(text, 0, start))):
                return False
            if inside_word and not text.endswith(word_list("before_one_letter"), 0, start):
                return False
        distinctive = length > 2 or (length == 2 and text[end - 1] == "암")
        return self._ends_word(text, end) or (distinctive and not spaced)

    def _ends_word(self, text: str, end: int) -> bool:
        return not is_hangul(text[end : end + 1]) or text.startswith(self._after, end)

    def _mistyped(self, letters: str, at: int, longer_than: int) -> Iterator[tuple[int, Disease]]:
        """Names one keystroke away, longest first, when no other disease is as close as one syllable."""
        for length in reversed(_TYPO_LENGTHS):
            typed = letters[at : at + length]
            if length <= longer_than or len(typed) < length or typed in self.diseases:
                continue
            if typed[1:] in self.diseases:
                continue  # A syllable before a known name qualifies it; it is no slip.
            near = {
                key for layer in self._layers for blanked in _blanks(typed) for key in layer._by_blank.get(blanked, ())
            }
            slips = sorted(key for key in near if Levenshtein.distance(jamo(key), jamo(typed)) == 1)
            rivals = [key for key in near if Levenshtein.distance(jamo(key), jamo(typed)) <= 2]
            if slips and len({(self.diseases[key].codes, self.diseases[key].pathology) for key in rivals}) == 1:
                yield length, self.diseases[slips[0]]

    @cached_property
    def _by_blank(self) -> dict[str, list[str]]:
        index = defaultdict(list)
        for key in self._own:
            if len(key) in _TYPO_LENGTHS and all(map(is_hangul, key)):
                for blanked in _blanks(key):
                    index[blanked].append(key)
        return index

    @cached_property
    def _spelled_out(self) -> dict[str, str]:
        return {key: jamo(key) for key in self._own if 1 < len(key) <= _TYPO_LENGTHS[-1]}

    def _suggestions(self, word: str) -> tuple[str, ...]:
        spelled = {key: letters for layer in self._layers for key, letters in layer._spelled_out.items()}
        close = process.extract(jamo(word), spelled, scorer=fuzz.ratio, score_cutoff=70, limit=12)
        by_meaning: dict[object, str] = {}
        for _, _, key in close:
            by_meaning.setdefault(self.diseases[key].codes, self.diseases[key].name)
        return tuple(by_meaning.values())[:3]


def _blanks(word: str) -> Iterator[str]:
    return (f"{word[:at]}?{word[at + 1 :]}" for at in range(len(word)))


def _same_script(left: str, right: str) -> bool:
    latin = left.isascii() and left.isalpha() and right.isascii() and right.isalpha()
    return latin or (is_hangul(left) and is_hangul(right))
