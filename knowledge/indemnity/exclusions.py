"""Reads the exclusions of indemnity terms, each under the benefit whose heading stands above it."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from knowledge.extraction.text import bare, without_articles
from knowledge.indemnity.rules import SPECIAL_COSTS, Cause, CostExclusion, IndemnityCover, Setting
from knowledge.rules.diseases import DiseaseSet
from policies.figures.codes import find_codes
from policies.figures.periods import Period
from policies.structure.tree import Clause, ClauseKind

EXCLUSIONS_TITLE = re.compile("(?:보상|보장|지급)하지(?:않|아니)|특별약관에서보상")
_BREAK = re.compile(
    r"\n(?=[①-⑳㉑-㉟❶-❿]|\(\d\))|(?<=\s)(?<![,.]\s)(?=\d{1,2}\.\s[가-힣「])|(?<=[다)]\.\s)(?=\d{1,2}\.\s)|\n(?=\d{1,2}\.\s?\D|[가-하]\.)"
)
_MARK = re.compile(r"[①-⑳㉑-㉟❶-❿]|\d{1,2}[.)](?!\()|[가-하][.)]|주\d?\)")
_BENEFIT = r"(?:해외|국내|상해|질병|입원|통원|종합|비급여|급여|의료비|3대|공통|비?중증|형|주\))+"
_HEADING = re.compile(rf"(?:\(?\d\))?({_BENEFIT}(?:(?:[,·/]|및)(?:\(?\d\))?{_BENEFIT})*)(?=$|[①-⑳❶-❿]|회사는)")
_COLUMN_HEADS = re.compile("(?:보장종목|담보종목|세부구성항목|보상하지않는사항)+")
_LEAD_IN = re.compile("(?:다음|아래)")
_SPARING = re.compile(r"다만|^\(?단,|보상(?:합니다|하며|하여)|제외\)$")


@dataclass(frozen=True, slots=True)
class Listed:
    heading: str
    exclusion: CostExclusion

    def applies_to(self, cover: IndemnityCover) -> bool:
        causes = [cause for cause in Cause if cause in self.heading]
        if causes and self.exclusion.diseases:
            causes.append(Cause.ILLNESS)  # extracted text may print the heading 질병 below the start of its list
        settings = [setting for setting in Setting if setting in self.heading]
        special = set(cover.costs) <= set(SPECIAL_COSTS)
        if special and "비급여" in self.heading:
            return "3대" in self.heading
        if "3대" in self.heading and not causes:
            return special
        return (
            (not causes or any(cause in causes for cause in cover.causes))
            and (not settings or any(setting in settings for setting in cover.settings))
            and ("국내" if cover.abroad else "해외") not in self.heading
        )


@dataclass
class _Item:
    heading: str
    clause: str
    mark: str
    text: str


def read_exclusions(article: Clause) -> list[Listed]:
    listed: list[Listed] = []
    paragraph = parent = ""
    for item in _items(article):
        lettered = "가" <= item.mark[:1] <= "하"
        if lettered and listed and re.search("각목|아래", listed[-1].exclusion.exception):
            last = listed.pop()
            listed.append(
                replace(last, exclusion=replace(last.exclusion, exception=last.exclusion.exception + item.text))
            )
        elif _LEAD_IN.search(item.text) and re.search("(?:보상|지급)(?:하지|하여드리지)(?:않|아니)", item.text):
            paragraph, parent = item.text, ""
        elif _LEAD_IN.match(item.text):
            parent = item.text
        else:
            listed.append(Listed(item.heading, _exclusion(item, parent if lettered else paragraph)))
    return listed


def in_order_of(covers: Sequence[IndemnityCover], listed: list[Listed]) -> list[Listed]:
    """Where headings were lost or printed mid-list, the lists still follow the benefits, and each opens with 고의."""
    starts = [at for at, each in enumerate(listed) if "고의로자신을" in each.exclusion.text]
    if len(starts) != len(covers) or len(covers) < 2:
        return listed
    if all(listed[at].heading and listed[at].applies_to(cover) for at, cover in zip(starts, covers, strict=True)):
        return listed
    return [
        each if "공통" in each.heading else replace(each, heading=_heading_of(cover))
        for cover, start, end in zip(covers, [0, *starts[1:]], [*starts[1:], len(listed)], strict=True)
        for each in listed[start:end]
    ]


def _heading_of(cover: IndemnityCover) -> str:
    if set(cover.costs) <= set(SPECIAL_COSTS):
        return "3대비급여"
    return "".join(["해외" if cover.abroad else "국내", *cover.causes, *cover.settings, "비급여"])


def _items(article: Clause) -> Iterator[_Item]:
    place = "국내" if "국내" in article.title else ""
    titled = "".join(cause for cause in Cause if cause in article.title)
    heading = place + titled
    current: _Item | None = None
    for clause in article.walk(asides=False):
        for piece in map(bare, _BREAK.split(clause.text)) if clause is not article else ():
            if found := _HEADING.match(piece):
                # A cell merged down the page is printed once: 국내 alone keeps the 상해 beside it.
                kept = "".join(cause for cause in Cause if cause in heading) if found[1] in ("국내", "해외") else titled
                heading, piece = place + kept + found[1], piece[found.end() :]
            if not piece or _COLUMN_HEADS.fullmatch(piece) or (clause.kind is ClauseKind.ROW and len(piece) < 12):
                continue
            mark = _MARK.match(piece)
            if (
                current
                and not mark
                and not clause.label
                and current.heading == heading
                and not piece.startswith("회사는")
            ):
                current.text += piece
                continue
            if current:
                yield current
            current = _Item(heading, clause.id, mark[0] if mark else "", piece[mark.end() if mark else 0 :])
    if current:
        yield current


def _exclusion(item: _Item, lead_in: str) -> CostExclusion:
    text, exception = _split_exceptions(without_articles(item.text).replace(" ", ""))
    within = re.search(r"(?:가입|계약)일로?부터(\d)년이내", text)
    return CostExclusion(
        text,
        item.clause,
        lead_in=without_articles(lead_in),
        exception=exception,
        diseases=DiseaseSet.of(mention.codes for mention in find_codes(text)),
        spared=DiseaseSet.of(
            found.codes for found in find_codes(exception) if not exception.startswith("과무관", found.end)
        ),
        spared_if_covered=bool(re.search("(?<!비)급여", exception)),
        uncovered_only=bool(re.search("급여에해당하지(?:않|아니)|비급여(?:의료비|주사료|부분|비용|항목|에한)", text)),
        within=Period(months=12 * int(within[1])) if within else None,
    )


def _split_exceptions(text: str) -> tuple[str, str]:
    """What is excluded, and what its brackets and its proviso give back."""
    kept, given_back, depth, bracket = "", "", 0, ""
    for letter in text:
        depth += letter == "("
        if depth:
            bracket += letter
        else:
            kept += letter
        if letter == ")" and depth and not (depth := depth - 1):
            if _SPARING.search(bracket):
                given_back += bracket
            else:
                kept += bracket
            bracket = ""
    body, *proviso = re.split(r"(?=다만|(?<![진판수절차중집])단,|그러나)", kept + bracket, maxsplit=1)
    return body, given_back + "".join(proviso)
