"""The month from which a printing of the terms applies."""

import re
from collections.abc import Sequence

from policies.reading.pages import Page

_DATE = r"(?<![\d-])(?P<year>(?:19|20)\d\d)[.년/-](?P<month>1[0-2]|0?[1-9])(?!\d)"
_APPLIES = "적용|시행|판매|개정|기준일"
_MADE = "제작|작성|발행|인쇄|상품개발"
# Best evidence first. Spaces are removed before matching, since covers space out their digits.
_PRINTED = (
    re.compile(rf"(?:{_APPLIES})[가-힣]{{0,4}}[:：]?{_DATE}"),
    re.compile(rf"{_DATE}[월.\d일]{{0,6}}(?:부터|이후)?(?:{_APPLIES})"),
    re.compile(rf"(?:{_MADE})[가-힣]{{0,3}}[:：]?{_DATE}"),
    re.compile(rf"{_DATE}[월.\d일]{{0,6}}[가-힣]{{0,4}}(?:{_MADE})"),
)
_ALONE = re.compile(rf"^\(?{_DATE}[월.\d일]{{0,6}}판?\)?$")
_HISTORY = re.compile(r"<(?:전문)?(?:개정|신설|제정)([\d.,]+)>")
_ABOUT_LAW = re.compile("고시|법률제|질병|보호법[(이]|호,")
# 2504, (25.04), (Hi2504), (2504.4), (L3.10)
NAME_CODE = re.compile(
    r"(?<![\d.])(?:20)?(?P<year>[012]\d|(?<=[A-Z])\d(?=\.))\.?(?P<month>0[1-9]|1[0-2])(?:\.\d{1,2})?(?![\d가-힣])"
)
_IN_FILE_NAME = re.compile(
    r"(?<!\d)(?P<year>(?:19|20)\d\d)[-_.년 ]{0,2}(?P<month>0[1-9]|1[0-2])(?:[-_.]?[0-3]\d)?(?!\d)"
)


def find_edition(covers: Sequence[Page], product: str, file_name: str) -> str:
    """YYYY-MM, or nothing when neither the covers, the product's name nor the file's name says."""
    lines = ["".join(line.split()) for page in covers for line in page.text.split("\n")]
    lines = [line for line in lines if not _ABOUT_LAW.search(line) and "니다" not in line]
    amended = [found for history in _HISTORY.findall("".join(lines)) for found in re.findall(_DATE, history)]
    if amended:
        return max(f"{year}-{int(month):02d}" for year, month in amended)
    dates = [found for pattern in (*_PRINTED, _ALONE) for line in lines if (found := pattern.search(line))]
    found = next(iter(dates), None) or NAME_CODE.search(product) or _IN_FILE_NAME.search(file_name)
    if not found:
        return ""
    year = int(found["year"])
    return f"{year if year > 100 else 2000 + year}-{int(found['month']):02d}"
