"""Benefits as 신용정보원 lists them, for both MyData and CODEF."""

from collections.abc import Sequence

from customers.entries import RiderEntry

_DEATH_BY_DISEASE, _DEATH_BY_INJURY = "A1100", "A1300"


def without_twins(benefits: Sequence[RiderEntry]) -> tuple[RiderEntry, ...]:
    """One 일반사망 benefit is listed twice, for disease and for injury, and pays once."""
    general = {(each.name, each.insured_won) for each in benefits if each.standard_code == _DEATH_BY_DISEASE}
    return tuple(
        each
        for each in benefits
        if each.standard_code != _DEATH_BY_INJURY or (each.name, each.insured_won) not in general
    )
