"""The GM's tools: ending a scene by force, starting one by hand, and making things up at the table."""

from functools import partial

from takumori.base.records import replace
from takumori.engine.edits import Insert
from takumori.engine.world import Missing
from takumori.games.cthulhufica.session import flow
from takumori.games.cthulhufica.session.board import is_public, party
from takumori.games.cthulhufica.session.preplay import NO_NAME
from takumori.games.cthulhufica.session.scenario import Quest, Trigger, suggested_target
from takumori.games.cthulhufica.session.scenes import RapidBreak, SetPresent, payers
from takumori.games.cthulhufica.session.triggers import Improvise, PlayTrigger
from takumori.games.cthulhufica.state import State
from takumori_ui.context import UI
from takumori_ui.games.cthulhufica.session.common import heading, notes, pc_name, to_the_table
from takumori_ui.markup import Node, div
from takumori_ui.page import Dialog
from takumori_ui.widgets.basics import Look, button, choices, hint
from takumori_ui.widgets.forms import draft, editor


def rapid_break_button(ui: UI[State]) -> Node:
    if ui.state.session.progress.scene is None or not ui.gm:
        return None
    cost = ui.t(
        "{who}の崩壊率 +2D10で解決し、シーンを終える",
        "Solves it and ends the scene, for 2D10 collapse each: {who}",
        who=tuple(ui.state.get(who).title for who in payers(ui.state)),
    )
    act = partial(ui.do, RapidBreak(), partial(to_the_table, ui))
    return button(
        ui, ui.t("ラピッドブレイク", "Rapid break"), act, look="row", icon="fast-forward", detail=cost
    )


def gm_dialog(ui: UI[State]) -> Dialog:
    state, scenario, progress = ui.state, ui.state.session.scenario, ui.state.session.progress
    row, scene = partial(button, ui, look="row"), progress.scene
    triggers = [
        row(t.title, PlayTrigger(t.key), icon="zap" if t.attack else "clapperboard", detail=t.condition)
        for t in scenario.triggers
        if t.key not in progress.fired and not ui.refusal(PlayTrigger(t.key))
    ]
    extras = scene is not None and [
        button(
            ui,
            c.title,
            SetPresent(c.id, c.id not in scene.present),
            look="chip",
            pressed=c.id in scene.present,
        )
        for c in state.characters
        if not c.is_pc and not progress.has_gone(c.id)
    ]
    between = not ui.refusal(flow.StartClimax())
    body = [
        rapid_break_button(ui),
        triggers
        and [heading(ui.t("トリガーシーンを起こす", "Start a trigger scene")), div(".list")[triggers]],
        not ui.refusal(Improvise(Trigger(attack=True)))
        and row(
            ui.t("即興のトリガーアタック…", "Improvise a trigger attack…"),
            ui.opens(_attack_dialog),
            icon="zap",
        ),
        progress.stage == "quest" and bool(progress.cycle) and new_quest_button(ui, "row"),
        extras and [heading(ui.t("NPCの登場", "NPCs in the scene")), div(".chips")[extras]],
        between
        and bool(scenario.npcs)
        and row(ui.t("NPCがPCを襲う…", "An NPC attacks a PC…"), ui.opens(_ambush_dialog), icon="swords"),
        between
        and row(ui.t("いまクライマックスへ進む", "Go to the climax now"), flow.StartClimax(), icon="flame"),
        progress.stage == "quest" and editor(ui, "session", "scenario").fields("cycles"),
        notes(ui, scenario.notes),
        row(
            ui.t("プリプレイに戻す", "Back to the pre-play"),
            flow.Restart(),
            icon="rotate-ccw",
            detail=ui.t(
                "進行を消し、全員のHP・崩壊率・所持品などを開始時に戻す",
                "Clears the progress, and restores everyone’s HP, collapse and belongings",
            ),
        ),
    ]
    return Dialog(ui.t("GM操作", "GM tools"), body)


def _ambush_dialog(ui: UI[State]) -> Dialog:
    npcs, var = {npc.key: npc for npc in ui.state.session.scenario.npcs}, ui.var("story/ambush")
    if not npcs:
        raise Missing
    chosen = var.value if var.value in npcs else next(iter(npcs))
    rows = [
        button(ui, pc_name(ui, pc), flow.Ambush(chosen, pc.id), look="row", icon="swords")
        for pc in party(ui.state)
    ]
    body = [
        choices(ui, "NPC", {key: npc.title for key, npc in npcs.items()}, chosen, var.set, look="chips"),
        not is_public(ui.state, npcs[chosen])
        and hint(ui.t("このNPCは公開されます。", "This makes the NPC public.")),
        heading(ui.t("襲われるPC（誰の手番も使いません）", "The target (it uses nobody’s turn)")),
        div(".list")[rows],
    ]
    return Dialog(ui.t("NPCのバトルシーン", "An NPC’s battle scene"), body)


def _attack_dialog(ui: UI[State]) -> Dialog:
    form = draft(ui, "story/attack", Trigger(attack=True))
    made = replace(
        form.value,
        name=form.value.name or ui.t("トリガーアタック", "Trigger attack"),
        condition=ui.t("GMの即興", "Improvised by the GM"),
    )
    body = [form.fields("name", "skill"), form.field("own_target", derived=suggested_target(made.skill))]
    return Dialog(
        ui.t("即興のトリガーアタック", "Improvise a trigger attack"),
        body,
        form.submit(ui.t("始める", "Start it"), Improvise(made), icon="zap"),
    )


def new_quest_button(ui: UI[State], look: Look) -> Node:
    """For a scenario that is on paper, and for what the players think of."""
    text = ui.t("クエストを追加…", "Add a quest…")
    return ui.gm and button(ui, text, ui.opens(_quest_dialog), look=look, icon="plus")


def _quest_dialog(ui: UI[State]) -> Dialog:
    form, verb = draft(ui, "story/quest", Quest()), ui.t("公開する", "Reveal")
    insert = Insert(("session", "scenario", "quests"), form.value)
    add = form.submit(verb, insert) if form.value.name else button(ui, verb, insert, refusal=NO_NAME)
    return Dialog(
        ui.t("クエストを追加", "Add a quest"), form.fields("name", "skill", "target", "secret"), add
    )
