"""The site as the preview holds it: in memory, each lesson made when it is first asked for."""

import threading
from pathlib import Path

from ..render.pages import Files
from ..scenario.problems import InputError, Problems
from .lessons import Maker, front_files
from .survey import Job, Survey, survey


class Preview:
    def __init__(self, course: Path) -> None:
        self.course = course
        self.version = 0
        self.changed = threading.Condition()
        self.survey: Survey | None = None
        self.error: InputError | None = None
        self._makers: dict[str, Maker] = {}
        self._files: dict[str, Files] = {}

    def refresh(self) -> bool:
        """Read what has changed, and tell waiting pages. Returns whether anything had."""
        with self.changed:
            before = self.survey and self.survey.home_key, str(self.error)
            problems = Problems()
            known = (
                {job.source.name: job.summary for job in self.survey.jobs} if self.survey else {}
            )
            if found := problems.attempt(survey, self.course, known, pdf=True, drafts=True):
                self.survey, problems = found, found.problems
                keys = {found.home_key, *(job.key for job in found.jobs)}
                self._makers = {key: m for key, m in self._makers.items() if key in keys}
                self._files = {key: f for key, f in self._files.items() if key in keys}
                for job in found.jobs:
                    problems.attempt(self._maker, job)
            self.error = InputError(problems.found) if problems.found else None
            if before == (self.survey and self.survey.home_key, str(self.error)):
                return False
            self.version += 1
            self.changed.notify_all()
            return True

    def file(self, name: str) -> bytes | None:
        """Raises InputError for a page that cannot be made."""
        with self.changed:
            if self.error and name.endswith(".html"):
                raise self.error
            if not self.survey:
                return None
            for job in self.survey.jobs:
                if name.startswith(prefix := f"{job.source.address}/"):
                    return self._lesson_file(job, name.removeprefix(prefix))
            key = self.survey.home_key
            if key not in self._files:
                jobs = [job for job in self.survey.jobs if job.key in self._makers]
                self._files[key] = front_files(
                    self.survey, {j.source.name: self._makers[j.key].headline for j in jobs}
                )
            return self._files[key].get(name)

    def _maker(self, job: Job) -> Maker:
        if job.key not in self._makers:
            self._makers[job.key] = Maker(job)
        return self._makers[job.key]

    def _lesson_file(self, job: Job, name: str) -> bytes | None:
        maker, files = self._maker(job), self._files.setdefault(job.key, {})
        if name not in files:
            if name in maker.pdfs:
                files |= maker.pdf_files([name])
            elif name == "card.svg":
                files[name] = maker.card()
            elif "index.html" not in files:
                files |= maker.web_files()
        return files.get(name)
