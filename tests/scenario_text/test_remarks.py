"""Ways that GMs write to themselves, and conditions that are stated from one end only."""

import pytest

from support.scenario_texts import copies, read_back
from support.tapper import Tapper
from takumori.scenario_text.scenarios import from_text

REMARKS = [
    "\n（以下KP向け）犯人は執事。",
    "\n（GMのみ）犯人は執事。",
    "\n→KPは、執事が犯人だと伏せること。",
    "KPは執事が犯人だと知っている。",
    "\n犯人は執事（KP向け）",
    "\n［ネタバレ］犯人は執事。",
    "\nPLには伏せるが、犯人は執事。",
    "\nトリガー：「犯人」を公開",
]


def read(text, game_id="coc6"):
    file = from_text(text, game_id).file
    assert read_back(file, game_id) == copies(file)
    return file


def phase(text):
    return read(f"館\n◆調査フェイズ\n{text}").mechanics.phases[0]


@pytest.mark.parametrize("game_id", ["coc6", "cthulhufica"])
@pytest.mark.parametrize("remark", REMARKS)
def test_a_remark_leaves_the_public_text(remark, game_id):
    file = read(f"館\n◆ハンドアウト\n■医師\n本文：あなたは主治医だ。{remark}\n", game_id)
    (handout,) = file.book.handouts or file.mechanics.handouts
    assert handout.text == "あなたは主治医だ。"
    assert "犯人" in handout.notes


@pytest.mark.parametrize("words", ["SAN値を1d3失う", "正気度を１Ｄ３点失う", "1d3のSAN値を失う", "SAN-1d3"])
def test_a_loss_with_no_roll_costs_the_same_either_way(words):
    assert phase(f"■机\n指定技能：目星\nトラップ：{words}").items[0].trap[0].loss == "1D3/1D3"


@pytest.mark.parametrize("words", ["1ラウンド＝1時間", "1R=1時間"])
def test_a_label_may_have_an_equals_sign(words):
    assert phase(f"{words}\n■机\n指定技能：目星").time == "1時間"


@pytest.mark.parametrize(("more", "forced"), [("", False), ("で発生", False), ("で強制発生", True)])
def test_a_scenes_condition_is_its_items_trigger(more, forced):
    found = phase(f"■1. 机\n指定技能：目星\n■スポットシーン：襲撃\n発生条件：「机」のトリガー{more}")
    assert [(each.scene, each.forced) for each in found.items[0].trigger] == [(found.scenes[0].id, forced)]


@pytest.mark.parametrize(("mark", "hidden"), [("", True), ("（公開）", False)])
def test_a_trigger_hides_what_it_reveals(mark, hidden):
    found = phase(f"■机\n指定技能：目星\nトリガー：「地下」を公開\n■地下{mark}\n指定技能：聞き耳")
    assert [each.hidden for each in found.items] == [False, hidden]


@pytest.mark.parametrize("top", ["PL名：山田\n所持金：3万円", "キャラッシュテキスト v2\n【基本情報】"])
def test_a_pcs_sheet_in_an_unread_format_is_no_npc(top):
    text = f"{top}\n灰谷 朔\nSTR12 CON11 POW14 DEX10 APP9 SIZ13 INT15 EDU16"
    tapper = Tapper.sample("coc6", "#/import").fill("import-text", text).tap("import-preview")
    assert "ココフォリア" in tapper.find("import-fault").text
    assert "import-confirm" not in tapper.html
