"""A table to try: three of the ready-made PCs, and the sample scenario."""

from takumori.base.records import replace
from takumori.base.text import Language, Text
from takumori.games.cthulhufica.ready_made import ready_made
from takumori.games.cthulhufica.session.model import Session
from takumori.games.cthulhufica.session.sample import scenario_file
from takumori.games.cthulhufica.state import State

_NAME = Text("サンプル：鐘の鳴る街", "Sample: The Town of the Bell")


def sample(language: Language) -> tuple[str, State]:
    story = scenario_file(language)
    hound, keeper = (replace(sheet, id="", origin=sheet.id, copies=1) for sheet in story.sheets)
    pack = (replace(hound, name=f"{hound.name} {letter}") for letter in "AB")
    state = State(
        enemy_list=(replace(hound, origin=""),), session=Session(story.mechanics), book_sheets=story.sheets
    )
    return _NAME.render(language), state.enrol(*ready_made(language)[:3], *pack, keeper)
