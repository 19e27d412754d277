"""An answer that shares a probability of 1 among some names."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from ...charts import plots
from ...charts.chart import Chart
from ...maths.facts import facts
from ...maths.keys import Key, NumberKey, PartsKey, Slot, share_slots
from ...maths.printing import Printed
from ...maths.real import Real
from ...maths.scale import Verdict, on_scale
from ...reading.shielding import shield

_LEVEL = 1e-8  # rounded shares this near to each other are tied


@facts
class Share:
    name: str
    chance: Printed
    leads: bool


@facts
class Standing:
    shares: list[Share]
    leaders: list[Share]
    others: list[Share]  # most probable first
    top: Verdict
    chart: Callable[[], Chart]


@dataclass(frozen=True)
class Shares:
    names: Sequence[str]
    chances: Sequence[Real]

    def record(self) -> dict[str, Real]:
        return dict(zip(self.names, self.chances, strict=True))

    def key(self) -> Key:
        return PartsKey([(name, NumberKey.near(p)) for name, p in self.record().items()], "; ")

    def slots(self, printed: Callable[[Real], Printed]) -> list[Slot]:
        names = [("named", shield(name)) for name in self.names]
        return share_slots(names, self.chances.__getitem__, self.leaders, printed)

    @property
    def leaders(self) -> list[int]:
        top = max(self.chances)
        floor = top if top.exact is not None else top * (1 - _LEVEL)
        return [at for at, chance in enumerate(self.chances) if not chance < floor]

    def standing(self, printed: Callable[[Real], Printed]) -> Standing:
        leaders, names = self.leaders, list(map(shield, self.names))
        chances = list(map(printed, self.chances))
        shares = [Share(name, chances[at], at in leaders) for at, name in enumerate(names)]
        ranked = sorted(range(len(names)), key=self.chances.__getitem__, reverse=True)
        return Standing(
            shares,
            [shares[at] for at in leaders],
            [shares[at] for at in ranked if at not in leaders],
            Verdict(chances[leaders[0]], on_scale(self.chances[leaders[0]])),
            lambda: plots.named_bars(names, [("posterior", "{posterior_probability}", chances)]),
        )
