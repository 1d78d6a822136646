"""The table's scenario, edited as text: all of it at `#/scenario/text`, or one section at `/chapters/ID`."""

import zlib
from collections.abc import Callable, Sequence
from functools import lru_cache
from typing import Any

from takumori.base.errors import Error
from takumori.base.text import Text
from takumori.engine.book import Chapter, ScenarioFile
from takumori.engine.world import required
from takumori.scenario.document import source_of
from takumori.scenario.loading import blank_scenario, scenario_of
from takumori.scenario.parts import with_chapters
from takumori.scenario_text.scenarios import from_text, template_of, to_text
from takumori_ui.book.outline import NEW_SECTION, beside_outline
from takumori_ui.context import UI, href
from takumori_ui.markup import Node
from takumori_ui.page import Page
from takumori_ui.platform import File
from takumori_ui.scenario_text.editions import edition_card
from takumori_ui.scenario_text.loading import LoadPlan, actions, plan_for
from takumori_ui.scenario_text.result import effect, findings, for_players, result
from takumori_ui.scenario_text.split_view import SplitView
from takumori_ui.sending import copy, file_name, save
from takumori_ui.widgets.basics import button, callout, hint, icon_button
from takumori_ui.widgets.pasting import fault_line

_NOT_AS_TEXT = Text(
    "テキストでは取り込み直せないため、シナリオファイルで書き出してください。{cause}",
    "As text it could not be imported again, so export the scenario file. {cause}",
)

_written = lru_cache(maxsize=1)(to_text)


def export(ui: UI[Any]) -> None:
    file = scenario_of(ui.state)
    text = _written(file, ui.game.id, ui.language)
    data = text.encode(errors="replace")
    try:
        # What was made in forms may have passed the reader's limits.
        if text != source_of(file.book.chapters):
            from_text(data, ui.game.id)
    except Error as error:
        raise Error(_NOT_AS_TEXT(cause=error.text)) from error
    is_markdown = any(each.lead.lstrip().startswith("#") for each in file.book.chapters)
    ending, kind = ("md", "text/markdown") if is_markdown else ("txt", "text/plain")
    save(ui, File(file_name(ui, file.name or "scenario", ending), data, kind))


class _Draft:
    """A text that is being edited. It is kept until it is applied, and knows whether its original has changed."""

    def __init__(self, ui: UI[Any], prefix: str, original: str) -> None:
        self.ui, self.prefix, self.original = ui, prefix, original
        self.split = SplitView(ui, lambda name, default: ui.var(prefix + name, default), "text")
        self.way, self._text = self.split.var("way", ""), self.split.var("text", "")
        self._stamp = zlib.crc32(original.encode(errors="replace"))
        self._base = self.split.var("base", self._stamp)
        self.begun, self.text = bool(self._text.value), self._text.value or original

    def put(self, text: str) -> None:
        changed = bool(text) and text != self.original
        self._text.put(text if changed else None)
        self._base.put(self._base.value if changed else None)

    def _leave(self, *route: str) -> None:
        self.ui.forget(self.prefix)
        self.ui.go(*route)

    def view(
        self,
        plan: Callable[[], LoadPlan],
        draw: Callable[[LoadPlan], Node],
        typed: Callable[[str], None],
        note: Node,
    ) -> tuple[Node, Node]:
        """The page's body and its dock."""
        ui = self.ui
        try:
            made = plan()
            shown = draw(made)
            dock = actions(ui, made, self._leave, self.split.show_result if self.begun else None)
        except Error as error:
            shown, dock = fault_line(ui, error.text), None
        stale = self._base.value != self._stamp and callout(
            ui.t(
                "この下書きのあとで、シナリオが変わっています。反映すると、その変更はなくなります。",
                "The scenario has changed since this draft was begun. Applying the draft drops that change.",
            ),
            "warn",
        )
        name = ui.t("長押しで下書きを捨てる", "Hold to discard the draft")
        discard = self.begun and button(ui, name, lambda: ui.forget(self.prefix), look="danger", hold=True)
        return [stale, note, self.split.sides(self.text, typed, shown, discard)], dock


def page(ui: UI[Any]) -> Page:
    file, game_id = scenario_of(ui.state), ui.game.id
    blank = file == blank_scenario(game_id)
    original = template_of(game_id, ui.language) if blank else _written(file, game_id, ui.language)
    draft = _Draft(ui, "manuscript/", original)
    source = draft.text if draft.begun or blank else file
    note = ui.t("ひな形です。書き換えるか、上から貼り付けてください。", "A template: write or paste over it.")
    body, dock = draft.view(
        lambda: plan_for(ui, source, game_id, draft.way, editing=True, whole=True),
        lambda plan: [edition_card(ui, draft.text, game_id), result(ui, plan, draft.split)],
        lambda text: draft.put(text if text.strip() else ""),
        blank and hint(note),
    )
    copying = icon_button(ui, "copy", ui.t("テキストをコピー", "Copy the text"), lambda: copy(ui, draft.text))
    return Page(ui.t("テキストで編集", "Edit as text"), body, dock, back=href("scenario"), tools=copying)


def _new_section(chapters: Sequence[Chapter], name: str) -> str:
    """Its heading is written as the document's last one is."""
    like = next((each for each in reversed(chapters[1:]) if each.name and each.name in each.lead), None)
    gap = "\n" * (2 - chapters[-1].trail.count("\n")) if chapters else ""
    return f"{gap}{like.lead.replace(like.name, name).strip() if like else f'## {name}'}\n"


def _with_section(ui: UI[Any], file: ScenarioFile, at: int, text: str) -> str:
    """A scenario that was made in forms has no document yet, and is written out whole to become one."""
    old = file.book.chapters
    chapters = (*old[:at], Chapter(text=text, trail=""), *old[at + 1 :])
    if any(each.depth for each in old):
        return source_of(chapters)
    return to_text(with_chapters(file, chapters), ui.game.id, ui.language)


def section_page(ui: UI[Any], chapter_id: str) -> Page:
    """The section's text goes back into the document, which is read again, so that its copies follow."""
    file, adding = scenario_of(ui.state), chapter_id == NEW_SECTION
    chapters, title = file.book.chapters, ui.t("新しい見出し", "A new heading")
    at = len(chapters) if adding else required(n for n, each in enumerate(chapters) if each.id == chapter_id)
    own = _new_section(chapters, title) if adding else source_of([chapters[at]])
    draft = _Draft(ui, f"section/{chapter_id}/", own.strip("\n"))
    text = draft.text.rstrip()
    whole = _with_section(ui, file, at, text and own.replace(own.strip("\n"), text, 1))
    first = whole.count("\n", 0, max(whole.find(text, len(source_of(chapters[:at]))), 0))

    def draw(plan: LoadPlan) -> Node:
        lines = range(first + 1, first + text.count("\n") + 2)
        near = [each._replace(line=each.line - first) for each in plan.reading.findings if each.line in lines]
        return [for_players(ui, plan, draft.split), effect(ui, plan), findings(ui, draft.split, near)]

    body, dock = draft.view(
        lambda: plan_for(ui, whole if draft.begun or adding else file, ui.game.id, draft.way, editing=True),
        draw,
        lambda new: draft.put(new or "\n"),
        hint(ui.t("空にすると、見出しごと削除します。", "Left empty, the section is deleted.")),
    )
    title = title if adding else ui.say(chapters[at].title)
    return Page(title, beside_outline(ui, body), dock, back=href("scenario"))
