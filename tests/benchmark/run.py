"""`make bench`: whole processes, on freshly generated inputs.

To run only some parts, or smaller ones: make bench BENCH="goals limits --rounds 1 --share 0.1".
"""

import os
import sys
import tempfile
from pathlib import Path

import click

from . import inputs
from .goals import courses, goals
from .measure import cold
from .sweeps import limits, models, outputs, products, questions

PARTS = {
    part.__name__: part for part in (goals, courses, models, questions, outputs, limits, products)
}


@click.command(help=__doc__)
@click.argument("parts", nargs=-1, type=click.Choice(list(PARTS)))
@click.option("--rounds", default=3, help="How often the goals are timed, for their medians.")
@click.option("--share", default=1.0, help="Shrink the large inputs to this share of their size.")
def main(parts, rounds, share):
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)  # an installed copy is compiled
    print(f"Python {sys.version.split()[0]}, {os.cpu_count()} cores")
    with tempfile.TemporaryDirectory() as scratch:
        cold(inputs.course(Path(scratch), 1), "build")  # compiles the code and the templates
    for name in parts or PARTS:
        with tempfile.TemporaryDirectory() as scratch:
            PARTS[name](Path(scratch), share, **({"rounds": rounds} if name == "goals" else {}))


if __name__ == "__main__":
    main()
