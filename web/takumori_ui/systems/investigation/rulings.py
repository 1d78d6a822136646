"""The dialogs in which the KP overrides the engine."""

from collections.abc import Iterator
from functools import partial
from typing import get_args

from takumori.base.records import replace
from takumori.base.text import Param, Text
from takumori.engine.commands import Command
from takumori.engine.edits import Edit, Path, Remove
from takumori.systems.investigation.actions import Investigate
from takumori.systems.investigation.board import Board, board_of
from takumori.systems.investigation.chances import contribution_of, investigation_chance
from takumori.systems.investigation.finds import StrikeFind
from takumori.systems.investigation.flow import EndPhase, EndRound, PlayDrama
from takumori.systems.investigation.overrides import (
    STATUSES,
    GrantExtra,
    Improvise,
    MarkActed,
    SetRemaining,
    SetSceneStatus,
    SetShown,
)
from takumori.systems.investigation.scenario import Consequence, Item, Note, Scene, Strengthen
from takumori.systems.investigation.state import State
from takumori.systems.investigation.wording import KINDS, T, carried_text, conditions, what_text
from takumori_ui.context import UI
from takumori_ui.markup import Node, div, span
from takumori_ui.page import Dialog
from takumori_ui.systems.investigation.common import (
    SKILL,
    casting,
    closed_data,
    effect_fields,
    facts,
    kp_notes,
    narration,
    scene_plan,
)
from takumori_ui.widgets.basics import button, card, choices, hint, icon_button, labelled
from takumori_ui.widgets.forms import draft, editor

PROGRESS: Path = ("session", "progress")
RUN: Path = (*PROGRESS, "run")
_CONDITION = Text("公開条件", "Condition")


def phase_dialog(ui: UI[State]) -> Dialog:
    board = board_of(ui.state)

    def scene_row(scene: Scene) -> Node:
        opens, status = ui.opens(scene_dialog, scene.id), STATUSES[board.status(scene)]
        return button(ui, scene.title, opens, look="row", icon="clapperboard", detail=status)

    def closing(command: PlayDrama | EndRound | EndPhase, text: str, icon: str) -> Node:
        return button(ui, text, lambda: ui.do(command, ui.close_all), icon=icon, refusal=ui.refusal(command))

    slots = [labelled(ui.say(s.title), casting(ui, s)) for s in ui.state.session.scenario.slots]
    # Rounds go forward only by ending, which reveals whatever waits for them.
    back = Edit((*RUN, "passed"), board.run.passed - 1)
    body = [
        div(".grid.two")[
            closing(PlayDrama(), ui.t("ドラマシーン", "Drama scene"), "drama"),
            button(ui, ui.t("効果を与える", "Apply an effect"), ui.opens(effect_dialog), icon="zap"),
            closing(EndRound(), ui.t("ラウンドを終える", "End the round"), "skip-forward"),
            closing(EndPhase(), ui.t("フェイズを終える", "End the phase"), "flag"),
        ],
        editor(ui, *RUN).fields("limit", "time"),
        board.run.passed > 0 and button(ui, ui.t("1ラウンド戻す", "Go back a round"), back, icon="skip-back"),
        bool(board.phase.scenes)
        and card(ui.t("スポットシーン", "Spot scenes"), div(".list")[map(scene_row, board.phase.scenes)]),
        slots and card(ui.t("配役", "Slots"), slots),
        narration(ui, board.phase.intro),
        kp_notes(ui, board.phase.notes),
        kp_notes(ui, ui.state.session.scenario.notes),
    ]
    return Dialog(ui.t("フェイズの操作", "Phase controls"), body, stays=True)


def _edit_button(ui: UI[State], board: Board, *route: str) -> Node:
    return button(ui, ui.t("編集", "Edit"), partial(ui.go, "session", board.phase.id, *route), icon="pencil")


def scene_dialog(ui: UI[State], scene_id: str) -> Dialog:
    board = board_of(ui.state)
    scene, title = board.scene(scene_id), ui.t("シーンの状態", "Status")
    status = board.status(scene)
    note = ui.t(
        "「進行中」と「終了」は印を付けるだけで、効果や項目の公開は起こしません。",
        "“Under way” and “Played” only mark it: they apply no effect and reveal no item.",
    )
    body: Node = [
        labelled(
            title,
            choices(ui, title, STATUSES, status, partial(SetSceneStatus, scene_id), look="chips"),
            hint(note),
        ),
        facts(ui, [(_CONDITION, tuple(conditions(board.phase, scene)))]),
        narration(ui, scene.text),
        kp_notes(ui, scene.notes),
        scene_plan(ui, board, scene),
    ]
    return Dialog(ui.say(scene.title), body, _edit_button(ui, board, "scenes", scene_id))


def item_dialog(ui: UI[State], item_id: str, who: str = "") -> Dialog:
    board = board_of(ui.state)
    item, left = board.item(item_id), board.remaining(board.item(item_id))
    edit = _edit_button(ui, board, "items", item_id)
    closed = card(ui.t("クローズデータ", "Closed data"), closed_data(ui, board, item))
    if not board.is_shown(item):
        waits = facts(ui, [(_CONDITION, tuple(conditions(board.phase, item)))])
        reveal = button(
            ui, ui.t("いま公開する", "Reveal it now"), SetShown(item_id, True), look="primary", icon="eye"
        )
        return Dialog(ui.say(item.title), [waits, closed], [edit, reveal])
    title = ui.t("残りランク（0で調査済み）", "Remaining rank (0 opens it)")
    ranks = choices(
        ui, title, {n: n for n in range(item.rank + 1)}, left, lambda n: SetRemaining(item_id, n, who)
    )
    hide = (
        item.hidden
        and left > 0
        and button(ui, ui.t("伏せ直す", "Hide again"), SetShown(item_id, False), icon="eye-off")
    )
    roll = left > 0 and who in board.party and _free_roll(ui, board, item, who)
    opener = board.party[who].title if who in board.party else T.party
    falls = left > 0 and hint(
        ui.t(
            "調査済みにすると、ボーナスとトラップは{who}が受けます。",
            "Its bonus and trap will fall on: {who}",
            who=opener,
        )
    )
    rank = labelled(title, ranks, bool(item.bonus or item.trap) and falls)
    return Dialog(ui.say(item.title), [roll, rank, closed], [edit, hide])


def _free_roll(ui: UI[State], board: Board, item: Item, who: str) -> Node:
    character = board.party[who]
    form = draft(ui, ui.once("phase/ruling", who, item.id), Investigate("", "", ""))
    skills = {
        skill: ui.state.skills.label(skill)
        for skill in (*item.skills, *ui.state.edition.skills_of(character))
    }
    form.value = replace(
        form.value, skill=form.value.skill if form.value.skill in skills else next(iter(skills))
    )
    command = replace(form.value, who=who, item=item.id, waived=True)
    chance = investigation_chance(board, character, item, command.skill, command.adjust)
    return card(
        ui.t("{who}に特別に振らせる", "A special roll for {who}", who=character.title),
        hint(ui.t("指定技能と制限を無視します。", "The allowed skills and the restrictions are waived.")),
        form.pick("skill", SKILL, skills),
        form.field("adjust", step=10),
        form.submit(
            ui.state.skills.label(command.skill), command, icon="dices", chance=ui.state.edition.odds(chance)
        ),
    )


def effect_dialog(ui: UI[State]) -> Dialog:
    board = board_of(ui.state)
    kind, whom = ui.var("phase/effect", "san"), ui.var("phase/effect-on")
    blanks = {blank.kind: blank for blank in (made() for made in get_args(Consequence))}
    form = draft(ui, f"phase/effect/{kind.value}", blanks.get(kind.value, Note()))
    party = {"": T.party} | {who: character.title for who, character in board.party.items()}
    who, on_whom = whom.value if whom.value in party else "", ui.t("対象", "Target")
    body = [
        choices(
            ui, ui.t("種類", "Kind"), {key: KINDS[key] for key in blanks}, kind.value, kind.set, look="chips"
        ),
        not isinstance(form.value, Note | Strengthen)
        and labelled(on_whom, choices(ui, on_whom, party, who, whom.set, look="chips")),
        effect_fields(form),
    ]
    submit = form.submit(ui.t("与える", "Apply"), Improvise(form.value, who), explain=False)
    return Dialog(ui.t("効果を与える", "Apply an effect"), body, submit)


def _carried(ui: UI[State], board: Board, who: str) -> Iterator[tuple[Param, Command[State]]]:
    progress = ui.state.session.progress
    for boon in progress.boons:
        if boon.who == who:
            reason = contribution_of(boon).source
            yield (
                T.because(
                    what=carried_text(ui.state, what_text(ui.state, board.phase, boon.effect), boon.effect),
                    reason=reason,
                ),
                Remove((*PROGRESS, "boons", boon.id)),
            )
    for find in progress.finds:
        if find.who == who:
            yield find.name, StrikeFind(find.id)
    for aid in board.run.aids:
        if aid.by == who and (target := board.party.get(aid.target)):
            text = ui.t(
                "{skill}で{who}を支援",
                "Tried {skill} to support {who}",
                skill=ui.state.skills.label(aid.skill),
                who=target.title,
            )
            yield text, Remove((*RUN, "aids", aid.id))


def carried(ui: UI[State], board: Board, who: str) -> Node:
    """Modifiers, objects and tries at support, each of which the KP can strike out."""
    rows = [
        div(".joined.carried")[
            span[ui.say(text)],
            icon_button(ui, "x", ui.t("外す：{what}", "Remove: {what}", what=text), strike),
        ]
        for text, strike in _carried(ui, board, who)
    ]
    return rows and div(".list")[rows]


def person_controls(ui: UI[State], board: Board, who: str) -> Node:
    acted = who in board.run.acted
    toggle = (
        ui.t("アクションを戻す", "Give the action back") if acted else ui.t("行動済みにする", "Mark as acted")
    )
    return ui.gm and [
        button(ui, toggle, MarkActed(who, not acted)),
        button(ui, ui.t("追加判定を認める", "Grant an extra roll"), GrantExtra(who), explain=False),
    ]
