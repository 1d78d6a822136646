"""The dialogs in which an investigator spends an action."""

from collections.abc import Callable, Iterable

from takumori.base.records import replace
from takumori.base.text import Text
from takumori.engine.character import Character
from takumori.engine.commands import Command
from takumori.systems.investigation.actions import (
    Investigate,
    OtherAction,
    Pass,
    Support,
    Treat,
    counts_double,
    support_skills_left,
)
from takumori.systems.investigation.board import Board, board_of
from takumori.systems.investigation.chances import best_first, plain_chance
from takumori.systems.investigation.edition import Chance
from takumori.systems.investigation.flow import PlayDrama, SpringTraps
from takumori.systems.investigation.scenario import Item
from takumori.systems.investigation.state import State
from takumori.systems.investigation.wording import support_text
from takumori_ui.context import UI, Action, href
from takumori_ui.markup import Node, div, h3
from takumori_ui.page import Dialog
from takumori_ui.systems.investigation import rulings
from takumori_ui.systems.investigation.common import SKILL, chance_button, closed_data, facts, open_data
from takumori_ui.systems.investigation.edition import widgets_of
from takumori_ui.systems.investigation.offers import switches
from takumori_ui.widgets.basics import button, callout, choices, hint, link
from takumori_ui.widgets.forms import draft
from takumori_ui.widgets.people import gauges, status_editor


def _this_round(board: Board) -> list[str]:
    return [str(len(board.state.session.progress.past)), str(board.run.passed)]


def pick(ui: UI[State], board: Board, who: str) -> Action:
    """A pick lasts one round, so that every round starts from the head of the party."""
    return ui.var("phase/who", []).set([who, *_this_round(board)])


def opens_for(ui: UI[State], dialog: Callable[[UI[State], str], Dialog], who: str) -> Action:
    """Whom the last action was aimed at says nothing of this one."""
    return ui.afresh(ui.opens(dialog, who), "phase/target")


def _ready(ui: UI[State], board: Board) -> list[Character]:
    return [character for character in board.ready() if ui.allows(Pass(character.id))]


def actor_of(ui: UI[State], board: Board) -> Character | None:
    """Whoever has an extra roll, or was picked, or else is the first whom the viewer can act for."""
    if board.armed():
        return None
    if board.run.extra:
        return board.party.get(board.run.extra)
    ready = [] if board.run.time_is_up else _ready(ui, board)
    picked = ui.var("phase/who", []).value
    wanted = picked[0] if picked[1:] == _this_round(board) else ""
    return next((character for character in ready if character.id == wanted), next(iter(ready), None))


def item_dialog(ui: UI[State], item_id: str) -> Dialog:
    board = board_of(ui.state)
    item, actor = board.item(item_id), actor_of(ui, board)
    if board.is_open(item):
        body = [closed_data(ui, board, item), open_data(ui, board, item)]
    else:
        body = [
            open_data(ui, board, item, skills=actor is None or not ui.allows(Pass(actor.id))),
            _rolls(ui, board, item, actor) if actor else None,
        ]
    more = ui.opens(rulings.item_dialog, item_id, actor.id if actor else "")
    return Dialog(
        ui.say(item.title), body, ui.gm and button(ui, ui.t("KPの裁定", "KP’s ruling"), more, icon="gavel")
    )


def _rolls(ui: UI[State], board: Board, item: Item, actor: Character) -> Node:
    ready = [actor] if board.run.extra else _ready(ui, board)
    people = [
        button(
            ui,
            character.title,
            pick(ui, board, character.id),
            look="chip",
            pressed=character is actor,
            chance=next(map(ui.state.edition.odds, best_first(board, character, item)), None),
            refusal=board.restriction(character.id, item),
            explain=False,
        )
        for character in ready
    ]
    rows = [
        chance_button(ui, chance, Investigate(actor.id, item.id, chance.skill), best=not place)
        for place, chance in enumerate(best_first(board, actor, item))
    ]
    special = (
        Text("{level}は成功2回分です。", "{level} counts as two successes.")
        if counts_double(board, item)
        else Text("{level}なら、続けて別の項目を調べられます。", "{level} earns a roll on another item.")
    )
    none = ui.t(
        "この探索者が振れる指定技能はありません。", "This investigator has none of the allowed skills."
    )
    return [
        div(".chips")[people],
        switches(ui, actor.id, item.skills, item),
        div(".list")[rows],
        hint(ui.say(special(level=ui.state.edition.special)) if rows else none),
    ]


def drama_dialog(ui: UI[State]) -> Dialog:
    board = board_of(ui.state)
    items = [board.items[item] for item in board.run.drama if item in board.items]
    prompt = ui.t(
        "どうやってこれを知ったのか、演じてみましょう。思い出しても、誰かに聞いてもかまいません。",
        "Play out how you came to know this. Remembering it, or hearing it from someone, will do.",
    )
    body = [[h3[ui.say(item.title)], closed_data(ui, board, item)] for item in items]
    if board.armed():
        spring = button(
            ui,
            ui.t("トラップを発動する", "Spring the trap"),
            SpringTraps(),
            look="primary",
            icon="zap",
            testid="spring",
        )
        secret = ui.t(
            "先に情報を読み上げましょう。トラップは、発動するまでプレイヤーには見えません。",
            "Read the clue out first. Players see nothing of the trap until it is sprung.",
        )
        return Dialog(ui.t("情報を読み上げる", "Read it out"), [body, hint(secret)], spring)
    done = button(ui, ui.t("ドラマシーンを終える", "End the drama scene"), PlayDrama(), look="primary")
    return Dialog(ui.t("ドラマシーン", "Drama scene"), [body, hint(prompt)], done)


def _target(ui: UI[State], among: Iterable[Character], title: str, default: str) -> tuple[str, Node]:
    var, party = ui.var("phase/target"), {character.id: character.title for character in among}
    target = var.value if var.value in party else default
    return target, div(".field")[
        div(".name")[title], choices(ui, title, party, target, var.set, look="chips")
    ]


def _best_first(ui: UI[State], chances: list[Chance], command: Callable[[str], Command[State]]) -> Node:
    ranked = sorted(
        chances, key=lambda chance: (ui.refusal(command(chance.skill)) is not None, -chance.target)
    )
    return div(".list")[
        [
            chance_button(ui, chance, command(chance.skill), best=not place)
            for place, chance in enumerate(ranked)
        ]
    ]


def support_dialog(ui: UI[State], who: str) -> Dialog:
    board, character = board_of(ui.state), ui.state.get(who)
    others = [each.id for each in board.ready() if each.id != who]
    target, picker = _target(
        ui, board.party.values(), ui.t("支援する相手", "Whom to support"), others[0] if others else who
    )
    chances = [plain_chance(ui.state, character, skill) for skill in ui.state.skills.support]
    gift = ui.say(support_text(ui.state, 1))
    rule = ui.t(
        "成功すると、相手の次の調査判定に{gift}。各技能はフェイズ中1回だけです。",
        "A success adds {bare} to their next investigation roll. Each skill can be tried once a phase.",
        gift=gift,
        bare=gift.removeprefix("+"),
    )
    rows = _best_first(ui, chances, lambda skill: Support(who, target, skill))
    too_late = board.run.round == board.run.limit and (target == who or target in board.run.acted)
    wasted = too_late and callout(
        ui.t(
            "最後のラウンドなので、この相手にはもう調査判定の機会がありません。",
            "It is the last round, and they will have no roll left to use it on.",
        ),
        "warn",
    )
    title = ui.t("{who}の調査支援", "{who} supports", who=character.title)
    return Dialog(title, [picker, wasted, switches(ui, who, ui.state.skills.support), rows, hint(rule)])


def _treatment(ui: UI[State], board: Board, healer: Character) -> Node:
    vitals = {who: ui.state.edition.vitals(each) for who, each in board.party.items()}
    hurt = [board.party[who] for who, each in vitals.items() if each.wounds > 0 or each.stunned]
    if not hurt:
        return hint(ui.t("手当ての必要な探索者はいません。", "Nobody needs first aid."))
    neediest = max(hurt, key=lambda each: (not each.standing, vitals[each.id].wounds))
    patient, picker = _target(ui, hurt, ui.t("手当てする相手", "Whom to treat"), neediest.id)
    chances = [plain_chance(ui.state, healer, skill) for skill in ui.state.skills.healing]
    rolls = _best_first(ui, chances, lambda skill: Treat(healer.id, patient, skill))
    return [picker, gauges(ui, board.party[patient], 1), rolls]


def other_dialog(ui: UI[State], who: str) -> Dialog:
    board, character = board_of(ui.state), ui.state.get(who)
    form = draft(ui, ui.once("phase/other", who), OtherAction(""))
    skills = {"": ui.t("判定なし", "No roll")} | {
        skill: f"{ui.say(ui.state.skills.label(skill))} {plain_chance(ui.state, character, skill).target}"
        for skill in ui.state.edition.skills_of(character)
    }
    form.value = replace(form.value, skill=form.value.skill if form.value.skill in skills else "")
    command = replace(form.value, who=who)
    chance = (
        ui.state.edition.odds(plain_chance(ui.state, character, command.skill)) if command.skill else None
    )
    names = ui.state.skills
    body = [
        switches(ui, who, (*names.healing, *names.other_actions, command.skill)),
        _treatment(ui, board, character),
        [
            chance_button(ui, plain_chance(ui.state, character, skill), OtherAction(who, skill=skill))
            for skill in ui.state.skills.other_actions
        ],
        form.field("what"),
        form.pick("skill", SKILL, skills),
    ]
    submit = form.submit(ui.t("この行動をする", "Take this action"), command, chance=chance, look="plain")
    return Dialog(ui.t("{who}のその他の行動", "{who}: another action", who=character.title), body, submit)


def person_dialog(ui: UI[State], who: str) -> Dialog:
    board, character = board_of(ui.state), ui.state.get(who)
    support = len(board.supporters(who))
    left = tuple(map(ui.state.skills.label, support_skills_left(board, who)))
    rows = (
        (ui.t("支援に使える技能", "Supports left"), left or ui.t("なし", "None")),
        (ui.t("受けている支援", "Support received"), support_text(ui.state, support) if support else ""),
    )
    body = [
        gauges(ui, character),
        div(".chips")[widgets_of(ui).condition_chips(ui, character)],
        status_editor(ui, character),
        facts(ui, rows),
        rulings.carried(ui, board, who),
        link(ui.t("シートを開く", "Open the sheet"), href("characters", who), icon="file-user"),
    ]
    return Dialog(ui.say(character.title), body, rulings.person_controls(ui, board, who), stays=True)
