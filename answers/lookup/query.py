"""A question as search reads it: its words with their synonyms, and the kind of answer that it wants."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import pairwise

from answers.lookup.asking import Asking, Topic
from knowledge.ontology.ontology import Ontology
from knowledge.search.keywords import Word
from knowledge.search.letters import letters
from knowledge.search.thesaurus import WEAK, disease_word, expansions, filler, only_asks
from knowledge.vocabulary import procedures

_NOUNS, _STEMS = ("NNG", "NNP", "SL", "XR"), ("VV", "VA")
_IN_COMPOUND = (*_NOUNS, "SN", "XSN", "XPN", "NNB")
_NAMING, _FAINT, _OF_VARIANT = 0.2, 0.3, 0.8  # weights of a rider's name, of verbs and numbers, and of 1종
_CLOSING = 3  # morphemes
_EDITION = re.compile(
    r"(?<!\d)(?:(?:19|20)?\d\d ?[년./-] ?\d{1,2}(?:월| ?[./-] ?\d{1,2})?(?: ?\d{1,2}일)?(?![\d개%회번]|cm)"
    r"|20\d{4}(?!\d)|2\d ?년(?= ?판)|(?:19|20)\d\d ?년|\d{1,2}월|2\d{3}(?= ?판))(?: ?판)?"
)
_PARTICLE = re.compile(r"(?:이?랑|하고|에서|으?로|[은는이가을를와과의에엔도])[은는도만]?(?![가-힣])")
_RIDER_ENDING = re.compile("(?:진단|수술|입원|치료)?(?:비|금|자금|일당|급여금)?(?:특약|특별약관|담보)?$")
_A_BENEFIT = re.compile("(?:보험금|급여금|자금)$")
_RULED_OUT = re.compile(
    r"(?<=[?.(,])[^?.(),]{1,30}(?:아닙니다|아님|아니에요|아니고요?|말고|안 ?함)(?=[.,)]|\s*$)|\w+ 말고"
)
_PLAN = re.compile(r"(?<![가-힣])(?:[가-힣]{0,4}(?:고지|심사|갱신|가입|만기)형|(?:일반|간편|건강)(?:고지|심사))")
_VARIANT = re.compile(r"(?<![\d.])\d{1,2}(?:종(?!합|류)|형|대(?= ?[가-힣])|등급|단계|인실|촌)")
_QUANTITY = re.compile(r"(?<![\d.])\d+(?:\.\d+)?(?:세|년(?!에)|개월|일|회|시간|%|kg|cm|점)")
_QUOTED = re.compile("['\"‘“「]([^'\"‘’“”「」]{2,30})['\"’”」]")
_CALLED = re.compile(r"(?<!\w)(\w+의 \w+?)이?(?:라는 ?(?:게|건|말)|란)(?!\w)")  # quoted by its ending: 하나의 질병이란
_WHOSE = re.compile(r"(?:으?로)? ?(?:치료 ?중인|진단 ?받은|수술한) ?(?:고객|분)인데")  # it only says who is asking
_OF_ANY_RIDER = (("보장",), ("보상",))
_LIMIT = Word(("한도", "최고", "최대", "최장", "한하여", "초과할수없"), WEAK)
_CODE = re.compile(r"(?<![a-z])[a-z]\d\d(?:\.\d)?")


@dataclass(frozen=True, slots=True)
class Query:
    text: str  # as typed, with products and editions blanked out
    rest: str  # and the riders too
    asking: Asking  # of `rest`
    words: tuple[Word, ...]
    hints: tuple[Word, ...]  # verbs, numbers and word pairs: they help when printed, and are not missed when not
    naming: tuple[Word, ...]  # those of `hints` that come from a rider's name
    diseases: tuple[Word, ...]  # those of `words` that name one
    compounds: tuple[Word, ...]  # those of `hints` that were typed as one word, as 만기환급금
    qualifiers: frozenset[str]  # nouns that stand directly before another, as 벌금 in 벌금 한도
    subject: str  # in letters, the nouns that it is about: 치아미백 in "치아미백은 몇 번 돼요?"
    variants: tuple[str, ...]  # 1종, 2형
    codes: tuple[str, ...]  # c44
    quoted: tuple[str, ...]  # in letters, what it puts in quotation marks
    topics: tuple[Topic, ...]
    figures: tuple[re.Pattern[str], ...]
    definition: bool
    negative: bool  # it asks what is not covered or not allowed

    def names(self, term: str) -> bool:
        """Whether it has the term, in letters, as a word: 특정암 does not name 암."""
        if any(term != phrase and term in phrase for phrase in self.quoted):
            return False
        if len(term) > 2:
            return term in self.asking.letters
        return bool(term) and re.search(rf"(?<![가-힣])(?:일반)?{re.escape(term)}", self.rest) is not None

    def is_only_about(self, term: str) -> bool:
        """It has the term and no word besides, and wants neither a figure nor a list of kinds."""
        if self.figures or not self.names(term) or self.asking.wants("kinds"):
            return False
        return all(word.forms[0] in term for word in self.words)

    def as_typed(self, word: Word) -> str:
        """The whole compound that the word was cut from: 학교폭력, not 폭력."""
        at = self.asking.letters.find(word.forms[0])
        if at < 0:
            return word.forms[0]
        start, end = self.asking.places[at], self.asking.places[at + len(word.forms[0]) - 1] + 1
        nouns = [token for token in self.asking.tokens if token.tag in _NOUNS]
        for token in nouns:
            end = token.end if token.start <= end < token.end else end
        for token in reversed(nouns):
            start = token.start if token.start < start <= token.end else start
        return " ".join(self.rest[start:end].split())


def read_query(text: str, ontology: Ontology, riders: Sequence[tuple[int, int]] = ()) -> Query:
    """`riders` are the spans of `text` that name one."""
    text = _without(_EDITION, text)
    rest = _without(_RULED_OUT, blank(text, riders))
    plans = _PLAN.findall(rest)
    rest = _without(_PLAN, rest)
    asking = Asking(rest)
    words, hints, diseases = _words(rest, asking, ontology)
    if riders:  # whatever a rider says is about its cover
        hints += [replace(word, weight=_FAINT) for word in words if word.forms in _OF_ANY_RIDER]
        words = [word for word in words if word.forms not in _OF_ANY_RIDER]
    codes = tuple(_CODE.findall(rest.lower()))
    words += [Word((code,)) for code in codes]
    quoted = tuple(filter(None, map(letters, _QUOTED.findall(rest) or _CALLED.findall(rest))))
    hints += [Word((phrase,), whole=True) for phrase in quoted]
    hints += [_LIMIT] if asking.wants("limit") else []
    naming = []
    for name in (text[start:end] for start, end in riders):
        naming += [replace(word, weight=_NAMING) for word in _words(name, Asking(name), ontology)[0]]
        if _A_BENEFIT.search(name):  # one of several that a contract pays
            naming.append(Word((letters(name),), _OF_VARIANT, whole=True))
        if stem := _RIDER_ENDING.sub("", letters(name)):
            naming.append(Word((stem,), WEAK, whole=True))
    variants = tuple(dict.fromkeys(_VARIANT.findall(text)))
    hints += [Word((variant,), _OF_VARIANT) for variant in variants]
    quantities = _QUANTITY.findall(rest.lower())
    hints += [Word((each,), 2 * _FAINT if "%" in each else _FAINT, whole=True) for each in (*plans, *quantities)]
    # Two ways of saying one thing (실효, 해지) are one word.
    distinct = {(word.forms[1:] if len(word.forms) > 2 else word.forms): word for word in reversed(words)}
    typed = {word.forms[0] for word in distinct.values()}
    hinted = {hint.forms[0]: hint for hint in (*naming, *hints) if hint.forms[0] not in typed}
    topics, figures = asking.topics() or (Asking(text).topics() if riders or plans else ()), asking.figures()
    return Query(
        text=text,
        rest=rest,
        asking=asking,
        words=tuple(reversed(distinct.values())),
        hints=tuple(hinted.values()),
        naming=tuple(word for word in naming if hinted.get(word.forms[0]) == word),
        diseases=tuple(diseases),
        compounds=tuple(hint for hint in hinted.values() if _is_compound(hint, rest, words)),
        qualifiers=frozenset(
            letters(first.form)
            for first, second in pairwise(asking.tokens)
            if first.tag in _NOUNS and second.tag in _NOUNS
        ),
        subject=_subject(asking),
        variants=variants,
        codes=codes,
        quoted=quoted,
        topics=topics,
        figures=figures,
        definition=(asking.wants("definition") or bool(quoted and not (topics or figures)))
        and not asking.wants("procedure"),
        negative=asking.wants("negative"),
    )


def blank(text: str, spans: Sequence[tuple[int, int]]) -> str:
    """Spaces in place of the spans and of the particles that they carry."""
    for start, stop in spans:
        particle = _PARTICLE.match(text, stop)
        end = particle.end() if particle else stop
        text = text[:start] + " " * (end - start) + text[end:]
    return text


def _subject(asking: Asking) -> str:
    """The nouns before the last 은 or 는 that marks a topic, or before a closing 있어요."""
    subject, run = "", ""
    for index, token in enumerate(asking.tokens):
        exists = token.form == "있" and len(asking.tokens) - index <= _CLOSING
        if run and (exists or (token.tag == "JX" and token.form in ("은", "는"))):
            subject = run
        if token.tag in _NOUNS:
            run += letters(token.form)
        elif token.tag != "JKS":
            run = ""
    return subject


def _is_compound(hint: Word, text: str, words: Sequence[Word]) -> bool:
    """Two of the question's words typed as one."""
    typed = [word.forms[0] for word in words]
    return (
        hint.whole
        and hint.forms[0] in text
        and any(hint.forms[0].removeprefix(first) in typed for first in typed if hint.forms[0].startswith(first))
    )


def _without(pattern: re.Pattern[str], text: str) -> str:
    return blank(text, [match.span() for match in pattern.finditer(text)])


def _words(text: str, asking: Asking, ontology: Ontology) -> tuple[list[Word], list[Word], list[Word]]:
    """The words, the hints, and those of the words that are diseases."""
    taken: set[int] = set()
    found, diseases, hints = [], [], []
    for mention in ontology.find(text):
        named = disease_word(text[mention.start : mention.end], mention.disease, ontology)
        if _WHOSE.match(text, mention.end):
            hints.append(replace(named, weight=_FAINT))
        else:
            diseases.append(named)
        taken.update(range(mention.start, mention.end))
    for start, end, word in expansions(asking.letters):
        span = range(asking.places[start], asking.places[end - 1] + 1)
        # Without spaces a short expression can appear by accident, across two words or inside a longer one.
        if taken.isdisjoint(span) and (start in asking.starts or end - start > 2):
            found.append(word)
            taken.update(span)
    for done in procedures().find(text):
        # The tokenizer takes a treatment that it does not know for a verb: 레진하고.
        opening = next((token for token in asking.tokens if token.start == done.start), None)
        span = range(done.start, done.end)
        if opening and opening.tag not in _NOUNS and len(span) > 1 and taken.isdisjoint(span):
            found.append(Word((letters(text[done.start : done.end]),)))
            taken.update(span)
    for token in asking.tokens:
        form = letters(text[token.start : token.end] if token.tag in _NOUNS else token.form)
        if (
            not form
            or {form, form.removesuffix("이")} & filler()
            or not taken.isdisjoint(range(token.start, token.end))
        ):
            continue
        if token.tag in _NOUNS and (len(form) > 1 or form == "암"):
            found.append(Word((form,), WEAK if only_asks(form) else 1))
        elif (token.tag.startswith(_STEMS) and len(form) > 1) or (token.tag == "MAG" and len(form) > 2):
            hints.append(Word((form,), _FAINT))
    for first, second in pairwise(asking.tokens):
        pair = letters(text[first.start : second.end])
        if only_asks(pair):
            found = [word for word in found if word.forms[0] not in pair or word.weight < 1 or len(word.forms) > 1]
        elif first.tag in _IN_COMPOUND and second.tag in _IN_COMPOUND and len(pair) > 2 and pair not in filler():
            hints.append(Word((pair,), WEAK, whole=True))
    found += [Word((run,)) for run in _shattered(text, asking, taken) if not (run in filler() or only_asks(run))]
    hints += [word for word in found if word.weight < 1]
    return [*diseases, *(word for word in found if word.weight == 1)], hints, diseases


def _shattered(text: str, asking: Asking, taken: set[int]) -> list[str]:
    """Words that the tokenizer does not know and cuts into single letters, each too short to be searched."""
    marked = [" "] * len(text)
    for token in asking.tokens:
        if token.len == 1 and token.tag in (*_NOUNS, "XPN", "XSN", "NNB") and token.start not in taken:
            marked[token.start] = text[token.start]
    nouns = {token.start for token in asking.tokens if token.tag in (*_NOUNS, "XPN")}
    return [run[0] for run in re.finditer("[가-힣]{3,}", "".join(marked)) if run.start() in nouns]
