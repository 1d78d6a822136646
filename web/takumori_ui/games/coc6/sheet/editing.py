"""The investigator's sheet, being made or changed."""

from functools import partial
from typing import Literal

from takumori.base.fields import line
from takumori.base.records import record, replace
from takumori.base.text import Text
from takumori.games.coc6.sheet.character import Investigator, Possession, Skill, Weapon
from takumori.games.coc6.sheet.growth import AddSkill, RemoveSkill, RollCharacteristics, SetSkill, dice_of
from takumori.games.coc6.sheet.skills import BASE_SKILLS, CHARACTERISTICS, canonical, group_of, skill_label
from takumori.games.coc6.state import State
from takumori_ui.context import UI
from takumori_ui.games.coc6.sheet.skill_list import skill_list
from takumori_ui.markup import Node, div
from takumori_ui.page import Dialog
from takumori_ui.widgets.basics import button, callout, card, done_button, hint, icon_button, stat, tabs
from takumori_ui.widgets.forms import Editor, Form, draft, editor
from takumori_ui.widgets.lists import list_editor

_DERIVED = ("own_max_hp", "own_max_mp", "own_san", "own_max_san", "own_idea", "own_luck", "own_know")
_BUDGETS: dict[Literal["occupation", "interest"], Text] = {
    "occupation": Text("職業ポイントの残り", "Occupation points left"),
    "interest": Text("興味ポイントの残り", "Interest points left"),
}


@record
class _NewSkill:
    name: str = line(
        Text("技能の名前", "Name of the skill"),
        hint=Text(
            "専門は「芸術（俳句）」「他の言語（英語）」のように書きます。",
            "Write a speciality as “Art (haiku)” or “Other Language (Latin)”.",
        ),
    )


class _SkillForm(Form[Skill]):
    """A base skill is stored only once it has points, so it has no path for an `Editor`."""

    def __init__(self, ui: UI[State], who: str, name: str) -> None:
        super().__init__(ui, f"skill/{who}/{name}", ui.state.get(who).skill(name))
        self.who = who

    def put(self, name: str, value: object, text: Text | None = None) -> None:
        self.ui.do(SetSkill(self.who, replace(self.value, **{name: value})))  # type: ignore[arg-type]


def edit(ui: UI[State], character: Investigator) -> Node:
    views = {"traits": _characteristics, "skills": _skills, "gear": _gear}
    names = {
        "traits": ui.t("能力値", "Stats"),
        "skills": ui.t("技能", "Skills"),
        "gear": ui.t("武器・所持品", "Gear"),
    }
    tab, bar = tabs(ui, "edit-tab", ui.t("編集する内容", "What to edit"), names)
    return [bar, views[tab](ui, character)]


def _characteristics(ui: UI[State], character: Investigator) -> Node:
    form, who = editor(ui, "characters", character.id), character.id
    roll = button(ui, ui.t("すべて振る", "Roll them all"), RollCharacteristics(who), icon="dices")
    fields = [form.field(field, text=f"{name} ({dice_of(name)})") for name, field in CHARACTERISTICS.items()]
    one = [
        button(
            ui,
            name,
            RollCharacteristics(who, (name,)),
            name=ui.t("{name}を振り直す", "Reroll {name}", name=name),
            icon="dices",
        )
        for name in CHARACTERISTICS
    ]
    derived = [form.field(name, derived=character.suggested(name)) for name in _DERIVED]
    return div(".columns")[
        card(
            ui.t("能力値", "Characteristics"),
            div(".fields")[fields],
            div(".grid.four.rerolls")[one],
            tools=roll,
        ),
        card(
            ui.t("副能力値", "Derived values"),
            hint(ui.t("空欄なら能力値から計算します。", "A blank follows from the characteristics.")),
            div(".fields")[derived, form.field("armour")],
            form.field(
                "own_damage_bonus",
                text=ui.t(
                    "ダメージ・ボーナス（{db}）", "Damage bonus ({db})", db=character.damage_bonus or "0"
                ),
            ),
        ),
        card(ui.t("プロフィール", "Profile"), form.fields("occupation", "age", "gender")),
        card(
            ui.t("状態", "Conditions"),
            form.fields("temporary_insanity", "indefinite_insanity", "stunned"),
            not character.is_pc and form.fields("unflinching", "horror"),
        ),
    ]


def _budgets(ui: UI[State], character: Investigator) -> Node:
    left = {budget: character.points_left(budget) for budget in _BUDGETS}
    over = ui.t("ポイントを使いすぎています。", "More points are spent than there are.")
    return [
        div(".grid.two")[
            [
                stat(ui.say(name), f"{left[b]} / {character.derived(f'own_{b}_points')}")
                for b, name in _BUDGETS.items()
            ]
        ],
        min(left.values()) < 0 and callout(over, "warn", icon="triangle-alert"),
    ]


def _skills(ui: UI[State], character: Investigator) -> Node:
    form, who = editor(ui, "characters", character.id), character.id

    def tile(skill: Skill) -> Node:
        opens = ui.opens(_skill_dialog, who, skill.name)
        return button(
            ui,
            skill_label(skill.name),
            opens,
            look="row",
            detail=character.total(skill),
            pressed=bool(skill.points) or None,
        )

    budgets = [
        form.field(f"own_{b}_points", derived=character.suggested(f"own_{b}_points"), step=10)
        for b in _BUDGETS
    ]
    add = button(
        ui,
        ui.t("専門・独自の技能を追加", "Add a speciality or a skill"),
        ui.opens(_new_skill_dialog, who),
        icon="plus",
    )
    return [
        _budgets(ui, character),
        skill_list(ui, character, "editing", tile),
        add,
        card("", div(".fields")[budgets]),
    ]


def _new_skill_dialog(ui: UI[State], who: str) -> Dialog:
    form = draft(ui, "coc6/new-skill", _NewSkill())
    command = AddSkill(who, form.value.name)

    def added() -> None:
        form.clear()
        ui.close()
        ui.opens(_skill_dialog, who, canonical(command.name))()

    add = button(
        ui, ui.t("追加する", "Add"), partial(ui.do, command, added), look="primary", refusal=form.fault
    )
    return Dialog(ui.t("技能を追加", "Add a skill"), form.field("name"), add)


def _skill_dialog(ui: UI[State], who: str, name: str) -> Dialog:
    character, form = ui.state.get(who), _SkillForm(ui, who, name)
    fields = [form.field(each, step=5) for each in ("occupation", "interest")]
    fields += [
        form.field("growth"),
        form.field("other"),
        form.field("own_base", derived=character.usual_base(name)),
    ]
    clear = ui.t("初期値に戻す", "Back to base") if name in BASE_SKILLS else ui.t("削除", "Delete")
    actions = [
        icon_button(ui, "trash-2", clear, partial(ui.do, RemoveSkill(who, name), ui.close), look="danger"),
        done_button(ui),
    ]
    title = f"{ui.say(skill_label(name))} {character.total(form.value)}%"
    return Dialog(title, [_budgets(ui, character), div(".fields")[fields]], actions, stays=True)


def _weapon_fields(ui: UI[State], form: Editor[Weapon]) -> Node:
    character = ui.state.get(str(form.path[1]))
    skills = sorted(character.all_skills(), key=lambda skill: group_of(skill.name) not in ("combat", "own"))
    options = {skill.name: f"{ui.say(skill_label(skill.name))} {character.total(skill)}" for skill in skills}
    return [
        form.field("name"),
        form.pick("skill", Text("技能", "Skill"), options),
        form.field("damage"),
        div(".fields")[
            form.field("own_chance", derived=character.value(form.value.skill), step=5),
            form.field("ammunition"),
            form.field("malfunction", stepper=False),
        ],
        form.field("text"),
    ]


def _gear(ui: UI[State], character: Investigator) -> Node:
    path = ("characters", character.id)
    return div(".columns")[
        list_editor(
            ui,
            (*path, "weapons"),
            ui.t("武器", "Weapons"),
            Weapon(),
            name=lambda weapon: weapon.title,
            detail=lambda weapon: f"{character.chance_with(weapon)}% · {weapon.damage}",
            body=_weapon_fields,
        ),
        list_editor(
            ui,
            (*path, "possessions"),
            ui.t("所持品", "Possessions"),
            Possession(),
            detail=lambda thing: thing.text,
        ),
        card("", editor(ui, *path).field("spells")),
    ]
