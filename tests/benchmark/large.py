"""Scenarios and sheets at a share of each of the format's limits, alone and together."""

import random

from .inputs import batches, counts, each, flips, grid, groups, priors, sheet

ASKED = "questions: [most_likely, why, estimate, interval, {predict: 20}, {test: 0.3}]\n"
CAUCHY = "model: {formula: '1 / (pi * (1 + (y - theta)^2))'}\n"
HIDDEN = "hidden_layer: {weight: 10}\n"
IN_A_FILE = "data: {file: data.csv, column: y}\n"


def questions(count):
    def question(number):
        level = f"{random.uniform(0.5, 0.99):.4f}"
        kinds = f"interval: {level}", f"quantile: {level}", f"probability: {{below: {level}}}"
        return f"{{{kinds[number % 3]}}}"

    return f"questions: [{each(count, question)}]\n"


def prose(size):
    words = [
        "the",
        "a",
        "coin",
        "was",
        "flipped",
        "by",
        "*each*",
        "of",
        "us",
        "and",
        "then",
        "we",
        "counted",
        "heads",
        "again",
    ]
    paragraphs = (" ".join(random.choices(words, k=110)) for _ in range(int(size) // 540))
    return "intro: |\n  " + ".\n\n  ".join(paragraphs) + "\n"


def measurements(count):
    return "y\n" + "".join(f"{random.gauss(50, 3):.6f}\n" for _ in range(int(count)))


def alone(share):
    """By name, a scenario and the CSV file that it may need."""
    fine, many, in_order = grid(10**5 * share), int(10**9 * share), int(10**6 * share)
    rows = "note,y\n" + "".join(f"{'x' * 44},{flip}\n" for flip in flips(in_order))
    named = each(10**5 * share, lambda n: f"h{n}: {{a: {n + 1}, b: 500}}")
    two = "groups: {{a: {}, b: {}}}\n"
    two += "questions: [{{difference: {{above: 0}}}}, {{ratio: {{below: 1}}}}]"
    numbers, half = measurements(in_order), int(250 * share)
    means = f"values: {{from: 40, to: 60, points: {int(10**5 * share) + 1}}}\n"
    predict = f"questions: [{{predict: {int(10**4 * share)}}}]"
    scenarios = {
        "candidates on a grid": f"{fine}data: {flips(12)}\n{ASKED}",
        "named hypotheses": f"hypotheses: {{{named}}}\ndata: [a, b, b]",
        "flips as counts": f"{grid(100)}data: {counts(many)}\n{ASKED}",
        "flips as counts, continuous": f"coins: continuous\ndata: {counts(many)}\n",
        "candidates and flips together": f"{fine}data: {counts(many)}\n{ASKED}",
        "outcomes in order": f"{grid(100)}data: {flips(in_order)}\n",
        "outcomes in a list": f"coins: continuous\ndata: [{', '.join(flips(in_order - 20))}]",
        "predicted flips, finest grid": f"{fine}data: HHT\n{predict}",
        "the same under a hidden layer": fine + HIDDEN + batches(3) + predict,
        "resamples, finest grid": (
            f"{fine}data: {counts(1000)}\nquestions: [{{bootstrap: {in_order}}}]"
        ),
        "two groups, finest grid": fine + two.format(counts(120), counts(130)),
        "two groups, most flips": "coins: continuous\n" + two.format(counts(many), counts(many)),
        "serial numbers, most sizes": (
            f"model: serial\nvalues: {{to: {int(10**5 * share)}}}\ndata: [310, 1200, 4000]"
        ),
        "forecast, two arms of 500": (
            f"coins: continuous\ngroups: {{a: {counts(half)}, b: {counts(half)}}}\n"
            f"questions: [{{forecast: {{total: {2 * half}, above: 0, level: 0.9}}}}]"
        ),
        "long introduction": f"coins: [0.2, 0.5]\ndata: HT\n{prose(990_000 * share)}",
    }
    return {name: (text, "") for name, text in scenarios.items()} | {
        "CSV file": (grid(100) + IN_A_FILE, rows),
        "measurements in a file": (f"model: normal\n{IN_A_FILE}", numbers),
        "the same, finest grid": (f"model: normal\n{means}{IN_A_FILE}", numbers),
        "formula, finest grid": (CAUCHY + means + IN_A_FILE, measurements(499)),
        "formula on a range": (
            f"{CAUCHY}values: {{from: 40, to: 60}}\n{IN_A_FILE}",
            measurements(10**4 * share),
        ),
    }


def together(share):
    """The same for sizes that multiply."""
    fine, data = grid(10**5 * share), f"data: {counts(40)}\n"
    forecast = "questions: [{forecast: {total: 400, above: 0, level: 0.9}}]"
    practice = "publish: practice\npractice: 50\n"
    scenarios = {
        "12 priors, finest grid": fine + data + priors(12),
        "100 priors, finest grid": fine + data + priors(100),
        "100 priors, continuous": f"coins: continuous\n{data}{priors(100 * share)}",
        "12 groups, finest grid": fine + groups(12),
        "priors, groups and questions": grid(1000 * share)
        + priors(10)
        + groups(12)
        + questions(10),
        "300 questions": grid(100) + data + questions(300 * share),
        "30 questions, finest grid": fine + data + questions(30),
        "1,000 batches": grid(100) + batches(1000 * share),
        "300 batches, finest grid": fine + batches(300),
        "the same, hidden layer": fine + HIDDEN + batches(300),
        "forecast under 20 priors": f"coins: continuous\n{groups(2)}{priors(20 * share)}{forecast}",
        "sheet of 50 problems": sheet(50 * share, lambda: f"{grid(100)}data: {counts(40)}\n"),
        "sheet of 5 finest grids": sheet(5, lambda: f"{fine}data: {counts(40)}\n"),
        "50 rounds of practice, 10,001 points": grid(10**4 * share) + data + practice,
        "the same, finest grid": fine + data + practice,
        "4 MB of prose": f"coins: [0.2, 0.5]\n{data}{prose(4 * 10**6 * share)}",
    }
    return {name: (text, "") for name, text in scenarios.items()}
