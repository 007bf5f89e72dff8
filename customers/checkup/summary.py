"""All that planners learn of a consumer before one of them is picked."""

from typing import Any

from dateutil.relativedelta import relativedelta

from customers.coverage import analyse
from customers.models import Customer, Status

_PREMIUM_BAND = 50_000


def anonymous_summary(customer: Customer) -> dict[str, Any]:
    """No insurer, product, date or health detail; and no needed amount, which would give away the income."""
    analysis = analyse(customer)
    age = relativedelta(analysis.on, customer.birth_date).years if customer.birth_date else None
    band = analysis.monthly_premium_won // _PREMIUM_BAND * _PREMIUM_BAND
    return {
        "decade": None if age is None else age // 10 * 10,
        "sex": customer.get_sex_display(),
        "contracts": customer.contracts.filter(status=Status.ACTIVE).count(),
        "premium_below_won": band + _PREMIUM_BAND
        if analysis.monthly_premium_won and not analysis.premiums_unknown
        else None,
        "rows": [
            {"name": row.name, "held_won": row.total_won, "state": row.state, "state_name": row.state_name}
            for row in analysis.rows
        ],
    }
