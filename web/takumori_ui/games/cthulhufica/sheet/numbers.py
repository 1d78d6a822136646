"""The forms for the numbers of an asset, an item or a prize, and the lines that sum things up."""

from typing import TYPE_CHECKING, Any

from takumori.base.records import replace
from takumori.base.text import Param, Text
from takumori.effects.clauses import Clause, Lasts
from takumori.effects.entries import Worded
from takumori.games.cthulhufica.sheet.assets import Asset
from takumori.games.cthulhufica.sheet.character import LINKAGE_KINDS, Item, Linkage
from takumori.games.cthulhufica.sheet.terms import TIMINGS, TRAITS, Timing
from takumori.games.cthulhufica.state import State
from takumori_ui.context import UI
from takumori_ui.games.cthulhufica.sheet.picker import asset_facts
from takumori_ui.games.cthulhufica.sheet.switches import OPTIONS
from takumori_ui.markup import Node, div
from takumori_ui.widgets.basics import dotted, hint
from takumori_ui.widgets.clauses import clause_facts
from takumori_ui.widgets.effect_reading import EffectReading, effect_field, numbers_field
from takumori_ui.widgets.forms import Editor

if TYPE_CHECKING:
    from takumori.scenario_text.listing import ListReader

_SKILLS = Text(
    "組み合わせる技能・能力値（選ばなければすべて）", "Skills or abilities that it fits (none for all)"
)
_USUAL: dict[Timing, Lasts] = {"minor": "turn", "setup": "round", "initiative": "roll", "other": "roll"}
"""How long a new number lasts, for the timings that have no roll of their own."""


def _held_reader() -> "ListReader[Item]":
    from takumori.games.cthulhufica.io.listing import HELD

    return HELD


def _reader() -> "ListReader[Asset]":
    from takumori.games.cthulhufica.io.listing import ASSETS

    return ASSETS


def asset_line(ui: UI[State], asset: Asset) -> str:
    about: tuple[Param, ...] = (
        f"LV{asset.level}",
        TIMINGS[asset.timing],
        *(TRAITS[skill] for skill in asset.skills),
    )
    return dotted(*map(ui.say, about), asset_facts(ui, asset))


def _heading(ui: UI[State], asset: Asset) -> str:
    return asset_line(ui, replace(asset, clauses=(), text=""))


ASSET_WORDING = EffectReading(_reader, _heading, OPTIONS)
HELD_WORDING = EffectReading(
    _held_reader, lambda ui, _: ui.t("持っている人に効きます。", "For whoever has it."), OPTIONS
)


def _limit(form: Editor[Any]) -> Node:
    return form.fields("uses", *(("used", "per") if form.value.uses else ()))


def _held_limit(ui: UI[State], form: Editor[Any]) -> Node:
    note = ui.t(
        "スイッチやボタンで効かせるたびに1回と数えます。",
        "A use is counted each time that its switch or button counts.",
    )
    is_tapped = any(clause.takes_a_tap for clause in form.value.clauses)
    return (is_tapped or form.value.uses) and [_limit(form), hint(note)]


def asset_body(ui: UI[State], form: Editor[Asset]) -> Node:
    asset = form.value
    always = asset.timing == "always"
    numbers = [
        form.fields("name", "timing", "level", *(() if always else ("cost",))),
        effect_field(ui, form, ASSET_WORDING, Clause(lasts=_USUAL.get(asset.timing, "use"))),
    ]
    if always:
        return [numbers, form.fields("from_collapse"), _held_limit(ui, form)]
    return [
        numbers,
        div(".grid.two")[form.field("target"), form.field("range")],
        form.fields("from_collapse", "has_check", "attack"),
        form.pick_many("skills", _SKILLS, OPTIONS.skills),
        _limit(form),
    ]


def held_line(ui: UI[State], entry: Worded) -> str:
    return dotted(*clause_facts(ui, entry.clauses, 1, OPTIONS))


def held_fields(ui: UI[State], form: Editor[Any]) -> Node:
    """For an item or a prize, whose numbers hold for whoever has it."""
    return numbers_field(ui, form, HELD_WORDING)


def item_body(ui: UI[State], form: Editor[Any]) -> Node:
    return [form.fields("name", "price", "stock_cost", "text"), held_fields(ui, form), _held_limit(ui, form)]


def linkage_detail(ui: UI[State], linkage: Linkage) -> str:
    broken = ui.t("ブレイク済み", "Broken") if linkage.broken else ""
    return dotted(ui.say(LINKAGE_KINDS[linkage.kind]), linkage.text, broken)
