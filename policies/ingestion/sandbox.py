"""Runs parsing in child processes, so that a crash, a hang or a memory bomb costs one file and nothing else.

Children are kept between calls because starting one costs more than reading a short file. They are plain subprocesses
because the worker is a daemon, which may not use `multiprocessing`. One call at a time runs in each, as PDFium needs.
"""

import atexit
import logging
import os
import pickle
import queue
import subprocess
import sys
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from typing import IO, Any, TypeVar, cast

import psutil

from common.outages import Outage
from common.refusal import Refusal

T = TypeVar("T")
Progress = Callable[..., None]

PROCESSES = 2
MEMORY_LIMIT = 2 * 1024**3
_KEEP_BELOW = 400 * 1024**2  # an idle child larger than this is replaced
_CHECK_SECONDS = 0.1

logger = logging.getLogger(__name__)


class Failure(Refusal):
    """The fault may be ours rather than the file's."""


class _Child:
    def __init__(self) -> None:
        self.process = subprocess.Popen(
            [sys.executable, "-P", "-m", "policies.ingestion.sandbox_child"],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            env={**os.environ, "PYTHONPATH": os.pathsep.join(os.path.abspath(path) for path in sys.path)},  # noqa: PTH100
        )
        self.requests = cast(IO[bytes], self.process.stdin)
        self.replies: queue.SimpleQueue[tuple[str, Any]] = queue.SimpleQueue()
        threading.Thread(target=self._listen, daemon=True).start()

    def _listen(self) -> None:
        with cast(IO[bytes], self.process.stdout) as stream, suppress(EOFError, pickle.UnpicklingError):
            while True:
                self.replies.put(pickle.load(stream))
        self.replies.put(("died", None))

    def call(self, request: bytes, seconds: float, memory: int, progress: Progress | None) -> tuple[str, Any]:
        with suppress(OSError):  # if it has died, the listener says so
            pickle.dump(request, self.requests)
            self.requests.flush()
        heard = checked = time.monotonic()
        while True:
            with suppress(queue.Empty):
                kind, value = self.replies.get(timeout=_CHECK_SECONDS)
                if kind != "progress":
                    return kind, value
                if progress:
                    progress(*value)
                heard = time.monotonic()
            now = time.monotonic()
            if now - heard > seconds:
                return "hung", None
            if now - checked > _CHECK_SECONDS:
                checked = now
                if self.memory() > memory:
                    return "swelled", None

    def memory(self) -> int:
        try:
            return int(psutil.Process(self.process.pid).memory_info().rss)
        except psutil.Error:
            return 0

    def stop(self) -> None:
        if self.process.poll() is None:
            with suppress(psutil.Error):
                for helper in psutil.Process(self.process.pid).children(recursive=True):
                    helper.kill()
            self.process.kill()
            self.process.wait()
        with suppress(OSError):
            self.requests.close()


_FAILURES = {
    "died": ("parser_crashed", "파일을 읽던 중 읽기 프로그램이 멈췄습니다. 파일을 다시 내려받아 올려 주세요."),
    "hung": ("parser_timeout", "파일을 읽는 데 너무 오래 걸려 중단했습니다. 파일을 나누어 올려 주세요."),
    "swelled": ("parser_memory", "파일을 읽는 데 메모리가 너무 많이 들어 중단했습니다. 파일을 나누어 올려 주세요."),
    "error": ("parser_error", "파일을 해석하다 오류가 났습니다. 같은 일이 되풀이되면 관리자에게 파일을 보내 주세요."),
}
_idle: queue.LifoQueue[_Child] = queue.LifoQueue()
_slots = threading.BoundedSemaphore(PROCESSES)


def run(
    function: Callable[..., T],
    *args: object,
    seconds: float,
    memory: int = MEMORY_LIMIT,
    progress: Progress | None = None,
) -> T:
    """Call a module-level function in a child. `seconds` bounds the time between reports of progress.

    With `progress`, the function gets a keyword argument of that name.
    """
    request = pickle.dumps((function, args, progress is not None, seconds))
    with _slots:
        child, kind = _take_child(), "interrupted"
        try:
            kind, value = child.call(request, seconds, memory, progress)
        finally:
            if kind in ("result", "refusal") and child.memory() < _KEEP_BELOW:
                _idle.put(child)
            else:
                child.stop()
    if kind == "result":
        return cast(T, value)
    if kind == "refusal":
        raise Refusal(*value)
    if kind == "outage":
        raise Outage(*value)
    logger.error("%s: parser %s\n%s", function.__name__, kind, value or "")
    raise Failure(*_FAILURES[kind])


def _take_child() -> _Child:
    with suppress(queue.Empty):
        while (child := _idle.get_nowait()).process.poll() is not None:
            child.stop()
        return child
    return _Child()


@atexit.register
def stop_idle() -> None:
    with suppress(queue.Empty):
        while True:
            _idle.get_nowait().stop()
