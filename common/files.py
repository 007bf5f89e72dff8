from typing import Any

from django.db import transaction


def delete_stored_file(instance: Any, **_signal: object) -> None:
    """A `post_delete` receiver for a row with a `file`, so that cascades leave nothing in storage."""
    if instance.file:
        storage, name = instance.file.storage, instance.file.name
        transaction.on_commit(lambda: storage.delete(name), robust=True)
