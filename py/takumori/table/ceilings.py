"""How far play may run past the forms' limits. A table refuses to go further, so whatever it holds reads back."""

from dataclasses import is_dataclass
from typing import Any

from takumori.base.errors import Error
from takumori.base.fields import PARAGRAPH_LIMIT
from takumori.base.listed import Identified
from takumori.base.records import specs
from takumori.base.text import Text
from takumori.engine.book import Chapter, Handout
from takumori.engine.character import Character

HEADROOM = 10
"""Times its form's limit. A copy's name gains a letter, and a paper joins several texts."""
LIST_CEILING = 2_000
HANDOUT_CEILING = 20_000
"""A table to which a player took their papers home may hold far more than a form allows."""
MARGIN_CEILING = 1_000_000
"""For what stands around a chapter's text. A document may be nearly all blank lines, and they are kept."""

TOO_MANY = Text(
    "{place} が多すぎます（{limit}件まで）。", "{place} has too many entries; the limit is {limit}."
)
_TOO_LONG = Text(
    "{place} が長すぎます（{limit}文字まで）。", "{place} is too long; the limit is {limit} characters."
)


def check_sizes(value: Any, place: str, before: Any = None, *, every_list: bool = False) -> None:
    """Of texts, and of the lists that people fill: those on a sheet, and those whose entries have ids.

    Histories and the cast grow without end. What is as it was `before` is not looked at.
    """
    if type(value) is str:
        check_length(value, place, HEADROOM * PARAGRAPH_LIMIT)
    elif type(value) is tuple and value:
        limit = HANDOUT_CEILING if isinstance(value[0], Handout) else LIST_CEILING
        old = before if type(before) is tuple else ()
        if len(value) > max(limit, len(old)) and (every_list or isinstance(value[0], Identified)):
            raise Error(TOO_MANY(place=place, limit=limit))
        for at, item in enumerate(value):
            if item is not (former := old[at] if at < len(old) else None):
                check_sizes(item, f"{place}[{at}]", former, every_list=every_list)
    elif is_dataclass(value):
        known, every_list = specs(type(value)), every_list or isinstance(value, Character)
        for name, item in vars(value).items():
            kind = type(item)
            if kind is int or kind is bool or (kind is str and len(item) <= HEADROOM):
                continue  # Most fields are these, and no ceiling is so low.
            if item is (former := getattr(before, name, None)):
                continue
            if kind is str and name in ("lead", "trail") and isinstance(value, Chapter):
                check_length(item, f"{place}.{name}", MARGIN_CEILING)
            elif name not in known:
                check_sizes(item, f"{place}.{name}", former, every_list=every_list)
            elif known[name].kind in ("line", "paragraph"):
                check_length(item, f"{place}.{name}", HEADROOM * known[name].high)


def check_length(text: str, place: str, limit: int) -> None:
    if len(text) > limit:
        raise Error(_TOO_LONG(place=place, limit=limit))
