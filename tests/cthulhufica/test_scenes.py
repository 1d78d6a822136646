"""Quests and knowledge, drama scenes and trigger scenes."""

import pytest

from cthulhufica.sessions import collapses, in_scene, ones, progress, questing, sample, with_scenario
from support.play import play, with_character
from takumori.base.errors import Error
from takumori.base.records import replace
from takumori.engine.character import Status
from takumori.games.cthulhufica.combat.actions import Act, RollCheck
from takumori.games.cthulhufica.combat.reactions import RollDamage, Spare, TakeIt
from takumori.games.cthulhufica.session import flow, plot
from takumori.games.cthulhufica.session.board import knows, offered, open_quests, with_progress
from takumori.games.cthulhufica.session.drama import HandOver, Purchase, Search, ShakeOff, SpendWealth
from takumori.games.cthulhufica.session.knowledge import Grant, Share
from takumori.games.cthulhufica.session.scenario import Handout, Quest, Scenario, Trigger
from takumori.games.cthulhufica.session.scenes import EndScene, SetPresent
from takumori.games.cthulhufica.session.triggers import (
    Brave,
    Concede,
    Pick,
    PlayTrigger,
    RevealReverse,
    Unfold,
)
from takumori.games.cthulhufica.settings import Settings
from takumori.games.cthulhufica.sheet.assets import Asset, Combo
from takumori.games.cthulhufica.sheet.character import Item
from takumori.games.cthulhufica.sheet.terms import TRAITS

SLEEPERS = Search("pc2", "quest:sleepers")
"""2DX10+1 against 8."""
SIGNAL = Combo(timing="setup", assets=("signal",))
BRACE = Combo(timing="minor", assets=("brace",))
LAMP = Item(name="投光器", price=10, stock_cost=2)


def refused(state, command, reason):
    with pytest.raises(Error, match=reason):
        play(state, command)


def joined(state, *others):
    for who in others:
        state = play(state, SetPresent(who, True))
    return state


def granted(state, who, *facts):
    for fact in facts:
        state = play(state, Grant(who, fact))
    return state


@pytest.mark.rule("C20", "C26")
def test_a_search_that_reaches_the_target_gives_the_secret_and_opens_quests():
    assert not knows(play(in_scene(), SLEEPERS, 6, 1), "pc2", "quest:sleepers")
    state = play(in_scene(), SLEEPERS, 7, 1)
    assert progress(state).holders("quest:sleepers") == ("pc2",)
    assert "canal" in [quest.id for quest in open_quests(state)]
    refused(questing(), flow.LeadScene("pc2", "quest:canal"), "見つかりません")


@pytest.mark.rule("C20")
def test_a_secret_gives_whereabouts_a_prize_or_a_scene_and_may_have_no_check():
    state = granted(questing(), "pc1", "quest:canal", "quest:foundry", "quest:belfry")
    assert (knows(state, "pc1", "npc:hounds"), progress(state).holder("prize:clapper")) == (True, "pc1")
    assert progress(state).due == ("trigger:shards", "trigger:vigil")
    state = in_scene("pc2", "quest:promise", with_progress(state, due=()))
    refused(state, Search("pc2", "quest:promise"), "判定では開示されません")


@pytest.mark.rule("C21")
def test_sharing_tells_the_chosen_alone_and_passes_on_whereabouts_but_no_prize():
    state = granted(questing(), "pc1", "quest:canal", "quest:foundry")
    refused(state, Share("pc2", "quest:canal", ("pc3",)), "持っていません")
    state = play(
        play(state, Share("pc1", "quest:canal", ("pc2", "npc:haru"))), Share("pc1", "quest:foundry", ("pc2",))
    )
    assert progress(state).holders("npc:hounds") == ("pc1", "pc2")
    assert progress(state).holders("prize:clapper") == ("pc1",)
    assert knows(play(state, Share("npc:haru", "quest:canal", ("pc3",))), "pc3", "quest:canal")


@pytest.mark.rule("C21")
def test_what_an_npc_learns_unlocks_nothing_until_it_tells_a_pc():
    state = granted(questing(), "npc:haru", "quest:foundry")
    assert progress(state).holder("prize:clapper") is None
    assert (
        progress(play(state, Share("npc:haru", "quest:foundry", ("pc3",)))).holder("prize:clapper") == "pc3"
    )


@pytest.mark.rule("C22", "C25")
def test_a_prize_is_handed_over_with_its_secret_as_the_major_action():
    state, gift = granted(in_scene(), "pc2", "prize:shard"), HandOver("pc2", "prize:shard", "pc1")
    refused(state, gift, "登場していません")
    state = play(joined(state, "pc1"), gift)
    assert (progress(state).holder("prize:shard"), progress(state).holders("prize:shard")) == (
        "pc1",
        ("pc2", "pc1"),
    )
    refused(state, SLEEPERS, "もう行いました")


@pytest.mark.rule("C23")
@pytest.mark.parametrize("whom", ["npc:haru", "pc:pc1"])
def test_a_battle_scene_needs_whereabouts_which_perception_finds_at_nine(whom):
    refused(questing(), flow.LeadScene("pc2", whom, "battle"), "居所が必要")
    assert not knows(play(in_scene(about=whom), Search("pc2", whom), 7, 1), "pc2", whom)
    state = play(play(in_scene(about=whom), Search("pc2", whom), 8, 1), EndScene())
    assert progress(in_scene("pc2", whom, state, kind="battle")).scene.kind == "battle"


@pytest.mark.rule("C23")
def test_some_whereabouts_need_a_quest_and_npcs_need_none():
    state = play(play(questing(), flow.Ambush("npc:hounds", "pc1")), EndScene())
    assert progress(state).led == ()
    refused(in_scene(state=state), Search("pc2", "npc:hounds"), "クエストからしか")


@pytest.mark.rule("C24")
def test_a_drama_scene_runs_setup_minor_major_cleanup_and_a_rounds_effect_lasts_it():
    refused(in_scene("pc1"), Act("pc3", SIGNAL), "登場していません")
    state = play(joined(in_scene("pc1"), "pc3"), Act("pc3", SIGNAL, ("pc1",)))
    refused(state, Act("pc3", SIGNAL), "もう行いました")
    state = play(play(state, Act("pc1", BRACE)), Search("pc1", "quest:sleepers"), 1, 1, 1, 8)
    assert (progress(state).scene.process, len(state.get("pc1").statuses)) == ("cleanup", 2)
    assert play(state, EndScene()).get("pc1").statuses == ()
    refused(play(in_scene("pc1"), Search("pc1", "quest:sleepers"), 1), Act("pc1", BRACE), "過ぎました")


@pytest.mark.rule("C24")
def test_no_initiative_assets_and_others_need_the_leads_leave():
    state = with_character(joined(in_scene(), "pc3"), "pc2", assets=(Asset("x", timing="initiative"),))
    for use in (Act, RollCheck):
        refused(
            state, use("pc2", Combo(timing="initiative", assets=("x",))), "イニシアチブプロセスはありません"
        )

    def seats(command, state=state):
        return [viewer for viewer in ("pc1", "pc2", "pc3") if command.open_to(state, viewer)]

    assert seats(SetPresent("pc1", True)) == ["pc2"]
    assert seats(Act("pc3", SIGNAL), in_scene()) == []
    assert seats(Act("pc3", SIGNAL)) == ["pc3"]


@pytest.mark.rule("C24")
def test_a_minor_clears_a_status_and_an_attack_can_be_refused_or_taken():
    state = play(
        with_character(joined(in_scene(), "pc1"), "pc2", statuses=(Status("硬直"),)), ShakeOff("pc2", "硬直")
    )
    assert (state.get("pc2").statuses, progress(state).scene.process) == ((), "major")
    state = play(state, Act("pc2", Combo(skill="power", attack=True), ("pc1",)), *[1] * 6)
    assert play(state, Spare("pc1")).clash is None
    assert play(play(state, TakeIt("pc1")), RollDamage("7")).get("pc1").wounds == 5


@pytest.mark.rule("C25")
def test_only_the_lead_searches_or_buys_unless_an_asset_is_used():
    state = joined(in_scene(), "pc3")
    refused(state, Search("pc3", "quest:sleepers"), "メインキャラクターだけ")
    refused(state, Purchase("pc3", LAMP), "メインキャラクターだけ")
    refused(state, Search("pc2", "quest:belfry"), "このシーンのクエストでは")
    state = play(
        state, Search("pc3", "quest:sleepers", Combo(skill="information", assets=("rumour",))), *[9] * 7
    )
    assert progress(state).holders("quest:sleepers") == ("pc3",)


@pytest.mark.rule("C26")
def test_wealth_is_spent_after_the_roll_and_only_when_it_is_enough():
    assert progress(play(in_scene(), SLEEPERS, 3, 1)).scene.shortfall is None
    short = play(in_scene(), SLEEPERS, 4, 1)
    spent, kept = play(short, SpendWealth(True)), play(short, SpendWealth(False))
    assert [(s.get("pc2").wealth, knows(s, "pc2", "quest:sleepers")) for s in (spent, kept)] == [
        (0, True),
        (3, False),
    ]


@pytest.mark.rule("C26", "C3")
@pytest.mark.parametrize(("all_ones", "savable"), [("ordinary", True), ("fumble", False)])
def test_wealth_cannot_save_a_fumble(all_ones, savable):
    state = replace(with_character(in_scene(), "pc2", wealth=20), settings=Settings(all_ones=all_ones))
    assert bool(progress(play(state, SLEEPERS, 1, 1)).scene.shortfall) == savable


@pytest.mark.rule("C26")
@pytest.mark.parametrize(("wealth", "savable"), [("search", False), ("purchases", True)])
def test_wealth_helps_purchases_only_under_that_setting(wealth, savable):
    state = replace(in_scene(), settings=Settings(wealth=wealth))
    assert bool(progress(play(state, Purchase("pc2", LAMP), 9, 1)).scene.shortfall) == savable


def test_a_scenes_outcome_is_that_of_its_own_quest():
    assert progress(play(in_scene(), Purchase("pc2", Item(name="灯", price=1)), 5, 1)).scene.outcome == ""
    assert progress(granted(in_scene(), "pc2", "quest:sleepers")).scene.outcome == "success"


@pytest.mark.rule("C27")
def test_a_purchase_is_procure_against_the_price_with_social_assets():
    state = play(
        in_scene("pc3", ""), Purchase("pc3", LAMP, Combo(skill="procure", assets=("rumour",))), 8, *[1] * 6
    )
    assert state.get("pc3").items[-1] == Item("item1", "投光器", 10, 0)
    refused(
        in_scene("pc3"),
        Purchase("pc3", LAMP, Combo(skill="procure", assets=("eye",))),
        "組み合わせられません",
    )


@pytest.mark.rule("C29")
def test_a_trigger_scene_comes_first_uses_no_turn_and_allows_no_assets():
    state = granted(questing(), "pc1", "quest:belfry", "quest:foundry")
    refused(state, flow.LeadScene("pc2"), "トリガーシーン")
    state = play(state, PlayTrigger("trigger:vigil"))
    refused(state, Act("pc1", BRACE), "アセットを使えません")
    refused(state, RollCheck("pc1", BRACE), "アセットを使えません")
    state = play(state, EndScene())
    assert (offered(state).id, progress(state).holders("npc:haru")) == ("pc2", ("pc1", "pc2", "pc3"))
    refused(state, PlayTrigger("trigger:vigil"), "もう発生しました")


@pytest.mark.rule("C29")
def test_a_trigger_falls_due_at_its_cycle_or_is_folded_into_a_drama_scene():
    state = with_progress(questing(), cycle=2, led=("pc1", "pc2", "pc3"))
    assert progress(play(state, flow.NextCycle(), *ones(state))).due == ("trigger:toll",)
    state = play(in_scene(), PlayTrigger("trigger:call"))
    refused(state, SLEEPERS, "トリガーシーン")
    state = play(play(state, Unfold()), SLEEPERS, 9, 1)
    assert (progress(state).scenes, "quest:stair" in progress(state).shown) == (4, True)


@pytest.mark.rule("C30")
def test_one_success_wins_a_trigger_attack_and_each_who_tries_pays_after_the_roll():
    state = play(
        play(with_character(questing(), "pc2", collapse=59), PlayTrigger("trigger:shards")),
        Pick("pc1", False),
    )
    refused(state, Brave("pc1"), "選ばれたPCだけ")
    state = play(state, Brave("pc2"), 8, 2, 3)
    refused(state, Brave("pc2"), "もう挑戦しました")
    won, lost = play(state, Brave("pc3"), 8, 1, 1, 1), play(state, Brave("pc3"), 7, 1, 1, 1)
    assert [progress(s).scene.inset.outcome for s in (won, lost)] == ["success", "failure"]
    assert [progress(s).holder("prize:shard") for s in (won, lost)] == ["pc3", None]
    assert collapses(won) == collapses(lost) == [38, 64, 37]


@pytest.mark.rule("C30")
def test_a_trigger_attack_takes_a_fitting_combo_and_suggests_its_target():
    assert {s for s in TRAITS if Trigger(skill=s).target == 12} == {"melee", "ranged", "power", "negotiation"}
    assert Trigger(skill="body").target == 9
    attack = Trigger("t", attack=True, skill="power", own_target=30, setbacks=("quest:stair",))
    state = play(with_scenario(questing(), triggers=(attack,)), PlayTrigger("trigger:t"))
    state = play(play(state, Pick("pc1", False)), Pick("pc3", False))
    refused(state, Pick("pc2", False), "1人以上")
    state = play(state, Brave("pc2", Combo(skill="power", assets=("depth",))), 8, *[1] * 8)
    assert (state.get("pc2").collapse, "quest:stair" in progress(state).shown) == (46, True)


@pytest.mark.rule("C30")
@pytest.mark.parametrize("start", [questing, lambda: joined(in_scene(), "pc1")])
def test_one_minor_action_may_come_before_a_trigger_attacks_check(start):
    state = play(start(), PlayTrigger("trigger:shards"))
    assert Act("pc1", BRACE).open_to(state, "pc1")
    refused(play(state, Pick("pc1", False)), Act("pc1", BRACE), "アセットを使えません")
    state = play(state, Act("pc1", BRACE))
    refused(state, Act("pc1", BRACE), "もう行いました")
    assert progress(state).scene.used == ()
    assert progress(play(state, Brave("pc1"), *[1] * 7, 8, 1, 1)).scene.inset.outcome == "success"


@pytest.mark.rule("C30")
def test_a_trigger_attack_that_nobody_will_face_ends_unfavourably():
    attack = Trigger("t", attack=True, setbacks=("quest:stair",))
    state = play(play(with_scenario(questing(), triggers=(attack,)), PlayTrigger("trigger:t")), Concede())
    assert (progress(state).scene.inset.outcome, progress(state).shown[-1]) == ("failure", "quest:stair")


@pytest.mark.rule("C24", "C25")
def test_others_may_still_act_after_the_leads_roll_and_until_cleanup():
    state = with_character(joined(in_scene(), "pc1", "pc3"), "pc2", assets=(Asset("x", timing="cleanup"),))
    state = play(play(state, SLEEPERS, 1, 1), Act("pc1", BRACE))
    second = Search("pc3", "quest:sleepers", Combo(skill="information", assets=("rumour",)))
    assert knows(play(state, second, *[9] * 7), "pc3", "quest:sleepers")
    refused(play(state, Act("pc2", Combo(timing="cleanup", assets=("x",)))), second, "過ぎました")


@pytest.mark.rule("C10")
def test_revealing_a_reverse_handout_changes_the_linkage_and_inserts_its_scene():
    state = questing()
    assert progress(state).holders("reverse:detective") == ("pc3",)
    assert not RevealReverse("pc3").open_to(state, "pc3")
    refused(state, RevealReverse("pc1"), "持っていません")
    state = play(play(state, RevealReverse("pc3")), PlayTrigger("reverse:detective"))
    assert state.get("pc3").linkages[2].name == "鐘楼に棲む自分の影"
    assert (progress(state).scene.kind, progress(state).scene.lead, progress(state).led) == (
        "trigger",
        "pc3",
        (),
    )
    assert knows(state, "pc1", "reverse:detective")


@pytest.mark.parametrize("language", ["ja", "en"])
def test_the_sample_has_no_warnings(language):
    state = sample(language)
    assert [*plot.spoilers(state), *plot.warnings(state.session.scenario, 3)] == []


def test_the_survey_warns_of_a_hidden_npc_whose_sheet_is_in_view():
    (warning,) = plot.spoilers(with_character(sample(), "npc3", hidden=False))
    assert "「鐘楼の主」は非公開ですが" in warning.text.render("ja")


def test_the_survey_finds_what_is_unreachable_loose_or_too_much():
    scenario = Scenario(
        cycles=1,
        handouts=(Handout("h", "H"),),
        quests=(
            Quest("a", "A", secret="x", unlocks=("quest:gone",)),
            Quest("b", "B", hidden=True),
            Quest("c", "C", secret="x"),
        ),
        triggers=(Trigger("t", "T", after=("quest:a", "quest:b")), Trigger("u", "U", cycle=2)),
    )
    assert [warning.text.render("en") for warning in plot.warnings(scenario, 2)] == [
        "“B” can never appear.",
        "“T” can never appear.",
        "“A” points at something that does not exist.",
        "The handout “H” has no purpose.",
        "“B” has no secret.",
        "The cycle of “U” is past the cycle limit.",
        "There are 3 quests, and scenes for only 2 (PCs × cycles: 2 × 1).",
        "There are 2 PCs, and handouts for 1.",
    ]
