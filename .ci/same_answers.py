"""Fails unless two outputs of `ask --batch` agree on every status, verdict and amount."""

import json
import sys
from pathlib import Path


def outcomes(path: str) -> dict[str, list[object]]:
    answers = map(json.loads, Path(path).read_bytes().splitlines())
    return {each["id"]: [each[name] for name in ("status", "verdict", "amount_won")] for each in answers}


first, second = map(outcomes, sys.argv[1:])
differing = sorted(key for key in first | second if first.get(key) != second.get(key))
for key in differing:
    print(f"{key}: {first.get(key)} against {second.get(key)}")
print(f"{len(differing)} of {len(first)} answers differ.")
sys.exit(bool(differing) or not first)
