"""The frame of a lesson: full or brief, for one group or many, and in its key and worksheet."""

import pytest

from bentcoin.lesson.copies import in_variants, original
from bentcoin.lesson.work import read_work
from bentcoin.render import blocks
from bentcoin.render.composing import compose
from bentcoin.render.inlines import plain_text
from bentcoin.render.templating import Templates
from tests.helpers import ROOT, document, prose, read, runs_of_text, tables, write

ASKED = {"questions": ["estimate"], "show": []}
UPDATES = {
    "set": {"coins": {"points": 5}, "data": "HHT"},
    "closed form": {"coins": "continuous", "data": "HHT"},
    "rate": {"model": "poisson", "prior": {"gamma": {"shape": 2, "rate": 1}}, "data": [3, 1]},
    "numerical": {"coins": "continuous", "prior": {"between": [0.2, 0.8]}, "data": "HHT"},
    "point": {"coins": "continuous", "prior": {"at": 0.5}, "data": "HHT"},
    "uncertain": {"coins": {"points": 5}, "data": {"heads": {2: 0.5, 3: 0.5}, "total": 9}},
    "batches": {"coins": {"points": 5}, "batches": ["HHT", "TH"]},
    "layer": {"coins": {"points": 5}, "misread": {"heads": 0.1, "tails": 0.1}, "data": "HHT"},
}
BRIEF = {"detail": "brief"}


def wards(count):
    groups = {f"ward {n}": {"heads": n + 2, "total": 40} for n in range(count)}
    return {"coins": "continuous", "groups": groups, **ASKED}


def boxes(found, kind):
    return [b for b in found if isinstance(b, blocks.Box) and b.kind == kind]


def figures(found):
    return [b for b in found if isinstance(b, blocks.Figure)]


def text_of(found):
    return " ".join(" ".join(map(plain_text, runs_of_text(found))).split())


def in_sight(found):
    return [b for b in found if getattr(b, "kind", "") != "fold"]


def on_paper(work, name="lesson", copy=None, course=ROOT):
    return compose(Templates(course), work, name, copy or original(work), {})


@pytest.mark.parametrize("source", [*UPDATES.values(), wards(2)], ids=[*UPDATES, "groups"])
def test_a_full_lesson_teaches_once_and_a_brief_one_folds_that_away(source):
    full, brief = prose(source | ASKED), document(source | ASKED | BRIEF)
    assert full.count("By Bayes’ rule") == full.count("to be the right one.") == 1
    assert "By Bayes’ rule" in text_of(boxes(brief, "fold"))
    seen = in_sight(brief)
    assert "Bayes’ rule" not in text_of(seen) and not boxes(seen, "step")
    assert tables(seen) and boxes(seen, "answer")
    assert text_of(seen).count("What is the best estimate") == 1


@pytest.mark.parametrize("name", ["set", "closed form", "rate", "numerical", "uncertain"])
def test_steps_are_numbered_without_a_gap(name):
    labels = [box.label for box in boxes(document(UPDATES[name]), "step")]
    assert labels == list("12345" if name == "uncertain" else "1234")


def test_a_brief_lesson_folds_the_batches_and_keeps_the_layer():
    batches = document(UPDATES["batches"] | BRIEF)
    assert "after batch 2" in text_of(batches) and "after batch" not in text_of(in_sight(batches))
    assert "without it" in text_of(in_sight(document(UPDATES["layer"] | BRIEF)))


def test_a_brief_lesson_gives_the_marks_with_the_question():
    source = UPDATES["set"] | BRIEF | {"questions": [{"estimate": None, "marks": 2}]}
    assert any("[2\xa0marks]" in plain_text(run) for run in runs_of_text(document(source)))


def test_a_copy_of_a_question_without_a_line_keeps_its_working_on_paper(tmp_path):
    macros = "{% macro ask(q) %}Well?{% endmacro %}" + "".join(
        f"{{% macro {name}(q, s) %}}My {name}.{{% endmacro %}}"
        for name in ("answer", "working", "picture", "brief")
    )
    write(tmp_path, {"templates/lesson/questions/estimate.md.j2": macros})
    work = read(UPDATES["set"] | ASKED | BRIEF)
    assert "My working." in text_of(on_paper(work, course=tmp_path))


@pytest.mark.parametrize("name", ["lesson", "key"])
@pytest.mark.parametrize("count", [2, 3, 12])
def test_groups_are_worked_once_and_all_answered(count, name):
    found = in_sight(document(wards(count), name))
    assert len(boxes(found, "step")) == 4 and text_of(found).count("Worked for") == 1
    (answer,) = boxes(found, "answer")
    is_tabled = name == "lesson" and count == 12
    rest = str(tables(found)[-1]) if is_tabled else text_of([answer])
    assert all(f"ward {n}" in rest for n in range(count))
    assert len(figures(found)) <= 2


def test_groups_on_a_small_set_are_columns():
    source = {"coins": [0.25, 0.75], "groups": {"a": "H", "b": "TT"}, **ASKED}
    (table,) = tables(document(source | BRIEF))
    assert table[0][2:] == ["a", "b"]
    assert [row[2:] for row in table[1:]] == [["0.25", "0.9"], ["0.75", "0.1"]]


def test_a_worksheet_has_a_row_for_each_of_many_groups():
    found = document(wards(12), "worksheet")
    assert len(tables(found)) == 2 and len(figures(found)) == 1
    assert [row[0] for row in tables(found)[1][1:]] == list(wards(12)["groups"])


def test_an_interval_that_ends_at_0_leaves_no_doubt_of_direction():
    text = prose({"coins": [0.2, 0.5, 0.8], "groups": {"a": "HHT", "b": "TTTT"}})
    assert "from 0 to 0.6, which includes 0." in text


def test_a_difference_of_means_where_only_the_prior_has_ends():
    groups = {"a": [3], "b": [19, 9]}
    text = prose({"model": "poisson", "prior": {"between": [0, 9]}, "groups": groups})
    assert "3.86 − 8.37 = −4.51" in text and "is higher for “b”" in text


def test_the_key_of_a_variant_has_its_numbers_and_no_idle_constant():
    source = {"model": {"normal": {"sd": "noise"}}, "data": [1, 2, 4], "vary": {"noise": [2, 3]}}
    work = read(source | ASKED)
    copies, _ = in_variants(work, 2, 0)
    keys = [text_of(on_paper(work, "key", copy)) for copy in copies]
    assert {n for n in (2, 3) for key in keys if f"noise = {n}." in key} == {2, 3}
    assert not any("C =" in key for key in keys)


def test_a_sheet_shows_the_scale_of_words_once(tmp_path):
    problem = UPDATES["set"] | {"questions": [{"probability": {"above": 0.5}}]}
    write(tmp_path, {"s.yaml": {"problems": [{"title": t} | problem for t in "AB"]}})
    found = on_paper(read_work(tmp_path / "s.yaml"))
    assert boxes(found, "credit") == found[-1:] and "Blais" in text_of(found[-1:])


@pytest.mark.parametrize("name", ["set", "closed form", "rate", "numerical"])
def test_before_any_data_nothing_is_called_a_posterior(name):
    asked = [{"predict": 1}, {"predict": 3}, {"interval": 0.9}, {"likelihood": 0.5}]
    found = document(UPDATES[name] | {"questions": [q | {"after": 0} for q in asked], "show": []})
    found = found[next(at for at, b in enumerate(found) if text_of([b]) == "The answers") :]
    titles = [panel.title for figure in figures(found) for panel in figure.chart().panels]
    assert "posterior" not in " ".join([text_of(found), *titles]).lower()
    assert any(title.startswith("Prior") for title in titles)


def test_the_key_gives_every_group_its_chance_of_being_best():
    (answer,) = boxes(document(wards(6) | {"questions": ["best"]}, "key"), "answer")
    assert all(f"“ward {n}”" in text_of([answer]) for n in range(6))
