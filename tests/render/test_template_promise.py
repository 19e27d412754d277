"""What docs/templates.md promises of a course's own templates."""

import re
from pathlib import Path

import matplotlib
import pytest

from bentcoin.lesson.copies import Problem
from bentcoin.lesson.work import read_work
from bentcoin.publish.build import build, check
from bentcoin.publish.handouts import write_handouts
from bentcoin.publish.preview import Preview
from bentcoin.reading.course import read_course
from bentcoin.reading.problems import InputError
from bentcoin.render.document import Writer
from bentcoin.render.inlines import plain_text
from bentcoin.render.templating import Templates
from tests.helpers import BENT, EXAMPLES, ROOT, bentcoin, runs_of_text, write

MANUAL = (ROOT / "docs" / "templates.md").read_text("utf-8")
EXAMPLE = re.search(r"```jinja\n(.*?)```", MANUAL, re.DOTALL)[1]
LESSON = BENT + "questions: [most_likely]\n"
QUESTION = "templates/lesson/questions/most_likely.md.j2"


def course(folder, files, lesson=LESSON):
    return write(folder, {"scenarios/a.yaml": lesson, **files})


def page(folder):
    build(folder, folder / "site", pdf=False)
    return (folder / "site" / "a" / "index.html").read_text("utf-8")


def built_in(name):
    return (ROOT / name).read_text("utf-8")


def with_working(text):
    return EXAMPLE.replace("The highest posterior is {{ s.chance.value }}.", text)


def only_problem(action, *arguments):
    with pytest.raises(InputError) as caught:
        action(*arguments)
    (problem,) = set(caught.value.problems)
    return problem


def test_the_example_words_the_page_the_table_of_priors_and_the_terminal(tmp_path):
    priors = "priors: {flat: uniform, fair: triangular}\n"
    text = page(course(tmp_path, {QUESTION: EXAMPLE}, LESSON + priors))
    assert "Which coin would you bet on?" in text and "Most likely" in text
    assert "Bet on <strong>coin 3</strong>" in text and "highest posterior is 0.3" in text
    assert "Bet on coin 3." in bentcoin("solve", tmp_path / "scenarios" / "a.yaml").stdout


def test_each_name_in_the_table(tmp_path):
    working = r"""
        {{ say.count(2, p.trial) }}; {{ part("mine").greeting() }}; ${{ s.chance.value.tex }}$.
        ${{ p.title | text }}$ and ${{ s.line }}$
        {% filter aligned %}
          x {{ s.line.rows }}
        {% endfilter %}
        {% call figure(p.axes, "Bare axes") %}My figure{% endcall %}
        {% call(t) table() %}{% do t.head("One") %}{% do t.row("cell") %}My table{% endcall %}
        {% call box("note", "Aside") %}My box {{ prose(p.intro) }}{% endcall %}

        {{ model.candidates() }} Told: {{ tell(p.priors[0].stated) }}.
    """
    mine = {"templates/lesson/mine.md.j2": "{% macro greeting() %}hello{% endmacro %}"}
    text = page(course(tmp_path, {QUESTION: with_working(working), **mine}, LESSON + "intro: Once"))
    for words in ("2 flips; hello", "<mtext>Bent", "Bare axes", "My figure", "My table", "My box"):
        assert words in text
    assert text.count("<p>Once</p>") == text.count("There are 11 candidate coins") == 2
    assert "Told: the same weight" in text


def test_every_file_in_the_table_exists():
    table = MANUAL[MANUAL.index("| Files |") :].partition("\n\n")[0]
    names = [n for row in table.splitlines() for n in re.findall("`(.*?)`", row.split("|")[1])]
    assert len(names) > 8
    assert all(list((ROOT / "templates").glob(name.rstrip("/"))) for name in names)


def test_five_macros_and_the_lasting_fields_serve_every_example(tmp_path):
    lasting = {}
    for kinds, fields in re.findall(r"(?m)^\| (.*) \| (`[pqs]\..*) \|$", MANUAL):
        for kind in re.findall(r"\w+", kinds):
            lasting.setdefault(kind, []).extend(re.findall("`(.*?)`", fields))
    anywhere = lasting.pop("Any")
    for kind, fields in lasting.items():
        reads = "".join(f"{{% do {field} %}}" for field in anywhere + fields)
        told = "{{ tell(s.working) }}" * ("s.working" in fields)
        template = '{% set topic = "T" %}{% macro ask(q) %}Asked{% endmacro %}' + "".join(
            f"{{% macro {name}(q, s) %}}{body}{{% endmacro %}}"
            for name, body in (
                ("answer", f"{reads}Own {kind}."),
                ("working", told),
                ("picture", ""),
                ("brief", "b"),
            )
        )
        write(tmp_path, {f"templates/lesson/questions/{kind}.md.j2": template})
    templates, seen = Templates(tmp_path), set()
    for path in EXAMPLES:
        problem = Problem(read_work(path))
        blocks = Writer(templates, problem.statement).write(
            "lesson", lesson=problem.lesson, on_screen=False
        )
        seen.update(re.findall(r"Own (\w+)\.", " ".join(map(plain_text, runs_of_text(blocks)))))
    assert seen == set(lasting)


@pytest.mark.parametrize(
    "line",
    [
        "{% if s.gone %}x{% endif %}",
        "{% if s.gone is defined %}x{% endif %}",
        "{% if s.gone is not none %}x{% endif %}",
        "{{ s.gone | default('') }}",
        "{% set x = s['gone'] %}",
        "{{ [s] | selectattr('gone', 'none') | list }}",
        "{% if q.gone is defined %}x{% endif %}",
    ],
)
def test_a_field_that_is_gone_is_never_false(tmp_path, line):
    problem = only_problem(check, course(tmp_path, {QUESTION: with_working(line)}))
    assert problem.place.line == 4 and "no field 'gone'" in problem.message
    assert f"copy today's {QUESTION}" in problem.message


def test_a_base_does_not_stand_in_for_a_lost_macro(tmp_path):
    name = "templates/lesson/models/misread.md.j2"
    text = built_in(name).replace("macro setting(", "macro other(")
    lesson = LESSON + "misread: {heads: 0.1, tails: 0.05}\n"
    problem = only_problem(check, course(tmp_path, {name: text}, lesson))
    assert problem.place.file == str(tmp_path / name) and "'setting'" in problem.message


@pytest.mark.parametrize(
    ("name", "copied", "advice"),
    [
        ("lesson/beta.md.j2", "lesson/models/shared/beta_binomial.md.j2", "beta_binomial.md.j2"),
        ("lesson/layers.md.j2", None, "delete it"),
        ("lesson/questions/mostlikely.md.j2", "lesson/questions/most_likely.md.j2", "Move it"),
        ("say.md.j2", "lesson/say.md.j2", "Move it to templates/lesson/say.md.j2"),
        ("Lesson/Say.md.j2", "lesson/say.md.j2", "Move it to templates/lesson/say.md.j2"),
        ("lesson/say.md", "lesson/say.md.j2", "Move it to templates/lesson/say.md.j2"),
        ("lesson/say.md.j2.txt", "lesson/say.md.j2", "Move it to templates/lesson/say.md.j2"),
        ("web/assets/Style.css", "web/assets/style.css", "to templates/web/assets/style.css"),
    ],
)
def test_a_file_that_replaces_nothing(tmp_path, name, copied, advice):
    text = built_in(f"templates/{copied}") if copied else "{% macro mine() %}{% endmacro %}"
    problem = only_problem(check, course(tmp_path, {f"templates/{name}": text}))
    assert problem.place.file == str(tmp_path / "templates" / name) and advice in problem.message


def test_further_files_of_a_course_are_welcome(tmp_path):
    files = {
        QUESTION: with_working('{% include "bits/a.j2" %}'),
        "templates/bits/a.j2": 'Included {{ part("mine/" ~ p.questions[0].kind).word }}',
        "templates/lesson/mine/most_likely.md.j2": '{% set word = "twice" %}',
        "templates/README.md": "Notes",
        "templates/web/assets/print.css": "",
    }
    assert "Included twice" in page(course(tmp_path, files))


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("templates/lesson/layers.md.j2", ""),
        (QUESTION, EXAMPLE.replace("macro answer", "macro other")),
        (QUESTION, EXAMPLE.replace("s.leaders", "s.gone")),
    ],
    ids=["file", "macro", "field"],
)
def test_every_command_reports_it(tmp_path, name, text):
    source = course(tmp_path, {name: text}) / "scenarios" / "a.yaml"
    problem = only_problem(check, tmp_path)
    assert problem.place.file == str(tmp_path / name)
    assert only_problem(page, tmp_path) == problem
    assert only_problem(write_handouts, source, None, None, 0) == problem
    preview = Preview(tmp_path)
    preview.refresh()
    assert only_problem(preview.file, "a/index.html") == problem
    solved = bentcoin("solve", source)
    assert (solved.returncode, solved.stdout) == (1, "") and problem.message in solved.stderr


def test_the_parts_of_a_course_are_found_in_any_letter_case(tmp_path):
    files = {"Course.YAML": "title: Ours", QUESTION.replace("templates", "Templates"): EXAMPLE}
    assert "Bet on" in page(course(tmp_path, files))
    assert read_course(tmp_path).title == "Ours"
    write(tmp_path, {QUESTION.replace("templates", "Templates"): EXAMPLE.replace("Bet", "Wager")})
    assert "Wager on" in page(tmp_path)


def test_fonts_are_found_in_any_letter_case(tmp_path):
    course(tmp_path, {}, LESSON + "intro: a \ue00a")
    assert "no font" in only_problem(check, tmp_path).message
    font = Path(matplotlib.get_data_path(), "fonts", "ttf", "STIXNonUni.ttf")
    assert check(write(tmp_path, {"Fonts/more.ttf": font.read_bytes()})).lessons == 1
