"""A course to a site, remaking only what has changed."""

from dataclasses import dataclass
from pathlib import Path
from typing import Any

from ..reading.problems import InputError
from . import progress
from .output import OutputFolder, locked, refuse_sources
from .replacements import own_folder
from .secrecy import refuse_handouts_within, refuse_leftovers
from .survey import HOME, Job, Survey, survey, worth_keeping


@dataclass(frozen=True)
class Report:
    lessons: int
    made: int
    remarks: list[str]


def build(course: Path, out: Path, *, pdf: bool = True, url: str = "") -> Report:
    refuse_sources(out, course)
    plan = Plan(course, OutputFolder(out), pdf, url)
    if not plan.is_done():
        with locked(out):
            if (output := OutputFolder(out)) != plan.output:  # another build went first
                plan = Plan(course, output, pdf, url)
            plan.carry_out()
    remarks = _remarks(plan.made)
    if mistakes := plan.found.notices.found:
        remarks += [str(InputError(mistakes)), "Drafts are not published, so the build went on."]
    return Report(len(plan.found.jobs), len(plan.made), remarks)


class Plan:
    """What the course needs, set against what the site has."""

    def __init__(self, course: Path, output: OutputFolder, pdf: bool, url: str) -> None:
        refuse_handouts_within(output.folder)
        self.output = output
        self.before: dict[str, Any] = output.notes.get("lessons", {})
        known = {name: entry["summary"] for name, entry in self.before.items()}
        known[HOME] = output.notes.get("front", {}).get("summary")
        self.found = survey(course, known, pdf=pdf, drafts=False, url=url)
        if self.found.problems.found:
            self.found.problems.found += self.found.notices.found
            _check_each(self.found)
        self.made: list[Job] = []

    def is_done(self) -> bool:
        """The home page's key covers every lesson's, so it also tells if one has gone."""
        front = self.output.notes.get("front")
        return self._is_current(front, self.found.home_key) and not (
            self._stale() or self.output.partials()
        )

    def carry_out(self) -> None:
        from . import lessons, workers

        self.made = self._stale()
        jobs = sorted(self.made, key=_is_quick)  # so that the workers end together
        entries: dict[str, Any] = {
            job.source.name: self.before.get(job.source.name) for job in self.found.jobs
        }
        fresh: dict[str, bytes] = {}
        for job, (files, headline) in zip(
            jobs, workers.run_all(lessons.make, jobs, "Building"), strict=True
        ):
            placed = {f"{job.source.address}/{name}": data for name, data in files.items()}
            fresh |= placed
            entries[job.source.name] = {
                "key": job.key,
                "summary": worth_keeping(job),
                "headline": headline,
                "files": sorted(placed),
            }
        files = lessons.front_files(self.found, {n: e["headline"] for n, e in entries.items()})
        fresh |= files
        front = {"key": self.found.home_key, "summary": self.found.home, "files": sorted(files)}
        kept = [name for entry in entries.values() for name in entry["files"] if name not in fresh]
        refuse_leftovers(self.output, {*fresh, *kept})
        self.output.update(fresh, kept, {"lessons": entries, "front": front})

    def _stale(self) -> list[Job]:
        return [
            job
            for job in self.found.jobs
            if not self._is_current(self.before.get(job.source.name), job.key)
        ]

    def _is_current(self, entry: dict[str, Any] | None, key: str) -> bool:
        return bool(entry and entry["key"] == key and all(map(self.output.intact, entry["files"])))


def _is_quick(job: Job) -> bool:
    return job.summary["kind"] != "sheet" and job.summary["publish"] != "practice"


def check(course: Path) -> Report:
    from .private import exposure

    found = survey(course, {}, pdf=True, drafts=True)
    found.problems.found += found.notices.found
    if own_folder(course) and not found.problems.found:
        from . import lessons, workers

        workers.run_all(lessons.make, found.jobs, "Checking")
        lessons.front_files(found, {})
    else:
        _check_each(found)
    return Report(len(found.jobs), 0, _remarks(found.jobs) + exposure(course))


def _check_each(found: Survey) -> None:
    """Raise the survey's problems together with those that only making a lesson finds."""
    from .lessons import check_front, folder_of

    problems = found.problems
    problems.attempt(check_front, found)
    for done, job in enumerate(found.jobs):
        progress.report("Checking", done, len(found.jobs))
        if job.work and (folder := problems.attempt(folder_of, job)):
            problems.attempt(folder.check)
            if job.setting.pdf:
                problems.attempt(folder.imprint.check_paper)
    problems.raise_any()


def _remarks(jobs: list[Job]) -> list[str]:
    return [
        f"{job.source.path}: {remark}" for job in jobs if job.work for remark in job.work.remarks()
    ]
