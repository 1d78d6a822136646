"""The list of skills that the sheet rolls from, ticks and edits: grouped, searchable and short."""

from collections.abc import Callable

from takumori.base.text import Text
from takumori.systems.percentile.character import Investigator, Skill
from takumori.systems.percentile.skills import GROUPS
from takumori.systems.percentile.state import S
from takumori_ui.context import UI, Var
from takumori_ui.markup import Node, div, h2, input
from takumori_ui.widgets.basics import button, hint

NO_MATCH = Text("該当する技能はありません。", "No skill matches.")


def search_box(ui: UI[S], search: Var, dom_id: str) -> Node:
    name = ui.t("技能を探す", "Find a skill")
    return input(
        id=dom_id,
        type="search",
        value=search.value,
        placeholder=name,
        aria_label=name,
        autocomplete="off",
        data_input=ui.on(lambda text: search.put(text[:40]), dom_id),
    )


def skill_list(
    ui: UI[S], character: Investigator, key: str, tile: Callable[[Skill], Node], *inputs: object
) -> Node:
    """`inputs` are whatever `tile` depends on, beside the skills. A search finds untrained skills too."""
    search, trained = ui.var(f"percentile/{key}/search"), ui.var(f"percentile/{key}/trained", False)
    typed = search.value.strip()

    def is_listed(skill: Skill) -> bool:
        if typed:
            return ui.state.skills.matches(skill.name, typed)
        return not trained.value or skill.name not in ui.state.skills.base or skill != Skill(skill.name)

    def build() -> Node:
        groups: dict[str, list[Node]] = {group: [] for group in GROUPS}
        for skill in filter(is_listed, character.all_skills()):
            groups[ui.state.skills.group_of(skill.name)].append(tile(skill))
        shown = [[h2[ui.say(name)], div(".grid.two")[groups[g]]] for g, name in GROUPS.items() if groups[g]]
        return div(".skills")[shown or hint(ui.say(NO_MATCH))]

    finder = search_box(ui, search, "skill-search")
    hide = button(
        ui, ui.t("初期値を隠す", "Hide base"), trained.set(not trained.value), pressed=trained.value
    )
    shown = (character.id, character.skills, character.dexterity, character.education, typed, trained.value)
    return [div(".joined")[finder, hide], ui.memo(f"percentile {key}", (*shown, *inputs), build)]
