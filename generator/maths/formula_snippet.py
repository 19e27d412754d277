"""An author's formula as a piece of code, in whichever forms plain floats get right."""

from collections.abc import Callable, Mapping
from fractions import Fraction
from functools import reduce
from typing import Any

import numpy as np
import scipy

from ..reading.formulas import Operation, Tree
from .amounts import Floats
from .candidates import Candidates
from .formula_heights import OBSERVED, UNKNOWN, Heights, weighted
from .snippet import Snippet, is_extreme

_PROBES = 200
_NEGLIGIBLE_LOG = 500
_NEVER_NEGATIVE = ("pi", "e", "exp", "sqrt", "abs", "factorial", "choose")
_IN_FLOATS: dict[str, Callable[..., Any]] = {
    **{"+": np.add, "-": np.subtract, "*": np.multiply, "/": np.divide, "^": np.power},
    **{"negative": np.negative, "abs": np.abs, "exp": np.exp, "ln": np.log, "sqrt": np.sqrt},
    "pi": lambda: np.pi,
    "e": lambda: np.e,
    "min": lambda *each: reduce(np.minimum, each),
    "max": lambda *each: reduce(np.maximum, each),
    "factorial": lambda n: scipy.special.gamma(n + 1),
    "choose": lambda n, k: np.where(k % 1, np.nan, scipy.special.binom(n, k)),  # R would round k
    "log_factorial": lambda n: scipy.special.gammaln(n + 1),
    "xlogy": lambda x, y: scipy.special.xlogy(x, y),
}


def formula_snippet(
    name: str,
    heights: Heights,
    candidates: Candidates,
    ys: Floats,
    counts: Floats | None,
    *,
    steep: bool,
    **given: object,
) -> Snippet | None:
    """With `tree`, and `log_tree` for its logarithm. None if floats spoil even that.

    `counts` says how often each y came, and is None for a prior.
    """
    values, tree = candidates.values.floats, heights.formula.tree
    if not candidates.size:
        values = np.linspace(*candidates.range.floats, 2 * _PROBES + 1)[1::2]
    elif candidates.size > _PROBES:
        values = np.sort(values)[np.linspace(0, candidates.size - 1, _PROBES).astype(int)]
    names = {UNKNOWN: values[None, :], OBSERVED: ys[:, None]}
    log_tree = _logarithm(tree, {name for name, each in names.items() if each.min() >= 0})
    true = np.vstack([logs for _, logs, _ in heights.rough(values, ys)])
    true = np.fmax(true, -np.inf)  # a 0 that rounding made negative
    # Heights may underflow where the data rule a value out, but any part of a prior may matter.
    total = true[0] if counts is None else weighted(counts, true)
    matters = total >= (-np.inf if counts is None else total.max() - _NEGLIGIBLE_LOG)

    def agrees(logs: Floats) -> bool:
        is_close = np.isclose(logs, true, rtol=1e-9, atol=1e-7)
        return bool((is_close | (~matters & (logs < true))).all())

    with np.errstate(all="ignore"):
        if not agrees(_value(log_tree, names)):
            return None
        steep = steep or is_extreme(true.max()) or not agrees(np.log(_value(tree, names)))
    return Snippet(name, steep=steep, tree=tree, log_tree=log_tree, **given)


def _value(tree: Tree, names: Mapping[str, Floats]) -> Any:
    if isinstance(tree, Operation):
        return _IN_FLOATS[tree.sign](*(_value(each, names) for each in tree.operands))
    if isinstance(tree, str):
        return names[tree]
    return np.float64(tree) if abs(tree) < 1e300 else np.nan


def _logarithm(tree: Tree, unsigned: set[str]) -> Tree:
    """Of its size, taken factor by factor. `unsigned` holds the names that are never negative."""

    def size(part: Tree) -> Tree:
        return part if _is_unsigned(part, unsigned) else Operation("abs", (part,))

    match tree:
        case Operation("/", (1, below)):
            return Operation("negative", (_logarithm(below, unsigned),))
        case Operation("*" | "/" as sign, operands):
            logs = tuple(_logarithm(each, unsigned) for each in operands)
            return Operation("+" if sign == "*" else "-", logs)
        case Operation("exp", (power,)) | Operation("^", (Operation("e"), power)):
            return power
        case Operation("^", (base, power)):
            if isinstance(power, Fraction) and power:
                return Operation("*", (power, _logarithm(base, unsigned)))
            return Operation("xlogy", (power, size(base)))
        case Operation("factorial", operands):
            return Operation("log_factorial", operands)
        case Operation("choose", (items, chosen)):
            parts = items, chosen, Operation("-", (items, chosen))
            top, first, second = (Operation("log_factorial", (part,)) for part in parts)
            return Operation("-", (Operation("-", (top, first)), second))
    return Operation("ln", (size(tree),))


def _is_unsigned(tree: Tree, names: set[str]) -> bool:
    if not isinstance(tree, Operation):
        return tree in names if isinstance(tree, str) else tree >= 0
    each = [_is_unsigned(operand, names) for operand in tree.operands]
    return (
        tree.sign in _NEVER_NEGATIVE
        or (tree.sign == "max" and any(each))
        or (tree.sign in ("+", "*", "/", "^", "min") and all(each))
    )
