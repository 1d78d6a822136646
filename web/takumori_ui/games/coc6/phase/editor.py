"""The scenario editor: the scenario's tab, and a page for each phase, item and spot scene."""

from collections.abc import Callable
from functools import partial

from htpy import Node, div

from takumori.base.text import Param, Text
from takumori.games.coc6.character import QuickEnemy
from takumori.games.coc6.phase.flow import LoadScenario, Restart
from takumori.games.coc6.phase.scenario import Item, Phase, Scenario, Scene, Slot
from takumori.games.coc6.phase.survey import cautions_of, plot_of, workload
from takumori.games.coc6.phase.wording import conditions
from takumori.games.coc6.state import State
from takumori.games.edits import Insert, Path, Remove, Reorder, read
from takumori.games.world import Missing
from takumori_ui.context import UI, Action, href
from takumori_ui.games.coc6.phase.fields import (
    category_chips,
    effects_editor,
    modifiers_editor,
    skills_field,
    slot_names,
)
from takumori_ui.games.coc6.phase.parts import facts, sample_button, skill_names
from takumori_ui.page import Page
from takumori_ui.widgets.basics import button, card, hint, icon_button, link, tabs
from takumori_ui.widgets.forms import editor
from takumori_ui.widgets.lists import list_editor
from takumori_ui.widgets.scenario import cautions, plot_map, scenario_file_buttons

_SCENARIO: Path = ("session", "scenario")
_PHASES: Path = (*_SCENARIO, "phases")
_ICONS = {"item": "search", "hidden": "eye-off", "scene": "clapperboard"}
_ONLY = Text("調べられる配役（選ばなければ全員）", "Who may roll (anyone, if none is picked)")
_NO_SLOTS = Text(
    "調べられる探索者を限るには、「シナリオ」タブで配役を作ります。",
    "To limit who may roll, make a slot on the Scenario tab.",
)
_AFTER_SCENE = Text("このシーンの終了時に公開", "Revealed after the scene")


def _route(path: Path) -> tuple[str, ...]:
    return ("session", *map(str, path[len(_PHASES) :]))


def _goes(ui: UI[State], path: Path) -> Action:
    return partial(ui.go, *_route(path))


def _adds(ui: UI[State], path: Path, thing: object, position: int | None = None) -> Action:
    """Insert, and go to the newcomer's page."""

    def arrive() -> None:
        added = read(ui.sitting.table.view(ui.viewer), path)[-1 if position is None else position]
        ui.go(*_route((*path, added.id)))

    return lambda: ui.do(Insert(path, thing, position), arrive)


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


def page(ui: UI[State]) -> Page:
    session = ui.state.session
    scenario, form = session.scenario, editor(ui, *_SCENARIO)

    def about(phase: Phase) -> str:
        size = ui.t(
            "{rounds}ラウンド・{items}項目",
            "Rounds: {rounds} · Items: {items}",
            rounds=phase.rounds,
            items=len(phase.items),
        )
        count = len(cautions_of(ui.state, phase))
        return f"{size} · {ui.t('注意 {n}件', 'Warnings: {n}', n=count)}" if count else size

    rows = [
        button(ui, phase.title, _goes(ui, (*_PHASES, phase.id)), look="row", icon="map", detail=about(phase))
        for phase in scenario.phases
    ]
    add = button(
        ui,
        ui.t("フェイズを追加", "Add a phase"),
        _adds(ui, _PHASES, Phase()),
        icon="plus",
        look="plain" if rows else "primary",
    )
    slots = ui.t(
        "特定の探索者を名指しするときは、配役を作ります。誰が演じるかは、遊ぶときに決めます。",
        "To single out an investigator, make a slot. You choose who fills it when you play.",
    )
    file = ui.t(
        "ファイルには、探索者や進行状況は入りません。読み込むと、いまのシナリオと進行を置き換えます（取り消せます）。",
        "The file holds no party and no progress. Importing replaces this scenario and its progress, and can be undone.",
    )
    resets = [
        sample_button(ui),
        bool(session.progress.run)
        and button(ui, ui.t("進行を最初に戻す", "Reset the progress"), Restart(), icon="rotate-ccw"),
        scenario != Scenario()
        and button(
            ui,
            ui.t("白紙にする", "Start a blank one"),
            LoadScenario(Scenario()),
            icon="trash-2",
            look="danger",
        ),
    ]
    body = div(".columns")[
        div(".stack")[
            card("", form.field("name")),
            card(ui.t("フェイズ", "Phases"), div(".list")[rows], add),
            card("", form.field("notes")),
        ],
        div(".stack")[
            list_editor(ui, (*_SCENARIO, "slots"), ui.t("配役", "Slots"), Slot(), note=slots),
            card(
                ui.t("シナリオファイル", "Scenario file"),
                hint(file),
                scenario_file_buttons(ui, scenario, scenario.name, LoadScenario),
                div(".grid.two")[resets],
            ),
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
    """A page with the tools to copy, reorder and delete its subject."""
    thing, siblings = read(ui.state, path), read(ui.state, path[:-1])
    parent = _route(path[:-2])
    tools = [
        icon_button(
            ui,
            "trash-2",
            ui.t("削除", "Delete"),
            lambda: ui.do(Remove(path), lambda: ui.go(*parent)),
            look="danger",
        ),
        icon_button(ui, "copy", ui.t("複製", "Copy"), _adds(ui, path[:-1], thing, siblings.index(thing) + 1)),
        icon_button(ui, "arrow-up", ui.t("上へ", "Move up"), Reorder(path, -1)),
        icon_button(ui, "arrow-down", ui.t("下へ", "Move down"), Reorder(path, 1)),
    ]
    done = link(ui.t("完了", "Done"), href(*parent), look="primary")
    place = hint(f"{siblings.index(thing) + 1}/{len(siblings)}")
    return Page(ui.say(thing.title), body, [*tools, done], back=href(*parent), tools=place)


def _phase_page(ui: UI[State], phase: Phase, path: Path) -> Page:
    found = cautions_of(ui.state, phase)
    names: dict[str, Param] = {
        "parts": ui.t("内容", "Contents"),
        "map": ui.t("つながりと注意（{n}）", "Map and warnings ({n})", n=len(found)),
    }
    tab, bar = tabs(ui, "phase/editor", ui.t("フェイズの表示", "Phase view"), names)

    def edit(key: str) -> Action:
        return _goes(ui, (*path, *key.split("/", 1)))

    if tab == "map":
        needed, actions = workload(ui.state, phase)
        load = ui.t(
            "すべて開くのに必要な成功は{needed}回、いまの探索者のアクションは合計{actions}回です（スペシャルを除く）。",
            "Successes needed to open everything: {needed}. This party’s actions: {actions}, specials aside.",
            needed=needed,
            actions=actions,
        )
        warnings = div(".stack")[cautions(ui, found, edit), hint(load)]
        return _page(ui, path, [bar, div(".columns")[warnings, plot_map(ui, plot_of(phase), _ICONS, edit)]])

    flagged = {caution.about for caution in found}

    def row(kind: str, thing: Item | Scene, icon: str, detail: str = "") -> Node:
        icon = "triangle-alert" if f"{kind}/{thing.id}" in flagged else icon
        return button(
            ui, thing.title, _goes(ui, (*path, kind, thing.id)), look="row", icon=icon, detail=detail
        )

    items = [
        row("items", each, _ICONS["hidden" if each.hidden else "item"], skill_names(ui.language, each.skills))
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
            card("", form.fields("intro", "notes")),
            modifiers_editor(ui, path, by_category=True),
        ],
    ]
    return _page(ui, path, [bar, body])


def _own_cautions(ui: UI[State], phase: Phase, path: Path) -> Node:
    found = [
        each._replace(about="")
        for each in cautions_of(ui.state, phase)
        if each.about == f"{path[-2]}/{path[-1]}"
    ]
    return found and cautions(ui, found, lambda key: ui.close)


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
    open_data = [
        card(
            ui.t("オープンデータ", "Open data"),
            form.fields("name"),
            skills_field(ui, form),
            form.field("category"),
            category_chips(ui, form),
            form.fields("rank", "tries", "restriction"),
            form.pick_many("only", _ONLY, slots) if slots else hint(ui.say(_NO_SLOTS)),
        ),
        modifiers_editor(ui, path),
        card("", form.field("hidden"), hiding),
    ]
    closed_data = [
        card(ui.t("クローズデータ", "Closed data"), form.fields("content", "notes")),
        [effects_editor(ui, phase, path, section) for section in ("bonus", "trap", "trigger", "penalty")],
    ]
    body = div(".columns")[
        div(".stack")[open_data],
        div(".stack")[closed_data, _own_cautions(ui, phase, path), _onwards(ui, path)],
    ]
    return _page(ui, path, body)


def _foe_line(foe: QuickEnemy) -> str:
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
    body = div(".columns")[
        div(".stack")[card("", form.fields("name", "text", "notes")), card("", timing)],
        div(".stack")[
            [effects_editor(ui, phase, path, section) for section in ("opening", "outcome")],
            list_editor(
                ui, (*path, "foes"), ui.t("エネミー", "Foes"), QuickEnemy(), detail=_foe_line, note=foes
            ),
            _own_cautions(ui, phase, path),
            _onwards(ui, path),
        ],
    ]
    return _page(ui, path, body)
