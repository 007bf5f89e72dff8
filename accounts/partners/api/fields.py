from typing import Any

from rest_framework import serializers

_LARGEST_ID = 2**53 - 1  # what JavaScript holds exactly, and no database refuses


class IdField(serializers.IntegerField):
    def __init__(self, **kwargs: Any) -> None:
        super().__init__(min_value=1, max_value=_LARGEST_ID, **kwargs)
