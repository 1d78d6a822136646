"""Spot scenes on the board: starting one, and playing it."""

from functools import partial

from takumori.engine.character import Character
from takumori.systems.investigation.board import Board, board_of
from takumori.systems.investigation.flow import EndScene, StartScene, StartSceneFight
from takumori.systems.investigation.scenario import Scene
from takumori.systems.investigation.state import State
from takumori_ui.context import UI, href
from takumori_ui.markup import Node, b, div, html_button, span
from takumori_ui.page import Dialog
from takumori_ui.systems.investigation import acting, rulings
from takumori_ui.systems.investigation.common import kp_notes, narration, scene_plan
from takumori_ui.systems.investigation.edition import widgets_of
from takumori_ui.widgets.basics import Look, badge, button, callout, card, link
from takumori_ui.widgets.people import gauges, status_badges


def start_button(
    ui: UI[State], scene: Scene, text: str, look: Look, detail: str = "", testid: str = ""
) -> Node:
    """A scene that opens with effects is read out first: nobody rolls SAN for what they have yet to see."""
    start = StartScene(scene.id)
    if not ui.allows(start):
        return callout(" — ".join(filter(None, (text, detail))), icon="clapperboard")
    action = ui.opens(_opening_dialog, scene.id) if scene.opening else start
    return button(
        ui,
        text,
        action,
        look=look,
        icon="clapperboard",
        detail=detail,
        refusal=ui.refusal(start),
        testid=testid,
    )


def _opening_dialog(ui: UI[State], scene_id: str) -> Dialog:
    board = board_of(ui.state)
    scene = board.scene(scene_id)
    start = button(ui, ui.t("シーンを始める", "Start the scene"), StartScene(scene_id), look="primary")
    return Dialog(
        ui.say(scene.title),
        [narration(ui, scene.text), scene_plan(ui, board, scene), kp_notes(ui, scene.notes)],
        start,
    )


def offers(ui: UI[State], board: Board) -> Node:
    detail = ui.t("スポットシーン（アクション不要）", "Spot scene (costs no action)")
    rows = [start_button(ui, scene, ui.say(scene.title), "row", detail) for scene in board.scenes("open")]
    return rows and div(".list")[rows]


def stage(ui: UI[State], board: Board, scene: Scene) -> Node:
    sheets = link(ui.t("シートで判定する", "Roll from the sheets"), href("characters"), icon="users")
    improvise = ui.gm and button(
        ui, ui.t("効果を与える", "Apply an effect"), ui.opens(rulings.effect_dialog), icon="zap"
    )
    body = [narration(ui, scene.text), kp_notes(ui, scene.notes), scene_plan(ui, board, scene)]
    tools = div(".grid.two")[widgets_of(ui).party_calls(ui), sheets, improvise]
    kind = badge(ui.t("スポットシーン", "Spot scene"), "accent")
    party = div(".list.scene-party")[[_person(ui, character) for character in board.party.values()]]
    return [card(ui.say(scene.title), body, tools, tools=kind, tone="accent"), party]


def _person(ui: UI[State], character: Character) -> Node:
    marks = [widgets_of(ui).condition_badges(ui, character), status_badges(ui, character)]
    tap = ui.tap(ui.opens(acting.person_dialog, character.id))
    return html_button(".person", type="button", data_tap=tap)[
        span(".who")[b[ui.say(character.title)], " ", marks], gauges(ui, character, 2)
    ]


def dock(ui: UI[State], board: Board, scene: Scene) -> list[Node]:
    if ui.state.fight:
        return [link(ui.t("戦闘に戻る", "Back to the fight"), href("combat"), icon="swords", look="primary")]
    if not ui.gm:
        return []
    fight_next = scene.has_foes and not board.visit(scene).fought
    fight = partial(ui.do, StartSceneFight(), partial(ui.go, "combat"))
    return [
        button(
            ui,
            ui.t("戦闘にする", "Start a fight"),
            fight,
            icon="swords",
            look="primary" if fight_next else "plain",
        ),
        button(
            ui, ui.t("シーンを終える", "End the scene"), EndScene(), look="plain" if fight_next else "primary"
        ),
    ]
