from typing import Any

from django.core.management.base import BaseCommand, CommandError

from insuregraph.operations.doctor import State, examine


class Command(BaseCommand):
    help = "Say what is configured, what is missing and what does not work. Outside services are not called."

    def handle(self, *args: Any, **options: Any) -> None:
        broken = 0
        for subject, state, detail in examine():
            self.stdout.write(f"[{state}] {subject}: {detail}")
            broken += state is State.BROKEN
        if broken:
            raise CommandError(f"고쳐야 할 것이 {broken}가지 있습니다.")
