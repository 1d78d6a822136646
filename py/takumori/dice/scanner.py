"""Reading a command as people type it, and refusals that point at the place."""

import re

from takumori.base.errors import Error
from takumori.base.text import Text

MAX_LENGTH = 1_000

# Every mapping is one character to one, so that a position means the same in the text as typed.
_HALF_WIDTH = {code: code - 0xFEE0 for code in range(0xFF01, 0xFF5F)} | {
    ord(typed): ord(plain)
    for plain, forms in {
        "-": "ーｰ−‐‑–—―",
        "*": "×✕",
        "/": "÷",
        "≥": "≧",
        "≤": "≦",
        ",": "、",
        " ": "\u200b\ufeff",
    }.items()
    for typed in forms
}
_UPPER = {code: code - 32 for code in range(ord("a"), ord("z") + 1)}
# Japanese input turns the keys / [ ] into ・「」, which elsewhere than here belong to labels.
_KANA_KEYS = re.compile(r"(?<=[0-9)])・(?=[0-9(])|[RUru][0-9]+「[<>=]*[0-9]+」")
_KEYS = str.maketrans("・「」", "/[]")

_SPACE = re.compile(r"\s*")
_COUNT_TOKEN = re.compile(r"([A-Z]+)|.", re.DOTALL)

_AT = Text("{reason}（{column}文字目：{place}）", "{reason} (character {column}: {place})")
_TOO_LONG = Text(
    "コマンドは{limit}文字までです（いま{length}文字）。",
    "A command can have {limit} characters; this has {length}.",
)
_EXPECTED = Text("ここには「{symbol}」が必要です。", "Expected “{symbol}” here.")


def half_width(text: str) -> str:
    """Full-width letters, digits and signs as ASCII, at the same positions."""
    plain = text.translate(_HALF_WIDTH)
    return plain if plain.isascii() else _KANA_KEYS.sub(lambda found: found[0].translate(_KEYS), plain)


class NotationError(Error):
    """A refusal that knows where in the command it happened."""

    def __init__(self, text: Text, position: int = 0, wants_number: bool = False) -> None:
        super().__init__(text)
        self.position = position
        self.wants_number = wants_number
        """A number inserted at `position` would let the command go on."""


class Scanner:
    """A position in a command. `typed` is the user's text; `text` is half-width and upper case."""

    def __init__(self, typed: str, default_sides: int = 6) -> None:
        if len(typed) > MAX_LENGTH:
            raise Error(_TOO_LONG(limit=MAX_LENGTH, length=len(typed)))
        self.typed = typed
        self.text = half_width(typed).translate(_UPPER)
        self.default_sides = default_sides
        self.position = 0
        self.depth = 0
        """How many brackets are open."""
        self.closed = False
        """The command has an end of its own, so anything may follow it."""
        self.throws: list[int] = []
        """The number of dice in each term read so far."""

    def peek(self, pattern: re.Pattern[str]) -> re.Match[str] | None:
        return pattern.match(self.text, self.position)

    def take(self, pattern: re.Pattern[str]) -> re.Match[str] | None:
        if found := pattern.match(self.text, self.position):
            self.position = found.end()
        return found

    def name_at(self, position: int) -> str:
        """The letters that name the command at `position`, past any count: DX in `(3+2)DX7`."""
        depth = 0
        for token in _COUNT_TOKEN.finditer(self.text, position):
            depth += (token[0] == "(") - (token[0] == ")")
            if depth <= 0 and token[0] not in "-0123456789)":
                return token[1] or ""
        return ""

    def skip_space(self) -> None:
        self.take(_SPACE)

    def accept(self, symbol: str) -> bool:
        found = self.text.startswith(symbol, self.position)
        if found:
            self.position += len(symbol)
        return found

    def expect(self, symbol: str) -> None:
        """Take `symbol`, which may follow spaces."""
        self.skip_space()
        if not self.accept(symbol):
            raise self.error(_EXPECTED(symbol=symbol))

    def error(self, reason: Text, position: int | None = None, wants_number: bool = False) -> NotationError:
        at = self.position if position is None else position
        before = "…" * (at > 16) + self.typed[max(0, at - 16) : at]
        after = self.typed[at : at + 8] + "…" * (len(self.typed) > at + 8)
        return NotationError(_AT(reason=reason, column=at + 1, place=f"{before}▶{after}"), at, wants_number)
