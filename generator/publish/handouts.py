"""Handouts and exports for a class, with different numbers for each student if wanted."""

import contextlib
from dataclasses import dataclass
from importlib import import_module
from pathlib import Path

from .. import outputs
from ..lesson.copies import in_variants, original
from ..lesson.load import check_variants
from ..lesson.sheet import Sheet, problems_of
from ..lesson.work import read_problems
from ..outputs.shared.base import Imprint, Output
from ..reading.course import read_course
from ..reading.folders import PRIVATE, course_of, course_part, is_inside
from ..reading.outline import find_sources, without_number
from ..reading.problems import Place, Problems
from . import digests, progress, workers
from .delivery import HANDOUTS, deliver
from .output import refuse_sources
from .private import keep_from_git, published_answers
from .published import published_numbers
from .secrecy import as_whole, refuse_public


@dataclass(frozen=True)
class Delivered:
    folder: Path
    files: list[str]
    remarks: list[str]

    def names(self) -> list[str]:
        """A folder's files go by its name, and the volumes of a PDF by their first and last."""
        kinds: dict[str, list[str]] = {}
        for name in dict.fromkeys("".join(name.partition("/")[:2]) for name in self.files):
            kinds.setdefault(as_whole(name), []).append(name)
        return [" to ".join([first, *rest[-1:]]) for first, *rest in kinds.values()]


def write_handouts(
    source: Path, out: Path | None, count: int | None, seed: int, kind: str = HANDOUTS
) -> Delivered:
    """`kind` names a module of `outputs`."""
    folder, problems = course_of(source), Problems()
    work, course = problems.attempt(read_problems, source), problems.attempt(read_course, folder)
    version = digests.digest_looks(folder, problems)
    problems.raise_any()
    assert work and course
    work = work.in_course(course)
    if count:
        check_variants(problems_of(work), count, Place(str(source)))
    out = _destination(source, folder, out)
    in_private = is_inside(source, course_part(folder, PRIVATE))
    copies, remarks = [original(work)], work.remarks() + keep_from_git(folder)
    if count:
        progress.report("Drawing variants")
        published = published_numbers(work, copies[0], source, folder)
        copies, repeats = in_variants(work, count, seed, published)
        remarks += repeats
    elif isinstance(work, Sheet) and (work.publish in ("exercise", "draft") or in_private):
        remarks += published_answers(work)
    imprint = Imprint(source, work, folder, course, version)
    output: Output = import_module(f"{outputs.__name__}.{kind}").OUTPUT(imprint, copies)
    if output.reveals_answers:
        refuse_public(out, folder)
    files = output.files(workers.run_each)
    progress.report("Saving")
    remarks += output.remarks(files) + deliver(out, files, count, seed, kind)
    return Delivered(out, list(files), remarks)


def _destination(source: Path, folder: Path, out: Path | None) -> Path:
    is_course = (folder / "scenarios").is_dir()
    if out is None:
        name = without_number(source.stem)
        lessons = find_sources(folder, Problems(), private=True) if is_course else []
        if own := next((n for n in lessons if n.path.samefile(source)), None):
            rivals = [n for n in lessons if n != own and (own.is_private or not n.is_private)]
            if any(Path(n.address).name == name for n in rivals):  # in different chapters
                name = own.address
        out = folder / "handouts" / name
        with contextlib.suppress(ValueError):
            out = out.relative_to(Path.cwd())
    if is_course:
        refuse_sources(out, folder)
    return out
