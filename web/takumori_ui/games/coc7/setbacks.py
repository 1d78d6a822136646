"""What a failure offers: the push, and the 幸運 that would turn it."""

from takumori.games.coc7.sheet.character import Investigator
from takumori.games.coc7.sheet.second_chances import LetStand, Push, SpendLuck
from takumori.games.coc7.sheet.setbacks import setback_of
from takumori.games.coc7.state import Setback, State
from takumori.table.log import LogEntry
from takumori_ui.context import UI
from takumori_ui.markup import Node, b, div
from takumori_ui.widgets.basics import button, icon_button


def _is_in(setback: Setback, entry: LogEntry | None) -> bool:
    rolls = (
        (e.roll for e in entry.events if e.who[:1] == (setback.who,)) if entry and not entry.undone else ()
    )
    return any(
        roll and roll.total == setback.face and roll.command == setback.check.command for roll in rolls
    )


def _buttons(ui: UI[State], setback: Setback) -> Node:
    who, left = setback.who, ui.state.get(setback.who).luck
    push = setback.may_push and button(
        ui,
        ui.t("プッシュ", "Push"),
        Push(who),
        detail=ui.t("失敗すると代償", "Failing has a cost"),
        chance=setback.check.chance(),
        testid="push",
    )
    buy = bool(setback.price) and button(
        ui,
        ui.t("幸運を{n}消費", "Spend {n} Luck", n=setback.price),
        SpendLuck(who),
        detail=f"{left} → {left - setback.price}",
        testid="spend-luck",
    )
    return div(".actions.second-chances")[push, buy]


def offers(ui: UI[State], entry: LogEntry) -> Node:
    """Under a result. Where several rolled, each is named."""
    named = len({event.who[0] for event in entry.events if event.roll and event.who}) > 1
    return [
        div(".offers")[named and b[ui.say(ui.state.get(each.who).title)], _buttons(ui, each)]
        for each in ui.state.setbacks
        if _is_in(each, entry) and ui.plays(each.who)
    ]


def brief_offers(ui: UI[State], entry: LogEntry, who: str) -> Node:
    setback = setback_of(ui.state, who)
    if setback is None or not _is_in(setback, entry) or not ui.plays(who):
        return None
    push = setback.may_push and button(
        ui, ui.t("プッシュ", "Push"), Push(who), chance=setback.check.chance(), explain=False, testid="push"
    )
    price = ui.t("幸運 −{n}", "Luck −{n}", n=setback.price)
    left = ui.t("残り{n}", "{n} left", n=ui.state.get(who).luck - setback.price)
    buy = bool(setback.price) and button(
        ui, price, SpendLuck(who), detail=left, explain=False, testid="spend-luck"
    )
    return [push, buy]


def still_open(ui: UI[State], character: Investigator) -> Node:
    """In a dock, once the tray has moved on, as it does with anyone else's roll."""
    setback = setback_of(ui.state, character.id)
    if setback is None or not ui.plays(character.id) or _is_in(setback, ui.feedback.result):
        return None
    what = ui.t(
        "{who}：〈{skill}〉の出目{face}",
        "{who}: {face} on {skill}",
        who=character.title,
        skill=ui.state.skills.label(setback.skill),
        face=setback.face,
    )
    stand = icon_button(ui, "x", ui.t("この結果のままにする", "Let it stand"), LetStand(character.id))
    return div(".stack.setback", data_testid="setback")[div(".spread")[b[what], stand], _buttons(ui, setback)]
