"""Reading a course as far as is needed to know what each of its pages depends on."""

import posixpath
import re
from collections.abc import Iterable
from dataclasses import dataclass, replace
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypedDict

from ..reading.course import Course, read_course
from ..reading.folders import is_private
from ..reading.outline import Source, check_addresses, find_sources, linked_lesson
from ..reading.problems import InputError, Place, Problem, Problems, quoted, suggestion
from . import digests
from .home import Home, links_of, read_home

if TYPE_CHECKING:
    from ..lesson.sheet import Work
    from ..reading.authored import Link

HOME = "course.yaml"


class Summary(TypedDict):
    """What other pages need of a lesson. It is kept, so that an unchanged one is not read again."""

    inputs: str
    reads: list[str]
    kind: str  # scenario, sheet or page
    title: str
    publish: str
    links: list[str]


@dataclass(frozen=True)
class Setting:
    """What all the pages of a course share."""

    folder: Path
    course: Course  # without its introduction
    templates: str  # a digest
    pdf: bool


@dataclass(frozen=True)
class Job:
    """One lesson to make."""

    setting: Setting
    source: Source
    summary: Summary
    work: "Work | None"  # None if it has not been read, because it had not changed
    lessons: dict[str, str]  # the address that each of its links to a lesson leads to
    previous: tuple[str, str] | None
    next: tuple[str, str] | None
    key: str  # a digest of everything above, and of the product


@dataclass(frozen=True)
class Survey:
    setting: Setting
    jobs: list[Job]
    home: Home | None  # None if course.yaml has a mistake
    home_lessons: dict[str, str]
    home_key: str
    problems: Problems
    notices: Problems  # mistakes that spoil no other page that is shown, such as those in drafts
    unread: list[Source]
    url: str  # of the published site

    def whole_course(self) -> Course:
        intro = read_course(self.setting.folder).intro if self.home else None
        return replace(self.setting.course, intro=intro)


def survey(
    folder: Path,
    known: dict[str, Any],
    *,
    pdf: bool,
    drafts: bool,
    url: str = "",
    origin: str = "",
) -> Survey:
    """`known` holds the summaries from an earlier survey, by file name.

    `origin` is a preview's own host, which then stands in for that of the course's url.
    """
    problems, notices = Problems(), Problems()
    sources = find_sources(folder, problems, private=drafts)
    home, course = problems.attempt(read_home, folder, known.get(HOME)) or (None, Course())
    url = course.url or url
    course = replace(course, url=_moved(url, origin) if url and origin else url)
    templates = digests.digest_looks(folder, problems)
    setting = Setting(folder, course, templates, pdf)
    shared = digests.digest(digests.product(), templates, pdf, course)
    read, unpublished = _read_all(sources, folder, known, problems, notices)
    shown = [source for source in read if drafts or source not in unpublished]
    # Where a draft has another lesson's address, the mistake is the draft's.
    sources.sort(key=unpublished.__contains__)
    check_addresses([source for source in sources if source not in unpublished], problems)
    check_addresses(sources, notices)
    notices.found = [notice for notice in notices.found if notice not in problems.found]

    def check_link(link: "Link", name: str, address: str, *, in_draft: bool = False) -> None:
        lesson = linked_lesson(link.href, name, address, _within_reach(name, sources))
        if not lesson:
            names = [posixpath.relpath(s.name, posixpath.dirname(name) or ".") for s in sources]
            (notices if in_draft else problems).add(
                link.place,
                f"{quoted(link.href)} is no lesson of this course. {suggestion(link.href, names)}",
            )
        elif lesson in unpublished and not in_draft:
            (notices if drafts else problems).add(
                link.place, f"{quoted(link.href)} is a draft, so this link would lead nowhere."
            )

    def leads_astray(found: dict[str, Source | None]) -> bool:
        return any(not lesson or lesson in unpublished for lesson in found.values())

    def targets(source: Source) -> dict[str, str]:
        summary, work = read[source]
        here, is_draft = (source.name, source.address), source in unpublished
        near = _within_reach(source.name, sources) if summary["links"] else []
        found = {href: linked_lesson(href, *here, near) for href in summary["links"]}
        if leads_astray(found):
            # Only the scenario itself knows where its links were typed.
            work = work or _summarise(source, folder, None, sources)[1]
            assert work
            for link in work.links():
                if not link.file:
                    check_link(link, *here, in_draft=is_draft)
        return _addresses(found)

    linked = {source: targets(source) for source in read}
    jobs = []
    for position, source in enumerate(shown):
        (summary, work), lessons = read[source], linked[source]
        before, after = (
            (read[shown[at]][0]["title"], shown[at].address) if 0 <= at < len(shown) else None
            for at in (position - 1, position + 1)
        )
        key = digests.digest(
            shared, summary["inputs"], source.address, source.chapter, lessons, before, after
        )
        jobs.append(Job(setting, source, summary, work, lessons, before, after, key))
    near = _within_reach(HOME, sources)
    found = {href: linked_lesson(href, HOME, "", near) for href in (home["links"] if home else ())}
    if leads_astray(found) or (home and any(map(is_private, home["reads"]))):
        links = links_of(read_course(folder))
        problems.found += _from_private(links)
        for link in links:
            if not link.file:
                check_link(link, HOME, "")
    from_home = _addresses(found)
    home_key = digests.digest(shared, home and home["inputs"], from_home, [j.key for j in jobs])
    unread = [source for source in sources if source not in read]
    return Survey(setting, jobs, home, from_home, home_key, problems, notices, unread, url)


def _addresses(found: dict[str, Source | None]) -> dict[str, str]:
    return {href: lesson.address if lesson else "" for href, lesson in found.items()}


def _moved(url: str, origin: str) -> str:
    return origin + re.sub("/+", "/", "/" + url.split("/", 3)[3])


def _read_all(
    sources: list[Source],
    folder: Path,
    known: dict[str, Any],
    problems: Problems,
    notices: Problems,
) -> "tuple[dict[Source, tuple[Summary, Work | None]], set[Source]]":
    """Those that can be read, and which of them all are drafts."""
    read, drafts = {}, set()
    for source in sources:
        own = Problems()
        if entry := own.attempt(_summarise, source, folder, known.get(source.name), sources):
            read[source] = entry
            is_draft = entry[0]["publish"] == "draft"
        else:
            from .drafts import says_draft

            is_draft = source.is_private or says_draft(source.path)
        if is_draft:
            drafts.add(source)
        (notices if is_draft else problems).found += own.found
    return read, drafts


def _within_reach(name: str, sources: list[Source]) -> list[Source]:
    """A public page means the same in the preview as in the site, which has nothing private."""
    return sources if is_private(name) else [s for s in sources if not s.is_private]


def _from_private(links: "Iterable[Link]") -> list[Problem]:
    return [
        Problem(link.place, _refusal(link.file)) for link in links if is_private(link.file or "")
    ]


def _refusal(name: str | None) -> str:
    return f"{name} is in the private folder, which the site never reads. Move it into scenarios."


def _summarise(
    source: Source, folder: Path, known: Summary | None, sources: list[Source]
) -> "tuple[Summary, Work | None]":
    itself = digests.product(), source.name, digests.digest_file(source.path)

    def inputs(kind: str, reads: list[str]) -> str:
        # Which file a sheet means by a name depends on the names of all the others.
        names = [] if kind == "scenario" else [s.name for s in _within_reach(source.name, sources)]
        return digests.digest(itself, digests.digest_files(folder, reads), sorted(names))

    if known and known["inputs"] == inputs(known.get("kind", ""), known["reads"]):
        return known, None
    from ..lesson.sheet import Sheet
    from ..lesson.work import read_work

    work = read_work(source.path, folder)
    kind, links, files = "scenario", work.links(), work.data_files
    if isinstance(work, Sheet):
        kind, files = "sheet" if work.problems else "page", files + work.uses
    publish = "draft" if source.is_private else work.publish
    if publish != "draft":
        secrets = [Problem(Place(str(source.path)), _refusal(n)) for n in files if is_private(n)]
        if secrets := secrets + _from_private(links):
            raise InputError(secrets)
    reads = sorted({*files, *(link.file for link in links if link.file)})
    summary = Summary(
        inputs=inputs(kind, reads),
        reads=reads,
        kind=kind,
        title=work.title,
        publish=publish,
        links=[link.href for link in links if not link.file],
    )
    return summary, work


def worth_keeping(job: Job) -> Summary | None:
    """The manifest is public, so it gets no summary that names what a page does not show."""
    if (work := job.work) is None:
        return job.summary
    hides_files = work.data_files and (work.publish == "exercise" or job.summary["kind"] == "sheet")
    return None if hides_files or {*work.links()} != {*work.public_links()} else job.summary
