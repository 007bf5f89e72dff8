#!/usr/bin/env python3
import os
import sys
from importlib.util import find_spec
from pathlib import Path

if __name__ == "__main__":
    root = Path(__file__).resolve().parent
    if find_spec("django_q") is None and Path(sys.prefix).resolve() != (root / ".venv").resolve():
        # Started outside the virtual environment: `run` makes it if need be, and comes back here inside it.
        os.execv(sys.executable, [sys.executable, str(root / "run"), *(sys.argv[1:] or ["help"])])

    from insuregraph.cli import manage

    manage(sys.argv)
