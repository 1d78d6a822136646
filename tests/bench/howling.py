"""Taps in a fight of twelve, and the sample fight's forecast."""

import time

from bench.kit import Figure, tap_time
from support.play import play
from support.tapper import Tapper
from takumori.engine.roster import CopyCharacter
from takumori.forecast.runs import Forecast, ForecastQuestion
from takumori.games.howling.game import GAME
from takumori.games.howling.rounds import Proceed, StartBattle

TRIALS = 400


def fight_of_twelve():
    state = GAME.sample("ja")[1]
    for who in ("pc2", "pc3", "npc1", "npc1", "npc1", "npc3"):
        state = play(state, CopyCharacter(who))
    return play(play(state, StartBattle(tuple(hero.id for hero in state.characters))), Proceed())


def measure(bench):
    page = bench.phone.open("#/combat", storage=Tapper(fight_of_twelve()).storage)
    attack = page.get_by_test_id("attack")

    def button(name):
        return page.get_by_role("button", name=name).last

    def figure(name, target, *between):
        taken = tap_time(page, target, times=15, between=lambda: [each.tap() for each in between])
        return Figure(f"ハウリングワールド, 12 combatants: {name}", taken, "ms", at_most=50)

    yield figure("list targets with odds", attack, button("閉じる"))
    attack.tap()
    yield figure("attack, dodge and damage", "[data-testid=target]", button("取り消す"), attack)
    button("閉じる").tap()
    yield figure("end a turn", button("手番を終える"), button("取り消す"))

    start = time.process_time()
    list(Forecast(GAME, GAME.sample("ja")[1], ForecastQuestion(), 1).moves(TRIALS))
    yield Figure(
        "ハウリングワールド: one sample fight on CPython", (time.process_time() - start) / TRIALS * 1000, "ms"
    )
