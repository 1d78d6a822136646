"""A user's palette, rewritten so that the real BCDice runs it."""

import re
from collections.abc import Iterator, Mapping

from takumori.base.errors import Error
from takumori.dice.check import Notation
from takumori.dice.language import parse
from takumori.dice.palette import Variables, key_of
from takumori.dice.scanner import half_width
from takumori.exchange.piece import Value

_COUNT = r"(\d+|\([^\s]*\)|\{[^{}]*\})"
_TERMS = r"((?:[-+](?:\d+|\{[^{}]*\}))*)"
_TARGET = r"(?:>=?(\d+|\{[^{}]*\}))?"
_REPEATS = re.compile(r"S?(X|REP|REPEAT)\d+\s", re.IGNORECASE)
_POOL = re.compile(rf"^(S?){_COUNT}HW{_TARGET}", re.IGNORECASE)
_SENGENSHO = re.compile(rf"^(S?){_COUNT}?SGS([CTU]?){_TERMS}(?:@(\d+))?{_TARGET}", re.IGNORECASE)


def for_bcdice(line: str, notation: Notation) -> str:
    """BCDice wants half-width text with no spaces, and has no `HW`, and no target for `SGS`."""
    line = _tidy(line.strip(), notation)
    return _SENGENSHO.sub(_sengensho, _POOL.sub(_pool, line))


def _tidy(line: str, notation: Notation) -> str:
    try:
        parsed = parse(line, notation)
    except Error:  # A heading, a variable, a change to a resource, or a line to be finished at the table.
        return line
    command = half_width(parsed.command)
    if "choice" in command.lower():
        return line
    repeats = _REPEATS.match(command)
    start = repeats.end() if repeats else 0
    return f"{command[:start]}{''.join(command[start:].split())} {parsed.label}".strip()


def _pool(found: re.Match[str]) -> str:
    return f"{found[1]}{found[2]}B6>=4" + (f" 難易度{found[3]}" if found[3] else "")


def _sengensho(found: re.Match[str]) -> str:
    secret, dice, way, terms, blessing, target = (part or "" for part in found.groups())
    terms += f"+{blessing}" if blessing else ""
    if way.upper() == "T":
        command = f"C(15{terms})"
    elif way or blessing or dice not in ("", "3"):
        command = f"{dice or ('2' if way.upper() == 'C' else '3')}D6{terms}"
    else:
        command = f"SGS{terms}"
    return secret + command + (f" 目標値{target}" if target else "")


def variables_used(palette: str, sheet: Mapping[str, str], known: set[str]) -> Iterator[Value]:
    """Cocofolia reads `{name}` only from a piece's own values, so the rest must be added to those."""
    variables = Variables(palette, sheet)
    for name in dict.fromkeys(re.findall(r"[{｛]([^{}｛｝\n]*)[}｝]", palette)):
        if key_of(name) not in known:
            try:
                yield Value(name, variables.expand(f"{{{name}}}"))
            except Error:
                continue
