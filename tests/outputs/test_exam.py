"""Each variant's key, worked out anew from its printed sheet, is the same in every output."""

import csv
import re
from fractions import Fraction
from xml.etree.ElementTree import fromstring

import pytest
from scipy import stats

from bentcoin.publish.handouts import write_handouts
from tests.helpers import EXAM, pdf_pages, pdf_text
from tests.outputs.test_canvas import Quiz
from tests.outputs.test_moodle import GAP, alternatives

COUNT = 30


def numbers(pattern, text):
    return [
        Fraction(found) for found in re.search(pattern.replace("#", r"([\d.]*\d)"), text).groups()
    ]


def screening(text):
    prevalence, caught, alarms = numbers("affects #%.*? for #%.*? for #%", text)
    return [prevalence * caught / (prevalence * caught + (100 - prevalence) * alarms)]


def coins(text):
    biases = numbers("heads: # for coin 0, # for coin 1 and # for coin 2", text)
    priors = numbers("weight # for coin 0, # for coin 1 and # for coin 2", text)
    heads, tails = numbers("# heads? and # tails?", text)
    weights = [p * b**heads * (1 - b) ** tails for p, b in zip(priors, biases, strict=True)]
    ahead = sum(w * b for w, b in zip(weights, biases, strict=True)) / sum(weights)
    return [f"coin {weights.index(max(weights))}", ahead]


def seeds(text):
    a, b, total, sprouted = numbers(
        r"Beta\(#, #\).*?data: # seeds, with # recorded as .sprouted", text
    )
    posterior = stats.beta(float(a + sprouted), float(b + total - sprouted))
    return [posterior.mean(), posterior.std()]


def weight(text):
    sd, centre, spread, n, mean = map(
        float, numbers(r"= # mg.*?mean #, sd #.*?# measurements with mean #", text)
    )
    precision = 1 / spread**2 + n / sd**2
    posterior = stats.norm((centre / spread**2 + n * mean / sd**2) / precision, precision**-0.5)
    return list(posterior.interval(0.95))


SOLVERS = screening, coins, seeds, weight


@pytest.fixture(scope="module")
def out(tmp_path_factory):
    folder = tmp_path_factory.mktemp("exam")
    for kind in ("handouts", "moodle", "canvas"):
        write_handouts(EXAM, folder, COUNT, 11, kind)
    return folder


@pytest.fixture(scope="module")
def keys(out):
    """For each variant, the answers to each problem."""
    sheets = re.split(r"A sample exam \(Variant \d+\)", pdf_text(out / "worksheet.pdf"))[1:]
    assert len(sheets) == COUNT
    return [
        [
            solve(text)
            for solve, text in zip(SOLVERS, re.split(r"Problem \d:", sheet)[1:], strict=True)
        ]
        for sheet in sheets
    ]


def same(found, wanted, within=1e-5):
    if isinstance(wanted, str):
        return found == wanted
    return float(found) == pytest.approx(float(wanted), rel=within)


def test_no_two_variants_have_the_same_answers(keys):
    assert len({str(key) for key in keys}) == COUNT


def test_the_table_for_marking(out, keys):
    with (out / "answers.csv").open(encoding="utf-8") as file:
        rows = list(csv.DictReader(file))
    for row, key in zip(rows, keys, strict=True):
        found = [
            *(row["1a probability"], f"coin {row['2a most_likely']}", row["2b probability"]),
            *(row["3 estimate"], row["3 estimate sd"], *row["4 interval"].split(" to ")),
        ]
        wanted = [answer for problem in key for answer in problem]
        assert all(same(*pair) for pair in zip(found, wanted, strict=True))


def test_the_short_key(out, keys):
    pages = pdf_pages(out / "short-key.pdf")
    assert len(pages) <= 2
    for line, key in zip(re.split(r"Variant \d+:", " ".join(pages))[1:], keys, strict=True):
        found = re.findall(r"coin \d|\d+\.\d+|\d{2,}", line)
        wanted = [answer for problem in key for answer in problem]
        assert all(same(*pair, 6e-3) for pair in zip(found, wanted, strict=False))
        assert len(found) >= len(wanted)


def test_moodle(out, keys):
    bank = fromstring((out / "moodle.xml").read_bytes())
    texts = [q.findtext("questiontext/text") for q in bank if q.get("type") == "cloze"]
    assert len(texts) == COUNT * len(SOLVERS)
    for at, text in enumerate(texts):
        problem, variant = divmod(at, COUNT)
        gaps = (alternatives(gap[0]) for gap in GAP.finditer(text))
        found = [next(a for mark, a, _ in gap if mark == "=").partition(":")[0] for gap in gaps]
        wanted = keys[variant][problem]
        assert all(same(*pair) for pair in zip(found, wanted, strict=True))


def test_canvas(out, keys):
    groups = Quiz((out / "canvas.zip").read_bytes()).groups
    marked = iter(group for group in groups if group[0].kind != "essay_question")
    for problem in zip(*keys, strict=True):
        distinct = dict.fromkeys(map(tuple, problem))  # a group holds no question twice
        for answers in zip(*distinct, strict=True):
            for question, answer in zip(next(marked), answers, strict=True):
                if isinstance(answer, str):
                    options = question.item.iterfind(".//{*}render_choice/{*}response_label")
                    right = [o for o in options if o.get("ident") in question.right]
                    assert [o.findtext(".//{*}mattext") for o in right] == [answer]
                else:
                    assert question.accepts(float(answer))
                    assert not question.accepts(float(answer) * 1.1)
    assert next(marked, None) is None
