"""Any file of a course: a scenario, a sheet or a page of prose, told apart by their keys."""

from pathlib import Path

from ..reading import values
from ..reading.folders import course_of
from ..reading.nodes import Node
from ..reading.problems import Place, closest
from ..reading.slips import read_yaml
from .reader import KEYS, scenario_at
from .sheet import Work, problems_of

_OF_A_SCENARIO = {"coins", "hypotheses", "model", "data", "batches", "groups"}


def read_work(path: Path, course: Path | None = None) -> Work:
    return read_yaml(path, lambda root: _work(root, path, course or course_of(path)))


def read_problems(path: Path) -> Work:
    """For a command that has nothing to do with a page of prose."""
    if not problems_of(work := read_work(path)):
        raise Place(str(path)).error(
            "this is a page of prose, with no problem in it. bentcoin build makes its page and PDF."
        )
    return work


def kind_of(root: Node) -> str:
    """problems, text, or nothing for a scenario. A misspelt key counts for the one it is like."""
    given = values.keys(root).keys()
    if "problems" in given:
        return "problems"
    unknown = () if given & _OF_A_SCENARIO else (key for key in given if key not in KEYS)
    return next(filter(None, (closest(key, ("problems", "text")) for key in unknown)), "")


def _work(root: Node, path: Path, course: Path) -> Work:
    if not (kind := kind_of(root)):
        return scenario_at(root, path, course)
    from .sheet_reader import SheetReader

    reader = SheetReader(path, course)
    return reader.sheet(root) if kind == "problems" else reader.page(root)
