"""The log, out: as text, as Cocofolia's HTML, and as statistics of its rolls."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from html import escape

from takumori.base.text import Language, Text, render
from takumori.dice.palette import key_of
from takumori.games.events import Event
from takumori.games.roster import T as Roster
from takumori.table.log import Entry, clock

_UNDONE = Text("（取り消し）", "(undone)")
_SECRET = Text("［秘密］", "[secret]")


def line_of(event: Event, language: Language) -> str:
    words = [event.text.render(language)]
    if event.roll:
        words.append(event.roll.text)
    if event.parts:
        words.append(
            "(" + ", ".join(f"{render(part.source, language)} {part.amount:+d}" for part in event.parts) + ")"
        )
    return " ".join(word for word in words if word)


def matching(entries: Iterable[Entry], language: Language, words: str = "", who: str = "") -> Iterator[Entry]:
    """The entries that name a character and hold every word, whatever its width or case."""
    wanted = key_of(words).split()
    for entry in entries:
        if who and not any(who in event.who for event in entry.events):
            continue
        text = key_of(" ".join(line_of(event, language) for event in entry.events)) if wanted else ""
        if all(word in text for word in wanted):
            yield entry


def log_text(entries: Iterable[Entry], language: Language, utc_offset: int) -> str:
    """`entries` come oldest first."""
    lines, day = [], ""
    for entry in entries:
        if day != (day := clock(entry.time, utc_offset, "%Y-%m-%d")):
            lines.append(f"# {day}")
        for event in entry.events:
            marks = [
                mark.render(language)
                for mark, on in ((_UNDONE, entry.undone), (_SECRET, event.audience is not None))
                if on
            ]
            # Indented, so that a line break in a note cannot pass for an entry.
            lines.append(
                " ".join([clock(entry.time, utc_offset), *marks, line_of(event, language)]).replace(
                    "\n", "\n      "
                )
            )
    return "\n".join([*lines, ""])


def log_html(entries: Iterable[Entry], language: Language, title: str) -> str:
    """In the shape that growth checkers and replay tools read. They would count undone rolls, so those are left out."""
    messages = (_message(event, language) for entry in entries if not entry.undone for event in entry.events)
    head = f'<!DOCTYPE html>\n<html lang="{language}">\n<head>\n<meta charset="UTF-8">\n<title>{escape(title)}</title>\n</head>\n<body>'
    return "\n".join([head, *messages, "</body>\n</html>\n"])


def _subject(event: Event, text: str) -> str:
    """What a game's own roll was for: its sentence, less the name that the message carries anyway."""
    if (event.text.id or "").startswith("roller."):
        return ""
    return re.sub(rf"^{re.escape(event.speaker)}(：|: |の|’s )", "", text)


def _message(event: Event, language: Language) -> str:
    speaker, text = "system", event.text.render(language)
    if roll := event.roll:
        label = roll.label or _subject(event, text)
        label = label if "【" in label or label.startswith("〈") or not label else f"【{label}】"
        speaker, text = event.speaker or "GM", " ".join(filter(None, (roll.command, label, roll.text)))
    elif event.text.id == Roster.resource.id:
        change = {name: render(value, language) for name, value in event.text.params}
        text = "[ {who} ] {resource} : {old} → {new}".format_map(change)
    tab = "main" if event.audience is None else "other"
    body = escape(text, quote=False).replace("\n", "<br>")
    return f'<p style="color:#888888;"><span> [{tab}]</span><span>{escape(speaker, quote=False)}</span> :<span>{body}</span></p>'


@dataclass
class Tally:
    """One character's rolls."""

    name: str
    rolls: int = 0
    successes: int = 0
    failures: int = 0
    criticals: int = 0
    specials: int = 0
    fumbles: int = 0
    succeeded_at: Counter[str] = field(default_factory=Counter)
    """By the roll's label."""


def tallies(entries: Iterable[Entry]) -> dict[str, Tally]:
    """By character id; rolls that are nobody's are under the empty id. Undone rolls do not count.

    `entries` come newest first. A roll that was judged again counts once, by its last verdict.
    """
    found: dict[str, Tally] = {}
    amended = set()
    for event in (event for entry in entries if not entry.undone for event in entry.events):
        if roll := event.roll:
            key = event.who, dict(event.text.params).get("label")
            counted = key in amended
            if event.amends:
                amended.add(key)
            else:
                amended.discard(key)
            if counted:
                continue
            tally = found.setdefault(event.who[0] if event.who else "", Tally(event.speaker))
            tally.rolls += 1
            tally.successes += roll.success is True
            tally.failures += roll.success is False
            tally.criticals += roll.critical
            tally.specials += roll.special
            tally.fumbles += roll.fumble
            if roll.success and roll.label:
                tally.succeeded_at[roll.label] += 1
    return found
