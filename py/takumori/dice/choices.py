"""`choice[a,b]`, `choice(a,b)` and `choice a b`. The items keep the text that was typed."""

import re

from takumori.base.text import Text
from takumori.dice.check import Check, Verdicts, result_line
from takumori.dice.result import Roll
from takumori.dice.scanner import Scanner, half_width
from takumori.dice.sources import Dice

MAX_ITEMS = 100

_HEAD = re.compile(r"CHOICE([0-9]*)(?:\s+(?=[\[(「][^\])」]*,))?([\[(「\s])")
_RANGE = re.compile(r"([0-9]+)-([0-9]+)|([a-z])-([a-z])|([A-Z])-([A-Z])")
_CLOSERS = {"[": "]", "(": ")", "「": "」"}

_NO_LIST = Text(
    "候補を choice[A,B,C] のように並べてください。", "List the items to choose from, as in choice[A,B,C]."
)
_UNCLOSED = Text("候補の終わりに「{symbol}」が必要です。", "The list must end with “{symbol}”.")
_TOO_FEW = Text(
    "候補を2つ以上並べるか、A-F や 1-10 のように小さい順の範囲を書いてください。",
    "List two items or more, or a rising range such as A-F or 1-10.",
)
_TOO_MANY = Text("候補は{limit}個までです。", "There can be at most {limit} items.")(limit=MAX_ITEMS)
_BAD_TAKE = Text("選ぶ数は1から{count}までにしてください。", "Choose from 1 to {count} of the items.")


class RandomChoice(Check):
    def __init__(self, items: list[str], take: int, opener: str) -> None:
        self.items = items
        self.take = take
        self.opener = opener

    def roll(self, dice: Dice) -> Roll:
        left = list(self.items)
        chosen = [left.pop(dice.roll(1, len(left))[0] - 1) for _ in range(self.take)]
        if closer := _CLOSERS.get(self.opener):
            items, answer = self.opener + ",".join(self.items) + closer, ", ".join(chosen)
        else:
            items, answer = " " + " ".join(self.items), " ".join(chosen)
        head = f"(choice{self.take if self.take > 1 else ''}{items})"
        return Roll(result_line(head, answer), verdict=Verdicts.answer(answer=answer))


def read_choice(scan: Scanner) -> RandomChoice:
    start = scan.position
    head = scan.take(_HEAD)
    if not head:
        raise scan.error(_NO_LIST, start + len("choice"))
    opener = head[2]
    if opener in _CLOSERS:
        items = _read_bracketed(scan, opener)
    else:
        items = scan.typed[scan.position :].split()
        scan.position = len(scan.typed)
    if len(items) < 2:
        items = _expand(half_width(items[0])) if items else []
    if not 1 <= len(items) <= MAX_ITEMS:
        raise scan.error(_TOO_MANY if items else _TOO_FEW, head.end())
    take = int(head[1] or 1)
    if not 1 <= take <= len(items):
        raise scan.error(_BAD_TAKE(count=len(items)), head.start(1))
    scan.throws.append(take)
    return RandomChoice(items, take, opener.replace("「", "["))


def _label_start(scan: Scanner, opener: str) -> int:
    """Just past the bracket that matches the list's own, or failing that, the first to end a word."""
    closer, start = _CLOSERS[opener], scan.position
    for text in (scan.typed, scan.text) if scan.typed[start - 1] == opener else (scan.text,):
        depth = 1
        for at in range(start, len(text)):
            depth += (text[at] == opener) - (text[at] == closer)
            if depth <= 0 and text[at] == closer and text[at + 1 : at + 2] != ",":
                return at + 1
    spaced = re.compile(re.escape(closer) + r"\s").search(scan.text, start)
    return spaced.start() + 1 if spaced else len(scan.text)


def _read_bracketed(scan: Scanner, opener: str) -> list[str]:
    """As in BCDice, the list ends at the first closer after its last comma, but a label's commas do not count.

    Full-width brackets and commas belong to the items wherever the list has ASCII ones.
    """
    closer, start, stop = _CLOSERS[opener], scan.position, _label_start(scan, opener)
    text = (scan.typed if closer in scan.typed[start:stop] else scan.text)[:stop]
    end = text.find(closer, max(start, text.rfind(",")))
    if end < 0:
        raise scan.error(_UNCLOSED(symbol=closer), len(scan.typed))
    scan.position = end + 1
    scan.closed = True
    inside = scan.typed[start:end]
    comma = next((comma for comma in ",，、" if comma in inside), ",")
    return [item.strip() for item in inside.split(comma) if item.strip()]


def _expand(item: str) -> list[str]:
    """The items of a range, cut off just past the limit; none if it is no range."""
    found = _RANGE.fullmatch(item)
    if not found:
        return []
    first, last = (end for end in found.groups() if end)
    if first.isdigit():
        return [str(n) for n in range(int(first), min(int(last), int(first) + MAX_ITEMS) + 1)]
    return [chr(code) for code in range(ord(first), ord(last) + 1)]
