"""The sheet on A4."""

from collections.abc import Iterable, Sequence

from takumori.base.records import replace
from takumori.base.text import Param
from takumori.games.sengensho.character import Hero
from takumori.games.sengensho.plans import plan_of, value_of
from takumori.games.sengensho.state import State
from takumori.games.sengensho.terms import TRAITS
from takumori_ui.context import UI
from takumori_ui.games.sengensho.editing import move_facts, power_facts
from takumori_ui.markup import Node, div, p
from takumori_ui.widgets.basics import card, prose, stat
from takumori_ui.widgets.people import status_name
from takumori_ui.widgets.printed import print_table


def printed(ui: UI[State], hero: Hero) -> Node:
    """Check values leave out statuses, which paper cannot follow."""
    bare, name, value = replace(hero, statuses=()), ui.t("名前", "Name"), ui.t("判定値", "Check value")
    resources = [
        stat(
            ui.say(each.label), str(each.value) if each.maximum is None else f"{each.value} / {each.maximum}"
        )
        for each in hero.resources()
    ]
    others = [
        stat(ui.t("DP回復量", "DP recovery"), str(hero.recovery)),
        stat(ui.t("軽減", "Reduction"), str(hero.armour)),
    ]
    skills: Iterable[Sequence[Param]] = (
        (skill.title, skill.level, *(hero.score(trait) + skill.level for trait in TRAITS))
        for skill in hero.skills
    )
    powers: Iterable[Sequence[Param]] = (
        (p.name, value_of(bare, plan_of(p)), power_facts(ui, p), p.text) for p in hero.powers
    )
    moves = ((move.title, value_of(bare, plan_of(move)), move_facts(ui, move)) for move in hero.moves)
    facts = ui.t("詳細", "Details")
    return [
        hero.race and p[ui.t("種族：{race}", "Race: {race}", race=hero.race)],
        div(".five")[[stat(ui.say(text), str(hero.score(trait))) for trait, text in TRAITS.items()]],
        div(".grid.four")[resources, others],
        bool(hero.statuses) and p[ui.say(tuple(status_name(ui, status) for status in hero.statuses))],
        print_table(
            ui, ui.t("スキルと判定基本値", "Skills, with each trait"), (name, "Lv", *TRAITS.values()), skills
        ),
        print_table(
            ui,
            ui.t("能力・スペル", "Powers"),
            (name, value, facts, ui.t("効果", "Effect")),
            powers,
        ),
        print_table(ui, ui.t("戦闘の行動", "Combat moves"), (name, value, facts), moves),
        hero.belongings and card(ui.t("持ち物", "Belongings"), prose(hero.belongings)),
    ]
