"""Scenes and rest scenes, and how the party stands."""

from takumori.games.howling.scenes import NextScene
from takumori.games.howling.state import State
from takumori.systems.scenes.flow import PlayedScene
from takumori_ui.context import UI, href
from takumori_ui.games.howling.calling import call_button
from takumori_ui.games.howling.words import joined
from takumori_ui.markup import Node, a, b, div, li, ol, span
from takumori_ui.page import Page
from takumori_ui.widgets.basics import button, card, hint, link
from takumori_ui.widgets.forms import editor
from takumori_ui.widgets.people import gauges, status_badges

_SCENES_SHOWN = 30


def scene_title(ui: UI[State], scene: PlayedScene) -> str:
    kinds = {"plain": "", "rest": ui.t("休憩", "Rest"), "combat": ui.t("戦闘", "Combat")}
    return joined(ui, ui.t("シーン{n}", "Scene {n}", n=scene.number), kinds[scene.kind])


def _party(ui: UI[State]) -> Node:
    rows = [
        a(".person.summary", href=href("characters", hero.id))[
            div[span(".who")[b[ui.say(hero.title)], " ", status_badges(ui, hero)], gauges(ui, hero)]
        ]
        for hero in ui.state.pcs
    ]
    if ui.gm and not rows:
        text = ui.t("PCを作ると、ここで判定を求められます。", "Make a PC, and you can call for checks here.")
        return card(
            "PC", hint(text), link(ui.t("PCを用意する", "Add PCs"), href("characters"), icon="user-plus")
        )
    return rows and card("PC", div(".list.abreast")[rows], tools=call_button(ui))


def page(ui: UI[State]) -> Page:
    state = ui.state
    note = ui.t(
        "休憩シーンでは、全員の共鳴率がすべて回復します。HPは変わりません。",
        "A rest scene restores everyone’s resonance in full. It leaves HP as it is.",
    )
    name = editor(ui, "scene").fields("name") if ui.gm else state.scene.name and b[state.scene.name]
    past = [
        li[span(".hint")[scene_title(ui, scene)], " ", scene.name]
        for scene in state.past_scenes[: -_SCENES_SHOWN - 1 : -1]
    ]
    body = div(".stack")[
        card(scene_title(ui, state.scene), name, hint(note), tone="accent"),
        _party(ui),
        past and card(ui.t("これまでのシーン", "Earlier scenes"), ol(".list")[past]),
    ]
    dock: Node = ui.gm and [
        button(ui, ui.t("休憩シーン", "Rest scene"), NextScene(rest=True), icon="coffee"),
        button(ui, ui.t("次のシーンへ", "Next scene"), NextScene(), look="primary", icon="clapperboard"),
    ]
    if state.fight:
        dock = link(ui.t("戦闘に戻る", "Back to the fight"), href("combat"), icon="swords", look="primary")
    return Page(ui.t("セッション", "Session"), body, dock)
