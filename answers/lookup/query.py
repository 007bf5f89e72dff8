"""A question as search reads it: its words with their synonyms, and the kind of answer that it wants."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import pairwise

from answers.lookup.asking import Topic, asks_for, figures_wanted, topics_of
from answers.understanding.morphemes import kiwi
from knowledge.ontology.ontology import Ontology
from knowledge.search.keywords import Word
from knowledge.search.letters import letters
from knowledge.search.thesaurus import WEAK, disease_word, expansions, filler

_NOUNS, _STEMS = ("NNG", "NNP", "SL", "XR"), ("VV", "VA")
_IN_COMPOUND = (*_NOUNS, "SN", "XSN", "XPN", "NNB")
_NAMING = 0.2  # the weight of a rider's name, which has already set the scope
_EDITION = re.compile(
    r"(?:(?<!\d)(?:19|20)?\d\d ?[년./-] ?\d{1,2}(?:월| ?[./-] ?\d{1,2})?(?: ?\d{1,2}일)?(?![\d개%]|cm)|(?<!\d)20\d{4}(?!\d)"
    r"|(?<!\d)(?:19|20)\d\d ?년|(?<!\d)\d{1,2}월|(?<!\d)2\d{3}(?= ?판))(?: ?판)?"
)
_PARTICLE = re.compile(r"(?:이?랑|하고|에서|으?로|[은는이가을를와과의에엔도])[은는도]?(?![가-힣])")
_RIDER_ENDING = re.compile("(?:진단|수술|입원|치료)?(?:비|금|자금|일당|급여금)?(?:특약|특별약관|담보)?$")
_RULED_OUT = re.compile(r"(?<=[?.(,])[^?.(),]{1,30}(?:아닙니다|아님|아니에요|아니고요?|말고|안 ?함)(?=[.,)]|\s*$)")
_VARIANT = re.compile(r"(?<![\d.])\d{1,2}(?:종(?!합|류)|형|대(?=[가-힣])|등급|단계|인실|촌)")
_QUANTITY = re.compile(r"(?<![\d.])\d+(?:\.\d+)?(?:세|년|개월|일|회|시간|%|kg|cm|점)")
_CODE = re.compile(r"(?<![a-z])[a-z]\d\d(?:\.\d)?")


@dataclass(frozen=True, slots=True)
class Query:
    text: str  # as typed, with products and editions blanked out
    rest: str  # and the riders too
    subject: str  # that in letters
    words: tuple[Word, ...]
    hints: tuple[Word, ...]  # verbs, numbers and word pairs: they help when printed, and are not missed when not
    diseases: tuple[Word, ...]  # those of `words` that name one
    variants: tuple[str, ...]  # 1종, 2형
    topics: tuple[Topic, ...]
    figures: tuple[re.Pattern[str], ...]
    definition: bool
    negative: bool  # it asks what is not covered or not allowed
    qualifiers: frozenset[str]  # nouns that stand directly before another, as 벌금 in 벌금 한도

    def names(self, term: str) -> bool:
        """Whether it has the term, in letters, as a word: 특정암 does not name 암."""
        if len(term) > 2 or not term:
            return len(term) > 2 and term in self.subject
        return re.search(rf"(?<![가-힣])(?:일반)?{re.escape(term)}", self.rest) is not None


def read_query(text: str, ontology: Ontology, riders: Sequence[tuple[int, int]] = ()) -> Query:
    """`riders` are the spans of `text` that name one."""
    text = blank(text, [match.span() for match in _EDITION.finditer(text)])
    rest = blank(text, riders)
    rest = blank(rest, [match.span() for match in _RULED_OUT.finditer(rest)])
    subject = letters(rest)
    words, hints, diseases = _words(rest, ontology)
    for start, end in riders:
        named, _, _ = _words(text[start:end], ontology)
        hints += [replace(word, weight=_NAMING) for word in named]
        if stem := _RIDER_ENDING.sub("", letters(text[start:end])):
            hints.append(Word((stem,), WEAK, whole=True))
    variants = tuple(dict.fromkeys(_VARIANT.findall(text)))
    hints += [Word((variant,), 0.8) for variant in variants]
    hints += [Word((quantity,), 0.3) for quantity in _QUANTITY.findall(rest.lower())]
    words += [Word((code,)) for code in _CODE.findall(rest.lower())]
    topics = topics_of(subject) or topics_of(letters(text))
    distinct = {word.forms: word for word in words}
    return Query(
        text=text,
        rest=rest,
        subject=subject,
        words=tuple(distinct.values()),
        hints=tuple({hint.forms: hint for hint in hints if hint.forms not in distinct}.values()),
        diseases=tuple(diseases),
        variants=variants,
        topics=topics,
        figures=figures_wanted(subject),
        definition=bool(asks_for("definition", subject)),
        negative=bool(asks_for("negative", subject)),
        qualifiers=frozenset(
            letters(first.form)
            for first, second in pairwise(kiwi().tokenize(rest))
            if first.tag in _NOUNS and second.tag in _NOUNS
        ),
    )


def blank(text: str, spans: Sequence[tuple[int, int]]) -> str:
    """Spaces in place of the spans and of the particles that they carry."""
    for start, stop in spans:
        particle = _PARTICLE.match(text, stop)
        end = particle.end() if particle else stop
        text = text[:start] + " " * (end - start) + text[end:]
    return text


def _words(text: str, ontology: Ontology) -> tuple[list[Word], list[Word], list[Word]]:
    places = [index for index, char in enumerate(text) for _ in letters(char)]
    tokens = kiwi().tokenize(text)
    token_starts = {token.start for token in tokens}
    taken: set[int] = set()
    found: list[Word] = []
    diseases = []
    for mention in ontology.find(text):
        diseases.append(disease_word(text[mention.start : mention.end], mention.disease, ontology))
        taken.update(range(mention.start, mention.end))
    for start, end, word in expansions("".join(map(letters, text))):
        span = range(places[start], places[end - 1] + 1)
        # Without spaces an expression can appear by accident, across two words or inside a longer one.
        if taken.isdisjoint(span) and (span.start in token_starts or end - start > 2):
            found.append(word)
            taken.update(span)

    hints = []
    for token in tokens:
        form = letters(token.form)
        if not form or form in filler() or not taken.isdisjoint(range(token.start, token.end)):
            continue
        if token.tag in _NOUNS and (len(form) > 1 or form == "암"):
            found.append(Word((form,)))
        elif token.tag.startswith(_STEMS) and len(form) > 1:
            hints.append(Word((form,), 0.3))
    for first, second in pairwise(tokens):
        pair = letters(text[first.start : second.end])
        if first.tag in _IN_COMPOUND and second.tag in _IN_COMPOUND and len(pair) > 2 and pair not in filler():
            hints.append(Word((pair,), WEAK, whole=True))
    hints += [word for word in found if word.weight < 1]
    return [*diseases, *(word for word in found if word.weight == 1)], hints, diseases
