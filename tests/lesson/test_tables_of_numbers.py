"""Numbers from a table of counts have no order, and are not shown as if they had one."""

import numpy as np
import pytest

from bentcoin.lesson.work import read_work
from bentcoin.models.shared.timeline import timeline
from bentcoin.publish.build import build
from tests.helpers import Page, write


def course(folder, model):
    scenario = f"title: T\nmodel: {model}\ndata: {{file: a.csv, column: y, count: times}}"
    write(folder, {"scenarios/a.yaml": scenario, "scenarios/a.csv": "y,times\n1,12\n4,1\n3,2"})
    return folder / "scenarios/a.yaml"


def test_each_number_is_stated_once_with_its_count(tmp_path):
    course(tmp_path, "poisson")
    build(tmp_path, tmp_path / "site", pdf=False)
    text = Page((tmp_path / "site/a/index.html").read_text(encoding="utf-8")).text
    assert "15 periods: 1 (12 times), 3 (twice) and 4 (once)." in text


@pytest.mark.parametrize("model", ["poisson", "exponential"])
def test_the_line_of_events_shows_no_trend(tmp_path, model):
    scenario = read_work(course(tmp_path, model))
    line = timeline(scenario.model, scenario.groups[0].batches, None)
    gaps = np.diff(line.chart().panels[0].marks[1].x)
    assert not line.true_times
    assert gaps == pytest.approx(np.full(len(gaps), gaps[0]))
