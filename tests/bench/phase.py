"""The 調査フェイズ with 6 investigators and 40 items: taps on the board, and the engine alone."""

import statistics
from random import Random

from bench.kit import Figure, median_time, tap_once, tap_time
from support.tapper import Tapper
from takumori.base.records import replace
from takumori.dice.sources import RandomDice
from takumori.games.coc6.game import GAME
from takumori.systems.investigation.actions import Investigate
from takumori.systems.investigation.flow import StartPhase


def crowded():
    """The sample's party and items, repeated, with every item on the board."""
    state = GAME.sample("ja")[1]
    state = state.enrol(*(replace(pc, name=f"{pc.name}2") for pc in state.pcs[:2]))
    scenario = state.session.scenario
    phase = scenario.phases[0]
    items = tuple(
        replace(
            item, id=f"{item.id}{copy or ''}", name=f"{item.name} {copy}", hidden=False, only=(), tries=None
        )
        for copy in range(5)
        for item in phase.items
    )
    scenario = replace(scenario, phases=(replace(phase, items=items),))
    state = replace(state, session=replace(state.session, scenario=scenario))
    assert (len(state.pcs), len(items)) == (6, 40)
    return GAME.apply(state, StartPhase(phase.id), RandomDice())[0]


def measure(bench):
    state, dice = crowded(), RandomDice(Random(1))
    roll = Investigate("pc1", "room", "目星")
    yield Figure("List the legal moves (CPython)", median_time(lambda: GAME.legal(state)), "ms")
    yield Figure(
        "Apply a roll (CPython)", median_time(lambda: GAME.apply(state, roll, dice, silent=True), 201), "ms"
    )

    page = bench.phone.open("#/session", storage=Tapper(state, "#/session").storage)

    def named(name):
        return page.get_by_role("button", name=name, exact=True).first

    yield Figure("Pick an investigator", tap_time(page, ".actor[aria-pressed=false]"), "ms", at_most=50)
    opens, rolls = [], []
    for _ in range(21):
        opens.append(tap_once(page, ".lead-card"))
        rolls.append(tap_once(page, ".roll-row button"))
        named("取り消す").tap()
    yield Figure("Open an item", statistics.median(opens), "ms", at_most=50)
    yield Figure("Tap to painted investigation roll", statistics.median(rolls), "ms", at_most=50)
    yield Figure(
        "Open the case file", tap_time(page, named("事件簿"), between=named("調査").tap), "ms", at_most=50
    )
