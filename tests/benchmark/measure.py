"""The time and the memory of a whole command."""

import contextlib
import re
import shutil
import statistics
import subprocess
import sys
import time
import urllib.request
from concurrent.futures import ThreadPoolExecutor, wait
from dataclasses import dataclass
from pathlib import Path

import psutil

from . import inputs

BENTCOIN = [str(Path(sys.executable).with_name("bentcoin"))]
SCRIPT = [sys.executable, str(Path(__file__).with_name("script.py"))]
FIRST = "scenarios/a0.yaml"
_SAMPLE_SECONDS = 0.04


@dataclass(frozen=True)
class Run:
    seconds: float
    megabytes: float = 0  # the peak of the sum over its processes, which counts shared pages twice
    remarks: str = ""
    refused: bool = False  # as past a limit


def measure(command, folder, *, may_refuse=False):
    start, peak = time.perf_counter(), 0
    process = psutil.Popen(
        command, cwd=folder, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE, encoding="utf-8"
    )
    with ThreadPoolExecutor(1) as waiter:
        ended = waiter.submit(lambda: (process.communicate()[1], time.perf_counter()))
        while not wait([ended], _SAMPLE_SECONDS).done:
            peak = max(peak, _resident(process))
    remarks, end = ended.result()
    refused = bool(process.returncode)
    if refused and not (may_refuse and "past the limit" in remarks):
        sys.exit(f"{' '.join(command)} failed:\n{remarks}")
    return Run(end - start, peak / 2**20, remarks, refused)


def _resident(process):
    total = 0
    with contextlib.suppress(psutil.Error):  # it may end at any moment
        for member in (process, *process.children(recursive=True)):
            total += member.memory_info().rss
    return total


def bentcoin(folder, *arguments, may_refuse=False):
    return measure([*BENTCOIN, *map(str, arguments)], folder, may_refuse=may_refuse)


def cold(folder, *arguments, may_refuse=False):
    """With nothing left of an earlier run."""
    for made in ("site", "handouts"):
        shutil.rmtree(folder / made, ignore_errors=True)
    return bentcoin(folder, *arguments, may_refuse=may_refuse)


def typical(runs):
    return Run(statistics.median(run.seconds for run in runs), max(run.megabytes for run in runs))


def save_to_page(folder):
    """From a save until the browser has been told and has the new page."""
    local = urllib.request.build_opener(urllib.request.ProxyHandler({}))
    command = [*BENTCOIN, "serve", "--port", "0"]
    with subprocess.Popen(command, cwd=folder, stdout=subprocess.PIPE, text=True) as server:
        try:
            root = re.search(r"http://\S+", server.stdout.readline())[0]
            page = local.open(f"{root}lesson3/").read().decode()
            time.sleep(0.3)
            start = time.perf_counter()
            (folder / "scenarios/lesson3.yaml").write_text(
                inputs.default_lesson("edited", inputs.flips(12))
            )
            local.open(root + re.search(r'"/(\.changes/[^"]+)', page)[1]).read()
            assert b"Lesson edited" in local.open(f"{root}lesson3/").read()
            return Run(time.perf_counter() - start)
        finally:
            server.terminate()
