"""An insurer's numbering and layout habits, as data. It names styles and words, never patterns."""

from collections.abc import Mapping
from dataclasses import asdict, dataclass, fields
from typing import Any

from common.refusal import Refusal
from policies.structure.markers import LIST_STYLES

# Each style by name, with an example of it.
ARTICLE_STYLES = {
    "bracketed": "제1조(목적)",
    "bare": "제1조 목적",
    "numbered": "1. (목적)",
    "enclosed": "【제1조】 목적",
    "short": "1조(목적)",
    "numbered_bare": "1. 목적",
}
MAX_WORDS = 50
MAX_WORD_LENGTH = 60

_FIELD_NAMES = {
    "name": "템플릿 이름",
    "insurer": "보험사",
    "phrases": "식별 문구",
    "article_styles": "조 번호 형식",
    "paragraph_styles": "항 번호 형식",
    "title_endings": "약관 제목의 끝말",
    "schedule_words": "별표 머리말",
    "aside_headings": "해설 상자 제목",
    "ignored_lines": "무시할 줄",
}


@dataclass(frozen=True, slots=True)
class Template:
    """Styles replace the general ones; words are added to the general ones."""

    name: str = ""
    insurer: str = ""
    phrases: tuple[str, ...] = ()  # all are printed in the opening pages of a file that it suits
    article_styles: tuple[str, ...] = ("bracketed", "bare", "numbered", "enclosed")
    paragraph_styles: tuple[str, ...] = ("circled", "boxed")
    title_endings: tuple[str, ...] = ()
    schedule_words: tuple[str, ...] = ()
    aside_headings: tuple[str, ...] = ()
    ignored_lines: tuple[str, ...] = ()  # running heads and the like; digits and spaces are not compared

    def to_dict(self) -> dict[str, str | list[str]]:
        return {key: value if isinstance(value, str) else list(value) for key, value in asdict(self).items()}

    @classmethod
    def from_dict(cls, data: object) -> "Template":
        if not isinstance(data, Mapping):
            raise _invalid("템플릿은 항목 이름과 값의 묶음이어야 합니다.")
        defaults = {field.name: field.default for field in fields(cls)}
        values: dict[str, Any] = {}
        for key, value in data.items():
            if key not in defaults:
                raise _invalid(f"알 수 없는 항목입니다: {key}. 쓸 수 있는 항목: {', '.join(defaults)}")
            values[key] = _word(key, value) if isinstance(defaults[key], str) else _words(key, value)
        template = cls(**values)
        _check_styles("article_styles", template.article_styles, tuple(ARTICLE_STYLES))
        _check_styles("paragraph_styles", template.paragraph_styles, LIST_STYLES)
        return template


def _invalid(message: str, key: str = "") -> Refusal:
    return Refusal("template_invalid", f"{_FIELD_NAMES[key]}({key}): {message}" if key else message)


def _word(key: str, value: object) -> str:
    if not isinstance(value, str):
        raise _invalid("글자로 적어 주세요.", key)
    if len(value) > MAX_WORD_LENGTH:
        raise _invalid(f"{MAX_WORD_LENGTH}자까지 적을 수 있습니다.", key)
    return value.strip()


def _words(key: str, value: object) -> tuple[str, ...]:
    if not isinstance(value, list | tuple):
        raise _invalid("목록으로 적어 주세요.", key)
    if len(value) > MAX_WORDS:
        raise _invalid(f"{MAX_WORDS}개까지 적을 수 있습니다.", key)
    words = tuple(_word(key, word) for word in value)
    if not all(any(character.isalnum() for character in word) for word in words):
        raise _invalid("글자가 없는 값이 있습니다.", key)
    return words


def _check_styles(key: str, chosen: tuple[str, ...], known: tuple[str, ...]) -> None:
    if not chosen or not set(chosen) <= set(known):
        raise _invalid(f"다음 중에서 하나 이상 골라 주세요: {', '.join(known)}", key)
