"""The names that a new lesson may have."""

import re
import tempfile
from pathlib import Path

from ..reading.folders import SCENARIO_SUFFIXES, is_inside, is_litter
from ..reading.outline import Source, check_addresses, find_sources, linked_lesson, source_at
from ..reading.problems import Place, Problems, quoted
from .survey import survey

_LONGEST = 100  # Windows allows 260 characters for a whole path, and others 255 bytes for a part
_NOT_ON_WINDOWS = re.compile(r'[<>:"|?*\x00-\x1f\x7f-\x9f\ud800-\udfff]')
_DEVICE = re.compile(r"(con|prn|aux|nul|conin\$|conout\$|(com|lpt)[0-9¹²³]) *(\..*)?", re.I)


def path_for(name: str, course: Path, folder: Path) -> Path:
    """Where a lesson of this name goes. Raises InputError if the course could not have it."""
    place = Place(name)
    parts = name.replace("\\", "/").removeprefix(f"{folder.name}/").split("/")
    if Path(parts[-1]).suffix.lower() not in SCENARIO_SUFFIXES:
        parts[-1] += ".yaml"
    if fault := _spelling_fault(parts):
        raise place.error(fault)
    path = folder.joinpath(*parts)
    if not is_inside(path, folder):
        raise place.error(f"that chapter is a link to a folder outside {folder.name}.")
    added = source_at(path, course)
    if fault := _spelling_fault(added.address.split("/")):
        raise place.error(f"its address would be {quoted(added.address)}, and {fault}")
    if not path.exists():
        _check_neighbours(added, course)
    return path


def check_title(name: str, text: str, course: Path) -> None:
    """`text` is a scenario whose title was made of the name."""
    from ..lesson.work import read_work
    from ..render.pdf import unprintable
    from ..render.templating import templates_for

    problems = Problems()
    with tempfile.TemporaryDirectory() as folder:
        (trial := Path(folder, "trial.yaml")).write_text(text, encoding="utf-8")
        problems.attempt(read_work, trial)
    faults = [problem.message for problem in problems.found] + [
        f"no font for the PDFs has the character {character}. Choose another name, or first put "
        "a font that has it in the course's fonts folder."
        for character in unprintable(Path(name).name, templates_for(course))
    ]
    if faults:
        raise Place(name).error(f"this name cannot be the lesson's title: {faults[0]}")


def _spelling_fault(parts: list[str]) -> str | None:
    if len("/".join(parts)) > _LONGEST or any(len(p.encode(errors="replace")) > 255 for p in parts):
        return f"a name has a limit of {_LONGEST} characters. The title can be longer."
    for part in parts:
        if not part or part.startswith("."):
            return "a lesson's name is a plain name such as week-1, or chapter/week-1."
        if found := _NOT_ON_WINDOWS.search(part):
            return f"Windows allows no {found[0]!r} in a name. Leave it out; the title can have it."
        if part != part.strip() or part.endswith("."):
            return "a name that ends in a dot, or has a space at either end, fails on Windows."
        if _DEVICE.fullmatch(part):
            return f"Windows keeps the name {quoted(part)} for a device. Choose another."
        if is_litter(part):
            return f"{quoted(part)} looks like a backup, which a build ignores. Choose another."
    return None


def _check_neighbours(added: Source, course: Path) -> None:
    sources = find_sources(course, Problems(), private=added.is_private)
    before, after = Problems(), Problems()
    check_addresses(sources, before)
    check_addresses([*sources, added], after)
    for problem in after.found:
        if problem not in before.found:
            raise Place(str(added.path)).error(problem.message)
    if added.is_private or all(Path(s.address).name != Path(added.address).name for s in sources):
        return
    found = survey(course, {}, pdf=False, drafts=True)
    pages = [(job.source.name, job.source.address, job.lessons) for job in found.jobs]
    for name, address, links in [*pages, ("course.yaml", "", found.home_lessons)]:
        for href, target in links.items():
            now = linked_lesson(href, name, address, [*sources, added])
            if target and not (now and now.address == target):
                raise Place(str(added.path)).error(
                    f"the link {quoted(href)} in {name} could then mean two lessons. "
                    "Choose another name, or first put the chapter into that link."
                )
