"""Pieces that the board, the case file and the editor share."""

from collections.abc import Iterable
from functools import lru_cache
from html import escape
from typing import Any

from markupsafe import Markup

from takumori.base.records import specs
from takumori.base.text import Language, Param, Text, render
from takumori.effects.clauses import Qualified
from takumori.engine.commands import Command
from takumori.scenario.book_rules import HANDOUTS, Paper
from takumori.scenario.loading import PutScenario
from takumori.systems.investigation.board import Board, party_of
from takumori.systems.investigation.edition import Chance
from takumori.systems.investigation.flow import Cast
from takumori.systems.investigation.foes import arrivals
from takumori.systems.investigation.scenario import Item, Phase, Scene, Slot, Strengthen
from takumori.systems.investigation.skills import SkillNames
from takumori.systems.investigation.state import State
from takumori.systems.investigation.summary import consequences, summary
from takumori.systems.investigation.wording import (
    SECTIONS,
    T,
    cause_text,
    effect_text,
    modifier_text,
    penalty_text,
    restrictions,
    support_text,
    unrepeated,
)
from takumori_ui.book.kept import qr_button
from takumori_ui.book.paper import paper_view
from takumori_ui.book.text import gm_text
from takumori_ui.context import UI
from takumori_ui.markup import Node, div
from takumori_ui.sending import copy
from takumori_ui.widgets.basics import Look, badge, button, choices, hint, signed
from takumori_ui.widgets.forms import Form

SKILL = Text("技能", "Skill")
_RANK = Text("{rank}（残り{left}）", "{rank} ({left} left)")
_AVERTED = Text("回避したペナルティ", "Penalty averted")


def facts(ui: UI[State], rows: Iterable[tuple[Param, Param]]) -> Markup:
    """Labelled lines; a blank one is left out. A case file holds dozens, so it is written as a string."""
    lines, last = [], None
    for name, value in rows:
        if value:
            label = "" if name == last else f"<dt>{escape(ui.say(name))}</dt>"
            lines.append(f"{label}<dd>{escape(ui.say(value))}</dd>")
            last = name
    return Markup(f'<dl class="facts">{"".join(lines)}</dl>' if lines else "")


def skill_names(ui: UI[State], item: Item) -> str:
    return _joined(ui.language, ui.state.skills, item.skills)


@lru_cache(maxsize=256)
def _joined(language: Language, names: SkillNames, skills: tuple[str, ...]) -> str:
    return " / ".join([render(names.label(skill), language) for skill in skills])


def open_data(ui: UI[State], board: Board, item: Item, *, skills: bool = True) -> Markup:
    state, lead = board.state, board.lead(item)
    rows = (
        (ui.t("指定技能", "Allowed skills"), skill_names(ui, item) if skills else ""),
        (ui.t("カテゴリ", "Category"), item.category),
        (
            ui.t("情報ランク", "Rank"),
            _RANK(rank=item.rank, left=board.remaining(item)) if item.rank > 1 else "",
        ),
        (ui.t("補正", "Modifiers"), tuple(modifier_text(state, each) for each in item.modifiers)),
        (ui.t("制限", "Restrictions"), tuple(restrictions(state, item))),
        (ui.t("公開条件", "Condition"), cause_text(lead.revealed) if lead.revealed else ""),
    )
    return facts(ui, rows)


def closed_data(ui: UI[State], board: Board, item: Item, *, live: bool = True) -> Node:
    rows: list[tuple[Param, Param]] = [(SECTIONS[key], what) for key, what in consequences(board, item)]
    penalty = _AVERTED if board.is_open(item) else SECTIONS["penalty"]
    rows += [(penalty, penalty_text(board.state, board.phase, effect)) for effect in unrepeated(item.penalty)]
    content = narration(ui, item.content) if live else reading(item.content)
    give = live and board.is_open(item) and qr_button(ui, Paper(HANDOUTS, item.title, item.content))
    return [content, facts(ui, rows), kp_notes(ui, item.notes), give]


def scene_plan(ui: UI[State], board: Board, scene: Scene) -> Markup:
    """What the engine has yet to do in a scene. A player's copy of the scene holds none of it."""
    visit = board.visit(scene)
    cause = board.party.get(visit.cause)
    opener = cause.title if cause else T.opener if visit.status == "locked" else T.party
    sections = {"opening": () if visit.status == "playing" else scene.opening, "outcome": scene.outcome}
    rows: list[tuple[Param, Param]] = [
        (SECTIONS[key], effect_text(board.state, board.phase, effect, opener))
        for key, effects in sections.items()
        for effect in unrepeated(effects)
    ]
    return facts(ui, [(ui.t("エネミー", "Enemies"), foe_names(ui, scene)), *rows])


def foe_names(ui: UI[Any], scene: Scene) -> tuple[str, ...]:
    return tuple(
        ui.say(each.character.title) + (f" ×{each.copies}" if each.copies > 1 else "")
        for each in arrivals(ui.state, scene)
    )


def reading(text: str) -> Node:
    """Text that is meant to be read aloud."""
    return text and Markup(f'<p class="prose reading">{escape(text)}</p>')


def narration(ui: UI[State], text: str) -> Node:
    """The same, where the KP's tap on a roll in it rolls."""
    return div(".narration")[gm_text(ui, text)] if ui.gm and text else reading(text)


def kp_notes(ui: UI[Any], text: str) -> Node:
    return (
        text and div(".kp-notes")[badge(ui.t("KPのみ", "KP only"), "warn", icon="eye-off"), gm_text(ui, text)]
    )


def casting(ui: UI[State], slot: Slot) -> Node:
    party = {character.id: character.title for character in party_of(ui.state)}
    name, chosen = ui.say(slot.title), ui.state.session.filling(slot.id)
    chips = choices(ui, name, party, chosen, lambda who: Cast(slot.id, who), look="chips")
    handout = next((each for each in ui.state.book.handouts if each.id == slot.handout), None)
    if handout is None:
        return chips
    note = hint(
        ui.t("選んだPCに、このハンドアウトを渡します。", "The PC that you choose is given this handout.")
    )
    words = paper_view(ui, Paper(HANDOUTS, handout.title, handout.text, handout.secret, handout.picture))
    return [note, words, chips]


def effect_fields(form: Form[Any]) -> Node:
    """Modifiers step by five: a phone's number pad has no minus sign."""
    own = [name for name in form.specs if name not in specs(Qualified)]
    if isinstance(effect := form.value, Strengthen):
        sheets = {"": T.enemies} | {sheet.id: sheet.full_title for sheet in form.ui.state.npc_sheets}
        idle = {"name": effect.sheet, "way": effect.signs}
        fields = [form.field(name, step=5 if name == "chance" else 1) for name in own if not idle.get(name)]
        return [form.pick("sheet", Text("強化するNPC", "Which NPC"), sheets), div(".fields")[fields]]
    return div(".fields")[[form.field(name, step=5) for name in own]]


def chance_button(ui: UI[State], chance: Chance, command: Command[State], *, best: bool = False) -> Node:
    """A roll, with its chance and the source of each modifier."""
    parts = [f"{ui.say(part.source)} {signed(part.amount)}" for part in chance.parts]
    if chance.bonus_dice:
        parts.append(ui.say(support_text(ui.state, chance.bonus_dice)))
    detail = " · ".join((ui.t("技能値 {n}", "Skill {n}", n=chance.base), *parts)) if parts else ""
    look: Look = "primary" if best else "plain"
    made = button(
        ui,
        ui.state.skills.label(chance.skill),
        command,
        look=look,
        icon="dices",
        detail=detail,
        chance=ui.state.edition.odds(chance),
    )
    return made and div(".roll-row")[made]


def copy_summary(ui: UI[State], look: Look = "plain") -> Node:
    def copy_it() -> None:
        copy(ui, summary(ui.state, ui.language), Text("まとめをコピーしました。", "The summary was copied."))

    return button(ui, ui.t("まとめをコピー", "Copy the summary"), copy_it, icon="copy", look=look)


def sample_button(ui: UI[State]) -> Node:
    def load() -> PutScenario:
        from takumori.systems.investigation.sample import scenario

        return PutScenario(scenario(ui.language))

    return button(ui, ui.t("サンプルを使う", "Use the sample"), load, icon="book-open")


def round_count(ui: UI[State], board: Board) -> str:
    return ui.t("第{n}ラウンド／全{limit}", "Round {n} of {limit}", n=board.run.round, limit=board.run.limit)


def phase_size(ui: UI[State], phase: Phase) -> str:
    return ui.t(
        "{rounds}ラウンド・{items}項目",
        "Rounds: {rounds} · Items: {items}",
        rounds=phase.rounds,
        items=len(phase.items),
    )
