"""The lines of one contract to its entry."""

import re
from collections.abc import Sequence
from datetime import date
from typing import Any

from dateutil.relativedelta import relativedelta

from customers.entries import ContractEntry, ExcludedPart, RiderEntry
from customers.importing.parsing.found import FoundContract, Remark, Remarks
from customers.importing.parsing.lines import Line
from customers.importing.parsing.values import Term, Unreadable, monthly, quoted, read_term
from customers.importing.parsing.words import squeeze, words

_LEAST_PREMIUM = 1000
_EXCLUDED_FOR = re.compile(
    r"(.+?)[\s(:]*(전기간|전 기간|\d{1,2}년|~? ?\d{4}[-./]\d\d?[-./]\d\d?)(?:간|까지)?(?: ?부담보)?\)?"
)


def agreed(lines: Sequence[Line], name: str, remarks: Remarks) -> Any:
    """The value of a field that all the lines share, wherever it is written."""
    stated = [line for line in lines if name in line.values]
    for line in stated[1:]:
        if squeeze(str(line.values[name])) != squeeze(str(stated[0].values[name])):
            title = words()["headers"][name][0]
            remarks.problems.append(Remark(line.place, f"{title}: {stated[0].place}의 값과 다릅니다. 맞춰 주세요."))
    return stated[0].values[name] if stated else None


class ContractLines:
    def __init__(self, lines: Sequence[Line], born: date | None, today: date, remarks: Remarks) -> None:
        self.lines, self.born, self.today, self.remarks = lines, born, today, remarks
        self.place = lines[0].place
        self.riders = [line for line in lines if "rider" in line.values]
        starts = [line.values["term"].starts_on for line in lines if "term" in line.values]
        self.start: date | None = self._agreed("contract_date") or min(filter(None, starts), default=None)
        cycle = self._agreed("cycle")
        self.months: int = 1 if cycle is None else cycle

    def found(self) -> FoundContract:
        self._check_riders()
        if self.start is None:
            self._note("계약일이 없습니다. 계약일을 알아야 약관을 고르고 면책·감액 기간을 계산할 수 있습니다.")
        terms = self._all("term")
        ends = [self._end(term) for term in terms if not term.renewing]
        paid = [self._end(term) for term in self._all("paying") if term != Term()]
        statuses = self._all("status") if "status" in self.lines[0].values else []
        entry = ContractEntry(
            insurer=self._first("insurer"),
            product=self._first("product"),
            number=self._first("number") or None,
            contract_date=self.start,
            status="active" if "active" in statuses else next(iter(statuses), None),
            expires_on=max(filter(None, ends)) if ends and all(ends) else None,
            monthly_premium_won=self._premium(),
            pays_until=max(filter(None, paid), default=None),
            reinstated_on=self._agreed("reinstated_on"),
            renewed_on=self._agreed("renewed_on"),
            renews_on=min(self._all("renews_on"), default=self._renewal(terms[0]) if len(set(terms)) == 1 else None),
            excluded_parts=self._excluded_parts() or None,
            riders=tuple(map(self._rider, self.riders)) or None,
        )
        return FoundContract(entry, self.place)

    def _rider(self, line: Line) -> RiderEntry:
        def own(name: str) -> Any:
            """A column such as 상태 is the contract's, unless its rows differ."""
            return line.values.get(f"rider_{name}", line.values.get(name) if self._varies(name) else None)

        term, start = own("term"), line.values.get("rider_start")
        return RiderEntry(
            name=line.values["rider"],
            insured_won=line.values.get("insured"),
            monthly_premium_won=monthly(own("premium"), self.months),
            status=own("status"),
            starts_on=start if start != self.start else None,
            expires_on=self._end(term, start) if term and not term.renewing else None,
            renews_on=own("renews_on") or (self._renewal(term, start) if term else None),
        )

    def _check_riders(self) -> None:
        seen: dict[str, Line] = {}
        for line in self.lines:
            if "rider" not in line.values:
                if "insured" in line.values:
                    self.remarks.problems.append(Remark(line.place, "가입금액만 있습니다. 담보명을 적어 주세요."))
                continue
            name = line.values["rider"]
            if (earlier := seen.setdefault(squeeze(name), line)) is not line:
                fix = "한 행을 지우거나, 다른 담보라면 이름을 구별해 주세요."
                self.remarks.problems.append(Remark(line.place, f"{quoted(name)}: {earlier.place}에도 있습니다. {fix}"))

    def _premium(self) -> int | None:
        if (yearly := self._agreed("yearly_premium")) is not None and not self._all("premium"):
            return monthly(yearly, 12)
        won, stated = self._agreed("contract_premium"), self._all("premium")
        if won is None and stated:
            won = sum(stated) if self._varies("premium") else stated[0]
            if self._varies("premium"):
                self._note("행마다 보험료가 달라 담보별 보험료로 보고 더했습니다.")
            if 0 < won < _LEAST_PREMIUM:
                fix = "머리글에 ‘(천원)’이나 ‘(만원)’처럼 단위를 적어 주세요."
                self.remarks.problems.append(Remark(self.place, f"계약의 보험료가 {won}원으로 읽힙니다. {fix}"))
        elif won is None and self.riders and len(each := self._all("rider_premium")) == len(self.riders):
            won = sum(each)
        return monthly(won, self.months)

    def _excluded_parts(self) -> tuple[ExcludedPart, ...]:
        parts = {}
        for line in self.lines:
            for written in re.split(r"[,;]\s*(?![^()]*\))", line.values.get("excluded_parts", "")):
                try:
                    if written and squeeze(written) not in ("x", "n", "무"):
                        parts[squeeze(written)] = self._excluded_part(written)
                except Unreadable as error:
                    self.remarks.problems.append(Remark(line.place, f"부담보 {quoted(written)}: {error}"))
        return tuple(parts.values())

    def _excluded_part(self, written: str) -> ExcludedPart:
        found = _EXCLUDED_FOR.fullmatch(written)
        if found is None:
            raise Unreadable("부위와 기간을 ‘갑상선 5년’이나 ‘위 전기간’처럼 적어 주세요.")
        if found[2].startswith("전"):
            return ExcludedPart(found[1])
        term = read_term(found[2].lstrip("~ "))
        end = term.end(self.start, self.born)
        return ExcludedPart(found[1], end - relativedelta(days=1) if end and term.years else end)

    def _end(self, term: Term, start: date | None = None) -> date | None:
        try:
            return term.end(start or self.start, self.born)
        except Unreadable as error:
            self._note(f"만기·납입 기간: {error}")
            return None

    def _renewal(self, term: Term, start: date | None = None) -> date | None:
        start = start or self.start
        if not (term.renewing and term.years and start):
            return None
        passed = relativedelta(self.today, start).years // term.years
        return start + relativedelta(years=(passed + 1) * term.years)

    def _all(self, name: str) -> list[Any]:
        return [line.values[name] for line in self.lines if name in line.values]

    def _first(self, name: str) -> str:
        return next(iter(self._all(name)), "")

    def _varies(self, name: str) -> bool:
        stated = self._all(name)
        # Written once on a later row, a value is that rider's.
        return len(set(stated)) > 1 or (name == "status" and bool(stated) and name not in self.lines[0].values)

    def _agreed(self, name: str) -> Any:
        return agreed(self.lines, name, self.remarks)

    def _note(self, text: str) -> None:
        self.remarks.notes.append(Remark(self.place, text))
