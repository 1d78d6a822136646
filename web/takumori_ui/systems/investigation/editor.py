"""The scenario editor: the scenario's tab, and a page for each phase, item and spot scene."""

from collections.abc import Callable, Iterable
from functools import partial
from typing import Any

from takumori.base.records import specs
from takumori.base.text import Param, Text
from takumori.engine.edits import Path, read
from takumori.engine.world import Missing
from takumori.systems.investigation.flow import Restart
from takumori.systems.investigation.plot import plot_of, warnings_of, workload
from takumori.systems.investigation.scenario import Item, Phase, Scene, Slot
from takumori.systems.investigation.sheets import Foe
from takumori.systems.investigation.state import State
from takumori.systems.investigation.wording import SECTIONS, conditions, modifier_text, restrictions
from takumori_ui.book.outline import adds_and_opens, book_outline
from takumori_ui.context import UI, Action, href
from takumori_ui.markup import Node, div
from takumori_ui.page import Page
from takumori_ui.systems.investigation.common import facts, foe_names, phase_size, sample_button, skill_names
from takumori_ui.systems.investigation.fields import (
    category_chips,
    effects_editor,
    modifiers_editor,
    skills_field,
    slot_names,
)
from takumori_ui.widgets.basics import button, card, folded, hint, link, tabs
from takumori_ui.widgets.forms import Editor, editor
from takumori_ui.widgets.lists import list_editor
from takumori_ui.widgets.scenario import file_card, piece_page, plot_map, warning_list

_SCENARIO: Path = ("session", "scenario")
_PHASES: Path = (*_SCENARIO, "phases")
_ICONS = {"item": "search", "hidden": "eye-off", "scene": "clapperboard"}
_ONLY = Text("調べられる配役（選ばなければ全員）", "Who may roll (anyone, if none is picked)")
_NO_SLOTS = Text(
    "調べられる探索者を限るには、「シナリオ」タブで配役を作ります。",
    "To limit who may roll, make a slot on the Scenario tab.",
)
_MONSTERS = Text("登場するシート", "Sheets that come on")
_HANDOUT = Text("この配役に渡すハンドアウト", "The handout that goes with it")
_AFTER_SCENE = Text("このシーンの終了時に公開", "Revealed after the scene")


def _route(path: Path) -> tuple[str, ...]:
    return ("session", *map(str, path[len(_PHASES) :]))


def _goes(ui: UI[State], path: Path) -> Action:
    return partial(ui.go, *_route(path))


def _adds(ui: UI[State], path: Path, thing: object, position: int | None = None) -> Action:
    return adds_and_opens(ui, path, _route(path), thing, position)


def _add_button(ui: UI[State], path: Path) -> Node:
    if path[-1] == "items":
        return button(ui, ui.t("調査項目を追加", "Add an item"), _adds(ui, path, Item()), icon="plus")
    return button(ui, ui.t("シーンを追加", "Add a scene"), _adds(ui, path, Scene()), icon="plus")


def _onwards(ui: UI[State], path: Path) -> Node:
    """From the foot of an item or a scene to the next, without going back to the list."""
    siblings = read(ui.state, path[:-1])
    following = siblings[siblings.index(read(ui.state, path)) + 1 :]
    steps = [
        button(
            ui, ui.t("次へ", "Next"), _goes(ui, (*path[:-1], each.id)), icon="arrow-right", detail=each.title
        )
        for each in following[:1]
    ]
    return div(".actions")[_add_button(ui, path[:-1]), steps]


def _slot_fields(ui: UI[State], form: Editor[Slot]) -> Node:
    handouts = {handout.id: handout.title for handout in ui.state.book.handouts}
    note = ui.t(
        "配役を決めると、その探索者に秘密も含めて渡します。",
        "Whoever fills the slot is given it, with its secret.",
    )
    linked = handouts and [form.pick("handout", _HANDOUT, {"": ui.t("なし", "None")} | handouts), hint(note)]
    return [form.fields(), linked]


def page(ui: UI[State]) -> Page:
    session = ui.state.session
    scenario, form = session.scenario, editor(ui, *_SCENARIO)

    def about(phase: Phase) -> str:
        size = phase_size(ui, phase)
        count = len(warnings_of(ui.state, phase))
        return f"{size} · {ui.t('注意 {n}件', 'Warnings: {n}', n=count)}" if count else size

    rows = [
        button(ui, phase.title, _goes(ui, (*_PHASES, phase.id)), look="row", icon="map", detail=about(phase))
        for phase in scenario.phases
    ]
    ordinary = bool(ui.state.book.chapters) and not (rows or scenario.slots)
    add = button(
        ui,
        ui.t("フェイズを追加", "Add a phase"),
        _adds(ui, _PHASES, Phase()),
        icon="plus",
        look="plain" if rows or ordinary else "primary",
    )
    slots = ui.t(
        "特定の探索者を名指しするときは、配役を作ります。誰が演じるかは、遊ぶときに決めます。",
        "To single out an investigator, make a slot. You choose who fills it when you play.",
    )
    resets = [
        sample_button(ui),
        bool(session.progress.run)
        and button(
            ui,
            ui.t("進行を最初に戻す", "Reset the progress"),
            Restart(),
            icon="rotate-ccw",
            detail=ui.t("HPやSANも", "HP and SAN too"),
        ),
    ]
    body = div(".columns")[
        div(".stack")[
            card("", form.field("name")),
            not ordinary and card(ui.t("フェイズ", "Phases"), div(".list")[rows], add),
            book_outline(ui),
            _notes(ui, form),
        ],
        div(".stack")[
            not ordinary
            and list_editor(
                ui, (*_SCENARIO, "slots"), ui.t("配役", "Slots"), Slot(), body=_slot_fields, note=slots
            ),
            file_card(ui, *resets, ordinary and add),
        ],
    ]
    return Page(ui.t("シナリオ", "Scenario"), body)


def subpage(ui: UI[State]) -> Page | None:
    """`#/session/PHASE`, or `#/session/PHASE/items/ITEM`. A route to what is gone falls back to its parent."""
    pages: dict[str, Callable[[UI[State], Phase, Path], Page]] = {"items": _item_page, "scenes": _scene_page}
    phase = next((each for each in ui.state.session.scenario.phases if each.id == ui.route[0]), None)
    if phase is None:
        return None
    if len(ui.route) == 3 and ui.route[1] in pages:
        try:
            read(phase, ui.route[1:])
        except Missing:
            pass
        else:
            return pages[ui.route[1]](ui, phase, (*_PHASES, *ui.route))
    return _phase_page(ui, phase, (*_PHASES, phase.id))


def _page(ui: UI[State], path: Path, body: Node) -> Page:
    return piece_page(ui, path, body, _route(path[:-2]), partial(_adds, ui, path[:-1]))


def _phase_page(ui: UI[State], phase: Phase, path: Path) -> Page:
    found = warnings_of(ui.state, phase)
    names: dict[str, Param] = {
        "parts": ui.t("項目とシーン", "Items and scenes"),
        "map": ui.t("つながりと注意（{n}）", "Map and warnings ({n})", n=len(found)),
    }
    tab, bar = tabs(ui, "phase/editor", ui.t("フェイズの表示", "Phase view"), names)

    def edit(key: str) -> Action:
        return _goes(ui, (*path, *key.split("/", 1)))

    if tab == "map":
        needed, actions = workload(ui.state, phase)
        load = ui.t(
            "すべて調べきるのに必要な成功は{needed}回、いまの探索者のアクションは合計{actions}回です（追加判定などを除く）。",
            "Successes needed to open everything: {needed}. This party’s actions: {actions}, extra rolls and doubles aside.",
            needed=needed,
            actions=actions,
        )
        warnings = div(".stack")[warning_list(ui, found, edit), hint(load)]
        return _page(ui, path, [bar, div(".columns")[warnings, plot_map(ui, plot_of(phase), _ICONS, edit)]])

    flagged = {warning.about for warning in found}

    def row(kind: str, thing: Item | Scene, icon: str, detail: str = "") -> Node:
        icon = "triangle-alert" if f"{kind}/{thing.id}" in flagged else icon
        return button(
            ui, thing.title, _goes(ui, (*path, kind, thing.id)), look="row", icon=icon, detail=detail
        )

    items = [
        row("items", each, _ICONS["hidden" if each.hidden else "item"], skill_names(ui, each))
        for each in phase.items
    ]
    scenes = [row("scenes", each, _ICONS["scene"]) for each in phase.scenes]
    form = editor(ui, *path)
    body = div(".columns")[
        div(".stack")[
            card("", form.fields("name", "rounds", "time")),
            card(ui.t("調査項目", "Items"), div(".list")[items], _add_button(ui, (*path, "items"))),
        ],
        div(".stack")[
            card(
                ui.t("スポットシーン", "Spot scenes"),
                div(".list")[scenes],
                _add_button(ui, (*path, "scenes")),
            ),
            folded(
                ui.t("導入・メモ・補正", "Introduction, notes and modifiers"),
                form.fields("intro", "notes"),
                modifiers_editor(ui, path, by_category=True),
            ),
        ],
    ]
    return _page(ui, path, [bar, body])


def _own_cautions(ui: UI[State], phase: Phase, path: Path) -> Node:
    found = [
        each._replace(about="")
        for each in warnings_of(ui.state, phase)
        if each.about == f"{path[-2]}/{path[-1]}"
    ]
    return found and warning_list(ui, found, lambda key: ui.close)


def _item_page(ui: UI[State], phase: Phase, path: Path) -> Page:
    form = editor(ui, *path)
    item: Item = form.value
    slots = slot_names(ui.state, *item.only)
    scenes = {"": ui.t("なし", "None")} | {scene.id: ui.say(scene.title) for scene in phase.scenes}
    hiding = item.hidden and [
        form.field("after_round"),
        (bool(phase.scenes) or bool(item.after_scene)) and form.pick("after_scene", _AFTER_SCENE, scenes),
        facts(ui, [(ui.t("公開条件", "Condition"), tuple(conditions(phase, item)))]),
        hint(ui.t("ほかの項目のトリガーからも公開できます。", "Another item’s trigger can reveal it too.")),
    ]
    more = [
        form.field("category"),
        category_chips(ui, form),
        form.fields("tries", "restriction"),
        form.pick_many("only", _ONLY, slots) if slots else hint(ui.say(_NO_SLOTS)),
        modifiers_editor(ui, path),
    ]
    limits: list[Param] = [item.category, *(modifier_text(ui.state, each) for each in item.modifiers)]
    shown: list[Param] = [*conditions(phase, item)] or [ui.t("非公開", "Hidden")]
    folds = [
        _effects(ui, phase, path, ui.t("効果", "Effects"), "bonus", "trap", "trigger", "penalty"),
        _fold(ui, ui.t("公開条件", "Condition"), shown if item.hidden else (), form.field("hidden"), hiding),
        _fold(
            ui,
            ui.t("カテゴリ・補正・制限", "Category, modifiers and limits"),
            [*limits, *restrictions(ui.state, item)],
            more,
        ),
        _notes(ui, form),
    ]
    usual = card("", form.fields("name"), skills_field(ui, form), form.fields("content", "rank"))
    body = div(".columns")[usual, div(".stack")[folds, _own_cautions(ui, phase, path), _onwards(ui, path)]]
    return _page(ui, path, body)


def _fold(ui: UI[State], title: str, holds: Iterable[Param], *body: Node) -> Node:
    """Its heading tells what is filled in, so that nothing is out of sight."""
    filled = tuple(filter(None, holds))
    return folded(
        ui.t("{title}：{what}", "{title}: {what}", title=title, what=filled) if filled else title, body
    )


def _effects(ui: UI[State], phase: Phase, path: Path, title: str, *sections: str) -> Node:
    used = (SECTIONS[each] for each in sections if read(ui.state, (*path, each)))
    return _fold(ui, title, used, [effects_editor(ui, phase, path, each) for each in sections])


def _notes(ui: UI[State], form: Editor[Any]) -> Node:
    written = ui.t("あり", "present") if form.value.notes else ""
    return _fold(ui, ui.t("メモ", "Notes"), [written], form.field("notes"))


def _foe_line(foe: Foe) -> str:
    return f"HP {foe.hp} · DEX {foe.dexterity} · {foe.chance}% {foe.damage}"


def _scene_page(ui: UI[State], phase: Phase, path: Path) -> Page:
    form = editor(ui, *path)
    scene: Scene = form.value
    timing = [
        form.field("start"),
        form.field("after_round"),
        scene.after_round is not None and form.field("forced"),
        facts(ui, [(ui.t("公開条件", "Condition"), tuple(conditions(phase, scene)))]),
    ]
    foes = ui.t(
        "このシーンで戦闘にすると、卓に加わります。", "They join the table if this scene comes to a fight."
    )
    sheets: dict[str, Param] = dict.fromkeys(
        scene.monsters, ui.t("（削除されたシート）", "(a deleted sheet)")
    )
    sheets |= {sheet.id: sheet.full_title for sheet in ui.state.npc_sheets}
    enemies = [
        sheets and form.pick_many("monsters", _MONSTERS, sheets),
        link(ui.t("NPC・エネミーのシートを書く", "Write an NPC’s sheet"), href("scenario"), icon="book-text"),
        list_editor(
            ui,
            (*path, "foes"),
            ui.t("エネミー", "Enemies"),
            Foe(dexterity=Foe().dexterity * ui.state.edition.scale),
            detail=_foe_line,
            note=foes,
        ),
    ]
    start = specs(Scene)["start"].options[scene.start]
    folds = [
        _fold(ui, ui.t("発生条件", "When it happens"), [*conditions(phase, scene)] or [start], timing),
        _effects(ui, phase, path, ui.t("効果", "Effects"), "opening", "outcome"),
        _fold(ui, ui.t("戦闘", "Combat"), foe_names(ui, scene), enemies),
        _notes(ui, form),
    ]
    body = div(".columns")[
        card("", form.fields("name", "text")),
        div(".stack")[folds, _own_cautions(ui, phase, path), _onwards(ui, path)],
    ]
    return _page(ui, path, body)
