"""After the roll: 加護, money and the GM's adjustment."""

from takumori.base.fields import number
from takumori.base.records import record
from takumori.base.text import Text
from takumori.engine.events import Event
from takumori.engine.meanings import tone_for
from takumori.games.sengensho.attempts import (
    BLESSING_LIMIT,
    Adjust,
    Bless,
    Spend,
    roll_of,
    shortfall,
    shown_parts,
)
from takumori.games.sengensho.character import Hero
from takumori.games.sengensho.state import Attempt, State
from takumori.games.sengensho.terms import YEN_PER_POINT
from takumori_ui.context import UI
from takumori_ui.markup import Node, b, div, html_button, span
from takumori_ui.page import Dialog
from takumori_ui.widgets.basics import badge, button, callout, hint, icon, signed
from takumori_ui.widgets.forms import draft
from takumori_ui.widgets.results import event_view, verdict_of


@record
class _Amount:
    points: int = number(Text("達成値に足す数", "Points to add"), 1, low=1, high=BLESSING_LIMIT)


def _amendable(ui: UI[State], attempt: Attempt) -> bool:
    return ui.allows(Bless(attempt.who, attempt.place, 1)) and not (attempt.fumble or attempt.granted)


def buy_button(ui: UI[State], attempt: Attempt) -> Node:
    """“Success would cost 15円”, where the viewer knows the target."""
    points = shortfall(ui.state, attempt)
    if not points or not attempt.money:
        return None
    text = ui.t("{yen}円で成功", "Succeed for {yen} yen", yen=points * YEN_PER_POINT)
    purse = ui.t("所持{yen}円", "{yen} in hand", yen=ui.state.get(attempt.who).money)
    spend = Spend(attempt.who, attempt.place, points)
    return button(ui, text, spend, icon="coins", detail=purse, explain=False, testid="buy")


def last_attempt(ui: UI[State], hero: Hero) -> Node:
    """For a dock: what can still be done about the character's newest roll."""
    attempt = next((each for each in reversed(ui.state.attempts) if each.who == hero.id), None)
    if attempt is None or not _amendable(ui, attempt):
        return None
    more = button(
        ui,
        ui.t("加護・財産", "Blessing, money"),
        ui.opens(amend_dialog, attempt.who, attempt.place),
        icon="sparkles",
        detail=ui.t("直前の達成値 {n}", "Total {n}", n=attempt.shown_total),
        testid="amend",
    )
    return [buy_button(ui, attempt), more]


def attempt_row(ui: UI[State], attempt: Attempt) -> Node:
    """A total and its verdict. A tap offers to change it."""
    roll, hero = roll_of(ui.state, attempt), ui.state.get(attempt.who)
    tone = tone_for(hero, roll.success)
    verdict = verdict_of(ui, roll)
    faces = f" [{', '.join(map(str, attempt.faces))}]" if attempt.faces else ""
    inside = [
        span(class_=f"score {tone}")["—" if roll.score is None else str(roll.score)],
        span(".who")[
            b[ui.say(hero.title)],
            " ",
            verdict and badge(verdict, tone),
            span(".hint.line")[ui.say(attempt.label), faces],
        ],
    ]
    if not _amendable(ui, attempt):
        return div(".person")[inside]
    tap = ui.tap(ui.opens(amend_dialog, attempt.who, attempt.place))
    return html_button(".person", type="button", data_tap=tap)[inside, icon("sparkles")]


def amend_dialog(ui: UI[State], who: str, place: str) -> Dialog:
    attempt, hero = ui.state.attempt(who, place), ui.state.get(who)
    form = draft(ui, ui.once("sengensho/amend", who, place, *attempt.faces), _Amount(), "_Amount")
    points, missing = form.value.points, shortfall(ui.state, attempt)
    shown = Event(
        attempt.label,
        roll=roll_of(ui.state, attempt),
        parts=shown_parts(attempt),
    )
    body = [
        event_view(ui, shown),
        bool(missing) and hint(ui.t("あと{n}で成功します。", "{n} more would succeed.", n=missing or 0)),
        buy_button(ui, attempt),
        form.field("points"),
        attempt.critical
        and callout(
            ui.t("加護を使うと、自動的成功ではなくなります。", "A blessing ends the automatic success."),
            "warn",
            icon="triangle-alert",
        ),
        ui.gm
        and div(".grid.two")[
            [
                form.submit(
                    ui.t("GMの修正 {n}", "GM: {n}", n=signed(by)), Adjust(who, place, by), look="plain"
                )
                for by in (-points, points)
            ]
        ],
    ]
    price = ui.t(
        "{yen}円（所持{left}円）", "{yen} of {left} yen", yen=points * YEN_PER_POINT, left=hero.money
    )
    actions = [
        form.submit(
            ui.t("加護 +{n}", "Blessing +{n}", n=points),
            Bless(who, place, points),
            look="plain",
            icon="sparkles",
        ),
        form.submit(
            ui.t("財産 +{n}", "Money +{n}", n=points),
            Spend(who, place, points),
            look="plain",
            icon="coins",
            detail=price,
        ),
    ]
    return Dialog(ui.say(hero.title), body, actions)
