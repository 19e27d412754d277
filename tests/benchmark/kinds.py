"""A fresh scenario for every model and every question, of any size."""

import random

from .inputs import batches, counts, each, flips, grid, groups, priors

SMALL, LARGE = 10, 1000


def numbers(count, draw):
    return f"data: [{each(count, lambda _: str(draw()))}]\n"


def by_model(size):
    """`size` is about the number of observations, and of candidates."""
    coins, few = grid(size), max(2, size // 10)
    measured = numbers(size, lambda: round(random.gauss(50, 3), 2))
    jars = each(few, lambda n: f"jar {n}: {{red: {size + n}, blue: {size + few - n}}}")
    drawn = numbers(size // 2, lambda: random.choice(["red", "blue"]))
    tests = each(
        min(few, 20),
        lambda n: f"t{n}: {{sensitivity: {random.randint(70, 99)}%, specificity: 90%}}",
    )
    results = each(min(few, 20), lambda n: f"t{n}: {random.choice(['positive', 'negative'])}")
    possible = each(few, lambda n: f"{n + 2}: {random.randint(1, 5)}")
    return {
        "coins": f"{coins}data: {flips(size)}\n",
        "continuous": f"coins: continuous\ndata: {counts(size)}\n",
        "numerical prior": f"coins: continuous\nprior: triangular\ndata: {counts(size)}\n",
        "priors": f"{coins}{priors(3)}data: {counts(size)}\n",
        "groups": f"coins: continuous\n{groups(min(few, 6), size)}",
        "misread": f"{coins}misread: {{heads: 0.1}}\ndata: {counts(size)}\n",
        "stopping rule": f"{coins}data: {{heads: {few}, tails: {size}, until: heads}}\n",
        "uncertain count": f"{coins}data: {{heads: {{{possible}}}, flips: {size}}}\n",
        "hidden layer": f"{coins}hidden_layer: {{weight: 8}}\n{batches(few)}",
        "hypotheses": f"hypotheses: {{{jars}}}\n{drawn}",
        "not put back": f"hypotheses: {{{jars}}}\nreplace: false\n{drawn}",
        "diagnostic tests": (
            f"hypotheses: [ill, well]\nprior: [1, 49]\ntests: {{{tests}}}\ndata: {{{results}}}\n"
        ),
        "poisson": "model: poisson\n" + numbers(size, lambda: random.randint(0, 7)),
        "exponential": "model: exponential\n"
        + numbers(size, lambda: round(0.01 + random.expovariate(0.3), 2)),
        "normal, known spread": f"model: {{normal: {{sd: 3}}}}\n{measured}",
        "normal": f"model: normal\n{measured}",
        "uniform": "model: uniform\nvalues: {from: 0, to: 30}\n"
        + numbers(size, lambda: round(random.uniform(0.1, 12), 2)),
        "serial": f"model: serial\nvalues: {{to: {20 * size}}}\n"
        + numbers(few, lambda: random.randint(1, 8 * size)),
        "formula": "model: {formula: '1 / (pi * (1 + (y - theta)^2))'}\n"
        f"values: {{from: 40, to: 60}}\n{measured}",
    }


def by_question(size):
    one = f"{grid(size)}data: {counts(size)}\n"
    two = f"coins: continuous\n{groups(2, size)}"
    asked = {
        "most_likely": (one, ""),
        "why": (one, ""),
        "probability": (one, "{below: 0.35}"),
        "estimate": (one, ""),
        "quantile": (one, "0.2"),
        "interval": (one, "0.9"),
        "predict": (one, size),
        "likelihood": (one, "0.3"),
        "test": (one, "0.5"),
        "surprise": (one, "prior"),
        "separate": (one, "[2, 3]"),
        "bootstrap": (one, 100 * size),
        "decide": (one, "{loss: {act: theta^2, wait: 0.1}}"),
        "compare": (one + priors(3), ""),
        "best": (f"coins: continuous\n{groups(4, size)}", ""),
        "difference": (two, "{above: 0}"),
        "ratio": (two, "{below: 1}"),
        "needed_to_treat": (two, "heads"),
        "forecast": (two, f"{{total: {size + size // 2}, above: 0, level: 0.9}}"),
    }
    return {
        name: f"{scenario}questions:\n  - {name}: {options}\n"
        for name, (scenario, options) in asked.items()
    }


def unlike():
    """Twenty lessons, of which no two have the same model and questions."""
    models, questions = by_model(SMALL), by_question(2 * SMALL)
    return [*models.values(), questions["test"]]
