from typing import Any

from django.core.management.base import BaseCommand

from reviews.cases import training_lines
from reviews.models import Review


class Command(BaseCommand):
    help = "Write every decided review as a masked JSON line for fine-tuning."

    def handle(self, *args: Any, **options: Any) -> None:
        for line in training_lines(Review.objects.all()):
            self.stdout.write(line)
