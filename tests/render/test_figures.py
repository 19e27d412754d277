import re
import subprocess
import sys
from xml.etree.ElementTree import fromstring

import pytest

from bentcoin.charts.chart import Chart, Panel, mark
from bentcoin.render import blocks, figures, svg
from bentcoin.render.templating import templates_for
from tests.helpers import ROOT, document

SOURCES = [
    {"coins": {"points": 11}, "data": "HTT", "show": ["coins", "updates", "surface", "forward"]},
    {"coins": "continuous", "groups": {"a": "HH", "b": {"heads": 900, "tails": 5}}},
    {"hypotheses": {"long name": ["x", "y", "z"], "b": ["x"]}, "prior": [9, 1], "data": ["x"]},
]
CHARTS = [b.chart() for source in SOURCES for b in document(source) if isinstance(b, blocks.Figure)]
PALETTE = templates_for(ROOT).palettes[0]
SVG = "{http://www.w3.org/2000/svg}"


def drawn(*marks, x=(0, 1), **more):
    return svg.for_paper(Chart((Panel(marks, x, **more),)), PALETTE)


def words(drawing):
    """Each text's place and anchor."""
    return {
        text.text: (*map(float, text.get("transform")[10:-1].split()), group.get("text-anchor"))
        for group in fromstring(drawing)
        for text in group.iter(f"{SVG}text")
    }


def test_a_figure_is_the_same_whatever_was_drawn_before():
    forwards = [figures.draw_chart(chart, PALETTE) for chart in CHARTS]
    assert forwards[::-1] == [figures.draw_chart(chart, PALETTE) for chart in CHARTS[::-1]]


def test_every_reference_is_to_the_figure_itself_and_every_colour_is_the_pages():
    for chart in CHARTS:
        drawing = svg.for_page(chart, PALETTE, "f1", "")
        names = re.findall(r' id="([^"]+)', drawing)
        assert len(names) == len({*names}) and all(name.startswith("f1-") for name in names)
        assert {*re.findall(r'(?:href="|url\()#([^")]+)', drawing)} <= {*names}
        assert "#0102" not in drawing and "font-family" not in drawing


@pytest.mark.parametrize("label", ['#010210 id="a" style="b"', "</g> & <use 0.12345", "a \nL b"])
def test_a_label_that_looks_like_markup_stays_as_it_is(label):
    assert label.replace("\n", " ") in words(drawn(mark("curve", "prior", [0, 1], [0, 1], label)))


def test_ticks_stand_at_their_values_even_beyond_the_limits():
    found = words(drawn(xticks=((0, "a"), (1, "b"), (2, "c")), yticks=((0, "d"),)))
    assert [found[label][0] for label in "abc"] == [28, 203, 378]
    assert (found["a"][2], found["d"][2]) == ("middle", "end")


def test_a_line_is_cut_off_only_where_it_leaves_the_panel():
    assert "clip-path" in drawn(mark("curve", "prior", [0.2, 0.8], [0.5, 9]), y=(0, 1))
    assert "clip-path" not in drawn(mark("curve", "prior", [0.2, 0.8], [0.5, 0.9]), y=(0, 1))


def test_an_axis_of_no_length_and_an_infinite_height_are_drawn():
    drawing = drawn(mark("stems", "prior", [3, 3], [1, float("inf")]), x=(3, 3), xticks=())
    assert drawing.count("<use") == 1 and not re.search("nan|inf", drawing)


def test_drawing_leaves_the_slowest_parts_of_matplotlib_unloaded():
    code = "import sys, bentcoin.render.figures; sys.exit('matplotlib.axes' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code], check=False).returncode == 0
