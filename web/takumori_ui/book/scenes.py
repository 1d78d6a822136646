"""For the games that run by scenes: going on to the document's next, and what that scene brings with it."""

from collections.abc import Callable
from functools import partial
from typing import Any

from takumori.engine.book import Chapter
from takumori.engine.character import Character
from takumori.scenario.layout import layout_of
from takumori.scenario.npcs import BringOn, copies_of
from takumori.systems.scenes.flow import KINDS, BeginScene, PlayedScene, SetStage
from takumori.systems.scenes.running_order import next_scene, props_of, scene_name, scenes_of, still_to_set
from takumori_ui.book import place
from takumori_ui.book.dealing import handout_card
from takumori_ui.context import UI, href
from takumori_ui.markup import Node, b, div, li, ol, span
from takumori_ui.page import Dialog
from takumori_ui.widgets.basics import button, card, dotted, folded, hint, icon_button, link
from takumori_ui.widgets.forms import editor

_PAST_SHOWN = 30
_CHIPS = 3
"""Sheets that have a chip of their own in the dock."""

Begin = Callable[[str, str], BeginScene[Any]]
"""The game's command, given a name and a chapter's id."""


def scene_title(ui: UI[Any], scene: PlayedScene) -> str:
    words = ui.t("シーン{n}", "Scene {n}", n=scene.number), ui.say(KINDS[scene.kind])
    return ui.t("・", " · ").join(filter(None, words))


def scene_card(ui: UI[Any], *more: Node) -> Node:
    scene = ui.state.scene
    name = editor(ui, "scene").fields("name") if ui.gm else scene.name and b[scene.name]
    props = ui.gm and any(props_of(ui.state, scene.section))
    opens = props and button(ui, _props_name(ui), ui.opens(_props), icon="drama")
    return card(scene_title(ui, scene), name, opens, more, tone="accent")


def past_scenes(ui: UI[Any]) -> Node:
    rows = [
        li[span(".hint")[scene_title(ui, scene)], " ", scene.name]
        for scene in ui.state.past_scenes[: -_PAST_SHOWN - 1 : -1]
    ]
    return rows and card(ui.t("これまでのシーン", "Earlier scenes"), ol(".list")[rows])


def back_to_the_fight(ui: UI[Any]) -> Node:
    return link(ui.t("戦闘に戻る", "Back to the fight"), href("combat"), icon="swords", look="primary")


def scene_dock(ui: UI[Any], begin: Begin, *more: Node) -> Node:
    """The main button shows the name that players will hear. `more` are the game's own, which stand before it."""
    text, chapter = ui.t("次のシーンへ", "Next scene"), next_scene(ui.state)
    pick = bool(ui.state.book.chapters) and icon_button(
        ui,
        "list-video",
        ui.t("次のシーンを選ぶ", "Choose the next scene"),
        ui.opens(_picking, begin),
        look="plain",
    )
    onwards = _takes(
        ui,
        begin,
        chapter,
        text,
        look="primary",
        icon="clapperboard",
        detail=scene_name(chapter) if chapter else "",
        testid="next-scene",
    )
    return [_at_hand(ui), more, pick, onwards]


def _takes(ui: UI[Any], begin: Begin, chapter: Chapter | None, text: str, **how: Any) -> Node:
    if chapter is None:
        return button(ui, text, begin("", ""), **how)
    with ui.afterwards(partial(_turn_to, ui, chapter.id)):
        return button(ui, text, begin(scene_name(chapter), chapter.id), **how)


def _turn_to(ui: UI[Any], chapter_id: str) -> None:
    layout = layout_of(ui.state.book)
    place.jump(ui, layout.starts[layout.numbers[chapter_id]])


def _picking(ui: UI[Any], begin: Begin) -> Dialog:
    state, scenes, coming = ui.state, scenes_of(ui.state), next_scene(ui.state)
    played, guessed = (
        {each.section for each in (*state.past_scenes, state.scene)},
        {each.id for each in scenes},
    )

    def row(chapter: Chapter) -> Node:
        mark, note = ("check", ui.t("プレイ済み", "Played")) if chapter.id in played else ("", "")
        if chapter.id == state.scene.section:
            mark, note = "map-pin", ui.t("いまのシーン", "The present scene")
        elif chapter is coming:
            mark, note = "clapperboard", ui.t("次のシーン", "Next")
        return _takes(ui, begin, chapter, chapter.name, look="row", icon=mark, detail=note, explain=False)

    nameless = _takes(
        ui, begin, None, ui.t("本文にないシーン", "A scene that is not in the text"), look="row", icon="plus"
    )
    others = [row(each) for each in state.book.chapters if each.name and each.id not in guessed]
    body = [
        hint(
            ui.t(
                "選んだ見出しがシーン名になり、プレイヤーにも見えます。",
                "The heading becomes the scene’s name, which players see.",
            )
        ),
        div(".list")[nameless, [row(each) for each in scenes]],
        others and folded(ui.t("ほかの見出し", "Other headings"), div(".list")[others], open=not scenes),
    ]
    return Dialog(ui.t("次のシーンを選ぶ", "Choose the next scene"), body)


def _props_name(ui: UI[Any]) -> str:
    return ui.t("このシーンのエネミーと資料", "This scene’s enemies and handouts")


def _counted(ui: UI[Any], sheet: Character) -> str:
    return ui.say(sheet.title) + f" ×{sheet.copies}" * (sheet.copies > 1)


def _bring_on(ui: UI[Any], sheet: Character, **how: Any) -> Node:
    text = _counted(ui, sheet)
    name = (
        ui.t("{who}を伏せて出す", "Bring on {who} hidden", who=text)
        if sheet.hidden
        else ui.t("{who}を卓に出す", "Bring on {who}", who=text)
    )
    return button(
        ui,
        text,
        BringOn(sheet.id, sheet.hidden),
        icon="eye-off" if sheet.hidden else "user-plus",
        name=name,
        **how,
    )


def _at_hand(ui: UI[Any]) -> Node:
    """Until all is out. A handout is dealt only in the dialog, where its words are."""
    sheets, handouts = still_to_set(ui.state)
    chips = [_bring_on(ui, each, look="chip", explain=False) for each in sheets[:_CHIPS]]
    if handouts or len(sheets) > _CHIPS:
        text = (
            ui.t("資料 {n}", "Handouts: {n}", n=len(handouts))
            if len(sheets) <= _CHIPS
            else ui.t("すべて見る", "See all")
        )
        chips.append(
            button(ui, text, ui.opens(_props), look="chip", icon="scroll-text", testid="scene-props")
        )
    elif len(sheets) > 1:
        every = SetStage(tuple(each.id for each in sheets))
        chips.append(
            button(ui, ui.t("全部出す", "All of them"), every, look="chip", explain=False, testid="set-stage")
        )
    return chips and div(".chips.scene-props", role="group", aria_label=_props_name(ui))[chips]


def _props(ui: UI[Any]) -> Dialog:
    sheets, handouts = props_of(ui.state, ui.state.scene.section)

    def row(sheet: Character) -> Node:
        present = len(copies_of(ui.state, sheet.id))
        return _bring_on(
            ui, sheet, look="row", detail=ui.t("卓に{n}体", "At the table: {n}", n=present) if present else ""
        )

    left = still_to_set(ui.state)
    coming, shown = (
        tuple(_counted(ui, each) for each in left.sheets),
        tuple(each.title for each in left.for_all),
    )
    every = len(coming) + len(shown) > 1 and button(
        ui,
        ui.t("まとめて出す", "All together"),
        SetStage(tuple(each.id for each in left.sheets), tuple(each.id for each in left.for_all)),
        look="primary",
        detail=dotted(
            ui.t("卓に出す：{names}", "Bring on: {names}", names=coming) * bool(coming),
            ui.t("全員に見せる：{names}", "Show to all: {names}", names=shown) * bool(shown),
        ),
        testid="set-stage",
    )
    body: Node = [div(".list")[[row(each) for each in sheets]], [handout_card(ui, each) for each in handouts]]
    return Dialog(_props_name(ui), body, every, stays=True)
