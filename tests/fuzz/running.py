"""Tries inputs on a target. Input number n of a seed is always the same."""

import signal
import traceback
from dataclasses import dataclass
from random import Random

from tests.fuzz.targets import TARGETS

HANG_SECONDS = 10  # of processor time, so that a busy machine is not taken for a hang


class Hang(BaseException):
    """Not an Exception, which a parser might catch."""


@dataclass(frozen=True)
class Fault:
    place: str
    report: str


def attempt(target, seed, number):
    make, read = TARGETS[target]
    given = make(Random(f"{target} {seed} {number}"))
    handler = signal.signal(signal.SIGVTALRM, _interrupt)
    signal.setitimer(signal.ITIMER_VIRTUAL, HANG_SECONDS)
    try:
        read(given)
    except (Exception, Hang) as error:
        frames = traceback.extract_tb(error.__traceback__)
        last = [each for each in frames if "/lib/" not in each.filename and each.name != "_interrupt"][-1]
        return Fault(f"{type(error).__name__} at {last.filename}:{last.lineno}", f"{traceback.format_exc()}{given!r}")
    finally:
        signal.setitimer(signal.ITIMER_VIRTUAL, 0)
        signal.signal(signal.SIGVTALRM, handler)
    return None


def _interrupt(number, frame):
    raise Hang
