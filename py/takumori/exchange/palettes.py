"""Other people's palettes: which lines are dice, and lines that have their label first."""

import re

from takumori.base.errors import Error
from takumori.base.fields import LINE_LIMIT, PARAGRAPH_LIMIT
from takumori.dice.language import parse
from takumori.dice.palette import VARIABLE, key_of, read_palette
from takumori.engine.registry import NAMES, notation_of

_COMMAND = re.compile(
    r"s?(cc(b|[-+]?\d)?\s*[<(≤≦]|far\(|resb?\(|cbrb?\(|sgs|choice|c\(|x\d+ |d\d)|:\S+[-+=]"
    r"|s?(?=[\d({])\S*?[\d)}](d(?![a-w,.])|hw|sgs|[bru]\d)"
)
_CHECK = re.compile(r"[<>≤≦≥≧]|dx|hw|sgs")
_LABEL_END = re.compile(r"[\s:：/／→⇒…]+|(?<=[\])>])|(?<=[^ -~！-～])|(?<=[）］＞])")
_NO_LABEL = re.compile(r"^[:：]|[。！？{｛]")
"""A change to a resource, a sentence, or a variable that may hold the command."""
_BRACKETED = re.compile(r"[【〈《「(（\[［<＜].*[】〉》」)）\]］>＞]")


def looks_like_dice(line: str) -> bool:
    """After words, only a check does: a stat block or a scenario has the likes of `ダメージ 1D6` too."""
    if _COMMAND.match(key_of(line)):
        return True
    return bool(_CHECK.search(key_of(line))) and _command_first(line) != line


def commands_first(palette: str) -> str:
    """`【目星】CCB<=72` becomes `CCB<=72 【目星】`, which rolls, and which every game's reader knows."""
    if len(palette) > 2 * PARAGRAPH_LIMIT:  # It is about to be refused.
        return palette
    rolled = {line for section in read_palette(palette).sections for line in section.lines}
    return "\n".join(_command_first(line) if line.strip() in rolled else line for line in palette.split("\n"))


def _command_first(line: str) -> str:
    if len(line) > LINE_LIMIT or _COMMAND.match(key_of(line)):
        return line
    for gap in _LABEL_END.finditer(line):
        label, rest = line[: gap.start()].strip(), line[gap.end() :].strip()
        if label and _COMMAND.match(key_of(rest)):
            remark = None if _NO_LABEL.search(label) else _label_of(rest)
            # With bare words on both sides, the dice are in a sentence.
            if remark is None or (remark and not any(map(_BRACKETED.fullmatch, (label, remark)))):
                return line
            if remark and not _BRACKETED.fullmatch(label):
                label = f"【{label}】"  # Or the remark would read as part of the name.
            return f"{rest.removesuffix(remark).strip()} {label} {remark}".strip()
    return line


def _label_of(line: str) -> str | None:
    """None unless the line is a command of some game."""
    for game_id in NAMES:
        try:
            label = parse(VARIABLE.sub("1", line), notation_of(game_id)).label
        except Error:
            continue
        return label if line.endswith(label) else None
    return None
