"""{{heads}}, {{total}}, {{data}} and varied names in a text, which follow each variant."""

import re
from collections.abc import Callable, Container, Iterable, Iterator
from dataclasses import replace

from ..inference.case import Setting
from ..models.shared.batches import Recount, observations
from ..reading.authored import Prose
from ..reading.delimiters import formulas_in
from ..reading.nodes import Scalar
from ..reading.problems import InputError, Problem, closest
from ..reading.shielding import SHIELDED, shield, unshield
from ..reading.values import fold
from .scenario import Scenario, Typed

_OPEN, _CLOSE = (f"[{brace}{chr(SHIELDED[ord(brace)])}]" for brace in "{}")
PLACEHOLDER = re.compile(rf"{_OPEN}{{2}}(?!{_OPEN})([^{{}}\n]{{1,200}}?){_CLOSE}{{2}}")
_PLAIN_NUMBER = re.compile(r"[-+]?[\d./]+ ?%?")
_IN_BRACES = re.compile(r"\{{1,3} ?(\w+) ?\}{1,3}")
_COMMENT = re.compile(r"(?s)<!--.*?-->")
_CODE = re.compile(r"(`[^`]*`)")


def recounts(setting: Setting) -> Iterator[tuple[str, Recount]]:
    """All the data, then each group or batch, with the start of its placeholders' names."""
    batches = tuple(batch for group in setting.groups for batch in group.batches)
    parts = {"": batches}
    if len(setting.groups) > 1:
        parts |= {f"{group.name}.": group.batches for group in setting.groups}
    elif len(batches) > 1:
        parts |= {f"batch {number}.": (batch,) for number, batch in enumerate(batches, 1)}
    doubtful = [group.batches for group in setting.groups if group.uncertain]
    for prefix, part in parts.items():
        if len(observations(part)) == len(part) or part in doubtful:
            yield prefix, setting.model.recount(part)


def filled(scenario: Scenario) -> Scenario:
    """The scenario with its data in its text. It keeps the text as typed, for other data."""
    if not PLACEHOLDER.search(scenario.text()):
        return scenario
    varied = _by_name(scenario.varied)
    known = data_values(scenario) | varied

    def fill(text: str, protect: Callable[[str], str] = shield) -> str:
        def value(match: re.Match[str], in_math: bool) -> str:
            if (words := known.get(name := _name(match, in_math, varied))) is None:
                return match[0]
            if not in_math:
                return words if words.isdigit() else protect(words)
            if name in varied and _PLAIN_NUMBER.fullmatch(words):
                return "{" + words.replace("%", r"\%") + "}"
            is_count = words.replace(",", "").isdigit()
            return (
                "{"
                + (words.replace(",", "{,}") if is_count else rf"\text{{{shield(words)}}}")
                + "}"
            )

        return _each_placeholder(text, value)

    def prose(typed: Prose | None) -> Prose | None:
        return typed and replace(typed, markdown=fill(typed.markdown))

    return replace(
        scenario,
        title=PLACEHOLDER.sub(lambda m: known.get(_name(m, False, varied), m[0]), scenario.title),
        intro=prose(scenario.intro),
        outro=prose(scenario.outro),
        credit=prose(scenario.credit),
        questions=tuple(
            replace(
                question,
                ask=question.ask and fill(question.ask),
                note=prose(question.note),
                answer=prose(question.answer),
            )
            for question in scenario.questions
        ),
        as_typed=scenario,
    )


def near_misses(texts: Iterable[Scalar], setting: Setting, varied: Typed = ()) -> list[Problem]:
    """Anything else in double braces stays text, unless it looks like a slip of the pen."""
    names, texts = _by_name(varied), list(texts)
    problems = [problem for node in texts if names for problem in _short_of_braces(node, names)]
    texts = [node for node in texts if "{{" in node.text]
    known = data_values(setting) | names if texts else {}
    for node in texts:

        def check(match: re.Match[str], in_math: bool, node: Scalar = node) -> str:
            name = _name(match, in_math, names)
            place = node.source.find(match[0], node.line) or node.place
            if name and name not in known and (meant := closest(name, known, 0.75)):
                advice = f"Did you mean {{{{{meant}}}}}? To print it, put it between backticks."
                problems.append(Problem(place, f"{match[0]} stands for nothing. {advice}"))
            elif name in ("total", "data") and name not in known:
                problems.append(Problem(place, f"{match[0]} needs data that are counted."))
            return ""

        _each_placeholder(node.text, check)
    return problems


def _short_of_braces(node: Scalar, varied: Container[str]) -> list[Problem]:
    problems = []

    def check(match: re.Match[str], in_math: bool) -> str:
        if not in_math and fold(match[1]) in varied and not PLACEHOLDER.search(match[0]):
            message = (
                f"{match[0]} would be printed as it stands. For the number, write "
                f"{{{{{match[1]}}}}}. To print it, put it between backticks."
            )
            problems.append(Problem(node.source.find(match[0], node.line) or node.place, message))
        return ""

    _each_placeholder(_COMMENT.sub("", node.text), check, _IN_BRACES)
    return problems


def retitled(scenario: Scenario, title: Scalar) -> Scenario:
    """Of a scenario that a sheet has given this title in place of its own."""
    if problems := near_misses([title], scenario, scenario.varied):
        raise InputError(problems)
    texts = title, *scenario.shared_texts[1:]
    return filled(replace(scenario.as_typed or scenario, shared_texts=texts, vary=scenario.vary))


def printed(texts: Iterable[Scalar], varied: Typed) -> set[str]:
    """The names of the placeholders in these texts."""
    found, names = set(), _by_name(varied)

    def note(match: re.Match[str], in_math: bool) -> str:
        found.add(_name(match, in_math, names))
        return ""

    for node in texts:
        _each_placeholder(_COMMENT.sub("", node.text), note)
    return found


def _by_name(varied: Typed) -> dict[str, str]:
    return {fold(name): typed for name, typed in varied}


def _each_placeholder(
    text: str, put: Callable[[re.Match[str], bool], str], pattern: re.Pattern[str] = PLACEHOLDER
) -> str:
    def in_piece(piece: str, in_math: bool) -> str:
        return pattern.sub(lambda match: put(match, in_math), piece)

    def in_words(words: str) -> str:
        pieces = enumerate(_CODE.split(words))
        return "".join(piece if at % 2 else in_piece(piece, False) for at, piece in pieces)

    done, at = [], 0
    for formula in formulas_in(text):
        done += [in_words(text[at : formula.start])]
        done += [in_piece(text[formula.start : formula.end], True)]
        at = formula.end
    return "".join([*done, in_words(text[at:])])


def _name(match: re.Match[str], in_math: bool, varied: Container[str]) -> str:
    if (name := fold(unshield(match[1]))) in varied:
        return name
    # In x^{{2}} the braces are LaTeX's own, whatever the outcomes are called.
    return "" if in_math and (len(name) < 2 or name.isdigit()) else name


def data_values(setting: Setting) -> dict[str, str]:
    known: dict[str, str] = {}
    for prefix, data in recounts(setting):
        tally = {
            name: "–".join(f"{end:,}" for end in sorted({min(counts), max(counts)}))
            for name, counts in data.counts.items()
        }
        listed = ", ".join(
            f"{count} × {name}" if name[0].isdigit() or count == "1" else f"{count} {name}"
            for name, count in tally.items()
            if count != "0" or len(tally) <= 2
        )
        listed = listed or ", ".join(f"{name} = {number}" for name, number in data.measures.items())
        whole = data.measures | {
            "total": f"{data.total:,}",
            "data": data.initials or ", ".join(data.order) or listed,
        }
        results = {test: ", ".join(each) for test, each in data.results.items()}
        known |= {fold(prefix + name): words for name, words in (results | whole | tally).items()}
    return known
