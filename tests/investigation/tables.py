"""Small tables for the phase's tests: three investigators, the first of whom fills the slot `hero`."""

from support.play import play
from takumori.base.records import replace
from takumori.engine.game import refusal_of
from takumori.games.coc6.settings import Settings
from takumori.games.coc6.sheet.character import Investigator
from takumori.games.coc6.sheet.skills import SKILLS
from takumori.games.coc6.state import State
from takumori.systems.investigation.actions import Investigate
from takumori.systems.investigation.board import board_of
from takumori.systems.investigation.chances import investigation_chance
from takumori.systems.investigation.flow import SpringTraps, StartPhase
from takumori.systems.investigation.model import Casting, Session
from takumori.systems.investigation.scenario import Item, Phase, Scenario, Slot
from takumori.systems.percentile.character import Skill

SPECIAL, SUCCESS, FAILURE = 7, 40, 95


def investigator(name):
    """Everything at 60, except 図書館."""
    chances = dict.fromkeys(SKILLS.base, 60) | {"図書館": 50, "クトゥルフ神話": 0}
    skills = tuple(Skill(each, own_base=chance) for each, chance in chances.items())
    return Investigator(name=name, power=12, intelligence=12, education=12, skills=skills)


def item(item_id, **fields):
    return replace(Item(item_id, item_id.upper(), ("目星",), content=f"content of {item_id}"), **fields)


def prepared(*items, rounds=3, time="", scenes=(), modifiers=(), **settings):
    phase = Phase("p", "P", rounds, time, modifiers=modifiers, items=items, scenes=scenes)
    session = Session(Scenario(slots=(Slot("hero", "主役"),), phases=(phase,)), (Casting("hero", "pc1"),))
    return State(settings=Settings(**settings), session=session).enrol(
        *map(investigator, ("太郎", "次郎", "三郎"))
    )


def started(*items, **options):
    return play(prepared(*items, **options), StartPhase("p"))


def roll(state, who, item_id, *faces):
    return play(state, Investigate(who, item_id, "目星"), *faces)


def sprung(state, *faces):
    return play(state, SpringTraps(), *faces)


def target(state, who, item_id):
    board = board_of(state)
    return investigation_chance(board, state.get(who), board.item(item_id), "目星").target


def refused(state, command):
    reason = refusal_of(command, state)
    return reason.render("ja") if reason else ""


def words(events):
    return [event.text.render("ja") for event in events]
