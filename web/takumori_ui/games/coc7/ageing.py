"""The age in the guide's first step: what it asks for, and what it has done."""

from takumori.base.text import Text
from takumori.games.coc7.sheet.age import Bracket, bracket_of
from takumori.games.coc7.sheet.ageing import ApplyAge
from takumori.games.coc7.sheet.character import Investigator
from takumori.games.coc7.state import State
from takumori.systems.percentile.skills import CHARACTERISTICS
from takumori_ui.context import UI
from takumori_ui.markup import Node, div
from takumori_ui.widgets.basics import callout, card, dotted, hint, stat
from takumori_ui.widgets.forms import draft, editor

_NO_BRACKET = Text(
    "年齢の修正があるのは15〜89歳です。この年齢では、何も修正しません。",
    "Only an age from 15 to 89, in digits, has adjustments. This one changes nothing.",
)


def _asks(ui: UI[State], bracket: Bracket) -> str:
    return dotted(
        ui.t("{names}から計−{n}", "−{n} among {names}", names=bracket.among, n=bracket.deduction)
        if bracket.among
        else "",
        *(f"{name} −{n}" for name, n in bracket.lowered),
        ui.t("EDU上達チェック{n}回", "EDU checks: {n}", n=bracket.checks) if bracket.checks else "",
        ui.t("幸運は2回振って高いほう", "The better of two Luck rolls") if bracket.second_luck else "",
    )


def age_step(ui: UI[State], sheet: Investigator) -> tuple[Node, Node]:
    """Its card and, while the age waits to be applied, the dock's button."""
    bracket = bracket_of(sheet.years)
    form = draft(ui, f"coc7/age/{sheet.id}/{bracket.deduction}", ApplyAge(sheet.id))
    offered = ApplyAge(sheet.id).shares(sheet)
    shares = form.value.shares(sheet)
    fields = not sheet.came_aged and [
        form.field(CHARACTERISTICS[name], derived=n, stepper=False) for name, n in shares.items()
    ]
    values = sheet.rolled_values()
    done = [stat(each.name, f"{each.rolled} → {values[each.name]}") for each in sheet.ageing.changes]
    command, again = form.value, shares != offered or form.fault
    words = (
        ui.t("年齢の修正を適用", "Adjust for age")
        if bracket.touched
        else ui.t("年齢の修正を取り消す", "Take back the age’s adjustments")
    )
    dock = (sheet.age_is_due or (fields and again)) and form.submit(
        words, command, detail=_asks(ui, bracket), testid="next"
    )
    if not (sheet.age or done):
        return None, dock
    body = card(
        ui.t("年齢の修正", "Adjustments for age"),
        hint(_asks(ui, bracket)) if bracket.touched else callout(ui.say(_NO_BRACKET), "warn"),
        fields and div(".grid", data_overtype="")[fields],
        fields and hint(ui.t("空欄には、残りを均等に割り振ります。", "Blanks split the rest evenly.")),
        div(".grid")[done]
        if done
        else bool(bracket.touched) and editor(ui, "characters", sheet.id).field("came_aged"),
    )
    # While it is due, what was just rolled stays in sight.
    return div(data_reveal=None if sheet.came_aged or sheet.age_is_due else f"age {sheet.years}")[body], dock
