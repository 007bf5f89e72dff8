import runpy
import sys


def settings_with(monkeypatch, **variables):
    for name, value in variables.items():
        monkeypatch.setenv(f"INSUREGRAPH_{name}", value)
    return runpy.run_path(sys.modules["insuregraph.settings.accounts"].__file__)
