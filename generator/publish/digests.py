"""Fingerprints of content, by which a build knows what has changed. Never times or places."""

import hashlib
import re
import sys
from collections.abc import Iterable
from functools import cache
from pathlib import Path

from ..reading.folders import built_in, course_part, is_inside
from ..reading.outline import files_under
from ..reading.problems import Problems
from .replacements import check_template_names

_REQUIRED = re.compile(r"^Requires-Dist: *([\w.-]+)(?!.*\bextra\b)", re.MULTILINE)


def digest(*parts: object) -> str:
    return digest_bytes(repr(parts).encode("utf-8", "backslashreplace"))


def digest_bytes(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()[:24]


def digest_file(path: Path) -> str | None:
    try:
        with path.open("rb") as file:
            return hashlib.file_digest(file, "sha256").hexdigest()[:24]
    except OSError:
        return None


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
    folders = Path(__file__).parent.parent, built_in("templates")
    code = sorted(
        p
        for p in folders[0].rglob("*.py")
        if p.relative_to(folders[0]).parts[0] not in ("templates", "scenarios")
    )
    templates = digest_folder(folders[1], folders[1], Problems())
    return digest(list(map(digest_file, code)), templates, libraries(), sys.version_info[:2])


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
