"""An attack from its weapon to its target, on the sheet and in the tracker."""

from functools import partial
from typing import cast

from takumori.base.records import replace
from takumori.engine.edits import Edit
from takumori.games.coc7.combat.attacks import Attack, answers_of
from takumori.games.coc7.combat.weapons import RollWeapon
from takumori.games.coc7.combat.wounds import HoldOn
from takumori.games.coc7.levels import DIFFICULTIES
from takumori.games.coc7.sheet.character import Investigator
from takumori.games.coc7.sheet.rolls import dice_words
from takumori.games.coc7.sheet.weapon import Weapon
from takumori.games.coc7.state import State
from takumori.systems.percentile.fights import targets_for
from takumori.systems.percentile.rolls import damage_of
from takumori_ui.context import UI
from takumori_ui.games.coc7.options import Options, dice_choices
from takumori_ui.markup import Node, div
from takumori_ui.page import Dialog
from takumori_ui.systems.investigation.offers import switches
from takumori_ui.systems.percentile.parts import roll_options
from takumori_ui.widgets.basics import Look, button, dotted, folded, hint, percent
from takumori_ui.widgets.forms import Draft, draft
from takumori_ui.widgets.people import status_chip


def weapon_button(ui: UI[State], character: Investigator, weapon: Weapon, look: Look = "row") -> Node:
    """In a fight it asks for a target; outside one it only rolls, as the sheet's options say."""
    who, title = character.id, character.title_of(weapon)
    roll = RollWeapon(who, weapon.id)
    if not ui.allows(roll):
        return None
    shots = "" if weapon.ammunition is None else ui.t("残弾{n}", "{n} left", n=weapon.ammunition)
    facts = dotted(damage_of(character, weapon), shots, weapon.text if look == "row" else "")
    if ui.state.fight is None:
        form = roll_options(ui, who)
        chosen = cast(Options, form.value)
        roll = RollWeapon(who, weapon.id, chosen.modifier, chosen.bonus, chosen.difficulty, chosen.secret)
        chance = roll.check(ui.state).chance()
        return form.submit(title, roll, look=look, icon="swords", detail=facts, chance=chance)
    aim = ui.opens(_target_dialog, who, weapon.id)
    keeps_range = weapon.is_firearm and ui.state.round.of(who).firing
    return button(
        ui,
        title,
        aim if keeps_range else ui.afresh(aim, f"draft/coc7/aim/{who}."),
        look=look,
        icon="swords",
        detail=facts,
        chance=(Attack(who, weapon.id).roll(ui.state) or roll).check(ui.state).chance(),
        refusal=ui.refusal(roll) or ui.cut_off,
        testid="next" if look == "primary" else "",
    )


def _exchange(ui: UI[State], attack: Attack, target: Investigator) -> list[str]:
    """The whole opposed chance, against a dodge and against the target's best weapon."""
    dodge, *others = answers_of(target, thrown=RollWeapon(attack.who, attack.weapon).arm(ui.state).is_thrown)
    words = [ui.t("回避されても{n}", "{n} past a dodge", n=percent(attack.against(ui.state, dodge).hit))]
    for answer in others[:1]:
        hit, countered = map(percent, attack.against(ui.state, answer))
        words.append(
            ui.t("応戦なら{hit}（反撃{back}）", "{hit} if fought ({back} back)", hit=hit, back=countered)
        )
    return words


def _target_row(ui: UI[State], form: Draft[Attack], attack: Attack, target: Investigator) -> Node:
    roll, check = attack.roll(ui.state), attack.check(ui.state)
    chance = check and check.chance()
    opposed = roll and not roll.arm(ui.state).is_firearm and target.standing
    in_melee = opposed and roll and roll.arm(ui.state).is_for_melee
    facts = [
        ui.t("倒れている", "Down") if not target.standing else "" if target.veiled else f"HP {target.hp}",
        ui.t("数的不利", "Outnumbered") if in_melee and ui.state.round.of(target.id).outnumbered else "",
    ]
    if check is None:
        facts.append(ui.t("ビルド差が大きすぎる", "Too big to budge"))
    else:
        harder = DIFFICULTIES.get(check.difficulty) or ui.t("クリティカルのみ", "A critical only")
        facts += [ui.say(harder) if check.difficulty else "", ui.say(dice_words(check.bonus))]
        facts += _exchange(ui, attack, target) if opposed and not target.veiled else []
    if attack.manoeuvre and target.veiled and chance:
        facts.append(ui.t("ビルドで劣らなければ{n}", "{n} unless it is bigger", n=percent(chance)))
        chance = None
    return form.submit(
        target.title, attack, look="row", icon="crosshair", detail=dotted(*facts), chance=chance, keep=True
    )


def _shooting(ui: UI[State], form: Draft[Attack], weapon: Weapon, who: str) -> Node:
    def chip(name: str) -> Node:
        on = getattr(form.value, name)
        return button(ui, form.specs[name].label, partial(form.put, name, not on), look="chip", pressed=on)

    first = not ui.state.round.of(who).firing
    reach = weapon.range and ui.t(
        "基本射程は{n}m。{twice}mまではハード、{far}mまではイクストリームです。",
        "Base range is {n} m. It is hard to {twice} m, and extreme to {far} m.",
        n=weapon.range,
        twice=weapon.range * 2,
        far=weapon.range * 4,
    )
    names = (*["aimed"] * first, "cover", "melee", *["several"] * (first and weapon.shots > 1))
    return [div(".roll-options")[form.field("reach", help=reach or "")], div(".chips")[map(chip, names)]]


def _target_dialog(ui: UI[State], who: str, weapon_id: str) -> Dialog:
    attacker, weapon = ui.state.get(who), RollWeapon(who, weapon_id).arm(ui.state)
    form = draft(ui, f"coc7/aim/{who}", Attack("", "", manoeuvre=weapon.is_manoeuvre))
    rows = [
        _target_row(ui, form, replace(form.value, who=who, weapon=weapon_id, target=target.id), target)
        for target in targets_for(ui.state, attacker)
    ]
    others = [dice_choices(ui, form.value.bonus, partial(form.put, "bonus")), form.field("modifier", step=10)]
    body = [
        switches(ui, who, [weapon.skill]),
        _shooting(ui, form, weapon, who)
        if weapon.is_firearm
        else weapon.is_for_melee and form.field("manoeuvre"),
        div(".list")[rows]
        if rows
        else hint(ui.t("攻撃できる相手がいません。", "There is nobody to attack.")),
        folded(ui.t("ほかのダイスと補正", "Other dice and modifiers"), others),
    ]
    return Dialog(ui.t("{weapon}の対象", "Target for {weapon}", weapon=attacker.title_of(weapon)), body)


def upkeep(ui: UI[State], character: Investigator) -> Node:
    """The roll of someone who is dying, and a tap that clears each jam."""
    jams = [
        status_chip(
            ui,
            ui.t("{weapon}の故障", "{weapon} jammed", weapon=character.title_of(weapon)),
            Edit(("characters", character.id, "weapons", weapon.id, "jammed"), False),
        )
        for weapon in character.weapons
        if weapon.jammed
    ]
    chance = ui.state.check(character.constitution).chance()
    words = ui.t("CONロール（失敗で死亡）", "Roll CON or die")
    return [
        character.is_failing and button(ui, words, HoldOn(character.id), look="chip", chance=chance),
        jams,
    ]
