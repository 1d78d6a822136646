import pytest

from support.howling import declaring, fight, foe, pc, skill_of, table
from support.play import play, with_character
from support.tapper import Tapper, player_html, rows_of
from takumori.engine.roster import AddCharacter
from takumori.engine.tracker import GiveTurn
from takumori.games.howling.attacks import Attack
from takumori.games.howling.belongings import Bond, Gear, Skill
from takumori.games.howling.health import Hurt
from takumori.games.howling.rounds import Proceed

PARRY = skill_of("Parry", id="parry", timing="reaction", dodge=2, cost=1)
SMITE = skill_of("Smite", id="smite", timing="damage", damage="3")


def combat(state, **options):
    return Tapper(state, "#/combat", language="en", **options)


def test_a_plain_attack_takes_two_taps_and_shows_its_odds_and_its_working():
    tapper = combat(fight(pc(body=1, gear=(Gear("s", "Sword", power=3),)), foe(body=1, max_hp=12))).tap(
        "attack"
    )
    assert tapper.find("target").text == "E HP 12/12 · avg. 7.8 · down 24% 75%"
    tapper.faces(2, 3, 1, 4).tap("target")
    assert "Failed dice +1 Attack power +3 2D6 +5 E takes 9 damage (HP 12 → 3)." in tapper.find("report").text
    assert "Body +1" in tapper.tap("Failed dice").text


def test_a_melee_fighter_in_the_rear_is_told_why_and_offered_the_move():
    tapper = combat(fight(pc(usual_line="rear"), pc(1), foe())).tap("attack")
    assert "Out of range" in tapper.text
    tapper.tap("Advance as the minor action").tap("target")
    assert tapper.state.fight.acted == ("pc1",)


def test_a_reload_resumes_at_the_reaction_and_at_the_damage():
    tapper = combat(fight(pc(skills=(SMITE,)), foe(skills=(PARRY,)))).tap("attack").faces(4, 1).tap("target")
    assert tapper.reload().find("next").text.endswith("25%")
    assert "Attack by P, successes: 1" in tapper.text
    assert tapper.find("Parry").text.endswith("69%")
    tapper.faces(1, 1, 1, 1, 2, 2).tap("Parry").reload()
    assert "Deal 5 damage" in tapper.text
    assert tapper.tap("Smite").state.get("npc1").hp == 12


def test_targets_of_a_sweeping_attack_can_be_left_out():
    storm = Skill("Storm", id="storm", attack="magic", target="all")
    tapper = combat(fight(pc(skills=(storm,)), foe(body=0), foe(body=0, name="Spared"))).tap("attack")
    tapper.tap("Spared").tap("Attack 1")
    assert [bool(hero.wounds) for hero in tapper.state.characters] == [False, True, False]


def test_a_bond_serves_one_check():
    tapper = Tapper(table(pc(bonds=(Bond("b", "Cat", 2),))), "#/characters/pc1", language="en")
    assert tapper.fill("Difficulty", "１").tap("Cat").find("check-body").text == "Body 4 dice 69%"
    assert tapper.faces(4, 4, 1, 1).tap("check-body").find("check-body").text == "Body 2 dice 25%"


def test_a_rest_scene_is_one_tap():
    assert Tapper(table(pc(spent=3)), "#/session").tap("休憩シーン").state.get("pc1").spent == 0


@pytest.mark.parametrize("route", ["#/combat", "#/session", "#/characters", "#/characters/pc1"])
def test_players_see_no_trace_of_an_enemys_sheet_or_of_a_hidden_one(route):
    start = declaring(pc(skills=(PARRY,)), foe())
    turn = play(start, Proceed())
    reaction = play(play(turn, Proceed()), Attack("npc1", ("pc1",)), 4, 4)
    for state in (start, turn, reaction):
        other = with_character(
            state, "npc1", max_hp=90, body=7, usual_line="rear", skills=(SMITE,), notes="x"
        )
        other = play(other, AddCharacter(foe(1, name="Lurker", hidden=True)))
        assert player_html(state, route) == player_html(other, route)


def test_a_player_dodges_a_hidden_attacker_without_learning_who_it_is():
    state = fight(pc(skills=(PARRY,)), foe(20, name="Lurker", hidden=True), foe())
    tapper = combat(play(play(state, GiveTurn("npc1")), Attack("npc1", ("pc1",)), 4, 4), viewer="players")
    assert "Lurker" not in tapper.html
    assert "Lurker" not in tapper.faces(1, 1, 1, 1, 3, 3).tap("Parry").html
    assert tapper.state.get("pc1").hp == 14


def test_a_player_attacks_from_the_player_view_without_odds():
    tapper = combat(fight(pc(), foe(body=0)), viewer="players").tap("attack")
    assert "%" not in tapper.text
    assert tapper.tap("target").state.get("npc1").wounds


@pytest.mark.parametrize(
    ("seed", "language", "viewer"), [(1, "ja", None), (2, "en", None), (3, "ja", "players")]
)
def test_tapping_at_random_breaks_no_screen(seed, language, viewer):
    tapper = Tapper.sample("howling", "#/combat", language=language)
    tapper = Tapper(
        tapper.tap("戦闘開始" if language == "ja" else "Start the fight").tap("next").state,
        "#/combat",
        language=language,
        viewer=viewer,
    )
    assert tapper.state.fight
    for _ in tapper.monkey(seed, 250, avoid=("#/roll", "#/settings", "#/log", "#/rules")):
        assert "{" not in tapper.text.replace("{name}", "").replace("{名前}", "")


def test_a_modifier_counts_in_the_odds_and_the_roll_of_one_attack():
    tapper = combat(fight(pc(body=1), foe(body=0), foe(1))).tap("attack").tap("Modifier")
    tapper.fill("Dice modifier", "＋１").fill("Damage modifier", "-2")
    assert "avg. 6.0" in tapper.find("target").text
    assert "Modifier −2" in tapper.faces(1, 1, 3, 3).tap("target").find("report").text
    assert tapper.state.get("npc1").wounds == 6
    assert "Bare hands 0 dice" in tapper.tap("attack").text


def test_a_modifier_that_cannot_be_read_stops_the_attack():
    tapper = combat(fight(pc(), foe())).tap("attack").tap("Modifier").fill("Dice modifier", "lots")
    assert 'data-testid="target"' not in tapper.html
    assert tapper.fill("Dice modifier", "1").find("target")


def test_the_gm_applies_a_skills_text_to_the_damage():
    halve = Skill("Halve", id="halve", timing="damage", text="Half damage.")
    tapper = combat(fight(pc(), foe(body=0, skills=(halve,)))).tap("attack").faces(4, 4, 1, 1).tap("target")
    assert "Half damage." in tapper.tap("Halve").reload().text
    assert tapper.tap("Lower the damage").tap("Deal 1 damage").state.get("npc1").wounds == 1


def test_a_damage_roll_lists_only_the_skills_that_bear_on_it():
    guard = skill_of("Guard", id="guard", timing="damage", defence=2)
    tapper = combat(fight(pc(skills=(guard, SMITE)), foe(body=0)), viewer="players").tap("attack")
    assert "Guard" not in tapper.faces(4, 4, 1, 1).tap("target").text
    assert tapper.find("next").text == "Deal 2 damage E"
    assert tapper.tap("next").state.get("npc1").wounds == 2


def test_the_attack_starts_from_a_weapon_that_reaches():
    gear = (Gear("s", "Sword"), Gear("b", "Bow", "shooting"))
    tapper = combat(fight(pc(usual_line="rear", gear=gear), pc(1), foe())).tap("Major").tap("Attack")
    assert "P: Bow → E" in tapper.tap("target").text


def test_a_sweep_gives_each_targets_fate_in_a_line():
    storm = Skill("Storm", id="storm", attack="magic", target="all")
    tapper = combat(fight(pc(intellect=1, skills=(storm,)), foe(body=0), foe(name="F"))).tap("attack")
    attack, hit, missed = rows_of(tapper.faces(4, 1, 1, 6, 6).tap("Attack 2"))
    assert attack.startswith("1 P Storm → E, F")
    assert hit.endswith("Failure takes 2 damage (HP 20 → 18)")
    assert missed.endswith("The attack misses F")
    assert "F’s dodge" in tapper.tap("result-details").text


@pytest.mark.parametrize(("line", "warned"), [("rear", True), ("front", False)])
def test_the_last_one_in_front_is_warned_before_falling_back(line, warned):
    tapper = combat(fight(pc(), pc(1, usual_line=line), foe())).tap("Minor")
    assert ("must advance" in tapper.find("Move to").text) == warned


def test_the_battlefield_marks_who_declares():
    assert "E Declare" in combat(declaring(pc(), foe())).text


def test_after_a_win_the_dock_clears_the_field_and_rests():
    state = play(fight(pc(spent=2), pc(wounds=20), foe(), foe(wounds=20)), Hurt("npc1", 20))
    tapper = combat(state)
    assert "Start the fight" not in tapper.text
    after = tapper.tap("Delete fallen enemies").tap("Rest scene").state
    assert [(hero.id, hero.spent) for hero in after.characters] == [("pc1", 0), ("pc2", 0)]


def test_an_attack_from_a_sheet_goes_on_at_the_battlefield():
    state = fight(pc(skills=(Skill("Bolt", id="bolt", attack="magic"),)), foe(skills=(PARRY,)))
    tapper = Tapper(state, "#/characters/pc1", language="en").tap("Bolt").tap("target")
    assert "Dodge with no skill" in tapper.find("next").text


def test_an_attack_can_be_turned_on_ones_own_side_this_once():
    tapper = combat(fight(pc(body=1), pc(8, name="Q", body=1), foe())).tap("attack").tap("Modifier")
    assert "Q HP" not in tapper.text
    tapper.fill("own side", True).faces(6, 1, 3, 4).tap("Q HP")
    assert tapper.state.get("pc2").hp == 13
    assert "P HP" not in tapper.tap("attack").text


def test_a_rest_straight_after_a_fight_leaves_no_empty_scene():
    won = play(fight(pc(), foe()), Hurt("npc1", 20))
    rested = combat(won).tap("Rest scene").state
    scenes = [(scene.number, scene.kind) for scene in (*rested.past_scenes, rested.scene)]
    assert scenes == [(1, "plain"), (2, "combat"), (3, "rest")]
    named = Tapper(won, "#/session", language="en").fill("Scene name", "Ruins").tap("Rest scene").state
    assert (named.past_scenes[-1].name, named.scene.number) == ("Ruins", 4)


def test_a_result_uses_the_authors_term_and_keeps_its_line():
    tapper = Tapper(table(pc()), "#/roll").faces(4, 1).enter("command", "2HW")
    assert tapper.device.feedback.result.events[0].roll.text == "(2HW) ＞ 4,1 ＞ 成功数1"
    assert "達成値1" in tapper.reload().text
    assert "成功数" not in tapper.text


def test_real_dice_say_whose_roll_it_is_at_every_step_of_an_attack():
    blaze = skill_of("Blaze", id="blaze", timing="passive", damage="1D4")
    tapper = combat(fight(pc(body=1, skills=(blaze,)), foe(body=1)))
    tapper.device.preferences.change(real_dice=True)
    tapper.tap("attack").tap("target")
    for asked, faces in (
        ("P: Bare hands → E", "6"),
        ("E’s dodge", "1"),
        ("P: damage roll → E", "3 4"),
        ("P: extra damage from Blaze", "2"),
    ):
        assert asked in tapper.text
        tapper.enter("Type the faces", faces)
    assert tapper.state.get("npc1").hp == 11


def test_a_checks_dice_modifier_lasts_one_roll_and_stays_with_its_character():
    tapper = Tapper(table(pc(), pc(name="Q")), "#/characters/pc1", language="en").fill("Dice modifier", "3")
    assert "5 dice" in tapper.find("check-body").text
    assert "2 dice" in tapper.go("#/characters/pc2").find("check-body").text
    tapper.go("#/characters/pc1").faces(4, 4, 4, 4, 4).tap("check-body")
    assert next(tapper.table.log.newest_first()).events[0].roll.total == 5
    assert "2 dice" in tapper.find("check-body").text


def test_targets_left_out_of_a_skill_that_was_not_used_are_ticked_again():
    song = skill_of("Song", id="song", target="all", healing="1")
    state = table(pc(skills=(song,)), pc(name="Quill", wounds=1))
    tapper = Tapper(state, "#/characters/pc1", language="en").tap("Song").tap("Quill HP")
    tapper.tap("Close").tap("Song").tap("Use")
    assert tapper.state.get("pc2").wounds == 0
