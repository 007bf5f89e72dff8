"""How a lower app calls a higher one, which registers in `AppConfig.ready()`."""

from collections.abc import Callable
from typing import Generic, ParamSpec, TypeVar

P = ParamSpec("P")
R = TypeVar("R")


class Hook(Generic[P, R]):
    def __init__(self) -> None:
        self.receivers: list[Callable[P, R]] = []

    def register(self, receiver: Callable[P, R]) -> None:
        if receiver not in self.receivers:
            self.receivers.append(receiver)

    def __call__(self, *args: P.args, **kwargs: P.kwargs) -> list[R]:
        return [receiver(*args, **kwargs) for receiver in self.receivers]
