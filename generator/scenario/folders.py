"""Which folder is the course, and what lies inside it."""

import os
from pathlib import Path

from .problems import Place, quoted

SCENARIO_SUFFIXES = (".yaml", ".yml")


def course_of(scenario: Path) -> Path:
    folders = Path(os.path.abspath(scenario)).parents  # noqa: PTH100 - links must not be followed
    return next((f.parent for f in folders if f.name == "scenarios"), folders[0])


def is_inside(path: Path, folder: Path) -> bool:
    return Path(os.path.realpath(path)).is_relative_to(os.path.realpath(folder))


def local_file(typed: str, folder: Path, course: Path, place: Place) -> str:
    """The name, relative to the course, of a file that an author named relative to `folder`."""
    path = Path(os.path.abspath(folder / typed.replace("\\", "/")))  # noqa: PTH100
    root = os.path.abspath(course)  # noqa: PTH100
    if "\0" in typed or not (path.is_relative_to(root) and is_inside(path, course)):
        raise place.error(
            f"{quoted(typed)} is outside the course folder, and nothing there is read. "
            "Copy the file next to the scenario."
        )
    if not os.path.isfile(path):  # noqa: PTH113 - this one does not raise on an overlong name
        raise place.error(f"there is no file {quoted(typed)}. Paths start at this file's folder.")
    return path.relative_to(root).as_posix()


def built_in(folder: str) -> Path:
    """The package's own `templates` or `scenarios`."""
    from importlib import import_module

    return Path(import_module(f"..{folder}", __package__).__path__[0])
