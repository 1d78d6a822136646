"""Pieces that the board, the case file and the editor share."""

from collections import Counter
from collections.abc import Iterable
from functools import lru_cache
from html import escape
from typing import Any

from htpy import Node, div
from markupsafe import Markup

from takumori.base.text import Language, Param, Text, render
from takumori.games.coc6.phase.board import Board, party_of
from takumori.games.coc6.phase.chances import Chance
from takumori.games.coc6.phase.flow import Cast, LoadScenario
from takumori.games.coc6.phase.scenario import Item, Scene, Slot
from takumori.games.coc6.phase.summary import consequences, summary
from takumori.games.coc6.phase.wording import (
    SECTIONS,
    T,
    cause_text,
    effect_text,
    modifier_text,
    penalty_text,
    restrictions,
)
from takumori.games.coc6.skills import skill_label
from takumori.games.coc6.state import State
from takumori.games.commands import Command
from takumori_ui.context import UI
from takumori_ui.widgets.basics import Look, button, callout, choices, signed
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


@lru_cache(maxsize=256)
def skill_names(language: Language, skills: tuple[str, ...]) -> str:
    return " / ".join([render(skill_label(skill), language) for skill in skills])


def open_data(ui: UI[State], board: Board, item: Item, *, skills: bool = True) -> Markup:
    state, lead = board.state, board.lead(item)
    rows = (
        (ui.t("指定技能", "Skills"), skill_names(ui.language, item.skills) if skills else ""),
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


def closed_data(ui: UI[State], board: Board, item: Item) -> Node:
    rows: list[tuple[Param, Param]] = [(SECTIONS[key], what) for key, what in consequences(board, item)]
    penalty = _AVERTED if board.is_open(item) else SECTIONS["penalty"]
    rows += [(penalty, penalty_text(board.state, board.phase, effect)) for effect in item.penalty]
    return [reading(item.content), facts(ui, rows), kp_notes(item.notes)]


def scene_plan(ui: UI[State], board: Board, scene: Scene) -> Markup:
    """What the engine has yet to do in a scene. A player's copy of the scene holds none of it."""
    visit = board.visit(scene)
    cause = board.party.get(visit.cause)
    opener = cause.title if cause else T.opener if visit.status == "locked" else T.party
    sections = {"opening": () if visit.status == "playing" else scene.opening, "outcome": scene.outcome}
    rows: list[tuple[Param, Param]] = [
        (SECTIONS[key], effect_text(board.state, board.phase, effect, opener))
        for key, effects in sections.items()
        for effect in effects
    ]
    return facts(ui, [(ui.t("エネミー", "Foes"), foe_names(scene)), *rows])


def foe_names(scene: Scene) -> tuple[str, ...]:
    counts = Counter(foe.name for foe in scene.foes)
    return tuple(f"{name} ×{count}" if count > 1 else name for name, count in counts.items())


def reading(text: str) -> Node:
    """Text that is meant to be read aloud."""
    return text and Markup(f'<p class="prose reading">{escape(text)}</p>')


def kp_notes(text: str) -> Node:
    return text and div(".prose")[callout(text, "warn", icon="eye-off")]


def casting(ui: UI[State], slot: Slot) -> Node:
    party = {character.id: character.title for character in party_of(ui.state)}
    name, chosen = ui.say(slot.title), ui.state.session.filling(slot.id)
    return choices(ui, name, party, chosen, lambda who: Cast(slot.id, who), look="chips")


def effect_fields(form: Form[Any]) -> Node:
    """Modifiers step by five: a phone's number pad has no minus sign."""
    return div(".fields")[[form.field(name, step=5) for name in form.specs]]


def chance_button(ui: UI[State], chance: Chance, command: Command[State], *, best: bool = False) -> Node:
    """A roll, with its chance and the source of each modifier."""
    parts = [f"{ui.say(part.source)} {signed(part.amount)}" for part in chance.parts]
    detail = " · ".join((ui.t("技能値 {n}", "Skill {n}", n=chance.base), *parts)) if parts else ""
    look: Look = "primary" if best else "plain"
    made = button(
        ui, skill_label(chance.skill), command, look=look, icon="dices", detail=detail, chance=chance.odds
    )
    return made and div(".roll-row")[made]


def copy_summary(ui: UI[State], look: Look = "plain") -> Node:
    def copy() -> None:
        ui.platform.copy(summary(ui.state, ui.language))
        ui.tell("まとめをコピーしました。", "The summary was copied.")

    return button(ui, ui.t("まとめをコピー", "Copy the summary"), copy, icon="copy", look=look)


def sample_button(ui: UI[State]) -> Node:
    def load() -> LoadScenario:
        from takumori.games.coc6.phase.sample import scenario

        return LoadScenario(scenario(ui.language))

    return button(ui, ui.t("サンプルを使う", "Use the sample"), load, icon="book-open")
