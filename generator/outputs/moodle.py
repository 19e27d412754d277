"""A question bank in Moodle XML: a category for each problem, which holds its variants."""

from base64 import b64encode
from collections.abc import Iterator
from dataclasses import replace
from fractions import Fraction
from functools import cached_property
from html import escape
from typing import Any
from xml.etree.ElementTree import Element, SubElement, indent, tostring

from ..charts.chart import clipped
from ..lesson.sheet import Sheet, problems_of
from ..render.pages import Files
from ..render.platform_html import as_text
from .shared import cloze
from .shared.base import Output, Runner
from .shared.gaps import NumberGap
from .shared.quiz import IMAGES, Item, items, preamble

_LONGEST_TITLE = 100  # Moodle holds 255 characters of a name
_LARGE_UPLOAD = 20_000_000


class Moodle(Output):
    def files(self, run: Runner) -> Files:
        quiz, work = Element("quiz"), self.imprint.work
        with self.imprint.templates.locating_mistakes():
            if opening := preamble(self):
                quiz.append(_category(_name(work.title)))
                quiz.append(
                    _question(
                        "description", opening, cloze.inert(opening.statement), "", Fraction(0)
                    )
                )
            for number, (problem, variants) in enumerate(
                zip(problems_of(work), items(self, run), strict=True), 1
            ):
                title = f"{number}. " * isinstance(work, Sheet) + _name(problem.title)
                quiz.extend(self._problem(title, variants))
        indent(quiz, "")
        written: bytes = tostring(quiz, "UTF-8", xml_declaration=True)
        if len(written) > _LARGE_UPLOAD:
            self._noticed.append(
                f"moodle.xml takes {len(written) / 1e6:.0f} MB, which may be more than your site "
                "accepts. Each variant holds its own images, so use smaller ones or fewer variants."
            )
        return {"moodle.xml": written}

    def remarks(self) -> list[str]:
        return [
            "In the quiz, add one random question from each category, and set its maximum mark "
            "to the marks in the category's name.",
            *self._noticed,
        ]

    @cached_property
    def _noticed(self) -> list[str]:
        return []

    @cached_property
    def _write(self) -> Any:
        return self.imprint.templates.web.get_template("web/moodle.html.j2").module

    def _problem(self, title: str, variants: list[Item]) -> Iterator[Element]:
        """Moodle cannot mark gaps itself and leave an essay to a teacher in one question."""
        is_marked = [
            all(part.blanks for part in parts)
            for parts in zip(*(item.parts for item in variants), strict=True)
        ]
        is_split = len(set(is_marked)) > 1
        for with_gaps in sorted(set(is_marked), reverse=True):
            chosen = [at for at, each in enumerate(is_marked) if each == with_gaps]
            shares = [replace(v, parts=[v.parts[at] for at in chosen]) for v in variants]
            name = self._write.category(title, _marks(shares[0]), is_split and not with_gaps)
            yield _category(_name(self.imprint.work.title), str(name))
            for item in shares:
                yield self._cloze(item) if with_gaps else self._essay(item, is_split)

    def _cloze(self, item: Item) -> Element:
        shares = [part.marks / len(part.blanks) for part in item.parts for _ in part.blanks]
        weights = iter(cloze.weights(shares))
        digits = [g.digits for part in item.parts for g in part.blanks if isinstance(g, NumberGap)]
        text = cloze.inert(self._write.opening(as_text(item.name), item.statement, digits))
        for part in item.parts:
            text += cloze.inert(self._write.part(part))
            for gap in part.blanks:
                label = cloze.inert(gap.label)
                text += str(self._write.gap(label, cloze.written(gap, next(weights))))
        return _question("cloze", item, text, self._solution(item), _marks(item))

    def _essay(self, item: Item, is_split: bool) -> Element:
        is_drawn_apart = is_split and len(self.copies) > 1
        text = str(self._write.opening(as_text(item.name), item.statement, [], is_drawn_apart))
        text += "".join(map(self._write.part, item.parts))
        solution = self._solution(item)
        question = _question("essay", item, cloze.inert(text), solution, _marks(item))
        SubElement(question, "responseformat").text = "editor"
        SubElement(question, "attachments").text = "0"
        _field(question, "graderinfo", solution, item)
        return question

    def _solution(self, item: Item) -> str:
        return cloze.inert(self._write.solution(item))


def _marks(item: Item) -> Fraction:
    return sum((part.marks for part in item.parts), Fraction(0))


def _name(title: str) -> str:
    """Moodle reads a name as HTML, and cuts out whatever looks like a tag."""
    name = escape(clipped(title, _LONGEST_TITLE), quote=False)
    return name if len(name) <= 2 * _LONGEST_TITLE else _name(title[: _LONGEST_TITLE // 3] + "…")


def _category(*names: str) -> Element:
    """A doubled slash is one within a name, and a space keeps it from the next name's."""
    doubled = (name.replace("/", "//") for name in names)
    path = "/".join(" " * n.startswith("/") + n + " " * n.endswith("/") for n in doubled)
    question = Element("question", type="category")
    SubElement(SubElement(question, "category"), "text").text = f"$course$/top/{path}"
    return question


def _question(kind: str, item: Item, text: str, solution: str, marks: Fraction) -> Element:
    question = Element("question", type=kind)
    name = _name(item.name) + (f", variant {item.variant}" if item.variant else "")
    SubElement(SubElement(question, "name"), "text").text = name
    _field(question, "questiontext", text, item)
    _field(question, "generalfeedback", solution, item)
    SubElement(question, "defaultgrade").text = f"{float(marks):.7g}"
    return question


def _field(question: Element, name: str, html: str, item: Item) -> None:
    field = SubElement(question, name, format="html")
    SubElement(field, "text").text = html
    for file, data in item.images.items():
        if cloze.inert(IMAGES + file) in html:
            attached = SubElement(field, "file", name=file, path="/", encoding="base64")
            attached.text = b64encode(data).decode()


OUTPUT = Moodle
