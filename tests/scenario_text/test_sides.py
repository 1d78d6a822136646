"""Whose side a secret is, which parts start hidden, and the wordings that the rule texts themselves use."""

import pytest

from takumori.scenario_text.scenarios import from_text
from takumori.scenario_text.which_game import game_of_text

TWO = "題\n◆ハンドアウト\n■PC1 刑事\n表の一。\n■PC2 医者\n表の二。\n"
LIMIT = "\n◆進行\nサイクルリミット：2\n"
QUESTS = "題\nサイクルリミット：2\n■クエスト：教会\n解説：古い。\n判定：〈知覚〉8\n秘密：{}\n■クエスト：祭壇{}\n解説：黒い。\n秘密：王が眠る。\n"
PHASE = "題\n◆調査フェイズ\n■書斎\n指定技能：〈目星〉\n■地下室\n{}\n情報内容：骨がある。\n"


def quests(text):
    return from_text(text, "cthulhufica").file.mechanics.quests


def items(text):
    return from_text(text, "coc6").file.mechanics.phases[0].items


@pytest.mark.parametrize(
    "heading",
    ["■PC1用Rハンドアウト", "ＰＣ１　Ｒハンドアウト", "■Rハンドアウト（PC1）", "【リバースハンドアウト】PC1"],
)
def test_a_reverse_handout_is_the_back_of_the_one_with_its_number(heading):
    first, second = from_text(f"{TWO}{heading}\n君は王の器だ。{LIMIT}", "cthulhufica").file.mechanics.handouts
    assert (first.text, first.reverse.text) == ("表の一。", "君は王の器だ。")
    assert "王の器" not in repr(second)


@pytest.mark.parametrize("lead", ["■秘匿（PC1）\n", "■秘密：PC1\n", "■PC1 個別情報\n", "秘匿（PC1）："])
def test_a_secret_side_is_the_back_of_the_one_with_its_number(lead):
    handouts = from_text(f"{TWO}{lead}君は鬼だ。", "coc6").file.book.handouts
    assert [(each.text, each.secret) for each in handouts] == [("表の一。", "君は鬼だ。"), ("表の二。", "")]


def test_a_secret_that_names_another_pc_stays_with_its_own():
    handouts = from_text(f"{TWO}秘密：PC1（刑事）は君の兄だ。", "coc6").file.book.handouts
    assert [each.secret for each in handouts] == ["", "PC1（刑事）は君の兄だ。"]


@pytest.mark.parametrize("game_id", ["coc6", "cthulhufica"])
@pytest.mark.parametrize("heading", ["PC1 もうひとつの顔", "PC1の真実", "オープニング（PC1）"])
def test_more_about_a_numbered_handout_is_no_other_pcs_to_read(game_id, heading):
    file = from_text(f"{TWO}■{heading}\n君は鬼だ。{LIMIT}", game_id).file
    handouts = (*file.book.handouts, *getattr(file.mechanics, "handouts", ()))
    assert len(handouts) == 2
    assert "鬼" not in repr(handouts)


@pytest.mark.parametrize("paper", ["ハンドアウト1", "ハンドアウト11", "HO11"])
def test_a_paper_with_a_like_number_does_not_take_a_pcs_secret(paper):
    text = f"{TWO}◆資料\n■{paper} 地図\n海の図。\n◆秘匿HO\n■PC1\n君は鬼だ。"
    assert [each.secret for each in from_text(text, "coc6").file.book.handouts] == ["君は鬼だ。", "", ""]


@pytest.mark.parametrize(
    ("remark", "hidden"),
    [
        ("（非公開）", True),
        ("※「書斎」を調べると開示", True),
        ("書斎を調べるまで公開しない。", True),
        ("※最初から公開", False),
        ("暗い部屋だ。", False),
    ],
)
def test_a_remark_under_a_heading_hides_the_part(remark, hidden):
    assert items(PHASE.format(f"{remark}\n指定技能：〈目星〉"))[1].hidden is hidden
    assert quests(QUESTS.format("何もない。", f"\n{remark}"))[1].hidden is hidden


@pytest.mark.parametrize("secret", ["クエスト「祭壇」が開示される。", "階段がある。\n開示：「祭壇」"])
def test_a_quest_that_a_secret_opens_starts_hidden_unless_it_says_otherwise(secret):
    church, altar = quests(QUESTS.format(secret, ""))
    assert (church.hidden, church.unlocks, altar.hidden) == (False, (altar.key,), True)
    assert not quests(QUESTS.format(secret, "（公開）"))[1].hidden


@pytest.mark.parametrize(
    "line", ["〈対話〉難易度１２", "【秘密】判定：〈対話〉12", "判定：〈対話〉による難易度１２の探索判定"]
)
def test_a_quests_check_in_the_rules_own_words(line):
    (quest,) = quests(f"題\nサイクルリミット：2\n■クエスト：港\n【解説】静かだ。\n{line}\n【秘密】船がある。")
    assert (quest.skill, quest.target, quest.secret) == ("negotiation", 12, "船がある。")


def test_a_check_or_a_limit_that_the_text_does_not_give_is_said_to_be_a_guess():
    findings = from_text("題\n■クエスト：港\n【解説】静かだ。\n【秘密】船がある。", "cthulhufica").findings
    guesses = "".join(each.text.render("ja") for each in findings if each.kind == "guessed")
    assert "サイクルリミットは3" in guesses
    assert "〈情報〉9" in guesses


def test_an_items_conditions_and_category_in_the_rules_own_words():
    _, cellar = items(PHASE.format("指定技能：〈目星〉【情報カテゴリ：噂話】\n公開条件：2ラウンドが経過する"))
    assert (cellar.skills, cellar.category, cellar.after_round) == (("目星",), "噂話", 2)
    study, cellar = items(PHASE.format("指定技能：〈目星〉\n公開条件：「書斎」のトリガーが公開された場合"))
    assert [each.item for each in study.trigger] == [cellar.id]


def test_a_scenario_with_missions_secrets_and_prizes_is_no_cthulhufica():
    text = (
        "乗客\nリミット：3\n■ハンドアウト\nPC1\n【使命】降りる。\n【秘密】幽霊だ。\n■運転手\n【概要】無口だ。\n"
        "【秘密】死体だ。\n【居所】運転席\n■プライズ：切符\n【概要】古い。\n【秘密】片道だ。\n■クライマックスフェイズ\n終点。"
    )
    assert quests(text) == ()
    assert game_of_text(text, "coc6") == "coc6"


def test_one_word_in_common_does_not_choose_a_game():
    assert game_of_text("# 夏の祭\n\n## 綱引き\n\n号砲が鳴る。\n\n能力値：根性\n") == ""


def test_a_title_may_follow_a_tag():
    assert (
        from_text("【CoCシナリオ】雨の町【秘匿HO】\n◆導入\n雨だ。", "coc6").file.name
        == "【CoCシナリオ】雨の町"
    )


def test_a_handout_for_all_does_not_move_the_numbered_ones_to_other_pcs():
    file = from_text(TWO.replace("■PC1", "■共通\n皆は仲間だ。\n■PC1") + LIMIT, "cthulhufica").file
    assert [each.name for each in file.mechanics.handouts] == ["PC1 刑事", "PC2 医者"]
    assert [each.text for each in file.book.handouts] == ["皆は仲間だ。"]


def test_prose_after_a_list_of_handouts_is_not_the_last_ones():
    text = "題\n◆ハンドアウト\nHO1：探偵だ。\n\n秘密：鬼だ。\nHO2：助手だ。\n\n事件は町長が起こした。"
    handouts = from_text(text, "coc6").file.book.handouts
    assert [(each.text, each.secret) for each in handouts] == [("探偵だ。", "鬼だ。"), ("助手だ。", "")]


@pytest.mark.parametrize(
    "line", ["トリガー：「地下室」について調べられるようになる", "情報内容：階段だ。「地下室」が公開される。"]
)
def test_an_item_that_only_words_reveal_starts_hidden(line):
    text = PHASE.format("指定技能：〈目星〉").replace("■地下室", f"{line}\n■地下室")
    assert [each.hidden for each in items(text)] == [False, True]


@pytest.mark.parametrize("later", ["トリガーで公開される項目", "追加項目"])
def test_items_under_a_heading_for_later_ones_start_hidden(later):
    item = "#### {}\n指定技能：〈目星〉\n情報内容：何かある。\n".format
    text = f"# 題\n## 調査フェイズ\n### 最初から公開される項目\n{item('書斎')}### {later}\n{item('地下室')}"
    assert [each.hidden for each in items(text)] == [False, True]


def test_a_check_in_the_secrets_heading():
    (quest,) = quests(
        "題\nサイクルリミット：2\n■クエスト：港\n【解説】静かだ。\n【秘密】（〈対話〉目標値10）\n船がある。"
    )
    assert (quest.skill, quest.target, quest.secret) == ("negotiation", 10, "船がある。")


def test_an_overlong_list_does_not_refuse_the_text():
    assert len(quests(QUESTS.format("階段。\n開示：" + "「祭壇」" * 600, ""))) == 2
