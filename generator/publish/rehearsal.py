"""All that a build would make, tried in another process so that the preview never waits for it."""

import multiprocessing
import os
import signal
from contextlib import suppress
from dataclasses import replace
from multiprocessing.connection import Connection

from ..reading.problems import Place, Problem, Problems
from .survey import Job, Survey

Task = Job | Survey  # a survey stands for the home page


class Rehearsal:
    def __init__(self) -> None:
        self._waiting: dict[str, Task] = {}
        self._running: tuple[str, Task] | None = None
        self._found: dict[str, list[Problem]] = {}
        self._worker: Connection | None = None

    @property
    def problems(self) -> list[Problem]:
        return [problem for found in self._found.values() for problem in found]

    def plan(self, survey: Survey) -> None:
        """Call after every save. What it changed is tried first."""
        jobs = [replace(job, work=None) for job in survey.jobs]  # small enough to send at once
        tasks: dict[str, Task] = {job.key: job for job in jobs}
        tasks[survey.home_key] = replace(survey, jobs=jobs)
        self._found = {key: found for key, found in self._found.items() if key in tasks}
        # A failure may have come of a file that was being saved, so it is tried again.
        wanted = {key: task for key, task in tasks.items() if self._found.get(key) != []}
        self._waiting = dict(sorted(wanted.items(), key=lambda item: item[0] in self._waiting))
        self._running = self._running and ("", self._running[1])

    def advance(self) -> None:
        """Take in a finished task's problems and start the next task, without waiting."""
        worker = self._worker = self._worker or _start()
        try:
            if self._running and worker.poll():
                self._finish(worker.recv())
            if self._waiting and not self._running:
                key = next(iter(self._waiting))
                self._running = key, self._waiting.pop(key)
                worker.send(self._running[1])
        except (EOFError, OSError):
            assert self._running
            task, self._worker = self._running[1], None
            place = Place(str(task.source.path if isinstance(task, Job) else task.setting.folder))
            self._finish([Problem(place, "checking this stopped short. Run: bentcoin build")])

    def _finish(self, problems: list[Problem]) -> None:
        if self._running and self._running[0]:  # no key: a save came while it ran
            self._found[self._running[0]] = problems
        self._running = None


def _start() -> Connection:
    context = multiprocessing.get_context("spawn")  # the server's threads make forking unsafe
    ours, theirs = context.Pipe()
    context.Process(target=_work, args=(theirs,), daemon=True).start()
    theirs.close()
    return ours


def _work(server: Connection) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if hasattr(os, "nice"):
        os.nice(10)
    from .lessons import front_files, make

    with suppress(EOFError, ConnectionError):  # the server has stopped
        while True:
            task, problems = server.recv(), Problems()
            if isinstance(task, Job):
                problems.attempt(make, task)
            else:
                problems.attempt(front_files, task, {})
            server.send(problems.found)
