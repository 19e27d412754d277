"""A student who does the modelling, then follows the sheet to the letter, gets the marks."""

import re
from functools import reduce

import numpy as np
import pytest
from scipy import special, stats

from bentcoin.lesson.results import solve
from bentcoin.maths.keys import NumberSlot
from bentcoin.maths.tolerance import target
from bentcoin.render.inlines import plain_text
from tests.helpers import document, prose, read, runs_of_text


def either(law, x, cumulative):
    return law.cdf(x) if cumulative else (law.pmf if hasattr(law, "pmf") else law.pdf)(x)


SPREADSHEET = {
    "BETA_DIST": lambda x, a, b, c: either(stats.beta(a, b), x, c),
    "BETA_INV": stats.beta.ppf,
    "GAMMA_DIST": lambda x, a, scale, c: either(stats.gamma(a, scale=scale), x, c),
    "GAMMA_INV": lambda p, a, scale: stats.gamma.ppf(p, a, scale=scale),
    "NORM_DIST": lambda x, m, s, c: either(stats.norm(m, s), x, c),
    "NORM_INV": stats.norm.ppf,
    "NORM_S_DIST": lambda z, c: either(stats.norm(), z, c),
    "T_DIST": lambda x, df, c: either(stats.t(df), x, c),
    "T_INV": stats.t.ppf,
    "BINOM_DIST": lambda k, n, p, c: either(stats.binom(n, p), k, c),
    "NEGBINOM_DIST": lambda k, r, p, c: either(stats.nbinom(r, p), k, c),
    "POISSON_DIST": lambda k, m, c: either(stats.poisson(m), k, c),
    "SUMPRODUCT": np.dot,
    "EXP": np.exp,
    "GAMMALN": special.gammaln,
    "TRUE": True,
    "FALSE": False,
}


class Sheet:
    """Only what is printed on it can be evaluated."""

    def __init__(self, source, question, name="worksheet", scaffold="none"):
        self.source = {"intro": "I.", "scaffold": scaffold, **source, "questions": [question]}
        runs = list(runs_of_text(document(self.source, name)))
        self.text = " ".join(map(plain_text, runs))
        self.formulas = [t.content for run in runs for t in run if t.type == "code_inline"]

    def cell(self, pattern, exact=False, **letters):
        formula = next(f for f in self.formulas if re.search(pattern, f))
        if exact:
            assert "with FALSE" in self.text
            formula = formula.replace("TRUE", "FALSE")
        return eval(re.sub(r"(?<=[A-Z])\.", "_", formula), SPREADSHEET | letters)

    def area(self, curve, x):
        return self.cell(r"DIST\(\(?x.*TRUE", x=x, **curve)

    def height(self, curve, x):
        return self.cell(r"DIST\(\(?x.*FALSE", x=x, **curve)

    def inverse(self, curve, p):
        return self.cell("INV", p=p, **curve)

    def strips(self, height, low, high):
        """The middles, their probabilities and the area under the curve."""
        share, count = re.search(r"above a (\w+) of its peak into ([\d,]+)", self.text).groups()
        scan = np.linspace(low, high, 20001)
        kept = scan[
            height(scan) > height(scan).max() * {"millionth": 1e-6, "trillionth": 1e-12}[share]
        ]
        edges = np.linspace(kept[0], kept[-1], int(count.replace(",", "")) + 1)
        heights = height(middles := (edges[1:] + edges[:-1]) / 2)
        return middles, heights / heights.sum(), heights.sum() * (edges[1] - edges[0])

    def rows(self, curve, low=0, high=1):
        if run := re.search(r"run from −(\d) to (\d) in steps of ([\d.]*\d)", self.text):
            z = np.arange(-int(run[1]), int(run[2]) + 1e-9, float(run[3]))
            values = self.inverse(curve, self.cell(r"S\.DIST.*TRUE", z=z))
            return values, self.cell(r"S\.DIST.*FALSE", z=z)
        return self.strips(lambda x: self.height(curve, x), low, high)[:2]

    def average(self, values, probabilities):
        return self.cell("SUMPRODUCT", values=values, probabilities=probabilities)

    def marks(self, *answers, method=""):
        assert method in self.text
        slots = solve(read(self.source)).solutions[0].answers[0][0].slots()
        aims = [target(slot) for slot in slots if isinstance(slot, NumberSlot)]
        for answer, aim in zip(answers, aims, strict=True):
            assert abs(answer - aim.value) <= aim.least


def coins(heads, tails, **more):
    return {"coins": "continuous", "data": {"heads": heads, "tails": tails}, **more}


def groups(*counts, **more):
    each = {f"g{n}": {"heads": heads, "tails": tails} for n, (heads, tails) in enumerate(counts)}
    return {"coins": "continuous", "groups": each, **more}


RATE = {"values": "continuous", "prior": {"gamma": {"shape": 2, "rate": 0.5}}}
COUNTS = {"model": "poisson", **RATE, "data": [3, 5, 4]}
WAITS = {"model": "exponential", **RATE, "data": [1, 0.5, 2.5]}
KNOWN = {"model": {"normal": {"sd": 2}}, "values": "continuous", "data": [-3, -1, -4, 0]}
UNKNOWN = {"model": "normal", "values": "continuous", "data": [-3, -1, -4, 0]}
CLOSED = [
    (coins(7, 2), {"a": 8, "b": 3}, 0.5),
    (coins(0, 9, prior={"beta": [0.5, 0.5]}), {"a": 0.5, "b": 9.5}, 0.1),
    (COUNTS, {"a": 14, "b": 3.5}, 5),
    (WAITS, {"a": 5, "b": 4.5}, 0.4),
    (KNOWN, {"m": -2, "s": 1}, 0),
    (UNKNOWN, {"m": -2, "s": (10 / 12) ** 0.5, "df": 3}, 0),
]


@pytest.mark.parametrize("scaffold", ["steps", "givens", "none"])
@pytest.mark.parametrize(("source", "curve", "bound"), CLOSED)
def test_an_area_of_a_closed_form(source, curve, bound, scaffold):
    sheet = Sheet(source, {"probability": {"above": bound}}, scaffold=scaffold)
    sheet.marks(1 - sheet.area(curve, bound))
    assert not re.search(r"\d", "".join(sheet.formulas).replace("1/b", ""))


@pytest.mark.parametrize(("source", "curve", "bound"), CLOSED)
def test_a_quantile_and_a_highest_interval(source, curve, bound):
    sheet = Sheet(source, {"quantile": 0.2})
    sheet.marks(sheet.inverse(curve, 0.2))
    sheet = Sheet(source, {"interval": 0.9})
    steps = re.search(r"in (\d+) steps", sheet.text)
    left = np.linspace(0, 0.1, int(steps[1]) + 1) if steps else np.array([0.05])
    ends = sheet.inverse(curve, left), sheet.inverse(curve, np.minimum(left + 0.9, 1))
    sheet.marks(*(end[np.argmin(ends[1] - ends[0])] for end in ends))


@pytest.mark.parametrize(("source", "curve", "bound"), CLOSED)
def test_the_key_has_the_same_formulas_with_their_numbers(source, curve, bound):
    key = Sheet(source, {"probability": {"below": bound}}, "key")
    key.marks(key.cell("DIST.*TRUE"))
    key = Sheet(source, {"quantile": 0.2}, "key")
    key.marks(key.cell("INV"))


@pytest.mark.parametrize(
    ("first", "second", "shape", "margin"),
    [
        ((18, 2), (13, 7), 1, 0),
        ((5, 45), (240, 260), 1, 0),
        ((3, 9990), (12, 19990), 1, 0),
        ((0, 12), (0, 20), 0.5, 0),
        ((9, 3), (40, 50), 1, 0.4),
    ],
)
def test_two_curves_compared(first, second, shape, margin):
    source = groups(first, second, prior={"beta": [shape, shape]})
    sheet = Sheet(source, {"difference": {"above": margin}})
    wide, narrow = ({"a": heads + shape, "b": tails + shape} for heads, tails in (first, second))
    values, chances = sheet.rows(narrow, high=0.01 if second[1] > 1000 else 1)
    answer = sheet.average(1 - sheet.area(wide, values + margin), chances)
    sheet.marks(answer, method="turn the narrower distribution into rows")


def test_two_heavy_tails_compared():
    source = {"model": "normal", "values": "continuous", "groups": {"a": [1, 9], "b": [0, 2]}}
    sheet = Sheet(source, {"difference": {"above": 0}})
    values, chances = sheet.rows({"m": 1, "s": 1, "df": 1})
    sheet.marks(sheet.average(1 - sheet.area({"m": 5, "s": 4, "df": 1}, values), chances))


def test_the_best_of_three():
    counts = (12, 8), (9, 11), (3, 17)
    sheet, curves = Sheet(groups(*counts), "best"), [{"a": h + 1, "b": t + 1} for h, t in counts]
    answers = []
    for curve in curves:
        values, chances = sheet.rows(curve)
        losing = (sheet.area(other, values) for other in curves if other is not curve)
        answers.append(sheet.average(reduce(np.multiply, losing), chances))
    sheet.marks(*answers, method="probabilities of losing")


def test_counts_to_come():
    sheet = Sheet(coins(7, 2), {"probability": {"at_most": 2}, "about": {"next": 17}})
    values, chances = sheet.rows({"a": 8, "b": 3})
    sheet.marks(sheet.average(sheet.cell("BINOM", k=2, n=17, p=values), chances))
    sheet = Sheet(COUNTS, {"surprise": "prior"})
    values, chances = sheet.rows({"a": 2, "b": 0.5}, high=100)
    low, high = (sheet.average(sheet.cell("POISSON", k=k, m=3 * values), chances) for k in (12, 11))
    sheet.marks(min(low, 1 - high))


def test_waits_to_come():
    sheet = Sheet(WAITS, {"quantile": 0.9, "about": {"next": 2}})
    values, chances = sheet.rows({"a": 5, "b": 4.5}, high=20)
    tried = np.arange(0.05, 10, 0.05)
    held = sheet.average(sheet.cell(r"DIST\(t", t=tried[:, None], k=2, r=values), chances)
    sheet.marks(tried[np.searchsorted(held, 0.9)], method="try values")


def test_a_function_of_the_unknown_and_a_decision():
    sheet = Sheet(coins(7, 2), {"estimate": None, "about": "theta / (1 - theta)"})
    values, chances = sheet.rows({"a": 8, "b": 3})
    odds = values / (1 - values)
    mean = sheet.average(odds, chances)
    sheet.marks(mean, sheet.average((odds - mean) ** 2, chances) ** 0.5)
    sheet = Sheet(COUNTS, {"decide": {"loss": {"act": "lambda^2", "wait": 20}}})
    values, chances = sheet.rows({"a": 14, "b": 3.5})
    assert sheet.average(values**2, chances) == pytest.approx(14 * 15 / 3.5**2, rel=1e-4)


def test_a_bayes_factor_and_its_p_value():
    sheet = Sheet(coins(140, 110), {"test": 0.5})
    factor = sheet.height({"a": 141, "b": 111}, 0.5) / sheet.height({"a": 1, "b": 1}, 0.5)
    p = 2 * (1 - sheet.cell("BINOM", k=139, n=250, p=0.5))
    sheet.marks(factor, p, method="over the posterior density")


def test_a_forecast():
    sheet = Sheet(coins(9, 3), {"forecast": {"total": 40, "above": 0.6, "level": 0.9}})
    values, chances = sheet.rows({"a": 10, "b": 4})
    more = np.arange(29)
    succeeds = 1 - sheet.area({"a": 10 + more, "b": 32 - more}, 0.6) >= 0.9
    each = sheet.cell("BINOM", exact=True, k=more[succeeds, None], n=28, p=values)
    sheet.marks(sheet.average(each, chances).sum(), method="mark those that succeed")


def test_how_many_more():
    source = {"coins": [0.3, 0.6], "data": "HT"}
    sheet = Sheet(source, {"separate": {"between": [0, 1], "level": 0.9}})

    def right(n):
        each = (
            p * (1 - p) / 0.45 * sheet.cell("BINOM", exact=True, k=np.arange(n + 1), n=n, p=p)
            for p in source["coins"]
        )
        return np.maximum(*each).sum()

    sheet.marks(next(n for n in range(99) if right(n) >= 0.9), method="Try 0, 1, 2")


NUMERICAL = [
    (coins(7, 2, prior="triangular"), lambda s, x: x**7 * (1 - x) ** 2 * np.minimum(x, 1 - x), 1),
    (
        {**COUNTS, "prior": {"normal": {"mean": 3, "sd": 1}}},
        lambda s, x: x**12 * np.exp(-3 * x) * s.height({"m": 3, "s": 1}, x),
        20,
    ),
    (
        {"model": "uniform", "values": {"from": 0, "to": 5}} | {"data": [0.2, 0.5, 0.4]},
        lambda s, x: (x >= 0.5) / np.maximum(x, 0.5) ** 3,
        5,
    ),
]


@pytest.mark.parametrize(("source", "product", "high"), NUMERICAL)
def test_a_numerical_curve(source, product, high):
    def rows(question):
        sheet = Sheet(source, question)
        return sheet, *sheet.strips(lambda x: product(sheet, x), 0, high)[:2]

    sheet, values, chances = rows("estimate")
    mean = sheet.average(values, chances)
    sheet.marks(mean, sheet.average((values - mean) ** 2, chances) ** 0.5)
    sheet, values, chances = rows({"quantile": 0.2})
    sheet.marks(values[np.searchsorted(chances.cumsum(), 0.2)], method="Running totals")
    sheet, values, chances = rows(
        {"probability": {"above": (bound := round(1.2 * float(mean), 2))}}
    )
    part = np.clip((values - bound) / (values[1] - values[0]) + 0.5, 0, 1)
    sheet.marks(sheet.average(part, chances), method="count that part")
    sheet, values, chances = rows({"interval": 0.9})
    order = np.argsort(-chances)
    taken = values[order[: np.searchsorted(chances[order].cumsum(), 0.9) + 1]]
    sheet.marks(taken.min(), taken.max(), method="from the highest part")


def test_a_long_grid_with_a_hidden_layer():
    source = {"coins": {"from": 0.01, "to": 0.99, "step": 0.01}, "hidden_layer": {"weight": 8}}
    sheet = Sheet(source | {"data": {"heads": 30, "tails": 20}}, {"probability": {"above": 0.5}})
    values = np.arange(1, 100) / 100
    fits = sheet.cell("GAMMALN", a=8 * values, k=30) * sheet.cell("GAMMALN", a=8 - 8 * values, k=20)
    sheet.marks(sheet.average(values > 0.5, fits / fits.sum()), method="Give each coin a row")


def test_huge_products_come_with_logarithms():
    many = {"model": "poisson", "values": [290, 300], "data": [310, 295]}
    assert "LN" in prose(many, "worksheet")
    assert "LN" not in prose(many | {"data": [3]}, "worksheet")


def test_the_aids_owe_nothing_to_the_data():
    question = {"difference": {"above": 0}}
    sheets = (Sheet(groups(*each), question) for each in [((1, 9), (8, 2)), ((6, 4), (0, 10))])
    assert len({sheet.text for sheet in sheets}) == 1


def test_a_bootstrap():
    sheet = Sheet(coins(7, 5), "bootstrap")
    assert "INDEX(data, RANDBETWEEN(1, n))" in sheet.formulas
    heads = np.random.default_rng(1).choice([1] * 7 + [0] * 5, (3000, 12)).sum(axis=1)
    means, variances = stats.beta.stats(1 + heads, 13 - heads)
    sheet.marks(
        means.mean(), (variances.mean() + means.var()) ** 0.5, method="variance of the means"
    )


def test_a_p_value_under_each_law():
    stopped = {"coins": "continuous", "data": {"heads": 3, "tails": 9, "until": "heads"}}
    sheet = Sheet(stopped, {"test": 0.5})
    factor = sheet.height({"a": 4, "b": 10}, 0.5)
    sheet.marks(factor, 2 * (1 - sheet.cell("NEGBINOM", k=8, r=3, p=0.5)))
    sheet = Sheet(KNOWN, {"test": 0})
    sheet.marks(2 * sheet.cell(r"DIST\(y", y=-2, m=0, s=1), method="twice the smaller tail")
    sheet = Sheet(UNKNOWN, {"test": 0})
    sheet.marks(2 * sheet.cell(r"DIST\(t", t=-2 / (10 / 12) ** 0.5, df=3))


def test_a_calculator_gives_an_estimate_so_no_family_is_named():
    assert "Beta" not in Sheet(coins(7, 2), "estimate", scaffold="givens").text
    assert "a/(a" in Sheet(coins(7, 2), "estimate", scaffold="steps").text.replace(" ", "")
    assert "scale times" in Sheet(UNKNOWN, "estimate", scaffold="steps").text


def test_one_more_flip_needs_no_spreadsheet():
    def asked(about):
        question = {"probability": {"at_least": 1}, "about": about}
        return prose({"coins": [0.2, 0.5], "data": "HT", "questions": [question]}, "worksheet")

    assert "BINOM.DIST" not in asked("next")
    assert "BINOM.DIST" in asked({"next": 9})
