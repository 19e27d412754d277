"""The lessons of a course: their order, their addresses and the links between them."""

import os
import posixpath
import re
import unicodedata
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from urllib.parse import unquote

from .folders import (
    PRIVATE,
    SCENARIO_SUFFIXES,
    course_part,
    folded,
    is_inside,
    is_litter,
    is_private,
)
from .problems import Place, Problems, closest

_RESERVED = (
    "assets",
    "index",
    "index.html",
    "404",
    "404.html",
    "sitemap.xml",
    "cname",
    "robots.txt",
)
_LEADING_NUMBER = re.compile(r"^\d+(?:[-_ ]+|\.(?!\d) *)(?=[^.])")
_LEADING_DATE = re.compile(
    r"(19|20)\d\d[-_ ]\d\d?([-_ ]\d\d?(?!\d)|$)|\d\d?[-_ ]\d\d?[-_ ](19|20)\d\d(?!\d)"
)


@dataclass(frozen=True)
class Source:
    path: Path
    name: str  # relative to the course
    address: str
    chapter: str

    @property
    def is_private(self) -> bool:
        return is_private(self.name)


def without_number(name: str) -> str:
    name = unicodedata.normalize("NFC", name)
    return name if _LEADING_DATE.match(name) else _LEADING_NUMBER.sub("", name)


def find_sources(course: Path, problems: Problems, *, private: bool = False) -> list[Source]:
    folder = course / "scenarios"
    if not folder.is_dir():
        raise Place(str(course)).error(
            "this folder has no scenarios folder, so it is not a course. "
            "Name the course's folder, or start one with: bentcoin init my-course"
        )
    paths = list(files_under(folder, course, problems))
    if private:
        paths += files_under(course_part(course, PRIVATE), course, problems)
    for path in paths:
        if path.name.lower().endswith((".yaml.txt", ".yml.txt")):
            problems.add(Place(str(path)), "an editor has added .txt to this name. Remove it.")
    return [source_at(path, course) for path in paths if path.suffix.lower() in SCENARIO_SUFFIXES]


def sources_around(folder: Path, *, private: bool) -> list[Source]:
    """Those of a course or, in a folder that is none, the files in it and one folder down."""
    if (folder / "scenarios").is_dir():
        return find_sources(folder, Problems(), private=private)
    paths = sorted(path for pattern in ("*.y*ml", "*/*.y*ml") for path in folder.glob(pattern))
    return [source_at(p, folder) for p in paths if is_inside(p, folder) and not is_litter(p.name)]


def refuse_for_namesakes(missing: Path, course: Path) -> None:
    """Names the course's files that may be meant, if there are any."""
    if not (course / "scenarios").is_dir():
        return
    sources = find_sources(course, Problems(), private=True)
    is_suffixed = missing.suffix.lower() in SCENARIO_SUFFIXES
    typed = without_number(missing.stem if is_suffixed else missing.name)
    name = closest(typed, [Path(source.address).name for source in sources], 0.8)
    if meant := [os.path.relpath(s.path) for s in sources if Path(s.address).name == name]:
        raise Place(str(missing)).error(
            f"there is no such file. Did you mean {' or '.join(meant)}?"
        )


def source_at(path: Path, course: Path) -> Source:
    name = path.relative_to(course)
    parts = [without_number(part) for part in name.with_suffix("").parts]
    parts = parts[parts[0].lower() == "scenarios" :]
    return Source(path, name.as_posix(), "/".join(parts), ": ".join(map(as_title, parts[:-1])))


def as_title(name: str) -> str:
    kept = date.end() if (date := _LEADING_DATE.match(name)) else 0
    words = name[:kept] + re.sub("[-_]+", " ", name[kept:])
    return words[:1].upper() + words[1:]


def files_under(folder: Path, course: Path, problems: Problems) -> Iterator[Path]:
    """In natural order. A link out of the course is a problem, and is not followed."""
    if not folder.is_dir():
        return
    outside = (
        "this is a link to something outside the course folder, which is never read. Copy it in."
    )
    if not is_inside(folder, course):
        problems.add(Place(str(folder)), outside)
        return
    for path in sorted(folder.iterdir(), key=_natural):
        if is_litter(path.name):
            continue
        if path.is_symlink() and not is_inside(path, course):
            problems.add(Place(str(path)), outside)
        elif path.is_file():
            yield path
        elif not (
            path.is_symlink()
            and Path(os.path.realpath(folder)).is_relative_to(os.path.realpath(path))
        ):
            yield from files_under(path, course, problems)


def linked_lesson(href: str, name: str, address: str, sources: Sequence[Source]) -> Source | None:
    """The lesson that a link means: by its file, by its address, or by its name alone."""
    path = unquote(href.partition("#")[0])
    file = posixpath.normpath(posixpath.join(posixpath.dirname(name), path))
    page = posixpath.normpath(posixpath.join(address, path.removesuffix("index.html")))
    by_file = [s for s in sources if folded(s.name) == folded(file)]
    if found := by_file or [s for s in sources if s.address == page]:
        return found[0]
    bare = "/".join(map(without_number, re.sub(r"\.ya?ml$", "", path).strip("/").split("/")))
    named = [source for source in sources if f"/{source.address}".endswith(f"/{bare}")]
    return named[0] if len(named) == 1 else None


def _natural(path: Path) -> tuple[list[str | int], str]:
    stem = path.stem if path.suffix.lower() in SCENARIO_SUFFIXES else path.name
    pieces = re.split(r"([0-9]+)", stem.casefold())
    return [int(piece) if i % 2 else piece for i, piece in enumerate(pieces)], path.name


def check_addresses(sources: list[Source], problems: Problems) -> None:
    taken: dict[str, Source] = {}
    chapters: dict[str, str] = {}
    for source in sources:
        parts = source.address.split("/")
        for depth in range(1, len(parts)):
            chapter = "/".join(parts[:depth])
            if chapters.setdefault(chapter.casefold(), chapter) != chapter:
                problems.add(
                    Place(str(source.path)), f"two chapters have the address {chapter}. Rename one."
                )
    for source in sources:
        place, address = Place(str(source.path)), source.address.casefold()
        if (first := address.split("/")[0]) in _RESERVED:
            problems.add(
                place, f"the name {first} is reserved for the site's own files. Rename it."
            )
        elif address in chapters:
            problems.add(
                place,
                f"a lesson and a chapter both have the address {source.address}. Rename one.",
            )
        elif (other := taken.setdefault(address, source)) is not source:
            problems.add(
                place,
                f"this lesson and {other.name} both have the address {source.address}. Rename one.",
            )
