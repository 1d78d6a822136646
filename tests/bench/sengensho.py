"""Taps on a sheet with 20 skills, in a called check, and in a fight of six."""

from bench.kit import Figure, tap_time
from support.play import with_character
from support.tapper import Tapper
from takumori.base.records import replace
from takumori.games.sengensho.game import GAME


def measure(bench):
    state = GAME.sample("ja")[1]
    own = state.get("pc1").skills
    skills = tuple(replace(skill, name=skill.name + "＊" * copy) for copy in range(4) for skill in own)
    storage = Tapper(with_character(state, "pc1", skills=skills)).storage
    page = bench.phone.open("#/characters/pc1", storage=storage)

    def button(name):
        return page.get_by_role("button", name=name).first

    def figure(name, target, *, then=None):
        between = then and button(then).tap
        return Figure(f"千幻抄: {name}", tap_time(page, target, times=11, between=between), "ms", at_most=50)

    page.get_by_role("button", name="18", exact=True).tap()
    yield figure("roll a skill", button("噂話"))
    yield figure("compare the ways to roll", button("噂話の振り方"), then="閉じる")

    page = bench.phone.open("#/session", storage=storage)
    yield figure("pick a skill for a call", button("射撃"))
    page.get_by_test_id("call").tap()
    yield figure("roll for the party", "[data-testid=next]", then="取り消す")

    page = bench.phone.open("#/combat", storage=storage)
    button("戦闘開始").tap()
    yield figure("declare DP", button("岩鉄の宣言を増やす"), then="取り消す")
    button("宣言を終える").tap()
    button("御札投げ").tap()
    page.get_by_test_id("dp-7").tap()
    yield figure("dodge", "[data-testid=dp-3]", then="取り消す")
    button("そのまま受ける").tap()
    yield figure("roll and apply damage", "[data-testid=next]", then="取り消す")
