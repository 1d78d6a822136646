"""The investigator's sheet in play."""

from functools import partial
from typing import Any

from takumori.base.records import record, replace
from takumori.base.text import Param, Text
from takumori.engine.character import Status
from takumori.systems.investigation.chances import holds
from takumori.systems.investigation.sheets import Foe
from takumori.systems.percentile.character import Investigator, Skill
from takumori.systems.percentile.edition import possessions_of
from takumori.systems.percentile.growth import RollGrowth, SetSkill
from takumori.systems.percentile.making import rolled_person
from takumori.systems.percentile.rolls import RollDamage, RollSkill, damage_of
from takumori.systems.percentile.skills import DERIVED_ROLLS, DODGE
from takumori.systems.percentile.state import S
from takumori_ui.context import UI
from takumori_ui.games import Sheet
from takumori_ui.markup import Node, div, p, span
from takumori_ui.page import Dialog
from takumori_ui.systems.investigation.offers import switches
from takumori_ui.systems.percentile.health import (
    care_buttons,
    condition_badges,
    condition_row,
    madness_hint,
)
from takumori_ui.systems.percentile.insanity import insanity_rows
from takumori_ui.systems.percentile.parts import RollOptions, parts_of, roll_options
from takumori_ui.systems.percentile.skill_list import skill_list
from takumori_ui.widgets.basics import (
    badge,
    button,
    card,
    done_button,
    dotted,
    hint,
    prose,
    signed,
    stat,
    tabs,
)
from takumori_ui.widgets.forms import Draft, draft
from takumori_ui.widgets.people import gauges, resource_strip, status_editor
from takumori_ui.widgets.ticks import tick_row

_OVER = Text("作成の条件を超過", "Over the limits")
_EXCESSES_SHOWN = 3


@record
class _Pair:
    first: str
    second: str


def _summary(ui: UI[S], character: Investigator) -> Node:
    over = bool(_excesses(ui, character)) and badge(ui.say(_OVER), "warn", icon="triangle-alert")
    return [span[condition_badges(ui, character), over], gauges(ui, character, 3 if character.is_pc else 1)]


def _excesses(ui: UI[S], character: Investigator) -> list[Text]:
    """Between the KP and the PC's own player."""
    concerned = character.is_pc and (ui.gm or ui.viewer == character.id)
    return [*character.point_list.excesses(ui.state.skills, ui.state.settings.skill_cap)] if concerned else []


def _excess_row(ui: UI[S], character: Investigator) -> Node:
    """A KP who sets no cap has asked for nothing, and so the sheet is left in peace."""
    found = _excesses(ui, character) if ui.state.settings.skill_cap else []
    mend = partial(ui.go, "characters", character.id, "make", "points")
    detail = " ".join(map(ui.say, found[:_EXCESSES_SHOWN]))
    return detail and button(
        ui, _OVER, mend, look="row", icon="triangle-alert", detail=detail, testid="excess"
    )


def _play(ui: UI[S], character: Investigator) -> Node:
    views = {"skills": _skills, "traits": _characteristics, "gear": _gear, "growth": _growth}
    names = {
        "skills": ui.t("技能", "Skills"),
        "traits": ui.t("能力値", "Characteristics"),
        "gear": ui.t("武器・所持品", "Gear"),
        "growth": ui.t("成長", "Growth"),
    }
    tab, bar = tabs(ui, "sheet-tab", ui.t("シートの内容", "Parts of the sheet"), names)
    vitals = ui.memo("percentile vitals", (character,), partial(_vitals, ui, character))
    return [parts_of(ui).pending(ui), vitals, _excess_row(ui, character), bar, views[tab](ui, character)]


def _vitals(ui: UI[S], character: Investigator) -> Node:
    conditions = div(".chips")[condition_row(ui, character), status_editor(ui, character)]
    return card(
        "",
        resource_strip(ui, character),
        care_buttons(ui, character),
        div(".spread")[conditions, character.is_pc and madness_hint(ui, character)],
        insanity_rows(ui, character),
    )


def _manner_bar(ui: UI[S], who: str) -> Node:
    if not ui.allows(RollSkill(who, DODGE)):
        return None
    form = roll_options(ui, who)
    modifier, secret = form.value.modifier, form.value.secret

    def more(*, shown: bool = False) -> Node:
        """`shown` says that the bar shows the modifier itself."""
        return button(
            ui,
            signed(modifier) if modifier and not shown else "",
            ui.opens(_manner_dialog, who),
            icon="eye-off" if secret else "ellipsis",
            name=ui.t("ほかの補正・シークレット", "Another modifier, or a secret roll"),
            pressed=bool(modifier and not shown) or secret or form.fault is not None,
        )

    build = partial(parts_of(ui).options_bar, ui, form, more)
    return [ui.memo("percentile roll options", (who, form.value, form.fault), build), switches(ui, who)]


def _manner_dialog(ui: UI[S], who: str) -> Dialog:
    form = roll_options(ui, who)
    body = [form.field("modifier", step=5), ui.gm and form.field("secret")]
    return Dialog(ui.t("次のロール", "The next roll"), body, done_button(ui, refusal=form.fault))


def roller(
    ui: UI[Any],
    who: str,
    name: str,
    text: Param,
    form: Draft[RollOptions] | None = None,
    *,
    second: str = "",
    tile: bool = False,
) -> Node:
    """A list of them passes the `form`, to look it up only once."""
    form = form or roll_options(ui, who)
    command = form.value.skill(who, name, second)
    if not ui.allows(command):
        return stat(ui.say(text), ui.state.get(who).value(name) or 0)
    chance = command.check(ui.state).chance()
    return form.submit(text, command, look="tile" if tile else "row", chance=chance)


def _skills(ui: UI[S], character: Investigator) -> Node:
    form, who = roll_options(ui, character.id), character.id

    def derived() -> Node:
        return div(".grid")[
            [roller(ui, who, name, text, form, tile=True) for name, text in DERIVED_ROLLS.items()]
        ]

    def tile(skill: Skill) -> Node:
        return roller(ui, who, skill.name, ui.state.skills.label(skill.name), form)

    boons = [boon.effect for boon in ui.state.session.progress.boons if boon.who == who]
    met = [boon for boon in boons if holds(ui.state, boon.when, character)]
    inputs = (form.value, form.fault, character.statuses, met, ui.state.settings, character.is_open)
    return [
        _manner_bar(ui, who),
        ui.memo("percentile derived", (character, *inputs), derived),
        skill_list(ui, character, "skills", tile, *inputs),
    ]


def _characteristics(ui: UI[S], character: Investigator) -> Node:
    parts = parts_of(ui)
    about = dotted(character.occupation, character.age, character.gender)
    facts = [
        stat(ui.t("ダメージ・ボーナス", "Damage bonus"), character.damage_bonus or "0"),
        stat(ui.t("装甲", "Armour"), character.armour),
        *(stat(ui.say(name), value) for name, value in parts.figures(character).items()),
    ]
    return [
        _manner_bar(ui, character.id),
        parts.characteristics(ui, character),
        div(".grid.two")[facts],
        about and hint(about),
    ]


def combined_dialog(ui: UI[Any], who: str, *usual: str) -> Dialog:
    """`usual` is the pair of skills that it starts with."""
    character, form = ui.state.get(who), draft(ui, "percentile/pair", _Pair(*usual))
    names = (*DERIVED_ROLLS, *(skill.name for skill in character.all_skills()))
    options = {name: f"{ui.say(ui.state.skills.label(name))} {character.value(name)}" for name in names}
    first, second = (name if name in options else names[0] for name in (form.value.first, form.value.second))
    body = [
        form.pick("first", Text("1つめの技能", "First skill"), options),
        form.pick("second", Text("2つめの技能", "Second skill"), options),
        hint(
            ui.t(
                "1回の出目を両方と比べます。%は、どちらかに成功する確率です。",
                "One roll is held against both. The chance is that of meeting either.",
            )
        ),
    ]
    roll = roller(ui, who, first, ui.t("振る", "Roll"), second=second)
    return Dialog(ui.t("組み合わせロール", "Combined roll"), body, roll)


def _gear(ui: UI[S], character: Investigator) -> Node:
    weapons = [
        div(".joined")[
            parts_of(ui).weapon_button(ui, character, weapon) or p[ui.say(character.title_of(weapon))],
            weapon.damage
            and button(
                ui,
                ui.t("ダメージ", "Damage"),
                RollDamage(character.id, weapon.id),
                name=ui.t(
                    "{weapon}のダメージ {dice}",
                    "{weapon} damage {dice}",
                    weapon=character.title_of(weapon),
                    dice=damage_of(character, weapon),
                ),
            ),
        ]
        for weapon in character.arms
    ]
    things = [
        p[thing.name, thing.count != 1 and f" ×{thing.count}", " ", span(".hint")[thing.text]]
        for thing in possessions_of(ui.state, character.id)
    ]
    nothing = hint(ui.t("まだありません。「編集」から追加できます。", "None yet. Add them under Edit."))
    return [
        _manner_bar(ui, character.id)
        if parts_of(ui).weapons_take_options and ui.state.fight is None
        else switches(ui, character.id, (weapon.skill for weapon in character.weapons)),
        card(ui.t("武器", "Weapons"), div(".list")[weapons] if weapons else nothing),
        card(ui.t("所持品", "Possessions"), things or nothing),
        character.spells and card(ui.t("呪文", "Spells"), prose(character.spells)),
    ]


def _growth(ui: UI[S], character: Investigator) -> Node:
    def tile(skill: Skill) -> Node:
        if skill.name in ui.state.skills.never_ticked:
            return None
        text = ui.state.skills.label(skill.name)
        command = SetSkill(character.id, replace(skill, ticked=not skill.ticked))
        return tick_row(ui, text, command, skill.ticked, detail=character.total(skill))

    note = ui.say(parts_of(ui).growing)
    roll = button(
        ui, ui.t("成長判定をする", "Roll for growth"), RollGrowth(character.id), look="primary", icon="sprout"
    )
    return [roll, hint(note), skill_list(ui, character, "growth", tile, character.is_open)]


def _edit(ui: UI[S], character: Investigator) -> Node:
    from takumori_ui.systems.percentile.editing import edit

    return edit(ui, character)


def _printed(ui: UI[S], character: Investigator) -> Node:
    from takumori_ui.systems.percentile.printed import printed

    return printed(ui, character)


def _statuses(ui: UI[S]) -> list[Status]:
    return [
        Status(ui.t("スタン", "Stunned"), "rounds"),
        Status(ui.t("組み付かれている", "Grappled")),
        Status(ui.t("暗闇", "In the dark"), modifier=-20),
    ]


def sheet_of_edition(blank: Investigator, quick_enemy: Foe) -> Sheet:
    return Sheet(
        _summary, _play, _edit, _printed, quick_enemy, _statuses, stranger=partial(rolled_person, blank)
    )
