"""The import box's preview of characters: who is new, who is updated, and what was understood."""

from collections.abc import Sequence
from functools import partial
from typing import Any, NamedTuple

from takumori.base.errors import Error
from takumori.base.records import replace
from takumori.base.text import Param, Text
from takumori.copies.commands import MeetCopy
from takumori.copies.finding import may_be_one, only_for
from takumori.copies.meeting import Meeting
from takumori.engine.character import SIDES, Character
from takumori.engine.registry import NAMES
from takumori.engine.roster import ImportCharacters
from takumori.exchange.characters import Imported, changes, games_of, import_character, is_importable
from takumori.exchange.papers import keep_papers
from takumori.exchange.piece import Piece
from takumori.exchange.reading import OwnCharacter
from takumori_ui.context import UI
from takumori_ui.exchange import own_character
from takumori_ui.exchange.box import ImportBox, leave
from takumori_ui.games import sheet_of
from takumori_ui.markup import Node, b, details, div, li, p, span, summary, ul
from takumori_ui.own.adding import add_own
from takumori_ui.screens.welcome import start_table
from takumori_ui.widgets.basics import button, callout, card, choices, hint
from takumori_ui.widgets.meeting import THIS_PHONE, THIS_TABLE, review
from takumori_ui.widgets.pasting import confirm_button, fault_line, other_tables


class _Choice(NamedTuple):
    card: Node
    character: Any = None
    """None if it is skipped."""
    meeting: MeetCopy | None = None
    """In place of an update, where it is a whole copy of a PC."""


def preview(ui: UI[Any], box: ImportBox, arrivals: list[Piece | OwnCharacter]) -> tuple[Node, Node]:
    table_game = "" if box.is_mine else ui.table_game
    # One sheet that shows its edition speaks for those beside it that do not.
    games = min(filter(None, (games_of(each, table_game) for each in arrivals)), key=len, default=())
    chosen, options = ui.var("import game", ui.game.id), {each: NAMES[each] for each in games or NAMES}
    theirs = next(each for each in (chosen.value, ui.game.id, *options) if each in options)
    which = len(options) > 1 and choices(
        ui, ui.t("ゲーム", "Game"), options, theirs, chosen.set, look="chips"
    )
    game_id = table_game or theirs
    first = arrivals[0]
    if not table_game and isinstance(first, OwnCharacter) and (held := ui.own.find(game_id, first.character)):
        return own_character.preview(ui, held, first)
    here = ui.state.characters if table_game or (ui.at_home and ui.game.id == game_id) else ()
    made: list[_Choice] = []
    for position, arrival in enumerate(arrivals):
        taken = {each.character.id for each in made if each.character}
        try:
            made.append(_one(ui, box, position, arrival, game_id, [c for c in here if c.id not in taken]))
        except Error as error:
            made.append(_Choice(fault_line(ui, error.text)))
    cards, characters = [each.card for each in made], [each.character for each in made if each.character]
    updates = all(each.id for each in characters)
    # One PC and no table: a player, who wants the sheet and need not hear of tables.
    is_mine = not (table_game or updates) and len(characters) == 1 and characters[0].is_pc
    command = made[0].meeting or ImportCharacters(tuple(characters))

    def take() -> None:
        if isinstance(first, OwnCharacter) and not table_game:
            keep_papers(ui.storage, first.papers, ui.now)
        if is_mine:
            add_own(ui, game_id, characters[0])
            leave(ui, *(("mine",) if ui.own.namesakes() else ui.stage.route))
            return
        if not (table_game or any(each.id for each in characters)):
            start_table(ui, game_id)
        ui.do(command, lambda: leave(ui, "characters"))

    def switch() -> None:
        box.is_mine = False
        start_table(ui, theirs)
        ui.go("import")

    mine = button(
        ui,
        ui.t("マイキャラクターに追加", "Add to My characters"),
        partial(setattr, box, "is_mine", True),
        icon="user",
    )
    may_be_mine = bool(table_game) and len(arrivals) == 1
    if not characters:
        if not games or game_id in games or not any(is_importable(each, theirs) for each in arrivals):
            return cards, None
        start = button(ui, ui.t("{game}の卓を作る", "Start a table of {game}", game=NAMES[theirs]), switch)
        return [cards, which, may_be_mine and mine, other_tables(ui, theirs)], start
    lead = not (table_game or updates) and [
        callout(
            ui.t(
                "{game}のキャラクターとして取り込みます。",
                "It is imported as a character of {game}.",
                game=NAMES[game_id],
            )
        ),
        which,
        not box.is_mine and other_tables(ui, game_id),
    ]
    as_gm = ui.t("GMとして、新しい卓に取り込む", "As the GM, into a new table")
    other = [
        is_mine and button(ui, as_gm, switch, icon="library", testid="import-to-table"),
        may_be_mine and characters[0].is_pc and mine,
    ]
    verb = ui.t("更新する", "Update") if updates else ui.t("取り込む", "Import")
    return [lead, cards, other], confirm_button(ui, verb, take, ui.refusal(command))


def _one(
    ui: UI[Any], box: ImportBox, position: int, arrival: Piece | OwnCharacter, game_id: str, here: list[Any]
) -> _Choice:
    """`here` are those whom it could update."""
    sheet = arrival.character if isinstance(arrival, OwnCharacter) else Character(name=arrival.name)
    # A piece with no name, such as a bare palette, may be meant for anyone.
    present = [c for c in here if c.lineage.is_one_with(sheet.lineage)] or [
        c for c in here if not sheet.name or may_be_one(c, sheet)
    ]
    options: dict[str, Param] = {c.id: ui.t("{who}を更新", "Update {who}", who=c.full_title) for c in present}
    options |= {side: ui.t("新しい{side}", "New {side}", side=text) for side, text in SIDES.items()}
    if len(box.arrivals) > 1:
        options["skip"] = ui.t("取り込まない", "Skip")
    target = box.targets.get(position, "")
    if target not in options:
        target = present[0].id if present and (sheet.name or sheet.lineage.ids) else ""
    old = ui.state.find(target)
    imported = import_character(arrival, game_id, old)
    character, meeting = imported.character, None
    if target in SIDES:
        character = replace(character, side=target, hidden=character.hidden and target != "pc")
    pick = choices(
        ui,
        ui.t("取り込み方", "How to import"),
        options,
        target or character.side,
        lambda key: partial(box.targets.update, {position: key}),
    )
    is_whole = isinstance(arrival, OwnCharacter)
    if old and old.is_pc and isinstance(arrival, OwnCharacter) and arrival.doubts is None:
        copy = only_for(ui.state, old.id, sheet)
        here_is = THIS_PHONE if ui.at_home else THIS_TABLE
        shown = review(ui, game_id, Meeting(old, copy), here_is, own_character.THE_FILE)
        changed: Node = div(data_testid="import-changes")[shown.body]
        meeting = MeetCopy(old.id, copy, shown.answers)
    else:
        changed = old and _changes(ui, changes(old, character, game_id), whole=is_whole)
    full, is_here = len(box.arrivals) == 1 and not meeting, game_id == ui.game.id and not meeting
    made = _character_card(
        ui, imported, [is_here and sheet_of(ui).summary(ui, character), pick, changed], full=full
    )
    return _Choice(made, None if target == "skip" else character, meeting)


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
            summary[f"{ui.t('取り込む内容', 'What is imported')} ({len(understood)})"],
            p(".parts")[[span[ui.say(item), " "] for item in understood]],
        ]
    )
    return card(
        ui.say(imported.character.full_title),
        hint(ui.t("形式：{source}", "Read as {source}", source=imported.source)),
        pick,
        listed(ui.t("推測したもの", "Guessed"), guessed),
        listed(ui.t("対応する欄がないもの", "No field for these"), left),
        known,
    )
