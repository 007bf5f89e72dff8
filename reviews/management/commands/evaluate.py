from collections import Counter
from typing import Any

from django.core.management.base import BaseCommand, CommandError

from reviews.cases import Result, evaluate
from reviews.models import Review


class Command(BaseCommand):
    help = "Ask every reviewed question again under today's rules. Fails if a planner would be shown a wrong answer."

    def handle(self, *args: Any, **options: Any) -> None:
        counts: Counter[Result] = Counter()
        for outcome in evaluate(Review.objects.all()):
            counts[outcome.result] += 1
            if outcome.result is not Result.RIGHT:
                self.stdout.write(f"review {outcome.review}: {outcome.result} {outcome.detail}".rstrip())
        self.stdout.write(f"{counts.total()} cases: " + ", ".join(f"{counts[each]} {each}" for each in Result))
        if counts[Result.WRONG]:
            raise CommandError(f"{counts[Result.WRONG]} reviewed answers would now be wrong.")
