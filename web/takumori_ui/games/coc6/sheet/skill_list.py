"""The list of skills that the sheet rolls from, ticks and edits: grouped, searchable and short."""

from collections.abc import Callable

from takumori.base.text import Text
from takumori.games.coc6.sheet.character import Investigator, Skill
from takumori.games.coc6.sheet.skills import BASE_SKILLS, GROUPS, group_of, matches
from takumori.games.coc6.state import State
from takumori_ui.context import UI, Var
from takumori_ui.markup import Node, div, h2, input
from takumori_ui.widgets.basics import button, hint

NO_MATCH = Text("該当する技能はありません。", "No skill matches.")


def search_box(ui: UI[State], search: Var, dom_id: str) -> Node:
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
    ui: UI[State], character: Investigator, key: str, tile: Callable[[Skill], Node], *inputs: object
) -> Node:
    """`inputs` are whatever `tile` depends on, beside the skills. A search finds untrained skills too."""
    search, trained = ui.var(f"coc6/{key}/search"), ui.var(f"coc6/{key}/trained", False)
    typed = search.value.strip()

    def is_listed(skill: Skill) -> bool:
        if typed:
            return matches(skill.name, typed)
        return not trained.value or skill.name not in BASE_SKILLS or skill != Skill(skill.name)

    def build() -> Node:
        groups: dict[str, list[Node]] = {group: [] for group in GROUPS}
        for skill in filter(is_listed, character.all_skills()):
            groups[group_of(skill.name)].append(tile(skill))
        shown = [[h2[ui.say(name)], div(".grid.two")[groups[g]]] for g, name in GROUPS.items() if groups[g]]
        return div(".skills")[shown or hint(ui.say(NO_MATCH))]

    finder = search_box(ui, search, "skill-search")
    hide = button(
        ui, ui.t("初期値を隠す", "Hide base"), trained.set(not trained.value), pressed=trained.value
    )
    shown = (character.id, character.skills, character.dexterity, character.education, typed, trained.value)
    return [div(".joined")[finder, hide], ui.memo(f"coc6 {key}", (*shown, *inputs), build)]
