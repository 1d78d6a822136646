"""Taps in a クトゥルフィカ session of six PCs and thirty quests."""

from bench.kit import Figure, tap_time
from cthulhufica.sessions import opened, sample, with_scenario
from support.tapper import Tapper
from takumori.base.records import replace


def crowded():
    state = sample()
    state = state.enrol(*(replace(pc, name=pc.name + "2") for pc in state.pcs))
    own = state.session.scenario.quests
    quests = (
        replace(quest, id=quest.id + "x" * copy, name=f"{quest.name}{copy}", hidden=False, target=8 + copy)
        for copy in range(5)
        for quest in own
    )
    return opened(with_scenario(state, quests=tuple(quests)))


def measure(bench):
    page = bench.phone.open("#/session", storage=Tapper(crowded()).storage)
    step = page.get_by_test_id("next")

    def button(name):
        return page.get_by_role("button", name=name).first

    def figure(name, target):
        taken = tap_time(page, target, times=11, between=button("取り消す").tap)
        return Figure(f"クトゥルフィカ session: {name}", taken, "ms", at_most=50)

    yield figure("start a cycle", step)
    step.tap()
    yield figure("pass", button("パス"))
    yield figure("start a scene", button("眠り続ける人々0"))
    button("眠り続ける人々0").tap()
    yield figure("search", step)
    yield figure("end a scene", button("終える"))
    page.get_by_role("button", name="秘密", exact=True).tap()
    yield figure("a cell of the grid", page.locator(".knowledge td > button").first)
