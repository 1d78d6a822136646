"""The import box: paste or pick anything, see what was understood, and only then store it."""

from collections.abc import Sequence
from functools import partial
from typing import Any

from htpy import Node, b, details, div, label, li, p, span, summary, textarea, ul

from takumori.base.errors import Error
from takumori.base.records import replace
from takumori.base.text import Param, Text
from takumori.dice.palette import key_of
from takumori.exchange.characters import Imported, changes, game_of, import_character, is_importable
from takumori.exchange.parcels import Handout
from takumori.exchange.piece import Piece
from takumori.exchange.reading import Arrival, Native, Scenario, read_anything
from takumori.games.character import SIDES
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
        """By position: the id of the character to update, a new one's side, or `skip`."""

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
        box.fault and _fault(ui, box.fault),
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
        return _fault(ui, error.text), None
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


def _fault(ui: UI[Any], cause: Text) -> Node:
    return div(data_testid="import-fault", role="alert")[callout(ui.say(cause), "bad", icon="triangle-alert")]


def _characters(ui: UI[Any], box: _Box, arrivals: list[Piece | Native]) -> tuple[Node, Node]:
    theirs = next(filter(None, map(game_of, arrivals)), "")
    chosen = ui.var("import game", next(iter(NAMES)))
    game_id = ui.game.id or theirs or chosen.value
    cards: list[Node] = []
    characters: list[Any] = []
    for position, arrival in enumerate(arrivals):
        try:
            shown, character = _one(ui, box, position, arrival, game_id, {each.id for each in characters})
        except Error as error:
            shown, character = _fault(ui, error.text), None
        cards.append(shown)
        characters += [character] if character else []

    def take() -> None:
        if not ui.game.id:
            start_table(ui, game_id)
        ui.do(TakeIn(tuple(characters)), lambda: _leave(ui, "characters"))

    def switch() -> None:
        start_table(ui, theirs)
        ui.go("import")

    if not characters:
        if theirs in ("", game_id) or not any(is_importable(each, theirs) for each in arrivals):
            return cards, None
        start = button(ui, ui.t("{game}の卓を作る", "Start a table of {game}", game=NAMES[theirs]), switch)
        return [cards, _other_tables(ui, theirs)], start
    lead = not ui.game.id and [
        callout(
            ui.t(
                "{game}の新しい卓に取り込みます。", "It goes into a new table of {game}.", game=NAMES[game_id]
            )
        ),
        not theirs and choices(ui, ui.t("ゲーム", "Game"), NAMES, game_id, chosen.set),
        _other_tables(ui, game_id),
    ]
    verb = ui.t("更新する", "Update") if all(each.id for each in characters) else ui.t("取り込む", "Import")
    return [lead, cards], _confirm(ui, verb, take)


def _other_tables(ui: UI[Any], game_id: str) -> Node:
    """A link arrives at whichever table was open last. Opening another keeps the preview."""
    rows = [
        button(
            ui,
            each.name or ui.t("名前のない卓", "Unnamed table"),
            partial(ui.sitting.open, each.id),
            look="row",
            icon="library",
        )
        for each in ui.sitting.shelf.listings()
        if each.game == game_id and not each.fault
    ]
    return rows and card(ui.t("いまある卓に取り込む", "Into a table that you have"), div(".list")[rows])


def _one(
    ui: UI[Any], box: _Box, position: int, arrival: Piece | Native, game_id: str, taken: set[str]
) -> tuple[Node, Any]:
    """A character's card, and the character unless it is skipped. `taken` are those already being updated."""
    name = arrival.character.name if isinstance(arrival, Native) else arrival.name
    # A piece with no name, such as a bare palette, may be meant for anyone.
    present = [c for c in ui.state.characters if c.id not in taken and (not name or _same_name(c.name, name))]
    options: dict[str, Param] = {c.id: ui.t("{who}を更新", "Update {who}", who=c.title) for c in present}
    options |= {side: ui.t("新しい{side}", "New {side}", side=text) for side, text in SIDES.items()}
    if len(box.arrivals) > 1:
        options["skip"] = ui.t("取り込まない", "Skip")
    target = box.targets.get(position, "")
    if target not in options:
        target = present[0].id if name and present else ""
    old = ui.state.find(target)
    imported = import_character(arrival, game_id, old)
    character = imported.character
    if target in SIDES:
        character = replace(character, side=target, hidden=character.hidden and target != "pc")
    pick = choices(
        ui,
        ui.t("取り込み方", "How to import"),
        options,
        target or character.side,
        lambda key: partial(box.targets.update, {position: key}),
    )
    changed = old and _changes(ui, changes(old, character, game_id), whole=isinstance(arrival, Native))
    shown = _character_card(ui, imported, [pick, changed], full=len(box.arrivals) == 1)
    return shown, None if target == "skip" else character


def _changes(ui: UI[Any], changed: list[Text], *, whole: bool) -> Node:
    heading = (
        ui.t("更新で変わる値", "What the update changes")
        if changed
        else ui.t("数値は変わりません。", "No value changes.")
    )
    return div(".list", data_testid="import-changes")[
        b[heading],
        changed and p(".parts")[[span[ui.say(each), " "] for each in changed]],
        whole
        and hint(
            ui.t(
                "メモや持ち物も含め、シート全体を入れ替えます。",
                "The whole sheet is replaced, notes and belongings too.",
            )
        ),
    ]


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
