"""Whether each file in a course's own templates folder has an effect."""

import posixpath
import re
from collections.abc import Collection
from pathlib import Path
from typing import TYPE_CHECKING

from ..reading.folders import built_in, course_part, folded
from ..reading.outline import files_under
from ..reading.problems import Place, Problems, closest

if TYPE_CHECKING:
    from ..render.templating import Templates

_ASSETS = "web/assets/"
_LOADS = re.compile(r"\bpart\(.*?\)|\{%[-+]?\s*(?:include|import|from|extends)\b.*?%\}", re.DOTALL)


def own_folder(course: Path) -> Path | None:
    own = course_part(course, "templates")
    return own if own.is_dir() and not own.samefile(built_in("templates")) else None


def checked_templates(course: Path) -> "Templates":
    """For a command that makes no survey of the course."""
    from ..render.templating import Templates

    problems = Problems()
    check_template_names(course, problems)
    problems.raise_any()
    return Templates(course)


def check_template_names(course: Path, problems: Problems) -> None:
    """A replacement under the wrong name would be ignored without a word."""
    if not (folder := own_folder(course)):
        return
    own, ours = _by_name(folder, course), _by_name(built_in("templates"), built_in("templates"))
    loaded = _loaded(own, ours)
    for name, path in own.items():
        if name not in ours and name not in loaded and (advice := _advice(name, path, ours)):
            problems.add(Place(str(path)), f"this replaces nothing. {advice}")


def _advice(name: str, path: Path, ours: dict[str, Path]) -> str | None:
    """None for a file that is not meant as a replacement, such as a picture or a note."""
    namesakes = _namesakes(name, ours)
    if not (namesakes or name.lower().endswith(".j2")):
        return None
    macros = _macros(path)
    templates = [other for other in ours if other.endswith(".j2")]
    shared = {other: len(macros & _macros(ours[other])) for other in templates}
    for other in [*namesakes, closest(name, templates)]:
        if other and (
            2 * shared.get(other, 0) > len(macros) or (other in namesakes and not macros)
        ):
            return f"Move it to templates/{other}."
    heirs = sorted(filter(shared.__getitem__, shared), key=lambda other: -shared[other])[:2]
    return (
        "No other template of the course uses it either. If it was copied from an earlier "
        "bentcoin, delete it, and make your changes in copies of the files that hold its "
        f"words today{', such as ' * bool(heirs)}{' and '.join(f'templates/{h}' for h in heirs)}."
    )


def _macros(path: Path) -> set[str]:
    return set(re.findall(r"\{%[-+]?\s*macro\s+(\w+)", path.read_text("utf-8", "replace")))


def _by_name(folder: Path, course: Path) -> dict[str, Path]:
    return {p.relative_to(folder).as_posix(): p for p in files_under(folder, course, Problems())}


def _namesakes(name: str, ours: Collection[str]) -> list[str]:
    """The built-in files that differ only in folder, letter case or suffix; the nearest first."""
    folder, file = posixpath.split(folded(name))
    spellings = {file, file.removesuffix(".txt"), f"{file}.j2", file.replace(".j2", ".md.j2")}
    among = _ASSETS if folded(name).startswith(_ASSETS) else ""  # any file there is published
    found = [n for n in ours if n.startswith(among) and folded(posixpath.basename(n)) in spellings]
    return sorted(found, key=lambda other: posixpath.dirname(other) != folder)


def _loaded(own: dict[str, Path], ours: Collection[str]) -> set[str]:
    """The course's further templates, which its replacements load by name or by their folder."""
    found: set[str] = set()
    waiting = [name for name in own if name in ours and name.endswith(".j2")]
    while waiting:
        calls = " ".join(_LOADS.findall(own[waiting.pop()].read_text("utf-8", "replace")))
        for typed in re.findall(r"""["']([^"']+)["']""", calls):
            starts = typed, f"lesson/{typed}"
            is_own_folder = typed.endswith("/") and not any(n.startswith(starts) for n in ours)
            for name in own.keys() - found:
                if name in (typed, f"lesson/{typed}.md.j2") or (
                    is_own_folder and name.startswith(starts)
                ):
                    found.add(name)
                    waiting.append(name)
    return found
