"""The import box's preview of characters: who is new, who is updated, and what was understood."""

from collections.abc import Sequence
from functools import partial
from typing import Any

from takumori.base.errors import Error
from takumori.base.records import replace
from takumori.base.text import Param, Text
from takumori.dice.palette import key_of
from takumori.engine.character import SIDES
from takumori.engine.registry import NAMES
from takumori.engine.roster import ImportCharacters
from takumori.exchange.characters import Imported, changes, game_of, import_character, is_importable
from takumori.exchange.piece import Piece
from takumori.exchange.reading import OwnCharacter
from takumori_ui.context import UI
from takumori_ui.exchange.box import ImportBox, leave
from takumori_ui.games import sheet_of
from takumori_ui.markup import Node, b, details, div, li, p, span, summary, ul
from takumori_ui.screens.welcome import start_table
from takumori_ui.widgets.basics import button, callout, card, choices, hint
from takumori_ui.widgets.pasting import confirm_button, fault_line, other_tables


def preview(ui: UI[Any], box: ImportBox, arrivals: list[Piece | OwnCharacter]) -> tuple[Node, Node]:
    theirs = next(filter(None, map(game_of, arrivals)), "")
    chosen = ui.var("import game", next(iter(NAMES)))
    game_id = ui.game.id or theirs or chosen.value
    cards: list[Node] = []
    characters: list[Any] = []
    for position, arrival in enumerate(arrivals):
        try:
            shown, character = _one(ui, box, position, arrival, game_id, {each.id for each in characters})
        except Error as error:
            shown, character = fault_line(ui, error.text), None
        cards.append(shown)
        characters += [character] if character else []

    def take() -> None:
        # One PC and no table yet: a player, who wants the sheet and need not hear of tables.
        alone = not ui.game.id and len(characters) == 1 and characters[0].is_pc
        if not ui.game.id:
            start_table(ui, game_id, ui.t("マイキャラクター", "My characters") if alone else "")
        ui.do(
            ImportCharacters(tuple(characters)),
            lambda: leave(ui, "characters", *(ui.orders.made[:1] if alone else ())),
        )

    def switch() -> None:
        start_table(ui, theirs)
        ui.go("import")

    if not characters:
        if theirs in ("", game_id) or not any(is_importable(each, theirs) for each in arrivals):
            return cards, None
        start = button(ui, ui.t("{game}の卓を作る", "Start a table of {game}", game=NAMES[theirs]), switch)
        return [cards, other_tables(ui, theirs)], start
    lead = not ui.game.id and [
        callout(
            ui.t(
                "{game}のキャラクターとして取り込みます。",
                "It is read as a character of {game}.",
                game=NAMES[game_id],
            )
        ),
        not theirs and choices(ui, ui.t("ゲーム", "Game"), NAMES, game_id, chosen.set),
        other_tables(ui, game_id),
    ]
    verb = ui.t("更新する", "Update") if all(each.id for each in characters) else ui.t("取り込む", "Import")
    return [lead, cards], confirm_button(ui, verb, take)


def _one(
    ui: UI[Any], box: ImportBox, position: int, arrival: Piece | OwnCharacter, game_id: str, taken: set[str]
) -> tuple[Node, Any]:
    """A character's card, and the character unless it is skipped. `taken` are those already being updated."""
    name = arrival.character.name if isinstance(arrival, OwnCharacter) else arrival.name
    # A piece with no name, such as a bare palette, may be meant for anyone.
    present = [c for c in ui.state.characters if c.id not in taken and (not name or _same_name(c.name, name))]
    options: dict[str, Param] = {c.id: ui.t("{who}を更新", "Update {who}", who=c.full_title) for c in present}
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
    changed = old and _changes(ui, changes(old, character, game_id), whole=isinstance(arrival, OwnCharacter))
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
    first, second = ("".join(key_of(name).split()) for name in (one, other))
    return first in (second, second.partition("(")[0]) or second == first.partition("(")[0]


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
        ui.say(imported.character.full_title),
        hint(ui.t("形式：{source}", "Read as {source}", source=imported.source)),
        bool(ui.game.id) and sheet_of(ui).summary(ui, imported.character),
        pick,
        listed(ui.t("推測したもの", "Guessed"), guessed),
        listed(ui.t("対応する欄がないもの", "No field for these"), left),
        known,
    )
