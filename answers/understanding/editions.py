"""Which products a question names, and which of their editions governs."""

import re
from collections.abc import Sequence
from difflib import SequenceMatcher
from functools import lru_cache

from answers.understanding.timing import Role, take_dates
from answers.understanding.utterance import Utterance
from knowledge.extraction.text import bare, without_brackets
from knowledge.reader import EditionInfo
from knowledge.vocabulary import procedures
from policies.figures.periods import Days
from policies.structure.insurers import canonical_insurer

_COMPANY = re.compile(
    r"생명보험|손해보험|화재해상보험|화재보험|해상보험|라이프생명|라이프|생명|손보|화재|해상|주식회사"
)
_COMMON = re.compile(
    r"무배당|유배당|갱신형?|[암]?보험|특약|건강|종신|정기|간편한?|진단|치료|입원|수술|보장|[^0-9A-Z가-힣]"
)
_ACROSS = re.compile(
    r"(?:상품|보험|보험사|회사|곳|데)(?:들)?(?:[은는이가]|을|를)?(?:\?|$|뭐|어디|어떤|있|찾|알려|목록)|(?:어느|어떤|무슨)(?:상품|보험사|회사)"
)
_BETWEEN_EDITIONS = re.compile(r"개정|달라|바뀌|바뀐|차이|구약관|신약관|변경")


def asks_across_catalogue(text: str) -> bool:
    """The first question of a chain decides, so that "그럼 10% 이상은?" stays across the catalogue."""
    return _ACROSS.search(Utterance(text).compact().partition("\n")[0]) is not None


def choose_editions(text: str, catalogue: Sequence[EditionInfo]) -> list[EditionInfo]:
    """Empty when the question does not tell which product it means."""
    said = Utterance(text)
    by_insurer: dict[str, list[EditionInfo]] = {}
    for edition in catalogue:
        by_insurer.setdefault(edition.insurer, []).append(edition)
    insurers = {insurer for insurer, own in by_insurer.items() if _insurer_spans(said, own[0])}
    chosen: list[EditionInfo] = []
    for insurer, own in by_insurer.items():
        if insurers and insurer not in insurers:
            continue
        spans = {each: found for each in own if (found := _product_spans(said, each))}
        named = [
            each
            for each, found in spans.items()
            if _letters(found) >= (2 if insurers else 4) and not any(_outdoes(other, found) for other in spans.values())
        ]
        chosen += _by_kind(said, own) if insurers and not named else named
    if not chosen and asks_across_catalogue(text):
        return list(catalogue)
    if not chosen and len({_product(each) for each in _by_kind(said, catalogue)}) == 1:
        chosen = _by_kind(said, catalogue)
    if len({_product(each) for each in chosen}) > max(
        1, len({span for each in chosen for span in (_product_spans(said, each) or _insurer_spans(said, each))[:1]})
    ):
        return []
    return chosen


def governing(text: str, editions: Sequence[EditionInfo]) -> tuple[list[EditionInfo], str]:
    """Of each product's editions, the one sold on the contract date, and a note on that choice."""
    said = Utterance(text)
    if len({_product(each) for each in editions}) == len(editions) or _BETWEEN_EDITIONS.search(said.compact()):
        return list(editions), ""
    dates = [
        moment.when for moment in take_dates(said)[0] if moment.role is Role.CONTRACT and isinstance(moment.when, Days)
    ]
    sold_by = f"{dates[-1].last:%Y-%m}" if dates else "9999"
    chosen, notes = [], []
    for product in dict.fromkeys(map(_product, editions)):
        printings = sorted((each for each in editions if _product(each) == product), key=lambda each: each.edition)
        edition = next((each for each in reversed(printings) if each.edition <= sold_by), printings[0])
        chosen.append(edition)
        if len(printings) > 1:
            reason = "계약일에 판매되던" if dates else "계약일을 알 수 없어 가장 최근의"
            notes.append(f"{reason} {edition.edition or '판매월 미상'}판 약관으로 판단했습니다.")
    return chosen, " ".join(notes)


def edition_spans(said: Utterance, edition: EditionInfo) -> list[tuple[int, int]]:
    """Where the question names this edition's insurer or product."""
    printed = re.escape(Utterance(edition.product).compact())
    in_full = [(found.start, found.end) for found in said.find(rf"{printed}(?:{edition.edition}판?)?", whole=True)]
    return sorted({*in_full, *_insurer_spans(said, edition), *_product_spans(said, edition)})


def _product(edition: EditionInfo) -> tuple[str, str]:
    return edition.insurer, edition.product_key or edition.product


def company_spans(said: Utterance) -> list[tuple[int, int]]:
    """Every word with the shape of an insurer's name."""
    return [match.span() for match in re.finditer(rf"[가-힣A-Za-z]{{2,8}}?(?:{_COMPANY.pattern})+", said.text)]


def _insurer_spans(said: Utterance, edition: EditionInfo) -> list[tuple[int, int]]:
    """By its full or former name, or by its first word when that is not followed by the other kind of company."""
    spans = [
        (low, high) for low, high in company_spans(said) if canonical_insurer(said.text[low:high]) == edition.insurer
    ]
    short = _COMPANY.sub("", bare(edition.insurer))
    life = bool(re.search("생명|라이프", edition.insurer))
    first_word = rf"(?i)(?<![가-힣A-Z]){re.escape(short)}(?!만|씩|요|의 ) ?((?:{_COMPANY.pattern})*)"
    for match in re.finditer(first_word, said.text) if len(short) > 1 else ():
        if not match[1] or bool(re.search("생명|라이프", match[1])) == life:
            spans.append(match.span())
    return spans


def _product_spans(said: Utterance, edition: EditionInfo) -> list[tuple[int, int]]:
    """Runs of letters shared with the product's name that are more than common insurance words."""
    name, runs = _own_name(edition.insurer, edition.product)
    question = _capitals(said.compact(whole=True))
    if not any(run in question for run in runs):
        return []
    blocks = SequenceMatcher(None, question, name, autojunk=False).get_matching_blocks()
    return [
        said.span(block.a, block.a + block.size)
        for block in blocks
        if block.size >= 3
        and len(_COMMON.sub("", shared := question[block.a : block.a + block.size])) >= 2
        and len(procedures().without(shared)) >= 2  # a rider sold alone is named after a treatment
        and (re.search("[가-힣A-Z]", shared) or not re.match(r"[\d년월.\-/만천원]", question[block.a + block.size :]))
    ]


@lru_cache(maxsize=8192)
def _own_name(insurer: str, product: str) -> tuple[str, frozenset[str]]:
    """Without the insurer's; and its runs of three letters, which rule out most of a catalogue quickly."""
    name = (
        without_brackets(bare(product)).upper().replace(bare(insurer), "").replace(_COMPANY.sub("", bare(insurer)), "")
    )
    return name, frozenset(name[start : start + 3] for start in range(len(name) - 2))


@lru_cache(maxsize=32)
def _capitals(text: str) -> str:
    return "".join(each.upper() if len(each.upper()) == 1 else each for each in text)


def _letters(spans: list[tuple[int, int]]) -> int:
    return sum(end - start for start, end in spans)


def _outdoes(spans: list[tuple[int, int]], others: list[tuple[int, int]]) -> bool:
    return _letters(spans) > _letters(others) and any(
        start < other_end and other_start < end for start, end in spans for other_start, other_end in others
    )


def _by_kind(said: Utterance, editions: Sequence[EditionInfo]) -> list[EditionInfo]:
    kind = re.search("암(?=보험)|실손|실비|종신|연금|간병|정기|여행|어린이", said.compact())
    word = "실손" if kind and kind[0] == "실비" else kind[0] if kind else ""
    return [edition for edition in editions if word in edition.product]
