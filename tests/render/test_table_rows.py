"""Rows that are sure to be one line high are set by a short cut. No other row may take it."""

import io

import pytest
from pypdf import PdfReader

from bentcoin.publish.handouts import write_handouts
from bentcoin.render import typst_markup
from tests.helpers import write


def placed(folder):
    words = []
    for name in ("worksheet.pdf", "key.pdf"):
        for page in PdfReader(io.BytesIO((folder / name).read_bytes())).pages:
            page.extract_text(
                visitor_text=lambda text, cm, *_: words.append((text.strip(), cm[4], cm[5]))
            )
    return [word for word in words if word[0]]


@pytest.mark.parametrize("name", ["fair", "WWW MMM WWW", "a rather long name " * 4])
def test_the_short_cut_moves_nothing(tmp_path, monkeypatch, name):
    lesson = {"coins": {name.strip(): 0.5, "bent": 0.9}, "data": {"heads": 300, "tails": 2}}
    source = write(tmp_path, {"a.yaml": lesson}) / "a.yaml"
    quick = placed(write_handouts(source, tmp_path / "quick", None, 0).folder)
    monkeypatch.setattr(typst_markup, "unbroken_width", lambda _: None)
    measured = placed(write_handouts(source, tmp_path / "measured", None, 0).folder)
    assert len({y for *_, y in quick}) > 10
    assert quick == [
        (text, pytest.approx(x, abs=0.5), pytest.approx(y, abs=0.5)) for text, x, y in measured
    ]
