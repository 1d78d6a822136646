"""Scenes and rest scenes, and how the party stands."""

from takumori.games.howling.scenes import NextScene
from takumori.games.howling.state import State
from takumori_ui.book.scenes import back_to_the_fight, past_scenes, scene_card, scene_dock
from takumori_ui.context import UI, href
from takumori_ui.games.howling.calling import call_button
from takumori_ui.markup import Node, a, b, div, span
from takumori_ui.page import Page
from takumori_ui.widgets.basics import button, card, hint, link
from takumori_ui.widgets.people import gauges, status_badges


def _party(ui: UI[State]) -> Node:
    rows = [
        a(".person.summary", href=href("characters", hero.id))[
            div[span(".who")[b[ui.say(hero.title)], " ", status_badges(ui, hero)], gauges(ui, hero)]
        ]
        for hero in ui.state.pcs
    ]
    if ui.gm and not rows:
        text = ui.t("PCを作ると、ここで判定を求められます。", "Make a PC, and you can call for checks here.")
        return card("PC", hint(text), link(ui.t("PCを追加", "Add PCs"), href("characters"), icon="user-plus"))
    return rows and card("PC", div(".list.abreast")[rows], tools=call_button(ui))


def page(ui: UI[State]) -> Page:
    note = ui.t(
        "休憩シーンでは、全員の共鳴率がすべて回復します。HPは変わりません。",
        "A rest scene restores everyone’s resonance in full. It leaves HP as it is.",
    )
    body = div(".stack")[scene_card(ui, hint(note)), _party(ui), past_scenes(ui)]
    return Page(ui.t("セッション", "Session"), body, dock(ui))


def dock(ui: UI[State]) -> Node:
    if ui.state.fight:
        return back_to_the_fight(ui)
    rest = button(ui, ui.t("休憩シーン", "Rest scene"), NextScene(rest=True), icon="coffee")
    return ui.gm and scene_dock(ui, NextScene.headed, rest)


def under_the_document(ui: UI[State]) -> Node:
    """With the call for a check, which the page has beside the party."""
    if ui.state.fight or not ui.state.pcs:
        return dock(ui)
    rest = button(ui, ui.t("休憩", "Rest"), NextScene(rest=True), name=ui.t("休憩シーン", "Rest scene"))
    return scene_dock(ui, NextScene.headed, call_button(ui, short=True), rest)
