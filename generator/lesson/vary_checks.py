"""Whether the names under `vary` and the author's text agree."""

from collections.abc import Iterator
from contextlib import suppress
from fractions import Fraction
from typing import TYPE_CHECKING

from ..reading import numbers, values
from ..reading.nodes import Mapping, Node, Scalar, Sequence
from ..reading.problems import InputError, Problems
from ..reading.vary_key import Name
from .placeholders import data_values, printed
from .quotations import exact
from .scenario import Scenario

if TYPE_CHECKING:
    from .vary import Vary


def check_names(vary: "Vary", samples: list[Scenario]) -> None:
    """The first sample is the lesson."""
    problems, shown = Problems(), printed(vary.texts, samples[0].varied)
    for name in vary.names:
        is_shown = values.fold(name.text) in shown
        if fault := _unused(name, vary, is_shown) or (
            is_shown and _misprinted(name, vary, samples)
        ):
            problems.add(name.place, fault)
    if vary.simulate:
        for group in samples[0].groups:
            if not (group.observed or group.uncertain):
                message = "typed likelihoods cannot be simulated. Remove data from vary."
                problems.add(vary.place, message)
    problems.raise_any()


def fixed_numbers(node: Node) -> Iterator[tuple[Scalar, Fraction]]:
    """Those that a scenario has as they were typed."""
    if isinstance(node, Sequence | Mapping):
        inner = (
            node.items
            if isinstance(node, Sequence)
            else [
                value
                for key, value in node.pairs
                if values.fold(key.text) not in ("marks", "digits")
            ]
        )
        for each in inner:
            yield from fixed_numbers(each)
    elif type(node) is Scalar:
        with suppress(InputError):
            yield node, numbers.number(node, "", counting=True)


def _unused(name: Name, vary: "Vary", is_shown: bool) -> str | None:
    if any(name.text in use.names for use in vary.uses):
        return None
    first = name.at(0)
    twin = next((n for n, value in fixed_numbers(vary.numbers) if value == first.value), None)
    if twin and (name.size > 1 or not is_shown):
        return (
            f"no number uses {name.text}, so no answer would follow it. Line {twin.line + 1} has "
            f"{twin.text}: write {name.text} there or, if that is another number, give "
            f"{name.text} another first value."
        )
    if is_shown:
        return None
    return f"nothing uses {name.text}. Write it in place of a number, or remove it."


def _misprinted(name: Name, vary: "Vary", samples: list[Scenario]) -> str | None:
    key, mark = values.fold(name.text), f"{{{{{name.text}}}}}"
    uses = [use for use in vary.uses if name.text in use.names]
    if vary.simulate and any(use.node.role == "data" and use.value is not None for use in uses):
        plans = [batch.plan for group in samples[0].groups for batch in group.batches]
        settled = [n for plan in plans for n in (plan if isinstance(plan, tuple) else (plan,))]
        settled += [exact(n) for k, n in data_values(samples[0]).items() if k.endswith("exposure")]
        is_settled = any(n in settled for use in uses for n in (use.value, name.at(0).value))
        if not is_settled and all(use.node.role == "data" for use in uses):
            return (
                f"{name.text} is part of the data, which are simulated, so {mark} would be false "
                f"of a variant. Remove {name.text} or data from vary."
            )
    for sample in samples:
        datum, typed = data_values(sample).get(key), dict(sample.varied)[name.text]
        if datum is not None and exact(datum) != exact(typed):
            return clash(name)
    return None


def clash(name: Name) -> str:
    return (
        f"{{{{{name.text}}}}} could be this number or that of the data, and they differ. "
        f"Rename this one, say to {name.text}_0."
    )
