"""The scenario during play. It is a dialog, so the screen under it keeps its place."""

from collections.abc import Callable
from functools import partial
from itertools import islice
from typing import Any

from takumori.base.records import specs
from takumori.base.text import Param
from takumori.engine.book import Handout
from takumori.engine.character import Character
from takumori.engine.edits import Path, read
from takumori.engine.events import PLAYERS
from takumori.scenario.book_rules import HANDOUTS, Paper
from takumori.scenario.handouts import DealHandout, Share, share_of
from takumori.scenario.loading import scenario_of
from takumori.scenario.npcs import BringOn, copies_of
from takumori.scenario.search import passages, search
from takumori_ui.book.kept import qr_button
from takumori_ui.book.text import drop_tapped_roll, live_text, who_rolls
from takumori_ui.context import UI, Action
from takumori_ui.games import sheet_of
from takumori_ui.markup import Node, div, h3, input, section, span
from takumori_ui.page import Dialog
from takumori_ui.widgets.basics import badge, button, choices, empty, hint, icon_button, switch, tabs
from takumori_ui.widgets.pictures import illustration

_HITS_SHOWN = 40


def dialog(ui: UI[Any]) -> Dialog:
    query, name = ui.var("book/query"), ui.t("シナリオを検索", "Search the scenario")

    def typed(text: str) -> None:
        query.put(text[:80])
        ui.var("book/hit").put(None)
        drop_tapped_roll(ui)

    box = input(
        "#book-search",
        type="search",
        value=query.value,
        data_value_rev=str(ui.var("book/cleared", 0).value),
        placeholder=name,
        aria_label=name,
        autocomplete="off",
        data_input=ui.on(typed, "book-search"),
    )
    edit = icon_button(ui, "pencil", ui.t("シナリオを編集", "Edit the scenario"), partial(ui.go, "scenario"))
    body = _found(ui, query.value) if query.value.strip() else _parts(ui)
    title = scenario_of(ui.state).name or ui.t("シナリオ", "Scenario")
    shown = (title, *(ui.var(f"book/{name}").value for name in ("tab", "chapter", "query", "hit")))
    tools = div(".book-tools.wide")[box, edit]
    return Dialog(title, [tools, body], who_rolls(ui), stays=True, place="/".join(map(str, shown)))


def _parts(ui: UI[Any]) -> Node:
    state = ui.state
    parts: dict[str, tuple[str, object, Callable[[UI[Any]], Node]]] = {
        "text": (ui.t("本文", "Text"), state.book.chapters, _chapters),
        "handouts": (ui.t("ハンドアウト", "Handouts"), state.book.handouts, _handouts),
        "sheets": ("NPC", state.book_sheets, _sheets),
    }
    if not (names := {key: name for key, (name, entries, _) in parts.items() if entries}):
        return empty(
            "book-open",
            ui.t("本文、ハンドアウト、NPCがまだありません。", "There is no text, handout or NPC yet."),
            button(
                ui, ui.t("シナリオを書く", "Write the scenario"), partial(ui.go, "scenario"), icon="pencil"
            ),
            button(ui, ui.t("取り込む", "Import"), partial(ui.go, "import"), icon="download"),
        )
    tab, bar = tabs(ui, "book/tab", ui.t("シナリオの内容", "Part of the scenario"), names)
    return [len(names) > 1 and bar, parts[tab][2](ui)]


def _turns(ui: UI[Any], key: str, value: object) -> Action:
    def turn() -> None:
        ui.var(key).put(value)
        drop_tapped_roll(ui)

    return turn


def _secret_switch(ui: UI[Any]) -> Node:
    secret = ui.var("book/secret", False)
    return switch(
        ui, ui.t("シークレットダイスで振る", "Roll from the text in secret"), secret.value, secret.put
    )


def _chapters(ui: UI[Any]) -> Node:
    chapters, wanted = ui.state.book.chapters, ui.var("book/chapter").value
    at = next((place for place, each in enumerate(chapters) if each.id == wanted), 0)
    chapter, turn = chapters[at], partial(_turns, ui, "book/chapter")
    contents = choices(
        ui, ui.t("章", "Chapters"), {each.id: each.title for each in chapters}, chapter.id, turn, look="chips"
    )
    neighbours = [
        button(ui, chapters[place].title, turn(chapters[place].id), icon=icon)
        for place, icon in ((at - 1, "chevron-left"), (at + 1, "chevron-right"))
        if 0 <= place < len(chapters)
    ]
    return [
        len(chapters) > 1 and div(".book-contents")[contents],
        h3(data_reveal=chapter.id)[ui.say(chapter.title)],
        live_text(ui, chapter.id, chapter.text),
        neighbours and div(".grid.two")[neighbours],
        _secret_switch(ui),
    ]


def _found(ui: UI[Any], query: str) -> Node:
    opened = ui.var("book/hit").value
    if opened and (passage := next((each for each in passages(ui.state) if str(each.path) == opened), None)):
        return [
            button(
                ui,
                ui.t("検索結果に戻る", "Back to the results"),
                _turns(ui, "book/hit", None),
                icon="chevron-left",
            ),
            h3[ui.say(passage.title), " ", span(".hint")[_field_name(ui, passage.path)]],
            live_text(ui, "hit", passage.text, query),
            _secret_switch(ui),
        ]

    def clear() -> None:
        cleared = ui.var("book/cleared", 0)
        cleared.put(cleared.value + 1)
        ui.var("book/query").put("")

    hits = list(islice(search(ui.state, query), _HITS_SHOWN + 1))
    rows = [
        button(
            ui,
            f"{ui.say(hit.passage.title)} · {_field_name(ui, hit.passage.path)}",
            _turns(ui, "book/hit", str(hit.passage.path)),
            look="row",
            detail=hit.excerpt,
        )
        for hit in hits[:_HITS_SHOWN]
    ]
    more = ui.t(
        "ほかにもあります。キーワードを足すと絞り込めます。", "There are more. Add a word to narrow them."
    )
    return [
        div(".list")[rows] if rows else hint(ui.t("見つかりませんでした。", "Nothing was found.")),
        len(hits) > _HITS_SHOWN and hint(more),
        button(ui, ui.t("検索をやめる", "End the search"), clear, icon="x", look="quiet"),
    ]


def _field_name(ui: UI[Any], path: Path) -> str:
    return ui.say(specs(type(read(ui.state, path[:-1])))[str(path[-1])].label)


def _folding(ui: UI[Any], entry_id: str, title: Param, detail: Param, body: Callable[[], Node]) -> Node:
    """One entry of a list is open at a time."""
    is_open = ui.var("book/open").value == entry_id
    flip = _turns(ui, "book/open", "" if is_open else entry_id)
    icon = "chevron-down" if is_open else "chevron-right"
    head = button(ui, title, flip, look="row", icon=icon, detail=detail, pressed=is_open)
    return section(".stack.book-entry")[head, body()] if is_open else head


def _takers(ui: UI[Any]) -> dict[str, Param]:
    return {PLAYERS: ui.t("全員", "Everyone"), **{pc.id: pc.title for pc in ui.state.pcs}}


def _handouts(ui: UI[Any]) -> Node:
    def entry(handout: Handout) -> Node:
        shares = ((name, share_of(ui.state, handout.id, to)) for to, name in _takers(ui).items())
        holders = tuple(
            ui.t("{who}（秘密も）", "{who} (with the secret)", who=name) if share == "both" else name
            for name, share in shares
            if share != "none"
        )
        detail = holders or ui.t("未配布", "Not dealt")
        return _folding(ui, handout.id, handout.title, detail, partial(_handout, ui, handout))

    return div(".list")[[entry(handout) for handout in ui.state.book.handouts]]


def _handout(ui: UI[Any], handout: Handout) -> Node:
    # A secret that is written later goes to nobody until the GM deals it.
    shares: dict[Share, Param] = {"none": ui.t("なし", "None"), "public": ui.t("公開情報", "Public side")}
    if handout.secret or any(deal.secret for deal in ui.state.deals if deal.handout == handout.id):
        shares["both"] = ui.t("秘密も", "Both sides")

    def row(to: str, name: str) -> Node:
        held = share_of(ui.state, handout.id, to)

        def deal(share: Share) -> Action:
            return (lambda: None) if share == held else DealHandout(handout.id, to, share)

        return div(".book-deal")[span[name], choices(ui, name, shares, held, deal)]

    sides = [
        div(class_=f"book-side {field}")[
            span(".hint")[ui.say(specs(Handout)[field].label)], live_text(ui, f"{handout.id}/{field}", text)
        ]
        for field in ("text", "secret", "notes")
        if (text := getattr(handout, field))
    ]
    return [
        illustration(ui, handout.picture, handout.title),
        sides,
        div(".list")[[row(to, ui.say(name)) for to, name in _takers(ui).items()]],
        qr_button(ui, Paper(HANDOUTS, handout.title, handout.text, handout.secret)),
    ]


def _sheets(ui: UI[Any]) -> Node:
    def entry(sheet: Character) -> Node:
        present = len(copies_of(ui.state, sheet.id))
        title = ui.say(sheet.full_title) + (f" ×{sheet.copies}" if sheet.copies > 1 else "")
        detail = ui.t("卓に{n}体", "At the table: {n}", n=present) if present else ""
        row = _folding(ui, sheet.id, title, detail, partial(_sheet, ui, sheet))
        if ui.var("book/open").value == sheet.id:
            return row
        name = ui.t("{who}を卓に出す", "Bring on {who}", who=sheet.full_title)
        bring = BringOn(sheet.id, sheet.hidden)
        return div(".joined")[row, icon_button(ui, "user-plus", name, bring, look="plain")]

    return div(".list")[[entry(sheet) for sheet in ui.state.book_sheets]]


def _sheet(ui: UI[Any], sheet: Character) -> Node:
    from takumori_ui.book.npc_sheet import NpcSheetUI

    return [
        sheet.hidden and div[badge(ui.t("伏せて登場", "Comes on hidden"), icon="eye-off")],
        div(".person.summary")[div[sheet_of(ui).summary(NpcSheetUI(ui, sheet.id), sheet)]],
        live_text(ui, sheet.id, sheet.notes),
        div(".grid.two")[
            button(ui, ui.t("卓に出す", "Bring on"), BringOn(sheet.id), icon="user-plus", look="primary"),
            button(ui, ui.t("伏せて出す", "Bring on hidden"), BringOn(sheet.id, hidden=True), icon="eye-off"),
            sheet.copies > 1
            and button(
                ui, ui.t("1体だけ出す", "Bring on one"), BringOn(sheet.id, sheet.hidden, 1), icon="plus"
            ),
            button(
                ui, ui.t("シート", "Sheet"), partial(ui.go, "scenario", "sheets", sheet.id), icon="pencil"
            ),
        ],
    ]
