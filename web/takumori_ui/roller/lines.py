"""Lines to roll, wherever they are tapped: what they would do, and doing it."""

from collections.abc import Callable
from functools import lru_cache, partial
from typing import TYPE_CHECKING, Any, NamedTuple

from takumori.base.errors import Error
from takumori.base.text import Text
from takumori.dice.check import Check
from takumori.dice.palette import LineAction, Unfinished, Variables, read_line
from takumori.engine.registry import table_notation
from takumori.engine.rolling import RollLine, owners_of, variables_of
from takumori_ui.context import UI, Var
from takumori_ui.markup import Node, div, input, label
from takumori_ui.page import Dialog
from takumori_ui.widgets.basics import Look, button, hint

if TYPE_CHECKING:
    from fractions import Fraction

_KEYS = "1234567890"


class Preview(NamedTuple):
    """A line as a button shows it."""

    title: str
    detail: str = ""
    check: Check | None = None
    secret: bool = False
    unfinished: Unfinished | None = None
    fault: Text | None = None

    @property
    def chance(self) -> "Fraction | None":
        return self.check.chance() if self.check else None


def preview(ui: UI[Any], line: str, variables: Variables | None = None) -> Preview:
    try:
        expanded = variables.expand(line) if variables else line
    except Error as error:
        return Preview(line, fault=error.text)
    return _preview(expanded, ui.game.id, ui.state.settings)


def preview_as(ui: UI[Any], line: str, who: str, variables: Variables | None = None) -> Preview:
    """As `roll_line` would roll it. `variables` are `who`'s, where many lines share them."""
    owners = [] if who else owners_of(ui.state, ui.viewer, line)
    if len(owners) > 1:
        return Preview(line)
    if owners:
        return preview(ui, line, variables_of(ui.state, owners[0].id))
    return preview(ui, line, variables or variables_of(ui.state, who))


@lru_cache(maxsize=1024)
def _preview(line: str, game_id: str, settings: object) -> Preview:
    try:
        action = read_line(line, table_notation(game_id, settings))
    except Error as error:
        return Preview(line, fault=error.text)
    if not isinstance(action, LineAction):
        asked = f"{action.before}□"
        return Preview(
            action.after.strip() or asked, asked if action.after.strip() else "", unfinished=action
        )
    parsed, title = action.parsed, action.label
    written = (
        " ".join(line.replace(title, "", 1).split()).replace("++", "+").replace("+-", "-") if title else ""
    )
    if parsed is None:
        return Preview(title or line, written)
    return Preview(title or line, written, parsed.single, parsed.secret)


def secret_switch(ui: UI[Any]) -> Var:
    return ui.tab_var("roller/secret", False)


def is_secret(ui: UI[Any]) -> bool:
    """Whether the roller's switch for secret rolls is on. It has no effect on other screens."""
    return ui.gm and ui.stage.route[0] == "roll" and secret_switch(ui).value is True


def roll_line(
    ui: UI[Any],
    line: str,
    who: str = "",
    *,
    secret: bool = False,
    asks: bool = True,
    then: Callable[[], object] | None = None,
) -> None:
    """Roll from inside a handler, which `asks` for the number of an unfinished line or else refuses it."""
    owners = [] if who else owners_of(ui.state, ui.viewer, line)
    if len(owners) > 1:
        ui.opens(_ask_whose, line, partial(roll_line, secret=secret, asks=asks, then=then))()
        return
    who = owners[0].id if owners else who
    shown = preview(ui, line, variables_of(ui.state, who))
    if shown.unfinished and asks:
        ui.forget("roller/answer")
        ui.opens(_ask, shown.unfinished, who, secret)()
        return

    def done() -> None:
        ui.close_all()
        if shown.secret and not ui.gm:
            ui.tell(
                "シークレットダイスを振りました。結果はGMだけが見られます。",
                "Rolled in secret: only the GM can see it.",
            )
        if then:
            then()

    ui.do(RollLine(line, who, secret or is_secret(ui)), done)


def open_chart(ui: UI[Any], check: Check | None, title: str) -> None:
    from takumori_ui.roller.chart import chart_dialog

    ui.opens(chart_dialog, check or Check(), title)()


def line_button(
    ui: UI[Any],
    line: str,
    who: str = "",
    variables: Variables | None = None,
    *,
    secret: bool = False,
    look: Look = "row",
    icon: str = "",
) -> Node:
    shown = preview_as(ui, line, who, variables)
    return button(
        ui,
        shown.title,
        partial(roll_line, ui, line, who, secret=secret),
        icon="eye-off" if secret or shown.secret else icon,
        look=look,
        detail=shown.detail,
        chance=shown.chance,
        refusal=shown.fault,
        explain=False,
    )


def _ask_whose(ui: UI[Any], line: str, roll: Callable[[UI[Any], str, str], None]) -> Dialog:
    rows = [
        button(
            ui,
            each.title,
            partial(roll, ui, line, each.id),
            look="row",
            chance=preview_as(ui, line, each.id).chance,
        )
        for each in owners_of(ui.state, ui.viewer, line)
    ]
    return Dialog(ui.t("誰のシートで振りますか", "Whose sheet?"), [hint(line), div(".list")[rows]])


def _ask(ui: UI[Any], unfinished: Unfinished, who: str, secret: bool) -> Dialog:
    answer, revision = ui.tab_var("roller/answer"), ui.tab_var("roller/answer-revision", 0)

    def key(text: str) -> None:
        answer.put(text)
        revision.put(revision.value + 1)

    def finish(text: str) -> None:
        roll_line(ui, unfinished.completed(text), who, secret=secret, asks=False)

    chance = preview(ui, unfinished.completed(answer.value)).chance if answer.value.strip() else None
    field = input(
        "#answer",
        type="text",
        value=answer.value,
        autocomplete="off",
        data_input=ui.on(answer.put, "answer"),
        data_enter=ui.on(finish, "answer-enter"),
        data_value_rev=str(revision.value),
    )
    keys = [
        *(button(ui, digit, partial(key, answer.value + digit)) for digit in _KEYS),
        button(ui, "D", partial(key, answer.value + "D")),
        button(
            ui,
            "",
            partial(key, answer.value[:-1]),
            icon="delete",
            name=ui.t("1文字消す", "Delete a character"),
        ),
    ]
    return Dialog(
        unfinished.after.strip() or ui.t("数を入力", "Enter the number"),
        [
            div(".answer")[label(for_="answer")[unfinished.before], field],
            div(".grid.three.answer-keys", data_repeats=True)[keys],
        ],
        button(ui, ui.t("決定", "Enter"), partial(finish, answer.value), look="primary", chance=chance),
    )
