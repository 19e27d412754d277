"""The site as the preview holds it: in memory, each lesson made when it is first asked for."""

import contextlib
import threading
import time
from pathlib import Path
from urllib.parse import unquote

from ..outputs.site import SiteFolder
from ..reading.course import course_files
from ..reading.folders import course_part
from ..reading.outline import files_under
from ..reading.problems import InputError, Problem, Problems
from ..render.pages import Files
from .lessons import folder_of, front_files
from .rehearsal import Rehearsal
from .survey import Job, Survey, survey

_SLOWEST_SAVE_SECONDS = 0.4


class Preview:
    def __init__(self, course: Path) -> None:
        self.course = course
        self.origin = ""  # where it is served
        self.bases = ["/"]  # the paths that the site has had; the last is the present one
        self.version = 0
        self.changed = threading.Condition()
        self.survey: Survey | None = None
        self.errors: list[Problem] = []  # shown in place of every page
        self._notices: list[Problem] = []
        self._rehearsal = Rehearsal()
        self._shown: object = None
        self._page_failed = False
        self._inputs: list[Path] = []
        self._folders: dict[str, SiteFolder] = {}
        self._files: dict[str, Files] = {}

    @property
    def problems(self) -> list[Problem]:
        """All that is known to need mending."""
        return list(dict.fromkeys([*self.errors, *self._notices, *self._rehearsal.problems]))

    def refresh(self) -> bool:
        """Read what has changed, and tell waiting pages. Returns whether anything had."""
        with self.changed:
            self._wait_for_inputs()
            errors = Problems()
            known = {j.source.name: j.summary for j in self.survey.jobs} if self.survey else {}
            found = errors.attempt(
                survey, self.course, known, pdf=True, drafts=True, origin=self.origin
            )
            self.errors = self._take_in(found) if found else errors.found
            if self._page_failed:  # perhaps on a file that was being saved, so try it again
                self._shown, self._page_failed = None, False
            return self._announce()

    def check_more(self) -> bool:
        """Go on with the slow checks. Returns whether they changed what there is to tell."""
        if self.errors:
            return False
        with self.changed:
            self._rehearsal.advance()
            return self._announce()

    def file(self, name: str) -> bytes | None:
        """Raises InputError for a page that cannot be made."""
        with self.changed:
            if self.errors and name.endswith(".html"):
                raise InputError(self.problems)
            problems = Problems()
            data = problems.attempt(self._file, self.survey, name) if self.survey else None
            self._page_failed |= bool(problems.found)
            problems.raise_any()
            return data

    def _take_in(self, found: Survey) -> list[Problem]:
        errors, notices = Problems(), Problems()
        # While course.yaml has a mistake its url is unknown, and the pages stay where they are.
        if not (found.problems.found and self.survey):
            base = unquote(found.setting.course.url.removeprefix(self.origin)) or "/"
            self.bases = [*(old for old in self.bases if old != base), base]
        self.survey = found
        keys = {found.home_key, *(job.key for job in found.jobs)}
        self._folders = {key: m for key, m in self._folders.items() if key in keys}
        self._files = {key: f for key, f in self._files.items() if key in keys}
        for job in found.jobs:
            (notices if job.summary["publish"] == "draft" else errors).attempt(self._folder, job)
        self._notices = found.notices.found + notices.found
        self._rehearsal.plan(found)
        self._inputs = list(filter(_has_content, self._inputs_of(found)))
        return found.problems.found + errors.found

    def _inputs_of(self, found: Survey) -> list[Path]:
        names = [name for job in found.jobs for name in (job.source.name, *job.summary["reads"])]
        names += found.home["reads"] if found.home else []
        return [
            *(self.course / name for name in names),
            *course_files(self.course),
            *(source.path for source in found.unread),
            *files_under(course_part(self.course, "templates"), self.course, Problems()),
        ]

    def _wait_for_inputs(self) -> None:
        """Some editors remove or empty a file, and write it a moment later."""
        deadline = time.monotonic() + _SLOWEST_SAVE_SECONDS
        while not all(map(_has_content, self._inputs)) and time.monotonic() < deadline:
            time.sleep(0.01)

    def _announce(self) -> bool:
        shown = self.survey and self.survey.home_key, self.bases[-1], self.problems
        if shown == self._shown:
            return False
        self._shown = shown
        self.version += 1
        self.changed.notify_all()
        return True

    def _file(self, found: Survey, name: str) -> bytes | None:
        for job in found.jobs:
            if name.startswith(prefix := f"{job.source.address}/"):
                return self._lesson_file(job, name.removeprefix(prefix))
        if any(name == f"{source.address}/index.html" for source in found.unread):
            raise InputError(self.problems)
        if found.home_key not in self._files:
            jobs = [job for job in found.jobs if job.key in self._folders]
            headlines = {job.source.name: self._folders[job.key].headline for job in jobs}
            self._files[found.home_key] = front_files(found, headlines)
        return self._files[found.home_key].get(name)

    def _folder(self, job: Job) -> SiteFolder:
        if job.key not in self._folders:
            self._folders[job.key] = folder_of(job)
        return self._folders[job.key]

    def _lesson_file(self, job: Job, name: str) -> bytes | None:
        folder, files = self._folder(job), self._files.setdefault(job.key, {})
        if name not in files:
            if name in folder.pdfs:
                files |= folder.pdf_files([name])
            elif name == "card.svg":
                files |= folder.card()
            elif name in ("scenario.yaml", folder.archive):
                files |= folder.source_files()
            elif further := folder.further_page(name):
                files |= further
            elif "index.html" not in files:
                files |= folder.web_files()
        return files.get(name)


def _has_content(path: Path) -> bool:
    with contextlib.suppress(OSError):
        return path.stat().st_size > 0
    return False
