"""From a survey of a course to each lesson's folder, and the home page that lists them."""

from collections.abc import Mapping
from urllib.parse import quote

from ..lesson.copies import original
from ..lesson.sheet import Sheet
from ..lesson.work import read_work
from ..outputs.shared.base import Imprint
from ..outputs.shared.links import link_addresses, linked_files
from ..outputs.site import LessonFolder, SheetFolder, SiteFolder
from ..render import pages
from ..render.pages import Files, Surroundings
from ..render.templating import templates_for
from .home import links_of
from .survey import Job, Survey
from .workers import run_all


def folder_of(job: Job) -> SiteFolder:
    """Raises what solving the lesson would."""
    setting, source = job.setting, job.source
    work = (job.work or read_work(source.path, setting.folder)).in_course(setting.course)
    imprint = Imprint(source.path, work, setting.folder, setting.course, setting.templates)
    place = source.name, source.address, source.chapter, job.lessons, (job.previous, job.next)
    kind: type[SiteFolder] = SheetFolder if isinstance(work, Sheet) else LessonFolder
    if work.practice:
        from ..outputs.practice import PracticeFolder

        kind = PracticeFolder
    return kind(imprint, [original(work)], *place, job.summary["publish"], with_pdfs=setting.pdf)


def make(job: Job) -> tuple[Files, str]:
    """All of a lesson's files, named from its own folder, and the question for its card."""
    folder = folder_of(job)
    return folder.files(run_all), folder.headline


def front_files(survey: Survey, headlines: Mapping[str, str]) -> Files:
    setting = survey.setting
    course = survey.whole_course()
    links = links_of(course)
    cards = [
        {
            "title": job.summary["title"],
            "publish": job.summary["publish"],
            "question": headlines.get(job.source.name, ""),
            "has_picture": job.summary["kind"] != "page",
            "chapter": job.source.chapter,
            "folder": quote(job.source.address),
        }
        for job in survey.jobs
    ]
    around = Surroundings(
        course, "", link_addresses(links, survey.home_lessons, "", "assets/files")
    )
    files = linked_files(links, setting.folder, "assets/files")
    templates = templates_for(setting.folder, setting.templates)
    with templates.locating_mistakes():
        return files | pages.front_files(templates, around, cards)


def check_front(survey: Survey) -> None:
    """Raise what `front_files` would, whatever the lessons are."""
    setting = survey.setting
    _ = templates_for(setting.folder, setting.templates).palettes
    if survey.home and survey.home["reads"]:
        linked_files(links_of(survey.whole_course()), setting.folder, "")
