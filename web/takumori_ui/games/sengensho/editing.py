"""The sheet's edit view."""

from typing import Any

from takumori.games.sengensho.character import POWER_KINDS, Hero, Move, Power, Skill
from takumori.games.sengensho.plans import pair_name
from takumori.games.sengensho.state import State
from takumori.games.sengensho.terms import KINDS, TRAITS
from takumori_ui.context import UI
from takumori_ui.games.sengensho.learning import opens_new_power, opens_new_skill
from takumori_ui.games.sengensho.rolling import skill_chips, trait_bar
from takumori_ui.markup import Node, div
from takumori_ui.widgets.basics import card, hint, signed
from takumori_ui.widgets.forms import Editor, editor
from takumori_ui.widgets.lists import list_editor


def _joined(ui: UI[State], *facts: str | bool) -> str:
    return ui.t("・", ", ").join(fact for fact in facts if isinstance(fact, str) and fact)


def _cost(ui: UI[State], cost: int) -> str:
    return ui.t("霊力{n}", "{n} spirit", n=cost) if cost else ""


def power_facts(ui: UI[State], power: Power) -> str:
    return _joined(
        ui, f"{ui.say(POWER_KINDS[power.kind])} Lv{power.level}", _cost(ui, power.cost), power.damage
    )


def move_facts(ui: UI[State], move: Move) -> str:
    pair = ui.say(pair_name(move.trait, move.skill)) + (f" {signed(move.modifier)}" if move.modifier else "")
    return _joined(ui, bool(move.name) and ui.say(KINDS[move.kind]), pair, _cost(ui, move.cost), move.damage)


def _skill_fields(ui: UI[Any], form: Editor[Any]) -> Node:
    return [
        form.fields("name", "speciality", "level"),
        hint(ui.t("よく使う特性値", "Usual trait")),
        trait_bar(ui, form),
    ]


def _power_fields(ui: UI[Any], form: Editor[Any]) -> Node:
    return [
        form.fields("name", "kind", "level", "cost"),
        hint(ui.t("発動判定の特性値", "Trait for the activation")),
        trait_bar(ui, form),
        form.fields("damage", "text"),
    ]


def _move_fields(ui: UI[Any], form: Editor[Any]) -> Node:
    hero: Hero = ui.state.get(form.path[1])
    return [
        form.fields("name", "kind"),
        hint(ui.t("特性値とスキル", "Trait and skill")),
        trait_bar(ui, form),
        skill_chips(ui, form, hero.skills, with_trait=True),
        form.fields("modifier", "cost", "damage"),
    ]


def edit(ui: UI[State], hero: Hero) -> Node:
    path = ("characters", hero.id)
    form = editor(ui, *path)
    suggested = ui.t(
        "空欄のあいだは、特性値から出した目安を使います。目安の式は旧版の資料によるものです。",
        "A blank field uses a suggestion from the traits. Its formula comes from an older version of the game.",
    )
    numbers = [
        card(ui.t("種族と特性値", "Race and traits"), form.fields("race", *TRAITS)),
        card(
            ui.t("HP・霊力・DP", "HP, spirit and DP"),
            div(".fields")[[form.field(name, derived=value) for name, value in hero.suggested.items()]],
            hint(suggested),
        ),
        card("", form.fields("armour", "tokens"), form.field("money", step=5), form.field("belongings")),
    ]
    lists = [
        list_editor(
            ui,
            (*path, "skills"),
            ui.t("スキル", "Skills"),
            Skill(),
            name=lambda skill: skill.title,
            detail=lambda skill: _joined(ui, f"Lv{skill.level}", ui.say(TRAITS[skill.trait])),
            body=_skill_fields,
            ask=opens_new_skill(ui, hero.id),
        ),
        list_editor(
            ui,
            (*path, "powers"),
            ui.t("能力・スペル", "Powers"),
            Power(),
            detail=lambda power: _joined(ui, power_facts(ui, power), ui.say(TRAITS[power.trait])),
            body=_power_fields,
            ask=opens_new_power(ui, hero.id),
        ),
        list_editor(
            ui,
            (*path, "moves"),
            ui.t("戦闘の行動", "Combat moves"),
            hero.bare_move("shot"),
            name=lambda move: move.title,
            detail=lambda move: move_facts(ui, move),
            body=_move_fields,
            note=ui.t(
                "ショットや回避に使う特性値・スキルとダメージ式を、ルールブックから写しておきます。",
                "Copy from your rulebook the trait, skill and damage of a shot, a dodge and so on.",
            ),
        ),
    ]
    return div(".columns")[div(".stack")[numbers], div(".stack")[lists]]
