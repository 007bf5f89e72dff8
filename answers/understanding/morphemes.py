from functools import cache
from threading import Lock

from kiwipiepy import Kiwi

_loading = Lock()


def kiwi() -> Kiwi:
    """Loaded on first use, once per process: it takes seconds and hundreds of megabytes."""
    with _loading:
        return _load()


@cache
def _load() -> Kiwi:
    return Kiwi(num_workers=1, load_multi_dict=False, load_typo_dict=False)
