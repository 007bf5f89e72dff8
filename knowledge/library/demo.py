from pathlib import Path

import yaml

from knowledge.library.actions import add_reference
from knowledge.library.models import Reference


def load_demo_library() -> int:
    """Adds the fictional references that are missing, and tells how many."""
    entries = yaml.safe_load((Path(__file__).parent / "data" / "demo.yaml").read_text("utf-8"))
    added = 0
    for key, entry in entries.items():
        body = list(enumerate(entry.pop("pages"), 1))
        added += add_reference(None, Reference(**entry, origin=f"demo:{key}"), body)[1]
    return added
