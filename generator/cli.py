"""Arguments in, exit status out. Each command imports only what it needs, to start quickly."""

import contextlib
import gc
import io
import os
import sys
from pathlib import Path

import click

from .publish import progress
from .reading.folders import course_around, course_of
from .reading.problems import InputError, Place, Problems, from_system, read_each

PATH = click.Path(path_type=Path)
course_argument = click.argument("course", type=PATH, default=".")
file_argument = click.argument("file", type=PATH, callback=lambda _, __, file: _existing(file))
variants_option = click.option(
    "--variants", type=click.IntRange(1, 1000), help="Make this many, each with its own numbers."
)
seed_option = click.option(
    "--seed",
    type=click.IntRange(0),
    default=0,
    help="The same seed gives the same variants.  [default: 0]",
)
out_option = click.option(
    "--out", type=PATH, help="Where to put the files.  [default: COURSE/handouts/NAME]"
)
EXPORTS = ("moodle", "canvas", "slides", "figures")


@click.group(context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="bentcoin")
def commands() -> None:
    """Worked lessons in Bayesian inference, from a few lines of YAML."""


@commands.command()
@course_argument
@click.option("--out", type=PATH, help="Where to put the site.  [default: COURSE/site]")
@click.option("--no-pdf", is_flag=True, help="Leave out the PDFs.")
@click.option("--url", default="", help="The site's address, if course.yaml has none.")
def build(course: Path, out: Path | None, no_pdf: bool, url: str) -> None:
    """Build the site of a course."""
    from .publish.build import build
    from .reading.course import site_url

    out = out or course / "site"
    with progress.shown("Reading"):
        report = build(course, out, pdf=not no_pdf, url=url and site_url(url, Place("--url")))
    _tell(report.remarks)
    click.echo(
        f"Built {_lessons(report.lessons)} ({report.made} remade). Open {out / 'index.html'}"
    )


@commands.command()
@course_argument
@click.option(
    "--port",
    type=click.IntRange(0, 65535),
    default=8000,
    help="The first port to try.  [default: 8000]",
)
def serve(course: Path, port: int) -> None:
    """Preview a course, reloading on every save."""
    from .publish.server import serve

    with contextlib.suppress(KeyboardInterrupt):
        serve(course_around(course), port, click.echo)


@commands.command()
@course_argument
def check(course: Path) -> None:
    """Report every problem in a course, and write nothing."""
    from .publish.build import check

    with progress.shown("Reading"):
        report = check(course_around(course))
    _tell(report.remarks)
    click.echo(f"No problems in {_lessons(report.lessons)}.")


@commands.command()
@file_argument
@click.option("--json", "in_json", is_flag=True, help="Print the results as JSON.")
def solve(file: Path, in_json: bool) -> None:
    """Print the tables and the answers of a scenario or a sheet."""
    from .lesson.results import solve
    from .lesson.results_json import pieces
    from .lesson.sheet import Sheet, problems_of
    from .lesson.work import read_problems

    if in_json:
        with progress.shown("Solving"):
            work = read_problems(file)
            records = [results.record() for results in read_each(solve, problems_of(work))]
        _tell([f"{file}: {remark}" for remark in work.remarks()])
        whole = {"problems": records} if isinstance(work, Sheet) else records[0]
        sys.stdout.writelines(pieces(whole))
        click.echo()
    else:
        from .lesson.copies import original
        from .publish.replacements import checked_templates
        from .reading.course import Course, read_course
        from .render.terminal import show, summaries

        with progress.shown("Solving"):
            work, folder = read_problems(file), course_of(file)
            course = Problems().attempt(read_course, folder) or Course()  # build reports mistakes
            blocks = summaries(original(work.in_course(course)).problems, checked_templates(folder))
        show(blocks)


@commands.command()
@file_argument
@variants_option
@seed_option
@out_option
def handouts(file: Path, variants: int | None, seed: int, out: Path | None) -> None:
    """Write the worksheet and key of a scenario or a sheet, outside the site."""
    _hand_out(file, out, variants, seed, "handouts")


@commands.command()
@file_argument
@click.option("--to", type=click.Choice(EXPORTS, case_sensitive=False), required=True)
@variants_option
@seed_option
@out_option
def export(file: Path, to: str, variants: int | None, seed: int, out: Path | None) -> None:
    """Write a quiz, slides or figures, beside the file's handouts."""
    _hand_out(file, out, variants, seed, to)


@commands.command()
@click.argument("folder", metavar="DIR", type=PATH)
def init(folder: Path) -> None:
    """Start a course in a folder."""
    from .publish.starter import init

    remarks = init(folder)
    click.echo(
        "\n".join([f"Started a course in {folder}. In that folder, run: bentcoin serve", *remarks])
    )


@commands.command()
@click.argument("name")
@click.option(
    "--like", metavar="EXAMPLE", help="Copy a lesson of the example course, such as bent-coins."
)
@click.option("--sheet", is_flag=True, help="Start a sheet of problems, in the private folder.")
def new(name: str, like: str | None, sheet: bool) -> None:
    """Add a scenario or a sheet to the course in this folder."""
    from .publish.starter import new

    click.echo(f"Wrote {new(name, like, Path(), sheet=sheet)}")


@commands.command()
@click.option("--out", type=PATH, help="Write it to this .json file instead.")
def schema(out: Path | None) -> None:
    """Print the JSON Schema of a scenario."""
    from .lesson.schema import schema_text
    from .publish.starter import SCHEMA

    if out is None:
        click.echo(schema_text(), nl=False)
    elif out.suffix.lower() == ".json":
        out.write_bytes(schema_text().encode())
        click.echo(f"Wrote {out}")
    else:
        raise Place(str(out)).error(f"the schema's file must end in .json, as in {SCHEMA}.")


def main() -> None:
    # Lessons are spread over processes, and a sum split over threads varies in its last digit.
    os.environ["OPENBLAS_NUM_THREADS"] = "1"
    gc.set_threshold(400_000)  # imports make many objects and no garbage
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            # A pipe would get the locale's encoding, and few of those can write 10⁻⁵.
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")
    try:
        commands(prog_name="bentcoin")
    except InputError as error:
        sys.exit(str(error))
    except OSError as error:
        sys.exit(str(from_system(error)))
    finally:
        gc.freeze()  # spares a last sweep of every object at exit


def _existing(file: Path) -> Path:
    if not os.path.lexists(file):
        from .reading.outline import refuse_for_namesakes

        refuse_for_namesakes(file, course_around(Path()))
    return file


def _hand_out(file: Path, out: Path | None, variants: int | None, seed: int, kind: str) -> None:
    from .publish.handouts import write_handouts

    with progress.shown("Reading"):
        delivered = write_handouts(file, out, variants, seed, kind)
    _tell(delivered.remarks)
    *names, last = delivered.names()
    click.echo(f"Wrote {', '.join(names)}{' and ' * bool(names)}{last} to {delivered.folder}")


def _tell(remarks: list[str]) -> None:
    for remark in remarks:
        click.echo(remark, err=True)


def _lessons(count: int) -> str:
    return "1 lesson" if count == 1 else f"{count} lessons"
