"""Fresh data for the same problem, drawn from its own belief and model."""

from dataclasses import replace
from fractions import Fraction

from ..distributions.density import Density
from ..distributions.pmf import Pmf
from ..models.shared.base import Random
from ..models.shared.batches import Group
from ..reading.problems import UnanswerableError
from .case import Setting, believe


def draw_group(setting: Setting, group: Group, random: Random, *, posterior: bool = False) -> Group:
    model, prior = setting.model, setting.prior_of(group)
    curve = believe(model, prior, group.batches).after if posterior else prior.distribution
    if not curve:
        # Nothing can be drawn from a prior of infinite area, so a truth like the real one serves.
        typical = believe(model, prior, group.batches).after.quantile(
            Fraction(random.uniform(0.2, 0.8))
        )
        model, truth = model.at([Fraction(float(typical))]), 0
    elif isinstance(curve, Density):
        model, truth = model.at([Fraction(curve.draw(random))]), 0
    else:
        masses = (curve if isinstance(curve, Pmf) else prior.pmf).masses.floats
        truth = int(random.choice(len(masses), p=masses / masses.sum()))
    try:
        return replace(group, batches=model.draw(truth, group.batches, random))
    except UnanswerableError as error:
        raise group.place.error(f"{error}.") from None
