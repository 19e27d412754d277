"""The slips reach the printed key, Moodle and Canvas."""

import zipfile

import pytest

from bentcoin.publish.handouts import write_handouts
from tests.helpers import pdf_text, prose, write

SCREENING = {
    "hypotheses": ["ill", "well"],
    "prior": [0.02, 0.98],
    "data": {"likelihood": {"ill": 0.9, "well": 0.1}},
    "questions": [{"probability": {"of": "ill"}}],
}
LIKELIHOOD = "That is the likelihood: the prior has not been used yet."


def listed(source):
    return prose(source, "key").partition("Common slips")[2]


def test_a_key_gives_each_slip_its_number():
    text = listed(SCREENING)
    assert f"0.9 {LIKELIHOOD}" in text
    assert "0.018 That is likelihood × prior" in text


def test_several_boxes_share_a_sentence_and_a_choice_is_named():
    coins = {"coins": [0.2, 0.5, 0.8], "data": "HHHHT", "questions": ["most_likely", "estimate"]}
    text = listed(coins)
    assert "1. Which coin is the most likely? coin 0 That swaps heads and tails" in text
    assert "2. Posterior mean; Posterior standard deviation" in text
    assert "0.5; 0.245 That is what the prior alone gives" in text
    assert "0.8; – That is the most probable value" in text


def test_no_slips_no_heading_and_none_for_students():
    assert "Common slips" not in prose({**SCREENING, "questions": [{"ask": "Why?"}]}, "key")
    assert LIKELIHOOD not in prose(SCREENING, "worksheet") + prose(SCREENING)


def test_each_variant_has_its_own(tmp_path):
    varied = {**SCREENING, "vary": {"base": [0.02, 0.07]}, "prior": ["base", "1 - base"]}
    write_handouts(write(tmp_path, {"a.yaml": varied}) / "a.yaml", tmp_path / "out", 2, 0)
    text = pdf_text(tmp_path / "out" / "key.pdf")
    assert "0.018 That is likelihood" in text and "0.063 That is likelihood" in text


@pytest.mark.parametrize("platform", ["moodle", "canvas"])
def test_a_quiz_has_them_as_feedback(tmp_path, platform):
    source, out = write(tmp_path, {"a.yaml": SCREENING}) / "a.yaml", tmp_path / "out"
    write_handouts(source, out, None, 0, platform)
    if platform == "moodle":
        options = (out / "moodle.xml").read_text("utf-8").split("~")
        assert any(each.startswith("%0%0.9:") and f"#{LIKELIHOOD}" in each for each in options)
    else:
        archive = zipfile.ZipFile(out / "canvas.zip")
        text = b"".join(map(archive.read, archive.namelist())).decode(errors="replace")
        assert f"If you typed about 0.9:&lt;/b&gt; {LIKELIHOOD}" in text
