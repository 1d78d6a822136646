"""Small tables of ハウリングワールド."""

from support.play import play
from takumori.effects.clauses import LASTS, ROLLS, SWITCHES, WHOSE, Clause
from takumori.effects.conditions import Condition
from takumori.effects.entries import PERIODS
from takumori.effects.switches import SetSwitch
from takumori.effects.terms import offers
from takumori.games.howling.belongings import CONDITIONS, STATS, TIMINGS, Item, Skill
from takumori.games.howling.character import Hero, terms_in
from takumori.games.howling.migrations import usable_with_clauses
from takumori.games.howling.rounds import Proceed, StartBattle
from takumori.games.howling.settings import Settings
from takumori.games.howling.skills import Invoke, buttons_of
from takumori.games.howling.state import State
from takumori.saves.codec import decode


def skill_of(name="", kind=Skill, **fields):
    """From format 2's flat numbers, such as `dodge=2`. So the tests that use it also hold the migration to them."""
    return decode(usable_with_clauses({"name": name, **fields}), kind)


def item_of(name="", **fields):
    return skill_of(name, Item, **fields)


def any_skill(random, skill_id):
    """With clauses of any shape that the form allows, sensible or not."""

    def clause():
        return Clause(
            stat=random.choice(STATS),
            amount=random.choice(("1", "2", "-1", "LV", "1D4", "-999", "{達成値}", "")),
            whose=random.choice([*WHOSE]),
            lasts=random.choice(("use", "use", "use", *LASTS)),
            rolls=random.choice(("any", "any", *ROLLS)),
            name="Dazed",
            words="Words.",
            when=Condition(random.choice(("none",) * 6 + CONDITIONS), 10, name="Dazed"),
            switch=random.choice(("automatic", *SWITCHES)),
            option=random.choice((0, 0, 1)),
        )

    return Skill(
        skill_id,
        id=skill_id,
        timing=random.choice(("major", "damage", "reaction", "passive", *TIMINGS)),
        attack=random.choice(("none", "none", "weapon", "magic")),
        target=random.choice(("one", "self", "all")),
        shields=random.random() < 0.2,
        uses=random.choice(("", "", "1")),
        per=random.choice([*PERIODS]),
        clauses=tuple(clause() for _ in range(4)),
    )


def switches_and_buttons(state, random):
    """Commands that no feature lists among its candidates."""
    hero = random.choice(state.characters)
    for term in offers((*hero.terms, *(term for each in hero.usables for term in terms_in(each))))[:2]:
        yield SetSwitch(hero.id, term.path, random.choice(("off", "once", "on")))
    for term in buttons_of(hero)[:1]:
        yield Invoke(hero.id, term.path, random.choice((hero, *state.characters)).id)


def pc(initiative=10, **fields):
    return Hero(**{"name": "P", "body": 2, "max_hp": 20, "base_initiative": initiative, **fields})


def foe(initiative=5, **fields):
    return pc(initiative, **{"name": "E", "side": "enemy", **fields})


def table(*heroes, **settings):
    return State(settings=Settings(**settings)).enrol(*heroes)


def declaring(*heroes, **settings):
    state = table(*heroes, **settings)
    return play(state, StartBattle(tuple(hero.id for hero in state.characters)))


def fight(*heroes, **settings):
    """Everyone in their usual place, at the first decision."""
    return play(declaring(*heroes, **settings), Proceed())
