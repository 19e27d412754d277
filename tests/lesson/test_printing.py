import re
from fractions import Fraction

import pytest
from hypothesis import given

from bentcoin.maths.printing import Printer
from bentcoin.maths.real import Real
from bentcoin.maths.scale import on_scale
from bentcoin.render.inlines import plain_text
from tests import calculator
from tests.helpers import BENT, document, runs_of_text
from tests.strategies import scenarios


@pytest.mark.parametrize(
    ("number", "text"),
    [
        (Fraction(5, 16), "0.313"),
        (0.31249999999999994, "0.313"),
        (Fraction(312499, 10**6), "0.312"),
        (0.1 + 0.2, "0.300"),
        (Fraction(3, 10), "0.3"),
        (Fraction(0), "0"),
        (Fraction(1), "1"),
        (1.0, "> 0.999"),
        (1 - Fraction(1, 10**40), "> 0.999"),
        (1e-5, "1.00 × 10⁻⁵"),
        (Fraction(32, 10**458), "3.2 × 10⁻⁴⁵⁷"),
        (Real.from_log(-1e6), "3.30 × 10⁻⁴³⁴²⁹⁵"),
    ],
)
def test_probabilities_as_printed(number, text):
    assert str(Printer(3).chance(number)).replace("\xa0", " ") == text


def test_small_fractions_stand_beside_decimals():
    assert Printer(3).chance(Fraction(9, 13)).both == "0.692 (9/13)"


@pytest.mark.parametrize(
    ("probability", "words"),
    [
        (0.912, (9,)),
        (0.89, (8,)),
        (0.999, (10,)),
        (0.954, (9,)),
        (0.5, (6,)),
        (0, (0,)),
        (1, (12,)),
        (1e-30, (1,)),
        (1.0, (11,)),
    ],
)
def test_scale_of_words(probability, words):
    assert on_scale(Real.of(probability)) == words


def worked_lines(source):
    formulas = (
        t.content
        for run in runs_of_text(document(source))
        for t in run
        if t.type.startswith("math")
    )
    found = (equation for formula in formulas for equation in calculator.equations(formula))
    return [
        (working, result) for working, result in found if calculator.evaluate(working) is not None
    ]


def test_the_calculator_finds_lines_and_catches_a_wrong_digit():
    assert len(worked_lines(BENT)) > 20
    assert calculator.gives(r"\frac{0.0218}{0.0701}", "0.311")
    assert not calculator.gives(r"\frac{0.0215}{0.0701}", "0.306")


@given(scenarios())
def test_every_line_with_an_equals_sign_can_be_redone(scenario):
    for working, result in worked_lines(scenario):
        assert calculator.gives(working, result), f"{working} = {result}"


@given(scenarios())
def test_no_slip_of_a_program_shows_in_the_text(scenario):
    slips = r"\b(nan|inf|NaN|None(?!:))\b|\de[-+]\d|(?<![\d,.])1 (heads|tails|flips|coins)|[$\\]|\*\*| [,;]"
    for run in runs_of_text(document(scenario)):
        assert not re.search(slips, plain_text(run))
