"""The roster, and the frame around each game's sheet: `#/characters/ID`, `/make`, `/edit` and `/print`."""

from collections import Counter
from typing import Any

from takumori.engine.character import SIDES, Character
from takumori.engine.edits import Edit
from takumori.engine.roster import AddCharacter, CopyCharacter, RemoveCharacter
from takumori.engine.world import Missing
from takumori_ui.context import UI, href
from takumori_ui.games import screens_of, sheet_of
from takumori_ui.markup import Node, a, article, b, div, h2, span
from takumori_ui.page import Dialog, Page, Redirect
from takumori_ui.widgets.basics import (
    button,
    card,
    done_button,
    empty,
    folded,
    hint,
    icon,
    icon_button,
    link,
    prose,
)
from takumori_ui.widgets.forms import editor
from takumori_ui.widgets.people import add_npc_buttons, status_badges
from takumori_ui.widgets.pictures import picture_field, portrait, portrait_button


def page(ui: UI[Any]) -> Page:
    if not ui.route and ui.at_home:
        raise Redirect("characters", ui.state.own_character.id)
    if not ui.route:
        return _roster(ui)
    character = ui.state.get(ui.route[0])
    if character.veiled:
        raise Missing
    view = ui.route[1] if len(ui.route) > 1 else ""
    if view == "print":
        return _printed(ui, character)
    if view == "make" and _may_edit(ui, character):
        if guide := screens_of(ui.game.id).making:
            return guide(ui, character)
        raise Redirect("characters", character.id, "edit")
    return _edit(ui, character) if view == "edit" and _may_edit(ui, character) else _play(ui, character)


def _may_edit(ui: UI[Any], character: Character) -> bool:
    return ui.allows(Edit(("characters", character.id, "name"), ""))


def _roster(ui: UI[Any]) -> Page:
    title = ui.t("キャラクター", "Characters")

    def create() -> None:
        def edit_it() -> None:
            ui.go("characters", ui.orders.made[0], "make")

        ui.do(AddCharacter(ui.game.character()), edit_it)

    def sample() -> None:
        from takumori_ui.screens.welcome import open_sample

        open_sample(ui, ui.game.id)

    new = ui.gm and button(ui, ui.t("PCを作る", "New PC"), create, look="primary", icon="user-plus")
    dock = ui.gm and [link(ui.t("取り込む", "Import"), href("import"), icon="download"), new]
    asked = ui.gm and screens_of(ui.game.id).guidelines(ui)
    pcs = [_row(ui, c) for c in ui.state.characters if c.is_pc]
    npcs = [_row(ui, c) for c in ui.state.characters if not c.is_pc]
    nobody = ui.t(
        "まだ誰もいません。PCを選ぶか、作るか、シートサイトから取り込みましょう。",
        "Nobody is here yet. Pick a PC, make one, or import one from a sheet site.",
    )
    if not (ui.state.characters or ui.gm):
        return Page(title, empty("users", ui.t("まだ誰もいません。", "Nobody is here yet.")))
    more = ui.gm and button(
        ui, ui.t("作成済みPCを追加", "Add ready-made PCs"), ui.opens(_ready_made_dialog), icon="users"
    )
    body = [
        not ui.state.characters and hint(nobody),
        div(".columns")[
            card("PC", div(".list")[pcs], ui.gm and _namesakes(ui), more)
            if pcs
            else ui.gm and _ready_made(ui),
            (npcs or ui.gm)
            and card(
                ui.t("NPC・エネミー", "NPCs and enemies"), npcs and div(".list")[npcs], add_npc_buttons(ui)
            ),
        ],
        not ui.state.characters and button(ui, ui.t("サンプル卓を開く", "Open a sample table"), sample),
    ]
    return Page(title, [body, asked], dock)


def _namesakes(ui: UI[Any]) -> Node:
    names = Counter(pc.name for pc in ui.state.pcs if pc.name)
    if (first := next((pc for pc in ui.state.pcs if names[pc.name] > 1), None)) is None:
        return None
    from takumori_ui.screens import doubles

    text = ui.t("{who}が重複していたら、まとめる", "Merge {who}, if doubled", who=first.full_title)
    return button(ui, text, ui.opens(doubles.dialog, first.id), icon="merge", testid="doubles")


def _ready_made(ui: UI[Any]) -> Node:
    from takumori.scenario.ready_made import on_offer
    from takumori_ui.widgets.ready_made import ready_made_card

    return ready_made_card(ui, on_offer(ui.state, to_gm=True), ui.do)


def _ready_made_dialog(ui: UI[Any]) -> Dialog:
    return Dialog(ui.t("PCを追加", "Add PCs"), _ready_made(ui), done_button(ui))


def _row(ui: UI[Any], character: Character) -> Node:
    about = character.player if character.is_pc else ui.say(SIDES[character.side])
    name = span(".who")[
        b[ui.say(character.full_title)], " ", about and span(".hint")[about], status_badges(ui, character)
    ]
    if character.veiled:
        return div(".person")[portrait_button(ui, character), name]
    return a(".person.summary", href=href("characters", character.id))[
        div[div(".pictured")[portrait(character), name], sheet_of(ui).summary(ui, character)],
        icon("chevron-right"),
    ]


def _play(ui: UI[Any], character: Character) -> Page:
    from takumori_ui.roller.palette import palette_card

    others = [c for c in ui.state.characters if c.is_pc == character.is_pc and not c.veiled]
    switcher = (
        len(others) > 1
        and div(".chips.scroll")[
            [
                a(
                    ".button.chip",
                    href=href("characters", c.id),
                    aria_current="page" if c is character else None,
                )[ui.say(c.title)]
                for c in others[:12]
            ]
        ]
    )
    edit = _may_edit(ui, character) and link(
        ui.t("編集", "Edit"), href("characters", character.id, "edit"), icon="pencil"
    )
    more = icon_button(ui, "ellipsis", ui.t("その他の操作", "More"), ui.opens(_tools, character.id))
    body = [
        div(".pictured")[portrait_button(ui, character), switcher] if character.picture else switcher,
        character.name_reading and hint(character.name_reading),
        sheet_of(ui).play(ui, character),
        character.palette and palette_card(ui, character),
        character.notes and card(ui.t("メモ", "Notes"), prose(character.notes)),
        character.is_pc
        and link(ui.t("経歴", "History"), href("campaign", "of", character.id), icon="history", look="row"),
    ]
    dock = sheet_of(ui).dock(ui, character)
    return Page(
        ui.say(character.full_title),
        body,
        dock,
        back=href("mine" if ui.at_home else "characters"),
        tools=[edit, more],
    )


def _edit(ui: UI[Any], character: Character) -> Page:
    form = editor(ui, "characters", character.id)
    # An NPC's side, and whether it is hidden, are among the first things that its GM decides.
    first = ["name"] if character.is_pc and not character.hidden else ["name", "side", "hidden"]
    rest = [
        "short_name",
        *["player"] * character.is_pc,
        *["side"] * ("side" not in first and character is not ui.state.own_character),
    ]
    palette_help = ui.t(
        "1行に1コマンド。{名前} でシートの値、//名前=値 で変数、:HP-3 で増減、### で見出し。",
        "One command a line. {name} reads the sheet, //name=value defines a variable, :HP-3 changes a resource, ### is a heading.",
    )
    body = [
        card("", form.fields(*first)),
        sheet_of(ui).edit(ui, character),
        card("", form.field("notes"), picture_field(ui, "characters", character.id)),
        card(
            "",
            folded(
                ui.t("呼び名・チャットパレットなど", "Short name, chat palette and more"),
                form.fields(*rest, "palette"),
                hint(palette_help),
            ),
        ),
    ]
    done = link(ui.t("完了", "Done"), href("characters", character.id), icon="check", look="primary")
    named = ui.t("{who}のシートを編集", "Edit {who}", who=character.title)
    title = named if character.name else ui.t("新しいシート", "A new sheet")
    return Page(title, body, done, back=href("characters", character.id))


def _printed(ui: UI[Any], character: Character) -> Page:
    paper = article(".paper")[
        h2[
            character.name or ui.say(character.title),
            " ",
            character.player and span(".hint")[f"PL: {character.player}"],
        ],
        portrait(character),
        sheet_of(ui).printed(ui, character),
        character.notes and card(ui.t("メモ", "Notes"), prose(character.notes)),
    ]
    dock = button(ui, ui.t("印刷", "Print"), ui.platform.print, icon="printer", look="primary")
    return Page(ui.t("印刷", "Print"), paper, dock, back=href("characters", character.id))


def _tools(ui: UI[Any], who: str) -> Dialog:
    from takumori_ui.exchange.export import export_dialog
    from takumori_ui.screens import doubles
    from takumori_ui.widgets.tracker import npc_tools

    character = ui.state.get(who)
    tools = [
        button(ui, ui.t("書き出す", "Export"), ui.opens(export_dialog, who), icon="share-2"),
        button(ui, ui.t("印刷", "Print"), lambda: ui.go("characters", who, "print"), icon="printer"),
    ]
    if character is ui.state.own_character:  # My characters has the rest.
        return Dialog(ui.say(character.full_title), div(".grid.two")[tools])
    if character.is_pc and ui.gm and len(ui.state.pcs) > 1:
        merge = ui.t("重複をまとめる", "Merge with a double")
        tools.append(button(ui, merge, ui.opens(doubles.dialog, who), icon="merge"))
    if character.is_open and ui.gm:
        show = button(ui, ui.t("このPCに見せる", "Show to this PC"), lambda: ui.show_to(who), icon="eye")
        tools.insert(0, show)
    if character.is_pc:
        tools.append(button(ui, ui.t("複製", "Duplicate"), CopyCharacter(who), icon="copy"))
        tools.append(button(ui, ui.t("削除", "Delete"), RemoveCharacter(who), icon="trash-2", look="danger"))
    else:
        tools.append(npc_tools(ui, character))
    return Dialog(ui.say(character.full_title), div(".grid.two")[tools])
