"""Freshly generated pieces of scenarios, and courses made of them."""

import json
import random


def flips(count):
    bias = random.uniform(0.15, 0.85)
    return "".join(random.choices("HT", [bias, 1 - bias], k=count))


def default_lesson(number, data):
    return f"title: Lesson {number}\ncoins: {{points: 11}}\ndata: {data}\n"


def course(folder, lessons):
    """The same lessons as a course for bentcoin and as JSON for the script."""
    (folder / "scenarios").mkdir(parents=True)
    for number in range(lessons):
        data = flips(random.randint(10, 14))
        (folder / "scenarios" / f"lesson{number}.yaml").write_text(default_lesson(number, data))
        spec = {"title": f"Lesson {number}", "flips": data}
        (folder / f"lesson{number}.json").write_text(json.dumps(spec))
    return folder


def counts(trials):
    return f"{{heads: {int(trials * random.uniform(0.2, 0.4))}, total: {trials}}}"


def each(count, write):
    return ", ".join(write(number) for number in range(int(count)))


def grid(steps):
    return f"coins: {{points: {int(steps) + 1}}}\n"


def groups(count, trials=120):
    return f"groups: {{{each(count, lambda n: f'g{n}: {counts(trials)}')}}}\n"


def priors(count):
    return f"priors: {{{each(count, lambda n: f'p{n}: {{beta: [{n + 1.5}, 2]}}')}}}\n"


def batches(count):
    return f"batches: [{each(count, lambda _: counts(random.randint(10, 40)))}]\n"


def sheet(count, problem):
    items = ("  - " + problem().strip().replace("\n", "\n    ") for _ in range(int(count)))
    return "publish: lesson\nproblems:\n" + "\n".join(items) + "\n"


def written(folder, scenarios, data=""):
    """A course of these scenarios, which lack only titles. The first is scenarios/a0.yaml."""
    (folder / "scenarios").mkdir(parents=True)
    for number, text in enumerate(scenarios):
        (folder / f"scenarios/a{number}.yaml").write_text(f"title: Lesson {number}\n{text}")
    (folder / "scenarios/data.csv").write_text(data)
    return folder
