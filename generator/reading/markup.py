"""The dialect of Markdown that authors and templates write."""

from collections.abc import Callable, Iterable, Iterator
from functools import cache
from typing import TYPE_CHECKING, Any

from .delimiters import block_rule, inline_rule
from .scripts import is_wide, join_without_space

if TYPE_CHECKING:
    from markdown_it import MarkdownIt
    from markdown_it.rules_core import StateCore
    from markdown_it.rules_inline import StateInline
    from markdown_it.token import Token

    InlineRule = Callable[[StateInline, bool], bool]

DEEPEST = 40  # levels of tokens, below which the parser reads nothing


@cache
def parser(*, footnotes: bool = False) -> "MarkdownIt":
    from markdown_it import MarkdownIt
    from markdown_it.rules_inline import emphasis, strikethrough

    from .table_rows import table_rule

    options = {"html": False, "store_labels": True, "maxNesting": DEEPEST}
    markdown = MarkdownIt("commonmark", options).enable(["table", "strikethrough"])
    ends = ["paragraph", "reference"]
    markdown.block.ruler.at("table", table_rule, {"alt": ends})
    markdown.block.ruler.before("table", "math", block_rule, {"alt": [*ends, "blockquote"]})
    markdown.inline.ruler.before("escape", "math", inline_rule)
    markdown.inline.ruler.at("emphasis", _beside_wide_letters(emphasis.tokenize))
    markdown.inline.ruler.at("strikethrough", _beside_wide_letters(strikethrough.tokenize))
    markdown.core.ruler.push("unspaced", _join_unspaced_lines)
    if footnotes:
        from mdit_py_plugins.footnote import footnote_plugin

        markdown.use(footnote_plugin, move_to_end=False, always_match_refs=True)
    return markdown


def parse(markdown: str, env: dict[str, Any] | None = None) -> "list[Token]":
    """An author's text. A footnote typed in place is given as the children of its mark."""
    env = {} if env is None else env
    tokens = parser(footnotes=may_have_footnotes(markdown)).parse(markdown, env)
    for token in walk(tokens):
        if token.type == "footnote_ref" and "label" not in token.meta:
            token.children = env["footnotes"]["list"][token.meta["id"]]["tokens"]
            for child in token.children or []:
                child.type = "text" if child.type == "text_special" else child.type
        elif token.type == "fence" and token.info.strip() == "math":
            token.type = "math_block"
    return tokens


def may_have_footnotes(markdown: str) -> bool:
    return "[^" in markdown or "^[" in markdown


def walk(tokens: "Iterable[Token] | None") -> "Iterator[Token]":
    for token in tokens or []:
        yield token
        yield from walk(token.children)


def _beside_wide_letters(rule: "InlineRule") -> "InlineRule":
    """CommonMark wants a space outside **「表」**, which these scripts do not have."""

    def relaxed(state: "StateInline", silent: bool) -> bool:
        start, known = state.pos, len(state.delimiters)
        if not rule(state, silent):
            return False
        before, after = state.src[start - 1 : start] or " ", state.src[state.pos : state.pos + 1]
        if state.src[start] != "_" and (is_wide(before) or is_wide(after)):
            for delimiter in state.delimiters[known:]:
                delimiter.open, delimiter.close = bool(after.strip()), bool(before.strip())
        return True

    return relaxed


def _join_unspaced_lines(state: "StateCore") -> None:
    if state.src.isascii():
        return
    for block in state.tokens:
        words = [t for t in block.children or [] if t.content or t.type == "softbreak"]
        for before, token, after in zip(words, words[1:], words[2:], strict=False):
            ends = before.content[-1:], after.content[:1]
            if token.type == "softbreak" and all(ends) and join_without_space(*ends):
                token.type = "text"
