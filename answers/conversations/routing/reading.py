"""A request's keywords and its subject, by whole words."""

import re
from collections.abc import Iterable
from functools import cache
from pathlib import Path
from typing import Any

import yaml

from answers.understanding.morphemes import kiwi

Span = tuple[int, int]

_LONGEST_NAME = 8  # words
_WORD_END = r"(?![가-힣a-z])"
# A compound ends with its head (갑상선암약관), but after one or two letters it is another word (유전체).
_WORD_START = r"(?:(?<![가-힣a-z])|(?<=[가-힣]{3})|(?<=[a-z])(?=[가-힣]))"
_NOMINAL = ("NN", "NR", "SL", "SN", "SH", "X", "MM", "JKG", "JC", "S", "W_")


class Wording:
    def __init__(self, text: str, keywords: Iterable[str] = ()) -> None:
        """`keywords` are those that patterns use. Any that words.yaml lacks may be a verb."""
        self.text = text
        listed = {name for group in ("words", "phrases") for name in _words()[group]}
        verbs = {name: re.escape(name) for name in keywords if name not in listed} | _words()["requests"]
        self._requests = _requests(text, verbs)
        self._rest = _blank(text, [span for spans in self._requests.values() for span in spans])

    def spans(self, keyword: str) -> list[Span]:
        words = _words()
        if keyword in words["requests"] or keyword in self._requests:
            return self._requests.get(keyword, [])
        form = words["words"].get(keyword, re.escape(keyword))
        pattern = words["phrases"].get(keyword) or f"{_WORD_START}(?:{form})들?{_particles()}{_WORD_END}"
        return [match.span() for match in re.finditer(pattern, self._rest, re.IGNORECASE)]

    def subject(self, keywords: Iterable[str], names: Iterable[Span] | None = None) -> str:
        """Without the keywords, verbs and filler. With `names`, the spans that name products, also without those."""
        rest = _blank(self._rest, [*(span for each in keywords for span in self.spans(each)), *(names or ())])
        filler = _words()["filler"] if names is None else f"{_words()['filler']}|{_words()['products']}"
        empty = re.compile(rf"[^\w#]*(?:{filler})?{_particles()}\W*", re.IGNORECASE)
        return " ".join(word for word in rest.split() if not empty.fullmatch(word)).strip(" .,!?~'\"‘’“”")

    def question(self) -> str:
        """As typed, without the request to save it."""
        text = self.text
        for start, end in reversed(self.spans("저장")):
            before = re.sub(rf"(?:\s+(?:{_words()['filler']}|설명|요약){_particles()})+\s*$", "", text[:start])
            text = f"{before.rstrip(' ,')} {text[end:].lstrip(' .,!?~')}"
        return text.strip() or self.text

    def categories(self) -> tuple[str, ...]:
        """The kinds of reference asked for; none for any."""
        said = [self.text[start:end] for start, end in self.spans("논문")]
        kinds = [next((v for k, v in _words()["categories"].items() if re.search(k, each)), ()) for each in said]
        return tuple(dict.fromkeys(kind for own in kinds for kind in own)) if all(kinds) else ()

    def has(self, cue: str) -> bool:
        """`cue` is one of the single expressions in words.yaml."""
        return re.search(_words()[cue], self.question()) is not None


def spellings(subject: str) -> list[str]:
    """As written, then without what may be a particle: 보험나이 keeps its 이, and 면책기간이 loses it."""
    once = re.sub(rf"(?<=\w)['\"’”]?(?:{_words()['particles']})$", "", subject)
    return list(dict.fromkeys([subject, once, re.sub("(?<=..)이$", "", once)]))


def as_name(subject: str) -> str:
    """The subject without its last particle if it is a few nouns, and otherwise nothing."""
    if not subject or len(subject.split()) > _LONGEST_NAME or "?" in subject:
        return ""
    tokens = kiwi().tokenize(subject)
    while tokens and tokens[-1].tag.startswith(("J", "VCP", "E", "SS")) and not tokens[-1].tag.startswith("EF"):
        tokens.pop()
    # One word is taken for a name as it is: the analyser finds verbs inside nouns that it does not know.
    nominal = bool(tokens) and (" " not in subject or all(token.tag.startswith(_NOMINAL) for token in tokens))
    return subject[: tokens[-1].end] if nominal else ""


def _requests(text: str, verbs: dict[str, str]) -> dict[str, list[Span]]:
    """From the end, because a verb that is only joined to the next counts when that one does."""
    words = _words()
    mentions = [(match, name) for name, form in verbs.items() for match in re.finditer(form, text, re.IGNORECASE)]
    between = rf"[\s,]*(?:(?:{words['filler']}|{words['words']['전체']}){_particles()}\s+)*"
    found: dict[str, list[Span]] = {}
    following = None
    for match, name in sorted(mentions, key=lambda each: -each[0].start()):
        after, end = text[match.end() : following], None
        if re.search(r"(?<![가-힣])[안못]\s*$", text[: match.start()]):
            continue
        if asked := re.match(words["asked"], text[match.end() :]):
            end = match.end() + asked.end()
        elif following is not None and re.fullmatch(f"{words['joined']}?{between}", after):
            end = match.end() + len(re.split(words["words"]["전체"], after)[0])
        elif name in words["requests"] and _is_bare_order(text, match, verbs):
            end = len(text)
        if end is not None:
            found.setdefault(name, []).insert(0, (match.start(), end))
            following = match.start()
    return found


def _is_bare_order(text: str, verb: re.Match[str], verbs: dict[str, str]) -> bool:
    """ "논문 검색" and "얼마예요? 저장" are orders; "제대혈 저장" is not."""
    words = _words()
    known = "|".join([words["filler"], words["products"], *words["words"].values()])
    joined = f"(?:{'|'.join(verbs.values())}){words['joined']}"
    before = rf"(?:^|[?.!,]|(?<![가-힣])(?:{known}){_particles()}|{joined})\s*$"
    return bool(
        re.fullmatch(r"\s*(?:좀|요|하기)?[\s.!~]*", text[verb.end() :]) and re.search(before, text[: verb.start()])
    )


def _particles() -> str:
    return f"(?:{_words()['particles']}){{0,2}}"


def _blank(text: str, spans: Iterable[Span]) -> str:
    for start, end in spans:
        text = text[:start] + " " * (end - start) + text[end:]
    return text


@cache
def _words() -> dict[str, Any]:
    """Long expressions are folded over several lines, which leaves spaces that are no part of them."""

    def unfolded(value: Any) -> Any:
        if isinstance(value, dict):
            return {key: unfolded(each) for key, each in value.items()}
        return value.replace(" ", "") if isinstance(value, str) else value

    return dict(unfolded(yaml.safe_load(Path(__file__).with_name("words.yaml").read_text("utf-8"))))
