"""The guideline amounts for one person."""

from pathlib import Path
from typing import Any

import yaml
from django.utils.translation import gettext as _

from answers.contracts import analysis
from customers.models import Customer, Guideline
from policies.figures.money import write_won

_ROUNDED_TO_WON = 1_000_000


def guidelines_for(customer: Customer) -> list[analysis.Guideline]:
    age, dependants = customer.insurance_age, bool(customer.married or customer.children)
    fitting = [
        _amount(row, customer)
        for row in Guideline.objects.filter(enabled=True, sex__in=("", customer.sex))
        # With no birth date, only what is advised from young adulthood on.
        if (row.from_age <= 19 <= row.to_age if age is None else row.from_age <= age <= row.to_age)
        and (dependants or not row.with_dependants)
    ]
    return list({each.code: each for each in sorted(fitting, key=lambda each: each.won)}.values())


def _amount(row: Guideline, customer: Customer) -> analysis.Guideline:
    by_income = int((customer.annual_income_won or 0) * row.income_years) // _ROUNDED_TO_WON * _ROUNDED_TO_WON
    basis = _("기본 금액 {won}").format(won=write_won(row.base_won))
    if by_income > row.base_won:
        basis = _("연 소득의 {years:g}배").format(years=float(row.income_years))
    if for_children := row.per_child_won * (customer.children or 0):
        basis += _(" + 자녀 1명당 {won}").format(won=write_won(row.per_child_won))
    return analysis.Guideline(row.code, max(row.base_won, by_income) + for_children, basis, row.reason)


def seed_guidelines(**_signal: Any) -> None:
    if not Guideline.objects.exists():
        rows = yaml.safe_load(Path(__file__).with_suffix(".yaml").read_text("utf-8"))
        Guideline.objects.bulk_create(Guideline(**row) for row in rows)
