"""A question bank in Moodle XML: a category for each problem, which holds its variants."""

from base64 import b64encode
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cached_property
from html import escape
from io import BytesIO
from typing import Any

from ..charts.chart import clipped
from ..lesson.sheet import Sheet, problems_of
from ..render.pages import Files
from ..render.platform_html import as_text
from .shared import cloze
from .shared.base import Output, Runner
from .shared.gaps import NumberGap
from .shared.quiz import Item, items, preamble

_LONGEST_TITLE = 100  # Moodle holds 255 characters of a name
_LARGE_UPLOAD = 20_000_000
_FFFE, _FFFF = "\ufffe".encode(), "\uffff".encode()


@dataclass(frozen=True)
class _Question:
    kind: str
    item: Item
    text: str
    solution: str = ""

    @property
    def name(self) -> str:
        variant = self.item.variant
        return _name(self.item.name) + (f", variant {variant}" if variant else "")

    @property
    def marks(self) -> Fraction:
        return _marks(self.item)

    def files(self, html: str) -> dict[str, str]:
        return {
            name: b64encode(data).decode()
            for name, data in self.item.images.items()
            if cloze.FILES + name in html
        }


_Category = tuple[str, list[_Question]]


class Moodle(Output):
    def files(self, run: Runner) -> Files:
        templates = self.imprint.templates
        with templates.locating_mistakes():
            template = templates.web.get_template("web/moodle.xml.j2")
            xml = BytesIO()  # as one string, a large class would take several times the memory
            for piece in template.generate(categories=self._categories(run)):
                xml.write(piece.encode().replace(_FFFE, b"&#xFFFE;").replace(_FFFF, b"&#xFFFF;"))
        return {"moodle.xml": xml.getvalue()}

    def remarks(self, files: Mapping[str, bytes]) -> list[str]:
        remarks = [
            "In the quiz, add one random question from each category, and set its maximum mark "
            "to the marks in the category's name."
        ]
        if (size := len(files["moodle.xml"])) > _LARGE_UPLOAD:
            remarks.append(
                f"moodle.xml takes {size / 1e6:.0f} MB, which may be more than your site "
                "accepts. Each variant holds its own images, so use smaller ones or fewer variants."
            )
        return remarks

    @cached_property
    def _write(self) -> Any:
        return self.imprint.templates.web.get_template("web/moodle.html.j2").module

    def _categories(self, run: Runner) -> list[_Category]:
        work, found = self.imprint.work, list[_Category]()
        if opening := preamble(self):
            description = _Question("description", opening, cloze.inert(opening.statement))
            found.append((_path(_name(work.title)), [description]))
        problems = zip(problems_of(work), items(self, run), strict=True)
        for number, (problem, variants) in enumerate(problems, 1):
            title = f"{number}. " * isinstance(work, Sheet) + _name(problem.title)
            found += self._problem(title, variants)
        return found

    def _problem(self, title: str, variants: list[Item]) -> Iterator[_Category]:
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
            yield (
                _path(_name(self.imprint.work.title), str(name)),
                [self._cloze(v) if with_gaps else self._essay(v, is_split) for v in shares],
            )

    def _cloze(self, item: Item) -> _Question:
        weights = cloze.weights([p.marks / len(p.blanks) for p in item.parts for _ in p.blanks])
        digits = [g.digits for part in item.parts for g in part.blanks if isinstance(g, NumberGap)]
        text = cloze.inert(self._write.opening(as_text(item.name), item.statement, digits))
        waiting = iter(weights)
        for part in item.parts:
            text += cloze.inert(self._write.part(part))
            for gap in part.blanks:
                label = cloze.inert(gap.label)
                text += str(self._write.gap(label, cloze.written(gap, next(waiting))))
        solution = self._write.weights(sum(weights), _marks(item)) + self._write.solution(item)
        return _Question("cloze", item, text, cloze.inert(solution))

    def _essay(self, item: Item, is_split: bool) -> _Question:
        is_drawn_apart = is_split and len(self.copies) > 1
        opening = self._write.opening(as_text(item.name), item.statement, [], is_drawn_apart)
        text = cloze.inert("".join([opening, *map(self._write.part, item.parts)]))
        return _Question("essay", item, text, cloze.inert(self._write.solution(item)))


def _marks(item: Item) -> Fraction:
    return sum((part.marks for part in item.parts), Fraction(0))


def _name(title: str) -> str:
    """Moodle reads a name as HTML, and cuts out whatever looks like a tag."""
    name = escape(clipped(title, _LONGEST_TITLE), quote=False)
    return name if len(name) <= 2 * _LONGEST_TITLE else _name(title[: _LONGEST_TITLE // 3] + "…")


def _path(*names: str) -> str:
    """A doubled slash is one within a name, and a space keeps it from the next name's."""
    doubled = (name.replace("/", "//") for name in names)
    return "/".join(" " * n.startswith("/") + n + " " * n.endswith("/") for n in doubled)


OUTPUT = Moodle
