"""推奨技能: what players are told by themselves, and what is only offered to the KP."""

import pytest

from support.party import Party
from support.play import play
from support.tapper import Tapper
from takumori.engine.game import load_game
from takumori.games.coc6.sheet.character import Investigator
from takumori.games.coc6.state import State
from takumori.saves.codec import encode
from takumori.scenario.loading import PutScenario
from takumori.scenario.readable import changes_by
from takumori.scenario_text.scenarios import from_text
from takumori.systems.investigation.recommending import Recommend, recommendations, recommended, stated_caps

TABLE = State().enrol(Investigator(name="梓"))
REST = "\n\n## 導入\n霧の朝、〈医学〉で死因がわかる。\n\n## 真相\n犯人は灯台守。\n"
THREE = ("目星", "聞き耳", "図書館")


def loaded(text, state=TABLE, **options):
    return play(state, PutScenario.of(from_text(f"# 霧の岬\n{text}{REST}", "coc6").file, **options))


def told(state):
    return recommended(load_game("coc6").view(state, "pc1"))


def offered(state):
    return tuple(name for each in recommendations(state.book, state.skills) for name in each.skills)


@pytest.mark.parametrize(
    "text",
    [
        "推奨技能：目星、聞き耳、図書館",
        "人数：3人\n・推奨技能：〈目星〉〈聞き耳〉〈図書館〉\n時間：3時間",
        "【推奨技能】\n目星　聞耳　図書館",
        "## 概要\n**推奨技能**: 目星 / 聞き耳 / 図書館",
        "## シナリオ概要\n### 推奨技能\n\n- 目星\n- **聞き耳**\n- 図書館",
        "| 推奨技能 | 目星・聞き耳・図書館 |",
        "推奨技能：目星、聞き耳、図書館\n準推奨技能：水泳",
        "Recommended skills: Spot Hidden, Listen, Library Use",
    ],
)
def test_a_bare_list_at_the_front_reaches_players(text):
    assert told(loaded(text)) == THREE


@pytest.mark.parametrize(
    ("text", "skills"),
    [
        ("推奨技能は〈目星〉〈聞き耳〉〈図書館〉。", THREE),
        ("推奨技能：目星、聞き耳、図書館（地下の書庫で使う）", THREE),
        ("推奨技能：目星、聞き耳、図書館\n※プレイヤーには伏せる", THREE),
        ("推奨技能：水泳以外", ("水泳",)),
        ("準推奨技能：水泳", ("水泳",)),
        (
            "## 推奨技能\n- **運転（除雪車）** … 誰か1人は必要\n\n- ほかに雪山で役立つもの",
            ("運転（除雪車）",),
        ),
        ("## HO2 裏切り者\n推奨技能：変装", ("変装",)),
        ("## 秘匿ハンドアウト\n君は偽者だ。\n## 推奨技能\n変装", ("変装",)),
        ("## KP向け情報\n推奨技能：水泳", ("水泳",)),
        ("## 沈む船\n推奨技能：水泳", ("水泳",)),
        ("刑事\n推奨技能：拳銃\n\n医師\n推奨技能：医学", ("拳銃", "医学")),
        ("<!--\n推奨技能：水泳\n\n-->", ("水泳",)),
        ("非推奨技能：水泳\nリアル推奨技能：説得", ()),
        ("推奨技能：特になし", ()),
    ],
)
def test_any_other_reading_is_only_offered(text, skills):
    state = loaded(text)
    assert (told(state), offered(state)) == ((), skills)


def test_the_kp_tells_a_live_seat_the_skills_and_no_other_word():
    party = Party(loaded("## 推奨技能\n目星と運転（除雪車）。雪崩から逃げるのに使う。"), "#/characters")
    phone = party.seat("pc1", "#/characters/pc1/make/points")
    assert "推奨" not in phone.text
    assert "候補" in party.gm.find("guidelines").text
    party.gm.tap("guidelines").tap("すべて伝える").fill("作成時の技能の上限", "８０")
    party.wait(2)
    assert "技能の上限 80% · 推奨技能：目星、運転（除雪車）" in phone.text
    phone.tap("「運転（除雪車）」を追加")
    party.wait(2)
    assert phone.find("運転（除雪車） ★推奨")
    assert "雪崩" not in str(encode(phone.device.seating.seat.view)) + phone.go("#/log").html


def test_a_revision_is_followed_until_the_kp_decides_and_the_next_scenario_starts_afresh():
    state = loaded("推奨技能：水泳", loaded("推奨技能：目星"), revised=True)
    assert told(state) == ("水泳",)
    withdrawn = Tapper(state, "#/characters").tap("guidelines").tap("水泳").reload().state
    assert told(withdrawn) == told(loaded("推奨技能：跳躍", withdrawn, revised=True)) == ()
    assert told(loaded("推奨技能：跳躍", play(state, Recommend("居合")))) == ("跳躍",)


def test_the_preview_says_what_players_will_be_told():
    load = PutScenario.of(from_text(f"# 霧の岬\n推奨技能：目星{REST}", "coc6").file)
    assert [change.words.text for change in changes_by(TABLE, load)] == ["目星"]


@pytest.mark.parametrize(
    ("text", "caps"),
    [
        ("技能値の上限は80%とする。", [80]),
        ("・技能上限：８５％", [85]),
        ("作成時の技能は 75% まで。", [75]),
        ("Skills are capped at 80%.", [80]),
        ("技能に成功すると、最大1D10点を回復する。", []),
        ("技能の上限はない。人数は最大10人。", []),
    ],
)
def test_a_cap_is_found_in_the_text(text, caps):
    assert [*stated_caps(loaded(text).book)] == caps


def test_a_cap_in_the_text_waits_for_the_kp():
    app = Tapper(loaded("技能値の上限は80%とする。"), "#/characters")
    assert (app.state.settings.skill_cap, "上限80%" in app.find("guidelines").text) == (None, True)
    assert "80%" not in Tapper(app.state, "#/characters/pc1/make/points", viewer="pc1").text
    assert app.tap("guidelines").tap("上限を80%にする").reload().state.settings.skill_cap == 80
    assert "とあります" not in app.html
