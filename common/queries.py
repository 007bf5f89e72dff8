from collections.abc import Iterable

from django.db.models.expressions import RawSQL


def listed(ids: Iterable[int]) -> RawSQL:
    """For an `__in` lookup. Django prepares each value of a list apart, which is slow for a whole catalogue's ids."""
    return RawSQL(",".join(str(int(each)) for each in ids) or "NULL", ())
