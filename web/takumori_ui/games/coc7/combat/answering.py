"""A blow that waits: each answer with its chances, and then the 幸運 that would turn it."""

from fractions import Fraction
from functools import partial

from takumori.base.records import replace
from takumori.base.text import Text
from takumori.engine.meanings import tone_for
from takumori.games.coc7.combat.attacks import Answer, answers_of
from takumori.games.coc7.combat.exchange import Upshot
from takumori.games.coc7.combat.landing import BuyLevel, CancelBlow, LuckOffer, blow_of, is_extreme, offers
from takumori.games.coc7.combat.model import Blow, Effort
from takumori.games.coc7.levels import LEVELS, Level
from takumori.games.coc7.state import State
from takumori.systems.percentile.rolls import weapon_of
from takumori.systems.percentile.skills import DODGE
from takumori_ui.context import UI
from takumori_ui.games.coc7.options import dice_choices
from takumori_ui.markup import Node, div, p
from takumori_ui.systems.investigation.offers import switches
from takumori_ui.widgets.basics import Look, badge, button, card, dotted, hint, percent
from takumori_ui.widgets.forms import Draft, draft
from takumori_ui.widgets.people import gauges

_TO_ESCAPE = Text("%は、この攻撃をしのぐ確率です。", "Each chance is that of coming through unharmed.")
_TO_COUNTER = Text(
    "攻撃は外れです。%は、反撃が決まる確率です。", "It has missed. Each chance is that of getting one in."
)
_MOVES = {
    "dodge": Text("回避", "Dodge"),
    "strike": Text("応戦", "Fight back"),
    "manoeuvre": Text("マヌーバー", "Manoeuvre"),
    "none": Text("応じない", "No answer"),
}


def _form(ui: UI[State]) -> Draft[Answer]:
    blow = blow_of(ui.state)
    return draft(ui, ui.once("coc7/answer", blow.attack.who, blow.target, ui.state.round.number), Answer())


def _answer_button(ui: UI[State], answer: Answer, look: Look, testid: str = "") -> Node:
    """Its figure is the chance to come through unharmed, or after a miss the chance to get one in."""
    form, blow = _form(ui), blow_of(ui.state)
    command, target = replace(answer, bonus=form.value.bonus), ui.state.get(blow.target)
    (hit, countered), missed = command.prospects(ui.state), blow.attack.level < Level.REGULAR
    chance: Fraction | None = (countered if answer.weapon else None) if missed else 1 - hit
    words = ("反撃{n}", "{n} to wound") if answer.move == "strike" else ("決まる{n}", "{n} to win")
    facts = [
        ui.say(target.title_of(weapon_of(target, answer.weapon))) if answer.move == "strike" else "",
        ui.t(*words, n=percent(countered)) if answer.weapon and not missed else "",
    ]
    if chance is not None and answer.move == "manoeuvre" and ui.state.get(blow.attack.who).veiled:
        facts[0], chance = ui.t("ビルドで劣らなければ{n}", "{n} unless it is bigger", n=percent(chance)), None
    detail = dotted(*facts)
    return form.submit(_MOVES[answer.move], command, look=look, detail=detail, chance=chance, testid=testid)


def _answers(ui: UI[State], blow: Blow) -> tuple[list[Answer], list[Answer]]:
    """The two for the dock, the likelier choice last, and the rest."""
    target, nothing = ui.state.get(blow.target), Answer("none")
    dodge, *others = answers_of(target, thrown=blow.thrown)
    if not target.standing:
        return [nothing], []
    if blow.attack.level >= Level.REGULAR:
        return ([others[0], dodge], [*others[1:], nothing]) if others else ([nothing, dodge], [])
    # A miss needs no dodge, unless its maker may yet buy a hit.
    may_be_bought = ui.state.settings.luck == "spent" and ui.state.get(blow.attack.who).is_pc
    return [nothing, *others[:1]], [*others[1:], *[dodge] * may_be_bought]


def _level(ui: UI[State], made: Effort) -> Node:
    tone = tone_for(ui.state.get(made.who), made.level >= Level.REGULAR)
    return badge(ui.say(LEVELS[Level(made.level)]), tone)


def blow_card(ui: UI[State]) -> Node:
    blow = blow_of(ui.state)
    attacker, target = ui.state.get(blow.attack.who), ui.state.get(blow.target)
    armour = ui.t("装甲{n}", "armour {n}", n=target.armour) if target.armour else ""
    harm = blow.attack.level >= Level.REGULAR and blow.attack.move != "manoeuvre"
    worst = ui.t("最大ダメージ", "maximum damage") if is_extreme(blow.attack) else ""
    decider = ui.state.get(blow.buyer or blow.target)
    body: Node
    if not ui.plays(decider.id):
        body = hint(ui.t("{who}の対応を待っています。", "Waiting for {who}.", who=decider.title))
    elif blow.buyer:
        note = ui.t("{who}の幸運は{n}です。", "{who} has {n} Luck.", who=decider.title, n=decider.luck)
        body = [
            hint(note),
            div(".list")[[_buy(ui, blow, each, "row") for each in offers(ui.state, blow, blow.buyer)[1:]]],
        ]
    else:
        form = _form(ui)
        body = [
            hint(ui.say(_TO_ESCAPE if blow.attack.level >= Level.REGULAR else _TO_COUNTER)),
            div(".list")[[_answer_button(ui, each, "row") for each in _answers(ui, blow)[1]]],
            switches(
                ui, target.id, [DODGE, *(weapon.skill for weapon in target.arms if weapon.is_for_melee)]
            ),
            div(".roll-options")[dice_choices(ui, form.value.bonus, partial(form.put, "bonus"))],
        ]
    words = ("{who}が{target}を攻撃", "{who} attacks {target}")
    if blow.attack.move == "manoeuvre":
        words = ("{who}が{target}にマヌーバー", "{who} tries a manoeuvre on {target}")
    answer = blow.answer if blow.answer and blow.answer.move != "none" else None
    return card(
        ui.t(*words, who=attacker.title, target=target.title),
        p[_level(ui, blow.attack), " ", harm and dotted(blow.attack.damage, worst, armour)],
        answer is not None and p[_level(ui, answer), " ", ui.say(_MOVES[answer.move])],
        gauges(ui, target, 1),
        body,
        button(ui, ui.t("効果なし", "No effect"), CancelBlow(), look="quiet"),
        tone="accent",
    )


def _buy(ui: UI[State], blow: Blow, offer: LuckOffer, look: Look) -> Node:
    gains = {
        Upshot.HIT: ui.t("最大ダメージ", "Maximum damage")
        if offer.extreme
        else ui.t("攻撃が決まる", "It lands"),
        Upshot.NOTHING: ui.t("無傷でしのぐ", "Unharmed"),
        Upshot.COUNTERED: ui.t("反撃が決まる", "The counter lands"),
    }
    words = ui.t("幸運を{n}消費", "Spend {n} Luck", n=offer.points)
    return button(ui, words, BuyLevel(offer.level), look=look, detail=gains[offer.upshot])


def blow_dock(ui: UI[State]) -> Node:
    blow = blow_of(ui.state)
    if not ui.plays(blow.buyer or blow.target):
        return None
    if blow.buyer:
        cheapest = [_buy(ui, blow, each, "primary") for each in offers(ui.state, blow, blow.buyer)[:1]]
        return [button(ui, ui.t("使わない", "Keep it"), BuyLevel(), testid="next"), cheapest]
    *first, last = _answers(ui, blow)[0]
    lesser = [_answer_button(ui, each, "plain") for each in first]
    return div(".blow-answers")[lesser, _answer_button(ui, last, "primary", "next")]


def pending(ui: UI[State]) -> Node:
    return (
        ui.state.blow is not None
        and div(".stack", data_reveal="blow")[blow_card(ui), div(".actions")[blow_dock(ui)]]
    )
