"""The scenario editor: its lists, its map and warnings, and a page for each handout, quest, prize, NPC and trigger."""

from collections.abc import Callable
from functools import partial
from typing import Any

from takumori.base.listed import toggled, without
from takumori.base.text import Param, Text
from takumori.engine.edits import Edit, Path, read
from takumori.engine.world import Missing
from takumori.games.cthulhufica.session import plot
from takumori.games.cthulhufica.session.board import fact_name, name_of, party
from takumori.games.cthulhufica.session.fights import sheets_of, written_for
from takumori.games.cthulhufica.session.scenario import (
    Handout,
    Key,
    KeyedPart,
    Npc,
    Prize,
    Quest,
    Trigger,
    id_of,
    key,
    kind_of,
    suggested_target,
)
from takumori.games.cthulhufica.sheet.character import Item, QuickEnemy
from takumori.games.cthulhufica.state import State
from takumori.scenario.loading import scenario_of
from takumori.scenario.npcs import AddSheet
from takumori_ui.book import outline as book
from takumori_ui.book.outline import adds_and_opens
from takumori_ui.context import UI, Action, href
from takumori_ui.games import OutlineEntry, OutlineGroup
from takumori_ui.games.cthulhufica.session.common import ICONS, heading, icon_of, sample_button
from takumori_ui.games.cthulhufica.sheet.numbers import held_fields, item_body
from takumori_ui.markup import Node, div
from takumori_ui.page import Dialog, Page
from takumori_ui.widgets.basics import button, card, done_button, folded, hint, link, tabs
from takumori_ui.widgets.forms import Editor, editor
from takumori_ui.widgets.lists import list_editor
from takumori_ui.widgets.pictures import picture_field
from takumori_ui.widgets.scenario import file_card, piece_page, plot_map, warning_list

_SCENARIO: Path = ("session", "scenario")
_LISTS: dict[str, tuple[Text, KeyedPart]] = {
    "handouts": (Text("PCのハンドアウト", "PCs’ handouts"), Handout()),
    "quests": (Text("クエスト", "Quests"), Quest()),
    "prizes": (Text("プライズ", "Prizes"), Prize()),
    "npcs": (Text("NPCと居所", "NPCs and whereabouts"), Npc()),
    "triggers": (Text("トリガーシーン", "Trigger scenes"), Trigger()),
}
_DELETED = Text("（削除済み）", "(deleted)")
_OPENS = Text("これで開示されるもの", "What this unlocks")


def _edits(ui: UI[State], point: Key) -> Action:
    if kind_of(point) == "climax":
        return partial(ui.var("story/editor").put, "lists")
    kind = "handout" if kind_of(point) in ("opening", "reverse") else kind_of(point)
    return partial(ui.go, "session", f"{kind}s", id_of(point))


def _adds(ui: UI[State], name: str, thing: object, position: int | None = None) -> Action:
    return adds_and_opens(ui, (*_SCENARIO, name), ("session", name), thing, position)


def outline(ui: UI[State]) -> list[OutlineGroup]:
    def entries(name: str) -> list[OutlineEntry]:
        pieces = read(ui.state, (*_SCENARIO, name))
        return [OutlineEntry(piece.title, ("session", name, piece.id), _icon(piece)) for piece in pieces]

    return [
        OutlineGroup(title, entries(name), _adds(ui, name, blank)) for name, (title, blank) in _LISTS.items()
    ]


def _icon(piece: KeyedPart) -> str:
    return "eye-off" if getattr(piece, "hidden", False) else icon_of(piece.key)


def page(ui: UI[State]) -> Page:
    scenario = ui.state.session.scenario
    found = [
        *plot.spoilers(ui.state),
        *plot.warnings(scenario, len(party(ui.state))),
        *plot.uncast(scenario, scenario_of(ui.state).sheets),
    ]
    names = {
        "lists": ui.t("クエストとシーン", "Quests and scenes"),
        "map": ui.t("つながり", "Map") + (f" ⚠{len(found)}" if found else ""),
    }
    tab, bar = tabs(ui, "story/editor", ui.t("シナリオの表示", "Scenario view"), names)
    body: Node
    if tab == "map":
        body = [
            warning_list(ui, found, partial(_edits, ui)),
            plot_map(ui, plot.plot_of(scenario), ICONS, partial(_edits, ui)),
        ]
    else:
        body = _contents(ui)
    return Page(ui.t("シナリオ", "Scenario"), [bar, body])


def _contents(ui: UI[State]) -> Node:
    form = editor(ui, *_SCENARIO)
    goods = ui.t(
        "購入判定やプリプレイで、入力せずに選べます。",
        "A purchase or the pre-play offers these with no typing.",
    )
    more = folded(ui.t("今回予告・GM用メモ", "Trailer and notes"), form.fields("intro", "notes"))
    return div(".columns")[
        div(".stack")[card("", form.fields("name", "cycles"), more), book.outline(ui)],
        div(".stack")[
            _climax(ui),
            list_editor(
                ui, (*_SCENARIO, "goods"), ui.t("売り物", "Goods"), Item(price=9), body=item_body, note=goods
            ),
            file_card(ui, sample_button(ui)),
        ],
    ]


def _climax(ui: UI[State]) -> Node:
    form = editor(ui, *_SCENARIO, "climax")
    npcs = ui.state.session.scenario.npcs
    sheets = ui.state.npc_sheets
    owned = {sheet.id for npc in npcs for sheet in written_for(npc, sheets)}
    foes: dict[str, Param] = {npc.key: npc.title for npc in npcs}
    foes |= {key("sheet", sheet.id): sheet.full_title for sheet in sheets if sheet.id not in owned}
    # What is chosen stays in view, to be taken off.
    titles = {key("sheet", sheet.id): sheet.full_title for sheet in sheets}
    foes |= {of: titles.get(of, _DELETED) for of in form.value.npcs if of not in foes}
    return card(
        ui.t("クライマックス", "Climax"),
        form.fields("text"),
        bool(foes) and form.pick_many("npcs", Text("戦う相手", "Who is fought"), foes),
        _more(ui, form, "notes"),
    )


def _more(ui: UI[State], form: Editor[Any], *names: str) -> Node:
    """Seldom used fields, folded under their names. A mark tells which are filled in."""
    labels = (ui.say(form.specs[name].label) + " ✓" * bool(getattr(form.value, name)) for name in names)
    return folded(ui.t("・", " · ").join(labels), form.fields(*names))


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
            Edit(path, without(chosen, each)),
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
        name=ui.t("{links}を選ぶ…", "Choose… {links}", links=title),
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
            Edit(path, toggled(chosen, each)),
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
    return Dialog(ui.say(title), div(".list")[rows] if rows else nothing, done_button(ui), stays=True)


def _handout(ui: UI[State], form: Editor[Handout]) -> list[Node]:
    def side(title: str, name: str) -> Node:
        own = editor(ui, *form.path, name)
        return folded(title + " ✓" * any(vars(own.value).values()), own.fields(), _links(ui, own, "unlocks"))

    return [
        card("", form.fields("name", "text", "purpose", "linkage"), picture_field(ui, *form.path)),
        card(
            "",
            side(ui.t("オープニング", "Opening"), "opening"),
            side(ui.t("Rハンドアウト", "Reverse handout"), "reverse"),
            _more(ui, form, "notes"),
        ),
    ]


def _quest(ui: UI[State], form: Editor[Quest]) -> list[Node]:
    check = ("method",) if form.value.method else ("skill", "target")
    rest = ("notes",) if form.value.method else ("speciality", "method", "notes")
    return [
        card("", form.fields("name", "text", "hidden", *check)),
        card("", form.fields("secret"), _links(ui, form, "unlocks"), _more(ui, form, *rest)),
    ]


def _prize(ui: UI[State], form: Editor[Prize]) -> list[Node]:
    fields = form.fields("name", "text", "secret")
    return [card("", fields, _links(ui, form, "unlocks"), held_fields(ui, form), _more(ui, form, "notes"))]


def _npc(ui: UI[State], form: Editor[Npc]) -> list[Node]:
    foes = bool(form.value.foes) and list_editor(
        ui, (*form.path, "foes"), ui.t("簡易戦闘データ", "Quick fighters"), QuickEnemy(form.value.name)
    )
    return [
        card("", form.fields("name", "text", "secret", "hidden"), _more(ui, form, "by_quest", "notes")),
        div(".stack")[_sheets(ui, form), foes],
    ]


def _sheets(ui: UI[State], form: Editor[Npc]) -> Node:
    npc, sheets = form.value, ui.state.npc_sheets
    options: dict[str, Param] = {sheet.id: sheet.full_title for sheet in sheets}
    options |= {each: _DELETED for each in npc.sheets if each not in options}

    def link_it() -> None:
        made = ui.seat.view.book_sheets[-1].id
        kept = tuple(sheet.id for sheet in sheets if sheet.id in npc.sheets)
        ui.do(Edit((*form.path, "sheets"), (*kept, made)), partial(ui.go, "scenario", "sheets", made))

    make = partial(ui.do, AddSheet(QuickEnemy(npc.name).build()), link_it)
    rows = [
        link(ui.say(sheet.full_title), href("scenario", "sheets", sheet.id), look="row", icon="pencil")
        for sheet in written_for(npc, sheets)
    ]
    at_table = tuple(sheet.full_title for sheet in sheets_of(ui.state, npc))
    choose = Text("戦闘に出るシート", "The sheets that fight for it")
    return card(
        ui.t("戦闘", "Combat"),
        rows and div(".list")[rows],
        bool(at_table) and hint(ui.t("卓にいるもの：{names}", "At the table: {names}", names=at_table)),
        bool(options)
        and folded(ui.t("シートを選ぶ", "Choose sheets"), form.pick_many("sheets", choose, options)),
        tools=button(ui, ui.t("シートを作る", "Make a sheet"), make, icon="plus"),
    )


def _trigger(ui: UI[State], form: Editor[Trigger]) -> list[Node]:
    trigger = form.value
    after = Text("これらの秘密がすべて判明したとき", "When all these secrets are found")
    when = folded(
        ui.t("条件", "Condition") + " ✓" * any((trigger.cycle, trigger.after, trigger.condition)),
        hint(
            ui.t(
                "どれか1つで発生します。秘密の「開示されるもの」にも選べます。",
                "Any one of these starts it. So does a secret that unlocks it.",
            )
        ),
        form.fields("cycle"),
        _links(ui, form, "after", after, secrets=True),
        form.fields("condition"),
    )
    attack = trigger.attack and [
        form.fields("skill"),
        form.field("own_target", derived=suggested_target(trigger.skill)),
        folded(
            ui.t("結末と、開示されるもの", "The ends, and what they unlock"),
            form.fields("won"),
            _links(
                ui, form, "unlocks", Text("有利な結末で開示されるもの", "What the favourable end unlocks")
            ),
            form.fields("lost"),
            _links(
                ui, form, "setbacks", Text("不利な結末で開示されるもの", "What the unfavourable end unlocks")
            ),
        ),
    ]
    more = _more(ui, form, *("speciality",) * trigger.attack, "notes")
    return [
        card("", form.fields("name", "text"), when),
        card("", form.fields("attack"), attack or _links(ui, form, "unlocks"), more),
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
    body = div(".columns")[_PAGES[name](ui, form)]
    return piece_page(ui, path, body, ("session",), partial(_adds, ui, name))
