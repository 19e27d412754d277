"""The parts that take each of many inputs through the commands, once."""

from . import inputs, kinds, large
from .measure import FIRST, cold
from .tables import megabytes, row, seconds, table

COMMANDS = {
    "build": ["build"],
    "solve": ["solve", FIRST],
    "check": ["check"],
    "handouts": ["handouts", FIRST],
}


def models(scratch, share):
    _small_and_large(scratch, "Model", kinds.by_model, share, list(COMMANDS))


def questions(scratch, share):
    _small_and_large(scratch, "Question", kinds.by_question, share, ["build", "solve"])


def _small_and_large(scratch, title, scenarios, share, commands):
    sizes = scenarios(kinds.SMALL), scenarios(max(kinds.SMALL, int(kinds.LARGE * share)))
    table(f"{title}: small / large", *(f"{name}, s" for name in commands), "Peak MB")
    for name in sizes[0]:
        small, big = (
            _through(inputs.written(scratch / f"{name}{at}", [each[name]]), commands)
            for at, each in enumerate(sizes)
        )
        pairs = (f"{seconds(a)} / {seconds(b)}" for a, b in zip(small, big, strict=True))
        row(name, *pairs, megabytes(*small, *big))


def _through(folder, commands, *, may_refuse=False):
    return [cold(folder, *COMMANDS[name], may_refuse=may_refuse) for name in commands]


def outputs(scratch, share):
    variants = max(2, int(20 * share))
    unlike = kinds.by_model(kinds.SMALL)
    problems = (unlike[name] for name in ("coins", "continuous", "poisson", "normal"))
    texts = unlike["coins"], inputs.sheet(4, problems.__next__)
    lesson, sheet = (inputs.written(scratch / str(at), [text]) for at, text in enumerate(texts))
    table("Output", "A lesson, s", "A sheet of four, s", f"In {variants} variants, s", "Peak MB")
    for name in ("handouts", "moodle", "canvas", "slides", "figures"):
        command = COMMANDS.get(name) or ["export", FIRST, "--to", name]
        runs = cold(lesson, *command), cold(sheet, *command)
        runs += (cold(sheet, *command, "--variants", variants),)
        row(name, *map(seconds, runs), megabytes(*runs))
    runs = []
    for at, (text, count) in enumerate(zip((*texts, texts[1]), (1, 1, variants), strict=True)):
        practised = text.replace("publish: lesson\n", "")
        practised += f"publish: practice\npractice: {count}\n"
        runs.append(cold(inputs.written(scratch / f"practice{at}", [practised]), "build"))
    row("practice", *map(seconds, runs), megabytes(*runs))


def limits(scratch, share):
    _at_scale(scratch, "At a limit", large.alone(share), ["build", "solve"])


def products(scratch, share):
    _at_scale(scratch, "Sizes that multiply", large.together(share), list(COMMANDS))


def _at_scale(scratch, title, scenarios, commands):
    table(title, *(f"{name}, s" for name in commands), "Peak MB")
    for at, (name, (text, data)) in enumerate(scenarios.items()):
        runs = _through(inputs.written(scratch / str(at), [text], data), commands, may_refuse=True)
        row(name, *map(seconds, runs), megabytes(*runs))
