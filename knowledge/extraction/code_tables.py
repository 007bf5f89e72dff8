"""The diseases that a 분류표, or any run of text with KCD codes, lists."""

import re
from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass
from itertools import accumulate

from knowledge.extraction.common_names import known_codes
from knowledge.extraction.text import BRACKETED, plain
from knowledge.rules.diseases import PATHOLOGY_KINDS, DiseaseSet
from policies.figures.codes import find_codes
from policies.structure.tree import Clause, ClauseKind

_SEX = re.compile(r"^(남|여)[자성](?:의경우)?$|^(남|여)자(?=\d)")
_LEFT_OUT = re.compile(rf"(?=({BRACKETED}))")
_REFUSING_HEADING = re.compile(
    r"^.{0,12}(?:지급|보상|보장)하지(?:않는|아니하는)[가-힣]{1,8}$|에서제외하여|^\W?(?:보장)?제외(?:대상|되는|하는)?(?:질병|질환|항목|대상)\W?$"
)
_SPELLED_RANGE = re.compile(r"(?<=\d) ?(?:내지|부터|에서(?=[A-Z][\d.]+까지)) ?(?=[A-Z]\d\d)")
_DISPLACED_RANGE = re.compile(r"(([A-Z])\d\d(?:\.\d)?) ?(\2\d\d(?:\.\d)?)~(?![A-Z\d])")  # "I20 I25 ~" for I20~I25
_SUBDIVISIONS = re.compile(r"([A-Z]\d\d\.)\d(?:,\d(?![\d.가-힣]))+")  # D47.1,3,4
_BROKEN_RANGE = re.compile(r"(?<![\d~-])(([A-Z])[\d.]+)(?:(?:[-~]|내지)\n|\n[-~](?=\2[\d.]+$))(?=\2\d\d)", re.MULTILINE)
_BROKEN_CODE = re.compile(r"(?<=[A-Z]\d)\n(?=\d(?:$|[~\-,)]))|(?<=[~\-][A-Z])\n(?=\d\d)", re.MULTILINE)
_REST_OF_A_RANGE = re.compile(r"~[A-Z]\d\d")
_HALF_A_RANGE = re.compile(r"[A-Z]\d\d~(?:[A-Z]\d?)?$")
_WRAPPED_NOTE = re.compile(r"(?<=[가-힣])\n(?=[^\nA-Z]{0,24}니다)")
_GARBLED_CODE = re.compile(r"[A-Za-z|]?\d[\dOl ]+(?:[.~,-][\dA-Za-z|.~, -]*)?")  # 120~125 for I20~I25
_BARE_EXCEPTION = re.compile(r"^[-※*]?(?:단|다만),|제외(?:함|한다)?\.?$")


@dataclass(frozen=True, slots=True)
class CodeTable:
    diseases: DiseaseSet
    rows: tuple[tuple[str, DiseaseSet], ...]  # every line with the codes on it, in printed order
    by_sex: tuple[tuple[str, DiseaseSet], ...] = ()
    damaged: bool = False  # a row's code could not be read, so the table lists more than `diseases`

    def group(self, name: str, names: Collection[str]) -> DiseaseSet:
        """The rows under `name`, where one table serves all of `names`: from its heading to the next heading."""
        text = "".join(line for line, _ in self.rows)
        starts = list(accumulate((len(line) for line, _ in self.rows), initial=0))
        longest_first = sorted(names, key=len, reverse=True)
        any_name = "|".join(f"({_in_any_order(each)})" for each in longest_first)
        heading = re.compile(rf"(?:.{{0,24}}분류(?:번호|코드))?[(\d.)]*(?:{any_name})")
        current, heading_end, found = "", 0, []
        for start, (line, diseases) in zip(starts, self.rows, strict=False):
            match = heading.match(text, start) if start >= heading_end else None
            if match and match.lastindex and match.start(match.lastindex) < start + len(line):
                current, heading_end = longest_first[match.lastindex - 1], match.end()
            elif start >= heading_end and line.endswith("분류표"):
                current = ""  # another table begins
            if current == name:
                found.append(diseases)
        return union(found) & self.diseases


def codes_in(text: str) -> DiseaseSet:
    text = _DISPLACED_RANGE.sub(r"\1~\3", _SPELLED_RANGE.sub("~", text))
    text = _SUBDIVISIONS.sub(lambda listed: listed[0].replace(",", f",{listed[1]}"), text)
    return DiseaseSet.of(mention.codes for mention in find_codes(text))


def kinds_in(text: str) -> DiseaseSet:
    return DiseaseSet(
        with_kinds=tuple(kind for kind in PATHOLOGY_KINDS if re.search(f'{kind}(?!"?[이을를]?외|"?[을를]제외한)', text))
    )


def union(sets: Iterable[DiseaseSet]) -> DiseaseSet:
    listed = list(sets)
    if not any(each.with_kinds or each.without_kinds for each in listed):
        return DiseaseSet.of(code for each in listed for code in each.codes)
    total = DiseaseSet()
    for each in listed:
        total |= each
    return total


def listed_in(text: str) -> DiseaseSet:
    """D47(D47.1 제외) lists D47 without D47.1. Codes in other brackets only count when none stand outside."""
    left_out = [group for group in _LEFT_OUT.findall(text) if re.search(r"제외[가-힣.]{0,4}\)$", group)]
    kept = text
    for group in left_out:
        kept = kept.replace(group, " ")
    listed = codes_in(re.sub(BRACKETED, " ", kept)) or codes_in(kept)
    listed -= codes_in(" ".join(left_out))
    named = (word for group in left_out if listed for word in re.findall(r"[(,]([가-힣]+암)[은을]?(?=,|제외)", group))
    return (listed - union(known_codes(word, exactly=True) for word in named if word not in PATHOLOGY_KINDS)) or listed


def read_code_table(clause: Clause) -> CodeTable:
    rows: list[tuple[str, DiseaseSet]] = []
    sexes: dict[str, list[DiseaseSet]] = {}
    removed: list[DiseaseSet] = []
    sex, refusing = "", False
    for heading, line in _lines(clause):
        if rows and _REST_OF_A_RANGE.match(line):  # after a page break
            line = rows.pop()[0] + line
        if marked := _SEX.match(heading):
            sex = "남성" if (marked[1] or marked[2]) == "남" else "여성"
        refusing = refusing or bool(_REFUSING_HEADING.search(line))
        if "니다" in line and not (heading != line and find_codes(line[-12:])):
            removed.append(_left_out_by_note(line))
            if not refusing and not re.search("제외|원발부위|않", line) and re.search(r"(?:도|[을를은는])포함", line):
                rows.append(("", listed_in(line)))
        elif refusing or (_BARE_EXCEPTION.search(line) and "제외" in line and "(" not in line):
            removed.append(codes_in(line))
        elif listed := listed_in(line):
            rows.append((line.replace(" ", ""), listed))
            sexes.setdefault(sex, []).append(listed)
        elif rows and "제외" in line and (cut := codes_in(line)):
            rows[-1] = rows[-1][0], rows[-1][1] - cut
        else:
            rows.append((line.replace(" ", ""), DiseaseSet()))
    cut = union(removed)
    by_sex = (
        tuple((name, union(listed) - cut) for name, listed in sexes.items()) if set(sexes) == {"남성", "여성"} else ()
    )
    last_cells = (plain(part.cells[-1]) for part in clause.walk(asides=False) if len(part.cells) > 1)
    damaged = clause.uncertain or any(_GARBLED_CODE.fullmatch(cell) and not codes_in(cell) for cell in last_cells)
    damaged = damaged or any(_HALF_A_RANGE.search(line) for line, listed in rows if listed)
    return CodeTable(union([listed for _, listed in rows]) - cut, tuple(rows), by_sex, damaged)


def _lines(clause: Clause) -> Iterator[tuple[str, str]]:
    """Each row or printed line, after its first cell. A bracket that runs over lines keeps them together."""
    for part in clause.walk(asides=False):
        if part.kind is ClauseKind.ROW and part.cells:
            cells = [" ".join(map(plain, cell.split("\n"))) for cell in dict.fromkeys(part.cells)]
            yield cells[0].replace(" ", ""), " ".join(cells)
        elif part.kind not in (ClauseKind.SCHEDULE, ClauseKind.ARTICLE):
            held = ""
            printed = _BROKEN_CODE.sub("", "\n".join(map(plain, part.text.split("\n"))))
            for line in _WRAPPED_NOTE.sub("", _BROKEN_RANGE.sub(r"\1~", printed)).split("\n"):
                held += line
                if held.count("(") <= held.count(")") or len(held) > 300:
                    yield held, held
                    held = ""
            if held:
                yield held, held


def _left_out_by_note(note: str) -> DiseaseSet:
    """A note under the table that takes something out of it: "A 중 B는 제외됩니다" takes out B."""
    taken = re.search(r"(?:^|중|다만,|단,)([^중]*(?:중증[^중]*)*)(?:은|는|의경우)[^,]{0,16}제외(?:합|됩|하)", note)
    if not taken or re.search("원발부위|전암", note):
        return DiseaseSet()
    return kinds_in(taken[1]) or (DiseaseSet() if "이외" in taken[1] else codes_in(taken[1]))


def _in_any_order(name: str) -> str:
    """A pattern for the name. An article and its table do not always list a bracket's words in the same order."""
    outside, bracket, inside = name.partition("(")
    return re.escape(outside + bracket) + (f"[{re.escape(inside)}]{{{len(inside)}}}" if inside else "")
