"""The dialog of an opposed roll."""

from functools import partial

from takumori.base.fields import number
from takumori.base.records import record
from takumori.base.text import Text
from takumori.games.coc7.sheet.character import Investigator
from takumori.games.coc7.sheet.opposed import Oppose, contest
from takumori.games.coc7.sheet.rolls import bonus_field
from takumori.games.coc7.state import State
from takumori.systems.percentile.skills import DERIVED_ROLLS
from takumori_ui.context import UI
from takumori_ui.games.coc7.options import dice_choices
from takumori_ui.markup import Node
from takumori_ui.page import Dialog
from takumori_ui.systems.percentile.parts import roll_options
from takumori_ui.widgets.basics import card, choices, hint, percent
from takumori_ui.widgets.forms import draft


@record
class _Sides:
    name: str = "STR"
    rival: str = ""
    rival_skill: str = ""
    """Blank follows `name`."""
    against: int = number(Text("相手の値", "The opposing value"), 50)
    rival_bonus: int = bonus_field()


def _rolls(ui: UI[State], character: Investigator) -> dict[str, str]:
    names = (*character.characteristics(), *DERIVED_ROLLS, *(skill.name for skill in character.all_skills()))
    return {name: f"{ui.say(ui.state.skills.label(name))} {character.value(name)}" for name in names}


def dialog(ui: UI[State], who: str) -> Dialog:
    form, options = draft(ui, "coc7/opposed", _Sides()), roll_options(ui, who)
    sides, own = form.value, _rolls(ui, ui.state.get(who))
    rivals = {c.id: c for c in ui.state.characters if c.id != who and ui.plays(c.id)}
    rival = rivals.get(sides.rival)
    name = sides.name if sides.name in own else next(iter(own))
    bonus, secret, modifier = getattr(options.value, "bonus", 0), options.value.secret, options.value.modifier
    theirs: Node = form.field("against", step=5)
    skill = ""
    if rival:
        usable = _rolls(ui, rival)
        skill = sides.rival_skill if sides.rival_skill in usable else ""
        same = ui.t("同じ能力値・技能", "The same")
        theirs = form.pick("rival_skill", Text("相手の能力値・技能", "Their roll"), {"": same, **usable})
    command = Oppose(
        who, name, sides.against, rival.id if rival else "", skill, bonus, sides.rival_bonus, secret, modifier
    )
    odds = None if ui.refusal(command) else contest(*command.checks(ui.state))
    people = {"": ui.t("値を入力", "Type a value"), **{key: each.title for key, each in rivals.items()}}
    whom = ui.t("相手", "Opponent")
    body = [
        form.pick("name", Text("能力値・技能", "Characteristic or skill"), own),
        dice_choices(ui, bonus, partial(options.put, "bonus")),
        card(
            whom,
            bool(rivals)
            and choices(
                ui, whom, people, command.rival, lambda key: partial(form.put, "rival", key), look="chips"
            ),
            theirs,
            dice_choices(ui, sides.rival_bonus, partial(form.put, "rival_bonus")),
        ),
        odds
        and hint(
            ui.t(
                "%は勝つ確率です。引き分けは{tie}。",
                "The chance is that of winning; a tie is {tie}.",
                tie=percent(odds.tie),
            )
        ),
    ]
    with ui.afterwards(options.clear):
        roll = form.submit(ui.t("振る", "Roll"), command, chance=odds.win if odds else None)
    return Dialog(ui.t("対抗ロール", "Opposed roll"), body, roll)
