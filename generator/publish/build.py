"""A course to a site, remaking only what has changed."""

from dataclasses import dataclass
from pathlib import Path
from typing import Any

from ..scenario.folders import built_in
from ..scenario.problems import Problems
from .output import Output, refuse_sources
from .survey import Job, survey, worth_keeping


@dataclass(frozen=True)
class Report:
    lessons: int
    made: int
    remarks: list[str]


def build(course: Path, out: Path, *, pdf: bool = True, url: str = "") -> Report:
    refuse_sources(out, course)
    output = Output(out)
    before: dict[str, Any] = output.notes.get("lessons", {})
    found = survey(
        course, {n: e["summary"] for n, e in before.items()}, pdf=pdf, drafts=False, url=url
    )
    if found.problems.found:
        _check_each(found.jobs, found.problems)

    def is_current(entry: dict[str, Any] | None, key: str) -> bool:
        return bool(entry and entry["key"] == key and all(map(output.intact, entry["files"])))

    stale = [job for job in found.jobs if not is_current(before.get(job.source.name), job.key)]
    entries = {job.source.name: before.get(job.source.name) for job in found.jobs}
    front = output.notes.get("front")
    fresh: dict[str, bytes] = {}
    if stale or not is_current(front, found.home_key):
        from . import lessons, workers

        for job, (files, headline) in zip(
            stale, workers.run_all(lessons.make, stale, "Building"), strict=True
        ):
            placed = {f"{job.source.address}/{name}": data for name, data in files.items()}
            fresh |= placed
            entries[job.source.name] = {
                "key": job.key,
                "summary": worth_keeping(job),
                "headline": headline,
                "files": sorted(placed),
            }
        files = lessons.front_files(
            found, {name: e["headline"] for name, e in entries.items() if e}
        )
        fresh |= files
        front = {"key": found.home_key, "files": sorted(files)}
    kept = [
        name
        for entry in [front, *entries.values()]
        if entry
        for name in entry["files"]
        if name not in fresh
    ]
    output.update(fresh, kept, {"lessons": entries, "front": front})
    return Report(len(found.jobs), len(stale), _remarks(stale))


def check(course: Path) -> Report:
    found = survey(course, {}, pdf=True, drafts=True)
    # A link to a draft works in the preview, but not on the site.
    found.problems.found += survey(
        course, {j.source.name: j.summary for j in found.jobs}, pdf=True, drafts=False
    ).problems.found
    own_templates = (course / "templates").is_dir() and not found.problems.found
    if own_templates and not (course / "templates").samefile(built_in("templates")):
        from . import lessons, workers

        workers.run_all(lessons.make, found.jobs, "Checking")
        lessons.front_files(found, {})
    else:
        _check_each(found.jobs, found.problems)
    return Report(len(found.jobs), 0, _remarks(found.jobs))


def _check_each(jobs: list[Job], problems: Problems) -> None:
    """Raise these problems together with those that only solving a lesson finds."""
    from .lessons import Maker

    for job in jobs:
        if job.scenario and (maker := problems.attempt(Maker, job)) and job.setting.pdf:
            problems.attempt(maker.check_fonts)
    problems.raise_any()


def _remarks(jobs: list[Job]) -> list[str]:
    return [
        f"{job.source.path}: {remark}"
        for job in jobs
        if job.scenario
        for remark in job.scenario.remarks()
    ]
