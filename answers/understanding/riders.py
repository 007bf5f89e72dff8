"""Which riders and benefits a question names."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache

from answers.understanding.rider_names import (
    PAID,
    RIDER,
    Name,
    arabic,
    by_qualifiers,
    core_of,
    fit,
    names_of,
    simplified,
)
from answers.understanding.utterance import Utterance
from answers.understanding.words import words as word_lists
from knowledge.extraction.text import BRACKETED
from knowledge.ontology.seed import seed_ontology
from knowledge.reader import PolicyReader
from knowledge.search.letters import letters
from knowledge.vocabulary import procedures
from policies.structure.tree import Section, SectionKind

_ACTS = "진단|수술|입원|치료|통원|사망|장해"
_NUMERAL = r"(?:IV|VI{0,3}|I{1,3})(?![A-Z]| ?\d\d(?![\d,]*[천만억]))|[1-5](?![\d,.\-/천만억백대종형년개회일등차번cC])"
_FOLLOWS_ACT = rf"(?= ?(?:{_NUMERAL}|\(|[\d,]+ ?[천만억]|에서|도 |으로 ?[가-힣]*보장|{RIDER}))"
_ANCHOR = re.compile(
    rf"(?:(?<=[가-힣)])(?: ?(?:{_ACTS}))?{PAID}"
    rf"| ?(?:{RIDER}|보험금|급여금|일당|선지급|보장(?= ?(?:\(|[\d,]+ ?[천만억])))"
    rf"|(?<=[가-힣]{{4}})보장(?=[은이도을에]? )"
    rf"|(?:{'|'.join(short for short in word_lists()['short_names'] if not short.endswith('암'))})"
    rf"| ?(?:{_ACTS}){_FOLLOWS_ACT})"
    rf"(?: ?(?:{_NUMERAL}))?(?: ?(?:{BRACKETED}|Plus|plus|플러스|{RIDER}))*"
)
_BARE_NAME = re.compile(r"(?:사망|장해|수술|진단|입원|암)(?=(?:[은는이가도에]|에서|으로)?(?:[ ?]|$))")
_OPEN_END = re.compile(
    r"[가-힣](?<![은는도이가])(?=[은는도이가]? "
    r"(?:나오|나와|나옵|되나|돼요|됩니|청구|지급|대상|해당|얼마|받을|가입(?!금|후|한 ?지| ?\d)))"
)
_BEFORE_A_SUM = re.compile(r"(?<![가-힣])[가-힣]{3,}(?= ?\d[\d,]*[천백만억])")
MAIN = re.compile(r"주 ?계약|기본 ?계약|보통 ?약관|주보험|기본 ?담보|(?<![가-힣(])기본형(?= ?\d[\d,]*[천만억]+원?에 )")
_GENERIC = re.compile(rf"(?:{_ACTS}|이|그|해당|각|총|모든|다른|지급|청구|보험|가입|대상|후유장해)*")
_BEFORE_ANCHOR = re.compile(r"(?:[가-힣A-Za-z0-9·()]+(?<![은는이가을를에서고데면의로도만]) )?[가-힣A-Za-z0-9·()]+$")
_ENDS_PHRASE = re.compile(
    r"(?:[은는한된인의든고랑면서도데로을를가에천만원억]"
    r"|(?:^| )(?:이|그|두|세|다른|어떤|무슨|모든|해당|관련|추가|같은))$"
)
_KIND_FRILLS = re.compile(r"^.*(?=<)|\([^()]*\)|기본형|의료|보험|[^가-힣]")
_KIND_ENDS, _MODEL_TERMS = "(?=보험|표준|약관)", "(?:의료)?(?:보험)?(?:표준)?(?:약관)?"
_PARTICLES = "은는이가을를에서고데면의로도만원"
_LONGEST_NAME = 45
_SHORTEST_UNMARKED = 3  # letters


@dataclass(frozen=True, slots=True)
class RiderMention:
    start: int
    end: int
    sections: tuple[str, ...]  # best first; several when the words fit several riders equally well
    coverages: tuple[str, ...] = ()  # when it names benefits and not only their rider
    main: bool = False


def find_riders(text: str, reader: PolicyReader, within: Sequence[str] = ()) -> list[RiderMention]:
    """Offsets are into `Utterance(text).text`. `within` keeps to those sections."""
    return list(_riders_in(text, reader, tuple(within)))


@lru_cache(maxsize=32)
def _riders_in(text: str, reader: PolicyReader, within: tuple[str, ...]) -> list[RiderMention]:
    """Several steps of one answer ask this of the same reader."""
    said = Utterance(text)
    names = [name for name in names_of(reader) if not within or name.section in within]
    sections = reader.sections()
    main = tuple(section.id for section in sections if section.kind is SectionKind.MAIN)
    mentions = named_sets(said, sections) or [
        RiderMention(*match.span(), main, main=True) for match in MAIN.finditer(said.text) if main
    ]
    for anchor in _anchors(said.text) + _open_ends(said.text):
        floor = max((each.end for each in mentions if each.main and each.end <= anchor.start()), default=0)
        if not any(each.start <= anchor.start() < each.end for each in mentions) and (
            mention := _mention(said, anchor, names, max(floor, _past_product(said, anchor, reader)))
        ):
            mentions = [
                each for each in mentions if each.main or not (mention.start <= each.start and each.end <= mention.end)
            ]
            mentions.append(mention)
    mentions = [*mentions, *_named_by_sums(said, names, mentions)] or _named_by_its_treatment(said, names)
    return sorted(mentions, key=lambda mention: mention.start)


def _named_by_sums(said: Utterance, names: list[Name], found: list[RiderMention]) -> Iterator[RiderMention]:
    """In a list such as "뇌혈관 1천, 허혈심장 2천", each disease stands for its 진단비."""
    listed = list(_BEFORE_A_SUM.finditer(said.text))
    if len(listed) < 2:
        return
    for word in (
        each for each in listed if not any(one.start < each.end() and each.start() < one.end for one in found)
    ):
        stem = word[0].replace("일반암", "암")
        fitting = [each for each in names if re.fullmatch(f"{stem}(?:질환|증)?진단", each.core)]
        if fitting and (not stem.endswith("암") or word[0] in ("일반암", "유사암", "소액암", "고액암")):
            yield _mention_of(said, *word.span(), by_qualifiers(said, word[0], fitting, ""))


def _named_by_its_treatment(said: Utterance, names: list[Name]) -> list[RiderMention]:
    """A question that opens with "표적항암 5천만원" holds the rider that is named for it."""
    word = _BEFORE_A_SUM.match(said.text)
    fitting = [each for each in names if word[0] in each.core] if word and procedures().find(word[0]) else []
    return [_mention_of(said, *word.span(), by_qualifiers(said, word[0], fitting, ""))] if word and fitting else []


def named_sets(said: Utterance, sections: Sequence[Section]) -> list[RiderMention]:
    """Where a file holds the terms of several kinds of insurance, the kind that the question names."""
    kinds = {each.group: _KIND_FRILLS.sub("", each.group) for each in sections if each.group == each.title}
    named = [
        (found, group)
        for group, kind in (kinds.items() if len(set(kinds.values())) > 1 else ())
        for found in said.find(rf"{word_lists()['kinds_of_insurance'].get(kind, kind + _KIND_ENDS)}{_MODEL_TERMS}")
    ]
    if not named:
        return []
    found, group = max(named, key=lambda each: each[0].end - each[0].start)
    own = tuple(each.id for each in sections if each.group == group)
    return [RiderMention(found.start, found.end, own, main=True)]


def missing_rider(text: str, readers: Sequence[PolicyReader]) -> str:
    """A rider or benefit that the question calls by name and that none of the policies has."""
    said = Utterance(text)
    # "181일이상 담보" only picks among the riders already named.
    found = [mention for reader in readers for mention in find_riders(text, reader)]
    for start, end in named_benefits(said):
        name = core_of(said.text[start:end])
        if not any(each.start < end and start < each.end for each in found) and not (found and name[0].isdigit()):
            return said.text[start:end].strip()
    return next(filter(None, (_for_another_treatment(said, each, readers) for each in found)), "")


def _for_another_treatment(said: Utterance, mention: RiderMention, readers: Sequence[PolicyReader]) -> str:
    """ "중입자 암치료비 특약" is not the 암치료비 특약 of a policy that never speaks of 중입자."""
    word, name = said.text[: mention.start].rstrip().rpartition(" ")[2], said.text[mention.start : mention.end]
    kinds = [each for each in procedures().find(word) if (each.start, each.end) == (0, len(word))]
    if not kinds or not re.search(RIDER, name) or re.search("(?:술|치료)$", word):
        return ""
    return "" if is_printed(word[:3], readers) else f"{word} {name}"


def is_printed(word: str, readers: Iterable[PolicyReader]) -> bool:
    """Whether any article of these policies has the word."""
    return any(word in letters(each.text) for reader in readers for each in reader.article_texts())


def named_benefits(said: Utterance) -> Iterator[tuple[int, int]]:
    """Where the question seems to name a rider or a benefit, whether or not a policy has it."""
    for anchor in _anchors(said.text):
        words = _BEFORE_ANCHOR.search(said.text[: anchor.start()].rstrip())
        if (
            not words
            or said.denied(anchor.end())
            or _GENERIC.fullmatch(core_of(words[0]))
            or (_ENDS_PHRASE.search(words[0]) and (anchor[0][0] == " " or len(words[0].rpartition(" ")[2]) < 5))
        ):
            continue
        last_word = core_of(words[0].rpartition(" ")[2])
        if re.search(RIDER, anchor[0]) or ("일당" in anchor[0] and re.match("간병|간호", last_word)):
            yield words.start(), anchor.end()
        elif re.search(_ACTS, anchor[0]) and re.search(PAID, anchor[0]) and not _GENERIC.fullmatch(last_word):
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


def _open_ends(text: str) -> list[re.Match[str]]:
    """In "휴일상해 사망 나오나요?" nothing marks the name, but it must end where the asking begins."""
    anchors = _anchors(text)
    return [
        end for end in _OPEN_END.finditer(text) if not any(each.start() < end.end() <= each.end() for each in anchors)
    ]


def _mention(said: Utterance, anchor: re.Match[str], names: list[Name], floor: int) -> RiderMention | None:
    """The longest run of words ending at the anchor that fits a name."""
    numeral = re.search(rf"(?<![A-Z\d])(?:{_NUMERAL})", re.sub(BRACKETED, " ", anchor[0]))
    says_rider = bool(re.search(RIDER, anchor[0]))
    for start in range(max(floor, anchor.start() - _LONGEST_NAME), anchor.start() + 1):
        core = core_of(said.text[start : anchor.end()])
        core = re.sub(rf"(?:{_NUMERAL})$", "", core) if numeral else core
        core = _spelled_out(core, names)
        if not _may_be_a_name(said, start, anchor.end(), core, says_rider, opens=start == floor):
            continue
        at_word = start == 0 or not said.text[start - 1].isalnum()
        if anchor.re is _OPEN_END and len(core) < _SHORTEST_UNMARKED:
            break
        whole_only = not at_word or anchor.re is _OPEN_END or (not says_rider and _is_disease_and_act(core))
        # In "위암 진단 암진단비" the first 진단 is what happened, and no part of 재진단암진단비.
        whole_only = whole_only or bool(re.match("(?:진단|확진) ", said.text[start : anchor.start()]))
        fits = [
            (spare, name) for name in names if (spare := fit(core, name)) is not None and not (whole_only and spare)
        ]
        if "일당" in anchor[0]:  # a daily sum is never the rider that makes a bill good
            fits = [(spare, name) for spare, name in fits if not re.search("의료|실손", name.core)]
        if fits:
            least = min(spare for spare, _ in fits)
            closest = [name for spare, name in fits if spare == least]
            typed = re.search("자금|진단비|급여금", anchor[0])
            if typed and "자금" in (typed[0], *(name.ending for name in closest)):
                # 진단비 is everyone's word for any such benefit, but 진단자금 is another benefit where both are sold.
                closest = [name for name in closest if (name.ending == "자금") == (typed[0] == "자금")] or closest
            best = by_qualifiers(
                said, _own_words(said, start, anchor.end()), closest, arabic(numeral[0]) if numeral else ""
            )
            riders = [name for name in best if says_rider and not name.coverage]
            return _mention_of(said, start, anchor.end(), riders or best)
    return None


def _spelled_out(core: str, names: list[Name]) -> str:
    """자부상 as the policy prints it, unless the policy uses that very word."""
    for short, full in word_lists()["short_names"].items():
        if core.startswith(short) and not any(name.core.startswith(short) for name in names):
            spelled: str = full + core[len(short) :]
            # 일반암 means 암, but only in a name that has nothing else before it.
            return spelled if full not in short or any(name.core == spelled for name in names) else core
    return core


def _past_product(said: Utterance, anchor: re.Match[str], reader: PolicyReader) -> int:
    """Where a plain name such as 입원특약 begins, when the word before it is the insurer's; otherwise 0."""
    word = re.search(rf"([가-힣]{{2,}}) (?=(?:{_ACTS}) ?(?:{RIDER}))", said.text[: anchor.end()][-20:])
    is_insurer = word and reader.edition.insurer.startswith(word[1])
    return max(anchor.end() - 20, 0) + word.end() if word and is_insurer else 0


def _may_be_a_name(said: Utterance, start: int, end: int, core: str, says_rider: bool, *, opens: bool) -> bool:
    phrase, before = said.text[start:end], said.text[start - 1 : start]
    if not phrase[0].isalnum() or phrase.count("(") != phrase.count(")"):
        return False
    if re.search(r"[.?] |\n", re.sub(BRACKETED, "", phrase)):
        return False
    if before.isalnum():
        return not _GENERIC.fullmatch(core) and (len(core) > 4 or before in _PARTICLES)
    plain_name = (says_rider and re.fullmatch(_ACTS, core)) or core in ("사망", "후유장해")
    return not _GENERIC.fullmatch(core) or bool(plain_name and (opens or _starts_phrase(said, start)))


def _mention_of(said: Utterance, start: int, end: int, names: list[Name]) -> RiderMention:
    trailing = re.compile(r"[^.?,()\n]{0,16}?(?:포함|제외)형").match(said.text, end)
    if trailing and any(simplified(trailing[0])[:-1] in name.qualifiers for name in names):
        end = trailing.end()
    sections = tuple(dict.fromkeys(name.section for name in names))
    return RiderMention(start, end, sections, tuple(name.coverage for name in names if name.coverage))


def _starts_phrase(said: Utterance, start: int) -> bool:
    """In "뇌졸중 진단 특약", 진단 특약 alone is not the name."""
    word = said.text[:start].rstrip().rpartition(" ")[2]
    return not word or not word[-1].isalpha() or word[-1] in f"{_PARTICLES}요다약"


def _is_disease_and_act(core: str) -> bool:
    """위암 진단금 usually means "what is paid for 위암", and not a rider that has 위암 in its name."""
    disease = re.sub(rf"(?:{_ACTS})$", "", core)
    return any(
        mention.end - mention.start == len(disease) > 1 for mention in seed_ontology().find(disease)
    ) and disease.endswith("암")


def _own_words(said: Utterance, start: int, end: int) -> str:
    """A rider's name with what directly follows it: a few words, its amount, and brackets after that."""
    following = re.match(
        rf"[^.?,()\n]{{0,16}}?(?:형|제외|포함|담보|특약)|(?:[^.?()\n]{{0,14}}{BRACKETED})?", said.text[end:]
    )
    return said.text[start:end] + (following[0] if following else "")
