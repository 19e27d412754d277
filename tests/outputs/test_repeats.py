"""Work that a class's variants need not repeat."""

from xml.etree import ElementTree

from bentcoin.distributions.contrast import Contrast
from bentcoin.lesson.variants import variants
from bentcoin.lesson.work import read_work
from bentcoin.outputs.shared import quiz
from bentcoin.publish.handouts import write_handouts

FEW = "title: Few\ncoins: [0.2, 0.6]\ndata: {heads: 1, tails: 1}\n"
TWO_GROUPS = """title: Arms
coins: continuous
vary: {n: [5, 7, 9]}
groups: {a: {heads: n, total: 12}, b: {heads: 4, total: 12}}
questions: [{ratio: {above: 1}}, {needed_to_treat: heads}]
"""


def test_a_repeated_variant_is_written_once_and_keeps_its_number(tmp_path, monkeypatch):
    written, write = [], quiz._item
    monkeypatch.setattr("bentcoin.publish.workers.cores", lambda: 1)
    monkeypatch.setattr(quiz, "_item", lambda *given: written.append(1) or write(*given))
    (tmp_path / "few.yaml").write_text(FEW)
    write_handouts(tmp_path / "few.yaml", tmp_path / "out", 8, 0, "moodle")
    questions = ElementTree.parse(tmp_path / "out/moodle.xml").findall("question[@type='cloze']")
    assert [q.findtext("name/text") for q in questions] == [
        f"Few, variant {n + 1}" for n in range(8)
    ]
    assert len(written) == len({q.findtext("questiontext/text") for q in questions}) == 3


def test_vetting_works_out_no_intervals(tmp_path, monkeypatch):
    (tmp_path / "arms.yaml").write_text(TWO_GROUPS)
    scenario = read_work(tmp_path / "arms.yaml")
    monkeypatch.delattr(Contrast, "summary")
    assert len(variants(scenario, 2, 0)) == 2
