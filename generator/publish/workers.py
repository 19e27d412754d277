"""Running independent tasks on all cores."""

import gc
import os
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import TypeVar

from ..reading.problems import InputError, Problems
from . import progress

Task = TypeVar("Task")
Result = TypeVar("Result")

_MOST_WORKERS = 8


def cores() -> int:
    usable = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    return min(usable or 1, _MOST_WORKERS)


def run_all(
    work: Callable[[Task], Result], tasks: Sequence[Task], label: str = "", most: int | None = None
) -> list[Result]:
    """The results in order; or the problems of all the tasks, raised together."""
    return list(run_each(work, tasks, label, most))


def run_each(
    work: Callable[[Task], Result], tasks: Sequence[Task], label: str = "", most: int | None = None
) -> Iterator[Result]:
    """As `run_all`, with each result as it comes. Give `most` to spare memory."""
    problems = Problems()
    progress.report(label, 0, len(tasks))
    for done, outcome in enumerate(_outcomes(partial(_caught, work), tasks, most), 1):
        progress.report(label, done, len(tasks))
        if isinstance(outcome, InputError):
            problems.found += outcome.problems
        elif not problems.found:
            yield outcome
    problems.raise_any()


def _caught(work: Callable[[Task], Result], task: Task) -> Result | InputError:
    try:
        return work(task)
    except InputError as error:
        return error


def _outcomes(
    work: Callable[[Task], Result], tasks: Sequence[Task], most: int | None
) -> Iterator[Result]:
    workers = min(cores(), len(tasks), most or _MOST_WORKERS)
    if workers < 2:
        yield from map(work, tasks)
        return
    from concurrent.futures import ProcessPoolExecutor

    from ..render import figures  # noqa: F401 - loaded once here, for forked workers to inherit

    gc.freeze()
    pool = ProcessPoolExecutor(workers, initializer=_prepare, initargs=(bool(most),))
    try:
        with progress.paused():
            outcomes = pool.map(work, tasks)
        yield from outcomes
    finally:
        pool.shutdown(cancel_futures=True)


def _prepare(spares_memory: bool) -> None:
    if spares_memory:
        os.environ["RAYON_NUM_THREADS"] = "1"  # each of Typst's threads keeps memory of its own
        gc.set_threshold(20_000)
    _exit_with_parent()


def _exit_with_parent() -> None:
    """A worker would otherwise wait for ever for tasks from a build that was killed."""
    import multiprocessing
    import signal
    import threading

    def wait() -> None:
        if parent := multiprocessing.parent_process():
            parent.join()
            os._exit(1)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=wait, daemon=True).start()
