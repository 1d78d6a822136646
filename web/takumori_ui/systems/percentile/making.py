"""The guide to making an investigator: `#/characters/ID/make`, then `/occupation` and `/points`."""

from functools import partial

from takumori.base.records import replace
from takumori.base.text import Text
from takumori.systems.percentile.character import Investigator
from takumori.systems.percentile.making import (
    FollowCharacteristics,
    RollCharacteristics,
    characteristic_findings,
    first_findings,
    is_unrolled,
    overwritten,
)
from takumori.systems.percentile.state import S
from takumori_ui.context import UI, href
from takumori_ui.markup import Node, div
from takumori_ui.page import Dialog, Page, Redirect
from takumori_ui.systems.investigation.guidelines import guidelines
from takumori_ui.systems.investigation.spending import budgets, list_findings, occupation_list, point_list
from takumori_ui.systems.percentile.editing import characteristics_card, even_grid, skill_tools
from takumori_ui.systems.percentile.parts import parts_of
from takumori_ui.widgets.basics import button, callout, card, choices, hint, labelled, next_button, stat
from takumori_ui.widgets.forms import editor

_STEPS = {
    "": Text("1 能力値", "1 Stats"),
    "occupation": Text("2 職業", "2 Occupation"),
    "points": Text("3 技能", "3 Skills"),
}


def page(ui: UI[S], sheet: Investigator) -> Page:
    if not sheet.is_pc:
        raise Redirect("characters", sheet.id, "edit")
    step = ui.route[2] if len(ui.route) > 2 and ui.route[2] in _STEPS else ""
    body, dock = {"": _characteristics, "occupation": _occupation, "points": _points}[step](ui, sheet)
    bar = choices(
        ui, ui.t("作成の手順", "Steps"), _STEPS, step, lambda to: partial(_go, ui, sheet.id, to), look="tabs"
    )
    title = ui.say(sheet.full_title) if sheet.name else ui.t("新しい探索者", "A new investigator")
    # The rolls are in their fields, which the tray would cover.
    return Page(title, [bar, body], dock, shows_result=True, back=href("characters", sheet.id))


def _go(ui: UI[S], who: str, step: str) -> None:
    ui.go("characters", who, "make", *filter(None, [step]))


def _characteristics(ui: UI[S], sheet: Investigator) -> tuple[Node, Node]:
    who, form = sheet.id, editor(ui, "characters", sheet.id)
    parts = parts_of(ui)
    figures = [
        stat(each.names[0], each.value)
        for each in sheet.resources()
        if each.field not in sheet.rolled.values()
    ]
    figures.append(stat("DB", sheet.damage_bonus or "0"))
    figures += [stat(ui.say(name), value) for name, value in parts.figures(sheet).items()]
    stale = [
        button(
            ui,
            ui.t(
                "{field} {old}を、能力値どおりの{new}にする",
                "Change {field} from {old} to the {new} that follows",
                field=form.specs[name].label,
                old=sheet.derived(name),
                new=sheet.suggested(name),
            ),
            FollowCharacteristics(who, name),
            look="row",
            icon="refresh-cw",
        )
        for name in overwritten(sheet)
    ]
    stats = characteristics_card(ui, sheet, characteristic_findings(sheet), [even_grid(figures), stale])
    age, due = parts.age_step(ui, sheet) if parts.age_step and not is_unrolled(sheet) else (None, None)
    about = (
        div(".name-and-age")[form.field("name"), form.field("age")] if parts.age_step else form.field("name")
    )
    body = div(".narrow.stack")[about, stats, age]
    onward = ui.t("次へ：職業", "Next: occupation"), partial(_go, ui, who, "occupation")
    if is_unrolled(sheet):
        roll = next_button(
            ui, ui.t("能力値を振る", "Roll the characteristics"), RollCharacteristics(who), icon="dices"
        )
        return body, roll
    return body, due or next_button(ui, *onward)


def _occupation(ui: UI[S], sheet: Investigator) -> tuple[Node, Node]:
    who, form = sheet.id, editor(ui, "characters", sheet.id)

    options = form.specs["occupation_formula"].options

    def yields(name: str) -> int:
        return replace(sheet, occupation_formula=name).suggested("own_occupation_points")

    def choose(name: str) -> None:
        form.put("occupation_formula", name)

    formulas = [
        button(
            ui,
            options[name] if name == "EDU" else f"+{name}",
            partial(choose, name),
            detail=yields(name),
            pressed=name == sheet.occupation_formula,
        )
        for name in options
    ]
    title = ui.say(parts_of(ui).formulas)
    stated = sheet.own_occupation_points is not None and form.field(
        "own_occupation_points", derived=sheet.suggested("own_occupation_points"), step=10
    )
    body = [
        card("", form.field("occupation"), labelled(title, div(".grid.four.formulas")[formulas]), stated),
        hint(ui.say(parts_of(ui).occupation)),
        occupation_list(ui, skill_tools(ui), who),
    ]
    detail = ui.t("職業技能 {n}個", "{n} ticked", n=sheet.occupation_skills)
    return body, next_button(
        ui, ui.t("次へ：技能", "Next: skills"), partial(_go, ui, who, "points"), detail=detail
    )


def _findings(ui: UI[S], who: str) -> tuple[list[Text], list[Text]]:
    """Of the first step, and of the last."""
    sheet = ui.state.get(who)
    return list(first_findings(sheet)), [
        *list_findings(ui, skill_tools(ui), who),
        *sheet.occupation_findings(),
    ]


def _finish(ui: UI[S], who: str) -> None:
    ui.forget(f"points/{who}/")
    ui.go("characters", who)


def _points(ui: UI[S], sheet: Investigator) -> tuple[Node, Node]:
    who = sheet.id

    def check() -> None:
        if any(_findings(ui, who)):
            ui.opens(_check_dialog, who)()
        else:
            _finish(ui, who)

    body = [guidelines(ui), point_list(ui, skill_tools(ui), who)]
    return body, div(".joined")[budgets(ui, who), next_button(ui, ui.t("完成", "Finish"), check)]


def _check_dialog(ui: UI[S], who: str) -> Dialog:
    first, last = _findings(ui, who)
    anyway = ui.t("このまま完成", "Finish as it is")
    mend = partial(_go, ui, who, "" if first and not last else "points")
    actions = [
        button(ui, anyway, partial(_finish, ui, who), testid="finish-anyway"),
        button(ui, ui.t("戻って直す", "Go back"), mend, look="primary"),
    ]
    warnings = [callout(ui.say(each), "warn", icon="triangle-alert") for each in (*first, *last)]
    return Dialog(ui.t("完成の前に", "Before you finish"), warnings, actions)
