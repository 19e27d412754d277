import subprocess
import sys
from fractions import Fraction

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bentcoin.reading import numbers, values
from bentcoin.reading.formula_tokens import FormulaError
from bentcoin.reading.formulas import parse, read_formula_key
from bentcoin.reading.nodes import Source
from bentcoin.reading.nodes import parse as parse_yaml
from bentcoin.reading.problems import InputError
from tests.helpers import BENT, refusal, solved

NAMES = {"theta": "theta", "lambda": "theta", "y": "y"}


def node(text):
    return parse_yaml(Source("s.yaml", text, text.split("\n")))


def weight(text):
    return numbers.weight(node(text), "a weight", counting=True)


@pytest.mark.parametrize(
    ("typed", "plain"),
    [
        ("θ**y × (1 − ϑ) ÷ 2", "((theta^y) * (1 - theta)) / 2"),
        ("λ·Lambda*lambda", "theta*theta*theta"),
        ("-theta^2", "-(theta^2)"),
        ("2^3^y", "2^(3^y)"),
        ("2^-y*3", "(2^(-y))*3"),
        ("2^y!", "2^factorial(y)"),
        ("1/2/y - 1 - y", "(((1/2)/y) - 1) - y"),
        ("50% * 2e−3 * EXP(π)", "0.5*0.002*exp(pi)"),
        ("θ²/y¹⁰", "theta^2/y^10"),
        ("max(0,1-y)\xa0+ 1", "max(0, 1 - y) + 1"),
    ],
)
def test_spellings(typed, plain):
    assert parse(typed, NAMES) == parse(plain, NAMES)


@pytest.mark.parametrize(
    ("typed", "at", "advice"),
    [
        ("2theta", 1, "put * between 2 and theta"),
        ("2(1-theta)", 1, "put * between 2 and ("),
        ("theta(1-theta)", 5, "put * between theta and ("),
        ("exp(-θy)", 5, "put * between θ and y"),
        ("theta2", 0, "^ for a power"),
        ("2 x theta", 2, "in place of x"),
        ("1 + log(y)", 4, "ln(...)"),
        ("gamma(y)", 0, "factorial("),
        ("sin(y)", 0, "The functions are: exp"),
        ("thetta", 0, "Did you mean 'theta'"),
        ("theta * x", 8, "The names here are: theta, lambda, y"),
        ("0,5 * theta", 1, "with a point"),
        ("exp(0,5)", 5, "with a point"),
        ("max(0,5, y)", 5, "with a point"),
        ("choose(y)", 0, "two numbers"),
        ("exp -y", 0, "needs brackets"),
        ("(1 + y", 0, "closing"),
        ("1 + y)", 5, "no opening"),
        ("y +", 3, "stops short"),
        ("y!!", 2, "brackets"),
        ("y%", 1, "only follow a number"),
        ("p(y) = theta", 0, "right-hand side"),
        ("y != 2", 2, "no comparisons"),
        ("|y|", 0, "abs("),
        ("\\frac{1}{y}", 0, "LaTeX"),
        ("theta.real", 5, "point"),
        ("__import__('os')", 0, "cannot use"),
        ("1e99999", 0, "limit"),
        ("(" * 13 + "y" + ")" * 13, 13, "limit of 12"),
        ("y+" * 150 + "y", 0, "limit of 300"),
    ],
)
def test_mistakes_are_located_and_explained(typed, at, advice):
    with pytest.raises(FormulaError) as caught:
        parse(typed, NAMES)
    assert (caught.value.at, advice in caught.value.reason) == (at, True), caught.value.reason


@pytest.mark.parametrize(
    ("typed", "value"),
    [
        ("1 - 0.148%", Fraction("0.99852")),
        ("1-0.3", Fraction("0.7")),
        ("100%-5%", Fraction("0.95")),
        ("1 - 5%", Fraction("0.95")),
        ("(3-1)", 2),
        ("(1/2)^3 * choose(3, 1)", Fraction(3, 8)),
        ("1.5×10⁻³", Fraction("0.0015")),
        ("sqrt(2)^2", 2),
        ("8^(1/3)", 2),
        ("sqrt(2)^2 - 2", 0),
        ("factorial(10^9) / factorial(10^9 - 1)", 10**9),
    ],
)
def test_a_weight_may_be_arithmetic(typed, value):
    assert weight(typed) == value


def test_an_irrational_number_and_its_complement_add_up_to_one():
    assert weight("exp(-2)") + weight("2*exp(-2)") + weight("1 - 3*exp(-2)") == 1
    assert float(weight("1 - exp(-1e-200)")) == pytest.approx(1e-200, rel=1e-14, abs=0)


@pytest.mark.parametrize(
    "typed",
    ["1-2", "3-1", "2027-01-04", "4/1/2027", "80-90%", "80 - 90%", "0.5 -0.3", "0.5+-0.1", "n/a", "e", "1 1/2", "0.3 (approx)", "0.5\n - 0.3"],
)  # fmt: skip
def test_a_slip_is_not_taken_for_arithmetic(typed):
    with pytest.raises(InputError, match="a weight should be a number, such as"):
        weight(typed)


@pytest.mark.parametrize(
    ("typed", "reason"),
    [
        ("9^9^9^9", "limit"),
        ("9^9^9", "limit"),
        ("factorial(10^9)", "limit"),
        ("factorial(factorial(99))", "limit"),
        ("exp(-10^20)", "limit"),
        ("choose(10^9, 10^8)", "limit"),
        ("1/(1-1)", "divides by zero"),
        ("1/(sqrt(2)^2-2)", "divides by zero"),
        ("ln(0)", "logarithm of 0"),
        ("(-8)^0.5", "negative"),
    ],
)
def test_arithmetic_without_a_value(typed, reason):
    with pytest.raises(InputError, match=reason):
        weight(typed)


def test_a_count_is_not_arithmetic():
    assert "should be a number" in refusal("title: T\ncoins: [0.5]\ndata: {heads: 2*3}")[0].message


@pytest.mark.parametrize(
    "prior",
    [
        "[choose(4, 2), max(1, 2, 0) ]",
        "[choose(4,2),choose(2,1)]",
        "{0: choose(4, 2) , 1: max(min(2, 3), 1)}",
        "{0: choose(4,\n   2), 1: 1 + min(1, 3) }",
    ],
)
def test_a_comma_does_not_cut_a_formula(prior):
    rows = solved(f"title: T\ncoins: [0.2, 0.5]\nprior: {prior}\ndata: H")["hypotheses"]
    assert [row["prior"] for row in rows] == [0.75, 0.25]


def test_other_brackets_join_nothing():
    assert [item.text for item in values.items(node("[a (b, c), max(1, d]"))] == [
        *("a (b", "c)", "max(1", "d")
    ]


def test_the_place_is_within_the_formula():
    for text, column in (("{formula: y * 2theta}", 16), ("{formula: 0,5*y}", 12)):
        with pytest.raises(InputError) as caught:
            read_formula_key(node(text), NAMES, "")
        assert caught.value.problems[0].place.column == column


PIECES = [*"+-*/^(),!%. 0129eθy²−", "exp(", "ln(", "sqrt(", "max(", "choose(", "9^9", "1e999", "pi"]


@settings(max_examples=1500, derandomize=True, deadline=None)
@given(st.lists(st.sampled_from(PIECES), max_size=12).map("".join) | st.text(max_size=12))
def test_any_text_gives_a_number_or_a_message(text):
    scalar = node("x")
    scalar.text = text.strip()
    try:
        assert numbers.weight(scalar, "a weight") >= 0
    except InputError as error:
        assert error.problems[0].message.endswith((".", "?"))
    try:
        parse(text, NAMES)
    except FormulaError as error:
        assert 0 <= error.at <= len(text)


def test_plain_numbers_load_no_formulas(tmp_path):
    (tmp_path / "s.yaml").write_text(BENT + "prior: {5: 1/2, rest: 50%}")
    script = (
        "import sys, pathlib; from bentcoin.lesson.work import read_work;"
        "read_work(pathlib.Path('s.yaml')); print([m for m in sys.modules if 'formula_to' in m])"
    )
    done = subprocess.run([sys.executable, "-c", script], cwd=tmp_path, capture_output=True)
    assert done.stdout.strip() == b"[]"
