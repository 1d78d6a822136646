"""The combat screen: whose turn it is by DEX, their weapons, and a blow that waits for its answer."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import Any

from takumori.base.text import Text
from takumori.engine.tracker import NextRound, StartFight, fight_of, one_side_left, whose_turn
from takumori.systems.investigation.board import find_board
from takumori.systems.investigation.flow import StartSceneFight
from takumori.systems.investigation.scenario import Scene
from takumori.systems.percentile.character import Investigator
from takumori.systems.percentile.fights import EndCombat, InTurn, PassTurn, best_of
from takumori_ui.context import UI, Action, href
from takumori_ui.markup import Node, div
from takumori_ui.page import Page
from takumori_ui.systems.investigation.common import foe_names, kp_notes
from takumori_ui.systems.investigation.offers import monster_cards
from takumori_ui.systems.percentile.health import (
    care_buttons,
    condition_badges,
    condition_chips,
    san_button,
    treat_dialog,
)
from takumori_ui.systems.percentile.insanity import insanity_rows
from takumori_ui.widgets.basics import Look, button, callout, card, hint, link, next_button
from takumori_ui.widgets.tracker import (
    end_unseen_turn,
    fight_layout,
    line_up,
    round_bar,
    tables_call,
    turn_list,
)


@dataclass(frozen=True)
class CombatScreen:
    """The page, from what an edition draws in its own way."""

    weapon_button: Callable[[UI[Any], Any, Any, Look], Node]
    blow_card: Callable[[UI[Any]], Node]
    blow_dock: Callable[[UI[Any]], Node]
    treat: type[InTurn]
    tables_call: Text
    stances: Callable[[UI[Any]], Node] = lambda ui: None
    """What fighters may do in anyone's turn, and before the fight."""


def combat_page(ui: UI[Any], own: CombatScreen) -> Page:
    scene = board.playing if (board := find_board(ui.state)) else None
    waits = monster_cards(ui)
    if ui.state.fight is None:
        note = [own.stances(ui), callout(ui.say(own.tables_call), icon="scale")]
        made = line_up(ui, StartFight, note, condition_badges)
        return made._replace(body=[waits, _scene_card(ui, scene) if scene else None, made.body])
    notes = scene.notes if scene else ""
    call = ui.memo("percentile call", (), partial(tables_call, ui, own.tables_call))
    blow = ui.state.blow
    now = div(data_reveal="blow")[own.blow_card(ui)] if blow else _turn_card(ui, own)
    turns = turn_list(ui, condition_badges, partial(_extra, own), down=ui.t("行動不能", "Down"))
    body = [
        round_bar(ui, ui.t("DEX順", "By DEX"), _finish(ui), san_button),
        waits,
        fight_layout(now, turns, own.stances(ui), kp_notes(ui, notes), call, pressing=bool(blow)),
    ]
    return Page(ui.t("戦闘", "Combat"), body, own.blow_dock(ui) if blow else _dock(ui, own))


def _scene_card(ui: UI[Any], scene: Scene) -> Node:
    """A scene's foes are not at the table until its fight starts, so the line-up cannot offer them."""
    fight = scene.has_foes and button(
        ui,
        ui.t("シーンのエネミーと戦う", "Fight the scene’s enemies"),
        StartSceneFight(),
        icon="swords",
        detail=foe_names(ui, scene),
    )
    back = link(ui.t("シーンに戻る", "Back to the scene"), href("session"), icon="map")
    return card(ui.say(scene.title), div(".actions")[fight, back], tone="accent")


def _finish(ui: UI[Any]) -> Action:
    """A scene's fight returns to the scene."""
    return partial(
        ui.do, EndCombat(), partial(ui.go, "session") if ui.state.session.in_scene else ui.close_all
    )


def _extra(own: CombatScreen, ui: UI[Any], character: Investigator) -> Node:
    weapons = (
        character.standing
        and div(".list")[[own.weapon_button(ui, character, weapon, "row") for weapon in character.arms]]
    )
    return [
        div(".chips")[condition_chips(ui, character)],
        insanity_rows(ui, character),
        care_buttons(ui, character),
        weapons,
    ]


def _turn_card(ui: UI[Any], own: CombatScreen) -> Node:
    fight = fight_of(ui.state)
    actor = ui.state.find(fight.unseen or fight.current)
    if actor is None:
        done = ui.t("全員が行動済みです。", "Everyone has acted.")
        return card("", hint(done if ui.gm else ui.t("KPの進行を待っています。", "Waiting for the KP.")))
    offers = ui.allows(PassTurn()) and [
        div(".list")[[own.weapon_button(ui, actor, weapon, "row") for weapon in actor.arms]],
        div(".actions")[
            actor.side != "enemy"
            and button(
                ui,
                ui.t("手当て", "Treat"),
                ui.opens(treat_dialog, actor.id, own.treat),
                icon="cross",
                refusal=ui.cut_off,
            ),
            link(ui.t("ほかの技能", "Other skills"), href("characters", actor.id), icon="file-user"),
        ],
    ]
    return card(
        ui.t("{who}の手番", "{who}’s turn", who=actor.title), insanity_rows(ui, actor), offers, tone="accent"
    )


def _dock(ui: UI[Any], own: CombatScreen) -> Node:
    if unseen := end_unseen_turn(ui):
        return unseen
    actor = whose_turn(ui.state)
    if ui.gm and one_side_left(ui.state):
        end = button(ui, ui.t("戦闘を終える", "End the fight"), _finish(ui), look="primary", icon="flag")
        return [button(ui, ui.t("続ける", "Continue"), PassTurn() if actor else NextRound()), end]
    if actor is None:
        return next_button(ui, ui.t("次のラウンドへ", "Next round"), NextRound(), icon="chevron-right")
    if not ui.allows(PassTurn()):
        return None
    best = best_of(actor, actor.arms)
    skip = button(
        ui, ui.t("手番を終える", "End turn"), PassTurn(), look="primary" if best is None else "plain"
    )
    return [skip, best is not None and own.weapon_button(ui, actor, best, "primary")]
