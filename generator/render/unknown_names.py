"""A name that a template uses and nothing defines."""

from dataclasses import is_dataclass
from functools import partial
from typing import Any, cast

import jinja2


class Undefined(jinja2.StrictUndefined):
    """Its error also carries the name and where it was looked for, so that we can suggest one."""

    __slots__ = ()

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        sought = self._undefined_name, self._undefined_obj
        self._undefined_exception = cast(Any, partial(UnknownName, *sought))


class StrictFields(jinja2.Environment):
    """A missing field fails when it is read, since `is none` and `default` would let it pass."""

    def getattr(self, obj: Any, attribute: str) -> Any:
        try:
            value = getattr(obj, attribute)
        except AttributeError:
            return self.getitem(obj, attribute)
        return _found(value, obj) if type(value) is Undefined else value

    def getitem(self, obj: Any, argument: Any) -> Any:
        return _found(super().getitem(obj, argument), obj)


def _found(value: Any, owner: object) -> Any:
    if type(value) is Undefined and (owner is None or is_dataclass(owner)):
        value._fail_with_undefined_error()
    return value


class UnknownName(jinja2.UndefinedError):
    def __init__(self, name: object, owner: object, message: str) -> None:
        super().__init__(message)
        self.name, self.owner = str(name), owner

    def __reduce__(self) -> tuple[type, tuple[object, ...]]:
        return jinja2.UndefinedError, self.args  # the owner cannot leave a worker process
