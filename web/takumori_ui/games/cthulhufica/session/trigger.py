"""A trigger scene, a handout scene, and a trigger attack."""

from functools import partial

from takumori.engine.world import Missing
from takumori.games.cthulhufica.session.board import name_of, party
from takumori.games.cthulhufica.session.model import Inset, Scene
from takumori.games.cthulhufica.session.scenario import Reverse, Trigger
from takumori.games.cthulhufica.session.scenes import EndScene, claimant, trigger_of
from takumori.games.cthulhufica.session.triggers import (
    Award,
    Brave,
    Concede,
    Pick,
    Unfold,
    attack_of,
    challengers,
    prizes_at_stake,
)
from takumori.games.cthulhufica.sheet.assets import Combo
from takumori.games.cthulhufica.sheet.character import Burster
from takumori.games.cthulhufica.sheet.combos import reckon
from takumori.games.cthulhufica.state import State
from takumori_ui.book.text import gm_text
from takumori_ui.context import UI
from takumori_ui.games.cthulhufica.session.common import chance_of, check_name, heading, notes, passage
from takumori_ui.games.cthulhufica.session.majors import combo_rows
from takumori_ui.games.cthulhufica.sheet.picker import combo_picker
from takumori_ui.games.cthulhufica.sheet.switches import switches
from takumori_ui.markup import Node, div
from takumori_ui.page import Dialog
from takumori_ui.widgets.basics import (
    Look,
    badge,
    button,
    callout,
    card,
    choices,
    hint,
    icon_button,
    next_button,
)


def view(ui: UI[State], scene: Scene, inset: Inset) -> tuple[Node, Node]:
    state = ui.state
    trigger, side = trigger_of(state), state.session.scenario.side(inset.key)
    kind = ui.t("トリガーアタック", "Trigger attack") if trigger and trigger.attack else ""
    body: list[Node] = []
    if isinstance(side, Reverse):
        kind = ui.t("回想", "Flashback")
        body = [
            gm_text(ui, side.scene),
            passage(ui, ui.t("真の目的", "True purpose"), side.purpose, mark="target"),
            gm_text(ui, side.text),
        ]
    elif trigger:
        body = [
            gm_text(ui, trigger.text),
            notes(ui, trigger.notes),
            trigger.attack and _attack(ui, scene, trigger, inset),
            _award(ui),
        ]
    shown = card(ui.say(name_of(state, inset.key)), body, tools=kind and badge(kind, "warn"), tone="accent")
    able = [pc for pc in map(state.get, challengers(state)) if ui.plays(pc.id) and pc.standing]
    if trigger and able:
        best = max(able, key=lambda pc: chance_of(ui, pc, _plain(trigger), trigger.target) or 0)
        return shown, [button(ui, ui.t("挑まない", "Yield"), Concede()), _brave(ui, trigger, best, "primary")]
    if attack_of(state):
        text = ui.t("不利な結末へ", "To the unfavourable end")
        return shown, next_button(ui, text, Concede())
    if ui.gm and prizes_at_stake(state) and party(state) and not claimant(state):
        text = ui.t("プライズを得るPCを選ぶ", "Choose who gains the prize")
        return shown, next_button(ui, text, ui.opens(_award_dialog), icon="gem")
    return shown, _end(ui, scene)


def _award(ui: UI[State]) -> Node:
    if not ui.gm or not (prizes := tuple(prize.title for prize in prizes_at_stake(ui.state))):
        return None
    title = ui.t("「{prizes}」を得るPC", "Who gains {prizes}", prizes=prizes)
    pcs = {pc.id: pc.title for pc in party(ui.state)}
    return [heading(title), choices(ui, title, pcs, claimant(ui.state), Award, look="chips")]


def _award_dialog(ui: UI[State]) -> Dialog:
    return Dialog(ui.t("プライズ", "Prize"), _award(ui))


def _end(ui: UI[State], scene: Scene) -> Node:
    if scene.kind == "trigger":
        return next_button(ui, ui.t("シーンを終える", "End the scene"), EndScene())
    if ui.state.fight:
        back = partial(ui.do, Unfold(), partial(ui.go, "combat"))
        return ui.gm and next_button(ui, ui.t("戦闘に戻る", "Back to the fight"), back)
    return next_button(ui, ui.t("元のシーンに戻る", "Back to the scene"), Unfold())


def _plain(trigger: Trigger) -> Combo:
    return Combo(skill=trigger.skill, speciality=trigger.speciality)


def _brave(ui: UI[State], trigger: Trigger, pc: Burster, look: Look) -> Node:
    in_dock = look == "primary"
    return button(
        ui,
        ui.t("驚異判定", "Trigger check") if in_dock else ui.t("{who}が挑む", "{who} tries", who=pc.title),
        Brave(pc.id),
        look=look,
        icon="" if in_dock else "zap",
        detail=pc.title if in_dock else "",
        chance=chance_of(ui, pc, _plain(trigger), trigger.target),
        testid="next" if in_dock else "",
    )


def _attack(ui: UI[State], scene: Scene, trigger: Trigger, inset: Inset) -> Node:
    if inset.outcome == "failure":
        return [
            callout(ui.t("PCに不利な結末", "An unfavourable end"), "bad", icon="x"),
            gm_text(ui, trigger.lost),
        ]
    if inset.outcome:
        return [
            callout(ui.t("PCに有利な結末", "A favourable end"), "good", icon="check"),
            gm_text(ui, trigger.won),
        ]
    rows = [
        [
            div(".joined")[
                _brave(ui, trigger, pc, "row"),
                icon_button(
                    ui,
                    "list-checks",
                    ui.t("{who}がコンボで挑む", "{who} tries with assets", who=pc.title),
                    ui.opens(_combo_dialog, pc.id),
                    look="plain",
                ),
            ],
            switches(ui, pc, reckon(pc, _plain(trigger), ui.state.settings).offers),
        ]
        for pc in map(ui.state.get, challengers(ui.state))
        if ui.plays(pc.id)
    ]
    minors = [
        row for who in challengers(ui.state) for row in combo_rows(ui, scene, ui.state.get(who), "minor")
    ]
    picks = ui.t("挑戦できるPC", "Who faces it")
    untried = {p.id: p.title for p in party(ui.state) if p.id not in inset.tried}
    return [
        heading(ui.t("驚異判定：{check}", "The check: {check}", check=check_name(ui, trigger))),
        hint(
            ui.t(
                "1人でも成功すれば有利な結末。挑んだPCは崩壊率 +2D10。",
                "One success is enough. Whoever tries adds 2D10 collapse.",
            )
        ),
        div(".list")[rows],
        minors and [heading(ui.t("判定の前のマイナー", "A minor action first")), div(".list")[minors]],
        ui.gm
        and [
            heading(picks),
            choices(
                ui, picks, untried, inset.picked, lambda who: Pick(who, who not in inset.picked), look="chips"
            ),
        ],
    ]


def _combo_dialog(ui: UI[State], who: str) -> Dialog:
    if (attack := attack_of(ui.state)) is None:
        raise Missing
    trigger, pc = attack[0], ui.state.get(who)
    picked = combo_picker(ui, "brave", pc, "major", trigger.skill, trigger.speciality)
    chance = chance_of(ui, pc, picked.combo, trigger.target)
    roll = picked.form.submit(
        ui.t("驚異判定", "Trigger check"), Brave(who, picked.combo), chance=chance, testid="roll"
    )
    return Dialog(f"{ui.say(pc.title)} · {check_name(ui, trigger)}", picked.view, roll)
