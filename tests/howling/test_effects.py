"""Pasted words, played through to the numbers that are rolled."""

from fractions import Fraction
from random import Random

import pytest

from support.howling import any_skill, fight, foe, pc, switches_and_buttons, table
from support.play import belongs_to, play, play_logged, random_play, reloaded, with_character
from support.tapper import Tapper
from takumori.base.listed import with_ids
from takumori.base.records import replace
from takumori.campaign.ending import EndScenario
from takumori.campaign.rules import Rewards
from takumori.dice.sources import NeedDice, TypedDice
from takumori.effects.clauses import Clause
from takumori.effects.conditions import Condition
from takumori.effects.formulas import EVERYTHING
from takumori.effects.switches import SetSwitch
from takumori.engine.character import Status
from takumori.engine.edits import Edit
from takumori.engine.events import GM, PLAYERS
from takumori.engine.roll_calls import CallRoll
from takumori.engine.roster import SetHidden
from takumori.engine.world import RollCall
from takumori.forecast.runs import ForecastQuestion
from takumori.games.howling.attack_odds import attack_odds
from takumori.games.howling.attacks import Attack, Resolve, Respond
from takumori.games.howling.belongings import Gear, Skill
from takumori.games.howling.forecast import Forecaster
from takumori.games.howling.game import GAME
from takumori.games.howling.listing import SKILLS
from takumori.games.howling.responses import responders
from takumori.games.howling.rounds import EndBattle, Proceed, StartBattle
from takumori.games.howling.scenes import Check, NextScene, dice_in
from takumori.games.howling.skills import Invoke, Use
from takumori.systems.common import COMMON_FEATURES

PUNCH = Attack("pc1", ("npc1",))
SKILL = replace(PUNCH, usable="s")
FOES = Attack("npc1", ("pc1",))
ENDING = EndScenario(who=("pc1",), terms=(Rewards(recover=False),))
FIRST = ("skills", "s", "clauses", 0)


def pasted(timing, text, labels="", level=2):
    (skill,) = SKILLS.listed(f"《技》 LV{level}\nタイミング：{timing} {labels}\n効果：{text}", ())[0]
    return (replace(skill, id="s"),)


def striking(text, labels=""):
    return pasted("メジャー", text, f"判定：命中 {labels}")


def own(timing, text, labels=""):
    return pasted(timing, text, f"対象：自身 {labels}")


def standing(*clauses, **fields):
    return (Skill("常", id="s", timing="passive", clauses=clauses, **fields),)


def rolled(state, command, face=4):
    """With every die showing one face: the state after, and the number of dice in each pool."""
    faces = []
    while True:
        try:
            after, events = GAME.apply(state, command, TypedDice(tuple(faces)))
        except NeedDice:
            faces.append(face)
        else:
            pools = [e.roll for e in events if e.roll and "HW" in e.roll.command]
            return after, [sum(len(row.faces) for row in each.rows) for each in pools]


def blow(state, attack=SKILL):
    """The attack's dice, the dodge's, and the damage beyond the 8 of the 2d6."""
    after, pools = rolled(state, attack)
    if after.clash:
        after, more = rolled(after, Resolve())
        pools += more
    target = attack.targets[0]
    return (*pools, after.get(target).wounds - state.get(target).wounds - 8)


def dice(state, ability="body", who="pc1"):
    return dice_in(Check(who, ability).parts(state))


def weak(**fields):
    return foe(**{"body": 1, "max_hp": 99, **fields})


@pytest.mark.parametrize(
    ("text", "numbers"),
    [
        ("ダメージに＋[LV×2]する。", (2, 1, 4)),
        ("HPが半分以下のとき、この攻撃のダイスを+3個する。", (2, 1, 0)),
        ("攻撃力+4。足場が悪い場合、ダイス-2個。", (2, 1, 4)),
        ("ダイス+2個または攻撃力+5。", (2, 1, 0)),
        ("この攻撃に対するドッジのダイス-LV個。", (2, 0, 0)),
        ("シーン中、あなたの攻撃力+3。", (2, 1, 3)),
        ("命中+1、ダメージ+1D6。", (3, 1, 4)),
    ],
)
def test_an_attack_rolls_what_its_words_say(text, numbers):
    assert blow(fight(pc(skills=striking(text)), weak())) == numbers


def test_an_amount_follows_the_level():
    state = fight(pc(skills=striking("ダメージに＋[LV×2]する。")), weak())
    assert blow(play(state, Edit(("characters", "pc1", "skills", "s", "level"), 5)))[2] == 10


@pytest.mark.parametrize(("wounds", "pool"), [(14, 2), (15, 5)])
def test_half_hp_is_half_of_the_maximum_that_skills_have_raised(wounds, pool):
    tough = replace(pasted("常時", "最大HP+10。")[0], id="t")
    skills = (*striking("HPが半分以下のとき、この攻撃のダイスを+3個する。"), tough)
    assert blow(fight(pc(wounds=wounds, skills=skills), weak()))[0] == pool


@pytest.mark.parametrize(
    ("text", "checks", "attack", "dodge"),
    [
        ("あらゆる判定のダイス+1個。", (3, 4), 3, 3),
        ("【感覚】判定+2。", (2, 5), 2, 2),
        ("命中+1。", (2, 3), 3, 2),
        ("回避+1。", (2, 3), 2, 3),
        ("暗い場所では判定のダイス+2個。", (2, 3), 2, 2),
        ("魔術判定のダイス+2個。", (2, 3), 2, 2),
    ],
)
def test_what_is_always_on_reaches_just_the_rolls_that_it_names(text, checks, attack, dodge):
    state = fight(pc(skills=pasted("常時", text)), weak())
    assert (dice(state), dice(state, "sense")) == checks
    assert (blow(state, PUNCH)[0], blow(play(state, Proceed()), FOES)[1]) == (attack, dodge)


@pytest.mark.rule("H16")
@pytest.mark.parametrize(
    ("text", "weapon", "magic"), [("あなたが受ける攻撃のダメージを-2する。", -2, -2), ("防御+2。", -2, 0)]
)
def test_a_reduction_stops_magic_and_defence_does_not(text, weapon, magic):
    state = fight(pc(skills=(Skill(id="s", attack="magic"),)), weak(skills=pasted("常時", text)))
    assert (blow(state, PUNCH)[2], blow(state)[2]) == (weapon, magic)


@pytest.mark.rule("H16")
@pytest.mark.parametrize(("defence", "damage"), [(8, -3), (2, 0)])
def test_an_attack_takes_away_no_more_defence_than_there_is(defence, damage):
    target = weak(gear=(Gear("g", kind="worn", defence=defence),))
    assert blow(fight(pc(skills=striking("対象の防御を-5する。")), target))[2] == damage


@pytest.mark.parametrize("whose", ["defender", "user"])
def test_defence_that_is_ignored_counts_for_nothing_and_no_less(whose):
    ignoring = standing(Clause(stat="armour", amount=f"-{EVERYTHING}", whose=whose))
    shell = Skill(
        id="t",
        timing="passive",
        clauses=(Clause(stat="armour", amount="1D6"), Clause(stat="reduction", amount="1")),
    )
    mine, theirs = (ignoring, ()) if whose == "defender" else ((), ignoring)
    target = weak(gear=(Gear("g", kind="worn", defence=5),), skills=(shell, *theirs))
    assert blow(fight(pc(skills=mine), target), PUNCH)[2] == -1


def test_initiative_that_becomes_zero_goes_no_lower():
    state = table(pc(skills=own("セットアップ", "ラウンド中、あなたの行動値を0にする。")))
    assert play(state, Use("pc1", "s", ("pc1",))).get("pc1").initiative == 0


def test_a_targets_clause_changes_the_attack_without_telling_its_name():
    state = fight(pc(body=3), weak(skills=pasted("常時", "あなたに対する攻撃のダイス-1個。")))
    assert blow(state, PUNCH)[0] == 2
    events = play_logged(state, PUNCH, 4, 4, 1, 1, 1)[1]
    assert "技" not in repr(events)


def test_a_choice_counts_one_side_once():
    state = fight(pc(skills=striking("ダイス+2個または攻撃力+5。")), weak())
    app = Tapper(state, "#/combat").tap("attack").tap("技")
    chance = app.text
    assert blow(app.tap("技：ダイス+2").state) == (4, 1, 0)
    assert app.text.replace("4個", "2個") != chance
    state = app.tap("技：ダメージ+5").state
    assert blow(state) == (2, 1, 5)
    assert [each.switch for each in rolled(state, SKILL)[0].get("pc1").skills[0].clauses] == ["off", "off"]


@pytest.mark.parametrize(("switch", "then"), [("once", 2), ("on", 4)])
def test_a_switch_beside_a_check_counts_once_or_is_left_on(switch, then):
    state = table(pc(skills=pasted("常時", "暗い場所では判定のダイス+2個。")))
    app = Tapper(state, "#/characters/pc1", viewer="pc1").tap("offer")
    state = (app.tap("keep-offer") if switch == "on" else app).state
    state, pools = rolled(state, Check("pc1", "body"))
    assert (pools, dice(state)) == ([4], then)


def test_a_called_check_has_the_switch_beside_it():
    state = table(pc(skills=pasted("常時", "暗い場所では判定のダイス+2個。")))
    state = play(state, CallRoll(RollCall("check", "body", ("pc1",), target=1)))
    app = Tapper(state, "#/session", viewer="pc1")
    assert "25%" in app.text
    assert "69%" in app.tap("offer").text


def test_an_attack_waits_for_a_switch_that_could_change_the_dodge():
    state = fight(pc(skills=pasted("常時", "暗い場所では回避+2。")), weak(initiative=20))
    state = reloaded(play(state, FOES, 4))
    app = Tapper(state, "#/combat", viewer="pc1")
    assert "25%" in app.text
    assert "69%" in app.tap("offer").text
    assert rolled(app.state, Resolve())[1] == [4]
    left_on = play(fight(state.get("pc1"), weak(initiative=20)), SetSwitch("pc1", FIRST, "on"))
    assert rolled(left_on, FOES)[1] == [1, 4]


def test_a_player_sees_the_odds_of_a_hindered_dodge_and_not_its_source():
    state = fight(
        pc(body=4, skills=own("リアクション", "回避+1。")),
        foe(20, body=1, skills=striking("この攻撃に対するドッジのダイス-LV個。")),
    )
    state = play(state, replace(FOES, usable="s"), 4)
    assert "25%" in Tapper(state, "#/combat", viewer="pc1").text
    assert "ドッジのダイス" not in repr(GAME.view(state, "pc1"))


def test_a_penalty_asks_for_its_target_and_lasts_the_scene():
    state = table(pc(skills=pasted("メジャー", "シーン中、対象の判定のダイスを-2個する。")), foe(body=5))
    state = Tapper(state, "#/characters/pc1").tap("技").tap("E").state
    assert (dice(state), dice(state, who="npc1")) == (2, 3)
    assert dice(play(state, Use("pc1", "s", ("npc1",))), who="npc1") == 3
    assert dice(play(state, NextScene()), who="npc1") == 5


@pytest.mark.parametrize("hidden", [False, True])
def test_what_an_npc_leaves_on_a_pc_has_none_of_its_words(hidden):
    state = table(pc(), foe(skills=pasted("メジャー", "シーン中、対象の判定のダイスを-1個する。")))
    state = play(play(state, SetHidden("npc1", hidden)), Use("npc1", "s", ("pc1",)))
    (boost,) = GAME.view(state, PLAYERS).get("pc1").boosts
    assert (boost.name, boost.clauses[0].words, dice(state)) == ("" if hidden else "技", "", 1)


def test_each_number_of_a_stance_has_its_place():
    skills = own("セットアップ", "ラウンド中、ドッジのダイス+2個。ラウンド中、攻撃力-5。")
    state = play(fight(pc(skills=skills), weak()), Use("pc1", "s", ("pc1",)))
    assert (blow(state, PUNCH), blow(play(state, Proceed()), FOES)[1]) == ((2, 1, -5), 4)


def next_round(state):
    number = state.fight.round
    while state.fight.round == number:
        state = play(state, Proceed())
    return state


@pytest.mark.parametrize(
    ("text", "pools"),
    [
        ("ラウンド中、判定のダイス+2個。", [4, 2, 2]),
        ("次のラウンドの終了時まで、判定のダイス+2個。", [4, 4, 2]),
        ("シーン中、判定のダイス+2個。", [4, 4, 4]),
    ],
)
def test_a_bonus_lasts_as_long_as_it_says(text, pools):
    state = play(fight(pc(skills=own("マイナー", text)), weak()), Use("pc1", "s", ("pc1",)))
    assert [dice(state), dice(state := next_round(state)), dice(next_round(state))] == pools


def test_a_bonus_for_the_scenario_outlasts_scenes_and_one_for_a_roll_is_spent_by_it():
    skills = own("メジャー", "シナリオ中、あなたの判定のダイス+2個。")
    state = play(play(table(pc(skills=skills)), Use("pc1", "s", ("pc1",))), NextScene())
    assert (dice(state), dice(play(state, ENDING))) == (4, 2)
    state = play(table(pc(skills=own("マイナー", "次の判定のダイス+2個。"))), Use("pc1", "s", ("pc1",)))
    state, pools = rolled(state, Check("pc1", "body"))
    assert (pools, state.get("pc1").boosts) == ([4], ())


@pytest.mark.parametrize("switch", ["off", "once"])
def test_a_lasting_offer_is_carried_as_a_switch(switch):
    state = fight(pc(skills=own("マイナー", "シーン中、拳が石になる。攻撃力：+[LV+4]")), weak())
    app = Tapper(state, "#/characters/pc1", viewer="pc1").tap("技")
    state = (app.tap("offer") if switch == "once" else app).tap("使う").state
    assert blow(state, PUNCH)[2] == (6 if switch == "once" else 0)
    assert blow(app.go("#/combat").tap("attack").tap("offer").state, PUNCH)[2] == (
        0 if switch == "once" else 6
    )


@pytest.mark.parametrize(
    ("text", "body", "defence", "happens"),
    [
        ("命中した場合", 1, 20, True),
        ("命中した場合", 3, 0, False),
        ("ダメージを与えた場合", 1, 20, False),
        ("ダメージを与えた場合", 1, 0, True),
    ],
)
def test_what_a_hit_brings_waits_for_it(text, body, defence, happens):
    target = foe(body=body, gear=(Gear("g", kind="worn", defence=defence),))
    skills = striking(f"{text}、対象に「出血」を与える。{text}、あなたのHPを3点回復する。")
    state = rolled(fight(pc(wounds=5, skills=skills), target), SKILL)[0]
    assert ([each.name for each in state.get("npc1").statuses], state.get("pc1").wounds) == (
        (["出血"], 2) if happens else ([], 5)
    )


def test_an_attack_on_several_hinders_each_that_it_hits_and_heals_its_user_once():
    text = "命中した場合、ラウンド中、対象の判定のダイス-1個。命中した場合、あなたのHPを3点回復する。"
    state = fight(pc(wounds=9, skills=striking(text, "対象：範囲")), weak(), weak(), foe(body=5))
    state = rolled(state, replace(SKILL, targets=("npc1", "npc2", "npc3")))[0]
    assert ([dice(state, who=f"npc{n}") for n in (1, 2, 3)], state.get("pc1").wounds) == ([0, 0, 5], 6)


@pytest.mark.parametrize(
    ("text", "hp"),
    [
        ("HPを[LV]D点回復する。", 13),
        ("HPを10点まで回復する。", 10),
        ("HPを3点まで回復する。", 5),
        ("あなたはHPを9点失う。", 0),
    ],
)
def test_healing_and_lost_hp(text, hp):
    state = rolled(table(pc(wounds=15, skills=own("マイナー", text))), Use("pc1", "s", ("pc1",)))[0]
    assert (state.get("pc1").hp, state.get("pc1").dead) == (hp, False)


def test_a_maximum_that_runs_out_downs_nobody():
    skills = own("マイナー", "シーン中、最大HP+10。")
    state = with_character(play(table(pc(skills=skills)), Use("pc1", "s", ("pc1",))), "pc1", wounds=25)
    assert (state.get("pc1").hp, play(state, NextScene()).get("pc1").hp) == (5, 5)


def test_standing_healing_is_a_button_with_its_limit():
    skills = pasted("常時", "クリンナップにHPを3点回復する。", "制限：シーン1回")
    app = Tapper(table(pc(wounds=9, skills=skills)), "#/characters/pc1", viewer="pc1")
    state = app.tap("invoke").state
    assert (state.get("pc1").wounds, state.get("pc1").skills[0].uses_left) == (6, 0)
    assert 'data-testid="invoke"' not in app.html
    assert play(play(state, NextScene()), Invoke("pc1", FIRST, "pc1")).get("pc1").wounds == 3


def test_a_standing_clause_of_a_hit_comes_with_every_attack():
    venom = Clause(stat="status", name="毒", whose="defender", lasts="scene", when=Condition("hit"))
    assert rolled(fight(pc(skills=standing(venom)), weak()), PUNCH)[0].get("npc1").statuses == (Status("毒"),)


@pytest.mark.parametrize(
    ("limit", "back"), [("1ラウンドに1回", [1, 1]), ("1シーンに1回", [0, 1]), ("1シナリオに1回", [0, 0])]
)
@pytest.mark.parametrize("labelled", [False, True])
def test_uses_return_with_their_period(limit, back, labelled):
    skills = (
        own("マイナー", "攻撃力+1。", f"制限：{limit}")
        if labelled
        else own("マイナー", f"攻撃力+1。{limit}。")
    )
    use = Use("pc1", "s", ("pc1",))
    state = next_round(play(fight(pc(skills=skills), foe(body=0, max_hp=1)), use))
    assert (use.refusal(state) is None) == back[0]
    state = rolled(play(state, use) if back[0] else state, PUNCH)[0]
    assert (use.refusal(state) is None) == back[1]
    assert use.refusal(play(state, ENDING)) is None


def test_a_switch_with_a_limit_counts_against_it():
    skills = pasted("常時", "受けるダメージを5点軽減する。", "制限：シーン1回")
    state = play(fight(pc(body=0, skills=skills), weak(initiative=20)), SetSwitch("pc1", FIRST, "on"))
    state = rolled(state, FOES)[0]
    assert (state.get("pc1").wounds, blow(next_round(state), FOES)[2]) == (3, 0)


def test_a_response_that_lingers_counts_now_and_is_not_doubled():
    skills = own("ダメージロール", "ラウンド中、あなたが受けるダメージを3点軽減する。")
    state = fight(pc(body=0, skills=skills), weak(initiative=30), weak(initiative=20))
    for who in ("npc1", "npc2"):
        state = play(rolled(state, Attack(who, ("pc1",)))[0], Respond("pc1", "s"))
    assert state.get("pc1").wounds == 10


def test_what_a_reaction_leaves_for_a_main_process_ends_with_the_attackers():
    clause = Clause(stat="reduction", amount="3", lasts="turn")
    skills = (Skill("構え", id="s", timing="reaction", clauses=(clause,)),)
    state = rolled(
        rolled(fight(pc(body=0, skills=skills), weak(initiative=30)), FOES)[0], Respond("pc1", "s")
    )[0]
    assert (state.get("pc1").wounds, state.get("pc1").boosts) == (5, ())


def test_a_counter_is_left_to_the_table_and_its_user_does_not_bleed():
    skills = pasted("リアクション", "反撃を行う。命中した場合、対象に「出血」を与える。")
    state = rolled(fight(pc(body=0, skills=skills), weak(initiative=30)), FOES)[0]
    state = rolled(Tapper(state, "#/combat").tap("offer").state, Respond("pc1", "s"))[0]
    assert [len(hero.statuses) for hero in state.characters] == [0, 1]
    assert "卓で確認：反撃を行う。" in Tapper(state, "#/combat").text


def every_way(state, command, faces=()):
    try:
        yield Fraction(1, 6 ** len(faces)), GAME.apply(state, command, TypedDice(faces), silent=True)[0]
    except NeedDice as need:
        for face in range(1, need.sides + 1):
            for chance, after in every_way(state, command, (*faces, face)):
                yield chance * Fraction(6, need.sides), after


def some_clause(random, stats, whose):
    stat = random.choice(stats)
    amounts = {"dice": ("-1", "LV-2"), "damage": ("LV", "-3", "{達成値}"), "hp_loss": ("2", "1D2")}
    when = random.choice(("none", "hit", "hurt", "hp")) if stat != "dice" else "none"
    return Clause(
        stat=stat,
        amount=random.choice(amounts.get(stat, ("LV", "-2", "4", "1D2"))),
        whose=random.choice(whose),
        when=Condition(when, random.choice((1, 999))),
        switch=random.choice(("automatic", "automatic", "on")),
    )


@pytest.mark.parametrize("seed", range(5, 11))
def test_the_odds_are_those_of_every_way_that_the_dice_can_fall(seed):
    random = Random(seed)
    numbers = [some_clause(random, ("damage",), ("user",))]
    numbers += [
        some_clause(random, ("armour", "reduction", "dice", "hp_loss"), ("defender",)) for _ in range(2)
    ]
    guards = [some_clause(random, ("armour", "reduction"), ("user",))]
    guards += [replace(some_clause(random, ("damage",), ("attacker",)), amount="-1")]
    skill = Skill(id="s", attack=random.choice(("weapon", "magic")), clauses=tuple(numbers), level=2)
    hero = pc(body=1, intellect=1, skills=(skill,))
    state = fight(hero, foe(body=1, max_hp=99, skills=standing(*guards)), foe())
    ways = [(chance, after.get("npc1").wounds) for chance, after in every_way(state, SKILL)]
    target = state.get("npc1")
    assert attack_odds(SKILL.strike(state), target, state.settings).damage == sum(c * n for c, n in ways)
    down = attack_odds(SKILL.strike(state), replace(target, wounds=92), state.settings).down
    assert down == sum(chance for chance, wounds in ways if wounds >= 7)


def test_a_forecast_counts_the_switches_as_they_stand_and_names_them():
    state = fight(pc(body=1, skills=pasted("常時", "暗い場所では攻撃力+[LV×50]。")), foe(body=0, max_hp=60))
    for switch, words in (("off", "オフのスイッチは数えません"), ("on", "オンのままのスイッチは数えます")):
        model = Forecaster(play(state, SetSwitch("pc1", FIRST, switch)), ForecastQuestion())
        assert f"{words}：Pの「技」のダメージ+100。" in [each.render("ja") for each in model.policy]
        assert (rolled(model.start, next(model.play()))[0].outcome == "won") == (switch == "on")


@pytest.mark.parametrize("seed", range(6))
def test_clauses_of_any_shape_break_no_fight_no_screen_and_no_save(seed):
    random, state = Random(seed), GAME.sample("en")[1]
    for hero in state.characters:
        state = with_character(state, hero.id, skills=tuple(any_skill(random, f"s{n}") for n in range(4)))
    state = with_ids(with_character(state, "npc1", hidden=bool(seed % 2)))

    def weight(command):
        usual = 0.02 if belongs_to(command, *COMMON_FEATURES) else 1
        return {Attack: 4, Use: 3, Respond: 8, SetSwitch: 2, StartBattle: 50, EndBattle: 0.05}.get(
            type(command), usual
        )

    kinds = set()
    for n, (_, command, after) in enumerate(
        random_play(state, seed, 150, weight=weight, extra=switches_and_buttons)
    ):
        kinds.add(type(command))
        assert all(0 <= hero.hp <= hero.full_hp for hero in after.characters)
        assert all(each.used <= 1 for hero in after.characters for each in hero.skills)
        assert not after.clash or responders(after) or after.clash.held
        if n % 30 == 0:
            assert "Words." not in repr(GAME.view(after, PLAYERS).clash)
            assert (
                Tapper(reloaded(after), "#/combat", viewer=random.choice((GM, "pc1")))
                .go("#/characters/pc1")
                .text
            )
    assert {Attack, Use, SetSwitch} <= kinds
