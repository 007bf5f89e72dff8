"""Where higher apps join an edition's life. They register in `AppConfig.ready()`."""

from collections.abc import Callable
from dataclasses import dataclass

from common.hooks import Hook
from policies.models import Edition, Job
from policies.structure.tree import Tree


@dataclass(frozen=True, slots=True)
class Fact:
    """A line of an edition's quality report."""

    key: str  # its name in `ingest --json`
    label: str
    value: int | str


# A policy has been read and its tree will follow: the moment to start whatever is slow to start.
tree_expected: Hook[[], None] = Hook()

# The clause tree is committed. The third argument announces a stage by its Korean name. A new edition is shown only
# after every receiver has returned. A killed job calls them again, so a second call must give the same result.
tree_saved: Hook[[Edition, Tree, Callable[[str], None]], None] = Hook()

# Insurer, product, version or audience changed; the clauses did not.
edition_changed: Hook[[Edition], None] = Hook()

# Its rows are about to go, in the transaction that is open. It may never have reached `tree_saved`.
edition_removed: Hook[[Edition], None] = Hook()

# Every file of the job has its outcome. Called once, in the transaction that says so.
job_finished: Hook[[Job], None] = Hook()

edition_facts: Hook[[Edition], list[Fact]] = Hook()
