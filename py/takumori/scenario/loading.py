"""Putting a whole scenario on the table, and taking it off as a file."""

from collections.abc import Iterator, Mapping
from dataclasses import is_dataclass
from typing import Any, ClassVar

from takumori.base.kinds import field_kinds
from takumori.base.records import record, records_in, replace
from takumori.base.text import Catalog, Text
from takumori.engine.book import Book, Handout, ScenarioFile
from takumori.engine.commands import AnyCommand, Step
from takumori.engine.edits import ids_in, read, write
from takumori.engine.events import GM_ONLY
from takumori.engine.features import Feature
from takumori.engine.game import load_game
from takumori.engine.world import W, World
from takumori.scenario.matching import successors, with_old_ids
from takumori.scenario.npcs import borrowed
from takumori.scenario.rules import scenario_rules

_UNRELATED = Text(
    "いまのシナリオと共通する部分がありません。改訂版ではなく、新しいシナリオとして読み込んでください。",
    "It shares nothing with the present scenario. Import it as a new one, not as a revision.",
)


class T(Catalog, prefix="scenario"):
    loaded = Text("シナリオを読み込んだ。", "A scenario was loaded.")
    revised = Text("シナリオを改訂版に差し替えた。", "The scenario was revised.")


def scenario_of(state: World[Any]) -> ScenarioFile:
    mechanics = scenario_rules(state.game_id)
    sheets = (*state.book_sheets, *borrowed(state))
    return ScenarioFile(mechanics and read(state, mechanics.path), state.book, sheets)


def blank_scenario(game_id: str) -> ScenarioFile:
    mechanics = scenario_rules(game_id)
    return ScenarioFile(mechanics and mechanics.kind())


def _names(value: object) -> Iterator[str]:
    """The title, and the name of every part."""
    return (name for each in records_in(value) if (name := getattr(each, "name", "")))


def _repointed(value: Any, ids: Mapping[str, str]) -> Any:
    """Mechanics name one of the book's handouts in a field called `handout`."""
    if type(value) is tuple:
        return tuple(_repointed(each, ids) for each in value)
    if not is_dataclass(value):
        return value
    fields = {
        name: ids.get(each, each) if name == "handout" and isinstance(each, str) else _repointed(each, ids)
        for name, each in vars(value).items()
    }
    return replace(value, **fields)  # type: ignore[type-var]


@record
class PutScenario(AnyCommand, wire_name="takumori.engine.scenarios.PutScenario"):
    """A new scenario starts from nothing. A `revised` one keeps the progress, and what was dealt."""

    while_paused: ClassVar[bool] = True
    between_scenarios: ClassVar[bool] = True

    mechanics: Any = None
    book: Book = Book()
    sheets: tuple[Any, ...] = ()
    revised: bool = False

    @classmethod
    def of(cls, file: ScenarioFile, *, revised: bool = False) -> "PutScenario":
        return cls(file.mechanics, file.book, file.sheets, revised)

    @classmethod
    def kind_of(cls, field: str, earlier: Mapping[str, Any], state: W) -> Any:
        if field == "mechanics" and (mechanics := scenario_rules(state.game_id)):
            return mechanics.kind | None
        if field == "sheets":
            return field_kinds(type(state))["book_sheets"]
        return super().kind_of(field, earlier, state)

    def refusal(self, state: W) -> Text | None:
        """Another scenario would inherit this one's progress by its ids, and so give its secrets away."""
        if not self.revised:
            return None
        old, new = scenario_of(state), ScenarioFile(self.mechanics, self.book, self.sheets)
        names = set(_names(old))
        return _UNRELATED if names and names.isdisjoint(_names(new)) else None

    def run(self, state: W, step: Step) -> W:
        before, mechanics = state, scenario_rules(state.game_id)
        state = self._revise(state, step) if self.revised else self._start(state, step)
        heirs = successors(state.book_sheets, self.sheets) if self.revised else {}
        characters = (replace(c, origin=heirs.get(c.origin, "")) if c.origin else c for c in state.characters)
        state = replace(state, characters=tuple(characters), book_sheets=self.sheets)
        state = state.reserving(ids_in((state.book, self.sheets)))
        return mechanics.revised(before, state, step) if mechanics and self.revised else state

    def _start(self, state: W, step: Step) -> W:
        era = state.era + 1
        for feature in load_game(state.game_id).features:
            if feature.before_new_scenario:
                state = feature.before_new_scenario(state, step)
        strangers = tuple(replace(c, origin="") if c.origin else c for c in state.characters)
        state = replace(state, characters=strangers, book_sheets=self.sheets)
        if mechanics := scenario_rules(state.game_id):
            state = mechanics.load(self.mechanics or mechanics.kind()).run(state, step)
        else:
            step.log(T.loaded, audience=GM_ONLY)
        return replace(state, book=self.book, deals=(), era=era)

    def _revise(self, state: W, step: Step) -> W:
        step.log(T.revised, audience=GM_ONLY)
        # A handout keeps the id that it has here, by which the deals and the log know it.
        kept = {new: old for old, new in successors(state.book.handouts, self.book.handouts).items()}
        state, handouts = state.reserving(ids_in(state.book)), []
        for handout in self.book.handouts:
            if not (own := kept.get(handout.id)):
                state, own = state.new_id(Handout.id_prefix)
            handouts.append(replace(handout, id=own))
        if self.mechanics and (mechanics := scenario_rules(state.game_id)):
            ids = {given.id: own.id for given, own in zip(self.book.handouts, handouts, strict=True)}
            state, written = with_old_ids(state, read(state, mechanics.path), mechanics.tidy(self.mechanics))
            state = write(state, mechanics.path, _repointed(written, ids))
        deals = tuple(deal for deal in state.deals if deal.handout in kept.values())
        return replace(state, book=replace(self.book, handouts=tuple(handouts)), deals=deals)


FEATURE = Feature[Any](commands=(PutScenario,))
