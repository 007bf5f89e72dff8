import re

import pytest

from tests.fuzz import running


@pytest.mark.parametrize(("target", "count"), [("structure", 5), ("figures", 100), ("questions", 10), ("imports", 30)])
def test_damaged_input_is_read_or_refused(target, count):
    assert [fault for number in range(count) if (fault := running.attempt(target, 1, number))] == []


@pytest.mark.parametrize(("read", "kind"), [(int, "ValueError"), (re.compile("(a+)+b").match, "Hang")])
def test_a_crash_or_a_hang_is_reported_with_its_input(monkeypatch, read, kind):
    monkeypatch.setattr(running, "HANG_SECONDS", 0.05)
    monkeypatch.setitem(running.TARGETS, "faulty", (lambda random: "a" * 60, read))
    fault = running.attempt("faulty", 1, 0)
    assert fault.place.startswith(kind)
    assert "a" * 60 in fault.report
