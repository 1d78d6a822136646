"""The scenario editor: its lists, its map and warnings, and a page for each handout, quest, prize, NPC and trigger."""

from collections.abc import Callable
from functools import partial
from typing import Any

from htpy import Node, div

from takumori.base.text import Param, Text
from takumori.games.cthulhufica.character import Item, QuickEnemy
from takumori.games.cthulhufica.state import State
from takumori.games.cthulhufica.story import survey
from takumori.games.cthulhufica.story.board import fact_name, name_of, party
from takumori.games.cthulhufica.story.fights import sheets_of
from takumori.games.cthulhufica.story.flow import LoadScenario
from takumori.games.cthulhufica.story.scenario import (
    Handout,
    Key,
    Named,
    Npc,
    Prize,
    Quest,
    Scenario,
    Trigger,
    id_of,
    key,
    kind_of,
    suggested_target,
)
from takumori.games.edits import Edit, Insert, Path, Remove, Reorder, read
from takumori.games.world import Missing
from takumori_ui.context import UI, Action, href
from takumori_ui.games.cthulhufica.story.parts import ICONS, check_name, heading, icon_of, sample_button
from takumori_ui.page import Dialog, Page
from takumori_ui.widgets.basics import button, card, hint, icon_button, link, tabs
from takumori_ui.widgets.forms import Editor, editor
from takumori_ui.widgets.lists import list_editor
from takumori_ui.widgets.scenario import cautions, plot_map, scenario_file_buttons

_SCENARIO: Path = ("session", "scenario")
_LISTS: dict[str, tuple[Text, Named]] = {
    "handouts": (Text("ハンドアウト", "Handouts"), Handout()),
    "quests": (Text("クエスト", "Quests"), Quest()),
    "prizes": (Text("プライズ", "Prizes"), Prize()),
    "npcs": (Text("NPCと居所", "NPCs and whereabouts"), Npc()),
    "triggers": (Text("トリガーシーン", "Trigger scenes"), Trigger()),
}
_OPENS = Text("これで開かれるもの", "What this unlocks")


def _edits(ui: UI[State], point: Key) -> Action:
    kind = "handout" if kind_of(point) in ("opening", "reverse") else kind_of(point)
    return partial(ui.go, "session", f"{kind}s", id_of(point))


def _adds(ui: UI[State], name: str, thing: object, position: int | None = None) -> Action:
    """Insert, and go to the newcomer's page."""
    path = (*_SCENARIO, name)

    def arrive() -> None:
        ui.go(
            "session",
            name,
            read(ui.sitting.table.view(ui.viewer), path)[-1 if position is None else position].id,
        )

    return lambda: ui.do(Insert(path, thing, position), arrive)


def page(ui: UI[State]) -> Page:
    scenario = ui.state.session.scenario
    found = [*survey.spoilers(ui.state), *survey.cautions(scenario, len(party(ui.state)))]
    names = {
        "lists": ui.t("内容", "Contents"),
        "map": ui.t("つながり", "Map") + (f" ⚠{len(found)}" if found else ""),
        "file": ui.t("ファイル", "File"),
    }
    tab, bar = tabs(ui, "story/editor", ui.t("シナリオの表示", "Scenario view"), names)
    body: Node
    if tab == "map":
        body = [
            cautions(ui, found, partial(_edits, ui)),
            plot_map(ui, survey.plot_of(scenario), ICONS, partial(_edits, ui)),
        ]
    else:
        body = _contents(ui) if tab == "lists" else _file(ui)
    return Page(ui.t("シナリオ", "Scenario"), [bar, body])


def _detail(ui: UI[State], piece: Named) -> Param:
    if isinstance(piece, Quest):
        return piece.method or check_name(ui, piece)
    if isinstance(piece, Trigger) and piece.attack:
        return ui.t("トリガーアタック：{check}", "Trigger attack: {check}", check=check_name(ui, piece))
    return piece.purpose if isinstance(piece, Handout) else ""


def _list(ui: UI[State], name: str) -> Node:
    (title, blank), pieces = _LISTS[name], read(ui.state, (*_SCENARIO, name))

    def build() -> Node:
        rows = [
            button(
                ui,
                p.title,
                _edits(ui, p.key),
                look="row",
                detail=_detail(ui, p),
                icon="eye-off" if getattr(p, "hidden", False) else icon_of(p.key),
            )
            for p in pieces
        ]
        label = ui.t("{list}を追加", "Add to {list}", list=title)
        add = button(ui, ui.t("追加", "Add"), _adds(ui, name, blank), icon="plus", name=label)
        return card(ui.say(title), rows and div(".list")[rows], tools=add)

    return ui.memo(f"story list {name}", (pieces,), build)


def _contents(ui: UI[State]) -> Node:
    climax = editor(ui, *_SCENARIO, "climax")
    npcs = {npc.key: npc.title for npc in ui.state.session.scenario.npcs}
    goods = ui.t(
        "購入判定やプリプレイで、入力せずに選べます。",
        "A purchase or the pre-play offers these with no typing.",
    )
    return div(".columns")[
        div(".stack")[card("", editor(ui, *_SCENARIO).fields()), _list(ui, "handouts"), _list(ui, "quests")],
        div(".stack")[
            [_list(ui, name) for name in ("prizes", "npcs", "triggers")],
            card(
                ui.t("クライマックス", "Climax"),
                climax.fields(),
                bool(npcs) and climax.pick_many("npcs", Text("戦う相手", "Who is fought"), npcs),
            ),
            list_editor(ui, (*_SCENARIO, "goods"), ui.t("売り物", "Goods"), Item(price=9), note=goods),
        ],
    ]


def _file(ui: UI[State]) -> Node:
    scenario = ui.state.session.scenario
    note = ui.t(
        "ファイルには、PCや進行状況は入りません。読み込むと、いまのシナリオと進行を置き換えます（取り消せます）。",
        "The file holds no PCs and no progress. Importing replaces this scenario and its progress, and can be undone.",
    )
    blank = button(
        ui, ui.t("白紙にする", "Start a blank one"), LoadScenario(Scenario()), icon="trash-2", look="danger"
    )
    return card(
        ui.t("シナリオファイル", "Scenario file"),
        hint(note),
        scenario_file_buttons(ui, scenario, scenario.name, LoadScenario),
        div(".grid.two")[sample_button(ui), scenario != Scenario() and blank],
    )


def _link_name(ui: UI[State], link_key: Key, *, secrets: bool) -> Param:
    return (fact_name if secrets or kind_of(link_key) == "npc" else name_of)(ui.state, link_key)


def _links(
    ui: UI[State], form: Editor[Any], field: str, title: Text = _OPENS, *, secrets: bool = False
) -> Node:
    """Keys of other parts. With thirty quests there are too many to list here, so a dialog picks them."""
    path, chosen = (*form.path, field), getattr(form.value, field)
    chips = [
        button(
            ui,
            _link_name(ui, each, secrets=secrets),
            Edit(path, tuple(other for other in chosen if other != each)),
            look="chip",
            icon="x",
            name=ui.t("「{name}」を外す", "Remove “{name}”", name=_link_name(ui, each, secrets=secrets)),
        )
        for each in chosen
    ]
    more = button(
        ui,
        ui.t("選ぶ…", "Choose…"),
        ui.opens(_links_dialog, path, title, secrets),
        look="chip",
        icon="plus",
        name=ui.say(title),
    )
    return div(".list")[heading(ui.say(title)), div(".chips")[chips, more]]


def _links_dialog(ui: UI[State], path: Path, title: Text, secrets: bool) -> Dialog:
    scenario, chosen, owner = ui.state.session.scenario, read(ui.state, path), read(ui.state, path[:4]).key
    keys = [p.key for p in scenario.pieces() if p.key != owner and not (secrets and isinstance(p, Trigger))]
    if secrets:
        keys += [key("opening", handout.id) for handout in scenario.handouts if handout.opening.secret]
    rows = [
        button(
            ui,
            _link_name(ui, each, secrets=secrets),
            Edit(
                path, tuple(other for other in chosen if other != each) if each in chosen else (*chosen, each)
            ),
            look="row",
            icon="square-check" if each in chosen else icon_of(each),
            pressed=each in chosen,
        )
        for each in keys
    ]
    nothing = hint(
        ui.t(
            "先に、クエストやプライズなどを追加してください。",
            "First add some quests, prizes, NPCs or trigger scenes.",
        )
    )
    done = button(ui, ui.t("完了", "Done"), ui.close, look="primary")
    return Dialog(ui.say(title), div(".list")[rows] if rows else nothing, done, stays=True)


def _handout(ui: UI[State], form: Editor[Handout]) -> list[Node]:
    opening, reverse = editor(ui, *form.path, "opening"), editor(ui, *form.path, "reverse")
    optional = hint(ui.t("使わないなら空欄のままにします。", "Leave it blank for none."))
    return [
        card("", form.fields()),
        card(ui.t("オープニング", "Opening"), opening.fields(), _links(ui, opening, "unlocks")),
        card(
            ui.t("Rハンドアウト", "Reverse handout"),
            optional,
            reverse.fields(),
            _links(ui, reverse, "unlocks"),
        ),
    ]


def _quest(ui: UI[State], form: Editor[Quest]) -> list[Node]:
    check = () if form.value.method else ("skill", "speciality", "target")
    return [
        card("", form.fields("name", "text", "hidden", *check, "method")),
        card("", form.fields("secret"), _links(ui, form, "unlocks"), form.fields("notes")),
    ]


def _prize(ui: UI[State], form: Editor[Prize]) -> list[Node]:
    return [card("", form.fields(), _links(ui, form, "unlocks"))]


def _npc(ui: UI[State], form: Editor[Npc]) -> list[Node]:
    sheets = tuple(sheet.title for sheet in sheets_of(ui.state, form.value))
    note = (
        ui.t(
            "戦闘では、卓にあるシート（{names}）を使います。",
            "A fight uses the table’s sheets: {names}.",
            names=sheets,
        )
        if sheets
        else ui.t(
            "同じ名前のシートが卓になければ、戦闘の開始時にここから作ります。",
            "If the table has no sheet of the same name, a fight makes them from these.",
        )
    )
    foes = list_editor(ui, (*form.path, "foes"), ui.t("戦闘データ", "Fighters"), QuickEnemy(form.value.name))
    return [card("", form.fields()), div(".stack")[foes, hint(note)]]


def _trigger(ui: UI[State], form: Editor[Trigger]) -> list[Node]:
    trigger = form.value
    when = hint(
        ui.t(
            "どれか1つで発生します。秘密の「開かれるもの」にも選べます。",
            "Any one of these starts it. So does a secret that unlocks it.",
        )
    )
    attack = trigger.attack and [
        form.fields("skill", "speciality"),
        form.field("own_target", derived=suggested_target(trigger.skill)),
        form.fields("won"),
        _links(ui, form, "unlocks", Text("有利な結末で開かれるもの", "What the favourable end unlocks")),
        form.fields("lost"),
        _links(ui, form, "setbacks", Text("不利な結末で開かれるもの", "What the unfavourable end unlocks")),
    ]
    after = Text("これらの秘密がすべて判明したとき", "When all these secrets are found")
    return [
        card("", form.fields("name", "text", "notes")),
        card(
            ui.t("条件", "Condition"),
            when,
            form.fields("cycle"),
            _links(ui, form, "after", after, secrets=True),
            form.fields("condition"),
        ),
        card("", form.fields("attack"), attack or _links(ui, form, "unlocks")),
    ]


_PAGES: dict[str, Callable[[UI[State], Editor[Any]], list[Node]]] = {
    "handouts": _handout,
    "quests": _quest,
    "prizes": _prize,
    "npcs": _npc,
    "triggers": _trigger,
}


def subpage(ui: UI[State]) -> Page | None:
    """`#/session/quests/ID`, and so on. A route to what is gone falls back to the session."""
    if len(ui.route) != 2 or ui.route[0] not in _PAGES:
        return None
    name, path = ui.route[0], (*_SCENARIO, *ui.route)
    try:
        form = editor(ui, *path)
    except Missing:
        return None
    siblings = read(ui.state, path[:-1])
    place = siblings.index(form.value) + 1
    delete = partial(ui.do, Remove(path), partial(ui.go, "session"))
    tools = [
        icon_button(ui, "trash-2", ui.t("削除", "Delete"), delete, look="danger"),
        icon_button(ui, "copy", ui.t("複製", "Copy"), _adds(ui, name, form.value, place)),
        icon_button(ui, "arrow-up", ui.t("上へ", "Move up"), Reorder(path, -1)),
        icon_button(ui, "arrow-down", ui.t("下へ", "Move down"), Reorder(path, 1)),
        link(ui.t("完了", "Done"), href("session"), look="primary"),
    ]
    body = div(".columns")[_PAGES[name](ui, form)]
    return Page(
        ui.say(form.value.title), body, tools, back=href("session"), tools=hint(f"{place}/{len(siblings)}")
    )
