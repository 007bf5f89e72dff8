"""The other end of `sandbox`: takes calls on standard input and answers on standard output."""

import faulthandler
import gc
import os
import pickle
import queue
import signal
import sys
import threading
import traceback
from contextlib import suppress
from typing import IO, Any

from common.outages import outage_behind
from common.refusal import Refusal

_GRACE_SECONDS = 30


class _Parent:
    def __init__(self, replies: IO[bytes]) -> None:
        self.replies = replies
        self.lock = threading.Lock()  # OCR reports from several threads
        self.seconds = 0.0

    def send(self, kind: str, value: Any) -> None:
        reply = pickle.dumps((kind, value), pickle.HIGHEST_PROTOCOL)
        with self.lock:
            self.replies.write(reply)
            self.replies.flush()

    def progress(self, *report: object) -> None:
        self.wind_watchdog()
        self.send("progress", report)

    def wind_watchdog(self) -> None:
        """If the parent is killed while C code hangs here, nothing else would end this process."""
        faulthandler.dump_traceback_later(self.seconds + _GRACE_SECONDS, exit=True)

    def serve(self, request: bytes) -> None:
        try:
            function, args, wants_progress, self.seconds = pickle.loads(request)
            self.wind_watchdog()
            self.send("result", function(*args, **({"progress": self.progress} if wants_progress else {})))
        except Refusal as refusal:
            self.send("refusal", (refusal.code, refusal.message))
        except MemoryError:
            self.send("swelled", None)
        except Exception as error:
            if outage := outage_behind(error):
                self.send("outage", (outage.code, outage.message))
            else:  # it is logged, so without its message, which may quote the file
                self.send("error", "".join([*traceback.format_tb(error.__traceback__), type(error).__name__]))
        faulthandler.cancel_dump_traceback_later()


def _listen(requests: queue.SimpleQueue[bytes]) -> None:
    with suppress(EOFError, pickle.UnpicklingError):
        while True:
            requests.put(pickle.load(sys.stdin.buffer))
    os._exit(0)  # the parent is gone


def main() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is the parent's to handle
    gc.set_threshold(100_000)  # parsing makes millions of small objects and hardly any cycles
    parent = _Parent(os.fdopen(os.dup(sys.stdout.fileno()), "wb"))
    os.dup2(sys.stderr.fileno(), sys.stdout.fileno())  # whatever a library prints must not mix with replies
    requests: queue.SimpleQueue[bytes] = queue.SimpleQueue()
    threading.Thread(target=_listen, args=[requests], daemon=True).start()
    while True:
        parent.serve(requests.get())


if __name__ == "__main__":
    main()
