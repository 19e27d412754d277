"""Keeping exams secret. A public repository shows its YAML, so git must ignore their folder."""

from pathlib import Path

from ..lesson.sheet import Sheet
from ..reading.folders import PRIVATE, course_part, is_private


def keep_from_git(course: Path) -> list[str]:
    """The folder ignores itself, so that it is safe in a course of any age. Returns remarks."""
    if not _is_exposed(course):
        return []
    with (ignore := course_part(course, PRIVATE) / ".gitignore").open("ab") as file:
        file.write(b"\n*\n" if file.tell() else b"*\n")
    return [f"Wrote {ignore}, so that git leaves that folder out. Earlier commits keep theirs."]


def exposure(course: Path) -> list[str]:
    """A remark, for a command that writes nothing."""
    advice = f"git does not ignore {PRIVATE}. Add the line /{PRIVATE}/ to the course's .gitignore."
    return [advice] * _is_exposed(course)


def _is_exposed(course: Path) -> bool:
    folder = course_part(course, PRIVATE)
    if not (folder.is_dir() and (course / "scenarios").is_dir()):
        return False
    whole = {f"{start}{folder.name}{end}".encode() for start in ("", "/") for end in ("", "/")}
    return not (b"*" in _lines(folder / ".gitignore") or whole & _lines(course / ".gitignore"))


def published_answers(sheet: Sheet) -> list[str]:
    """For a sheet that withholds its answers, and is handed out with its numbers as written."""
    return [
        f"Problem {problem.placed.number} is {problem.placed.file}, whose answers are in the site. "
        "Use --variants, or give that file publish: exercise."
        for problem in sheet.problems
        if problem.placed and problem.placed.file
        if not (problem.is_withheld or is_private(problem.placed.file))
    ]


def _lines(path: Path) -> set[bytes]:
    return set(map(bytes.rstrip, path.read_bytes().splitlines())) if path.is_file() else set()
