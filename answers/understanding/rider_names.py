"""How well spoken words fit a rider's name, however they shorten or misspell it."""

import re
from dataclasses import dataclass, replace
from functools import lru_cache

from rapidfuzz.distance import LCSseq, Levenshtein

from answers.understanding.utterance import Utterance
from knowledge.extraction.text import BRACKETED, bare
from knowledge.ontology.seed import seed_ontology
from knowledge.ontology.spelling import jamo
from knowledge.reader import PolicyReader
from policies.structure.tree import SectionKind

PAID = r"(?:확정)?(?:급여금|보험금|자금|일당|비용|비(?!급여|교|율|갱신|스| ?관련 ?암)|(?<![입출임세연환])금(?!액|융))"
RIDER = r"특별약관|특약|(?<!부)담보|세부보장"
_FRILLS = re.compile(rf"무배당|{RIDER}|보통약관|약관|(?<!벌){PAID}|선지급$|보장|및|또는|[^0-9A-Za-z가-힣]")
_LATIN = re.compile("[A-Z]")
_NEUTRAL = re.compile(r"(?:비?갱신(?:형|계약)?|무배당|무|최초계약|세만기|연만기)*")
_DENIED = re.compile(r"형?[은는이가]?(?:아님|아닌|아니|말고|없는|빼고)")


@dataclass(frozen=True, slots=True)
class Name:
    core: str
    qualifiers: tuple[str, ...]
    numeral: str
    section: str
    coverage: str = ""
    spelled_out: str = ""  # the core with what its brackets hold, for "급여 PET 검사" from 급여 …촬영(PET) 검사
    ending: str = ""  # 자금, where the name has it


def fit(spoken: str, name: Name) -> int | None:
    if len(spoken) > max(len(name.core) + 2, len(name.spelled_out) + 2):
        return None
    spare = _spare(spoken, name.core)
    if spare is None and (spoken[:2] == name.core[:2] or _LATIN.search(spoken)):
        return _spare(spoken, name.spelled_out)
    return spare


def _spare(spoken: str, name: str) -> int | None:
    """How many letters of the name the spoken words leave out; None when they do not fit it."""
    if spoken == name:
        return 0
    if (
        len(spoken) == len(name) > 3
        and spoken[0] == name[0]
        and Levenshtein.distance(jamo(spoken), jamo(name)) == 1
        and re.sub(r"\D", "", spoken) == re.sub(r"\D", "", name)
    ):
        return 1
    unnamed = spoken.endswith("진단") and "진단" not in name and not re.search("수술|입원|통원|사망", name)
    stem = spoken[:-2] if unnamed else spoken
    if len(stem) > len(name) or LCSseq.similarity(stem, name) < len(stem):
        return None
    paired = all(
        stem[max(0, index - 1) : index + 1] in name or stem[index : index + 2] in name
        for index in range(1, len(stem) - 1)
    )
    opens = (
        re.search(rf"(?<![\d유비]){re.escape(stem[:2])}", name) or (stem.startswith("종수술") and stem in name)
        if stem[:1] != "암"
        else name.startswith("암") or (stem[:2] in name[:4] and not re.match("소액|고액|유사", name))
    )
    return len(name) - len(stem) + (stem != spoken) if paired and opens and (len(stem) > 1 or stem == "암") else None


def by_qualifiers(said: Utterance, own_words: str, names: list[Name], numeral: str) -> list[Name]:
    """Among riders of one name, those whose brackets the question repeats, and that have the fewest others."""
    near, anywhere = simplified(own_words), simplified(said.text)

    def score(name: Name) -> tuple[int, int, int, int]:
        beside = elsewhere = unsaid = 0
        for qualifier in name.qualifiers:
            pattern = r"(?<!\d)" * qualifier[0].isdigit() + re.escape(qualifier).replace("종합병원", "종합(?:병원)?")
            if (
                (place := re.search(pattern, anywhere))
                and _DENIED.search(anywhere[place.end() : place.end() + 12].partition("|")[0])
                and re.search(pattern + "형|" + pattern + "[은는이가]?(?:아니|아님|말고)", anywhere)
            ):
                return -1, 0, 0, 0
            if re.search(pattern + ("" if qualifier.endswith("제외") else "(?!제외)"), near):
                beside += len(qualifier)
            elif place and len(qualifier) > 3 and not seed_ontology().find(qualifier) and "병원" not in qualifier:
                elsewhere += len(qualifier)
            else:
                unsaid += 1
        return int(not numeral or name.numeral == numeral), beside, elsewhere, -(unsaid + (name.numeral != numeral))

    scores = {name: score(name) for name in names}
    top = max(scores.values())
    # When every candidate has brackets that went unsaid, nothing tells them apart.
    return [name for name in names if scores[name] == top or (top[3] < 0 and scores[name][:3] == top[:3])]


@lru_cache(maxsize=8)
def names_of(reader: PolicyReader) -> list[Name]:
    titles = {
        section.id: section.title
        for section in reader.sections()
        if section.kind in (SectionKind.RIDER, SectionKind.MAIN)
    }
    riders = {section.id for section in reader.sections() if section.kind is SectionKind.RIDER}
    names = [replace(_name(title), section=section) for section, title in titles.items() if section in riders]
    for coverage in reader.coverage_names():
        own = _name(coverage.name)
        rider = _name(titles.get(coverage.section, ""))
        if coverage.section not in riders and rider.core != own.core:
            rider = own  # a main contract's title names the product, unless it is printed for this benefit alone
        extra = (rider.core,) if own.core not in rider.core and rider.core not in own.core else ()
        qualifiers = tuple(
            dict.fromkeys(
                (
                    *own.qualifiers,
                    *rider.qualifiers,
                    *extra,
                    *filter(None, [rider.core.replace(own.core, "") if own.core in rider.core else ""]),
                )
            )
        )
        names.append(
            Name(
                own.core,
                qualifiers,
                own.numeral or rider.numeral,
                coverage.section,
                coverage.id,
                own.spelled_out,
                own.ending,
            )
        )
    return names


@lru_cache(maxsize=20_000)
def _name(title: str) -> Name:
    title = bare(title)
    outside = re.sub(BRACKETED, "", title)
    numeral = re.search(r"(?<![A-Za-z])(?:IV|VI{0,3}|I{1,3})(?![A-Za-z])", outside)
    outside = outside.replace(numeral[0], "", 1) if numeral else outside
    outside, *after = re.split(r"(Plus|(?<=치료비)[가-힣]+형(?=특|$))", outside)
    brackets = [
        part
        for group in re.findall(BRACKETED, title)
        for part in re.split(r"/|,(?![^()]*(?:제외|\)))|(?<=일이상)(?=\d)", group[1:-1])
    ]
    qualifiers = (
        re.sub("형$", "", simplified(re.sub(RIDER, "", part)).replace("|", "")) for part in (*brackets, *after)
    )
    return Name(
        core_of(outside),
        tuple(each for each in qualifiers if not _NEUTRAL.fullmatch(each)),
        arabic(numeral[0]) if numeral else "",
        "",
        spelled_out=core_of(re.sub(r"\([^()]*제외[^()]*\)|[()]", "", title)),
        ending="자금" if "자금" in outside else "",
    )


def core_of(words: str) -> str:
    return _FRILLS.sub("", re.sub(r"(?i:plus)|플러스", "", re.sub(BRACKETED, "", words).replace(" ", ""))).upper()


def simplified(text: str) -> str:
    """Letters and digits, with a bar wherever a bracket or a sentence closes."""
    return re.sub(r"[^0-9A-Z가-힣|]|및", "", re.sub(r"[)?]|\. ", "|", text.upper()))


def arabic(numeral: str) -> str:
    return numeral if numeral.isdigit() else str(["I", "II", "III", "IV", "V", "VI", "VII", "VIII"].index(numeral) + 1)
