"""What disease words commonly mean: a stand-in where a policy defines none, and a check on what was read."""

import re
from collections.abc import Sequence
from functools import lru_cache

from knowledge.extraction.text import without_brackets
from knowledge.ontology.seed import seed_ontology
from knowledge.rules.diseases import PATHOLOGY_KINDS, DiseaseSet, Share
from policies.figures.codes import CodeRange

_CANCER_WORD = re.compile(
    r'(?:^|(?<=[,"·])|(?<=및)|(?<=또는)|(?<=암과))(?:다만|단(?=,))?((?:(?!및|또는|암과)[가-힣]){1,9}?암)(?="?(?:$|[,·은을과]|및|또는|으로|의경우|진단))'
)
_SOME_CANCERS = re.compile(r"(?!.*(?:이외|외의|제외))[가-힣]{0,4}(?:특정|고액|소액|유사|\d+대)[가-힣]{0,5}암[IVX\d]*")
_ORDINARY = (CodeRange("C16", "C16"), CodeRange("C34", "C34"))
_COMMON = tuple(CodeRange(code, code) for code in ("C16", "C18", "C25", "C34", "C64", "C71", "C91"))
_TUMOURS = DiseaseSet.of([CodeRange("C00", "D48")])
_HEART, _BRAIN = DiseaseSet.of([CodeRange("I20", "I25")]), DiseaseSet.of([CodeRange("I60", "I66")])
_SKIN = CodeRange("C44", "C44")  # a lesser cancer wherever a policy has such a tier


@lru_cache(maxsize=10_000)
def known_codes(word: str, *, exactly: bool = False) -> DiseaseSet:
    """What the ontology takes a word to mean, for a word that the policy gives no codes."""
    return DiseaseSet.of(
        code
        for mention in seed_ontology().find(word)
        if len(mention.disease.name) > 1 and not (exactly and mention.end - mention.start < len(word))
        for code in mention.disease.codes
    )


@lru_cache(maxsize=10_000)
def disease_words(text: str) -> tuple[str, ...]:
    return tuple(text[each.start : each.end] for each in seed_ontology().find(text) if each.end - each.start > 1)


def cancer_words(text: str) -> list[str]:
    """The words of a list that name a cancer by its site."""
    return [word for word in _CANCER_WORD.findall(text) if word not in (*PATHOLOGY_KINDS, "유사암", "전암")]


def listed_words(text: str) -> list[str]:
    return [word for word in re.split(r'[,·/"]|및|또는|(?<=[증병환혈색중염암])[과와]', text) if word]


def titled_diseases(text: str) -> DiseaseSet:
    """A list of nothing but KCD titles, other than of tumours. Another name may mean only a part of its code."""
    words = listed_words(re.sub(r"^(?:다만|단,|그러나)|(?:[은는](?:(?![은는]).){0,14}|제외합)니다\.?$", "", text))
    named = [known_codes(word, exactly=True) for word in words]
    titled = all(
        len(each.codes) == 1 and seed_ontology().name_of(each.codes[0]).replace(" ", "") == word
        for word, each in zip(words, named, strict=True)
    )
    return DiseaseSet.of(code for each in named if titled for code in each.codes) - _TUMOURS


def share_by_name(listed: DiseaseSet, name: str, names: Sequence[str]) -> DiseaseSet:
    """Of a table that lists several diseases with no headings, the codes of one. Empty if a code has no clear owner."""
    usual = {each: known_codes(each, exactly=True) for each in names}
    if not all(usual.values()):
        return DiseaseSet()
    strays = listed
    for each in usual.values():
        strays -= each
    own = listed & usual[name]
    for code in strays.codes:
        near = [each for each in names if any(_are_neighbours(code, other) for other in usual[each].codes)]
        if len(near) != 1:
            return DiseaseSet()
        own |= DiseaseSet.of([code] if near == [name] else [])
    return own


def _are_neighbours(one: CodeRange, other: CodeRange) -> bool:
    return one.first[:2] == other.first[:2]


def fits_its_name(name: str, diseases: DiseaseSet) -> bool:
    """False when the codes must be another table's, or an exception in the name was not carried out."""
    if re.search(r"유사암 ?제외", name) and diseases.share_of([_SKIN]) is Share.ALL:
        return False
    if (
        without_brackets(name) in ("암", "일반암")
        and sum(diseases.share_of([each]) is Share.ALL for each in _COMMON) < 2
    ):
        return False  # a proviso's code was taken for the whole definition
    if re.search(r"\d기암", without_brackets(name)):
        return False  # no code tells a cancer's stage
    if _SOME_CANCERS.fullmatch(without_brackets(name)) and diseases.share_of(_COMMON) is Share.ALL:
        return False  # a selection of cancers was read as all of them
    usual = known_codes(without_brackets(name), exactly=True)
    if bool(usual & _HEART) != bool(usual & _BRAIN) and diseases & _HEART and diseases & _BRAIN:
        return False  # a table for strokes and heart attacks was taken whole
    if usual and diseases.share_of(_ORDINARY) is Share.ALL and usual.share_of(_ORDINARY) is Share.NONE:
        return False  # one site's cancer was read as every cancer
    return not (usual and diseases.codes) or bool(usual & diseases)
