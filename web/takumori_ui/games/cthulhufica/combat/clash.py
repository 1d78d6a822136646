"""An action under way: each target's reaction, and then the damage."""

from functools import partial

from takumori.base.records import replace
from takumori.effects.clauses import OF_HITS
from takumori.effects.formulas import added_up, with_total
from takumori.effects.terms import Term, counting
from takumori.effects.wording import change_text
from takumori.engine.world import Missing
from takumori.games.cthulhufica.combat.actions import Act, interruptions, within_reach
from takumori.games.cthulhufica.combat.amending import AmendTotal, amendments
from takumori.games.cthulhufica.combat.damage import damage_due, defences, late_terms
from takumori.games.cthulhufica.combat.reactions import (
    DODGE,
    Cover,
    DropClash,
    React,
    RollDamage,
    Spare,
    TakeIt,
    answering_skill,
    clash_of,
    next_blow,
    opposing_check,
    reckon_answer,
    usual_reactions,
)
from takumori.games.cthulhufica.combat.words import ANSWERS, Answer
from takumori.games.cthulhufica.sheet.character import Burster
from takumori.games.cthulhufica.sheet.combos import assets_in, reckon
from takumori.games.cthulhufica.state import Blow, Hit, State
from takumori_ui.context import UI
from takumori_ui.games.cthulhufica.sheet.picker import asset_facts, combo_facts, combo_picker
from takumori_ui.games.cthulhufica.sheet.switches import standing, switches
from takumori_ui.markup import Node, div, p, span
from takumori_ui.page import Dialog
from takumori_ui.widgets.basics import Look, button, card, choices, dotted, hint, icon_button, next_button
from takumori_ui.widgets.forms import draft, editor
from takumori_ui.widgets.people import gauges


def clash_card(ui: UI[State]) -> Node:
    """Who did what, and what each target can do about it."""
    if (clash := ui.state.clash) is None:
        return None
    actor = ui.state.get(clash.actor).title
    title = (
        ui.t("{who}の攻撃", "{who}’s attack", who=actor)
        if clash.attack
        else ui.t("{who}の行動", "{who}’s action", who=actor)
    )
    total = span(".clash-total")[
        ui.t("自動命中", "Automatic hit")
        if clash.total is None
        else ui.t("達成値 {n}", "Total {n}", n=clash.total)
    ]
    drop = icon_button(ui, "x", ui.t("この行動を打ち切る", "Drop this action"), DropClash())
    blow = next_blow(ui.state)
    body = _hits(ui, blow) if blow else [_amendments(ui), [_reactions(ui, who) for who in clash.waiting]]
    return card(title, body, tools=[total, drop], tone="accent")


def _amendments(ui: UI[State]) -> Node:
    def row(user: Burster, term: Term) -> Node:
        text = ui.t("{who}：{what}", "{who}: {what}", who=user.title, what=term.title)
        asset = user.assets[int(term.path[1])] if term.path[0] == "assets" else None
        price = asset and asset_facts(ui, replace(asset, clauses=(), text="", target="", range=""))
        detail = dotted(ui.say(change_text(term.clause, term.level)), price or "")
        command = AmendTotal(user.id, term.path)
        return ui.can(command) and button(
            ui, text, command, look="row", icon="sparkles", detail=detail, testid="amend"
        )

    rows = [
        each
        for user in ui.state.characters
        for term in amendments(ui.state, user)
        if (each := row(user, term))
    ]
    return rows and div(".list")[p(".name")[ui.t("この達成値を変える", "Change this total")], rows]


def _reaction_button(ui: UI[State], command: React, look: Look = "plain", *, named: bool = False) -> Node:
    reactor = ui.state.get(command.who)
    reckoning = reckon_answer(ui.state, command.who, command.answer, command.combo)
    text = ui.say(ANSWERS[command.answer])
    if reckoning.assets:
        text += ui.t("：", ": ") + ui.say(
            command.combo.name or tuple(asset.title for asset in reckoning.assets)
        )
    elif command.answer == "resist":
        text += ui.t("：", ": ") + ui.say(reckoning.name)
    if named:
        text = ui.t("{who}：{what}", "{who}: {what}", who=reactor.title, what=text)
    if command.answer == "guard":
        terms = (*counting(standing(reactor, "guard"), reactor), *reckoning.shields)
        own = (t.formula for t in terms if t.clause.stat in OF_HITS and not t.clause.is_for_opponent)
        softened = added_up(str(reactor.guard), *own)
        detail = ui.t("軽減{n}", "Reduces by {n}", n=softened.removeprefix("0+"))
        return button(ui, text, command, look=look, detail=detail)
    chance = opposing_check(ui.state, reckoning).chance()
    return button(ui, text, command, look=look, detail=combo_facts(ui, reckoning), chance=chance)


def _open_reactions(ui: UI[State], who: str) -> list[React]:
    return [c for c in usual_reactions(ui.state, who) if ui.can(c)]


def _reactions(ui: UI[State], who: str) -> Node:
    heading = p(".name")[ui.t("{who}のリアクション", "{who}’s reaction", who=ui.state.get(who).title)]
    if not ui.allows(TakeIt(who)):
        return div(".list")[heading, _covers(ui, who)]
    own = [
        _reaction_button(ui, command, "row") for command in _open_reactions(ui, who) if command.combo.assets
    ]
    plain = [
        _reaction_button(ui, command) for command in _open_reactions(ui, who) if not command.combo.assets
    ]
    rest = [
        button(ui, ui.t("そのまま受ける", "Take it"), TakeIt(who)),
        not clash_of(ui.state).attack
        and not ui.state.fight
        and button(ui, ui.t("拒否する", "Refuse it"), Spare(who)),
        button(
            ui, ui.t("ほかの対応…", "Other answers…"), ui.afresh(ui.opens(_reaction_dialog, who), "answer")
        ),
    ]
    reactor = ui.state.get(who)
    answers = (reckon_answer(ui.state, who, each.answer, each.combo) for each in _open_reactions(ui, who))
    # Another phone may roll the damage as soon as this one has answered.
    softening = defences(reactor, Hit(who, guarded=True)) if clash_of(ui.state).attack else ()
    offers = switches(ui, reactor, (*(term for each in answers for term in each.offers), *softening))
    return div(".list")[heading, offers, own, div(".grid.two")[plain, rest]]


def _covers(ui: UI[State], who: str) -> Node:
    target = ui.state.get(who)
    commands = [(c, Cover(who, c.id)) for c in within_reach(ui.state, who) if not c.opposes(target)]
    chips = [
        button(ui, ui.t("{who}がかばう", "{who} covers", who=c.title), command, look="chip", icon="shield")
        for c, command in commands
        if ui.can(command)
    ]
    return chips and div(".chips")[chips]


def _reaction_dialog(ui: UI[State], who: str) -> Dialog:
    reactor, clash = ui.state.get(who), clash_of(ui.state)
    if who not in clash.waiting:
        raise Missing
    answers = {key: text for key, text in ANSWERS.items() if not ui.refusal(React(who, key, DODGE))}
    var = ui.var("answer")
    answer: Answer = var.value if var.value in answers else next(iter(answers), "resist")
    usual = answering_skill(ui.state, who, answer)
    meeting = partial(reckon_answer, ui.state, who, answer)
    picked = combo_picker(ui, f"react/{answer}", reactor, "reaction", usual=usual, meeting=meeting)
    chance = None if answer == "guard" else opposing_check(ui.state, picked.reckoning).chance()
    call = ui.t(
        "卓の判断：防御は判定せずに軽減して受け、反撃は勝てばダメージを返し、かばう人は防御して受けます。",
        "The table’s call: a guard takes the hit reduced, with no roll; a counter that wins deals damage; whoever covers guards.",
    )
    body = [
        choices(ui, ui.t("リアクション", "Reaction"), answers, answer, var.set),
        picked.view,
        _covers(ui, who),
        button(
            ui, ui.t("効果なしにする（拒否・GM判断）", "No effect (refused, or the GM’s ruling)"), Spare(who)
        ),
        clash.attack and hint(call),
    ]
    submit = picked.form.submit(
        ANSWERS[answer], React(who, answer, picked.combo), chance=chance, testid="react"
    )
    return Dialog(ui.t("{who}のリアクション", "{who}’s reaction", who=reactor.title), body, submit)


def _hits(ui: UI[State], blow: Blow) -> Node:
    def row(hit: Hit) -> Node:
        target = ui.state.get(hit.target)
        words = span(".who")[ui.t("{who}に命中", "Hits {who}", who=target.title)]
        offers = switches(ui, target, defences(target, hit, clash_of(ui.state).occasion_of(blow)))
        return [div(".person")[words, gauges(ui, target, 1)], offers]

    striker = ui.state.get(blow.by)
    rows = [switches(ui, striker, late_terms(striker, blow)), *map(row, blow.hits)]
    early = [_interruption(ui, c) for c in interruptions(ui.state) if ui.can(c)]
    countered = blow.by != clash_of(ui.state).actor
    return [
        countered and p(".name")[ui.t("{who}の反撃", "{who}’s counter", who=ui.state.get(blow.by).title)],
        div(".list")[rows],
        early and div(".list")[p(".name")[ui.t("ダメージを振る前に", "Before the damage is rolled")], early],
    ]


def _interruption(ui: UI[State], command: Act) -> Node:
    user, target = ui.state.get(command.who), ui.state.get(command.targets[0])
    (asset,) = assets_in(user, command.combo)
    text = ui.t("{who}：{what}", "{who}: {what}", who=user.title, what=asset.title)
    detail = (
        asset_facts(ui, asset) if user is target else f"→ {ui.say(target.title)} · {asset_facts(ui, asset)}"
    )
    softens = any(clause.stat in OF_HITS for clause in asset.clauses)
    use = button(ui, text, command, look="row", icon="shield" if softens else "swords", detail=detail)
    return [use, switches(ui, user, reckon(user, command.combo, ui.state.settings).own_offers)]


def _damage_dialog(ui: UI[State]) -> Dialog:
    if (blow := next_blow(ui.state)) is None:
        raise Missing
    form = draft(ui, f"damage/{blow.by}", Blow(damage=damage_due(ui.state, blow)))
    reductions = [
        editor(ui, "clash", "blows", 0, "hits", hit.id).field(
            "reduction", text=ui.t("{who}の軽減", "Reduction for {who}", who=ui.state.get(hit.target).title)
        )
        for hit in blow.hits
        if ui.gm
    ]
    note = ui.t(
        "シートの「ダメージ軽減」は、これとは別に引かれます。",
        "The sheet’s damage reduction is taken off as well.",
    )
    roll = form.submit(ui.t("ダメージを振る", "Roll damage"), RollDamage(form.value.damage), icon="dices")
    return Dialog(
        ui.t("ダメージ", "Damage"), [form.field("damage"), div(".fields")[reductions], hint(note)], roll
    )


def clash_dock(ui: UI[State]) -> Node:
    """The likeliest next step of the action under way."""
    if (clash := ui.state.clash) is None:
        return None
    if blow := next_blow(ui.state):
        if not ui.allows(RollDamage()):
            return None
        change = ui.afresh(ui.opens(_damage_dialog), "draft/damage/")
        if not damage_due(ui.state, blow):
            return button(
                ui, ui.t("ダメージを入力", "Enter the damage"), change, look="primary", icon="pencil"
            )
        formula = with_total(damage_due(ui.state, blow), blow.total)
        return [
            icon_button(ui, "pencil", ui.t("ダメージを変える", "Change the damage"), change, look="plain"),
            next_button(ui, ui.t("ダメージを振る", "Roll damage"), RollDamage(), detail=formula),
        ]
    who = next((who for who in clash.waiting if ui.allows(TakeIt(who))), None)
    if who is None:
        return None
    hostile = ui.state.get(who).opposes(ui.state.get(clash.actor))
    plain = [command for command in _open_reactions(ui, who) if not command.combo.assets]
    if plain and (clash.attack or hostile):  # What an ally does is seldom resisted.
        return _reaction_button(ui, plain[0], "primary", named=True)
    taken = ui.t("{who}：そのまま受ける", "{who}: take it", who=ui.state.get(who).title)
    return button(ui, taken, TakeIt(who), look="primary")
