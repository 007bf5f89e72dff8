"""Where higher apps hear that what answers rest on has changed. They register in `AppConfig.ready()`."""

from collections.abc import Collection

from common.hooks import Hook
from knowledge.models import Correction, Rule
from policies.models import Edition

# All are called in the transaction that is open.

# The rules of these coverages, by key, changed: for one agency (its id), or for everyone (None).
rules_changed: Hook[[Edition, Collection[str], int | None], None] = Hook()

# A platform expert should look at this coverage, for the reason given, and at the correction if there is one.
rule_doubted: Hook[[Rule, str, Correction | None], None] = Hook()

# Each of these disease names was added, removed, or given other codes.
names_changed: Hook[[Collection[str]], None] = Hook()
