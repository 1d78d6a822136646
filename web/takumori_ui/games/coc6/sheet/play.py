"""The investigator's sheet in play."""

from functools import partial

from takumori.base.fields import number
from takumori.base.records import record, replace
from takumori.base.text import Param, Text
from takumori.engine.character import Status
from takumori.games.coc6.session.investigation import possessions_of
from takumori.games.coc6.sheet.character import Investigator, QuickEnemy, Skill
from takumori.games.coc6.sheet.growth import RollGrowth, SetSkill
from takumori.games.coc6.sheet.rolls import Resist, RollDamage, RollSkill, damage_of
from takumori.games.coc6.sheet.skills import DERIVED_ROLLS, DODGE, MYTHOS, skill_label
from takumori.games.coc6.sheet.stranger import rolled_person
from takumori.games.coc6.state import State
from takumori.systems.investigation.chances import holds
from takumori_ui.context import UI
from takumori_ui.games import Sheet
from takumori_ui.games.coc6.combat.attacking import blow_card, blow_dock, weapon_button
from takumori_ui.games.coc6.sheet.health import (
    care_buttons,
    condition_badges,
    condition_chips,
    health_badge,
    madness_hint,
)
from takumori_ui.games.coc6.sheet.insanity import insanity_rows
from takumori_ui.games.coc6.sheet.roll_options import RollOptions, roll_options
from takumori_ui.games.coc6.sheet.skill_list import skill_list
from takumori_ui.markup import Node, div, p, span
from takumori_ui.page import Dialog
from takumori_ui.systems.investigation.offers import switches
from takumori_ui.widgets.basics import (
    badge,
    button,
    card,
    choices,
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
_USUAL_MODIFIERS = (-20, -10, 0, 10, 20)


@record
class _Contest:
    against: int = number(Text("相手の値", "The opposing value"), 10)
    characteristic: str = "STR"


@record
class _Pair:
    first: str = "こぶし（パンチ）"
    second: str = "マーシャルアーツ"


def _summary(ui: UI[State], character: Investigator) -> Node:
    over = bool(_excesses(ui, character)) and badge(ui.say(_OVER), "warn", icon="triangle-alert")
    return [span[condition_badges(ui, character), over], gauges(ui, character, 3 if character.is_pc else 1)]


def _excesses(ui: UI[State], character: Investigator) -> list[Text]:
    """Between the KP and the PC's own player."""
    concerned = character.is_pc and (ui.gm or ui.viewer == character.id)
    return [*character.point_list.excesses(ui.state.skills, ui.state.settings.skill_cap)] if concerned else []


def _excess_row(ui: UI[State], character: Investigator) -> Node:
    """A KP who sets no cap has asked for nothing, and so the sheet is left in peace."""
    found = _excesses(ui, character) if ui.state.settings.skill_cap else []
    mend = partial(ui.go, "characters", character.id, "make", "points")
    detail = " ".join(map(ui.say, found[:_EXCESSES_SHOWN]))
    return detail and button(
        ui, _OVER, mend, look="row", icon="triangle-alert", detail=detail, testid="excess"
    )


def _play(ui: UI[State], character: Investigator) -> Node:
    views = {"skills": _skills, "traits": _characteristics, "gear": _gear, "growth": _growth}
    names = {
        "skills": ui.t("技能", "Skills"),
        "traits": ui.t("能力値", "Stats"),
        "gear": ui.t("武器・所持品", "Gear"),
        "growth": ui.t("成長", "Growth"),
    }
    tab, bar = tabs(ui, "sheet-tab", ui.t("シートの内容", "Parts of the sheet"), names)
    vitals = ui.memo("coc6 vitals", (character,), partial(_vitals, ui, character))
    pending = (
        ui.state.blow is not None
        and div(".stack", data_reveal="blow")[blow_card(ui), div(".actions")[blow_dock(ui)]]
    )
    return [pending, vitals, _excess_row(ui, character), bar, views[tab](ui, character)]


def _vitals(ui: UI[State], character: Investigator) -> Node:
    conditions = div(".chips")[
        health_badge(ui, character), condition_chips(ui, character), status_editor(ui, character)
    ]
    return card(
        "",
        resource_strip(ui, character),
        care_buttons(ui, character),
        div(".spread")[conditions, character.is_pc and madness_hint(ui, character)],
        insanity_rows(ui, character),
    )


def _manner_bar(ui: UI[State], who: str) -> Node:
    if not ui.allows(RollSkill(who, DODGE)):
        return None
    form = roll_options(ui, who)
    modifier, secret = form.value.modifier, form.value.secret

    def build() -> Node:
        options = {n: signed(n) if n else "±0" for n in _USUAL_MODIFIERS}
        unusual = modifier not in options or secret or form.fault is not None
        name = ui.t("補正", "Modifier")
        more = button(
            ui,
            "" if modifier in options else signed(modifier),
            ui.opens(_manner_dialog, who),
            icon="eye-off" if secret else "ellipsis",
            name=ui.t("ほかの補正・シークレット", "Another modifier, or a secret roll"),
            pressed=unusual,
        )
        return div(".joined.roll-options")[
            choices(ui, name, options, modifier, lambda n: partial(form.put, "modifier", n)), more
        ]

    return [ui.memo("coc6 roll options", (who, form.value, form.fault), build), switches(ui, who)]


def _manner_dialog(ui: UI[State], who: str) -> Dialog:
    form = roll_options(ui, who)
    body = [form.field("modifier", step=5), ui.gm and form.field("secret")]
    return Dialog(ui.t("次のロール", "The next roll"), body, done_button(ui, refusal=form.fault))


def _roller(
    ui: UI[State], form: Draft[RollOptions], command: RollSkill, text: Param, *, tile: bool = False
) -> Node:
    command = replace(command, modifier=form.value.modifier, secret=form.value.secret)
    if not ui.allows(command):
        return stat(ui.say(text), ui.state.get(command.who).value(command.name) or 0)
    chance = command.check(ui.state).chance()
    return form.submit(text, command, look="tile" if tile else "row", chance=chance)


def _skills(ui: UI[State], character: Investigator) -> Node:
    form, who = roll_options(ui, character.id), character.id

    def derived() -> Node:
        return div(".grid")[
            [_roller(ui, form, RollSkill(who, name), text, tile=True) for name, text in DERIVED_ROLLS.items()]
        ]

    def tile(skill: Skill) -> Node:
        return _roller(ui, form, RollSkill(who, skill.name), skill_label(skill.name))

    boons = [boon.effect for boon in ui.state.session.progress.boons if boon.who == who]
    met = [boon for boon in boons if holds(ui.state, boon.when, character)]
    inputs = (form.value, form.fault, character.statuses, met, ui.state.settings, character.is_open)
    return [
        _manner_bar(ui, who),
        ui.memo("coc6 derived", (character, *inputs), derived),
        skill_list(ui, character, "skills", tile, *inputs),
    ]


def _characteristics(ui: UI[State], character: Investigator) -> Node:
    form, times, who = roll_options(ui, character.id), ui.var("coc6/times", 5), character.id
    tiles = [
        _roller(ui, form, RollSkill(who, f"{name}×{times.value}"), f"{name} {value}", tile=True)
        for name, value in character.characteristics().items()
    ]
    multiples = choices(
        ui, ui.t("倍率", "Multiplier"), {n: f"×{n}" for n in range(1, 7)}, times.value, times.set
    )
    others = (
        ui.allows(RollSkill(who, DODGE))
        and div(".grid.two")[
            button(ui, ui.t("抵抗ロール", "Resistance"), ui.opens(_resistance_dialog, who), icon="scale"),
            button(ui, ui.t("組み合わせ", "Combined"), ui.opens(_combined_dialog, who), icon="link"),
        ]
    )
    about = dotted(character.occupation, character.age, character.gender)
    facts = [
        stat(ui.t("ダメージ・ボーナス", "Damage bonus"), character.damage_bonus or "0"),
        stat(ui.t("装甲", "Armour"), character.armour),
    ]
    return [
        _manner_bar(ui, who),
        multiples,
        div(".grid.four")[tiles],
        others,
        div(".grid.two")[facts],
        about and hint(about),
    ]


def _resistance_dialog(ui: UI[State], who: str) -> Dialog:
    character, form = ui.state.get(who), draft(ui, "coc6/contest", _Contest())
    command = Resist(who, form.value.characteristic, form.value.against, roll_options(ui, who).value.secret)
    options = {name: f"{name} {value}" for name, value in character.characteristics().items()}
    own = choices(
        ui,
        ui.t("能動側", "Active side"),
        options,
        command.characteristic,
        lambda name: partial(form.put, "characteristic", name),
        look="chips",
    )
    # The odds of a roll against an NPC would tell a player its number, so only the KP is offered these.
    rivals = [
        button(ui, f"{ui.say(each.title)} {value}", partial(form.put, "against", value), look="chip")
        for each in ui.state.characters
        if ui.gm and each.is_pc != character.is_pc
        if (value := each.characteristics().get(command.characteristic))
    ]
    with ui.afterwards(roll_options(ui, who).clear):
        roll = form.submit(ui.t("振る", "Roll"), command, chance=command.check(ui.state).chance(), keep=True)
    body = [own, form.field("against"), rivals and div(".chips")[rivals]]
    return Dialog(ui.t("抵抗ロール", "Resistance roll"), body, roll)


def _combined_dialog(ui: UI[State], who: str) -> Dialog:
    character, form = ui.state.get(who), draft(ui, "coc6/pair", _Pair())
    names = (*DERIVED_ROLLS, *(skill.name for skill in character.all_skills()))
    options = {name: f"{ui.say(skill_label(name))} {character.value(name)}" for name in names}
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
    roll = _roller(ui, roll_options(ui, who), RollSkill(who, first, second=second), ui.t("振る", "Roll"))
    return Dialog(ui.t("組み合わせロール", "Combined roll"), body, roll)


def _gear(ui: UI[State], character: Investigator) -> Node:
    weapons = [
        div(".joined")[
            weapon_button(ui, character, weapon) or p[ui.say(weapon.title)],
            weapon.damage
            and button(
                ui,
                ui.t("ダメージ", "Damage"),
                RollDamage(character.id, weapon.id),
                name=ui.t(
                    "{weapon}のダメージ {dice}",
                    "{weapon} damage {dice}",
                    weapon=weapon.title,
                    dice=damage_of(character, weapon),
                ),
            ),
        ]
        for weapon in character.weapons
    ]
    things = [
        p[thing.name, thing.count != 1 and f" ×{thing.count}", " ", span(".hint")[thing.text]]
        for thing in possessions_of(ui.state, character.id)
    ]
    nothing = hint(ui.t("まだありません。「編集」から追加できます。", "None yet. Add them under Edit."))
    return [
        switches(ui, character.id, (weapon.skill for weapon in character.weapons)),
        card(ui.t("武器", "Weapons"), div(".list")[weapons] if weapons else nothing),
        card(ui.t("所持品", "Possessions"), things or nothing),
        character.spells and card(ui.t("呪文", "Spells"), prose(character.spells)),
    ]


def _growth(ui: UI[State], character: Investigator) -> Node:
    def tile(skill: Skill) -> Node:
        if skill.name == MYTHOS:
            return None
        text = skill_label(skill.name)
        command = SetSkill(character.id, replace(skill, ticked=not skill.ticked))
        return tick_row(ui, text, command, skill.ticked, detail=character.total(skill))

    note = ui.t(
        "チェックした技能は、1D100がいまの値を超えると1D10成長します。",
        "A ticked skill gains 1D10 if 1D100 comes up over its value.",
    )
    roll = button(
        ui, ui.t("成長判定をする", "Roll for growth"), RollGrowth(character.id), look="primary", icon="sprout"
    )
    return [roll, hint(note), skill_list(ui, character, "growth", tile, character.is_open)]


def _edit(ui: UI[State], character: Investigator) -> Node:
    from takumori_ui.games.coc6.sheet.editing import edit

    return edit(ui, character)


def _printed(ui: UI[State], character: Investigator) -> Node:
    from takumori_ui.games.coc6.sheet.printed import printed

    return printed(ui, character)


def _statuses(ui: UI[State]) -> list[Status]:
    return [
        Status(ui.t("スタン", "Stunned"), "rounds"),
        Status(ui.t("組み付かれている", "Grappled")),
        Status(ui.t("暗闇", "In the dark"), modifier=-20),
    ]


SHEET = Sheet(_summary, _play, _edit, _printed, QuickEnemy(), _statuses, stranger=rolled_person)
