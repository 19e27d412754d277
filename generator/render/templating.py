"""Finding templates, a course's own before the built-in ones, and locating mistakes in them."""

import re
import zlib
from collections.abc import Callable, Iterator, MutableMapping
from contextlib import contextmanager
from functools import cached_property, lru_cache
from pathlib import Path
from typing import Any

import jinja2
from jinja2 import nodes
from jinja2.ext import Extension
from jinja2.runtime import Context

from ..maths.terms import whole
from ..reading.folders import built_in, course_part
from ..reading.problems import InputError
from .palette import Palette, read_palettes, read_paper_palette
from .template_cache import TemplateCache
from .unknown_names import StrictFields, Undefined

_TAG_ALONE = re.compile(r"^(\{%(?:(?!%\}).)*?)(-?%\})\n", re.MULTILINE)
# Compiled templates depend on this file and on Jinja, as well as on their own text.
_SET_UP = zlib.crc32(Path(__file__).read_bytes() + jinja2.__version__.encode())
_STYLE = "web/assets/style.css"
_KEPT_SPACE = "\U000f0020"  # values are trimmed as they are put in, but for these


class _LinePerTag(Extension):
    """In lesson text, indentation is for the reader, and a tag alone on a line leaves no line."""

    def preprocess(self, source: str, name: str | None, filename: str | None = None) -> str:
        return _TAG_ALONE.sub("\\1\n\\2", re.sub(r"(?m)^[ \t]+", "", source))


class _Calls(Context):
    """Nothing that lesson text calls wants Jinja's context, which Jinja would ask at every call."""

    def call(self, callee: Callable[..., Any], /, *args: Any, **kwargs: Any) -> Any:
        if not kwargs or (len(kwargs) == 1 and "_loop_vars" in kwargs):
            return callee(*args)
        return super().call(callee, *args, **kwargs)


class _LessonText(StrictFields):
    context_class = _Calls

    def make_globals(self, d: MutableMapping[str, Any] | None) -> MutableMapping[str, Any]:
        """Each document copies them for each of its templates, and a chain is slow to copy."""
        return {**self.globals, **(d or {})}


class Templates:
    def __init__(self, course: Path) -> None:
        self.course = course
        self.folders = [course_part(course, "templates"), built_in("templates")]
        self._built_in_names: dict[str, set[str]] = {}
        self._texts: dict[str, str] = {}

    def path(self, name: str) -> Path:
        return next(f / name for f in self.folders if (f / name).is_file() or f is self.folders[-1])

    def read(self, name: str) -> str:
        if name not in self._texts:
            self._texts[name] = self.path(name).read_text(encoding="utf-8-sig", errors="replace")
        return self._texts[name]

    def built_in(self, name: str) -> jinja2.Template:
        """Lesson text as it is shipped, whether or not the course replaces it."""
        return jinja2.FileSystemLoader(self.folders[-1]).load(self.text, name, self.text.globals)

    def built_in_names(self, name: str) -> set[str]:
        """Where the course replaces a template, what the built-in one defines for others."""
        if name not in self._built_in_names:
            ours = self.folders[-1] / name
            is_replaced = self.path(name) != ours
            self._built_in_names[name] = _exports(self.text, ours) if is_replaced else set()
        return self._built_in_names[name]

    @cached_property
    def palettes(self) -> tuple[Palette, Palette]:
        return read_palettes(self.read(_STYLE), str(self.path(_STYLE)))

    @cached_property
    def paper_palette(self) -> Palette:
        return read_paper_palette(self.read(_STYLE), str(self.path(_STYLE)))

    @cached_property
    def text(self) -> jinja2.Environment:
        """For Markdown. Authors' text reaches it shielded, so there is nothing to escape."""
        environment = self._environment(
            "text", _LessonText, extensions=["jinja2.ext.do", _LinePerTag], finalize=_inline
        )
        environment.filters |= {
            "upper_first": lambda words: words.strip()[:1].upper() + words.strip()[1:],
            "text": lambda words: rf"\text{{{words.strip()}}}",
            "spaces": lambda words: words.replace(" ", _KEPT_SPACE),
            "trim_spaces": lambda words: words.strip(f" \n{_KEPT_SPACE}"),
            "whole": whole,
            "aligned": _aligned,
        }
        return environment

    @cached_property
    def web(self) -> jinja2.Environment:
        return self._environment(
            "web", jinja2.Environment, autoescape=True, trim_blocks=True, lstrip_blocks=True
        )

    def _environment(
        self, name: str, kind: type[jinja2.Environment], **options: Any
    ) -> jinja2.Environment:
        return kind(
            loader=jinja2.FileSystemLoader(self.folders, encoding="utf-8-sig"),
            undefined=Undefined,
            auto_reload=False,
            bytecode_cache=TemplateCache(f"bentcoin-{name}-{_SET_UP}-%s"),
            **options,
        )

    @contextmanager
    def locating_mistakes(self) -> Iterator[None]:
        """A fault that passes through a course's own template is that author's to mend."""
        try:
            yield
        except InputError:
            raise
        except Exception as error:
            own = self.folders[0].resolve()
            if own == self.folders[1].resolve() or not own.is_dir():
                raise
            from .own_templates import own_templates
            from .template_faults import Diagnosis

            if not (files := own_templates(*self.folders)):
                raise
            raise Diagnosis(error, files, self.text).mistake() from None


@lru_cache(maxsize=2)
def templates_for(course: Path, version: str = "") -> Templates:
    """`version` must change when the course's templates do."""
    return Templates(course)


def restore_spaces(markdown: str) -> str:
    return markdown.replace(_KEPT_SPACE, " ")


def _exports(environment: jinja2.Environment, path: Path) -> set[str]:
    body = environment.parse(path.read_text("utf-8")).body
    named = (n.target if isinstance(n, nodes.Assign | nodes.AssignBlock) else n for n in body)
    return {node.name for node in named if isinstance(node, nodes.Macro | nodes.Name)}


def _inline(value: object) -> object:
    if type(value) is int:
        return f"{value:,}"
    return value.strip(" \n") if isinstance(value, str) else value


def _aligned(rows: str) -> str:
    """Display math with one row for each line, lined up at its &."""
    joined = r" \\ ".join(row for row in map(str.strip, rows.split("\n")) if row)
    return f"\n\n$$\\begin{{aligned}} {joined} \\end{{aligned}}$$\n\n"
