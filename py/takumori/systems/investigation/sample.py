"""The sample scenario, which `sample.toml` holds."""

from pathlib import Path

from takumori.base.records import replace, rewrite
from takumori.base.text import Language
from takumori.content.files import read_in
from takumori.systems.investigation.flow import spelt_alike
from takumori.systems.investigation.model import Casting, Session
from takumori.systems.investigation.scenario import Item, Scenario
from takumori.systems.investigation.sheets import Foe
from takumori.systems.investigation.state import S


def scenario(language: Language) -> Scenario:
    return read_in(language, Path(__file__).with_name("sample.toml"), Scenario)


def _fitted(part: object, state: S) -> object:
    """Where 物理学 is only one speciality of 科学, any other will do."""
    if isinstance(part, Item):
        return replace(part, skills=tuple(state.skills.stem_of(name) or name for name in part.skills))
    return replace(part, dexterity=part.dexterity * state.edition.scale) if isinstance(part, Foe) else part


def with_sample(state: S, language: Language) -> S:
    """Its slots are filled from the head of the party."""
    story = spelt_alike(scenario(language), state.skills)
    story = rewrite(story, lambda found: _fitted(found.value, state), strings=False)
    cast = tuple(Casting(slot.id, pc.id) for slot, pc in zip(story.slots, state.pcs, strict=False))
    return replace(state, session=Session(story, cast))
