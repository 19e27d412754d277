import io
import sys
import threading

import pytest

from bentcoin.publish import progress
from bentcoin.publish.workers import run_all


class Screen(io.StringIO):
    def __init__(self, is_terminal):
        super().__init__()
        self.is_terminal, self.changed = is_terminal, threading.Condition()

    def isatty(self):
        return self.is_terminal

    def write(self, text):
        with self.changed:
            super().write(text)
            self.changed.notify_all()

    def comes_to_show(self, text):
        with self.changed:
            return self.changed.wait_for(lambda: text in self.getvalue(), timeout=60)


@pytest.fixture
def screen(monkeypatch):
    def attach(quiet_seconds, is_terminal=True):
        monkeypatch.setattr(progress, "QUIET_SECONDS", quiet_seconds)
        monkeypatch.setattr(sys, "stderr", Screen(is_terminal))
        return sys.stderr

    return attach


def test_long_work_is_shown_during_a_step_and_then_wiped(screen):
    terminal = screen(0)
    with progress.shown("Reading"):
        assert terminal.comes_to_show("Reading (")
        steps = ["Building: 0 of 2 done", "Building: 1 of 2 done"]
        assert run_all(terminal.comes_to_show, steps, "Building") == [True, True]
    *_, said, wiped = filter(None, terminal.getvalue().split("\r"))
    assert wiped == " " * len(said.rstrip())


def test_short_work_shows_nothing(screen):
    terminal = screen(3600)
    with progress.shown("Reading"):
        run_all(str, range(30), "Building")
    assert not terminal.getvalue()


def test_a_pipe_gets_nothing(screen):
    pipe, threads = screen(0, is_terminal=False), threading.active_count()
    with progress.shown("Reading"):
        assert threading.active_count() == threads
        run_all(str, range(30), "Building")
    assert not pipe.getvalue()


def test_there_is_no_thread_while_workers_start(screen):
    terminal, threads = screen(0), threading.active_count()
    with progress.shown("Reading"):
        with progress.paused():
            assert threading.active_count() == threads
        progress.report("Saving")
        assert terminal.comes_to_show("Saving (")
    assert threading.active_count() == threads
