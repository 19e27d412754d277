"""Each ordinary slip, made on each line of every example, is harmless or is shown where it is."""

import re
import shutil

import pytest

from bentcoin.lesson.work import read_work
from bentcoin.reading.course import read_course
from bentcoin.reading.problems import InputError
from tests.helpers import BENT, EXAMPLES, ROOT, read, refusal

STARTER = ROOT / "templates" / "starter"
FILES = [
    *EXAMPLES,
    ROOT / "course.yaml",
    *(STARTER / f"{name}.yaml" for name in ("course", "first-lesson", "scenario")),
]
KEY = r"^( *(?:- )?\w+)"
# What is typed over, what is typed, and a word of the advice.
SLIPS = [
    (r"^( *)- ", r"\1-", "hyphen and a space"),
    (r"^( *)- ", r"\1", "dash"),
    (r"^( *)- ", r"\1  ", "dash"),
    *((r"^( *)- ", rf"\1{bullet} ", "hyphen") for bullet in "•–*"),
    (KEY + ":", r"\1", "colon"),
    (KEY + ": ", r"\1:", "space after the colon"),
    (KEY + ":", r"\1 =", "colon"),
    (KEY + ":", r"\1;", "colon"),
    (r"(\{\w+): ", r"\1:", "space after the colon"),
    (r"(\{\w+): ", r"\1 ", "colon"),
    (r"(\{\w+): ", r"\1=", "colon"),
    (r"^(.*: \{[^\[]*), (?=\w+:)", r"\1 ", "comma"),
    (r"^(?:  )?", "\t", "tab"),
    (r"^", " ", "indent"),
    (r"^(?=\w)", "  ", "indent"),
    (r"^ ", "", "indent"),
    (r"^  ", "", "indent"),
    (r"[\]}]$", "", "closing"),
    (r"[\]}](?=[,\]}])", "", "closing"),
    (r"(?<=: )[\[{]", "", "opening"),
    (r"'$", "", "closing"),
    (r"^( *(?:title|ask|note|credit): )(?=\w)", r"\1'", "quote"),
    (r"^( *(?:title|ask|note|credit): )(?=\w)", r"\1{{n}} ", "quotes"),
    (r"^( *(?:title|ask|note|credit): )(?=\w)", r"\1Part 1: ", "quotes"),
    (r"^(?=\w)", "```yaml\n", "fence"),
]


def meaning(path):
    """All that was read, but for places, spaces and punctuation inside prose."""
    found = read_course(path.parent) if path.name == "course.yaml" else read_work(path)
    shown = re.sub(r"Place\(.*?excerpt=(['\"]).*?(?<!\\)\1\)", "", repr(found))
    return re.sub(r"at0x\w+|shared_texts=.*", "", re.sub(r"\\[nt]|\s", "", shown))


def is_prose(lines, number):
    above = next(line for line in lines[number::-1] if line[:1].strip())
    return lines[number].startswith(" ") and above.endswith("|")


@pytest.mark.parametrize("example", FILES, ids=lambda path: f"{path.parent.name}/{path.stem}")
def test_every_slip_on_every_line(example, tmp_path):
    for table in example.parent.glob("*.csv"):
        shutil.copy(table, tmp_path)
    path, lines = tmp_path / example.name, example.read_text("utf-8").split("\n")
    path.write_text("\n".join(lines), "utf-8")
    meant, faults = meaning(path), []
    for number, line in enumerate(lines):
        if line.strip()[:1] in ("", "#"):
            continue
        for pattern, typed, advice in SLIPS:
            slipped = re.sub(pattern, typed, line, count=1)
            if slipped == line or (is_prose(lines, number) and slipped.strip() != line.strip()):
                continue
            path.write_text("\n".join([*lines[:number], slipped, *lines[number + 1 :]]), "utf-8")
            try:
                if meaning(path) != meant:
                    faults.append(f"{slipped!r} is read with another meaning")
            except InputError as error:
                first, *others = error.problems
                written = first.message.partition(" Write: ")[2]
                spaces = re.search(r"exactly (\d+) space|left margin", first.message)
                if (
                    others
                    or first.place.line != number + 1
                    or first.place.excerpt != slipped.split("\n")[0]
                    or advice not in first.message
                    or (written and "quote" not in advice and written != line.strip())
                    or (spaces and int(spaces[1] or 0) != len(line) - len(line.lstrip()))
                ):
                    faults.append(f"{slipped!r}: {error}")
    assert not faults, "\n".join(faults)


NAMED = "title: T\ndata: {likelihood: [1, 2, 3]}\nhypotheses:\n"
BATCHES = "title: T\ncoins: {points: 11}\nbatches:\n"


@pytest.mark.parametrize(
    ("source", "expected"),
    [
        (f"```yaml\n{BENT}```\n", {1: "fence", 5: "fence"}),
        (BENT + "questions:\n  • why\n  • estimate\n", {5: "- why", 6: "- estimate"}),
        (BENT + "questions:\n  1. why\n  2. estimate\n", {5: "- why", 6: "- estimate"}),
        (BENT + "questions:\n\t- why\n\t- estimate\n", {5: "tab", 6: "tab"}),
        ("title T\ncoins: {points: 11}\ndata: [H, T\n", {1: "colon", 3: "closing ]"}),
        (BENT + "questions:\n  - why\n  -estimate\ndigits: x", {6: "- estimate", 7: "digits"}),
        (BENT + "questions:\n  - why:\n  - note: Why?", {6: "delete its dash"}),
        (BENT + "intro: {{heads}}", {4: "'{{heads}}'"}),
        (BENT + "intro: {{heads}} isn't many", {4: "'{{heads}} isn''t many'"}),
        (BATCHES + "  - HHT\n    TTH\n", {5: "- TTH"}),
        (NAMED + "  - a\n   - b\n  - c\n", {5: "2 spaces"}),
        (BENT + "questions:\n  - why:\n    ask: Why?\n      - estimate", {7: "2 spaces"}),
        (BENT + "questions:\n  why\n  estimate\n", {5: "- why", 6: "- estimate"}),
        (BENT + "questions: why, estimate", {4: "[why, estimate]"}),
        (BENT + "questions: [why estimate]", {4: "[why, estimate]"}),
        (BENT + "prior: {beta: (2, 2)}", {4: "{beta: [2, 2]}"}),
        (BENT + "prior: beta: [2, 2]", {4: "{beta: [2, 2]}"}),
        (BENT + "intro: |\n  Hi.\n# Heading\n  More.", {6: "2 spaces"}),
        # YAML reads each of these, with another meaning.
        (BENT + "credit: Me\n publish:draft", {5: "left margin"}),
        (BENT + "outro: |\n  Bye.\n  credit: Me\n  # or not", {6: "left margin"}),
        (BENT + "intro: 'Why\ncredit: the students'", {4: "closing '"}),
        # These are no slips, though an edit would make the file read.
        ("title: T\nhypotheses: [door 1, b]\ndata: {likelihood: [1, 2, 3]}", {3: "2"}),
        (BENT + "words:\n  trial: [a, b, c]", {5: "two"}),
        # Indenting these would make the file read, by hiding them in the text.
        (BENT + "intro: |\n  Hello.\ndigits: many", {6: "number"}),
        (BENT + "intro: |\n  Hello.\nqestions:\n  - why", {6: "'questions'?"}),
    ],
)
def test_each_slip_is_told_once(source, expected):
    found = refusal(source)
    assert [problem.place.line for problem in found] == list(expected)
    assert all(expected[problem.place.line] in problem.message for problem in found)


def test_text_that_only_looks_like_a_slip_is_kept():
    intro = "- a list\n• a bullet\n```\nx = 1\n```\nremember: this is text"
    source = BENT + "intro: |\n" + re.sub("(?m)^", "  ", intro) + "\ncredit: A\n  - and B"
    assert (read(source).intro.markdown, read(source).credit.markdown) == (intro, "A - and B")
    assert read(f"{BATCHES}  - {'H' * 60}\n    TT\n  - H").groups[0].batches[0].counts == (60, 2)
