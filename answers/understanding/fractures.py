"""Broken bones in everyday words: "팔이랑 쇄골이 부러졌어요"."""

import re

from answers.understanding.words import words
from knowledge.ontology.entries import parse_codes
from policies.figures.codes import CodeRange

BROKEN = r"부러[져졌진지짐]|금이?(?:갔|가서|간)"
_FILLER = (
    r"(?:[ ,·]|이랑|하고|그리고|[이가을를에랑과와도]|뼈|및|양쪽|왼쪽|오른쪽|[좌우]측"
    r"|[두세네\d] ?(?:군데|곳|개|대)|모두|다|_)*$"
)


def bones_before(text: str) -> tuple[int, tuple[CodeRange, ...]]:
    """Where the list of bones that `text` ends with begins, and the codes of their fractures."""
    codes: list[CodeRange] = []
    while found := [
        (match.start(), written)
        for names, written in words()["bones"].items()
        if (match := re.search(f"(?<![가-힣])(?:{names}){_FILLER}", text[-40:].rjust(len(text))))
    ]:
        start, written = max(found)
        text = text[:start]
        codes += parse_codes(written)
    return len(text), tuple(codes)
