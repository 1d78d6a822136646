"""The whole app on CPython, driven through its HTML as a finger would."""

import re
from functools import cached_property, lru_cache
from html import unescape
from html.parser import HTMLParser
from random import Random
from unittest.mock import patch

from support.seats import WiredSeat
from takumori.dice.sources import RandomDice, TypedDice
from takumori.engine.game import load_game
from takumori.table.table import Table
from takumori_ui import shell
from takumori_ui.app import App
from takumori_ui.device.seating import Seating
from takumori_ui.memory import MemoryPlatform

Seating.make_seat = WiredSeat

VOID = {"input", "br", "hr", "img"}
_PIECES = re.compile(r"""(</[^>]*>)|(<[a-zA-Z](?:[^>"]+|"[^"]*")*+>)|(.[^<]*)""", re.DOTALL)


class Element:
    def __init__(self, tag, attributes, parent=None):
        self.tag, self.attributes, self.parent, self.children = tag, attributes, parent, []
        self.page = parent.page if parent else []
        self.first, self.end = len(self.page), None
        self.page.append(self)

    def walk(self):
        """Itself and all within it, in the order of the page."""
        return iter(self.page[self.first : self.end])

    @cached_property
    def text(self):
        return " ".join(" ".join(c if isinstance(c, str) else c.text for c in self.children).split())

    @property
    def name(self):
        return self.attributes.get("aria-label") or self.text


@lru_cache(maxsize=20_000)
class _StartTag(HTMLParser):
    """Frames repeat their tags, so each is read only once."""

    def __init__(self, source):
        super().__init__()
        self.feed(source)

    def handle_starttag(self, tag, attrs):
        self.tag, self.attributes = tag, dict(attrs)


class Parser:
    def __init__(self, html):
        self.root = inside = Element("root", {})
        for closing, opening, text in _PIECES.findall(html):
            if text:
                inside.children.append(unescape(text))
            if opening:
                start = _StartTag(opening)
                inside.children.append(inside := Element(start.tag, start.attributes, inside))
            if closing or (opening and (inside.tag in VOID or opening.endswith("/>"))):
                inside.end, inside = len(inside.page), inside.parent


class StrictApp(App):
    def report(self, bug):
        raise bug

    def render(self):
        with patch.object(shell, "report", self.report):  # The guard of dialogs.
            return super().render()


class Tapper:
    """While a dialog is open, only what is in it can be tapped or read."""

    def __init__(self, state=None, route="#/roll", *, language="ja", platform=None, viewer=None):
        self.platform = platform or MemoryPlatform(language)
        self.app = StrictApp(self.platform)
        self.device.tables.dice = RandomDice(Random(1))
        if state is not None:
            self.device.tables.adopt(Table("", "Test", load_game(state.game_id), state))
        if viewer:
            self.device.seating.show_to(viewer)
        self.go(route)

    @classmethod
    def sample(cls, game_id, route="#/characters", *, language="ja", **options):
        return cls(load_game(game_id).sample(language)[1], route, language=language, **options)

    @property
    def device(self):
        return self.app.device

    @property
    def table(self):
        return self.device.tables.table

    @property
    def state(self):
        return self.table.state

    @property
    def storage(self):
        """Give this to a browser test's `phone.open`, to start where the tapper stands."""
        return dict(self.platform.storage.values)

    @property
    def html(self):
        return self.frame.html

    @property
    def top(self):
        if self._root is None:
            self._root = Parser(self.html).root
        return next((e for e in self._root.walk() if e.tag == "dialog"), self._root)

    @property
    def text(self):
        return self.top.text

    def draw(self):
        self.frame, self._root = self.app.render(), None
        return self

    def go(self, route):
        self.app.navigate(route)
        return self.draw()

    def reload(self):
        self.app, dice = StrictApp(self.platform), self.device.tables.dice
        self.device.tables.dice = dice
        return self.go(self.frame.route)

    def faces(self, *faces):
        """The app's next dice."""
        self.device.tables.dice = TypedDice(faces)
        return self

    def controls(self):
        return [
            e
            for e in self.top.walk()
            if not e.attributes.keys().isdisjoint(("data-tap", "data-hold", "href")) and e.tag != "use"
        ]

    def find(self, name, nth=0):
        """By test id, by whole name, or else by a part of it."""
        by_id = [e for e in self.top.walk() if e.attributes.get("data-testid") == name]
        controls = self.controls()
        found = by_id or [e for e in controls if e.name == name] or [e for e in controls if name in e.name]
        assert found, f"no {name!r} among {[e.name for e in controls]}"
        return found[nth]

    def tap(self, name, nth=0):
        return self.press(self.find(name, nth))

    def press(self, element):
        if "href" in element.attributes:
            return self.go(element.attributes["href"])
        return self.send(element.attributes.get("data-tap") or element.attributes["data-hold"])

    def field(self, name, nth=0):
        """By test id, label or aria-label."""
        fields = [e for e in self.top.walk() if e.tag in ("input", "textarea", "select")]
        labels = {
            e.attributes.get("for"): e.text
            for e in self.top.walk()
            if e.tag == "label" and "for" in e.attributes
        }

        def label(e):
            wrapped = e.parent.text if e.parent.tag == "label" else ""
            return e.attributes.get("aria-label") or labels.get(e.attributes.get("id")) or wrapped

        found = [e for e in fields if name in (e.attributes.get("data-testid"), label(e))]
        found = found or [e for e in fields if name in label(e)]
        assert found, f"no field {name!r} among {[label(e) for e in fields]}"
        return found[nth]

    def fill(self, name, value, nth=0):
        """Text, an option's label, a switch's bool, or a file's (name, bytes)."""
        field = self.field(name, nth)
        if field.tag == "select":
            value = next(e.attributes["value"] for e in field.walk() if e.tag == "option" and value in e.text)
        keys = [field.attributes.get(f"data-{kind}") for kind in ("input", "change", "file")]
        for key in filter(None, keys):
            self.send(key, str(value).lower() if isinstance(value, bool | int) else value)
        return self

    def enter(self, name, value):
        return self.send(self.field(name).attributes["data-enter"], value)

    def send(self, key, value=""):
        self.app.handle(key, value)
        return self.draw()

    def finish_work(self, limit=10_000):
        """Run what the app put off with `platform.later`."""
        for _ in range(limit):
            if not self.platform.pending:
                break
            self.platform.pending.pop(0)()
        return self.draw()

    def monkey(self, seed, taps, avoid=()):
        """Tap at random within this table. Any fault in a view or a handler is raised."""
        random = Random(seed)
        avoid = ("#/tables", "#/import", "#/forecast", "#/room", "licences.txt", *avoid)
        for _ in range(taps):
            if self.frame.route.startswith(avoid):
                self.go("#/combat")
            inside = [
                e for e in self.controls() if e.name not in avoid and e.attributes.get("href") not in avoid
            ]
            self.press(random.choice(inside))
            yield self


class Counting(Tapper):
    """A field costs the tap that enters it. Its keystrokes are counted apart, and scrolling not at all."""

    taps = keystrokes = dialogs = 0

    def press(self, element):
        self.taps += 1
        super().press(element)
        self.dialogs += self.top.tag == "dialog"
        return self

    def fill(self, name, value):
        self.taps += 1
        self.keystrokes += len(str(value))
        return super().fill(name, value)


def rows_of(tapper):
    """The words in each row of a party's result."""
    result = next(e for e in tapper.top.walk() if e.attributes.get("data-testid") == "party-result")
    return [e.text for e in result.walk() if e.tag == "li"]


def player_html(state, route, viewer="players", language="ja"):
    """Two states that differ only in secrets must give the same."""
    return Tapper(state, route, viewer=viewer, language=language).html
