"""Small pieces that the session's screens share."""

from fractions import Fraction
from functools import partial
from html import escape
from typing import Literal

from markupsafe import Markup

from takumori.base.text import Param
from takumori.games.cthulhufica.session.board import fact_name, handout_in_force, name_of, number_of, seated
from takumori.games.cthulhufica.session.drama import check_with_wealth
from takumori.games.cthulhufica.session.model import SCENE_KINDS, SceneKind
from takumori.games.cthulhufica.session.preplay import mispriced
from takumori.games.cthulhufica.session.scenario import Key, Quest, Trigger, kind_of
from takumori.games.cthulhufica.sheet.assets import Combo, trait_name
from takumori.games.cthulhufica.sheet.character import LOST_ABOVE, Burster, Item
from takumori.games.cthulhufica.state import State
from takumori.scenario.loading import PutScenario
from takumori_ui.book.text import gm_text
from takumori_ui.context import UI, Action
from takumori_ui.games.cthulhufica.sheet.picker import collapse_tone
from takumori_ui.markup import Node, div, h3, p
from takumori_ui.widgets.basics import Look, button, callout, folded, icon, percent

ICONS = {
    "handout": "scroll-text",
    "opening": "sunrise",
    "reverse": "flip-horizontal-2",
    "quest": "search",
    "prize": "gem",
    "npc": "map-pin",
    "pc": "map-pin",
    "trigger": "clapperboard",
    "attack": "zap",
}


def icon_of(key: Key) -> str:
    return ICONS.get(kind_of(key), "circle")


def pc_name(ui: UI[State], pc: Burster) -> str:
    return f"PC{number_of(ui.state, pc.id)} {ui.say(pc.title)}"


def title_of(ui: UI[State], who: str) -> Param:
    """The record may name a character who has since been deleted or hidden."""
    character = ui.state.find(who)
    return character.title if character else "—"


def vitals(ui: UI[State], pc: Burster) -> str:
    hp = f"{pc.hp}/{pc.max_hp}"
    return ui.t("HP {hp}・財産点{wealth}", "HP {hp} · Wealth {wealth}", hp=hp, wealth=pc.wealth)


def cycle_name(ui: UI[State], cycle: int) -> str:
    return ui.t("第{n}サイクル", "Cycle {n}", n=cycle) if cycle else ui.t("オープニング", "Opening")


def scene_kind(ui: UI[State], kind: SceneKind, about: Key) -> str:
    return (
        ui.t("ハンドアウトシーン", "Handout scene")
        if kind_of(about) == "reverse"
        else ui.say(SCENE_KINDS[kind])
    )


def fact_title(ui: UI[State], fact: Key) -> str:
    """A fact's name is worded for the middle of a sentence."""
    name = ui.say(fact_name(ui.state, fact))
    return name[:1].upper() + name[1:] if ui.language == "en" else name


def known_to(ui: UI[State], fact: Key) -> str:
    """Who else knows a secret is for the GM alone."""
    holders = ui.state.session.progress.holders(fact) if ui.gm else ()
    names = tuple(name_of(ui.state, who) if ":" in who else title_of(ui, who) for who in holders)
    return ui.t("知っているのは{who}", "Known to {who}", who=names) if names else ""


def purpose_of(ui: UI[State], who: str) -> Node:
    """As it stands, and for the GM with the true one that has yet to be revealed."""
    if (handout := handout_in_force(ui.state, who)) is None:
        return None
    true = handout.reverse.purpose
    return [
        passage(ui, ui.t("目的", "Purpose"), handout.purpose, mark="target"),
        ui.gm and passage(ui, ui.t("真の目的", "True purpose"), true, mark="eye-off", secret=True),
    ]


def check_name(ui: UI[State], piece: Quest | Trigger) -> str:
    return f"{ui.say(trait_name(piece.skill, piece.speciality))} {piece.target}"


def chance_of(
    ui: UI[State], character: Burster, combo: Combo, target: int, wealth: int = 0
) -> Fraction | None:
    return check_with_wealth(ui.state, character, combo, target, wealth).chance()


def with_wealth(ui: UI[State], character: Burster, combo: Combo, target: int, wealth: int) -> str:
    if not wealth:
        return ""
    chance = percent(chance_of(ui, character, combo, target, wealth) or 0)
    return ui.t("財産点込み{chance}", "{chance} with wealth", chance=chance)


def passage(ui: UI[State], heading: str, text: str, *, mark: str = "", secret: bool = False) -> Node:
    """Something to read out, under its name."""
    return (
        text
        and div(".passage.secret" if secret else ".passage")[
            h3[mark and icon(mark), heading], gm_text(ui, text)
        ]
    )


def notes(ui: UI[State], text: str) -> Node:
    return text and folded(ui.t("GM用メモ", "GM’s notes"), gm_text(ui, text))


def heading(text: str) -> Node:
    return p(".name")[text]


def pc_tile(
    ui: UI[State], pc: Burster, number: int, action: Action, *, note: str = "", look: str = ""
) -> Markup:
    """A PC and the collapse gauge, small enough that six stay in view. A string, since every frame has them."""
    tone = collapse_tone(pc)
    dice = f"+{pc.bonus_dice}D" if pc.bonus_dice else ""
    return Markup(
        f'<button type="button" class="pc-tile {tone} {look}" data-tap="{ui.tap(action)}" '
        f'data-pc="{escape(pc.id)}" data-testid="pc{number:d}">'
        f'<span class="who"><i>{number:d}</i> {escape(ui.say(pc.title))}</span> '
        f'<span class="sr-only">{ui.t("崩壊率", "Collapse")}</span> '
        f'<span class="figure"><b>{pc.collapse:d}<small>%</small></b> {dice}</span> '
        f'<progress aria-hidden="true" value="{pc.collapse:d}" max="{LOST_ABOVE}"></progress>'
        f'<span class="note">{escape(note)}</span></button>'
    )


def show_button(
    ui: UI[State], pc: Burster, *, look: Look = "chip", tab: str = "secrets", mark: str = "eye"
) -> Node:
    """Turns the phone into that character's view, open at `tab`."""

    def show() -> None:
        ui.go("session")
        ui.show_to(pc.id, {"story/tab": tab})

    text = ui.t("PC{n}に見せる", "Show to PC{n}", n=number_of(ui.state, pc.id))
    return ui.gm and button(ui, text, show, icon=mark, look=look)


def show_buttons(ui: UI[State], tab: str = "secrets") -> Node:
    """With no icons, three fit on a line."""
    shows = [show_button(ui, pc, look="plain", tab=tab, mark="") for pc in seated(ui.state)]
    return ui.gm and div(".grid.three.shows")[shows]


def price_warning(ui: UI[State], item: Item, cost: Literal["price", "stock_cost"]) -> Node:
    """Why a player has no button for this item."""
    reason = None if ui.gm else mispriced(ui.state, item, cost)
    return reason and callout(ui.say(reason), "warn")


def sample_button(ui: UI[State]) -> Node:
    def load() -> PutScenario:
        from takumori.games.cthulhufica.session.sample import scenario_file

        return PutScenario.of(scenario_file(ui.language))

    return button(ui, ui.t("サンプルを使う", "Use the sample"), load, icon="book-open")


def opens_tab(ui: UI[State], tab: str) -> Action:
    return partial(ui.var("story/tab").put, tab)


def to_the_table(ui: UI[State]) -> None:
    """To the session's Play tab, whichever was open last."""
    ui.var("story/tab").put("play")
    ui.go("session")
