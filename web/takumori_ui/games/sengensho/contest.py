"""An opposed check under way, and the effects that can be resisted again."""

from functools import partial

from takumori.base.records import replace
from takumori.engine.meanings import tone_for
from takumori.games.sengensho import plans
from takumori.games.sengensho.character import Hero
from takumori.games.sengensho.check import active_chance
from takumori.games.sengensho.contests import (
    CallOff,
    Conclude,
    DealDamage,
    Oppose,
    Release,
    StepIn,
    Yield,
    answers,
    beaten,
    contest_of,
    hold_target,
    prevails,
    waiting,
)
from takumori.games.sengensho.plans import Plan
from takumori.games.sengensho.state import ACTIVE, PASSIVE, Defender, State
from takumori_ui.context import UI
from takumori_ui.games.sengensho.amending import attempt_row
from takumori_ui.games.sengensho.rolling import breakdown, pair_fields, resist_dialog, way_tiles
from takumori_ui.markup import Node, b, div, span
from takumori_ui.page import Dialog
from takumori_ui.widgets.basics import badge, button, card, choices, hint, icon_button, next_button
from takumori_ui.widgets.forms import Draft, draft, editor

_ANSWER = "sengensho/answer"


def contest_card(ui: UI[State], *, reveal: bool = False) -> Node:
    """`reveal` scrolls the ways to answer clear of the tray, on a page that shows one."""
    if (contest := ui.state.contest) is None:
        return None
    answering = next((who for who in waiting(ui.state) if ui.plays(who)), None)
    rows = [
        attempt_row(ui, ui.state.attempt(contest.actor, ACTIVE)),
        [_row(ui, each) for each in contest.defenders],
    ]
    with ui.once(_ANSWER).serving():
        stop = bool(waiting(ui.state)) and icon_button(
            ui, "x", ui.t("対抗判定を打ち切る", "Drop the contest"), CallOff()
        )
    return card(
        ui.t("対抗判定", "Opposed check"),
        div(".list")[rows],
        _answer(ui, ui.state.get(answering), reveal) if answering else _covers(ui),
        tools=stop,
        tone="accent",
    )


def _row(ui: UI[State], defender: Defender) -> Node:
    if attempt := ui.state.find_attempt(defender.id, PASSIVE):
        return attempt_row(ui, attempt)
    hero = ui.state.get(defender.id)
    mark = {
        None: badge(ui.t("判定待ち", "To answer")),
        True: badge(ui.t("受けた", "Took it"), tone_for(hero, False)),
        False: badge(ui.t("判定不要", "No need to roll"), tone_for(hero, True)),
    }[prevails(ui.state, defender)]
    return div(".person")[span(".score")["—"], span(".who")[b[ui.say(hero.title)], " ", mark]]


def _answer_form(ui: UI[State], hero: Hero) -> tuple[Draft[Plan], Node]:
    """The chosen answer, which is remembered for each character, and the chips that choose it."""
    options = answers(contest_of(ui.state), hero)
    key = f"answer/{hero.id}/{options[0].kind}/{len(options)}"
    var = ui.var(key, 0)
    at = min(var.value, len(options) - 1)
    names = {position: plans.name_of(hero, plan) for position, plan in enumerate(options)}
    chips = len(options) > 1 and choices(ui, ui.t("対抗する方法", "Answer with"), names, at, var.set)
    active = ui.state.attempt(contest_of(ui.state).actor, ACTIVE)
    round_ = ui.state.fight.round if ui.state.fight else 0
    once = ui.once(_ANSWER, key, at, active.who, round_)
    return draft(ui, once, options[at]), chips


def _tiles(ui: UI[State], hero: Hero, form: Draft[Plan]) -> Node:
    active, settings = ui.state.attempt(contest_of(ui.state).actor, ACTIVE).outcome, ui.state.settings
    return way_tiles(
        ui,
        hero,
        form.value,
        partial(Oppose, hero.id),
        lambda check: 1 - active_chance(active, check, settings),
        form=form,
        answering=True,
    )


def _answer(ui: UI[State], hero: Hero, reveal: bool) -> Node:
    form, chips = _answer_form(ui, hero)
    return [
        hint(ui.t("{who}はどう対抗しますか？", "How does {who} answer?", who=hero.title)),
        chips,
        form.value.kind == "other" and pair_fields(ui, form, hero),
        breakdown(ui, hero, form.value),
        div(".answers", data_reveal=reveal and hero.id)[_tiles(ui, hero, form)],
    ]


def _helpers(ui: UI[State], hero: Hero) -> list[Hero]:
    """The viewer's characters who could step in for this one."""
    friends = (other for other in ui.state.characters if not other.opposes(hero))
    return [other for other in friends if ui.plays(other.id) and not ui.refusal(StepIn(hero.id, other.id))]


def _covers(ui: UI[State]) -> Node:
    """For a player who has nothing to answer, and so no way into the answer's dialog."""
    chips = [
        button(
            ui,
            ui.t("{who}が{target}をカバー", "{who} covers {target}", who=other.title, target=hero.title),
            StepIn(hero.id, other.id),
            look="chip",
            icon="shield",
        )
        for hero in map(ui.state.get, waiting(ui.state))
        for other in _helpers(ui, hero)
    ]
    return bool(chips) and div(".chips")[chips]


def _answer_dialog(ui: UI[State], who: str) -> Dialog:
    hero = ui.state.get(who)
    form, chips = _answer_form(ui, hero)
    with ui.once(_ANSWER).serving():
        helpers = [
            button(ui, other.title, StepIn(who, other.id), look="chip", icon="shield")
            for other in _helpers(ui, hero)
        ]
    sure = [
        form.submit(
            ui.t("刻符で", "By a token"),
            Oppose(who, replace(form.value, way="token")),
            look="plain",
            detail=ui.t("残り{n}", "{n} left", n=hero.tokens),
        ),
        form.submit(
            ui.t("スペルカード等で", "By a spell card"),
            Oppose(who, replace(form.value, way="granted")),
            look="plain",
        ),
    ]
    body = [
        helpers and card(ui.t("代わりに受ける（カバー）", "Step in (cover)"), div(".chips")[helpers]),
        card(ui.t("自動的成功にする", "Succeed automatically"), div(".grid.two")[sure]),
        form.fields("modifier"),
        chips,
        pair_fields(ui, form, hero),
    ]
    title = ui.t("{who}：{label}", "{who}: {label}", who=hero.title, label=plans.label_of(hero, form.value))
    return Dialog(title, body, div(".stack")[breakdown(ui, hero, form.value), _tiles(ui, hero, form)])


def contest_dock(ui: UI[State]) -> Node:
    contest, unanswered = contest_of(ui.state), waiting(ui.state)
    if unanswered:
        who = next((each for each in unanswered if ui.plays(each)), None)
        if who is None:
            return None
        with ui.once(_ANSWER).serving():
            take = button(ui, ui.t("そのまま受ける", "Take it"), Yield(who))
        return [
            take,
            button(
                ui,
                ui.t("カバー・刻符", "Cover, token…"),
                ui.opens(_answer_dialog, who),
                icon="sliders-horizontal",
            ),
        ]
    if not (contest.attack and beaten(ui.state)):
        return next_button(ui, ui.t("結果を確定する", "Settle it"), Conclude(), icon="check")
    text, change = ui.t("ダメージを振る", "Roll damage"), ui.opens(_damage_dialog)
    return ui.allows(DealDamage()) and [
        ui.gm
        and icon_button(ui, "pencil", ui.t("ダメージを調整する", "Adjust the damage"), change, look="plain"),
        next_button(
            ui,
            text,
            DealDamage() if contest.damage else change if ui.gm else ui.opens(_formula_dialog),
            icon="dices",
            detail=contest.damage,
        ),
    ]


def _formula_dialog(ui: UI[State]) -> Dialog:
    """For a player, whose attack has no formula on the sheet."""
    form = draft(ui, ui.once("sengensho/damage", contest_of(ui.state).actor), DealDamage())
    actions = [
        button(ui, ui.t("ダメージなし", "No damage"), Conclude()),
        form.submit(ui.t("ダメージを振る", "Roll damage"), form.value, explain=False),
    ]
    return Dialog(ui.t("ダメージ", "Damage"), form.field("formula"), actions)


def _damage_dialog(ui: UI[State]) -> Dialog:
    hit = beaten(ui.state)
    reductions = [
        editor(ui, "contest", "defenders", each.id).field(
            "reduction",
            text=ui.t(
                "{who}の軽減（シートの{n}に加えて）",
                "Reduction for {who}, besides the sheet’s {n}",
                who=ui.state.get(each.id).title,
                n=ui.state.get(each.id).armour,
            ),
        )
        for each in hit
    ]
    actions = [
        button(ui, ui.t("ダメージなし", "No damage"), Conclude()),
        button(ui, ui.t("ダメージを振る", "Roll damage"), DealDamage(), look="primary", explain=False),
    ]
    return Dialog(ui.t("ダメージ", "Damage"), [editor(ui, "contest").field("damage"), reductions], actions)


def holds_card(ui: UI[State], who: str = "") -> Node:
    """Everyone's, or one character's."""
    rows = [
        div(".joined")[
            button(
                ui,
                ui.t("{who}：{label}", "{who}: {label}", who=ui.state.get(hold.who).title, label=hold.label),
                ui.opens(resist_dialog, hold.id),
                look="row",
                icon="link",
                detail=ui.t(
                    "もう一度抵抗する（目標値{n}）",
                    "Resist again, against {n}",
                    n=hold_target(ui.state, hold),
                ),
            ),
            icon_button(
                ui, "x", ui.t("「{label}」を終える", "End “{label}”", label=hold.label), Release(hold.id)
            ),
        ]
        for hold in ui.state.holds
        if who in ("", hold.who) and ui.plays(hold.who)
    ]
    return rows and card(ui.t("かかっている効果", "Effects in force"), div(".list")[rows])
