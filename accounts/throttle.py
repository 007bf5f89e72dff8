"""A rate limit that all processes share, because it is counted in the database."""

import math
from datetime import timedelta

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.models import RateWindow
from common.encryption import fingerprint
from common.refusal import Refusal


class Throttled(Refusal):
    def __init__(self, retry_after: int) -> None:
        wait = _("%d초") % retry_after if retry_after < 120 else _("%d분") % math.ceil(retry_after / 60)
        super().__init__("throttled", _("요청이 너무 잦습니다. %s 뒤에 다시 시도해 주세요.") % wait)
        self.retry_after = retry_after


@transaction.atomic
def limit(key: str, count: int, seconds: int) -> None:
    """Lets `count` calls through in the `seconds` after the first. A transaction that rolls back uncounts its call."""
    now = timezone.now()
    end = now + timedelta(seconds=seconds)
    window = RateWindow.objects.select_for_update().get_or_create(key=fingerprint(key), defaults={"ends_at": end})[0]
    if window.ends_at <= now:
        window.count, window.ends_at = 0, end
    if window.count >= count:
        raise Throttled(math.ceil((window.ends_at - now).total_seconds()))
    window.count += 1
    window.save()
