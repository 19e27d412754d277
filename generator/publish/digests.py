"""Fingerprints of content, by which a build knows what has changed. Never times or places."""

import hashlib
import io
import os
import re
import sys
from collections.abc import Iterable, Iterator
from functools import cache
from itertools import filterfalse
from pathlib import Path

from ..reading.folders import built_in, course_part, is_inside, is_litter
from ..reading.outline import files_under
from ..reading.problems import Problems
from .replacements import check_template_names

_PIECE = 65_536
_REQUIRED = re.compile(r"^Requires-Dist: *([\w.-]+)(?!.*\bextra\b)", re.MULTILINE)


def digest(*parts: object) -> str:
    return digest_bytes(repr(parts).encode("utf-8", "backslashreplace"))


def digest_bytes(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()[:24]


def digest_file(path: Path | str) -> str | None:
    """hashlib.file_digest clears a large buffer for each file, which takes longer than most do."""
    found = hashlib.sha256()
    try:
        with io.FileIO(path) as file:
            while piece := file.read(_PIECE):
                found.update(piece)
    except OSError:
        return None
    return found.hexdigest()[:24]


def digest_files(course: Path, names: Iterable[str]) -> str:
    return digest([(n, is_inside(course / n, course) and digest_file(course / n)) for n in names])


def digest_folder(folder: Path, course: Path, problems: Problems) -> str:
    files = files_under(folder, course, problems)
    return digest([(path.relative_to(folder).as_posix(), digest_file(path)) for path in files])


def digest_looks(course: Path, problems: Problems) -> str:
    """The course's own templates and fonts."""
    check_template_names(course, problems)
    folders = (course_part(course, name) for name in ("templates", "fonts"))
    return digest(*(digest_folder(folder, course, problems) for folder in folders))


@cache
def product() -> str:
    """The code, the built-in templates, and the versions of the libraries that it needs."""
    code = (pair for pair in _shipped(Path(__file__).parent.parent) if pair[0].endswith(".py"))
    files = [(name, digest_file(path)) for name, path in (*code, *_shipped(built_in("templates")))]
    return digest(files, libraries(), sys.version_info[:2])


def _shipped(top: Path) -> Iterator[tuple[str, str]]:
    """Each file's name and path, as strings: there are hundreds, and every build lists them."""
    for folder, inner, names in os.walk(top):
        inner[:] = sorted(n for n in inner if not (n in ("templates", "scenarios") or is_litter(n)))
        within = Path(folder).relative_to(top).as_posix()
        for name in sorted(filterfalse(is_litter, names)):
            yield f"{within}/{name}", folder + os.sep + name


def libraries() -> dict[str, str | None]:
    """Read from folder names, since importlib.metadata would add a quarter to an idle build."""
    installed = {
        _canonical(path.name.partition("-")[0]): path
        for folder in reversed(sys.path)
        for path in Path(folder).glob("*.dist-info")
    }
    own = installed.get("bentcoin")
    required = _REQUIRED.findall((own / "METADATA").read_text("utf-8")) if own else installed
    return {
        name: installed[name].stem.partition("-")[2] if name in installed else None
        for name in sorted(map(_canonical, required))
    }


def _canonical(name: str) -> str:
    return re.sub(r"[-_.]+", "_", name).lower()
