"""From one scenario to the next. The text has no rule of growth, so the ending only lets the party rest."""

from takumori.base.records import replace
from takumori.campaign.rules import EndingRules
from takumori.games.howling.belongings import Bond
from takumori.games.howling.landing import expire
from takumori.games.howling.scenes import T as Scenes
from takumori.systems.scenes.flow import PlayedScene, story

ENDING = EndingRules(
    story=story,
    label=lambda entry: Scenes.bond(name=entry.name) if isinstance(entry, Bond) else "",
    after_ending=lambda state: replace(
        expire(state, "session"), scene=PlayedScene(), past_scenes=(), outcome=""
    ),
)
