"""An evening of the 7th edition on the built site: the KP plays one pasted investigator, and a live seat the other."""

import json
import re

import pytest
from playwright.sync_api import expect

from browser.fingers import check, dice, tap

SCENARIO = """# 冷えた温室

## 温室

ハードの〈目星〉に成功すると、土の下の指が見つかる。

起き上がる庭師を見たら、正気度ロール（0/1D3）。

## 敵

### 苔むした庭師

STR 70 CON 50 SIZ 60 DEX 55 INT 30 POW 50
耐久力 11 ダメージ・ボーナス +1D4 ビルド 1 移動率 7
剪定ばさみ 50%（25/10） ダメージ 1D6+DB
回避 27%
"""


def piece(name, dex, **skills):
    stats = {"STR": 50, "CON": 60, "POW": 55, "DEX": dex, "APP": 50, "SIZ": 60, "INT": 70, "EDU": 70}
    gauges = {"HP": 12, "MP": 11, "SAN": 55, "幸運": 45}
    data = {
        "name": name,
        "params": [{"label": label, "value": str(n)} for label, n in stats.items()],
        "status": [{"label": label, "value": n, "max": n} for label, n in gauges.items()],
        "commands": "\n".join(f"CC<={n} 【{skill}】" for skill, n in skills.items()),
    }
    return json.dumps({"kind": "character", "data": data}, ensure_ascii=False)


@pytest.fixture(scope="module")
def party(gather):
    with gather(players=1) as gathering:
        yield gathering


def go(phone, route):
    phone.settle()
    check(phone.page)
    phone.page.evaluate(f"location.hash = '{route}'")
    phone.settle()


def paste(page, text):
    page.get_by_test_id("import-text").fill(text)
    page.get_by_test_id("import-preview").tap()
    page.get_by_test_id("import-confirm").tap()
    expect(page.get_by_test_id("import-confirm")).to_have_count(0)


def call_from_text(page, words):
    page.locator("#document .block").filter(has_text=words).locator(".inline-roll").tap()
    tap(page, "各自に求める")


def test_two_pasted_investigators_play_a_scenario_a_fight_and_growth(party):
    gm, (seat,) = party.gm, party.players
    with party.broker("amqtt"):
        kp = gm.open("#/start", storage={}, size=(360, 740))
        kp.get_by_test_id("start-gm").tap()
        paste(kp, SCENARIO)
        expect(kp.locator("html")).to_have_attribute("data-game", "coc7")
        for text in (piece("霧島 蓮", 70, 目星=60, 格闘=60), piece("小鳥遊 環", 40, 目星=70, 応急手当=50)):
            go(gm, "#/import")
            paste(kp, text)
        go(gm, "#/seats")
        player = seat.open(party.invite(0).removeprefix(gm.host.url), size=(360, 740), scheme="dark")
        player.get_by_test_id("join").tap()
        seat.expect_live()
        for page in (kp, player):
            tap(page, "メニュー")
            page.get_by_label("実物のダイスを振る").check()
            page.keyboard.press("Escape")

        # The text calls for a hard roll. The seat fails it, and pushes.
        go(gm, "#/session")
        call_from_text(kp, "土の下の指")
        player.get_by_test_id("answer-call").tap()
        dice(player, 31)
        player.get_by_test_id("push").tap()
        dice(player, 30)
        expect(player.get_by_test_id("tray")).to_contain_text("ハード成功")
        kp.get_by_test_id("answer-call").tap()
        dice(kp, 80)
        call_from_text(kp, "起き上がる庭師")
        player.get_by_test_id("answer-call").tap()
        dice(player, 90, 2)
        kp.get_by_test_id("answer-call").tap()
        dice(kp, 10)

        tap(kp, "卓に出す")
        go(gm, "#/combat"), go(seat, "#/combat")
        tap(kp, "戦闘開始")
        player.get_by_test_id("next").tap()
        tap(player, "苔むした庭師")
        dice(player, 12)
        tap(kp, "回避")
        dice(kp, 90)  # An extreme success deals all 3 of a fist.
        kp.get_by_test_id("next").tap()
        tap(kp, "霧島")
        dice(kp, 10)
        expect(player.get_by_role("button", name=re.compile("^応戦"))).to_contain_text("1%")
        assert "1D6" not in player.content()
        check(player)
        tap(player, "応戦")
        player.get_by_label("出目を入力").fill("50")
        player.keyboard.press("Enter")
        # The blow was extreme: 6 of the shears and 4 of the bonus, and then CON to stay up.
        expect(player.get_by_role("dialog")).to_contain_text("CON（重傷）")
        dice(player, 55)
        expect(player.get_by_role("main")).to_contain_text("重傷")
        for phone in (gm, seat):
            go(phone, "#/combat")
        tap(kp, "手当て")
        tap(kp, "応急手当")
        dice(kp, 50)
        tap(kp, "GM操作")
        tap(kp, "戦闘を終える")

        go(gm, "#/campaign/end")
        kp.get_by_test_id("end-scenario").tap()
        dice(kp, 61, 4, 10, 96, 7)
        go(seat, "#/characters/pc1")
        for skill, chance in {"目星": 64, "近接戦闘（格闘）": 60}.items():
            expect(player.get_by_role("button", name=re.compile(f"^{skill}"))).to_contain_text(f"{chance}%")
        sheets = gm.table().state.pcs
        assert [(pc.san, pc.value("応急手当")) for pc in sheets] == [(53, 30), (55, 57)]
