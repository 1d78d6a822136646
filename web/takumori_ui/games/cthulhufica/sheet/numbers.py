"""The forms for the numbers of an asset, an item or a prize, and the lines that sum things up."""

from typing import TYPE_CHECKING, Any

from takumori.base.records import replace
from takumori.base.text import Param, Text
from takumori.engine.edits import Path, read
from takumori.games.cthulhufica.sheet.assets import Asset, Numbers
from takumori.games.cthulhufica.sheet.character import LINKAGE_KINDS, Linkage
from takumori.games.cthulhufica.sheet.terms import TIMINGS, TRAITS
from takumori.games.cthulhufica.state import State
from takumori_ui.context import UI
from takumori_ui.games.cthulhufica.sheet.picker import asset_effects, asset_facts
from takumori_ui.markup import Node, div
from takumori_ui.page import Dialog
from takumori_ui.widgets.basics import dotted, folded, hint
from takumori_ui.widgets.effect_reading import EffectReading, effect_field, proposal_dialog, propose_button
from takumori_ui.widgets.forms import Editor

if TYPE_CHECKING:
    from takumori.scenario_text.listing import ListReader

_SKILLS = Text(
    "組み合わせる技能・能力値（選ばなければすべて）", "Skills or abilities that it fits (none for all)"
)
_SCOPE = Text("数値が効く判定（選ばなければすべて）", "Checks that its numbers change (none for all)")
_TRAITS = {str(trait): name for trait, name in TRAITS.items()}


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


ASSET_WORDING = EffectReading(_reader, asset_line)


def _number_fields(form: Editor[Any]) -> Node:
    names = ("dice", "critical", "modifier", "damage", "reduction", "max_hp", "initiative")
    return [div(".grid.two")[[form.field(name) for name in names]], form.fields("floor")]


def asset_body(ui: UI[State], form: Editor[Asset]) -> Node:
    asset = form.value
    always = asset.timing == "always"
    numbers = [
        form.fields("name", "timing", "level", *(() if always else ("cost",))),
        effect_field(ui, form, ASSET_WORDING),
        _number_fields(form),
        hint(
            ui.t(
                "2、-1、LV+1 のように書きます。ダメージと軽減には (LV+1)D10 も。",
                "Write 2, -1 or LV+1; for damage, (LV+1)D10 too.",
            )
        ),
    ]
    if always:
        return [numbers, form.fields("from_collapse"), form.pick_many("skills", _SCOPE, _TRAITS)]
    limits = ("uses", "used", "per") if asset.uses else ("uses",)
    status = ("status", "status_dice", "status_until") if asset.status else ("status",)
    return [
        numbers,
        form.fields("lasts", "on_user"),
        asset.lingers and form.pick_many("scope", _SCOPE, _TRAITS),
        div(".grid.two")[form.field("target"), form.field("range")],
        form.fields("from_collapse", "has_check", "attack"),
        form.pick_many("skills", _SKILLS, _TRAITS),
        form.fields(*limits, *status),
    ]


def held_line(ui: UI[State], numbers: Numbers) -> str:
    facts = asset_effects(ui, numbers.held())
    return " · ".join((*(ui.say(TRAITS[skill]) for skill in numbers.skills), *facts)) if facts else ""


def held_fields(ui: UI[State], form: Editor[Any]) -> Node:
    """For an item or a prize, whose numbers hold for whoever has it."""
    numbers: Editor[Numbers] = Editor(ui, (*form.path, "numbers"))
    title = ui.t("持っている人に効く数値", "Numbers for whoever has it")
    return [
        propose_button(ui, _held_dialog, form.path),
        folded(
            title,
            _number_fields(numbers),
            numbers.pick_many("skills", _SCOPE, _TRAITS),
            open=numbers.value.has_numbers,
        ),
    ]


def item_body(ui: UI[State], form: Editor[Any]) -> Node:
    return [form.fields(), held_fields(ui, form)]


def _held_dialog(ui: UI[State], path: Path) -> Dialog:
    from takumori.games.cthulhufica.io.listing import held_numbers

    thing = read(ui.state, path)
    text = f"{thing.text}\n{getattr(thing, 'secret', '')}".strip()
    numbers, left = held_numbers(thing.numbers, text)
    return proposal_dialog(ui, path, replace(thing, numbers=numbers), held_line(ui, numbers), text, left)


def linkage_detail(ui: UI[State], linkage: Linkage) -> str:
    broken = ui.t("ブレイク済み", "Broken") if linkage.broken else ""
    return dotted(ui.say(LINKAGE_KINDS[linkage.kind]), linkage.text, broken)
