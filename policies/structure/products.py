"""The product's name, from the places where a document repeats it."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence

from policies.reading.pages import Page, Reading, Role
from policies.structure import words

_BRACKETS = r"(?:\s?[(\[][^()\[\]]{1,30}(?:\([^()]{1,20}\))?[)\]])"
_NAME = re.compile(
    rf".{{2,60}}(?:보험|특약|특별약관|공제)(?:\s?(?:[A-Za-z+]{{1,8}}|[ⅠⅡⅢⅣⅤ]|_?\d\s?[종형]|\d[\d.]{{0,6}}|플러스|무배당)|{_BRACKETS}){{0,8}}"
)
# After 무배당 the name may end in any word: 무배당 연금보험 나래(월납).
_DECLARED = re.compile(rf"(?:[무유]배당|\([무유]\))\s?(?:[\w+&!.·-]{{1,30}}+\s?+|{_BRACKETS}\s?+){{1,8}}")
_SENTENCE_WORD = re.compile(r"(?:[은는을를]|에서?|및|에게)(?:\s|$)")
_DOCUMENT_WORD = re.compile(
    r"\s*(?:보통\s?약관|주(?:계약|보험)(?:\s?약관)?|(?<=\s)보험\s?약관|(?<!특별)약\s?관|상품\s?요약서|상품\s?설명서|가입\s?설계서|목\s?차)$"
)
_MODEL_TERMS = re.compile(r"^((?:[가-힣· ]{2,20} )?표준약관)(?:\s?\(제.*)?$", re.MULTILINE)
_LABELLED = re.compile(r"(?:상품\s?명칭?|보험\s?종목의?\s?명칭)\s?[:：]\s?(.+)")
_NOT_A_PRODUCT = re.compile(
    r"니\s?다|[?:·…]{2}|[?:]|^제\s?\d+\s?[조관장절]|^[\[(]?(?:보장성|저축성|갱신형|생명|손해)\s?보험|^\S*(?:생명|손해|화재|해상)보험$"
)
_OPENING_PAGES = 30
_COVER_LINES = 14


def find_product(reading: Reading, first_title: str) -> str:
    """`first_title` is the title of the file's first main contract, or else of its first rider."""
    pages = [page for page in reading.pages if page.text.strip()]
    if not pages:
        return ""
    if model := _MODEL_TERMS.search(pages[0].text[:200]):
        return model[1]
    on_cover = _cover_name(pages[0])
    labelled = (found[1] for page in pages[:_OPENING_PAGES] for found in _LABELLED.finditer(page.text))
    others = [name for text in (*_running_heads(pages), first_title, *labelled) if (name := _as_name(text))]
    if not on_cover:
        return next(iter(others), "") or _most_printed(pages) or _as_name(reading.title)
    # A cover breaks the name up for show, so prefer a one-line form that holds all of it.
    key = words.letters(on_cover)
    whole = next((name for name in others if key in words.letters(name)), None)
    if whole:
        return whole if words.letters(whole) != key else max(whole, on_cover, key=len)
    longer = next((name for name in others if words.letters(name)[:6] in key and words.letters(name)[:6]), "")
    code = re.search(r"\((?:[A-Za-z]{0,2}\d[\d.]{3,6})\)", longer)
    return on_cover + code[0] if code and words.letters(code[0]) not in key else on_cover


def _as_name(text: str) -> str:
    text = _DOCUMENT_WORD.sub("", re.sub(r"(?<=\d) (?=[종형](?![가-힣]))", "", " ".join(text.split())))
    if len(text) > 100 or _NOT_A_PRODUCT.search(text):
        return ""
    return text if _NAME.fullmatch(text) or _is_declared(text) else ""


def _is_declared(text: str) -> bool:
    outside = words.outside_brackets(text)
    kind = re.search("보험|종신|연금|플랜", outside)
    return bool(kind and not _SENTENCE_WORD.search(outside, kind.end()) and _DECLARED.fullmatch(text))


def _most_printed(pages: Sequence[Page]) -> str:
    """The name that stands on a line of its own most often."""
    lines = (page.words_of(line) for page in pages for line in page.lines)
    names = Counter(_as_name(text) for text in lines if text.startswith(("무배당", "(무)")))
    return next((name for name, _ in names.most_common() if name and not re.search("특약|특별약관", name)), "")


def _running_heads(pages: Sequence[Page]) -> Iterator[str]:
    heads = Counter(
        re.sub(r"^\d{1,4}\s+|\s+\d{1,3}$", "", page.words_of(line).strip())
        for page in pages
        for line in page.lines
        if line.role is Role.FURNITURE
    )
    return (text for text, count in heads.most_common(5) if count * 4 > len(pages))


def _cover_name(page: Page) -> str:
    lines = [(page.words_of(line).strip(), line.size) for line in page.lines if page.words_of(line).strip()][
        :_COVER_LINES
    ]
    if any(words.letters(text) in words.CONTENTS_HEADINGS for text, _ in lines[:2]):
        return ""
    ends = [
        at
        for at, (text, _) in enumerate(lines)
        if _as_name("가가" + text) and words.letters(text) != "보험약관" and not _NOT_A_PRODUCT.search(text)
    ]
    if not ends:
        return ""
    first = last = max(ends, key=lambda at: (round(lines[at][1]), -at))
    while first and _opens_name(*lines[first - 1], lines[last][1]) and not re.match(r"무배당|\(무\)", lines[first][0]):
        first -= 1
    while last + 1 < len(lines) and re.fullmatch(rf"(?:무배당|{_BRACKETS}|\s)+", lines[last + 1][0]):
        last += 1
    if lines[last][0] == "무배당" and lines[first][0].startswith("무배당"):
        last -= 1  # the name is printed again below
    name = " ".join(text for text, _ in lines[first : last + 1])
    return _as_name(re.sub(r"(?<=[)험당])\s\(", "(", name))


def _opens_name(text: str, size: float, name_size: float) -> bool:
    if re.match(r"무배당|\(무\)", text):
        return not _as_name(text)
    if (
        size < 0.7 * name_size
        or len(text) > 25
        or words.letters(text).endswith(("약관", "생명", "손해보험", "화재", "해상", "회사"))
    ):
        return False
    return bool(words.letters(text)) and not re.search(r"니\s?다|[:|]|\d\s?[년월]|www|가상", text)
