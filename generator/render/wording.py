"""Finding the words for some facts: each module's are in the template of the same name."""

import re
from collections.abc import Callable, Iterator
from functools import cache
from typing import Any

from ..reading.folders import built_in
from .templating import Templates
from .unknown_names import UnknownName

_PACKAGE = __name__.partition(".")[0]


class Wording:
    """The macros and phrases for a class: those of its own module, then those of its bases'."""

    def __init__(self, kind: type, part: Callable[[str], Any], templates: Templates) -> None:
        self._kind, self._part, self._templates = kind, part, templates

    def __getattr__(self, name: str) -> Any:
        for module in self._modules():
            if hasattr(module, name):
                return vars(self).setdefault(name, getattr(module, name))  # not sought again
            # A base's words would stand in for those that a course's copy lacks, and be false.
            if name in self._templates.built_in_names(module.__name__):
                raise UnknownName(name, module, f"{module.__name__} defines no {name}")
        raise AttributeError(name)

    def __dir__(self) -> list[str]:
        return [name for module in self._modules() for name in vars(module) if name[0] != "_"]

    def _modules(self) -> Iterator[Any]:
        return map(self._part, _template_names(self._kind))


def macro_name(facts: object) -> str:
    return _in_snake_case(type(facts).__name__)


@cache
def _in_snake_case(name: str) -> str:
    return re.sub(r"(?<!^)(?=[A-Z])", "_", name).lower()


@cache
def _template_names(kind: type) -> tuple[str, ...]:
    modules = dict.fromkeys(base.__module__.removeprefix(f"{_PACKAGE}.") for base in kind.__mro__)
    names = (module.removeprefix("lesson.").replace(".", "/") for module in modules)
    return tuple(
        name for name in names if (built_in("templates") / f"lesson/{name}.md.j2").is_file()
    )
