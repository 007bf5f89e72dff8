"""Which riders and benefits a question names, however it shortens or misspells them."""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache

from rapidfuzz.distance import LCSseq, Levenshtein

from answers.understanding.utterance import Utterance
from knowledge.extraction.text import BRACKETED, bare
from knowledge.ontology.seed import seed_ontology
from knowledge.reader import PolicyReader
from policies.structure.tree import SectionKind

_ACTS = "진단|수술|입원|치료|통원|사망|장해"
_PAID = r"(?:확정)?(?:급여금|보험금|자금|일당|비용|비(?!급여|교|율|갱신)|(?<![입출임세연환])금(?!액))"
_RIDER = r"특별약관|특약|(?<!부)담보|세부보장"
_NUMERAL = r"(?:IV|VI{0,3}|I{1,3})(?![A-Z]| ?\d\d(?![\d,]*[천만억]))|[1-5](?![\d,.\-/천만억백대종형년개회일등차번cC])"
_FOLLOWS_ACT = rf"(?= ?(?:{_NUMERAL}|\(|[\d,]+ ?[천만억]|에서|도 |으로 ?[가-힣]*보장|{_RIDER}))"
_ANCHOR = re.compile(
    rf"(?:(?<=[가-힣)])(?: ?(?:{_ACTS}))?{_PAID}"
    rf"| ?(?:{_RIDER}|보험금|급여금|일당|선지급|보장(?= ?(?:\(|[\d,]+ ?[천만억])))"
    rf"| ?(?:{_ACTS}){_FOLLOWS_ACT})"
    rf"(?: ?(?:{_NUMERAL}))?(?: ?(?:{BRACKETED}|Plus|plus|플러스|{_RIDER}))*"
)
_BARE_NAME = re.compile(r"(?:사망|장해|수술|진단|입원|암)(?=(?:[은는이가도에]|에서|으로)?(?:[ ?]|$))")
MAIN = re.compile(r"주 ?계약|기본 ?계약|보통 ?약관|주보험|기본 ?담보")
_FRILLS = re.compile(rf"무배당|{_RIDER}|보통약관|약관|{_PAID}|선지급$|보장|및|또는|[^0-9A-Za-z가-힣]")
_GENERIC = re.compile(rf"(?:{_ACTS}|이|그|해당|각|총|모든|다른|지급|청구|보험|가입|대상|후유장해)*")
_NEUTRAL = re.compile(r"(?:비?갱신(?:형|계약)?|무배당|무|최초계약|세만기|연만기)*")
_DENIED = re.compile(r"형?[은는이가]?(?:아님|아닌|아니|말고|없는|빼고)")
_BEFORE_ANCHOR = re.compile(r"(?:[가-힣A-Za-z0-9·()]+(?<![은는이가을를에서고데면의로도만]) )?[가-힣A-Za-z0-9·()]+$")
_ENDS_PHRASE = re.compile(
    r"(?:[은는한된인의든고랑면서도데로을를가에]|(?:^| )(?:이|그|두|세|다른|어떤|무슨|모든|해당|관련|추가|같은)|[천만원억])$"
)
_LONGEST_NAME = 45


@dataclass(frozen=True, slots=True)
class RiderMention:
    start: int
    end: int
    sections: tuple[str, ...]  # best first; several when the words fit several riders equally well
    coverages: tuple[str, ...] = ()  # when it names benefits and not only their rider
    main: bool = False


@dataclass(frozen=True, slots=True)
class _Name:
    core: str
    qualifiers: tuple[str, ...]
    numeral: str
    section: str
    coverage: str = ""
    spelled_out: str = ""  # the core with what its brackets hold, for "급여 PET 검사" from 급여 …촬영(PET) 검사


def find_riders(text: str, reader: PolicyReader, within: Sequence[str] = ()) -> list[RiderMention]:
    """Offsets are into `Utterance(text).text`. `within` keeps to those sections."""
    said = Utterance(text)
    names = [name for name in _names(reader) if not within or name.section in within]
    sections = reader.sections()
    main = tuple(section.id for section in sections if section.kind is SectionKind.MAIN)
    mentions = [RiderMention(*match.span(), main, main=True) for match in MAIN.finditer(said.text) if main]
    for anchor in _anchors(said.text):
        floor = max((each.end for each in mentions if each.main and each.end <= anchor.start()), default=0)
        if not any(each.start <= anchor.start() < each.end for each in mentions) and (
            mention := _mention(said, anchor, names, floor)
        ):
            mentions = [
                each for each in mentions if each.main or not (mention.start <= each.start and each.end <= mention.end)
            ]
            mentions.append(mention)
    return sorted(mentions, key=lambda mention: mention.start)


def missing_rider(text: str, readers: Sequence[PolicyReader]) -> str:
    """A rider or benefit that the question calls by name and that none of the policies has."""
    said = Utterance(text)
    found = [mention for reader in readers for mention in find_riders(text, reader)]
    for start, end in named_benefits(said):
        if not any(each.start < end and start < each.end for each in found):
            return said.text[start:end].strip()
    return ""


def named_benefits(said: Utterance) -> Iterator[tuple[int, int]]:
    """Where the question seems to name a rider or a benefit, whether or not a policy has it."""
    for anchor in _anchors(said.text):
        words = _BEFORE_ANCHOR.search(said.text[: anchor.start()].rstrip())
        if (
            not words
            or said.denied(anchor.end())
            or _GENERIC.fullmatch(_core(words[0]))
            or _ENDS_PHRASE.search(words[0])
        ):
            continue
        last_word = _core(words[0].rpartition(" ")[2])
        if re.search(_RIDER, anchor[0]):
            yield words.start(), anchor.end()
        elif re.search(_ACTS, anchor[0]) and re.search(_PAID, anchor[0]) and not _GENERIC.fullmatch(last_word):
            # 위암 진단금 and 일반암 진단비 are ways to ask what a cancer policy pays; 뇌졸중진단비 is a name.
            a_name = anchor[0][0] != " " or seed_ontology().find(last_word)
            if a_name and not re.search("암$|종양$|[질상재][병해]$", last_word) and not _is_tumour(last_word):
                yield anchor.start() - len(words[0].rpartition(" ")[2]), anchor.end()


def _is_tumour(word: str) -> bool:
    return any(
        mention.disease.codes[0].first[0] in "CD" for mention in seed_ontology().find(word) if mention.disease.codes
    )


def _anchors(text: str) -> list[re.Match[str]]:
    """The words that end a rider's name. A long word that is no disease may be a name with no such ending."""
    anchors = list(_ANCHOR.finditer(text))
    for word in _BARE_NAME.finditer(text):
        whole = text[: word.end()].rpartition(" ")[2]
        a_disease = any(each.end == len(whole) and each.start < 2 for each in seed_ontology().find(whole))
        if (
            len(whole) > 4
            and not a_disease
            and not any(each.start() - 2 <= word.end() <= each.end() for each in anchors)
        ):
            anchors.append(word)
    return sorted(anchors, key=lambda anchor: anchor.start())


def _mention(said: Utterance, anchor: re.Match[str], names: list[_Name], floor: int) -> RiderMention | None:
    text = said.text
    spoken_numeral = re.search(rf"(?<![A-Z\d])(?:{_NUMERAL})", re.sub(BRACKETED, " ", anchor[0]))
    for start in range(max(floor, anchor.start() - _LONGEST_NAME), anchor.start() + 1):
        phrase = text[start : anchor.end()]
        at_word = start == 0 or not text[start - 1].isalnum()
        if (
            not phrase[0].isalnum()
            or phrase.count("(") != phrase.count(")")
            or re.search(r"[.?\n] ", re.sub(BRACKETED, "", phrase))
        ):
            continue
        core = _core(re.sub(rf"(?:{_NUMERAL})$", "", _core(phrase)) if spoken_numeral else phrase)
        if _GENERIC.fullmatch(core) and not (
            at_word and re.search(_RIDER, anchor[0]) and re.fullmatch(_ACTS, core) and _starts_phrase(said, start)
        ):
            if not (at_word and core in ("사망", "후유장해") and _starts_phrase(said, start)):
                continue
        whole_only = not at_word or (not re.search(_RIDER, anchor[0]) and _is_disease_and_act(core))
        fits = [
            (spare, name) for name in names if (spare := _fit(core, name)) is not None and not (whole_only and spare)
        ]
        if fits and (at_word or (len(core) > 4 or text[start - 1] in "은는이가을를에서고데면의로도만원")):
            least = min(spare for spare, _ in fits)
            best = _by_qualifiers(
                said,
                _own_words(said, start, anchor.end()),
                [name for spare, name in fits if spare == least],
                _arabic(spoken_numeral[0]) if spoken_numeral else "",
            )
            if re.search(_RIDER, anchor[0]) and any(not name.coverage for name in best):
                best = [name for name in best if not name.coverage]
            whole = {name.section for name in best if not name.coverage and re.search(_RIDER, anchor[0])}
            coverages = tuple(name.coverage for name in best if name.coverage and name.section not in whole)
            trailing = re.compile(r"[^.?,()\n]{0,16}?(?:포함|제외)형").match(text, anchor.end())
            end = (
                trailing.end()
                if trailing and any(_simple(trailing[0])[:-1] in name.qualifiers for name in best)
                else anchor.end()
            )
            return RiderMention(start, end, tuple(dict.fromkeys(name.section for name in best)), coverages)
    return None


def _starts_phrase(said: Utterance, start: int) -> bool:
    """In "뇌졸중 진단 특약", 진단 특약 alone is not the name."""
    word = said.text[:start].rstrip().rpartition(" ")[2]
    return not word or not word[-1].isalpha() or word[-1] in "은는이가을를에서고데면의로도만원요다약"


def _is_disease_and_act(core: str) -> bool:
    """위암 진단금 usually means "what is paid for 위암", and not a rider that has 위암 in its name."""
    disease = re.sub(rf"(?:{_ACTS})$", "", core)
    return any(
        mention.end - mention.start == len(disease) > 1 for mention in seed_ontology().find(disease)
    ) and disease.endswith("암")


def _fit(spoken: str, name: _Name) -> int | None:
    spare = _spare(spoken, name.core)
    return _spare(spoken, name.spelled_out) if spare is None and name.spelled_out != name.core else spare


def _spare(spoken: str, name: str) -> int | None:
    """How many letters of the name the spoken words leave out; None when they do not fit it."""
    if spoken == name:
        return 0
    if (
        len(spoken) == len(name) > 3
        and spoken[0] == name[0]
        and Levenshtein.distance(_jamo(spoken), _jamo(name)) == 1
        and re.sub(r"\D", "", spoken) == re.sub(r"\D", "", name)
    ):
        return 1
    stem = re.sub("진단$", "", spoken) if "진단" not in name and not re.search("수술|입원|통원|사망", name) else spoken
    if len(stem) > len(name) or LCSseq.similarity(stem, name) < len(stem):
        return None
    paired = all(
        stem[max(0, index - 1) : index + 1] in name or stem[index : index + 2] in name
        for index in range(1, len(stem) - 1)
    )
    opens = (
        re.search(rf"(?<![\d유비]){re.escape(stem[:2])}", name)
        if stem[:1] != "암"
        else name.startswith("암") or stem[:2] in name[:4]
    )
    return len(name) - len(stem) + (stem != spoken) if paired and opens and (len(stem) > 1 or stem == "암") else None


def _own_words(said: Utterance, start: int, end: int) -> str:
    """A rider's name with what directly follows it: a few words, its amount, and brackets after that."""
    following = re.match(rf"[^.?,()\n]{{0,16}}?(?:형|제외|포함)|(?:[^.?()\n]{{0,14}}{BRACKETED})?", said.text[end:])
    return said.text[start:end] + (following[0] if following else "")


def _by_qualifiers(said: Utterance, own_words: str, names: list[_Name], numeral: str) -> list[_Name]:
    """Among riders of one name, those whose brackets the question repeats, and that have the fewest others."""
    near, anywhere = _simple(own_words), _simple(said.text)

    def score(name: _Name) -> tuple[int, int, int, int]:
        beside = elsewhere = unsaid = 0
        for qualifier in name.qualifiers:
            pattern = re.escape(qualifier).replace("종합병원", "종합(?:병원)?")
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


def _names(reader: PolicyReader) -> list[_Name]:
    titles = {
        section.id: section.title
        for section in reader.sections()
        if section.kind in (SectionKind.RIDER, SectionKind.MAIN)
    }
    riders = {section.id for section in reader.sections() if section.kind is SectionKind.RIDER}
    names = [replace(_name(title), section=section) for section, title in titles.items() if section in riders]
    for coverage in reader.coverage_names():
        own = _name(coverage.name)
        rider = _name(titles.get(coverage.section, "")) if coverage.section in riders else own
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
            _Name(own.core, qualifiers, own.numeral or rider.numeral, coverage.section, coverage.id, own.spelled_out)
        )
    return names


@lru_cache(maxsize=20_000)
def _name(title: str) -> _Name:
    title = bare(title)
    outside = re.sub(BRACKETED, "", title)
    numeral = re.search(r"(?<![A-Za-z])(?:IV|VI{0,3}|I{1,3})(?![A-Za-z])", outside)
    outside = outside.replace(numeral[0], "", 1) if numeral else outside
    outside, *after = re.split(r"(Plus|(?<=치료비)[가-힣]+형(?=특|$))", outside)
    brackets = [
        part for group in re.findall(BRACKETED, title) for part in re.split(r"/|,(?![^()]*(?:제외|\)))", group[1:-1])
    ]
    qualifiers = (re.sub("형$", "", _simple(re.sub(_RIDER, "", part)).replace("|", "")) for part in (*brackets, *after))
    return _Name(
        _core(outside),
        tuple(each for each in qualifiers if not _NEUTRAL.fullmatch(each)),
        _arabic(numeral[0]) if numeral else "",
        "",
        spelled_out=_core(re.sub(r"\([^()]*제외[^()]*\)|[()]", "", title)),
    )


def _core(words: str) -> str:
    return _FRILLS.sub("", re.sub(r"(?i:plus)|플러스", "", re.sub(BRACKETED, "", words).replace(" ", ""))).upper()


def _simple(text: str) -> str:
    """Letters and digits, with a bar wherever a bracket or a sentence closes."""
    return re.sub(r"[^0-9A-Z가-힣|]|및", "", re.sub(r"[)?]|\. ", "|", text.upper()))


def _arabic(numeral: str) -> str:
    return numeral if numeral.isdigit() else str(["I", "II", "III", "IV", "V", "VI", "VII", "VIII"].index(numeral) + 1)


def _jamo(word: str) -> str:
    return unicodedata.normalize("NFD", word)
