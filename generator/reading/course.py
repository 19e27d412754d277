"""The `course.yaml` file."""

import re
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Any

from .folders import course_part, is_inside
from .problems import Place, Problems

if TYPE_CHECKING:
    from .authored import Prose
    from .nodes import Node

COURSE_KEYS = ("title", "author", "intro", "language", "url", "paper", "detail", "verbal")


@dataclass(frozen=True)
class Course:
    title: str = ""
    author: str = ""
    intro: "Prose | None" = None
    language: str = "en"
    url: str = ""
    paper: str = "a4"
    detail: str = "full"
    verbal: bool = True


def course_files(folder: Path) -> list[Path]:
    return [course_part(folder, name) for name in ("course.yaml", "course.yml")]


def read_course(folder: Path) -> Course:
    path = next((path for path in course_files(folder) if path.exists()), None)
    if path is None:
        return Course()
    if not is_inside(path, folder):
        raise Place(str(path)).error("this is a link to a file outside the course folder.")
    from .slips import read_yaml

    return read_yaml(path, lambda root: _course(root, folder))


def _course(root: "Node", folder: Path) -> Course:
    from . import values
    from .notation import Notation, Passage
    from .prose import read_prose

    problems = Problems()

    def intro(node: "Node") -> "Prose | None":
        return Notation([Passage(node)], problems).prose(node, read_prose(node, folder, folder))

    readers: dict[str, Any] = {
        "title": lambda node: values.line(node, "the title"),
        "author": lambda node: values.line(node, "the author"),
        "intro": intro,
        "language": lambda node: _language(values.line(node, "the language"), node),
        "url": lambda node: site_url(values.line(node, "the url"), node.place),
        "paper": lambda node: values.keyword(node, "paper", ("a4", "letter")),
        "detail": read_detail,
        "verbal": lambda node: values.flag(node, "verbal"),
    }
    given = values.fields(root, COURSE_KEYS, "title: My course", problems)
    settings = {
        key: problems.attempt(readers[key], node)
        for key, node in given.items()
        if not values.is_blank(node)
    }
    problems.raise_any()
    return Course(**settings)  # type: ignore[arg-type]


def read_detail(node: "Node") -> str:
    from . import values

    return values.keyword(node, "detail", ("full", "brief"))


def site_url(typed: str, place: Place) -> str:
    if not re.fullmatch(r"https?://[^\s/?#@]+(/[^\s?#]*)?", typed):
        raise place.error("the url should look like https://example.github.io/my-course/.")
    return typed.rstrip("/") + "/"


def _language(typed: str, node: "Node") -> str:
    code = typed.replace("_", "-")
    if not re.fullmatch(r"[A-Za-z]{2,3}(-[A-Za-z0-9]{2,8})*", code):
        raise node.place.error("the language should be a code such as en, de or pt-BR.")
    return code
