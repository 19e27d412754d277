"""The short cuts between a solved scenario and its text give what the long way does."""

import gc
import math
import string
import weakref
from fractions import Fraction
from itertools import count

import jinja2
import pytest
from hypothesis import given
from hypothesis import strategies as st

from bentcoin.lesson.copies import original
from bentcoin.maths.real import WIDE, Real, exact_product, exact_sum
from bentcoin.reading.authored import Prose
from bentcoin.reading.markup import walk
from bentcoin.reading.shielding import hide_punctuation, unshield
from bentcoin.render.blocks import Figure
from bentcoin.render.composing import compose
from bentcoin.render.document import plain, prose_blocks
from bentcoin.render.short_key import short_line
from bentcoin.render.templating import Templates
from tests.helpers import read

COINS = {"coins": [0.2, 0.5, 0.7], "data": "HHT", "questions": ["most_likely", {"predict": 2}]}


@given(st.lists(st.fractions(), min_size=1, max_size=8))
def test_sums_and_products_are_exact(numbers):
    assert exact_sum(numbers) == sum(numbers)
    assert exact_product(numbers) == math.prod(numbers)


def test_nothing_adds_up_to_zero():
    assert exact_sum([]) == 0


@given(st.fractions(min_value=Fraction(1, 10**40)), st.booleans())
def test_a_logarithm_is_the_nearest_float(number, is_near_one):
    real = Real.of(1 + number / 10**30 if is_near_one else number)
    assert real.log == float(WIDE.ln(real.value))


def test_every_mark_comes_back_from_its_shield():
    text = f"é{string.punctuation} θ {string.punctuation[::-1]}"
    assert unshield(hide_punctuation(text)) == text


def test_only_spaces_and_line_breaks_are_closed_up():
    assert plain(" \n a \n\n b\xa0\tc\u2003 ") == "a b\xa0\tc\u2003"


def test_calls_keep_their_arguments_within_loops_and_call_blocks(tmp_path):
    template = Templates(tmp_path).text.from_string(
        "{% macro m(a, b='-') %}{{ a }}{{ b }}{{ caller() if caller is defined }}{% endmacro %}"
        "{% for n in range(2) %}{% set k = n + 1 %}{{ m(k) }}{{ m(n, b='+') }}"
        "{% call m(n) %}!{% endcall %}{% endfor %}"
    )
    assert template.render() == "1-0+0-!2-1+1-!"


def test_a_dot_finds_a_key_and_an_unknown_call_fails(tmp_path):
    text = Templates(tmp_path).text
    assert text.from_string("{{ row.name }}").render(row={"name": "A"}) == "A"
    with pytest.raises(jinja2.UndefinedError, match="nothing"):
        text.from_string("{{ nothing() }}").render()


def test_footnotes_count_on_when_the_same_text_comes_again():
    prose, numbers = Prose("Words.^[A note.]"), count(1)
    tokens = [prose_blocks(prose, numbers)[0].tokens for _ in range(2)]
    marks = [t for each in tokens for t in walk(each) if t.type == "footnote_ref"]
    assert [mark.meta["number"] for mark in marks] == [1, 2]


def test_the_short_key_is_the_same_with_or_without_a_key_before_it(tmp_path):
    templates, work = Templates(tmp_path), read(COINS)
    alone, keyed = original(work), original(work)
    compose(templates, work, "key", keyed, {})
    first, second = ([vars(p) for p in short_line(templates, c).parts] for c in (alone, keyed))
    assert first == second
    assert len(first) == 2


def test_a_lesson_is_let_go_once_it_is_written(tmp_path):
    templates, work = Templates(tmp_path), read(COINS)
    copy = original(work)
    for name in ("lesson", "key"):
        blocks = compose(templates, work, name, copy, {})
        assert [block.chart() for block in blocks if isinstance(block, Figure)]
    problem = copy.problems[0]
    held = [weakref.ref(problem.statement), weakref.ref(problem.results.solutions[0].cases.each[0])]
    del copy, problem, blocks
    gc.collect()
    assert [each() for each in held] == [None, None]
