"""How lines of policy terms begin and end, as far as layout needs to know."""

import re

ARTICLE = re.compile(r"제\s*\d+\s*(?:-\s*\d+\s*)?조(?:\s*의\s*\d+)?\s*[(\[【（〔]")
BARE_ARTICLE = re.compile(r"제\s*\d+\s*조(?:\s*의\s*\d+)? (?!제\s?\d|및 |또는 |내지 )[^,.]{2,30}$")
DIVISION = re.compile(r"\[?\s*제\s*\d+\s*[관장절편]\s")
PARAGRAPH = re.compile(r"[①-⑳❶-❿⓫-⓴\uf000\U000f0289\U000f02b1-\U000f02ba]")
ITEM = re.compile(
    r"\d{1,3}\s?[.)](?!\d)|\(\d{1,2}\)|[가나다라마바사아자차카타파하][.)]\s|\([가나다라마바사]\)|[⑴-⒇㉮-㉻㈎-㈛]"
)
BULLET = re.compile(r"[※■□▶▷●○◆◇◎☞•*]|[-–·ㆍ∙]\s|주\s?\d?\s?\)|\(주\s?\d?\)")
MARKER = re.compile("|".join(pattern.pattern for pattern in (PARAGRAPH, ITEM, BULLET)))
SENTENCE_END = re.compile(r"(?:[다요오함음됨임]\s?\.|니다)[)\]”\"]?$")

_CODE = r"[A-Z] ?\d{2}(?:\.\d{1,2})?[†*+]?"
_RANGE = rf"{_CODE}(?:\s*[~∼～〜\-–—－]\s*(?:{_CODE}|\d{{2}}))?"
CODES = re.compile(rf"{_RANGE}(?:\s*[,，/]?\s*{_RANGE})*\s*[,，]?")


def ems(text: str) -> float:
    """About how wide the text prints: ASCII takes half the room of Hangul, and a third of its bytes."""
    return (len(text) + len(text.encode())) / 4
