"""The last attack in a few lines. The shell's tray would give its three rolls so much room that the damage fell off."""

from markupsafe import Markup

from takumori.dice.result import Roll
from takumori.engine.events import Contribution, Event
from takumori.games.howling import health, settling
from takumori.games.howling.state import State
from takumori.table.log import LogEntry
from takumori_ui.context import UI
from takumori_ui.markup import Node, b, div, html_button, span
from takumori_ui.page import Dialog
from takumori_ui.widgets.basics import icon_button, signed
from takumori_ui.widgets.dice import die
from takumori_ui.widgets.party_result import party_result
from takumori_ui.widgets.results import entry_view, headline

_DICE_SHOWN = 12
_CROWD = 10
"""So many fighters leave a phone room for the end of the report alone."""
_BLOWS = {settling.T.missed.id, health.T.hurt.id, health.T.hurt_veiled.id}
_WORKING = {
    text.id
    for text in (
        settling.T.dodging,
        settling.T.damage,
        settling.T.extra,
        settling.T.extra_veiled,
        settling.T.worked_out,
    )
}
_OF_AN_ATTACK = _BLOWS | _WORKING | {settling.T.attacked.id, health.T.down.id, health.T.died.id}


def report(ui: UI[State]) -> Node:
    """Nothing unless the last action was part of an attack. The tray has a row for each of several targets."""
    entry = ui.feedback.result
    if entry is None or entry.undone or not any(event.text.id in _OF_AN_ATTACK for event in entry.events):
        return None
    if party_result(ui, entry):
        return None

    def dismiss() -> None:
        ui.feedback.result = None

    lines = [_line(ui, event) for event in entry.events if not event.minor]
    crowded = ui.state.fight is not None and len(ui.state.fight.fighters) >= _CROWD
    return div("#report.report.brief" if crowded else "#report.report", data_testid="report")[
        html_button(".bare", type="button", data_tap=ui.tap(ui.opens(_in_full, entry)))[span[lines]],
        icon_button(ui, "x", ui.t("結果を閉じる", "Dismiss the result"), dismiss),
    ]


def terms(ui: UI[State], parts: tuple[Contribution, ...]) -> Node:
    return [span[f"{ui.say(part.source)} {signed(part.amount)} "] for part in parts if part.amount]


def _in_full(ui: UI[State], entry: LogEntry) -> Dialog:
    return Dialog(ui.t("攻撃の内訳", "The attack in full"), entry_view(ui, entry))


def _dice(roll: Roll) -> Markup:
    faces = [
        die(row.sides, face, "" if row.counted is None else "on" if at in row.counted else "off")
        for row in roll.rows
        for at, face in enumerate(row.faces)
    ]
    return Markup(
        f'<span class="dice-row">{" ".join(faces[:_DICE_SHOWN])}{"…" * (len(faces) > _DICE_SHOWN)}</span>'
    )


def _line(ui: UI[State], event: Event) -> Node:
    if roll := event.roll:
        return span(".thrown")[span[ui.say(event.text)], " ", _dice(roll), " ", b[str(roll.total)], " "]
    if event.parts:
        return span(".parts.terms")[terms(ui, event.parts)]
    if (meaning := ui.game.meanings.of([event], ui.state)[0]).moment:
        return headline(meaning, [ui.say(event.text), " "])
    return span(".outcome" if event.text.id in _BLOWS else ".aside")[ui.say(event.text), " "]
