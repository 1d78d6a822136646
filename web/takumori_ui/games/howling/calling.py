"""The GM calls a check for the party."""

from takumori.engine.roll_calls import CallRoll, answer_to
from takumori.engine.world import RollCall
from takumori.games.howling.character import ABILITIES, USES, Ability, open_offers
from takumori.games.howling.scenes import Check, check_terms
from takumori.games.howling.state import State
from takumori.scenario.book_rules import any_succeeds
from takumori_ui.context import UI
from takumori_ui.games.howling.words import OPTIONS
from takumori_ui.markup import Node, div
from takumori_ui.page import Dialog
from takumori_ui.widgets.basics import button, choices, hint
from takumori_ui.widgets.clauses import offer_rows
from takumori_ui.widgets.forms import draft

_KEY = "howling/call"


def call_button(ui: UI[State], *, short: bool = False) -> Node:
    opens = ui.afresh(ui.opens(_dialog), ui.once(_KEY).key)
    name = ui.t("判定を求める", "Call a check")
    if short:
        return button(ui, ui.t("判定", "Check"), opens, name=name)
    return ui.gm and button(ui, name, opens, icon="users")


def switches(ui: UI[State], call: RollCall) -> Node:
    """Those of each PC that is called to roll, under its name."""
    rows = [
        (hero, offer_rows(ui, hero.id, open_offers(hero, check_terms(hero, ability)), OPTIONS))
        for ability in ABILITIES
        for hero in ui.state.pcs
        if ability == call.name and hero.id in call.waiting
    ]
    return [[len(rows) > 1 and hint(ui.say(hero.title)), own] for hero, own in rows if own]


def _dialog(ui: UI[State]) -> Dialog:
    once = ui.once(_KEY)
    form, excused = draft(ui, once, Check("", "body")), once.var("excused", [])
    party = {pc.id: pc.title for pc in ui.state.pcs if pc.is_open and pc.standing}
    who = tuple(each for each in party if each not in excused.value)

    def row(ability: Ability) -> Node:
        call = RollCall("check", ability, who, form.value.modifier, form.value.difficulty)
        chance = any_succeeds(answer_to(ui.state, call, each).chance() for each in who)
        return form.submit(
            ABILITIES[ability], CallRoll(call), look="row", detail=USES[ability], chance=chance, explain=False
        )

    body = [
        choices(
            ui,
            ui.t("振るPC", "Who rolls"),
            party,
            who,
            excused.flip,
            look="chips",
        ),
        form.fields("difficulty", "modifier"),
        div(".list")[[row(ability) for ability in ABILITIES]],
        form.value.difficulty is not None
        and hint(
            ui.t(
                "%は、絆なしで誰か1人でも成功する確率です。",
                "Each chance is that of anyone succeeding, with no bond.",
            )
        ),
    ]
    return Dialog(ui.t("判定を求める", "Call a check"), body)
