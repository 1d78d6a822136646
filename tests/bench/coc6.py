"""Taps on a full sheet, and in a fight of twelve."""

from bench.kit import Figure, tap_time
from support.tapper import Tapper
from takumori.games.coc6.game import GAME


def measure(bench):
    state = GAME.sample("ja")[1]
    storage = Tapper(state.enrol(*state.characters)).storage
    page = bench.phone.open("#/characters/pc1", storage=storage)

    def button(name):
        return page.get_by_role("button", name=name).last

    def figure(name, target, between=None):
        return Figure(f"Call of Cthulhu: {name}", tap_time(page, target, between=between), "ms", at_most=50)

    yield figure("roll a skill on a full sheet", button("目星"))
    page = bench.phone.open("#/combat", storage=storage)
    button("戦闘開始").tap()
    yield figure("end a turn among twelve", button("手番を終える"), button("取り消す").tap)
