"""Reads the lines of a medical bill, and the certificate's limits, from a question."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace

from answers.indemnity.facts import Insured, Line
from answers.indemnity.labels import CLASSES, ITEMS, Label, line_of, unpriced_lines
from answers.indemnity.vocabulary import words
from answers.understanding.utterance import Utterance
from knowledge.indemnity.rules import Cost
from policies.figures.money import AmountMention, find_amounts

_LEAST_INSURED_WON = 10_000_000
_LIMIT_STEP_WON = 50_000
_COUNTS = {"한": 1, "두": 2, "세": 3, "네": 4, "다섯": 5, "열": 10}
COUNT = rf"(?<![\d,.])(\d{{1,3}}|{'|'.join(_COUNTS)})"
_BARE_AMOUNT = re.compile(r"급여 ?([1-9]\d\d?)(?=[,.?](?!\d)|$| (?:비?급여|얼마|나[왔와]))")
_GROUPED_DIGITS = re.compile(
    r"(?<![\d,.])[1-9]\d{0,2}(?:,\d{3})+(?![\d가-힣A-Za-z%]|,\d| ?(?:달러|불|엔|유로))"
)  # as on a receipt
_TIMES = rf"{COUNT}(?:회|번|차례|부위|군데(?!서|에서|다|모두)|대(?!비))(?![째차당사])"
_PART = "(?:목|허리|어깨|무릎|머리|뇌|발목|손목|골반|고관절|팔꿈치|경추|요추|흉추|복부)"
_TWO_PARTS = (
    rf"(?:^|(?<![랑과와,·])(?<!하고)){_PART}(?:이?랑|하고|[과와,·]){_PART}(?!이?랑|하고|[과와,·]).{{0,12}}각각$"
)
_AND = r"(?:[,·/+과와]|이?랑|하고|및)"
_AMONG = r"(?:이고|인데요?|이에요|입니다|나왔[고는]데?|나왔어요|[,.(])*(?:그|이|비급여)?(?:중|가운데)"
_INCLUDED = r"(?:[이가을를은는]|이고|정도)?(?:포함(?!안|[되하]지)|들어(?:있|가있))"
_WHOLE_FOLLOWS = r"(?:한|된|해서?|하여)?(?:비급여|총|병원비|입원비|의료비)[가-힣]{0,5}\d"


@dataclass
class Bill:
    lines: list[Line] = field(default_factory=list)
    insured: list[Insured] = field(default_factory=list)
    paid_before_won: int = 0
    assumptions: list[str] = field(default_factory=list)
    unread: list[str] = field(default_factory=list)


def count_of(written: str) -> int:
    return int(written) if written.isdigit() else _COUNTS[written]


def take_bill(
    said: Utterance, labels: Sequence[Label], stay_days: int | None, owner: Callable[[int], int | None]
) -> Bill:
    """`owner` gives the edition that the question is speaking of at a position."""
    reader = _BillReader(said, sorted(labels, key=lambda label: label.start), stay_days)
    for amount in _amounts(said):
        said.use(amount.start, amount.end)
        reader.read(amount, owner)
    return reader.finish()


def _amounts(said: Utterance) -> list[AmountMention]:
    amounts = []
    for amount in find_amounts(said.unused, spoken=True):
        written = said.text[amount.start : amount.end]
        if re.search(r"만 ?\d[천백]$", written):  # on a bill, 6만8천 is 68,000원
            amount = replace(amount, won=find_amounts(f"{written}원")[0].won)
        amounts.append(amount)
    # Nobody is billed 100원, so "급여 100, 비급여 250" is in 만원.
    bare = _BARE_AMOUNT.finditer(said.text)
    amounts += [AmountMention(*each.span(1), int(each[1]) * 10_000) for each in bare if each[1] in said.unused]
    grouped = _GROUPED_DIGITS.finditer(said.unused)
    amounts += [
        AmountMention(*each.span(), int(each[0].replace(",", "")))
        for each in grouped
        if not any(other.start <= each.start() < other.end for other in amounts)
    ]
    return sorted(amounts, key=lambda amount: amount.start)


def _repeats_a_kind(line: Line, earlier: list[Line], lead: str) -> bool:
    """A second amount of one kind, with no word to tell it apart, may be another visit or the first said again."""
    alike = any((old.cost, old.name, old.setting) == (line.cost, line.name, line.setting) for old in earlier)
    ordinary = line.cost not in ITEMS.values()
    return alike and ordinary and not re.search("[가-힣]{2}(?:비(?!급여)|료|대)|전액|검사|초음파|CT", lead)


def _follows_a_sum(text: str) -> bool:
    return bool(re.search(r"[\d천만]원? ?$", text))


class _BillReader:
    def __init__(self, said: Utterance, labels: list[Label], stay_days: int | None) -> None:
        self._said = said
        self._labels = labels
        self._stay_days = stay_days
        self._bill = Bill()
        self._from = 0  # where the words about the next amount begin
        self._total: Line | None = None
        self._divided = False  # the amounts after the total are some of its parts
        self._in_parts = False  # the last amount was a part of an earlier one
        self._parts_ahead: list[Line] = []  # parts of a sum that comes after them
        self._refund = 0
        self._national = 0  # what national health insurance paid of the total
        self._paid_for: list[Label] = []  # the treatments that earlier claims were for
        self._priced: set[Label] = set()

    def read(self, amount: AmountMention, owner: Callable[[int], int | None]) -> None:
        lead = self._said.text[self._from : amount.start].replace(" ", "")
        tail = self._said.after(amount.end)
        labels = [label for label in self._labels if self._from <= label.start < amount.start]
        if self._is_limit(amount, lead, tail):
            named = {CLASSES[label.kind] for label in labels if label.kind in CLASSES}
            self._priced.update(labels)  # they name the benefit bought, and say nothing of the bill
            both = re.search("둘다|모두|각각", lead)
            per_visit = amount.won < _LEAST_INSURED_WON // 10
            cost = named.pop() if len(named) == 1 and not per_visit else None
            pharmacy = (
                per_visit and bool(re.search("처방|조제|약제|약국|약값", lead)) and not re.search("외래|통원", lead)
            )
            edition = None if both else owner(amount.start)
            self._bill.insured.append(Insured(amount.won, per_visit, cost, edition, pharmacy))
        elif re.search("이미|지금까지|그동안|앞서|보험금", lead + tail[:4]) and re.match(
            ".{0,8}?(?:받았|받은|받아|탔|탄|썼|수령|지급)", tail
        ):
            self._bill.paid_before_won += amount.won
            self._paid_for += [label for label in labels if label.kind in ITEMS]
        elif labels and labels[-1].kind == "national":
            self._take_national_share(amount, labels, lead)
        elif labels and labels[-1].kind == "refund":
            self._refund += amount.won
        elif self._said.text[amount.end - 1] == "천" and amount.won >= _LEAST_INSURED_WON:
            self._bill.unread.append(self._said.text[amount.start : amount.end])  # 5천원, or 5천만원?
        elif re.search(words()["before_no_cost"], lead) or re.match(words()["after_no_cost"], tail):
            self._bill.unread.append(self._said.text[amount.start : amount.end])
        else:
            bought = [label for label in labels if re.match(words()["after_a_benefit"], self._said.after(label.end))]
            if len(labels) == 1 and labels[0].kind in ITEMS and len(self._labels) == 1:
                bought = []  # "MRI 특약 있고 55만원" names nothing else that the sum could be for
            self._priced.update(label for label in bought if label.kind in CLASSES)
            self._read_line(amount, [label for label in labels if label not in bought], lead, tail)
        if (written := self._said.text[amount.start : amount.end]).isdigit():
            self._bill.assumptions.append(f"단위가 없는 '{written}'은(는) 만원 단위로 보았습니다.")
        self._from = max(self._from, amount.end)

    def _take_national_share(self, amount: AmountMention, labels: list[Label], lead: str) -> None:
        self._priced.update(labels)
        self._national += amount.won
        if self._bill.lines and (re.match(_AMONG, lead) or "본인부담" not in self._said.before(amount.start, 200)):
            self._bill.unread.append("공단부담금")  # the sum before it may or may not hold it

    def _is_limit(self, amount: AmountMention, lead: str, tail: str) -> bool:
        if re.search(r"(?:가입금액|한도|가입)[은는이가:]?(?:1?회당|연간?|각각|둘다|모두)*\(?$", lead):
            return not lead.endswith("가입") or amount.won >= _LEAST_INSURED_WON
        if re.match(r"(?:까지)?\)?(?:한도|(?:으?로|에)?가입|으?로(?:들[고었어]|설정))", tail):
            return True
        if (
            self._bill.insured
            and not self._bill.lines
            and amount.won % _LIMIT_STEP_WON == 0
            and re.fullmatch(r"(?:가입|한도)?[(/·,]?(?:통원|외래|처방(?:조제비?)?|약제비?)(?:1?[회건]당)?", lead)
            and not re.match(".{0,3}(?:나[왔와]|냈)", tail)
        ):
            return True
        if re.match(r"[,/·+]?(?:처방|약제)[가-힣]{0,3}\d+만원?\)?(?:으?로)?(?:가입|한도)", tail):
            return True
        named_cover = re.search(r"(?:질병|상해)(?:비?급여|입원)(?:형|의료비)?\(?$", lead) and not re.match(
            ".{0,3}(?:나[왔와]|냈)", tail
        )
        listed = re.match(r"짜리|(?:[,/·+]?[가-힣]{0,7}\d[\d,]*[천만원]+)+(?:으?로)?(?:가입|한도)", tail)
        unspent = not re.search("급여|부담|[^실]비|료|총", lead) and not re.match(
            ".{0,3}(?:나[왔와오온]|냈|들었|썼)", tail
        )
        return amount.won % _LEAST_INSURED_WON == 0 and bool(named_cover or listed or unspent)

    def _read_line(self, amount: AmountMention, labels: list[Label], lead: str, tail: str) -> None:
        start = self._from
        labels = self._nearest(labels, amount) + self._trailing(amount, labelled=bool(labels))
        labels = labels or self._paid_for[-1:] * (not self._bill.lines)
        self._priced.update(labels)
        lines = self._bill.lines
        turn = self._said.turn(amount.start)
        if (
            not labels
            and lines
            and (re.fullmatch(r"[,+/]|[과와]|이랑|랑|하고", lead) or self._said.turn(lines[-1].position) < turn)
        ):
            line = replace(lines[-1], position=amount.start, won=amount.won)
        else:
            line = self._line(labels, amount)
        if self._national and line.cost is None and re.search("(?<!총)본인부담[금분]?[은는이가]?$", lead):
            line = replace(line, cost=Cost.COVERED)  # the other column of the receipt's 급여
        line = self._repeated(line, start, amount, lead, tail)
        kinds = {label.kind for label in labels}
        if kinds == {"total"} or (
            line.cost is None and not line.pharmacy and re.match(r"\(|(?:이고|인데|,)?그?중", tail)
        ):
            self._total = line
            # 총진료비 on a receipt includes what national health insurance paid.
            self._divided = bool(re.match(r"(?:이고|인데|,)?그?중", tail)) and "진료비" not in lead
            return
        # A follow-up's amount replaces the earlier one of its kind, and any that had no kind.
        lines[:] = [
            old
            for old in lines
            if self._said.turn(old.position) == turn
            or (old.cost, old.pharmacy) not in ((line.cost, line.pharmacy), (None, False))
        ]
        self._add(line, amount, lead, tail)

    def _add(self, line: Line, amount: AmountMention, lead: str, tail: str) -> None:
        """A line stands beside the others, or is a part of a sum said before it or after it."""
        lines, before = self._bill.lines, self._said.text[: amount.start]
        named = bool(line.subjects) or line.cost in ITEMS.values()
        opened = before.rfind("(") if before.count("(") > before.count(")") else -1
        bracketed = bool(lines) and opened >= 0 and any(not old.name and old.position < opened for old in lines[-4:])
        included = re.match(_INCLUDED, tail)
        listed = named and re.match(_AND, lead) and not re.match(r"[은는]?(?:별도|따로)", tail)
        was_part, self._in_parts = self._in_parts, False
        if included and not bracketed and re.match(_WHOLE_FOLLOWS, tail[included.end() :]):
            self._parts_ahead.append(line)
        elif lines and (
            included
            or re.match(_AMONG, lead)
            or (listed and was_part)
            or (
                named
                and bracketed
                and _follows_a_sum(before[:opened])
                and not re.search("별도|따로|외에|추가", lead + tail[:5])
            )
        ):
            unsure = listed and not bracketed and (line.cost is Cost.ROOM if was_part else lines[-1].name)
            if unsure and not re.match(_AMONG, lead):
                self._bill.unread.append(f"{line.name} 금액이 어디에 포함되는지")
            self._take_out_of(lines, line)
            self._in_parts = True
            self._said.take("[그이]중")
        elif _repeats_a_kind(line, lines, lead):
            self._bill.unread.append(self._said.text[amount.start : amount.end])
        lines.append(line)

    def _take_out_of(self, lines: list[Line], part: Line) -> None:
        """In "비급여 100만원 중 도수치료 20만원" the second amount is part of the first."""
        wholes = [
            at
            for at, line in enumerate(lines)
            if line is not part
            and not line.subjects
            and line.cost in (None, Cost.COVERED if part.cost is Cost.COVERED else Cost.UNCOVERED)
        ]
        rest = (lines[wholes[-1]].won or 0) - (part.won or 0) * part.times if wholes else -1
        if rest < 0:
            self._bill.unread.append(f"{part.name} 금액이 어디에 포함되는지")
        else:
            lines[wholes[-1]] = replace(lines[wholes[-1]], won=rest)

    def _nearest(self, labels: list[Label], amount: AmountMention) -> list[Label]:
        """The labels in the amount's own phrase, or else in the last phrase that has any."""
        text = self._said.text
        stops = [stop.end() for stop in re.finditer(r"[.,?\n](?!\d)|[고데]\s", text[: amount.start])]
        for stop in reversed([0, *stops]):
            if near := [label for label in labels if label.start >= stop]:
                only_total = all(label.kind == "total" for label in near)
                return labels if only_total else near
        return []

    def _trailing(self, amount: AmountMention, *, labelled: bool) -> list[Label]:
        """Labels after the amount: "5만원(급여)", "5만원짜리 주사"."""
        found: list[Label] = []
        end = amount.end
        for label in (label for label in self._labels if label.start >= amount.end):
            gap = self._said.text[end : label.start].strip()
            after = self._said.text[label.end :].replace(" ", "")
            closes = re.match(r"[가-힣]{0,5}\)", self._said.after(label.end))
            if not (
                (gap == "(" and closes)
                or gap == "짜리"
                or (gap in ("이", "은", "는", "가") and label.kind in CLASSES)
                or (gap in ("이", "은", "가", "는") and self._is_predicate(label, amount, after))
                or (found and not gap)
                or (not (labelled or gap or self._bill.lines) and not self._heads_next(amount, after))
            ):
                break
            found.append(label)
            end = self._from = label.end
        return found

    def _is_predicate(self, label: Label, amount: AmountMention, after_label: str) -> bool:
        """True of MRI in "비급여 중 60만원이 MRI예요"."""
        named = label.kind in ITEMS or label.kind in ("topic", "pharmacy")
        among = re.search("(?:중에?서?|가운데)$", self._said.before(amount.start))
        return bool(named and among and not re.match(r"[가-힣]?\d|포함|제외", after_label))

    def _heads_next(self, amount: AmountMention, after_label: str) -> bool:
        """True of 약값 in "진료비 3만원 약값 2만원", and not of 급여 in "3만원 급여 2만원 비급여"."""
        last = max(self._labels, key=lambda label: label.start)
        closes_list = not find_amounts(self._said.text[last.end :], spoken=True)
        named = re.search("[비료값][은는이가]?$", self._said.text[: amount.start].rstrip())
        return bool(re.match(r"[은는이가]?\d", after_label) and (named or not closes_list))

    def _line(self, labels: list[Label], amount: AmountMention) -> Line:
        line = line_of(self._said, labels, amount.start, amount.won)
        kinds = {label.kind for label in labels}
        items = {ITEMS[kind] for kind in kinds if kind in ITEMS}
        # In "도수치료랑 주사 20만원" one amount covers things with different rules.
        if len(items) > 1 or (not items and ("specials" in kinds and not line.cost)):
            self._bill.unread.append("항목별 금액")
        if any(label.kind == "covered" and self._said.text[: label.start].endswith("비") for label in labels):
            self._bill.unread.append("급여인지 비급여인지")
        if line.cost in (Cost.MRI, Cost.INJECTION) and not any(
            each.kind in ("uncovered", "specials") for each in self._labels
        ):
            self._bill.assumptions.append(f"{line.name} 비용은 비급여로 보았습니다.")
        return line

    def _repeated(self, line: Line, start: int, amount: AmountMention, lead: str, tail: str) -> Line:
        """Applies "회당 10만원씩 5번", "5회에 50만원" and a room's "하루 20만원"."""
        each = bool(
            re.search(r"(?:회당|번에|부위당|[1한]회에?|각각?|매번)[가-힣]{0,5}$", lead)
            or tail.startswith(("씩", "짜리"))
        )
        if line.cost is Cost.ROOM:
            daily = tail.startswith("씩") or re.search("(?:하루|1일|일당|1박)에?당?[가-힣]{0,6}$", lead)
            if daily and not self._stay_days:
                self._bill.unread.append("입원일수")
            self._said.take("1일(?=에?당?_)|1박")
            return replace(line, won=amount.won * (self._stay_days or 1)) if daily else line
        following = next(
            (found.start + amount.end for found in find_amounts(self._said.unused[amount.end :], spoken=True)), None
        )
        counts = [
            found
            for found in self._said.find(_TIMES)
            if found.start >= start and (following is None or found.start < amount.end + 4)
        ]
        many = [found for found in counts if count_of(found.match[1]) > 1]
        for found in counts if len(many) <= 1 else ():
            self._said.use(found.start, found.end)
        if not many and line.cost is Cost.MRI and re.search(_TWO_PARTS, lead):
            return replace(line, times=2)
        if not many and following is None and (tail.startswith("씩") or lead.endswith("각각")):
            self._bill.unread.append("같은 금액을 낸 횟수")
        if len(many) != 1:
            return line
        times = count_of(many[0].match[1])
        if many[0].match[0].endswith("대"):  # injections of one sitting
            return replace(line, won=amount.won * times) if each else line
        if re.match(r"[,+]|[과와]|이랑", tail) and following is not None and lead.endswith("("):
            return line  # each time's amount is listed
        if not each and line.cost not in ITEMS.values():
            self._bill.unread.append("회차별 금액")
        elif not each:
            if "total" not in {label.kind for label in self._priced} and not re.search("[회번위]에$", lead):
                self._bill.unread.append("금액이 1회분인지 합계인지")
            self._bill.assumptions.append(f"{times}회의 비용이 매번 같다고 보았습니다.")
        return replace(line, times=times, won=amount.won if each else amount.won // times)

    def finish(self) -> Bill:
        bill = self._bill
        if self._total:
            self._add_rest_of(self._total)
        for part in self._parts_ahead if not self._total else ():
            self._take_out_of(bill.lines, part)
        if any(label.kind == "national" and label not in self._priced for label in self._labels):
            bill.unread.append("공단부담금")
        if any(ITEMS[label.kind] is not line.cost for label in self._paid_for for line in bill.lines):
            bill.unread.append("앞서 받은 보험금이 어느 치료의 것인지")
        if not bill.lines:
            bill.lines = unpriced_lines(self._said, self._labels)
            return bill
        stated = {found.match[1] for found in self._said.find("(?:전부|모두|둘다|셋다|전액|다)(비?급여)", whole=True)}
        spare = {CLASSES[label.kind] for label in self._labels if label.kind in CLASSES and label not in self._priced}
        if len(stated) == 1 or (len(spare) == 1 and all(line.cost is None for line in bill.lines)):
            cost = Cost(stated.pop()) if len(stated) == 1 else spare.pop()
            plain = (None, Cost.MRI, Cost.INJECTION) if cost is Cost.COVERED else (None,)
            bill.lines = [replace(line, cost=cost) if line.cost in plain else line for line in bill.lines]
        self._check_unpriced_items()
        if self._refund:
            self._take_refund()
        self._keep_the_part_asked()
        return bill

    def _keep_the_part_asked(self) -> None:
        """In "급여 100만원, 비급여 200만원인데 급여만 계산하면?" the rest of the bill is background."""
        lines = self._bill.lines
        for label in self._labels:
            after = self._said.after(label.end)
            if (
                label in self._priced
                or label.start < lines[-1].position
                or not re.match(words()["asks_for_part"], after)
            ):
                continue
            cost = (CLASSES | ITEMS).get(label.kind)
            kept = [line for line in lines if line.cost is cost] if cost else [line for line in lines if line.pharmacy]
            if label.kind == "total" or len(kept) == len(lines):
                continue
            named = self._said.text[label.start : label.end]
            # A prescription may share its visit's deductible, and 비급여 may or may not mean the special items too.
            mixed = any(line.cost not in CLASSES.values() for line in lines) and cost in CLASSES.values()
            several = len({line.name for line in kept}) > 1 and cost in ITEMS.values()
            if (
                not (cost and kept)
                or several
                or (mixed and cost is Cost.UNCOVERED)
                or any(not line.cost for line in lines)
            ):
                self._bill.unread.append(f"{named}만의 보험금")
            else:
                self._bill.lines = kept
                self._bill.assumptions.append(f"{named} 부분만 계산했습니다.")

    def _add_rest_of(self, total: Line) -> None:
        lines = self._bill.lines
        if lines and self._said.turn(total.position) > self._said.turn(lines[-1].position):
            lines.clear()
        rest = (total.won or 0) - self._national - sum((line.won or 0) * line.times for line in lines)
        others = [
            label
            for label in self._labels
            if label.kind in CLASSES and self._said.before(label.start).endswith(("나머지", "나머지는", "나머지가"))
        ]
        if not lines or (rest > 0 and others):
            lines.append(replace(total, won=rest, cost=CLASSES[others[0].kind] if others else total.cost))
        elif rest > 0 and (self._divided or self._parts_ahead):
            whole_class = lines[0].cost if len(lines) == 1 and not lines[0].name else None
            other = {Cost.COVERED: Cost.UNCOVERED, Cost.UNCOVERED: Cost.COVERED}
            lines.append(replace(total, won=rest, cost=other.get(whole_class) if whole_class else None))
            self._said.take("그중")
        elif rest:
            self._bill.unread.append("총액과 항목별 금액의 차이")

    def _check_unpriced_items(self) -> None:
        """An item with its own rules and no amount may be hiding inside another amount."""
        costs = {line.cost for line in self._bill.lines}
        for label in self._labels:
            if label.kind == "uncovered" and label not in self._priced and costs == {Cost.COVERED}:
                self._bill.unread += ["비급여 금액"] * bool(re.match("[은는도가]", self._said.after(label.end)))
            if label in self._priced or not costs - {Cost.COVERED, *ITEMS.values()}:
                continue
            if label.subject or (label.kind in ITEMS and ITEMS[label.kind] not in costs):
                self._bill.unread.append(f"{self._said.text[label.start : label.end]} 금액")

    def _take_refund(self) -> None:
        covered = [at for at, line in enumerate(self._bill.lines) if line.cost is Cost.COVERED]
        if len(covered) != 1 or (self._bill.lines[covered[0]].won or 0) < self._refund:
            self._bill.unread.append("상한제 환급액")
            return
        line = self._bill.lines[covered[0]]
        self._bill.lines[covered[0]] = replace(
            line, name="상한제 환급액을 뺀 본인부담금", won=(line.won or 0) - self._refund
        )
