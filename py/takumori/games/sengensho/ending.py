"""From one scenario to the next. The text has no rule of growth, so the rewards are the GM's to name."""

from takumori.base.fields import number
from takumori.base.records import record, replace
from takumori.base.text import Text
from takumori.campaign.rules import EndingRules, Rewards
from takumori.engine.commands import Step
from takumori.engine.roster import set_resource
from takumori.games.sengensho.character import MONEY_LIMIT
from takumori.games.sengensho.state import State
from takumori.systems.scenes.flow import PlayedScene, story


@record("sengensho.Rewards")
class HeroRewards(Rewards):
    money: int = number(Text("報酬の財産", "Money gained"), high=MONEY_LIMIT)
    tokens: int = number(Text("得る刻符", "Tokens gained"), high=99)


def _reward(state: State, step: Step, who: str, rewards: HeroRewards) -> State:
    hero = state.get(who)
    state = set_resource(state, step, who, "money", min(hero.money + rewards.money, MONEY_LIMIT))
    return set_resource(state, step, who, "tokens", min(hero.tokens + rewards.tokens, 99))


ENDING = EndingRules(
    rewards=HeroRewards,
    reward=_reward,
    story=story,
    after_ending=lambda state: replace(state, scene=PlayedScene(), past_scenes=()),
    before_rewards=lambda state, step: replace(state, calls=(), attempts=(), contest=None, holds=()),
)
