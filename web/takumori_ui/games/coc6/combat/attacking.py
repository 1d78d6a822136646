"""An attack from its weapon to its answer, on the sheet and in the tracker."""

from takumori.base.fields import flag, number
from takumori.base.records import record
from takumori.base.text import Text
from takumori.games.coc6.combat.attacks import (
    Attack,
    CancelBlow,
    Evade,
    TakeBlow,
    blow_of,
    parries,
)
from takumori.games.coc6.sheet.character import Investigator
from takumori.games.coc6.sheet.rolls import RollWeapon
from takumori.games.coc6.sheet.skills import SKILLS
from takumori.games.coc6.state import State
from takumori.systems.percentile.character import Weapon
from takumori.systems.percentile.fights import targets_for
from takumori.systems.percentile.rolls import damage_of, weapon_of
from takumori.systems.percentile.skills import DODGE
from takumori_ui.context import UI
from takumori_ui.markup import Node, div, p
from takumori_ui.page import Dialog
from takumori_ui.systems.investigation.offers import switches
from takumori_ui.widgets.basics import Look, badge, button, card, done_button, dotted, hint
from takumori_ui.widgets.forms import draft, editor
from takumori_ui.widgets.people import gauges


@record
class _Aim:
    modifier: int = number(Text("補正（%）", "Modifier (%)"), low=-200, high=200)
    again: bool = flag(Text("このあとも続けて攻撃する", "Attack again after this one"))


def weapon_button(ui: UI[State], character: Investigator, weapon: Weapon, look: Look = "row") -> Node:
    """In a fight it asks for a target; outside one it only rolls."""
    roll = RollWeapon(character.id, weapon.id)
    if not ui.allows(roll):
        return None
    shots = "" if weapon.ammunition is None else ui.t("残弾{n}", "{n} left", n=weapon.ammunition)
    facts = dotted(damage_of(character, weapon), shots, weapon.text if look == "row" else "")
    return button(
        ui,
        character.title_of(weapon),
        ui.afresh(ui.opens(_target_dialog, character.id, weapon.id), "draft/coc6/aim")
        if ui.state.fight
        else roll,
        look=look,
        icon="swords",
        detail=facts,
        chance=roll.check(ui.state).chance(),
        refusal=ui.refusal(roll) or (ui.cut_off if ui.state.fight else None),
        testid="next" if look == "primary" else "",
    )


def _target_dialog(ui: UI[State], who: str, weapon: str) -> Dialog:
    attacker, form = ui.state.get(who), draft(ui, "coc6/aim", _Aim())

    def row(target: Investigator) -> Node:
        command = Attack(who, weapon, form.value.modifier, target.id, not form.value.again)
        state = "" if target.veiled else f"HP {target.hp}"
        detail = state if target.standing else ui.t("倒れている", "Down")
        return form.submit(
            target.title,
            command,
            look="row",
            icon="crosshair",
            detail=detail,
            chance=command.check(ui.state).chance(),
        )

    rows = [row(target) for target in targets_for(ui.state, attacker)]
    body = [
        switches(ui, who, [weapon_of(attacker, weapon).skill]),
        div(".list")[rows],
        form.field("modifier", step=10),
        form.field("again"),
    ]
    return Dialog(
        ui.t("{weapon}の対象", "Target for {weapon}", weapon=attacker.title_of(weapon_of(attacker, weapon))),
        body,
    )


def blow_card(ui: UI[State]) -> Node:
    blow = blow_of(ui.state)
    attacker, target = ui.state.get(blow.by), ui.state.get(blow.target)
    armour = ui.t("装甲{n}", "armour {n}", n=target.armour) if target.armour else ""
    facts = " − ".join(filter(None, (blow.damage, armour)))
    others = [
        ui.can(Evade()) and button(ui, ui.t("受け流す…", "Parry…"), ui.opens(_parry_dialog)),
        blow.special and button(ui, ui.t("貫通（2回振る）", "Impale (roll twice)"), TakeBlow(impales=True)),
        ui.gm and button(ui, ui.t("式を変える…", "Change the dice…"), ui.opens(_damage_dialog)),
        button(ui, ui.t("効果なし", "No effect"), CancelBlow()),
    ]
    return card(
        ui.t("{who}の攻撃が{target}に命中", "{who} hits {target}", who=attacker.title, target=target.title),
        p[blow.special and badge(ui.t("スペシャル", "Special"), "good", icon="sparkles"), " ", facts],
        gauges(ui, target, 1),
        ui.can(Evade()) and switches(ui, target.id, [DODGE]),
        div(".actions")[others],
        not ui.allows(TakeBlow()) and hint(ui.t("KPの進行を待っています。", "Waiting for the KP.")),
        tone="accent",
    )


def _damage_dialog(ui: UI[State]) -> Dialog:
    blow_of(ui.state)
    note = ui.t(
        "この一撃だけ変わります。マーシャルアーツ、射程、連射などに。",
        "For this blow alone: Martial Arts, range, a burst and the like.",
    )
    body = [editor(ui, "blow").field("damage"), hint(note)]
    return Dialog(ui.t("ダメージを変える", "Change the damage"), body, done_button(ui), stays=True)


def _evade(ui: UI[State], skill: str, look: Look) -> Node:
    """Nothing, where it cannot succeed."""
    command = Evade(skill)
    if not ui.can(command):
        return None
    chance = command.roll(ui.state).check(ui.state).chance()
    return (
        button(ui, SKILLS.label(skill), command, look=look, icon="shield", chance=chance) if chance else None
    )


def _parry_dialog(ui: UI[State]) -> Dialog:
    target = ui.state.get(blow_of(ui.state).target)
    rows = [_evade(ui, name, "row") for name in parries(target)]
    note = hint(ui.t("どの技能で受け流せるかは、KPが決めます。", "The KP decides which skills can parry."))
    return Dialog(
        ui.t("受け流し", "Parry"), [note, switches(ui, target.id, parries(target)), div(".list")[rows]]
    )


def blow_dock(ui: UI[State]) -> Node:
    dodge = _evade(ui, DODGE, "primary")
    take = button(
        ui,
        ui.t("ダメージを振る", "Roll damage"),
        TakeBlow(),
        look="plain" if dodge else "primary",
        testid="next",
    )
    return [take, dodge]
