"""신정원 standard coverage codes, which line up coverages of different insurers."""

import re
from functools import cache
from pathlib import Path

import yaml

from knowledge.rules.coverage import Event

OTHER_CODE, OTHER_NAME = "A9999", "기타"


def standard_code(name: str, event: Event, cause: str) -> str:
    text = re.sub(r"\([^()]*제외\)", "", name) + cause
    fitting = (row["code"] for row in _rows() if row["event"] == event and re.search(row["pattern"], text))
    return next(fitting, OTHER_CODE)


def standard_name(code: str) -> str:
    return next((row["name"] for row in _rows() if row["code"] == code), OTHER_NAME)


@cache
def _rows() -> list[dict[str, str]]:
    rows: list[dict[str, str]] = yaml.safe_load(Path(__file__).with_suffix(".yaml").read_text("utf-8"))
    return rows
