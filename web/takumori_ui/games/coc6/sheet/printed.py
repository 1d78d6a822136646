"""The investigator's sheet on A4."""

from takumori.games.coc6.sheet.character import Investigator
from takumori.games.coc6.sheet.rolls import damage_of
from takumori.games.coc6.sheet.skills import DERIVED_ROLLS, GROUPS, group_of, skill_label
from takumori.games.coc6.state import State
from takumori_ui.context import UI
from takumori_ui.games.coc6.sheet.health import condition_badges
from takumori_ui.markup import Node, b, div, li, p, span, table, td, th, tr, ul
from takumori_ui.widgets.basics import card, dotted, stat
from takumori_ui.widgets.people import gauges


def printed(ui: UI[State], character: Investigator) -> Node:
    numbers = [stat(name, value) for name, value in character.characteristics().items()]
    numbers += [stat(ui.say(text), character.value(name) or 0) for name, text in DERIVED_ROLLS.items()]
    numbers.append(stat("DB", character.damage_bonus or "0"))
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


def _skills(ui: UI[State], character: Investigator) -> Node:
    order = list(GROUPS)
    return ul(".printed-skills")[
        [
            li(".trained" if skill.points else ".untrained")[
                span["☑ " if skill.ticked else "☐ ", ui.say(skill_label(skill.name))],
                " ",
                b[character.total(skill)],
            ]
            for skill in sorted(character.all_skills(), key=lambda skill: order.index(group_of(skill.name)))
        ]
    ]


def _weapons(ui: UI[State], character: Investigator) -> Node:
    heads = (
        ui.t("武器", "Weapon"),
        "%",
        ui.t("ダメージ", "Damage"),
        ui.t("残弾", "Shots"),
        ui.t("故障", "Jams"),
    )
    rows = [
        tr[
            td[ui.say(weapon.title), " ", span(".hint")[weapon.text]],
            td[character.chance_with(weapon)],
            td[damage_of(character, weapon)],
            td[weapon.ammunition],
            td[weapon.malfunction],
        ]
        for weapon in character.weapons
    ]
    return table[tr[[th[head] for head in heads]], rows]
