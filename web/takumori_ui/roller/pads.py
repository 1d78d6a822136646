"""Pads, which make the usual commands without a keyboard. Each game has one: `PAD` in its `pad` module."""

from collections.abc import Callable, Iterable, Mapping
from functools import partial
from html import escape
from importlib import import_module
from typing import Any, NamedTuple

from markupsafe import Markup

from takumori.base.errors import Error
from takumori.base.fields import number, optional_number
from takumori.base.records import record, replace
from takumori.base.text import Text
from takumori.dice.check import signed
from takumori.engine.registry import manifest_of, qualifier, table_notation
from takumori_ui.context import UI
from takumori_ui.markup import Node, div
from takumori_ui.roller.lines import preview, roll_line
from takumori_ui.widgets.basics import button, choices, percent
from takumori_ui.widgets.forms import Draft

TARGET = Text("目標値", "Target")
MODIFIER = Text("修正", "Modifier")
DICE = Text("ダイス", "Dice")

_FAULT = Text("{field}：{reason}", "{field}: {reason}")
_SIDES = (2, 3, 4, 6, 8, 10, 12, 20, 100, 66)


class Pad(NamedTuple):
    name: Text
    """Short enough for a tab."""
    blank: Any
    """A record of the pad's fields, whose `command(settings)` is what it rolls."""
    controls: Callable[[UI[Any], "PadForm"], Node]
    examples: tuple[tuple[str, Text], ...] = ()
    """For the help."""


class PadForm(Draft[Any]):
    """Touching a pad puts its command on the command line."""

    def __init__(self, ui: UI[Any], game_id: str, touched: Callable[[], None]) -> None:
        self._pad = pad_of(game_id)
        super().__init__(ui, f"pad/{game_id}", self._pad.blank)
        self.touched = touched
        self.settings = ui.state.settings if game_id in ("", ui.game.id) else manifest_of(game_id).settings()
        self._qualifier = game_id and qualifier(game_id, table_notation(ui.game.id, ui.state.settings))

    def put(self, name: str, value: object, text: Text | None = None) -> None:
        super().put(name, value)
        if self.specs[name].kind == "choice":  # It may hide a refused field, which nobody could then mend.
            for each in self.specs:
                self._refused(each).put(None)
        self.touched()

    def _type(self, name: str, text: str) -> None:
        super()._type(name, text)
        self.touched()  # Refused text too, or the button would roll the last typed command.

    def fault_beside(self, *names: str) -> Text | None:
        """Why the pad cannot roll, even with these fields set anew."""
        faults = ((spec, self._typed(name)[1]) for name, spec in self.specs.items() if name not in names)
        return next((_FAULT(field=spec.label, reason=fault) for spec, fault in faults if fault), None)

    def draw(self) -> Node:
        inputs = self.value, self.settings, *map(self._typed, self.specs)
        return self.ui.memo(self.key, inputs, lambda: self._pad.controls(self.ui, self))

    def command(self, **changes: object) -> str:
        command: str = replace(self.value, **changes).command(self.settings)
        return self._qualifier + command

    def segments(self, name: str) -> Node:
        spec, chosen = self.specs[name], getattr(self.value, name)
        return choices(
            self.ui, self.ui.say(spec.label), spec.options, chosen, lambda key: partial(self.put, name, key)
        )

    def numbers(self, *names: str) -> Node:
        return div(".pad-numbers")[[self.field(name) for name in names]]

    def presets(
        self, name: str, values: Iterable[int | None], *, chances: bool = True, names: Mapping[int, str] = {}
    ) -> Node:
        """A row of likely values for a field, each with the chance that it would give."""
        ui, chances = self.ui, chances and not self.fault_beside(name)
        keys = [
            button(
                ui,
                ui.t("なし", "None") if value is None else names.get(value, value),
                partial(self._type, name, "" if value is None else str(value)),
                look="tile",
                chance=preview(ui, self.command(**{name: value})).chance if chances else None,
                pressed=value == getattr(self.value, name) and self._typed(name)[1] is None,
            )
            for value in values
        ]
        return div(".presets", role="group", aria_label=ui.say(self.specs[name].label))[keys]


def pad_of(game_id: str) -> Pad:
    """A game's pad, or without a game, the one for plain dice."""
    return import_module(f"takumori_ui.games.{game_id}.pad").PAD if game_id else _PLAIN


@record
class _PlainDice:
    count: int = number(Text("個数", "Count"), 2, low=1, high=100)
    modifier: int = number(MODIFIER, low=-999)
    target: int | None = optional_number(TARGET, high=9999)
    sides: int = number(Text("面数", "Sides"), 6, low=1, high=100)

    def command(self, settings: object) -> str:
        if self.sides == 100 and self.target is not None:
            # Percentile dice roll under, so a bonus raises the target.
            return f"1D100<={self.target}{signed(self.modifier)}"
        # Percentile dice and D66 are thrown one at a time.
        count = 1 if self.sides in (66, 100) else self.count
        goal = "" if self.target is None else f">={self.target}"
        return f"{count}D{self.sides}{signed(self.modifier)}{goal}"


def _plain_controls(ui: UI[Any], form: PadForm) -> Node:
    fault = form.fault_beside()

    def roll(sides: int) -> None:
        if fault:
            raise Error(fault)
        roll_line(ui, form.command(sides=sides), then=lambda: form.put("sides", sides))

    def die(sides: int) -> Markup:
        command = form.command(sides=sides)
        chance = None if fault else preview(ui, command).chance
        key = ui.tap(partial(roll, sides))
        odds = "" if chance is None else f'<span class="chance">{escape(percent(chance))}</span>'
        name = command.partition("D")[0] + f"D{sides}"
        return Markup(
            f'<button type="button" class="button tile pad-die" data-tap="{key}" data-early>'
            f'<svg viewBox="0 0 24 24" aria-hidden="true"><path d="{_OUTLINES[sides]}"/></svg>'
            f'<span class="label">{name}</span>{odds}</button>'
        )

    return [
        form.presets("count", range(1, 7), chances=False),
        div(".pad-dice")[[die(sides) for sides in _SIDES]],
        form.numbers("count", "modifier", "target"),
    ]


_OUTLINES = {
    2: "M12 3a9 9 0 1 0 0 18 9 9 0 0 0 0-18ZM12 6.5a5.5 5.5 0 1 0 0 11 5.5 5.5 0 0 0 0-11Z",
    3: "M4 4h16v16H4ZM8 8h.01M12 12h.01M16 16h.01",
    4: "M12 3 22 20H2ZM12 3v11M2 20l10-6 10 6",
    6: "M12 2l9 5v10l-9 5-9-5V7ZM3 7l9 5 9-5M12 12v10",
    8: "M12 2l9 10-9 10-9-10ZM3 12l9 3 9-3M12 2v20",
    10: "M12 2l10 9v3l-10 8-10-8v-3ZM12 2 7 13l5 3 5-3ZM2 14l5-1M22 14l-5-1M12 16v6",
    12: "M12 2l6 2 4 5v6l-4 5-6 2-6-2-4-5V9l4-5ZM12 7l5 4-2 5H9l-2-5ZM12 2v5M22 9l-5 2M18 20l-3-4M6 20l3-4M2 9l5 2",
    20: "M12 2l9 5v10l-9 5-9-5V7ZM12 7l5 9H7ZM12 2v5M3 7h18M3 7l4 9-4 1M21 7l-4 9 4 1M7 16l5 6 5-6",
    100: "M7 3l6 6-6 6-6-6ZM17 9l6 6-6 6-6-6ZM7 3v12M17 9v12",
    66: "M2 3h10v10H2ZM12 11h10v10H12ZM7 8h.01M15 14h.01M19 18h.01",
}
_PLAIN = Pad(DICE, _PlainDice(), _plain_controls)
