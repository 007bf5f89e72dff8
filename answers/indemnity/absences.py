"""What a question says was not on the bill or not on the certificate: "병실차액·MRI는 없고", "도수 특약만 가입"."""

import re
from functools import cache

from answers.indemnity.vocabulary import topics, words
from answers.understanding.utterance import Found, Utterance

RIDERS = ("manual", "injection", "mri")  # as labelled in words.yaml


def take_riders(said: Utterance) -> set[str]:
    """Flags such as no_mri and only_manual, for the three treatments that may each be a rider."""
    labels, absent = words()["labels"], words()["absences"]
    name = f"(?:비급여)?(?:{'|'.join(labels[kind] for kind in RIDERS)})(?:특약|담보)?"
    pattern = rf"(?P<names>{name}(?:{absent['joined']}?{name}){{0,4}})(?<=특약|담보)(?P<state>{absent['rider']})"
    phrases, flags = list(said.find(pattern)), set()
    elsewhere = any(not _within(each, phrases) for each in said.find(f"{name}|급여"))
    for found in phrases:
        kinds = [kind for kind in RIDERS if re.search(labels[kind], found.match["names"])]
        state = "no" if found.match["lacked"] else "only" if found.match["only"] else ""
        flags |= {f"{state}_{kind}" for kind in kinds if state}
        # In "MRI 특약 있고 55만원 나왔어요" the rider's name is all that tells what the sum was for.
        told = elsewhere or len(kinds) > 1
        said.use(*((found.start, found.end) if told else said.span(*found.match.span("state"))))
    return flags


def take_absences(said: Utterance) -> list[str]:
    """Drops what was absent or is to be left out, and returns what could not be left out."""
    absent, unread = words()["absences"], []
    said.take(f"{_listing()}{absent['absent']}")
    for found in list(said.find(f"{_listing()}{absent['left_out']}")):
        if _may_hide_in_a_sum(said, found):
            unread.append(said.text[found.start : found.end])
        said.use(found.start, found.end)
    return unread


def _may_hide_in_a_sum(said: Utterance, found: Found) -> bool:
    """In "비급여 100만원인데 MRI 빼고 얼마?" the sum may still hold the MRI; and "약값 빼고" may follow its price."""
    labels = words()["labels"]
    named = re.finditer("|".join(f"(?P<{kind}>{pattern})" for kind, pattern in labels.items()), found.match["names"])
    kinds = {each.lastgroup or "" for each in named}
    kinds = kinds - {"uncovered"} or kinds  # 비급여 MRI
    before, after = said.text[: found.start], said.text[found.end :]
    if any(re.search(rf"(?:{labels[kind]})[가-힣]{{0,5}}\d", (before + after).replace(" ", "")) for kind in kinds):
        return True
    describes_a_sum = before.count("(") > before.count(")") or re.match(r"[^.?]*\d[천만,]|.{0,3}금액", after)
    billed_apart = kinds == {"pharmacy"} or (kinds == {"uncovered"} and "급여" in before)
    return bool(re.search(r"\d[천만,]", before)) and not (describes_a_sum or billed_apart)


@cache
def _listing() -> str:
    absent = words()["absences"]
    labels = [pattern for kind, pattern in words()["labels"].items() if kind != "total"]
    asked = [topic.asked for topic in topics().values() if topic.asked and (topic.item or topic.condition)]
    term = f"(?:{'|'.join([*labels, *asked, words()['deniable']])})(?:{absent['suffix']})?"
    # A stay or an operation is what the bill is for, unless it is plainly one of the list.
    first = rf"(?:(?:{absent['occasions']})(?:[·/]|이?나|이?랑|[과와]|및|도))?"
    last = rf"(?:{term}|{absent['occasions']})"
    names = rf"{first}(?:{term}{absent['joined']}?){{0,8}}{last}"
    return rf"(?:비급여(?:에는?|중에?는?))?(?P<names>{names})(?:등|같은[건것거])?"


def _within(found: Found, phrases: list[Found]) -> bool:
    return any(phrase.start <= found.start < phrase.end for phrase in phrases)
