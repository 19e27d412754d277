"""The `show` key, and what is shown without it."""

from importlib import import_module
from types import ModuleType

from .. import views
from ..inference import needs
from ..inference.case import Setting
from ..models.shared.base import Ability
from ..reading import values
from ..reading.nodes import Node
from ..reading.problems import read_each

DRAWING = "coins"  # the model's own picture of its candidates, which is part of the problem
NAMES = (DRAWING, *views.IN_ORDER)


def view_named(name: str) -> ModuleType:
    return import_module(f"{views.__name__}.{name}")


def default_views(setting: Setting) -> tuple[str, ...]:
    model = setting.model
    wanted = (DRAWING,) * model.drawn_by_default
    if model.candidates.size != 1:  # or belief has nowhere to move
        wanted += views.FOR_A_CONDITION if model.has_condition else views.BY_DEFAULT
    if len(setting.groups) > 2:  # a section for each would bury the comparison
        wanted = tuple(name for name in wanted if name not in ("updates", "frequencies"))
    return tuple(name for name in wanted if not _unmet(name, setting))


def asides(shown: tuple[str, ...], setting: Setting) -> list[str]:
    """Those of the default views that are not the point of the problem."""
    in_sequence = any(group.steps > 1 for group in setting.groups)
    the_point = (DRAWING, "priors", *("odds",) * in_sequence)
    return [name for name in shown if name not in the_point]


def read_views(node: Node, setting: Setting | None) -> tuple[str, ...]:
    def read(item: Node) -> str:
        name = values.keyword(item, "a view", NAMES)
        if setting and (reason := _unmet(name, setting)):
            raise item.place.error(f"{name} cannot be shown here: {reason}.")
        return name

    chosen = read_each(read, values.items(node))
    return tuple(name for name in NAMES if name in chosen)


def _unmet(name: str, setting: Setting) -> str | None:
    wanted = [needs.able(Ability.DRAWING)] if name == DRAWING else view_named(name).NEEDS
    return needs.unmet(wanted, setting)
