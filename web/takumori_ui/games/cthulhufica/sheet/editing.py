"""The sheet's edit view."""

from functools import partial
from typing import Any

from takumori.base.records import replace
from takumori.engine.edits import read
from takumori.games.cthulhufica.sheet.assets import Asset, Combo, Variant, trait_name
from takumori.games.cthulhufica.sheet.character import Burster, Item, Linkage, Speciality
from takumori.games.cthulhufica.sheet.combos import misfit, reckon
from takumori.games.cthulhufica.sheet.terms import SKILLS_OF
from takumori.games.cthulhufica.state import State
from takumori_ui.context import UI
from takumori_ui.games.cthulhufica.sheet.numbers import (
    ASSET_WORDING,
    asset_body,
    asset_line,
    held_line,
    item_body,
    linkage_detail,
)
from takumori_ui.games.cthulhufica.sheet.picker import asset_tick, combo_facts, reckoning_view, uses_fact
from takumori_ui.markup import Node, div
from takumori_ui.widgets.basics import callout, card, dotted, hint, labelled, tabs
from takumori_ui.widgets.effect_reading import paste_button
from takumori_ui.widgets.forms import Editor, editor
from takumori_ui.widgets.lists import list_editor


def edit(ui: UI[State], character: Burster) -> Node:
    views = {"abilities": _abilities, "numbers": _numbers, "assets": _assets, "more": _belongings}
    names = {
        "abilities": ui.t("能力値", "Abilities"),
        "numbers": ui.t("HP・崩壊率", "Vitals"),
        "assets": ui.t("アセット", "Assets"),
        "more": ui.t("所持品・リンケージ", "Items, linkages"),
    }
    tab, bar = tabs(ui, "edit-tab", ui.t("編集する内容", "What to edit"), names)
    return [bar, div(".columns")[views[tab](ui, editor(ui, "characters", character.id))]]


def _abilities(ui: UI[State], form: Editor[Burster]) -> Node:
    def group(*names: str) -> Node:
        inputs = (form.key, [(getattr(form.value, n), ui.var(f"{form.key}.{n}!", []).value) for n in names])
        return ui.memo(
            f"cthulhufica {names[0]}", inputs, lambda: card("", div(".ability")[form.fields(*names)])
        )

    return [
        [group(ability, *skills) for ability, skills in SKILLS_OF.items()],
        list_editor(
            ui,
            (*form.path, "specialities"),
            ui.t("専門技能", "Specialities"),
            Speciality(skill="knowledge"),
            name=lambda own: trait_name(own.skill, own.name),
            detail=lambda own: f"LV{own.level}",
            note=ui.t(
                "知識：民俗学 のように、分野ごとにレベルを持つ技能です。",
                "A field with its own level, such as Knowledge: Folklore.",
            ),
        ),
    ]


def _numbers(ui: UI[State], form: Editor[Burster]) -> Node:
    character = form.value
    derived = ui.t(
        "空欄なら 肉体×2＋精神＋20 と 感覚×2＋精神 です。見本から推定した式なので、違えば上書きしてください。",
        "Left blank, they are Body×2 + Mind + 20 and Sense×2 + Mind. Both are inferred from a sample, so overwrite them freely.",
    )
    whole = ui.t(
        "アセットなどの分はここに含めません。合わせると最大HP {hp}、行動値 {initiative} です。",
        "Leave out what assets and items add. With that, maximum HP is {hp} and initiative is {initiative}.",
        hp=character.max_hp,
        initiative=character.initiative,
    )
    return [
        card(
            ui.t("HPと行動値", "HP and initiative"),
            div(".fields")[
                form.field("own_max_hp", derived=character.suggested_max_hp),
                form.field("own_initiative", derived=character.suggested_initiative),
            ],
            hint(derived),
            bool(character.added_hp or character.added_initiative) and callout(whole),
        ),
        card(
            "",
            form.fields(
                "collapse", "wealth", "experience", "experience_spent", "stock_points", "dists", "works"
            ),
        ),
        card(
            ui.t("戦闘（卓の判断）", "In a fight (the table’s call)"),
            form.fields("damage", "armour", "guard"),
        ),
        card("", form.fields("dead") if character.is_pc else form.fields("burster", "dead")),
    ]


def _assets(ui: UI[State], form: Editor[Burster]) -> Node:
    character = form.value
    return [
        list_editor(
            ui,
            (*form.path, "assets"),
            ui.t("アセット", "Assets"),
            Asset(),
            detail=partial(asset_line, ui),
            body=asset_body,
            more=paste_button(ui, (*form.path, "assets"), ASSET_WORDING),
            note=ui.t(
                "ルールブックから、取得したアセットを書き写します。",
                "Copy in the assets that the character has.",
            ),
        ),
        list_editor(
            ui,
            (*form.path, "combos"),
            ui.t("コンボ", "Combos"),
            Combo(),
            detail=lambda combo: combo_facts(ui, reckon(character, combo, ui.state.settings)),
            body=_combo_body,
            note=ui.t(
                "よく使う組み合わせを保存すると、1タップで振れます。", "A saved combo rolls with one tap."
            ),
        ),
    ]


def _ticks(ui: UI[State], form: Editor[Any], combo: Combo, collapse: int) -> Node:
    """The assets that could be in a saved combo, and any that are in it but no longer fit."""
    character: Burster = read(ui.state, form.path[:2])
    ticked = form.value.assets
    faults = {asset.id: misfit(asset, combo.timing, combo.skill) for asset in character.assets}
    shown = [asset for asset in character.assets if asset.id in ticked or not faults[asset.id]]
    nothing = hint(
        ui.t("このタイミングと技能に合うアセットがありません。", "No asset fits this timing and skill.")
    )
    then = replace(character, collapse=collapse)
    return [
        labelled(
            ui.t("アセット", "Assets"),
            div(".list")[[asset_tick(ui, a, ticked, partial(form.put, "assets")) for a in shown] or nothing],
        ),
        [callout(ui.say(fault), "warn") for asset in shown if (fault := faults[asset.id])],
        reckoning_view(ui, then, reckon(then, combo, ui.state.settings)),
    ]


def _combo_body(ui: UI[State], form: Editor[Combo]) -> Node:
    combo, character = form.value, read(ui.state, form.path[:2])
    reached = max((variant.from_collapse for variant in combo.variants), default=0)
    return [
        form.fields("name"),
        div(".grid.two")[form.field("timing"), form.field("skill")],
        _ticks(ui, form, replace(combo, variants=()), character.collapse),
        form.fields("dice", "modifier", "speciality", "attack", "damage"),
        list_editor(
            ui,
            (*form.path, "variants"),
            ui.t("崩壊率による変化", "Variants by collapse"),
            Variant(min(reached + 20, 999) if reached else 80, combo.assets),
            name=lambda variant: ui.t("{n}%以上", "From {n}%", n=variant.from_collapse),
            detail=lambda variant: tuple(
                asset.title for asset in character.assets if asset.id in variant.assets
            ),
            body=_variant_body,
            note=ui.t(
                "崩壊率が届くと、自動で切り替わります。",
                "The combo switches by itself once collapse gets there.",
            ),
        ),
    ]


def _variant_body(ui: UI[State], form: Editor[Variant]) -> Node:
    combo = replace(read(ui.state, form.path[:-2]), variants=(form.value,))
    return [
        div(".fields")[form.field("from_collapse", step=20)],
        _ticks(ui, form, combo, form.value.from_collapse),
        form.fields("dice", "modifier", "damage"),
    ]


def item_facts(ui: UI[State], item: Item) -> str:
    price = "—" if item.price is None else item.price
    costs = ui.t(
        "購入P {price} · 常備化P {stock}",
        "Purchase {price} · stock {stock}",
        price=price,
        stock=item.stock_cost,
    )
    return dotted(held_line(ui, item), item.uses and uses_fact(ui, item), costs)


def _linkage_body(ui: UI[State], form: Editor[Linkage]) -> Node:
    if not form.value.broken:
        return form.fields()
    fixed = ui.t("ブレイクしたリンケージは書き換えられません。", "A broken linkage cannot be rewritten.")
    return [callout(f"{form.value.name} — {fixed}"), form.field("broken")]


def _belongings(ui: UI[State], form: Editor[Burster]) -> Node:
    return [
        list_editor(
            ui,
            (*form.path, "items"),
            ui.t("アイテム", "Items"),
            Item(),
            detail=partial(item_facts, ui),
            body=item_body,
        ),
        list_editor(
            ui,
            (*form.path, "linkages"),
            ui.t("リンケージ", "Linkages"),
            Linkage(),
            detail=partial(linkage_detail, ui),
            body=_linkage_body,
        ),
    ]
