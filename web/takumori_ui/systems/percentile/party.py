"""“Everyone, roll Spot Hidden”: one skill for several investigators, in one action."""

from takumori.engine.roll_calls import CallRoll
from takumori.systems.percentile.character import Investigator
from takumori.systems.percentile.skills import DERIVED_ROLLS, DODGE
from takumori.systems.percentile.state import S
from takumori_ui.context import UI
from takumori_ui.markup import Node, div
from takumori_ui.page import Dialog
from takumori_ui.systems.investigation.offers import switches
from takumori_ui.systems.percentile.health import san_button
from takumori_ui.systems.percentile.parts import parts_of
from takumori_ui.systems.percentile.skill_list import NO_MATCH, search_box
from takumori_ui.widgets.basics import button, choices, hint
from takumori_ui.widgets.forms import draft
from takumori_ui.widgets.roll_calls import each_rolls

_USUAL = ("目星", "聞き耳", *DERIVED_ROLLS, "図書館", "心理学", DODGE)
_KEY = "percentile/together"


def _party(ui: UI[S]) -> list[Investigator]:
    return [character for character in ui.state.pcs if not character.hidden]


def party_calls(ui: UI[S]) -> Node:
    """The KP's two calls on everyone at once."""
    return ui.gm and bool(ui.state.pcs) and [_together_button(ui), san_button(ui)]


def _together_button(ui: UI[S]) -> Node:
    def open_it() -> None:
        call = ui.once(_KEY)
        call.spend()
        call.var("who", []).put([character.id for character in _party(ui) if character.standing])
        ui.opens(_dialog)()

    return button(ui, ui.t("一斉ロール", "Party roll"), open_it, icon="users")


def _found(ui: UI[S], party: list[Investigator], typed: str) -> list[str]:
    """What is typed in full, such as POW×3, comes first."""
    names = [*DERIVED_ROLLS, *ui.state.skills.characteristic_rolls]
    names += [skill.name for character in party for skill in character.all_skills()]
    whole = (
        [ui.state.skills.canonical(typed)]
        if any(character.value(typed) is not None for character in party)
        else []
    )
    return list(dict.fromkeys((*whole, *(name for name in names if ui.state.skills.matches(name, typed)))))


def _dialog(ui: UI[S]) -> Dialog:
    call = ui.once(_KEY)
    picked, search, form = (
        call.var("who", []),
        call.var("search"),
        draft(ui, call, parts_of(ui).roll_options, "_Call"),
    )
    party, typed = _party(ui), search.value.strip()
    who = tuple(character.id for character in party if character.id in picked.value)
    called, switch = (False, None) if form.value.secret else each_rolls(ui)

    def row(name: str) -> Node:
        command = form.value.together(who, name)
        action = CallRoll(form.value.call(who, name)) if called else command
        return form.submit(
            ui.state.skills.label(name), action, look="row", chance=command.chance(ui.state), explain=False
        )

    names = _found(ui, party, typed) if typed else _USUAL
    rows = [row(name) for name in names]
    people = {character.id: character.title for character in party}
    body = [
        choices(
            ui,
            ui.t("振る探索者", "Who rolls"),
            people,
            who,
            lambda each: picked.set(sorted({*who} ^ {each})),
            look="chips",
        ),
        switch,
        parts_of(ui).party_options(ui, form),
        search_box(ui, search, "party-search"),
        [switches(ui, each, names, named=True) for each in who],
        div(".skills")[div(".grid.two")[rows]] if rows else hint(ui.say(NO_MATCH)),
        hint(ui.t("%は、誰か1人でも成功する確率です。", "Each chance is that of anyone succeeding.")),
        form.field("modifier", step=10),
        form.field("secret"),
    ]
    return Dialog(ui.t("一斉ロール", "Party roll"), body)
