"""Running the lesson templates. They write Markdown, with markers where figures and tables go."""

import re
from collections import Counter
from collections.abc import Callable, Iterator, Mapping
from dataclasses import replace
from functools import lru_cache
from itertools import count
from typing import TYPE_CHECKING, Any
from weakref import WeakKeyDictionary

from markdown_it.token import Token

from ..charts.chart import Chart
from ..lesson.statement import Statement
from ..reading.authored import Prose
from ..reading.markup import may_have_footnotes, parser
from ..reading.shielding import unshield
from .authors import authored_tokens
from .blocks import Block, Box, Code, Explorer, Figure, FillIn, Heading, Inline, Sequence, Text
from .directions import mark_directions
from .subjects import ForTheUnknown, is_about_more, knows_about
from .tables import TableBuilder
from .templating import Templates, restore_spaces
from .wording import Wording, macro_name

if TYPE_CHECKING:
    from ..lesson.lesson import Lesson
    from ..views import explorer

_MARKER = re.compile(r"\0(\d+)\0")  # no scenario can hold a NUL, so no author can forge one
_MARKUP = re.compile(r"[*_$\[\\`&~<\n]")
_CHARTS = WeakKeyDictionary[Callable[[], Chart], Chart]()


class Writer:
    """Writes one document about one problem."""

    def __init__(self, templates: Templates, problem: Statement) -> None:
        self.problem = problem
        self._templates, self._environment = templates, templates.text
        self._placed: list[list[Block]] = []
        self._parts: dict[str, Any] = {}
        self._wordings: dict[type, Wording] = {}
        self._about = {f"questions/{q.kind}" for q in problem.questions if is_about_more(q.posed)}
        self._numbered: Counter[str] = Counter()
        self._footnotes = count(1)
        self._on_screen = False
        self._context: dict[str, Any] = {
            "p": problem,
            "part": self.part,
            "wording": self._wording,
            "tell": lambda facts, *more: getattr(self._wording(facts), macro_name(facts))(
                facts, *more
            ),
            "in_a_line": lambda facts, *more: getattr(
                self._wording(facts), f"{macro_name(facts)}_line"
            )(facts, *more),
            "model": Wording(problem.model, self.part, templates),
            "figure": self._figure,
            "table": self._table,
            "box": self._box,
            "fold": self._fold,
            "code": self._code,
            "prose": self._prose,
            "explorer": self._explorer,
            "slips": self._slips,
            "sequence": lambda order: self.place(
                Sequence([(unshield(o.label), o.first) for o in order])
            ),
            "fill_in": lambda *labels: self.place(FillIn(labels)),
        }
        self._say = self._context["say"] = self.part("say")

    def part(self, name: str) -> Any:
        """The macros of one lesson template."""
        if name not in self._parts:
            template = self._environment.get_template(file := f"lesson/{name}.md.j2")
            self._parts[name] = template.make_module(self._context)
            is_copy = name in self._about and self._templates.built_in_names(file)
            if is_copy and not knows_about(self._templates.read(file)):
                ours = self._templates.built_in(file).make_module(self._context)
                self._parts[name] = ForTheUnknown(self._parts[name], ours)
        return self._parts[name]

    def about(self, problem: Statement) -> "Writer":
        """For another problem of the same document, whose figures and tables count on."""
        writer = Writer(self._templates, problem)
        writer._numbered, writer._footnotes = self._numbered, self._footnotes
        return writer

    def take_words_used(self, other: "Writer") -> None:
        """So that a sheet shows the scale of words once, for all its problems."""
        self._say.scale_used.extend(other._say.scale_used)

    def write(self, name: str, **facts: object) -> list[Block]:
        blocks = self.draft(name, facts)
        close_heading_gaps(blocks, 1)
        return blocks

    def draft(self, name: str, facts: Mapping[str, object]) -> list[Block]:
        """With its headings at the levels that its template gave them."""
        self._on_screen = bool(facts.get("on_screen"))
        template = self._environment.get_template(file := f"documents/{name}.md.j2")
        withholds = name in ("worksheet", "exercise") and self.problem.scaffold != "steps"
        # A course's copy that knows of no scaffold would print what is to be withheld.
        if withholds and not re.search("scaffold|as_set", self._templates.read(file)):
            template = self._templates.built_in(file)
        return self._blocks(template.render({**self._context, **facts}))

    def _wording(self, facts: object) -> Wording:
        if (kind := type(facts)) not in self._wordings:
            self._wordings[kind] = Wording(kind, self.part, self._templates)
        return self._wordings[kind]

    def place(self, *blocks: Block) -> str:
        self._placed.append(list(blocks))
        return f"\0{len(self._placed) - 1}\0"

    def _blocks(self, markdown: str) -> list[Block]:
        blocks: list[Block] = []
        for position, piece in enumerate(_MARKER.split(restore_spaces(markdown))):
            if position % 2:
                blocks += self._placed[int(piece)]
            elif piece.strip():
                blocks += _parse(piece)
        return blocks

    def _label(self, word: str) -> str:
        self._numbered[word] += 1
        return f"{word} {self._numbered[word]}"

    def _figure(
        self, chart: Callable[[], Chart], alt: str, caller: Callable[[], str], **words: str
    ) -> str:
        labels = self._say.labels | words
        label = self._label(self._say.Figure)
        return self.place(
            Figure(label, lambda: _worded(_plotted(chart), labels), plain(alt), inline(caller()))
        )

    def _table(self, caller: Callable[[TableBuilder], str]) -> str:
        builder = TableBuilder(inline)
        caption = inline(caller(builder))
        return self.place(builder.finish(self._label(self._say.Table), caption, self._say.leads))

    def _box(
        self, kind: str, label: str = "", title: str = "", *, caller: Callable[[], str]
    ) -> str:
        blocks = self._blocks(caller())
        return self.place(Box(kind, plain(label), plain(title), blocks)) if blocks else ""

    def _fold(self, label: str, *, caller: Callable[[], str]) -> str:
        """What a page keeps out of sight until it is asked for, and paper leaves out."""
        return self._box("fold", label, caller=caller) if self._on_screen else ""

    def _code(self, language: str, *parts: str) -> str:
        """Templates leave empty lines everywhere, so a form feed stands for one that is meant."""
        lines = (line.rstrip() for line in "\n".join(parts).split("\n") if line.strip(" "))
        return self.place(Code(language, re.sub("\n{3,}", "\n\n", "\n".join(lines).strip())))

    def _prose(self, prose: Prose | None) -> str:
        """Parsed on its own, so that nothing in it can reach into the text around it."""
        return self.place(*prose_blocks(prose, self._footnotes)) if prose else ""

    def _slips(self, lesson: "Lesson") -> object:
        from .common_slips import common_slips

        return common_slips(self, lesson.results)

    def _explorer(
        self,
        view: "explorer.Explorer",
        labels: dict[str, str],
        caller: Callable[[str, object], str],
    ) -> str:
        def states(slider: str, prior: "explorer.States") -> list[dict[str, Any]]:
            return [
                {
                    "value": f"{s.value:,}",
                    "text": plain(caller(slider, s)),
                    "heights": s.heights,
                    "numbers": s.numbers,
                }
                for s in getattr(prior, slider)
            ]

        priors = [
            {
                "name": unshield(prior.name),
                "steps": states("steps", prior),
                "counts": states("counts", prior),
            }
            for prior in view.priors
        ]
        rows = [plain(self._say.short(candidate)) for candidate in view.rows]
        words = {key: plain(label) for key, label in labels.items()}
        return self.place(Explorer(words, rows, view.axis, {"priors": priors, "seen": view.seen}))


def prose_blocks(
    prose: Prose, footnote_numbers: Iterator[int] | None = None, *, is_alone: bool = False
) -> list[Block]:
    """Its headings go beneath a section's or, if it is alone on its page, are the sections."""
    if footnote_numbers and may_have_footnotes(prose.markdown):
        blocks = _grouped(authored_tokens(prose, footnote_numbers))
    else:
        blocks = _parse_prose(prose)
    return as_sections(blocks) if is_alone else beneath_a_section(blocks)


def as_sections(blocks: list[Block]) -> list[Block]:
    """With the highest of their headings just beneath the page's title."""
    top = min((b.level for b in blocks if isinstance(b, Heading)), default=2)
    return _with_levels(blocks, lambda level: min(6, level + 2 - top))


def beneath_a_section(blocks: list[Block]) -> list[Block]:
    return _with_levels(blocks, lambda level: max(3, level))


def _with_levels(blocks: list[Block], level: Callable[[int], int]) -> list[Block]:
    return [replace(b, level=level(b.level)) if isinstance(b, Heading) else b for b in blocks]


@lru_cache(maxsize=1024)
def inline(markdown: str) -> Inline:
    words = _on_one_line(markdown)
    if not _MARKUP.search(words):
        return [Token("text", "", 0, content=words)] if words else []
    return parser().parseInline(words)[0].children or []


def plain(words: str) -> str:
    return unshield(_on_one_line(words))


def _on_one_line(words: str) -> str:
    return " ".join(filter(None, restore_spaces(words).replace("\n", " ").split(" ")))


@lru_cache(maxsize=512)
def _parse(markdown: str) -> list[Block]:
    return _grouped(parser().parse(markdown))


@lru_cache(maxsize=16)
def _parse_prose(prose: Prose) -> list[Block]:
    return _grouped(authored_tokens(prose, count(1)))


def _grouped(parsed: list[Token]) -> list[Block]:
    mark_directions(parsed)
    blocks: list[Block] = []
    tokens = iter(parsed)
    for token in tokens:
        if token.type == "text":  # what is left of a formula that only defines
            continue
        if token.type == "heading_open" and not token.level:
            words = next(tokens).children or []
            blocks += [Heading(int(token.tag[1]), words)] if any(t.content for t in words) else []
            next(tokens)
        elif blocks and isinstance(blocks[-1], Text):
            blocks[-1].tokens.append(token)
        else:
            blocks.append(Text([token]))
    return blocks


def close_heading_gaps(blocks: list[Block], level: int) -> int:
    """Screen readers expect no level to be skipped, whatever an author typed."""
    for position, block in enumerate(blocks):
        if isinstance(block, Box):
            level = close_heading_gaps(block.blocks, level)
        elif isinstance(block, Heading):
            level = min(block.level, level + 1)
            blocks[position] = Heading(level, block.words)
    return level


def _plotted(chart: Callable[[], Chart]) -> Chart:
    """Once for a lesson's page and its PDFs, and kept no longer than its facts are."""
    if chart not in _CHARTS:
        _CHARTS[chart] = chart()
    return _CHARTS[chart]


def _worded(chart: Chart, labels: dict[str, str]) -> Chart:
    def word(label: str) -> str:
        return plain(label.format_map(labels)) if label else ""

    panels = tuple(
        replace(
            panel,
            title=word(panel.title),
            marks=tuple(replace(m, label=word(m.label)) if m.label else m for m in panel.marks),
            xticks=panel.xticks and tuple((at, word(label)) for at, label in panel.xticks),
            yticks=panel.yticks and tuple((at, word(label)) for at, label in panel.yticks),
        )
        for panel in chart.panels
    )
    return replace(chart, panels=panels, xlabel=word(chart.xlabel))
