"""Which edition a text is played in: what speaks for each, and the GM's choice."""

from typing import Any

from takumori.engine.book import ScenarioFile
from takumori.engine.registry import NAMES
from takumori.scenario_text.scenarios import to_text
from takumori.scenario_text.which_game import edition_by, reasons, signs_of
from takumori_ui.context import UI, Var
from takumori_ui.exchange.box import box_of
from takumori_ui.markup import Node, div
from takumori_ui.widgets.basics import ColourTone, button, card, hint


def edition_card(ui: UI[Any], text: str, game_id: str, chosen: Var | None = None) -> Node:
    """`game_id` is any of the editions. There is no card where the text and the table plainly agree."""
    signs, here = signs_of(text, game_id), ui.table_game
    told, playing = edition_by(signs, here), chosen.value if chosen else game_id
    if not signs or (
        told == playing == here and not any(signs[each].blocks for each in signs.keys() - {here})
    ):
        return None

    def option(each: str, chosen: Var) -> Node:
        place = ui.t("この卓で遊ぶ", "At this table") if each == here else ui.t("新しい卓", "A new table")
        if any(signs[other].blocks for other in signs.keys() - {each}):
            place = ui.t(
                "{place}（ほかの版の数値は換算）", "{place}, with other numbers converted", place=place
            )
        return button(
            ui, NAMES[each], chosen.set(each), look="row", detail=place, pressed=each == playing, testid=each
        )

    if all(each.blocks for each in signs.values()) and playing:
        title = ui.t("両方の版の数値があります", "It has numbers of both editions")
    elif told and reasons(signs):
        title = ui.t("{edition}のシナリオです", "It is for the {edition}", edition=signs[told].edition)
    elif chosen:
        title = ui.t("どちらの版で遊びますか？", "Which edition will you play?")
    else:
        title = ui.t("ほかの版の数値や言葉があります", "It has signs of another edition")
    why = [hint(ui.say(each)) for each in reasons(signs)]
    options = div(".list")[[option(each, chosen) for each in signs]] if chosen else None
    tone: ColourTone = "plain" if told == playing != "" else "warn"
    return div(data_testid="edition")[card(title, why, options, tone=tone)]


def file_as_text(ui: UI[Any], file: ScenarioFile, game_id: str) -> Node:
    """A file holds one edition's sheets, so it comes to a table of another by way of its text."""

    def read() -> None:
        box_of(ui).prose = to_text(file, game_id, ui.language)
        box_of(ui).read_as_scenario(ui, ui.table_game)

    name = ui.t("この卓の版に換算して読む", "Convert it for this table")
    lost = ui.t("画像と、フォームで直した値は入りません", "Without pictures, or changes that forms made")
    is_kin = game_id != ui.table_game and ui.table_game in signs_of("", game_id)
    return is_kin and button(ui, name, read, detail=lost, testid="convert-file")
