"""The pattern file, checked as it is read."""

from enum import StrEnum
from functools import cache
from pathlib import Path
from typing import Annotated, Any

import yaml
from pydantic import BaseModel, ConfigDict, Field, StringConstraints, ValidationError, field_validator

from common.refusal import Refusal
from common.text import decode

SHIPPED = Path(__file__).with_suffix(".yaml")

Text = Annotated[str, StringConstraints(strip_whitespace=True, min_length=1, max_length=200)]


class Tool(StrEnum):
    ASK = "ask"
    COMPARE = "compare"
    SEARCH_POLICY = "search_policy"
    SEARCH_PAPER = "search_paper"
    GLOSSARY = "glossary"
    SUMMARIZE = "summarize"
    SAVE_FILE = "save_file"


SEARCHES = (Tool.SEARCH_POLICY, Tool.SEARCH_PAPER)


class Subject(StrEnum):
    """What is left of a request without its keywords."""

    NONE = "none"  # nothing, or only the names of products
    TERM = "term"  # an entry of the glossary
    NAME = "name"  # a few nouns
    QUESTION = "question"  # a sentence with a question mark


class Pattern(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True)

    description: Text
    tools: Annotated[tuple[Tool, ...], Field(min_length=1)]
    priority: int
    all: tuple[Text, ...] = ()
    none: tuple[Text, ...] = ()
    subject: Subject | None = None
    products: bool | None = None  # whether one must be chosen or named, or none may be
    whole: bool = False  # save_file saves the whole conversation

    @field_validator("tools")
    @classmethod
    def _in_a_workable_order(cls, tools: tuple[Tool, ...]) -> tuple[Tool, ...]:
        if not is_pipeline(tools):
            raise ValueError("도구는 한 번씩만 쓰고, save_file은 맨 끝에 둡니다")
        return tools


def is_pipeline(tools: tuple[Tool, ...]) -> bool:
    return bool(tools) and len(set(tools)) == len(tools) and Tool.SAVE_FILE not in tools[:-1]


class PatternError(Exception):
    def __init__(self, path: Path, line: int, cause: object) -> None:
        super().__init__(f"{path}, {line}번째 줄: {cause}")


@cache
def load_patterns(path: Path) -> tuple[Pattern, ...]:
    """In the order in which they are tried."""
    try:
        text = decode(path.read_bytes())
        root, entries = yaml.compose(text, yaml.SafeLoader), yaml.safe_load(text)
    except yaml.MarkedYAMLError as error:
        mark = error.problem_mark or error.context_mark
        raise PatternError(path, mark.line + 1 if mark else 1, f"YAML 문법이 틀렸습니다 ({error.problem})") from error
    except (OSError, Refusal, ValueError, yaml.YAMLError) as error:
        raise PatternError(path, 1, f"파일을 읽을 수 없습니다 ({error})") from error
    if root is None or not isinstance(entries, list):
        raise PatternError(path, 1, "패턴의 목록이어야 합니다")
    patterns = [_pattern(path, node, entry) for node, entry in zip(root.value, entries, strict=True)]
    return tuple(sorted(patterns, key=lambda pattern: -pattern.priority))


def _pattern(path: Path, node: yaml.Node, entry: Any) -> Pattern:
    line = node.start_mark.line + 1
    fields = [key for key, _ in node.value] if isinstance(node, yaml.MappingNode) else []
    lines: dict[object, int] = {}
    for key in fields:
        if key.value in lines:
            raise PatternError(path, key.start_mark.line + 1, f"{key.value}: 두 번 적혀 있습니다")
        lines[key.value] = key.start_mark.line + 1
    try:
        pattern = Pattern.model_validate(entry)
    except ValidationError as error:
        fault = error.errors()[0]
        field = fault["loc"][0] if fault["loc"] else "패턴"
        given = "" if fault["type"] == "missing" else f" (적힌 값: {fault['input']})"
        raise PatternError(path, lines.get(field, line), f"{field}: {fault['msg']}{given}") from error
    if not pattern.all and pattern.subject is None:
        raise PatternError(path, line, "all이나 subject가 없으면 모든 질문에 걸립니다")
    if both := set(pattern.all) & set(pattern.none):
        raise PatternError(path, lines.get("none", line), f"all과 none에 함께 있습니다: {', '.join(sorted(both))}")
    return pattern
