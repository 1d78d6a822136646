"""A user's palette, rewritten so that the real BCDice runs it."""

import re

from takumori.base.errors import Error
from takumori.dice.check import Notation
from takumori.dice.language import parse
from takumori.dice.palette import VARIABLE
from takumori.dice.scanner import half_width
from takumori.engine.registry import notation_of
from takumori.exchange.formats import formats_of

# Parts of a command, for the games whose commands BCDice lacks.
COUNT = r"(\d+|\([^\s]*\)|\{[^{}]*\})"
TERMS = r"((?:[-+](?:\d+|\{[^{}]*\}))*)"
TARGET = r"(?:>=?(\d+|\{[^{}]*\}))?"
_NO_BRACES = str.maketrans("{}｛｝", "()（）")
_REPEATS = re.compile(r"S?(X|REP|REPEAT)\d+\s", re.IGNORECASE)


def for_bcdice(line: str, game_id: str, settings: object = None) -> str:
    """BCDice wants half-width text with no spaces, and lacks some of a game's commands."""
    line = _tidy(line.strip(), notation_of(game_id, settings))
    start = repeats.end() if (repeats := _REPEATS.match(line)) else 0
    return line[:start] + formats_of(game_id).for_bcdice(line[start:])


def _tidy(line: str, notation: Notation) -> str:
    try:
        # A number stands in for each variable, to find where the command ends.
        parsed = parse(VARIABLE.sub("1", line), notation)
    except Error:  # A heading, a variable, a change to a resource, or a line to be finished at the table.
        return line
    end = len(parsed.command)
    for variable in VARIABLE.finditer(line):
        end += len(variable[0]) - 1 if variable.start() < end else 0
    names = iter(VARIABLE.findall(line))
    command = half_width(VARIABLE.sub("{}", line[:end]))
    if "choice" in command.lower():
        return line
    words = command.split()
    repeats = f"{words.pop(0)} " if _REPEATS.match(command) else ""
    command = re.sub(r"\{\}", lambda _: f"{{{next(names)}}}", repeats + "".join(words))
    return f"{command} {line[end:].strip()}".strip()


def with_plain_labels(palette: str) -> list[str]:
    """The lines that a sheet makes, where no name in a label can pass for a variable or a change to a resource."""
    return re.sub(
        "【.*", lambda label: re.sub(r"\s+(?=[:：])", "", label[0]).translate(_NO_BRACES), palette
    ).split("\n")
