"""Putting a whole scenario on the table, and taking it off as a file."""

from collections.abc import Container, Mapping
from typing import Any, ClassVar

from takumori.base.kinds import field_kinds
from takumori.base.records import per_record, record, records_in, replace
from takumori.base.text import Catalog, Text
from takumori.engine.book import Book, ScenarioFile
from takumori.engine.commands import AnyCommand, Step
from takumori.engine.edits import ids_in, read, write
from takumori.engine.events import GM_ONLY
from takumori.engine.features import Feature
from takumori.engine.game import load_game
from takumori.engine.world import C, W, World
from takumori.scenario.npcs import borrowed
from takumori.scenario.revision import is_revision, with_old_ids
from takumori.scenario.rules import scenario_rules

_UNRELATED = Text(
    "いまのシナリオと共通する部分がありません。改訂版ではなく、新しいシナリオとして取り込んでください。",
    "It shares nothing with the present scenario. Import it as a new one, not as a revision.",
)


class T(Catalog, prefix="scenario"):
    loaded = Text("シナリオを取り込んだ。", "A scenario was imported.")
    revised = Text("シナリオを改訂版に差し替えた。", "The scenario was revised.")


@per_record
def scenario_of(state: World[Any]) -> ScenarioFile:
    rules = scenario_rules(state.game_id)
    sheets = (*state.book_sheets, *borrowed(state))
    return ScenarioFile(rules and read(state, rules.path), state.book, sheets)


def blank_scenario(game_id: str) -> ScenarioFile:
    rules = scenario_rules(game_id)
    return ScenarioFile(rules and rules.kind())


@per_record
def _names_in(value: object) -> frozenset[str]:
    return frozenset(name for each in records_in(value) if (name := getattr(each, "name", "")))


def _names(file: ScenarioFile) -> set[str]:
    """The title, and the name of every part."""
    return {name for each in (file.mechanics, file.book, *file.sheets) if each for name in _names_in(each)}


def _copies_only_of(sheets: Container[str], state: World[C]) -> tuple[C, ...]:
    """The characters, of whom none is any longer a copy of another sheet."""
    return tuple(
        replace(c, origin="") if c.origin and c.origin not in sheets else c for c in state.characters
    )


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
        if field == "mechanics" and (rules := scenario_rules(state.game_id)):
            return rules.kind | None
        if field == "sheets":
            return field_kinds(type(state))["book_sheets"]
        return super().kind_of(field, earlier, state)

    def refusal(self, state: W) -> Text | None:
        """Another scenario would go on from this one's progress."""
        if not self.revised:
            return None
        old, new = scenario_of(state), ScenarioFile(self.mechanics, self.book, self.sheets)
        if old.name and old.name == new.name:
            return None
        names = _names(old)
        return _UNRELATED if names and names.isdisjoint(_names(new)) and not is_revision(old, new) else None

    def run(self, state: W, step: Step) -> W:
        return self._revise(state, step) if self.revised else self._start(state, step)

    def _start(self, state: W, step: Step) -> W:
        era = state.era + 1
        for feature in load_game(state.game_id).features:
            if feature.before_new_scenario:
                state = feature.before_new_scenario(state, step)
        state = replace(state, characters=_copies_only_of((), state), book_sheets=self.sheets)
        if rules := scenario_rules(state.game_id):
            state = rules.load(self.mechanics or rules.kind()).run(state, step)
        else:
            step.log(T.loaded, audience=GM_ONLY)
        return replace(state, book=self.book, excerpts=(), deals=(), era=era).reserving(
            ids_in((self.book, self.sheets))
        )

    def _revise(self, before: W, step: Step) -> W:
        step.log(T.revised, audience=GM_ONLY)
        rules, old = scenario_rules(before.game_id), scenario_of(before)
        state, new = with_old_ids(before, old, ScenarioFile(self.mechanics, self.book, self.sheets))
        handouts = {each.id for each in old.book.handouts} & {each.id for each in new.book.handouts}
        handouts |= {each.id for each in state.excerpts}
        sheets = {each.id for each in old.sheets} & {each.id for each in new.sheets}
        state = replace(
            state,
            book=new.book,
            book_sheets=new.sheets,
            deals=tuple(deal for deal in state.deals if deal.handout in handouts),
            characters=_copies_only_of(sheets, state),
        )
        if rules and new.mechanics:
            state = write(state, rules.path, new.mechanics)
        return rules.revised(before, state, step) if rules else state


FEATURE = Feature[Any](commands=(PutScenario,))
