"""The investigator's sheet, being changed."""

from collections.abc import Iterable, Sequence
from functools import partial

from takumori.base.records import replace
from takumori.base.text import Text
from takumori.systems.investigation.points import BUDGETS
from takumori.systems.percentile.character import Investigator, Possession, Skill, Weapon
from takumori.systems.percentile.growth import AddSkill, RemoveSkill, SetSkill, Specialise
from takumori.systems.percentile.making import RollCharacteristics
from takumori.systems.percentile.state import S
from takumori_ui.context import UI, href
from takumori_ui.markup import Node, div
from takumori_ui.systems.investigation.spending import SkillTools, budgets, point_list
from takumori_ui.systems.percentile.parts import parts_of
from takumori_ui.widgets.basics import button, callout, card, hint, link, tabs
from takumori_ui.widgets.forms import Editor, Form, editor
from takumori_ui.widgets.lists import list_editor


class _SkillForm(Form[Skill]):
    """A base skill is stored only once it has points, so it has no path for an `Editor`."""

    def __init__(self, ui: UI[S], who: str, name: str) -> None:
        super().__init__(ui, f"skill/{who}/{name}", ui.state.get(who).skill(name))
        self.who = who

    def put(self, name: str, value: object, text: Text | None = None) -> None:
        self.ui.do(SetSkill(self.who, replace(self.value, **{name: value})))  # type: ignore[arg-type]


def _breakdown(ui: UI[S], who: str, name: str) -> Node:
    form = _SkillForm(ui, who, name)
    base = form.field("own_base", derived=ui.state.get(who).usual_base(name))
    clear = ui.t("初期値に戻す", "Back to base") if name in ui.state.skills.base else ui.t("削除", "Delete")
    return [
        div(".fields")[form.field("growth"), form.field("other"), base],
        button(ui, clear, RemoveSkill(who, name), icon="trash-2", look="danger"),
    ]


def _write(npc: Investigator, name: str, total: int | None) -> SetSkill:
    skill = npc.skill(name)
    if total is None:
        return SetSkill(npc.id, Skill(name))
    return SetSkill(npc.id, replace(skill, other=max(-999, min(skill.other + total - npc.total(skill), 999))))


def skill_tools(ui: UI[S]) -> SkillTools:
    return SkillTools(ui.state.skills.matches, AddSkill, Specialise, _write, _breakdown)


def edit(ui: UI[S], character: Investigator) -> Node:
    views = {"traits": _characteristics, "skills": _skills, "gear": _gear}
    names = {
        "traits": ui.t("能力値", "Characteristics"),
        "skills": ui.t("技能", "Skills"),
        "gear": ui.t("武器・所持品", "Gear"),
    }
    tab, bar = tabs(ui, "edit-tab", ui.t("編集する内容", "What to edit"), names)
    return [bar, views[tab](ui, character)]


def even_grid(cells: Sequence[Node], classes: str = "", **attributes: str) -> Node:
    """Three or four across, whichever leaves no cell over."""
    return div(f".grid{'' if len(cells) % 4 else '.four'}{classes}", **attributes)[cells]


def characteristics_card(
    ui: UI[S], character: Investigator, findings: Iterable[Text] = (), below: Node = None
) -> Node:
    form, who = editor(ui, "characters", character.id), character.id
    columns = [
        div[
            form.field(field, stepper=False),
            button(
                ui,
                character.dice_of(name).replace("*", "×"),
                RollCharacteristics(who, (name,)),
                name=ui.t(
                    "{name}を {dice} で振り直す",
                    "Reroll {name} on {dice}",
                    name=form.specs[field].label,
                    dice=character.dice_of(name).replace("*", "×"),
                ),
                icon="dices",
            ),
        ]
        for name, field in character.rolled.items()
    ]
    roll = button(ui, ui.t("すべて振る", "Roll all"), RollCharacteristics(who), icon="dices")
    grid = even_grid(columns, ".characteristics", data_overtype="")
    faults = [
        ui.t("{name}：{fault}", "{name}: {fault}", name=form.specs[field].label, fault=fault)
        for name, field in character.rolled.items()
        if (fault := form.fault_of(field))
    ]
    warnings = [*map(ui.say, findings)]
    notes = (faults or warnings) and div(
        ".stack", data_reveal="".join(faults + warnings), data_testid="amiss"
    )[
        [callout(each, "bad", icon="triangle-alert") for each in faults],
        [callout(each, "warn", icon="triangle-alert") for each in warnings],
    ]
    return card(ui.t("能力値", "Characteristics"), grid, notes, below, tools=roll)


def _characteristics(ui: UI[S], character: Investigator) -> Node:
    form = editor(ui, "characters", character.id)
    derived = [form.field(name, derived=character.suggested(name)) for name in character.following]
    return div(".columns")[
        characteristics_card(ui, character),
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
            ui.t("状態", "Status"),
            form.fields(*(course.flag for course in character.courses.values()), *parts_of(ui).conditions),
            not character.is_pc and form.fields("unflinching", "horror", *parts_of(ui).npc_fields),
        ),
    ]


def _skills(ui: UI[S], character: Investigator) -> Node:
    form, who = editor(ui, "characters", character.id), character.id
    if not character.is_pc:
        return point_list(ui, skill_tools(ui), who)
    stated = [
        form.field(f"own_{b}_points", derived=character.suggested(f"own_{b}_points"), step=10)
        for b in BUDGETS
    ]
    guide = partial(href, "characters", who, "make")
    # The guide is for those at the table, and a scenario's sheet is not.
    ways = (
        [
            link(
                ui.t("ポイントを割り振る・技能を変える", "Spend points, or change skills"),
                guide("points"),
                look="primary",
            ),
            link(ui.t("職業技能を選ぶ", "Choose the occupation’s skills"), guide("occupation")),
        ]
        if ui.seat.view.find(who)
        else point_list(ui, skill_tools(ui), who)
    )
    return [budgets(ui, who), ways, card("", div(".fields")[stated])]


def _weapon_fields(ui: UI[S], form: Editor[Weapon]) -> Node:
    character = ui.state.get(str(form.path[1]))
    skills = sorted(
        character.all_skills(),
        key=lambda skill: ui.state.skills.group_of(skill.name) not in ("combat", "own"),
    )
    options = {
        skill.name: f"{ui.say(ui.state.skills.label(skill.name))} {character.total(skill)}"
        for skill in skills
    }
    return [
        form.field("name"),
        form.pick("skill", Text("技能", "Skill"), options),
        form.field("damage"),
        div(".fields")[
            form.field("own_chance", derived=character.value(form.value.skill), step=5),
            form.field("ammunition"),
            form.field("malfunction", stepper=False),
        ],
        bool(own := parts_of(ui).weapon_fields) and form.fields(*own),
        form.field("text"),
    ]


def _gear(ui: UI[S], character: Investigator) -> Node:
    path = ("characters", character.id)
    return div(".columns")[
        list_editor(
            ui,
            (*path, "weapons"),
            ui.t("武器", "Weapons"),
            character.blank_weapon,
            name=character.title_of,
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
