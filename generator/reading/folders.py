"""Which folder is the course, and what lies inside it."""

import os
import re
import unicodedata
from itertools import chain
from pathlib import Path

from .problems import Place, listed, quoted

SCENARIO_SUFFIXES = (".yaml", ".yml")
PRIVATE = "private"
_LITTER = re.compile(
    r"""\..* | ~\$.* | .*~ | \#.*\#
    | .*\D.*\.(bak\d*|backup|bk|old|orig|rej|save(\.\d+)?|sw[a-p]|te?mp|autosave|crdownload|part)
    | .*\D.*\.(bak|orig)\.\w+
    | .*(conflicted\ copy|\.sync-conflict-|_(BACKUP|BASE|LOCAL|REMOTE)_\d{3,}\.|:Zone\.Identifier).*
    | (eh)?thumbs\.db | desktop\.ini | icon\r | __pycache__ | __macosx | @eadir""",
    re.VERBOSE | re.IGNORECASE,
)


def is_litter(name: str) -> bool:
    """Whether a file or folder is hidden, an editor's backup, or the system's own."""
    return bool(_LITTER.fullmatch(name))


def course_of(scenario: Path) -> Path:
    folders = Path(os.path.abspath(scenario)).parents  # noqa: PTH100 - links must not be followed
    tops = chain(filter(_is_scenarios, folders), filter(_is_private, folders))
    return next((top.parent for top in tops), folders[0])


def course_around(path: Path) -> Path:
    """The course that is meant by its own folder, or by one of its sources or their folders."""
    if (path / "scenarios").is_dir() or not path.exists():
        return path
    course = course_of(path if path.is_file() else path / "any")
    return course if (course / "scenarios").is_dir() else path


def is_private(name: str) -> bool:
    """Of a name that is relative to the course."""
    return name.lower().startswith(f"{PRIVATE}/")


def _is_private(folder: Path) -> bool:
    return folder.name.lower() == PRIVATE and (folder.parent / "scenarios").is_dir()


def _is_scenarios(folder: Path) -> bool:
    """Where the disk ignores letter case, a command may name it in any."""
    proper = folder.parent / "scenarios"
    return folder.name == proper.name or (
        folder.name.lower() == proper.name
        and proper.exists()
        and folder.exists()
        and folder.samefile(proper)
    )


def course_part(course: Path, name: str) -> Path:
    """A file or folder at the top of a course, in any letter case, as Windows and macOS find it."""
    if (proper := course / name).exists() or not course.is_dir():
        return proper
    return min((path for path in course.iterdir() if path.name.lower() == name), default=proper)


def is_inside(path: Path, folder: Path) -> bool:
    return Path(os.path.realpath(path)).is_relative_to(os.path.realpath(folder))


def local_file(typed: str, folder: Path, course: Path, place: Place) -> str:
    """The name, relative to the course, of a file that an author named relative to `folder`.

    It is spelt as on the disk, so it opens on every system, whatever the letter case of `typed`.
    """
    root, start = (Path(os.path.abspath(p)) for p in (course, folder))  # noqa: PTH100
    path = Path(os.path.normpath(start / typed.replace("\\", "/")))
    outside = place.error(
        f"{quoted(typed)} is outside the course folder, and nothing there is read. "
        "Copy the file next to the scenario."
    )
    if "\0" in typed or not (path.is_relative_to(root) and is_inside(path, root)):
        raise outside
    wanted = path.relative_to(root)
    found = _spellings(root, wanted.parts)
    names = sorted(p.relative_to(root).as_posix() for p in found if is_inside(p, root))
    if wanted.as_posix() in names:
        return wanted.as_posix()
    if found and not names:
        raise outside
    if not names:
        raise place.error(f"there is no file {quoted(typed)}. Paths start at this file's folder.")
    if len(names) > 1:
        raise place.error(
            f"{quoted(typed)} could be any of {listed(map(quoted, names))}, which many computers "
            "cannot tell apart. Rename all but the one that you mean."
        )
    return names[0]


def folded(name: str) -> str:
    """Equal for names that Windows or macOS takes for one: in any case, with é as one or two."""
    return unicodedata.normalize("NFD", unicodedata.normalize("NFD", name).casefold())


def _spellings(root: Path, parts: tuple[str, ...]) -> list[Path]:
    """The files with this name. Listings are searched, since each system has its own idea of it."""
    found = [root]
    for part in map(folded, parts):
        inner = (path for folder in found if folder.is_dir() for path in folder.iterdir())
        found = [path for path in inner if folded(path.name) == part]
    return [path for path in found if path.is_file()]


def built_in(folder: str) -> Path:
    """The package's own `templates` or `scenarios`."""
    from importlib import import_module

    return Path(import_module(f"..{folder}", __package__).__path__[0])
