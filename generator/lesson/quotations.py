"""Sentences that would be false of a variant: they give the real data, or a varied number."""

import re
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from fractions import Fraction
from itertools import islice

from ..inference.case import Setting
from ..models.shared.batches import Recount
from ..reading.delimiters import with_formulas
from ..reading.nodes import Scalar
from ..reading.problems import Place, Problem, quoted
from ..reading.values import fold
from ..reading.words import Noun
from .placeholders import PLACEHOLDER, recounts

_SMALL = (
    "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen "
    "fifteen sixteen seventeen eighteen nineteen"
)
_TENS = "twenty thirty forty fifty sixty seventy eighty ninety"
NUMBER_WORDS = {word: number for number, word in enumerate(_SMALL.split())}
NUMBER_WORDS |= {
    f"{tens}-{word}".removesuffix("-zero"): 10 * position + units
    for position, tens in enumerate(_TENS.split(), 2)
    for units, word in enumerate(_SMALL.split()[:10])
}
NUMBER_WORDS |= {"once": 1, "twice": 2, "dozen": 12, "hundred": 100, "none": 0, "no": 0}
_OFTEN_NO_COUNT = ("one", "once", "no")  # these count only right beside an outcome
_WORD = re.compile(r"\d+(?:,\d{3})*(?:\.\d+)?(?: ?%|\b)|\w+(?:-\w+)*")
_SENTENCE_END = re.compile(r"(?<=[.?!;])\s+|\n\s*\n")
_NOT_PRINTED = re.compile(rf"{PLACEHOLDER.pattern}|\]\([^)]*\)|\\[a-zA-Z]+")
_RATE = re.compile(r"%|\d[./]\d|\d in \d|\b(?:false|true)[ -]\w")
_SPELT_OUT = "|".join(sorted(NUMBER_WORDS.keys() - {*_OFTEN_NO_COUNT, "none"}, key=len)[::-1])
_FIGURE = r"(?:\d{1,30}(?:,\d{3})*(?:\.\d{1,30})?|\.\d{1,30})(?:e-?\d{1,2})?"
_AMOUNT = re.compile(
    rf"(?<![\w.])(?P<top>{_FIGURE}|(?:{_SPELT_OUT}|one(?= in | per ?cent))\b)"
    rf"(?:(?P<percent> ?\\?%| per ?cent\b)|(?: ?/ ?| in | out of )(?P<bottom>{_FIGURE}))?"
)
_IN_MOST_FORMULAS = re.compile(r"_(\d|\{\d\})|(?<![\d.,/])[012](?![\d.,%/]|\\%|\s*$)|\^2")
_LIST_NUMBER = re.compile(r"(?m)^ *\d+[.)] ")
_REACH = 5  # words from a count to its outcome, as in "3 of the flips were heads"
_PARTS_SEARCHED = 50


@dataclass(frozen=True)
class _Sentence:
    text: str
    words: list[str]
    numbers: dict[int, int]  # by position
    outcomes: dict[int, str]


def quotations(texts: Iterable[Scalar], setting: Setting) -> list[Problem]:
    """Those with two of the numbers, one beside its outcome, or the outcomes themselves."""
    parts = list(islice(recounts(setting), _PARTS_SEARCHED))
    names = dict.fromkeys(name for _, data in parts for name in (*data.counts, *data.order))
    problems = []
    for node in texts:
        for text in _SENTENCE_END.split(node.text):
            sentence = _read(text, names, setting.model.words.hypothesis)
            mends: dict[str, str] = {}
            for prefix, data in parts:
                for typed, name in _quoted(sentence, data):
                    mends.setdefault(typed, f"{{{{{prefix}{name}}}}} for {quoted(typed)}")
            if mends:
                message = (
                    "this sentence gives the real data, so it would be false of a variant. "
                    f"Write {' and '.join(mends.values())}, or say it without them."
                )
                problems.append(Problem(_start(text, node), message))
    return problems


def typed_out(
    texts: Iterable[Scalar], changing: Mapping[Fraction | None, str], candidate: Noun
) -> list[Problem]:
    """Those with one of these numbers, each of which has the name of its placeholder, if any."""
    sizes: dict[Fraction | None, str] = {
        abs(number): name for number, name in changing.items() if number is not None
    }
    problems = []
    for node in texts:
        for text in _SENTENCE_END.split(_LIST_NUMBER.sub("", node.text)):
            for typed, number in _amounts(text, candidate):
                if (name := sizes.get(number)) is None:
                    continue
                mend = f"Write {{{{{name}}}}} for it" if name else "Say it without that"
                message = (
                    f"this sentence has {quoted(typed)}, which changes under vary, so it would be "
                    f"false of a variant. {mend} or, if it is another number, list another "
                    "value first under vary."
                )
                problems.append(Problem(_start(text, node), message))
                break
    return problems


def exact(typed: str) -> Fraction | None:
    """The value of a number as a text has it."""
    plain = fold(typed).replace("−", "-")
    if not (match := _AMOUNT.fullmatch(plain.lstrip("-"))):
        return None
    top, bottom = (_part(match[part] or "1") for part in ("top", "bottom"))
    sign = -1 if plain.startswith("-") else 1
    return sign * top / bottom / (100 if match["percent"] else 1) if bottom else None


def _part(word: str) -> Fraction:
    return Fraction(NUMBER_WORDS.get(word, word.replace(",", "")))


def _amounts(text: str, candidate: Noun) -> Iterator[tuple[str, Fraction | None]]:
    text = re.sub(r"\\[dt]?frac\{(\d+)\}\{(\d+)\}", r" \1/\2 ", text.replace("{,}", ","))
    text = with_formulas(text, str, lambda latex: _IN_MOST_FORMULAS.sub("", latex))
    text = fold(_NOT_PRINTED.sub(" _ ", text))
    for match in _AMOUNT.finditer(text):
        before, after = (
            _WORD.findall(part) for part in (text[: match.start()], text[match.end() :])
        )
        words = [*before[-3:], match[0], *after[:1]]
        if not _is_of_candidates(words, len(before[-3:]), candidate):
            yield match[0], exact(match[0])
        if match["bottom"] and "/" not in match[0]:  # 3 out of 10 has two counts as well
            yield from ((match[part], exact(match[part])) for part in ("top", "bottom"))


def _start(sentence: str, node: Scalar) -> Place:
    return node.source.find(sentence.strip().split("\n")[0][:30], node.line) or node.place


def _read(text: str, names: Iterable[str], candidate: Noun) -> _Sentence:
    text = fold(_NOT_PRINTED.sub(" _ ", text.replace("{,}", ",")))
    words = _WORD.findall(text)
    numbers = {
        position: int(digits) if digits.isdecimal() else NUMBER_WORDS[word]
        for position, word in enumerate(words)
        if ((digits := word.replace(",", "")).isdecimal() and len(digits) < 20)
        or word in NUMBER_WORDS
        if not _is_of_candidates(words, position, candidate)
    }
    outcomes: dict[int, str] = {}
    for name in names:
        if not (spelt := _WORD.findall(fold(name))) or fold(name)[:-1] not in text:
            continue
        forms = [
            [*spelt[:-1], last] for last in (spelt[-1], spelt[-1] + "s", spelt[-1].rstrip("s"))
        ]
        outcomes |= {at: name for at in range(len(words)) if words[at : at + len(spelt)] in forms}
    return _Sentence(text, words, numbers, outcomes)


def _is_of_candidates(words: list[str], position: int, noun: Noun) -> bool:
    """As in "three coins", "coin 3" and "coins 2 and 3"."""
    around = ["", "", "", *words, ""][position : position + 5]
    one, many = fold(noun.one), fold(noun.many)
    named = around[3].isdigit() and (around[2] in (one, many) or around[0] == many)
    return named or around[4] in (one, many)


def _quoted(sentence: _Sentence, data: Recount) -> Iterator[tuple[str, str]]:
    """Each piece of the data that the sentence gives, with the name of its placeholder."""
    if results := list(_results_of_tests(sentence, data)):
        yield from results
        return
    if run := _outcomes_in_order(sentence, data):
        yield run, "data"
        return
    # A small whole number may be anything, so only a longer one is taken for a quotation.
    telling = {fold(text).lstrip("−-"): name for name, text in data.measures.items()}
    yield from ((word, telling[word]) for word in sentence.words if word in telling and word[1:])
    few = len(data.counts) <= 2
    counts = [(name, n) for name, each in data.counts.items() for n in each if n or few]
    named = {
        at: name for at in sentence.numbers for name, n in counts if _beside(sentence, at, n, name)
    }
    beside_an_outcome, has_total = bool(named), False
    left = [(name, count) for name, count in counts if name not in named.values()]
    # Of a few cards drawn, nearly every count is 1 or 2, and those say nothing.
    if few or not data.order:
        for at, number in sentence.numbers.items():
            if at in named or sentence.words[at] in _OFTEN_NO_COUNT:
                continue
            if same := next((entry for entry in left if entry[1] == number), None):
                left.remove(same)
                named[at] = same[0]
            elif number == data.total:
                has_total = True
    if beside_an_outcome or (named and len(named) + has_total > 1):
        yield from ((sentence.words[at], named[at]) for at in sorted(named))


def _results_of_tests(sentence: _Sentence, data: Recount) -> Iterator[tuple[str, str]]:
    """As in "the blot came back negative" and "a negative blot"."""
    words = " ".join(sentence.words)
    for test, results in () if _RATE.search(sentence.text) else data.results.items():
        for result in dict.fromkeys(results):
            name, said = (re.escape(" ".join(_WORD.findall(fold(t)))) for t in (test, result))
            told = rf"\b(?:{name}(?: \S+){{0,3}} {said}|{said} {name})\b(?! or\b)"
            if name and said and re.search(told, words):
                yield result, test


def _beside(sentence: _Sentence, at: int, count: int, outcome: str) -> bool:
    if sentence.numbers[at] != count:
        return False
    weak = sentence.words[at] in _OFTEN_NO_COUNT
    for step in (1,) if weak and sentence.words[at] != "once" else (1, -1):
        for position in range(at + step, at + step * (2 if weak else _REACH + 1), step):
            if sentence.outcomes.get(position) == outcome:
                return True
            if position in sentence.numbers or position in sentence.outcomes:
                break
    return False


def _outcomes_in_order(sentence: _Sentence, data: Recount) -> str | None:
    mentions = sorted(sentence.outcomes)
    # A sentence with a rate in it describes the model: "the test is positive in 80% of cases".
    if data.order and tuple(map(sentence.outcomes.get, mentions)) == data.order:
        close = mentions[-1] - mentions[0] < _REACH * len(data.order)
        every_outcome = data.order == tuple(data.counts)  # as in "heads or tails"
        if close and not every_outcome and not _RATE.search(sentence.text):
            return " ".join(sentence.words[mentions[0] : mentions[-1] + 1])
    spaced = r"[\s,-]*".join(map(re.escape, fold(data.initials)))
    return data.initials if spaced and re.search(rf"\b{spaced}\b", sentence.text) else None
