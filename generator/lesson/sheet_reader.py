"""A sheet of problems, or a page of prose, read from top to bottom."""

import os
import posixpath
from dataclasses import replace
from functools import cached_property, partial
from pathlib import Path
from urllib.parse import quote

from ..reading import limits, values
from ..reading.authored import Link, Prose
from ..reading.fields import Fields
from ..reading.folders import PRIVATE, local_file
from ..reading.nodes import Mapping, Node, Scalar, read_source
from ..reading.notation import Notation, Passage
from ..reading.outline import Source, linked_lesson, source_at, sources_around
from ..reading.problems import listed, quoted, suggestion
from ..reading.prose import read_prose
from ..reading.slips import read_yaml
from .asking import read_marks
from .load import check_load
from .placeholders import retitled
from .reader import PUBLISH, read_practice, read_scaffold, scenario_at
from .scaffolding import check_scaffold
from .scenario import Placed, Scenario
from .sheet import Sheet
from .work import kind_of

SHEET_KEYS = ("title", "intro", "outro", "credit", "publish", "practice", "scaffold", "problems")
PAGE_KEYS = ("title", "text", "credit", "publish")
USE_KEYS = ("use", "title", "scaffold", "marks")


class SheetReader:
    def __init__(self, path: Path, course: Path) -> None:
        self.path, self.course = path, course
        self.uses: list[str] = []

    def sheet(self, root: Node) -> Sheet:
        fields = Fields(root, SHEET_KEYS)
        title, publish = _title(fields), _publish(fields, "draft", PUBLISH)
        practice = read_practice(fields, publish)
        scaffold = fields.read("scaffold", read_scaffold, None)
        withheld = {"intro": False, "outro": publish == "exercise", "credit": False}
        given = {key: fields.given[key] for key in withheld if key in fields}
        passages = [Passage(node, is_withheld=withheld[key]) for key, node in given.items()]
        read = partial(self._prose, Notation(passages, fields.problems), self.path.parent)
        intro, outro, credit = (fields.read(key, read, None) for key in withheld)
        items: list[Node] = fields.read(fields.one_of("problems"), _items, [])
        found: list[Scenario] = []
        with fields.problems.gathering():  # past a limit, the rest are not worth reading
            for number, item in enumerate(items, 1):
                problem = fields.problems.attempt(self._problem, item, Placed(number), scaffold)
                if problem:
                    found.append(problem)
                    check_load(found, practice, item.place)
                    if practice and problem.is_withheld:
                        fields.problems.add(item.place, _kept_from_practice(problem))
        fields.problems.raise_any()
        return Sheet(title, publish, intro, outro, credit, tuple(found), tuple(self.uses), practice)

    def page(self, root: Node) -> Sheet:
        fields = Fields(root, PAGE_KEYS)
        title, publish = _title(fields), _publish(fields, "lesson", ("lesson", "draft"))
        node, file = fields.read(fields.one_of("text"), self._text, None) or (None, self.path)
        nodes = filter(None, (node, fields.given.get("credit")))
        notation = Notation(list(map(Passage, nodes)), fields.problems)
        text = node and fields.problems.attempt(self._prose, notation, file.parent, node)
        credit = fields.read("credit", partial(self._prose, notation, self.path.parent), None)
        fields.problems.raise_any()
        assert text
        if file != self.path:
            text = text.linking(self._addresses(list(text.links), source_at(file, self.course)))
        return Sheet(title, publish, text, None, credit, (), tuple(self.uses))

    def _text(self, node: Node) -> tuple[Node, Path]:
        if not isinstance(node, Mapping):
            if (typed := values.text(node, "the text")).lower().endswith(
                ".md"
            ) and " " not in typed:
                raise node.place.error(f"to show that file, write text: {{file: {typed}}}.")
            return node, self.path
        given = values.fields(node, ("file",), "{file: syllabus.md}")
        named = given.get("file", node)
        name = local_file(values.line(named, "file"), self.path.parent, self.course, named.place)
        self.uses.append(name)
        source = read_source(file := self.course / name)
        whole = Scalar(source, 0, 0, source.text.strip(), ">", 0, len(source.text))
        values.text(whole, "this file")
        return whole, file

    def _prose(self, notation: Notation, folder: Path, node: Node) -> Prose | None:
        return notation.prose(node, read_prose(node, folder, self.course))

    def _problem(self, item: Node, placed: Placed, scaffold: str | None) -> Scenario:
        given = {"use": item} if isinstance(item, Scalar) else values.keys(item)
        if "use" in given:
            scenario, placed = self._used(item, placed)
        elif kind_of(item):
            raise item.place.error("a problem is a scenario, or names one, as in {use: screening}.")
        else:
            scenario = scenario_at(item, self.path, self.course, needs_title=False)
        if "scaffold" in given:
            scaffold = read_scaffold(given["scaffold"])
        scenario = scenario.on_a_sheet(placed, scaffold or scenario.scaffold)
        check_scaffold(scenario, given.get("scaffold", item).place)
        title = given["title"] if placed.title else None
        return retitled(scenario, title) if isinstance(title, Scalar) else scenario

    def _used(self, item: Node, placed: Placed) -> tuple[Scenario, Placed]:
        given = {"use": item}
        if not isinstance(item, Scalar):
            given = values.fields(item, USE_KEYS, "{use: screening}")
        source = self._source(given["use"])
        self.uses.append(source.name)

        def read(root: Node) -> Scenario:
            if kind_of(root):
                raise given["use"].place.error(
                    f"{source.name} is a sheet or a page. A problem is a single scenario."
                )
            return scenario_at(root, source.path, self.course)

        scenario = read_yaml(source.path, read)
        addresses = self._addresses(scenario.links(), source)
        placed = replace(placed, file=source.name, addresses=tuple(addresses.items()))
        if "title" in given:
            placed = replace(placed, title=values.line(given["title"], "the title"))
        if "marks" in given:
            marks = tuple(map(read_marks, values.items(given["marks"])))
            if len(marks) != (count := len(scenario.questions)):
                raise given["marks"].place.error(
                    f"{source.name} asks {count} question{'s' * (count != 1)}. "
                    f"Give a mark for each, as in [{', '.join('2' * count)}]."
                )
            placed = replace(placed, marks=marks)
        return scenario, placed

    def _source(self, node: Node) -> Source:
        typed, here = values.line(node, "the name of a scenario"), self._here
        name = quote(typed.replace("\\", "/"))
        others = [source for source in self._sources if source.name != here.name]
        # What is public never depends on the private folder, which the site's builder lacks.
        near = [source for source in others if source.is_private == here.is_private]
        for sources in (near, others) if here.is_private else (near,):
            if found := linked_lesson(name, here.name, here.address, sources):
                return found
        stem = Path(typed).stem
        if len(alike := [s.name for s in others if Path(s.address).name == stem]) > 1:
            advice = f"It could be any of {listed(alike)}. Put its folder before it."
        elif PRIVATE in Path(typed).parts and not here.is_private:
            advice = f"Only a sheet that is itself in {PRIVATE} can use what is there."
        else:
            names = [Path(source.address).name for source in others]
            advice = suggestion(stem, names) if names else "There are no others."
        raise node.place.error(f"{quoted(typed)} names no one scenario of this course. {advice}")

    def _addresses(self, links: list[Link], typed_in: Source) -> dict[str, str]:
        """Each of another file's links, as this file would write it."""
        found = {}
        for link in links:
            lesson = linked_lesson(link.href, typed_in.name, typed_in.address, self._sources)
            if target := link.file or (lesson and lesson.name):
                path = posixpath.relpath(f"/{target}", posixpath.dirname(f"/{self._here.name}"))
                found[link.href] = quote(path) + "".join(link.href.partition("#")[1:])
        return found

    @cached_property
    def _here(self) -> Source:
        return source_at(*(Path(os.path.abspath(p)) for p in (self.path, self.course)))  # noqa: PTH100

    @cached_property
    def _sources(self) -> list[Source]:
        return sources_around(self.course, private=self._here.is_private)


def _kept_from_practice(problem: Scenario) -> str:
    name = (problem.placed and problem.placed.file) or "this problem"
    return (
        f"practice shows every answer, and {name} has publish: {problem.publish}, which keeps its "
        "answers back. Take it off this sheet or, to make them public, give it publish: practice."
    )


def _title(fields: Fields) -> str:
    return fields.read(fields.one_of("title"), lambda node: values.line(node, "the title"), "")


def _publish(fields: Fields, default: str, choices: tuple[str, ...]) -> str:
    return fields.read("publish", lambda node: values.keyword(node, "publish", choices), default)


def _items(node: Node) -> list[Node]:
    if not 0 < len(items := values.items(node)) <= limits.PROBLEMS:
        raise node.place.error(
            f"a sheet lists from 1 to {limits.PROBLEMS} problems, each after a dash."
        )
    return items
