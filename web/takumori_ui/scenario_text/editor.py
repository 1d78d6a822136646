"""`#/scenario/text`: the table's scenario, edited as text."""

import zlib
from functools import lru_cache
from typing import Any

from takumori.base.errors import Error
from takumori.base.text import Text
from takumori.scenario.loading import blank_scenario, scenario_of
from takumori.scenario_text.scenarios import from_text, template_of, to_text
from takumori_ui.context import UI, Var, href
from takumori_ui.markup import Node
from takumori_ui.page import Page
from takumori_ui.platform import File
from takumori_ui.scenario_text.loading import actions, head, plan_for
from takumori_ui.scenario_text.split_view import SplitView
from takumori_ui.sending import copy, file_name, save
from takumori_ui.widgets.basics import button, callout, hint, icon_button
from takumori_ui.widgets.pasting import fault_line

_DRAFT = "manuscript/"
_NOT_AS_TEXT = Text(
    "テキストでは読み込み直せないため、シナリオファイルで書き出してください。{cause}",
    "As text it could not be imported again, so export the scenario file. {cause}",
)

_written = lru_cache(maxsize=1)(to_text)


def export(ui: UI[Any]) -> None:
    file = scenario_of(ui.state)
    data = _written(file, ui.game.id, ui.language).encode(errors="replace")
    try:
        from_text(data, ui.game.id)
    except Error as error:
        raise Error(_NOT_AS_TEXT(cause=error.text)) from error
    save(ui, File(file_name(ui, file.name or "scenario", "txt"), data, "text/plain"))


def page(ui: UI[Any]) -> Page:
    def var(name: str, default: Any = "") -> Var:
        return ui.var(_DRAFT + name, default)

    file, game_id = scenario_of(ui.state), ui.game.id
    blank = file == blank_scenario(game_id)
    original = template_of(game_id, ui.language) if blank else _written(file, game_id, ui.language)
    stamp = zlib.crc32(original.encode())
    split, draft, base = SplitView(ui, var, "text"), var("text"), var("base", stamp)
    text = draft.value or original

    def typed(new: str) -> None:
        changed = new.strip() and new != original
        draft.put(new if changed else None)
        base.put(base.value if changed else None)

    def leave(*route: str) -> None:
        ui.forget(_DRAFT)
        ui.go(*route)

    result: Node
    try:
        plan = plan_for(ui, text, game_id, var("way"), editing=True)
        result, dock = [head(ui, plan), split.findings(plan.reading, game_id)], actions(ui, plan, leave)
    except Error as error:
        result, dock = fault_line(ui, error.text), None
    stale = base.value != stamp and callout(
        ui.t(
            "この下書きのあとで、シナリオが変わっています。反映すると、その変更はなくなります。",
            "The scenario has changed since this draft was begun. Applying the draft drops that change.",
        ),
        "warn",
    )
    discard = ui.t("長押しで下書きを捨てる", "Hold to discard the draft")
    tools = [
        blank
        and hint(
            ui.t(
                "ひな形です。書き換えるか、上から貼り付けてください。", "A template: write or paste over it."
            )
        ),
        bool(draft.value) and button(ui, discard, lambda: ui.forget(_DRAFT), look="danger", hold=True),
    ]
    copying = icon_button(ui, "copy", ui.t("テキストをコピー", "Copy the text"), lambda: copy(ui, text))
    body = [stale, split.sides(text, typed, result, tools)]
    return Page(ui.t("テキストで編集", "Edit as text"), body, dock, back=href("scenario"), tools=copying)
