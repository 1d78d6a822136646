"""Taps on a sheet with 25 assets, and in a fight of six."""

from bench.kit import Figure, tap_time
from support.play import with_character
from support.tapper import Tapper
from takumori.base.records import replace
from takumori.games.cthulhufica.game import GAME


def measure(bench):
    state = GAME.sample("ja")[1]
    own = state.get("pc1").assets
    assets = tuple(replace(asset, id=asset.id + "x" * copy) for copy in range(5) for asset in own)
    storage = Tapper(with_character(state, "pc1", assets=assets)).storage
    page = bench.phone.open("#/characters/pc1", storage=storage)

    def button(name):
        return page.get_by_role("button", name=name).last

    def figure(name, target, *, undo=False, then=None):
        between = button("取り消す").tap if undo else then
        return Figure(
            f"クトゥルフィカ: {name}", tap_time(page, target, times=11, between=between), "ms", at_most=50
        )

    yield figure("roll a skill", "[data-testid=check-melee]")
    button("コンボ").tap()
    yield figure("roll a saved combo and pay", page.get_by_role("button", name="瓦割り").first, undo=True)
    button("コンボを組む").tap()
    yield figure("tick an asset", button("一点集中"))

    page = bench.phone.open("#/combat", storage=storage)
    button("戦闘開始").tap()
    yield figure("start a turn", "[data-testid=next]", undo=True)
    page.get_by_test_id("next").tap()
    page.get_by_test_id("next").tap()
    page.get_by_test_id("act").tap()
    yield figure("dodge", button("：回避"), undo=True)
    button("そのまま受ける").tap()
    yield figure("roll and apply damage", "[data-testid=next]", undo=True)
