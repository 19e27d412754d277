"""What a survey needs of `course.yaml`. It is kept, since reading it would double an idle build."""

from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypedDict

from ..reading.course import Course, course_files, read_course
from . import digests

if TYPE_CHECKING:
    from ..reading.authored import Link


class Home(TypedDict):
    inputs: str
    reads: list[str]
    links: list[str]
    settings: dict[str, Any]


def read_home(folder: Path, known: Home | None) -> tuple[Home, Course]:
    """The course comes without its introduction, which only the home page shows."""
    typed = digests.digest_files(folder, [path.name for path in course_files(folder)])

    def inputs(reads: list[str]) -> str:
        return digests.digest(digests.product(), typed, digests.digest_files(folder, reads))

    if known and known["inputs"] == inputs(known["reads"]):
        return known, Course(**known["settings"])
    course = read_course(folder)
    links = links_of(course)
    reads = sorted({link.file for link in links if link.file})
    lessons = [link.href for link in links if not link.file]
    plain = replace(course, intro=None)
    return Home(inputs=inputs(reads), reads=reads, links=lessons, settings=vars(plain)), plain


def links_of(course: Course) -> "tuple[Link, ...]":
    return course.intro.links if course.intro else ()
