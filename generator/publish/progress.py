"""One line on a terminal that says how far long work has got. Short work shows nothing."""

import os
import sys
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager

QUIET_SECONDS = 2.0
_SECONDS_APART = 0.2


class _Line:
    """A thread keeps it up to date, as one step of the work may take many seconds."""

    def __init__(self, stage: str) -> None:
        self.stage, self._began, self._width = stage, time.monotonic(), 0

    def start(self) -> None:
        self._stopping = threading.Event()
        self._thread = threading.Thread(target=self._tick, daemon=True)
        self._thread.start()

    def stop(self) -> None:
        self._stopping.set()
        self._thread.join()
        if self._width:
            self._write("")

    def _tick(self) -> None:
        while not self._stopping.wait(_SECONDS_APART):
            if (seconds := time.monotonic() - self._began) >= QUIET_SECONDS:
                self._write(f"{self.stage} ({seconds:.0f} s)")

    def _write(self, text: str) -> None:
        sys.stderr.write(f"\r{text:{self._width}}\r")
        sys.stderr.flush()
        self._width = len(text)


_lines: dict[int, _Line] = {}  # by process, so that a forked worker has none


@contextmanager
def shown(stage: str) -> Iterator[None]:
    """Nothing else may be printed meanwhile."""
    if not sys.stderr.isatty():
        yield
        return
    _lines[os.getpid()] = line = _Line(stage)
    line.start()
    try:
        yield
    finally:
        _lines.pop(os.getpid()).stop()


@contextmanager
def paused() -> Iterator[None]:
    """For starting workers: a process with a thread cannot be forked safely."""
    if line := _lines.get(os.getpid()):
        line.stop()
    try:
        yield
    finally:
        if line:
            line.start()


def report(stage: str, done: int = 0, total: int = 1) -> None:
    if stage and (line := _lines.get(os.getpid())):
        line.stage = f"{stage}: {done} of {total} done" if total > 1 else stage
