"""YAML as a tree of text. Nothing is converted here, so `no` and `0110` stay as typed."""

import gc
import json
import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any

import yaml

from . import limits
from .problems import Place
from .syntax import TOO_DEEP, diagnose

if TYPE_CHECKING:
    from .varied import Chosen

# Word processors and web pages put no-break spaces where YAML needs plain ones.
_STRUCTURAL_SPACE = re.compile(r"^[ \xa0]*\xa0|(?<=[:,-])\xa0", re.MULTILINE)
_CURLY_QUOTED = re.compile(r"[“„]([^“”]*)[”“]|‘([^‘’]*)’")
_CALL_WITH_COMMAS = re.compile(r"(?<![a-z])(?:min|max|choose) ?\(", re.IGNORECASE)
_AFTER_COMMA = re.compile(r"""\s*,[^,:#&'"\[\]{}]*(?=[,\]}])""")
_DIGITS_AFTER_COMMA = re.compile(r"\d+ ?%?")


@dataclass(frozen=True)
class Source:
    name: str
    text: str
    lines: list[str]
    long_texts: "list[Scalar]" = field(default_factory=list, compare=False, repr=False)

    @cached_property
    def has_brackets(self) -> bool:
        return "(" in self.text

    def place(self, line: int, column: int) -> Place:
        """The place of a line and column that are counted from 0."""
        excerpt = self.lines[line] if line < len(self.lines) else ""
        return Place(self.name, line + 1, column + 1, excerpt)

    def find(self, text: str, from_line: int = 0) -> Place | None:
        for number in range(from_line, len(self.lines)):
            if (column := self.lines[number].find(text)) >= 0:
                return self.place(number, column)
        return None


@dataclass(slots=True)
class Node:
    source: Source
    line: int
    column: int

    @property
    def place(self) -> Place:
        return self.source.place(self.line, self.column)


@dataclass(slots=True)
class Scalar(Node):
    text: str
    style: str
    start: int
    end: int

    @property
    def later_lines(self) -> range:
        breaks = self.source.text[self.start : self.end].rstrip().count("\n")
        return range(self.line + 1, self.line + 1 + breaks)

    def runs_into(self, other: "Scalar") -> bool:
        """Whether the two look like the halves of one number such as 0,5 or 1,200."""
        return (
            other.start == self.end + 1
            and self.source.text[self.end] == ","
            and not (self.style or other.style)
            and self.text.lstrip("-").replace(",", "").isdigit()
            and bool(_DIGITS_AFTER_COMMA.fullmatch(other.text))
        )


@dataclass(slots=True)
class Varied(Scalar):
    """Words in a scenario with `vary`. Read as a number or a formula, they may use its names."""

    chosen: "Chosen" = field(compare=False, repr=False)
    role: str  # setting, data, question or worded


@dataclass(slots=True)
class Sequence(Node):
    items: list[Node]


@dataclass(slots=True)
class Mapping(Node):
    pairs: list[tuple[Scalar, Node]]


def parse(source: Source) -> Node:
    gc.disable()  # a million new nodes would otherwise be swept again and again
    try:
        _check_size(source)
        return _compose(source)
    except yaml.MarkedYAMLError as error:
        line, column, message = diagnose(error, source.lines)
        raise source.place(line, column).error(message) from None
    finally:
        gc.enable()


def read_source(path: Path) -> Source:
    start = Place(str(path))
    try:
        if path.stat().st_size > limits.SCENARIO_MB * limits.MB:
            raise start.error(f"this file is larger than the limit of {limits.SCENARIO_MB} MB.")
        data = path.read_bytes()
        text = data.decode(json.detect_encoding(data))
    except OSError as error:
        raise start.error(f"this file cannot be read: {error.strerror}.") from None
    except UnicodeDecodeError as error:
        place = Place(str(path), error.object.count(b"\n", 0, error.start) + 1)
        raise place.error(
            "this line has a character in an old encoding, which could mean several letters. "
            "Save the file again with the encoding UTF-8."
        ) from None
    text = re.sub("\r\n|[\r\x85\u2028\u2029]", "\n", text).replace("\ufeff", "")
    if "\xa0" in text:
        text = _STRUCTURAL_SPACE.sub(lambda match: " " * len(match[0]), text)
    source = Source(str(path), text, text.split("\n"))
    if hidden := yaml.reader.Reader.NON_PRINTABLE.search(text):
        raise (source.find(hidden[0]) or start).error(
            f"there is an invisible control character (U+{ord(hidden[0]):04X}) here. Delete it."
        )
    return source


def _events(source: Source) -> Iterator[Any]:
    return iter(yaml.CBaseLoader(source.text).get_event, None)


def _at(source: Source, event: Any) -> Place:
    return source.place(event.start_mark.line, event.start_mark.column)


def _check_size(source: Source) -> None:
    """A quick pass that builds nothing, so that a file past a limit is refused at once."""
    unfinished: list[tuple[str | None, int]] = []
    sizes: dict[str | None, int] = {}
    values = 0
    for event in _events(source):
        if type(event) is yaml.ScalarEvent:
            values += 1
        elif isinstance(event, yaml.CollectionStartEvent):
            unfinished.append((event.anchor, values))
            if len(unfinished) > limits.NESTING:
                raise _at(source, event).error(TOO_DEEP)
        elif isinstance(event, yaml.CollectionEndEvent):
            anchor, before = unfinished.pop()
            values += 1
            sizes[anchor] = values - before
        elif isinstance(event, yaml.AliasEvent):
            values += sizes.get(event.anchor, 1)
        if values > limits.VALUES:
            raise _at(source, event).error(
                f"this file has more than the limit of {limits.VALUES:,} values, "
                "once its aliases are expanded."
            )


def _compose(source: Source) -> Node:
    documents: list[Node] = []
    siblings = documents
    unfinished: list[tuple[yaml.CollectionStartEvent, list[Node]]] = []
    anchors: dict[str | None, Node] = {}
    for event in _events(source):
        if isinstance(event, yaml.ScalarEvent):
            anchors[event.anchor] = _scalar(source, event)
            siblings.append(anchors[event.anchor])
        elif isinstance(event, yaml.CollectionStartEvent):
            unfinished.append((event, siblings))
            siblings = []
        elif isinstance(event, yaml.CollectionEndEvent):
            children, (opening, siblings) = siblings, unfinished.pop()
            anchors[opening.anchor] = _collection(source, opening, children)
            siblings.append(anchors[opening.anchor])
        elif isinstance(event, yaml.AliasEvent):
            if event.anchor not in anchors:
                raise _at(source, event).error(
                    f"*{event.anchor} refers to no earlier &{event.anchor}. "
                    "If it is text, put it in single quotes."
                )
            siblings.append(anchors[event.anchor])
    written = [d for d in documents if not isinstance(d, Scalar) or d.text]
    if len(written) > 1:
        raise written[1].place.error("a file holds one document. Remove the --- line above.")
    return written[0] if written else Mapping(source, 0, 0, [])


def _scalar(source: Source, event: yaml.ScalarEvent) -> Scalar:
    if event.tag:
        raise _at(source, event).error("put text that starts with ! in quotes.")
    text = event.value.strip()
    if not event.style and not text.isascii() and (curly := _CURLY_QUOTED.fullmatch(text)):
        text = (curly[1] or curly[2] or "").strip()
    assert event.start_mark and event.end_mark
    start, end = event.start_mark, event.end_mark
    node = Scalar(source, start.line, start.column, text, event.style or "", start.index, end.index)
    if end.line > start.line:
        source.long_texts.append(node)
        if node.style in ("'", '"'):
            _check_closed(node)
    return node


def _check_closed(text: Scalar) -> None:
    """A quote that was left open takes in the keys below it, as far as the next apostrophe."""
    first = text.source.lines[text.line]
    margin = len(first) - len(first.lstrip(" -"))
    next_key = re.compile(rf" {{0,{margin}}}(- )?[a-z_]+:( |$)")
    if text.column > margin and any(next_key.match(text.source.lines[n]) for n in text.later_lines):
        raise text.place.error(
            f"this {text.style} needs a closing {text.style} before the next key."
        )


def _collection(source: Source, opening: yaml.CollectionStartEvent, children: list[Node]) -> Node:
    assert opening.start_mark
    line, column = opening.start_mark.line, opening.start_mark.column
    if opening.flow_style and source.has_brackets:
        children = _whole_formulas(source, children)
    if isinstance(opening, yaml.SequenceStartEvent):
        return Sequence(source, line, column, children)
    pairs: list[tuple[Scalar, Node]] = []
    for key, value in zip(children[::2], children[1::2], strict=True):
        if not isinstance(key, Scalar):
            raise key.place.error("a key must be a word or a name. If it is text, use quotes.")
        before = pairs[-1][1] if pairs else None
        bare = isinstance(value, Scalar) and not value.text
        if bare and isinstance(before, Scalar) and before.runs_into(key):
            # In {heads: 1,200} YAML sees a key 200 with no value, which can mean nothing else.
            before.text, before.end = f"{before.text},{key.text}", key.end
        else:
            pairs.append((key, value))
    return Mapping(source, line, column, pairs)


def _whole_formulas(source: Source, children: list[Node]) -> list[Node]:
    """YAML cuts [choose(5, 2)] in two at the comma. The open bracket shows that it is one."""
    whole: list[Node] = []
    since = end = -1
    for child in children:
        if isinstance(child, Scalar) and not child.style:
            if since <= child.start <= end:
                continue  # a later piece or, in a mapping, the blank value that it was given
            if "(" in child.text and (rest := _rest_of_formula(child)):
                since, end = child.end, child.end + len(rest)
                child.text, child.end = source.text[child.start : end].strip(), end
        whole.append(child)
    return whole


def _rest_of_formula(first: Scalar) -> str:
    depth = first.text.count("(") - first.text.count(")")
    if depth <= 0 or not _CALL_WITH_COMMAS.search(first.text):
        return ""
    rest = ""
    while depth > 0 and (piece := _AFTER_COMMA.match(first.source.text, first.end + len(rest))):
        rest += piece[0]
        depth += piece[0].count("(") - piece[0].count(")")
        if len(rest) > limits.FORMULA_LENGTH:
            break
    return rest if depth <= 0 else ""
