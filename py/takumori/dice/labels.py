"""Where a command ends and its label starts. A label that may be the rest of the command is refused."""

import re
from collections.abc import Callable

from takumori.base.errors import Error
from takumori.base.text import Text
from takumori.dice.scanner import Scanner

_TIMES_X = re.compile(r"X\s*[0-9(]")
_ASCII_WORD = re.compile(r"[0-9A-Z][!-~]*(\s|$)")
_BRACKETED_WORDS = re.compile(r"[(\[][^ -~]")
_DECORATED = re.compile(r"<[^<>=][^<>]*>|([-+*=])\S+\1(\s|$)")
"""`<目星>`, `-攻撃-`."""
_OPERATION = re.compile(
    r"""
      [-+*/@<>=]+ \s* \(* D?[0-9]           # a number after a sign that this command does not take
    | (?<!\s) \. [0-9]                      # a decimal, where a label such as .38口径 follows a space
    | [-*/>=] \s* [A-Z]{1,3} (?![A-Z])      # a name such as DB
    | [+<≤≥≠] | >= | -[^->\s]               # signs that people do not use as punctuation
    """,
    re.VERBOSE,
)
_NOTATION = re.compile(r"(?![A-Z]+\s+[A-Z])[0-9A-Z(][!-~]*?(?:\s+[0-9]+)?(?=%?(?:[\s【〈《「]|\([^ -~]|$))")
"""A whole word in the letters of commands, unless it starts a phrase such as `max damage`."""
_NUMBER = re.compile(r"[0-9]++(?![A-Z]|[回人体個]|\S{1,4}目)")
"""One that does not count something, as those of `2nd` and `1回目` do."""
_REMARK = re.compile(r"\(|\S*[/%]|[0-9]+-[0-9]+(?![0-9A-Z])")
"""After a finished command, `(5%)`, `100%`, a range and a check's stakes, `0/1`, say something about it."""
_TARGET = re.compile(
    r"(?:(?:[<>]=?|[≤≥]|目標値?|難易度)[\s:=]*([0-9]+)%?|(?<!\S)([0-9]{1,2})\s*以[上下])\s*$"
)
"""`100以上` is no target: it says from what 崩壊率 a combo can be used."""
_LAST_NUMBER = re.compile(r"\s([0-9]+)%?\s*$")

_CANNOT_GO_ON = Text(
    "ここから先は式として読めません。コメントなら、前に空白を入れてください。",
    "The expression cannot go on like this. If this is a label, put a space before it.",
)
_TIMES = Text(
    "掛け算は * か × で、繰り返しは x3 2D6 のように先頭に書きます。",
    "Write * or × to multiply. A repeat comes first, as in x3 2D6.",
)
_NOT_PART = Text(
    "「{rest}」は、この式の続きとしては読めません。値の名前なら波かっこで、コメントなら【】で囲んでください。",
    "The expression cannot go on with “{rest}”. Put braces around a value’s name, or 【】 around a label.",
)
_EITHER = Text(
    "「{word}」が式の続きかコメントかわかりません。式なら {commands} のように、コメントなら【{word}】と書いてください。",
    "“{word}” may be more of the command, or a label. Write it as in {commands}, or as 【{word}】 for a label.",
)
_TARGET_IN_LABEL = Text(
    "{number}が目標値なら、式の直後に <={number} か >={number} と書いてください。コメントなら【】で囲みます。",
    "If {number} is the target, write <={number} or >={number} right after the dice. Put 【】 around a label.",
)


def read_label(scan: Scanner, start: int, read: Callable[[Scanner], object]) -> str:
    """All that is left, once `read` has taken a command from `start`."""
    end = scan.position
    scan.skip_space()
    label = scan.typed[scan.position :].strip()
    if not label or scan.closed:
        return label
    if scan.peek(_TIMES_X):
        raise scan.error(_TIMES)
    # Only what no expression has may follow without a space.
    touches = scan.position == end and not scan.peek(_BRACKETED_WORDS)
    if touches and (label[0].isascii() or scan.peek(_ASCII_WORD)):
        raise scan.error(_CANNOT_GO_ON)
    if scan.peek(_OPERATION) and not scan.peek(_DECORATED):
        raise scan.error(_NOT_PART(rest=label[:20]))
    _refuse_a_loose_part(scan, scan.text[start:end], read)
    _refuse_a_loose_target(scan, scan.text[start:end], read)
    return label


def _refuse_a_loose_target(scan: Scanner, command: str, read: Callable[[Scanner], object]) -> None:
    """`1D100 50以下` and `CCB 目星 50`: the label ends in the target that the command lacks."""
    found = _TARGET.search(scan.text, scan.position)
    if not found and command.isalpha():
        found = _LAST_NUMBER.search(scan.text, scan.position)
    if found:
        number = "".join(found.groups(""))
        if any(_is_whole(command + sign + number, scan, read) for sign in ("<=", ">=")):
            raise scan.error(_TARGET_IN_LABEL(number=number))


def _refuse_a_loose_part(scan: Scanner, command: str, read: Callable[[Scanner], object]) -> None:
    """`1D 100` and `CCB 50`: the label's first word would make another command of this one."""
    may_lack_a_number = command[-1].isalpha()
    found = scan.peek(_NOTATION) or (may_lack_a_number and scan.peek(_NUMBER))
    if not found or (scan.peek(_REMARK) and not may_lack_a_number):
        return
    word = "".join(found[0].split())
    joints: tuple[str, ...] = ("+", ">=", "<=")
    if not (command[-1] + word[0]).isdigit() and _is_whole(command + word, scan, read):
        joints = ("",)
    if commands := tuple(each for joint in joints if _is_whole(each := command + joint + word, scan, read)):
        raise scan.error(_EITHER(word=scan.typed[found.start() : found.end()], commands=commands))


def _is_whole(command: str, like: Scanner, read: Callable[[Scanner], object]) -> bool:
    try:
        read(scan := Scanner(command, like.default_sides))
    except Error:
        return False
    return scan.position == len(command)
