"""Keeping keys out of sites: handouts and a site never share a folder, and nothing old lingers."""

import os
import re
from collections.abc import Collection, Iterator
from fnmatch import fnmatch
from pathlib import Path

from ..reading import limits
from ..reading.folders import is_inside
from ..reading.problems import Place, Problems
from .output import MANIFEST, OutputFolder

# A lesson's files, with words by which some are known from an author's own of the same name.
_LESSON_FILES = {
    "index.html": b"assets/lesson.js",
    "card.svg": b"--posterior:",
    "results.json": b'"log_evidence"',
    "lesson.pdf": b"Typst",
    "worksheet.pdf": b"Typst",
    "key.pdf": b"Typst",
    "answers.csv": None,
    "table.csv": None,
    "scenario.yaml": None,
    **{f"round-{n}.html": b"assets/practice.js" for n in range(2, limits.PRACTICE_ROUNDS + 1)},
}


def refuse_public(out: Path, course: Path) -> None:
    """For handouts, which hold keys."""
    # A link may lead into a site, or out of one.
    routes = Path(os.path.abspath(out)), out.resolve()  # noqa: PTH100
    around = {folder for route in routes for folder in (route, *route.parents)}
    if is_inside(out, course / "site") or any(map(_is_site, around)):
        raise Place(str(out)).error("keys would be public inside a site. Choose another folder.")


def refuse_handouts_within(site: Path) -> None:
    for folder, _, files in _walk(site):
        if _holds_handouts(folder, files):
            raise Place(str(folder)).error(
                "this folder holds handouts, whose keys would be public in the site. "
                "Move it away, or choose another folder with --out."
            )


def refuse_leftovers(site: OutputFolder, wanted: Collection[str]) -> None:
    """Without its manifest, a build cannot be sure of its old files, so the author is asked."""
    if site.is_listed:
        return
    problems = Problems()
    for folder, inner, files in _walk(site.folder):
        if folder != site.folder and MANIFEST in files:
            inner.clear()  # another course's site
            continue
        suspects = [folder / name for name in files if as_whole(name) in _LESSON_FILES]
        if not any(map(_is_signed, suspects)):
            continue
        if folder != site.folder:
            suspects += filter(Path.is_file, (folder / "files").rglob("*"))
        for path in suspects:
            name = path.relative_to(site.folder).as_posix()
            if name not in wanted and name not in site.files:
                problems.add(
                    Place(str(path)),
                    f"this looks like bentcoin's earlier work, but {MANIFEST} does not list it, "
                    "so it would stay public. Delete it or, if it is yours, move it away "
                    "for one build.",
                )
    problems.raise_any()


def _is_site(folder: Path) -> bool:
    signs = ".nojekyll", "assets/lesson.js"
    return all((folder / name).exists() for name in signs) or signs[0] in OutputFolder(folder).files


def _holds_handouts(folder: Path, files: list[str]) -> bool:
    if any(fnmatch(name, ".bentcoin-*.json") for name in files):  # an export
        return True
    if MANIFEST in files and OutputFolder(folder).is_listed:
        return not _is_site(folder)
    # Copied without their manifest. A lesson's key, by contrast, has a page beside it.
    is_set = {MANIFEST, "answers.csv", ".gitignore"} & {*files} and "index.html" not in files
    keys = (folder / name for name in files if as_whole(name) == "key.pdf")
    return bool(is_set) and any(map(_is_signed, keys))


def as_whole(name: str) -> str:
    """A volume of a large class's handouts is known as the one file of a smaller class is."""
    return re.sub(r"-\d+-\d+(?=\.pdf$)", "", name)


def _is_signed(path: Path) -> bool:
    signature = _LESSON_FILES[as_whole(path.name)]
    return signature is not None and path.is_file() and signature in path.read_bytes()


def _walk(top: Path) -> Iterator[tuple[Path, list[str], list[str]]]:
    for folder, inner, files in os.walk(top):
        inner[:] = sorted(name for name in inner if name != ".git")
        yield Path(folder), inner, files
