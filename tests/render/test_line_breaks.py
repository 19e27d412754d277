"""A sign stays with its number, and punctuation with its formula."""

from bentcoin.render.formulas import to_typst
from tests.render.test_authors_text import page_of


def test_a_negative_number_after_a_word_is_no_subtraction():
    sign = r'class("normal",\u{2212})'
    assert sign in to_typst(r"\text{mean}\ {-2.2}", display=False)
    assert sign not in to_typst("a - 2.2", display=False)


def test_punctuation_is_tied_to_the_formula_before_it():
    html = page_of("Take $x$, then $y$ and $z$); stop.")
    assert html.count('<span class="tied"><math') == 2
    assert "</math>,</span> then" in html
    assert "</math>);</span> stop." in html
