"""The import box: paste or pick anything, see what was understood, and only then store it."""

from collections.abc import Sequence
from typing import Any

from htpy import Node, details, div, label, li, p, span, summary, textarea, ul

from takumori.base.errors import Error
from takumori.base.text import Param, Text
from takumori.dice.palette import key_of
from takumori.exchange.characters import Imported, game_of, import_character
from takumori.exchange.parcels import Handout
from takumori.exchange.piece import Piece
from takumori.exchange.reading import Arrival, Native, Scenario, read_anything
from takumori.games.notes import WriteNote
from takumori.games.registry import NAMES
from takumori.games.roster import TakeIn
from takumori.table.table import Table
from takumori_ui.context import UI, href
from takumori_ui.games import sheet_of
from takumori_ui.page import Page
from takumori_ui.screens.backups import adopt_all
from takumori_ui.screens.welcome import start_table
from takumori_ui.widgets.basics import button, callout, card, choices, file_button, hint, prose

_JOB = "import"


class _Box:
    """What is in the box. It is kept out of storage, since nothing is stored before the user agrees."""

    def __init__(self) -> None:
        self.text = ""
        self.link = ""
        self.arrivals: list[Arrival] = []
        self.fault: Text | None = None
        self.targets: dict[int, str] = {}
        """By position: the id of the character to update, `new` or `skip`."""

    def read(self, data: bytes | str) -> None:
        self.arrivals, self.fault, self.targets = [], None, {}
        try:
            self.arrivals = read_anything(data)
        except Error as error:
            self.fault = error.text


def page(ui: UI[Any]) -> Page:
    box: _Box = ui.stage.jobs.setdefault(_JOB, _Box())
    if ui.route and box.link != ui.route[0]:
        box.link = ui.route[0]
        box.read(f"#/import/{box.link}")
    body, action = _preview(ui, box) if box.arrivals else _entry(ui, box)
    again = bool(box.arrivals) and button(ui, ui.t("やめる", "Cancel"), lambda: _cancel(ui, box))
    return Page(
        ui.t("取り込む", "Import"), div(".narrow.stack")[body], [again, action], back=href("characters")
    )


def _cancel(ui: UI[Any], box: _Box) -> None:
    box.arrivals, box.link = [], ""
    ui.go("import")


def _leave(ui: UI[Any], *route: str) -> None:
    ui.stage.jobs.pop(_JOB, None)
    ui.go(*route)


def _entry(ui: UI[Any], box: _Box) -> tuple[Node, Node]:
    def typed(text: str) -> None:
        box.text = text

    formats = ui.t(
        "ココフォリアの駒（いあきゃら、Charaeno、ゆとシートなどの出力）、キャラクター保管所のテキストとJSON、ユドナリウムのzipとXML、"
        "チャットパレット、卓守のリンクとファイルを読めます。",
        "It reads Cocofolia pieces (which most sheet sites export), Character Hokanjo’s text and JSON, "
        "Udonarium’s zip and XML, chat palettes, and Takumori’s links and files.",
    )
    body = card(
        "",
        box.fault
        and div(data_testid="import-fault", role="alert")[
            callout(ui.say(box.fault), "bad", icon="triangle-alert")
        ],
        div(".field")[
            label(for_="pasted")[ui.t("ここに貼り付け", "Paste here")],
            textarea(
                "#pasted.pasted",
                rows=7,
                spellcheck="false",
                data_change=ui.on(typed),
                data_testid="import-text",
            )["\n" + box.text],
        ],
        file_button(
            ui, ui.t("ファイルを選ぶ", "Choose a file"), lambda _, data: box.read(data), testid="import-file"
        ),
        hint(formats),
    )
    return body, button(
        ui, ui.t("内容を確認", "Preview"), lambda: box.read(box.text), look="primary", testid="import-preview"
    )


def _preview(ui: UI[Any], box: _Box) -> tuple[Node, Node]:
    match box.arrivals[0]:
        case Handout() as handout:
            return _handout(ui, handout)
        case Scenario() as scenario:
            return _scenario(ui, scenario)
        case Table():
            return _tables(ui, [each for each in box.arrivals if isinstance(each, Table)])
        case _:
            return _characters(ui, box, [each for each in box.arrivals if isinstance(each, Piece | Native)])


def _confirm(ui: UI[Any], text: str, action: Any, refusal: Text | None = None) -> Node:
    return button(ui, text, action, look="primary", icon="check", testid="import-confirm", refusal=refusal)


def _handout(ui: UI[Any], handout: Handout) -> tuple[Node, Node]:
    note = WriteNote(f"{handout.title}\n{handout.text}", secret=True)
    keep = _confirm(ui, ui.t("ログに保存", "Keep in the log"), lambda: ui.do(note, lambda: _leave(ui, "log")))
    return card(handout.title, prose(handout.text)), keep


def _tables(ui: UI[Any], tables: list[Table]) -> tuple[Node, Node]:
    def adopt() -> None:
        adopt_all(ui, tables)
        _leave(ui, "tables")

    rows = [
        li[
            ui.t(
                "{name}（{game}、{people}人、ログ{entries}件）",
                "{name} ({game}; characters: {people}; log entries: {entries})",
                name=table.name,
                game=NAMES.get(table.game.id, Text("ダイスだけ", "dice only")),
                people=len(table.state.characters),
                entries=len(table.log.recent),
            )
        ]
        for table in tables
    ]
    body = card(
        ui.t("バックアップ", "A backup"),
        ul[rows],
        hint(ui.t("いまある卓は上書きしません。", "No present table is overwritten.")),
    )
    return body, _confirm(ui, ui.t("卓を追加", "Add the tables"), adopt)


def _scenario(ui: UI[Any], scenario: Scenario) -> tuple[Node, Node]:
    from takumori.exchange.scenarios import scenario_command

    try:
        title, command = scenario_command(scenario)
    except Error as error:
        return callout(ui.say(error.text), "bad", icon="triangle-alert"), None
    here = scenario.game == ui.game.id

    def load() -> None:
        if not here:
            start_table(ui, scenario.game)
        ui.do(command, lambda: _leave(ui, "session"))

    effect = (
        ui.t(
            "この卓のシナリオと入れ替えます。取り消しで戻せます。",
            "It replaces this table’s scenario. Undo brings that back.",
        )
        if here
        else ui.t(
            "{game}の新しい卓を作ります。", "It starts a new table of {game}.", game=NAMES[scenario.game]
        )
    )
    body = card(ui.t("シナリオ：{title}", "Scenario: {title}", title=title), p[effect])
    return body, _confirm(ui, ui.t("読み込む", "Load it"), load, ui.refusal(command) if here else None)


def _characters(ui: UI[Any], box: _Box, arrivals: list[Piece | Native]) -> tuple[Node, Node]:
    theirs = next(filter(None, map(game_of, arrivals)), "")
    chosen = ui.var("import game", next(iter(NAMES)))
    game_id = ui.game.id or theirs or chosen.value
    cards: list[Node] = []
    characters = []
    for position, arrival in enumerate(arrivals):
        name = arrival.character.name if isinstance(arrival, Native) else arrival.name
        # A piece with no name, such as a bare palette, may be meant for anyone.
        present = [c for c in ui.state.characters if not name or _same_name(c.name, name)]
        target = box.targets.get(position, present[0].id if name and present else "new")
        try:
            imported = import_character(arrival, game_id, ui.state.find(target))
        except Error as error:
            cards.append(
                div(data_testid="import-fault", role="alert")[
                    callout(ui.say(error.text), "bad", icon="triangle-alert")
                ]
            )
            continue
        options: dict[str, Param] = {c.id: ui.t("{who}を更新", "Update {who}", who=c.title) for c in present}
        options["new"] = ui.t("新しく追加", "Add as new")
        if len(arrivals) > 1:
            options["skip"] = ui.t("取り込まない", "Skip")
        pick = len(options) > 1 and choices(
            ui,
            ui.t("取り込み方", "How to import"),
            options,
            target,
            lambda key, at=position: lambda: box.targets.update({at: key}),  # type: ignore[misc]
        )
        cards.append(_character_card(ui, imported, pick, full=len(arrivals) == 1))
        characters += [imported.character] * (target != "skip")

    def take() -> None:
        if not ui.game.id:
            start_table(ui, game_id)
        ui.do(TakeIn(tuple(characters)), lambda: _leave(ui, "characters"))

    def switch() -> None:
        start_table(ui, theirs)
        ui.go("import")

    if not characters:
        other = theirs not in ("", game_id)
        return cards, other and button(
            ui, ui.t("{game}の卓を作る", "Start a table of {game}", game=NAMES[theirs]), switch
        )
    lead: Node = None
    if not ui.game.id:
        lead = [
            callout(
                ui.t(
                    "{game}の新しい卓に取り込みます。",
                    "It goes into a new table of {game}.",
                    game=NAMES[game_id],
                )
            ),
            not theirs and choices(ui, ui.t("ゲーム", "Game"), NAMES, game_id, chosen.set),
        ]
    return [lead, cards], _confirm(ui, ui.t("取り込む", "Import"), take)


def _same_name(one: str, other: str) -> bool:
    """Sites add a reading in brackets, and people space names differently."""
    first, second = ("".join(key_of(name).partition("(")[0].split()) for name in (one, other))
    return first == second


def _character_card(ui: UI[Any], imported: Imported, pick: Node, *, full: bool) -> Node:
    understood, guessed, left = imported.report

    def listed(title: str, items: Sequence[Param]) -> Node:
        return (
            bool(items)
            and details(open=full)[
                summary[f"{title} ({len(items)})"], ul(".small")[[li[ui.say(item)] for item in items]]
            ]
        )

    known = (
        bool(understood)
        and details(open=full)[
            summary[f"{ui.t('読み取れたもの', 'Understood')} ({len(understood)})"],
            p(".parts")[[span[ui.say(item), " "] for item in understood]],
        ]
    )
    return card(
        ui.say(imported.character.title),
        hint(ui.t("形式：{source}", "Read as {source}", source=imported.source)),
        bool(ui.game.id) and sheet_of(ui).summary(ui, imported.character),
        pick,
        listed(ui.t("推測したもの", "Guessed"), guessed),
        listed(ui.t("対応する欄がないもの", "No field for these"), left),
        known,
    )
