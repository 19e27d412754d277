from hypothesis import given, settings
from hypothesis import strategies as st

from bentcoin.render import blocks, figures
from bentcoin.render.templating import templates_for
from tests.helpers import ROOT, document

SOURCES = [
    {"coins": {"points": 11}, "data": "HTT", "show": ["coins", "updates", "surface", "forward"]},
    {"coins": "continuous", "groups": {"a": "HH", "b": {"heads": 900, "tails": 5}}},
    {"hypotheses": {"long name": ["x", "y", "z"], "b": ["x"]}, "prior": [9, 1], "data": ["x"]},
]
CHARTS = [b.chart() for source in SOURCES for b in document(source) if isinstance(b, blocks.Figure)]


def draw(chart):
    return figures.draw_chart.__wrapped__(chart, templates_for(ROOT).palettes[0])


@settings(max_examples=25)
@given(st.lists(st.sampled_from(range(len(CHARTS))), min_size=3, max_size=6))
def test_a_reused_figure_carries_nothing_over(order):
    reused = [draw(CHARTS[index]) for index in order][-1]
    figures._canvas.cache_clear()
    assert reused == draw(CHARTS[order[-1]])
