"""The investigator's sheet on A4."""

from takumori.base.records import specs
from takumori.systems.percentile.character import Investigator
from takumori.systems.percentile.rolls import damage_of
from takumori.systems.percentile.skills import DERIVED_ROLLS, GROUPS
from takumori.systems.percentile.state import S
from takumori_ui.context import UI
from takumori_ui.markup import Node, b, div, li, p, span, table, td, th, tr, ul
from takumori_ui.systems.percentile.health import condition_badges
from takumori_ui.systems.percentile.parts import parts_of
from takumori_ui.widgets.basics import card, dotted, stat
from takumori_ui.widgets.people import gauges


def _value(ui: UI[S], whole: int) -> Node:
    fractions = "/".join(str(whole // each) for each in parts_of(ui).divisors)
    return [whole, fractions and [" ", span(".fractions")[fractions]]]


def printed(ui: UI[S], character: Investigator) -> Node:
    rolls = {ui.say(text): character.value(name) or 0 for name, text in DERIVED_ROLLS.items()}
    numbers: list[Node] = [
        div(".stat")[span[name], " ", span(".value")[_value(ui, n)]]
        for name, n in (character.characteristics() | rolls).items()
    ]
    numbers.append(stat("DB", character.damage_bonus or "0"))
    numbers += [stat(ui.say(name), value) for name, value in parts_of(ui).figures(character).items()]
    about = dotted(character.occupation, character.age, character.gender)
    things = [
        p[thing.name, thing.count != 1 and f" ×{thing.count}", " ", span(".hint")[thing.text]]
        for thing in character.possessions
    ]
    return [
        card(
            "",
            p[about, " ", condition_badges(ui, character)],
            div(".grid.four.numbers")[numbers],
            gauges(ui, character),
        ),
        card(ui.t("技能", "Skills"), _skills(ui, character)),
        bool(character.weapons) and card(ui.t("武器", "Weapons"), _weapons(ui, character)),
        things and card(ui.t("所持品", "Possessions"), things),
    ]


def _skills(ui: UI[S], character: Investigator) -> Node:
    order = list(GROUPS)
    return ul(".printed-skills.fractioned" if parts_of(ui).divisors else ".printed-skills")[
        [
            li(".trained" if skill.points else ".untrained")[
                span["☑ " if skill.ticked else "☐ ", ui.say(ui.state.skills.label(skill.name))],
                " ",
                b[_value(ui, character.total(skill))],
            ]
            for skill in sorted(
                character.all_skills(), key=lambda skill: order.index(ui.state.skills.group_of(skill.name))
            )
        ]
    ]


def _weapons(ui: UI[S], character: Investigator) -> Node:
    own = {name: specs(type(character.blank_weapon))[name] for name in parts_of(ui).weapon_fields}
    heads = (
        ui.t("武器", "Weapon"),
        "%",
        ui.t("ダメージ", "Damage"),
        ui.t("残弾", "Shots left"),
        ui.t("故障", "Malfunction"),
        *(ui.say(spec.label) for spec in own.values()),
    )
    rows = [
        tr[
            td[ui.say(character.title_of(weapon)), " ", span(".hint")[weapon.text]],
            td[_value(ui, character.chance_with(weapon))],
            td[damage_of(character, weapon)],
            td[weapon.ammunition],
            td[weapon.malfunction],
            [td[ui.say(spec.show(getattr(weapon, name)))] for name, spec in own.items()],
        ]
        for weapon in character.weapons
    ]
    return table[tr[[th[head] for head in heads]], rows]
