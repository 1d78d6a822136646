"""All that the shared screens of a sheet ask of an edition's own."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any

from takumori.base.fields import flag, number
from takumori.base.records import record
from takumori.base.text import Text
from takumori.engine.world import RollCall
from takumori.systems.percentile.rolls import RollSkill, RollTogether
from takumori_ui.context import UI
from takumori_ui.games import CharacterView, screens_of
from takumori_ui.markup import Node
from takumori_ui.systems.investigation.edition import EditionWidgets
from takumori_ui.widgets.forms import Draft, draft


@record
class RollOptions:
    """How the next roll is made. An edition that has more to choose extends it."""

    modifier: int = number(Text("補正（%）", "Modifier (%)"), low=-200, high=200)
    secret: bool = flag(Text("シークレットダイス", "A secret roll"))

    def skill(self, who: str, name: str, second: str = "") -> RollSkill:
        return RollSkill(who, name, self.modifier, self.secret, second)

    def together(self, who: tuple[str, ...], name: str) -> RollTogether:
        return RollTogether(who, name, self.modifier, self.secret)

    def call(self, who: tuple[str, ...], name: str) -> RollCall:
        return RollCall("skill", name, who, self.modifier)


@dataclass(frozen=True, kw_only=True)
class SheetParts(EditionWidgets):
    """A game's `Screens` give these as their `system`."""

    roll_options: RollOptions = RollOptions()
    options_bar: Callable[[UI[Any], Draft[Any], Callable[..., Node]], Node]
    """The usual options, a tap each. It is given a way to draw the button for the rest."""
    party_options: Callable[[UI[Any], Draft[Any]], Node] = lambda ui, form: None
    """Those that a party's roll has beside the modifier."""
    characteristics: CharacterView
    """Their rolls."""
    figures: Callable[[Any], Mapping[Text, int]] = lambda character: {}
    """What else follows from them, beside the damage bonus."""
    weapon_button: Callable[[UI[Any], Any, Any], Node]
    weapons_take_options: bool = False
    """Whether the next roll's options count for a weapon outside a fight."""
    weapon_fields: tuple[str, ...] = ()
    """Those that only this edition's weapons have."""
    pending: Callable[[UI[Any]], Node]
    """An attack that waits for its answer."""
    healing: Text
    """What first aid does."""
    conditions: Mapping[str, Text]
    """The flags of a body that a tap clears."""
    badged: tuple[str, ...] = ()
    """Those of them that lists show beside a name."""
    reliefs: tuple[str, ...] = ()
    """Those of them that are good news."""
    upkeep: CharacterView = lambda ui, character: None
    """Other chips that stand beside the flags."""
    formulas: Text
    """The ways to work out occupation points."""
    occupation: Text
    """Which skills to tick."""
    age_step: Callable[[UI[Any], Any], tuple[Node, Node]] | None = None
    """Where age changes a new sheet: a card, and a button for the dock while it is due."""
    npc_fields: tuple[str, ...] = ()
    divisors: tuple[int, ...] = ()
    """The fractions of each value that a printed sheet gives."""
    recount: Text
    """The button that resets the count towards indefinite insanity."""
    insanity_buttons: Callable[..., Node] = lambda ui, character, kind, whole=False: None
    """The KP's, under an insanity's row. In its dialog, the `whole` set stands in for the roll of its length."""
    growing: Text
    """How a ticked skill grows."""


def parts_of(ui: UI[Any]) -> SheetParts:
    parts: SheetParts = screens_of(ui.game.id).system()
    return parts


def roll_options(ui: UI[Any], who: str) -> Draft[RollOptions]:
    return draft(ui, ui.once("percentile/manner", who), parts_of(ui).roll_options, "Manner")
