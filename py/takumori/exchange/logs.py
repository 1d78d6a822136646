"""The log, out: as text, and as Cocofolia's HTML."""

import re
from collections.abc import Callable, Iterable
from html import escape

from takumori.base.records import replace
from takumori.base.steps import Steps, for_each
from takumori.base.text import Language, Text, render
from takumori.dice.outcomes import repeats_of
from takumori.engine.events import Event, readers_of
from takumori.engine.roster import T as Roster
from takumori.exchange.formats import Formats, formats_of
from takumori.table.log import LogEntry, clock
from takumori.table.log_pages import LogPage

_DAY = "%Y-%m-%d"
_UNDONE = Text("取り消し済み", "Undone")
_MARK = Text("［{words}］", "[{words}]")


def line_of(event: Event, language: Language) -> str:
    words = [event.text.render(language)]
    if event.roll:
        words.append(event.roll.text)
    if event.parts:
        words.append(
            "(" + ", ".join(f"{render(part.source, language)} {part.amount:+d}" for part in event.parts) + ")"
        )
    return " ".join(word for word in words if word)


def _by_page(pages: Iterable[LogPage], write: Callable[[list[LogEntry]], str]) -> Steps[str]:
    """Oldest first, and of the log as it is at the first step."""
    fetched = [page.fetched() for page in pages][::-1]
    return "".join((yield from for_each(fetched, lambda entries: write(entries()[::-1]))))


def writing_text(pages: Iterable[LogPage], language: Language, utc_offset: int) -> Steps[str]:
    day = ""

    def write(entries: list[LogEntry]) -> str:
        nonlocal day
        text = log_text(entries, language, utc_offset, day)
        day = clock(entries[-1].time, utc_offset, _DAY) if entries else day
        return text

    return _by_page(pages, write)


def log_text(entries: Iterable[LogEntry], language: Language, utc_offset: int, day: str = "") -> str:
    """`entries` come oldest first. The `day` has had its heading."""
    lines = []
    for entry in entries:
        if day != (day := clock(entry.time, utc_offset, _DAY)):
            lines.append(f"# {day}")
        for event in entry.events:
            marks = [
                _MARK(words=words).render(language)
                for words, on in (
                    (_UNDONE, entry.undone),
                    (readers_of(event.audience), event.audience is not None),
                )
                if on
            ]
            # Indented, so that a line break in a note cannot pass for an entry.
            lines.append(
                " ".join([clock(entry.time, utc_offset), *marks, line_of(event, language)]).replace(
                    "\n", "\n      "
                )
            )
    return "\n".join([*lines, ""])


def writing_html(pages: Iterable[LogPage], language: Language, title: str, game_id: str = "") -> Steps[str]:
    """In the shape that growth checkers and replay tools read. They would count undone rolls, so those are left out."""
    formats = formats_of(game_id) if game_id else Formats()

    def write(entries: list[LogEntry]) -> str:
        events = (event for entry in entries if not entry.undone for event in entry.events)
        return "".join(f"{_message(each, language, formats)}\n" for e in events for each in _one_a_roll(e))

    messages = yield from _by_page(pages, write)
    head = f'<!DOCTYPE html>\n<html lang="{language}">\n<head>\n<meta charset="UTF-8">\n<title>{escape(title)}</title>\n</head>\n<body>'
    return f"{head}\n{messages}</body>\n</html>\n"


def _one_a_roll(event: Event) -> list[Event]:
    """Those tools count a message as one roll."""
    repeats = repeats_of(event.roll) if event.roll else []
    return [replace(event, roll=each) for each in repeats if each.text] or [event]


def _subject(event: Event, text: str) -> str:
    """What a game's own roll was for: its sentence, less the name that the message carries anyway."""
    if (event.text.id or "").startswith("roller."):
        return ""
    who = dict(event.text.params).get("who")
    return re.sub(rf"^{re.escape(who if isinstance(who, str) else event.speaker)}(：|: |の|’s )", "", text)


def _message(event: Event, language: Language, formats: Formats) -> str:
    speaker, text = "system", event.text.render(language)
    if event.roll:
        roll = formats.logged(event.roll)
        label = roll.label or _subject(event, text)
        label = label if "【" in label or label.startswith("〈") or not label else f"【{label}】"
        speaker, text = event.speaker or "GM", " ".join(filter(None, (roll.command, label, roll.text)))
    elif event.text.id == Roster.resource.id:
        change = {name: render(value, language) for name, value in event.text.params}
        change["who"] = event.speaker or change["who"]
        text = "[ {who} ] {resource} : {old} → {new}".format_map(change)
    tab = "main" if event.audience is None else "other"
    body = escape(text, quote=False).replace("\n", "<br>")
    return f'<p style="color:#888888;"><span> [{tab}]</span><span>{escape(speaker, quote=False)}</span> :<span>{body}</span></p>'
