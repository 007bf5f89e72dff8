"""Payout tables, ruled or flattened into lines, as a list of amounts each with the headings that lead to it."""

import re
from dataclasses import dataclass, replace
from itertools import accumulate, compress, groupby

from knowledge.extraction.amounts import Priced, basis_of_column, find_priced
from knowledge.extraction.predicates import FIRST_CONTRACT, RENEWED_CONTRACT
from knowledge.extraction.text import BRACKETED, plain, without_articles, without_brackets
from knowledge.extraction.windows import BOUND, windows_in
from knowledge.rules.conditions import Condition, Fact
from policies.structure.tree import Clause, ClauseKind

BENEFIT_NAME = re.compile(rf"(?:[가-힣)]비|금|일당|비용|연금)[IVX\d]*(?:{BRACKETED})*[IVX\d]*(?:보장)?$")
TRIGGER = re.compile(
    r"(?:였을|었을|았을|있을)(?:때|경우)|(?:피보험자|보험기간중|개시일이후).*(?:때|경우|(?:확정|진단|수술|입원|사망)시)"
    r"|목적으로.{0,20}계속입원시"
)
_COLUMN_TITLES = (
    r"구분|급[부여]명칭?|(?:치료|검사|지급|보장)구분|"
    r"지급(?:사유|금액|기준|방식|한도|액|률)|경과기간|보장(?:명|내용)|보험금의?종류"
)
_HEADER = re.compile(rf"(?:{_COLUMN_TITLES}|최초의?계약|갱신된?계약)+")
_BEFORE_AMOUNT = re.compile(
    r"(?:(?:수술|입원|통원)?1[일회]당|이|해당|특별약관|보통약관|특약|주계약|(?:세부)?보장|의|보험|보험증권에기재된|:)*$"
)
_WINDOW_WORDS = re.compile(
    rf"(?:보장개시일(?!\"?(?:{BRACKETED})?이후에?[^\d])(?:\(책임개시일\))?|(?:최초)?(?:보험)?계약일)(?:로?부터)?|가입후|경과기간|(?!\(?[12]?\d일)\(?(?:{BOUND.pattern})\)?(?:에?(?:최초)?(?:발생|진단(?:확정)?|수술)시)?"
)
_FIGURE = r"\d(?:%|만?원)"
_PROVISO = re.compile(
    rf"(?:^|(?<=[%원])|(?<=지급)|(?<=해당액))[,.]?(?:※|\*|다만|단,)(?P<words>[^()]*(?:{BRACKETED}[^()]*)*)$"
)
_PROVISO_LINES = re.compile(r"^ *(?:다만|단,)[^\n%원]*\d[^\n%원]*\n[^\n]*(?:%|원)", re.MULTILINE)
_WINDOW_LAST = re.compile(
    rf"((?:(?:보험)?가입금액의?)?[\d,.천백억]*{_FIGURE})\(((?:계약일로?부터|가입후|경과기간)?(?:\d+(?:년|개월|일)(?:미만|이상|이내|이후|초과))+)\)"
)
_REPEATED = re.compile(r"^([가-힣]{0,12}가입금액의)\1+$")  # the first lines of cells that stand side by side
_CLASSES = re.compile(r"1종(수술)?(?:[2-8]종(?(1)수술)){2,}(?![\d,~])")
_GOES_WITH_A_NAME = re.compile(
    r"(?:경우|확정시)$|^(?:연간|최초)1회한$|로(?:진단확정|진단|수술|사망|\d+일이상계속입원)시"
)
_SETS_A_WAIT = re.compile("날의?그?다음날")
_LABEL_END = re.compile(rf"(?:[가-힣)]비|보험금|급여금|자금|위로금|일당|1회한|1회당)[IVX]*(?:{BRACKETED})*$")


@dataclass(frozen=True, slots=True)
class Entry:
    headings: tuple[str, ...]
    priced: Priced
    cell: str = ""  # the words round the amount, which may say "per day"
    columns: tuple[Condition, ...] = ()  # of a flattened table, whose column headings cannot be told apart as text


def is_note(row: Clause) -> bool:
    """A remark that runs across the whole table."""
    return len(set(filter(None, row.cells))) == 1 and bool(re.match(r"\(?주\d?[):]|※|\*|다만|단,", plain(row.cells[0])))


def read_grid(table: Clause, unit: str = "") -> list[Entry]:
    """`unit`: what a cell with a bare number is in, such as 만원."""
    entries: list[Entry] = []
    above: dict[int, list[str]] = {}
    bases: dict[int, int] = {}  # where each column is for one insured amount
    after_amounts = False
    for row in _rejoined(table.children):
        if is_note(row):
            continue
        cells = _with_remark([_tidied(without_articles(plain(cell)), unit) for cell in row.cells], above)
        if len(set(cells[1:])) == 1 and cells[-1].endswith("가입금액의"):
            continue  # printed once across a row of multiples, which `_tidied` completes
        priced = {
            column: [] if TRIGGER.search(re.sub(BRACKETED, "", cell)) else find_priced(cell, row.id)
            for column, cell in enumerate(cells)
        }
        if printed := {at: won for at, cell in enumerate(cells) if (won := basis_of_column(cell))}:
            bases = printed
            continue
        if cells and cells[-1].endswith("없음") and not any(priced.values()):
            continue  # a row that pays nothing heads no column
        if not any(priced.values()):
            if after_amounts and cells and re.fullmatch("급부명칭?|지급사유", cells[0]):
                above, after_amounts = {}, False  # a table that runs downwards starts its next benefit
            for column, cell in enumerate(cells):
                kept = [] if after_amounts and BOUND.search(cell) else above.get(column, [])
                above[column] = [*kept, cell] if not after_amounts or BOUND.search(cell) else kept
            after_amounts = False
            continue
        after_amounts = True
        beside = [cell for column, cell in enumerate(cells) if not priced[column]]
        for column, amounts in priced.items():
            headings = [
                *beside,
                *(cell for cell in above.get(column, ()) if not _HEADER.fullmatch(cell) or "계약" in cell),
            ]
            if column in bases:
                amounts = [replace(each, payment=replace(each.payment, basis_won=bases[column])) for each in amounts]
            _add_cell(entries, cells[column], amounts, tuple(dict.fromkeys(filter(None, headings))))
    return list(dict.fromkeys(entries))


def read_flattened(text: str, clause: str, *, benefit: str = "") -> list[Entry] | None:
    """None when the amounts cannot be matched to the columns."""
    lines = [
        _tidied(plain(line))
        for line in _PROVISO_LINES.sub(lambda proviso: proviso[0].replace("\n", " "), text).split("\n")
    ]
    joined, breaks = "".join(lines), set(accumulate(map(len, lines)))
    entries: list[Entry] = []
    columns: list[tuple[Condition, ...]] = []
    previous: list[Priced] = []
    for (start, end), run in _runs(joined, find_priced(joined, clause), benefit):
        lead = joined[start:end]
        headed = _columns(lead)
        if len(headed) > 1 and (len(run) > 1 or not entries):
            columns = headed
        if len(run) == len(headed) and (classes := _CLASSES.search(joined, start, end)):
            start = classes.end()
        *merged, label = _labels(joined, start, end, breaks, keep_windows=len(headed) == 1 and len(run) == 1)
        kinds = set(re.findall("(?:최초|갱신)계약", without_brackets(lead)))
        if len(run) == len(kinds) == 1 and len(headed) < 2 and not columns:
            label += tuple(kinds)
        if len(run) not in (1, len(columns)):
            return None
        # A row with no amounts of its own shares the merged cells of the row above.
        for headings, amounts in [
            *((each, previous) for each in merged if previous),
            ((label if previous else sum(merged, ()) + label), run),
        ]:
            for index, priced in enumerate(amounts):
                entries.append(
                    Entry(
                        headings, priced, joined[start : priced.end], columns=columns[index] if len(amounts) > 1 else ()
                    )
                )
        previous = run
    if previous:
        trailing = _labels(joined, previous[-1].end, len(joined), breaks, keep_windows=False)
        for headings in trailing:
            if not headings or len(headings[0]) > 50 or not _LABEL_END.search("".join(headings)):
                break
            entries += [
                Entry(headings, priced, columns=columns[index] if len(previous) > 1 else ())
                for index, priced in enumerate(previous)
            ]
    return entries


def tables_under(clause: Clause) -> list[tuple[Clause, tuple[str, ...]]]:
    """Each table in a clause, with the cause, and the 종 or kind of contract, that the lines above it give it to."""
    found, cause, heading = [], "", ""
    for part in clause.walk(asides=False):
        if part.kind is ClauseKind.TABLE:
            found.append((part, (cause, heading)))
        elif part.kind is not ClauseKind.ROW and (caption := plain(part.text).rpartition("니다")[2]):
            if caused := re.search(r"(상해|재해|질병)(?:으?로|[을를](?:직접적인)?원인)[^()]{0,24}경우", caption):
                cause, heading = caused[1] if len(set(re.findall("상해|재해|질병", caption))) == 1 else "", ""
            scope = re.search(
                rf"(?<![\d,~])\d[종형](?=(?:{BRACKETED})*$)|(?:비?갱신형|최초|갱신)[^:]*계약.{{0,8}}$", caption[-50:]
            )
            heading = scope[0] if scope else heading
    telling = [len({headings[at] for _, headings in found}) > 1 for at in range(2)]
    return [(table, tuple(filter(None, compress(headings, telling)))) for table, headings in found]


def _rejoined(rows: tuple[Clause, ...]) -> list[Clause]:
    """A page break can cut a row between its amount and the proviso in brackets."""
    joined: list[Clause] = []
    for row in rows:
        cut = (
            joined and len(row.cells) == len(joined[-1].cells) > 1 and re.match(r"\((?:다만|단,)", plain(row.cells[-1]))
        )
        if cut and not is_note(row):
            cells = (a if a == b else a + b for a, b in zip(joined[-1].cells, row.cells, strict=True))
            joined[-1] = replace(joined[-1], cells=tuple(cells))
        else:
            joined.append(row)
    return joined


def _tidied(cell: str, unit: str = "") -> str:
    """A proviso goes into brackets after its amount, and a window goes before it."""
    if unit and re.fullmatch(r"\d[\d,.]*", cell):
        return cell + unit
    if re.fullmatch(r"[\d.]+배", cell):
        return f"가입금액의{cell}"
    if (proviso := _PROVISO.search(cell)) and re.search(_FIGURE, proviso["words"]):
        cell = f"{cell[: proviso.start()]}(다만{proviso['words']})"
    return _WINDOW_LAST.sub(r"\2\1", _REPEATED.sub(r"\1", cell))


def _with_remark(cells: list[str], above: dict[int, list[str]]) -> list[str]:
    """A last column of remarks qualifies the amount before it."""
    if len(cells) > 2 and "비고" in above.get(len(cells) - 1, ()) and re.search(_FIGURE, cells[-2]):
        return [*cells[:-2], f"{cells[-2]}({cells[-1]})" if cells[-1] else cells[-2]]
    return cells


def _add_cell(entries: list[Entry], cell: str, amounts: list[Priced], headings: tuple[str, ...]) -> None:
    """A cell may hold several amounts, each after a label of its own: "1종: 10만원 2종: 30만원"."""
    start = 0
    for priced in amounts:
        label = _BEFORE_AMOUNT.sub("", cell[start : priced.start], count=1)
        if re.search("매월|매년", label) and entries and entries[-1].headings == headings:
            extra = replace(entries[-1].priced.payment, extra=cell[start:])
            entries[-1] = replace(entries[-1], priced=replace(entries[-1].priced, payment=extra))
        else:
            # "암: 처음 300만원, 2회부터 100만원" names its disease once.
            carried = cell[:start].rpartition(":")[0].rpartition("원")[2] if label.startswith(",") else ""
            labels = (carried, label.lstrip(",")) if carried and ":" not in label else (label,)
            entries.append(Entry((*headings, *filter(None, labels)), priced, cell))
        start = priced.end


def _runs(text: str, amounts: list[Priced], benefit: str) -> list[tuple[tuple[int, int], list[Priced]]]:
    """Amounts that follow one another make a row; each run comes with where its label lies."""
    runs: list[tuple[tuple[int, int], list[Priced]]] = []
    start = 0
    for priced in amounts:
        lead = _BEFORE_AMOUNT.sub("", text[start : priced.start], count=1)
        if benefit and lead.endswith(benefit) and text[start + len(lead) :].startswith("보장"):
            lead = lead.removesuffix(benefit)
        if lead or not runs:
            runs.append(((start, start + len(lead)), []))
        runs[-1][1].append(priced)
        start = priced.end
    return runs


def _columns(header: str) -> list[tuple[Condition, ...]]:
    header = re.sub(r"\((?:다만|단)[^()]*\)", "", header)
    if "수술" in header and (classes := _CLASSES.search(header)):
        return [(Condition(Fact.SURGERY_CLASS, each, values=(each,)),) for each in re.findall(r"\d종", classes[0])]
    windows: list[tuple[Condition, ...]] = [(each,) for each in windows_in(header)]
    if re.search("갱신된?계약", header) and (re.search("최초의?계약", header) or len(windows) > 1):
        return [*((FIRST_CONTRACT, *each) for each in windows or [()]), (RENEWED_CONTRACT,)]
    return windows


def _labels(text: str, start: int, end: int, breaks: set[int], *, keep_windows: bool) -> list[tuple[str, ...]]:
    """The row labels between two runs of amounts, without column headings. The last belongs to the next run."""
    letters = list(text[start:end])
    for pattern in (_HEADER, _WINDOW_WORDS):
        for match in pattern.finditer(text, start, end):
            at_line = match.start() in breaks or match.end() in breaks or match.start() == 0
            in_sentence = TRIGGER.search(text[match.end() : end]) and match.start() > start and pattern is _WINDOW_WORDS
            if (at_line or pattern is _WINDOW_WORDS) and (not in_sentence or _heads_columns(text, match, breaks)):
                letters[match.start() - start : match.end() - start] = [""] * len(match[0])
    pieces = [""]
    for index, letter in enumerate(letters, start):
        if (
            index in breaks
            and letter != "("
            and _LABEL_END.search(pieces[-1])
            and pieces[-1].count("(") == pieces[-1].count(")")
        ):
            pieces.append("")
        pieces[-1] += letter
    pieces = [without_articles(piece) for piece in pieces if piece]
    rows: list[tuple[str, ...]] = []
    for starts_row, group in groupby(
        pieces,
        key=lambda piece: not (TRIGGER.search(piece) or _GOES_WITH_A_NAME.search(piece)),
    ):
        if starts_row or not rows:
            rows += [(piece,) for piece in group]
        else:
            rows[-1] += tuple(group)
    rows = rows or [()]
    if keep_windows:
        bounds = (each for each in BOUND.finditer(text, start, end) if not _SETS_A_WAIT.match(text, each.end()))
        rows[-1] += ("".join(each[0] for each in bounds),)
    return rows


def _heads_columns(text: str, window: re.Match[str], breaks: set[int]) -> bool:
    """Whether its line holds several windows and nothing else, so that it is no part of the sentence that follows."""
    start = max((at for at in breaks if at <= window.start()), default=0)
    line = text[start : min((at for at in breaks if at >= window.end()), default=len(text))]
    return len(BOUND.findall(line)) > 1 and not _HEADER.sub("", _WINDOW_WORDS.sub("", line))
