"""JSON of many megabytes, read in steps. This walks the outer levels, and `json` reads each value below them."""

import json
import re
from typing import Any

from takumori.base.steps import Steps
from takumori.saves.documents import DEPTH_LIMIT, as_text, check_depth, json_faults, read_json

_OUTER_LEVELS = 4
"""A backup, its tables, one of them, and its log."""
_STEP = 50_000
"""Characters."""

_SPACE = re.compile(r"[ \t\n\r]*")
_DECODER = json.JSONDecoder()


def reading_json(data: bytes | str) -> Steps[Any]:
    """What `read_json` gives or raises."""
    text = as_text(data)
    if len(text) <= _STEP or text.isspace():
        return read_json(text)
    reader = _Reader(text)
    with json_faults():
        value = yield from reader.value(0)
        if reader.peek():
            raise reader.fault()
    return value


class _Reader:
    def __init__(self, text: str) -> None:
        self._text, self._at, self._paused_at = text, 0, 0

    def peek(self) -> str:
        """The next character that is no space, or none at the end."""
        if (found := self._text[self._at : self._at + 1]).isspace() and (
            space := _SPACE.match(self._text, self._at)
        ):
            self._at = space.end()
            return self._text[self._at : self._at + 1]
        return found

    def fault(self) -> json.JSONDecodeError:
        return json.JSONDecodeError("", self._text, self._at)

    def value(self, level: int) -> Steps[Any]:
        if self._at - self._paused_at > _STEP:
            self._paused_at = self._at
            yield self._at / len(self._text)
        closing = {"[": "]", "{": "}"}.get(self.peek())
        if level == _OUTER_LEVELS or not closing:
            return self._whole(level)
        self._at += 1
        names, values = list[str](), list[Any]()
        while self.peek() != closing:
            if values:
                self._pass(",")
            if closing == "}":
                if self.peek() != '"':
                    raise self.fault()
                names.append(self._whole(level))
                self._pass(":")
            values.append((yield from self.value(level + 1)))
        self._at += 1
        return values if closing == "]" else dict(zip(names, values, strict=True))

    def _pass(self, mark: str) -> None:
        if self.peek() != mark:
            raise self.fault()
        self._at += 1

    def _whole(self, level: int) -> Any:
        text, start, room = self._text, self._at, DEPTH_LIMIT - level
        value, self._at = _DECODER.raw_decode(text, start)
        # Counting is far quicker than walking, and few values have enough brackets to be too deep.
        if text.count("{", start, self._at) + text.count("[", start, self._at) >= room:
            check_depth(value, room)
        return value
