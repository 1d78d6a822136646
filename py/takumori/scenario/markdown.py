"""The one Markdown parser, set up for text that may never have been meant as Markdown."""

from markdown_it import MarkdownIt
from markdown_it.rules_block import StateBlock, fence


def _backtick_fence(state: StateBlock, start: int, end: int, silent: bool) -> bool:
    """A row of tildes is an ornament."""
    return state.src.startswith("`", state.bMarks[start] + state.tShift[start]) and fence(
        state, start, end, silent
    )


# Indentation, a rule under a paragraph and `[注]: …` mean nothing special in plain text.
PARSER = (
    MarkdownIt("commonmark", {"html": False, "breaks": True})
    .enable("table")
    .disable(["code", "lheading", "reference"])
)
PARSER.block.ruler.at("fence", _backtick_fence, {"alt": ["paragraph", "blockquote", "list"]})
