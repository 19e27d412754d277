"""The short cuts between a solved scenario and its text give what the long way does."""

import math
import string
from fractions import Fraction

import jinja2
import pytest
from hypothesis import given
from hypothesis import strategies as st

from bentcoin.maths.real import WIDE, Real, exact_product, exact_sum
from bentcoin.reading.shielding import hide_punctuation, unshield
from bentcoin.render.document import plain
from bentcoin.render.templating import Templates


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
