import pytest

from support.howling import declaring, fight, foe, pc, table
from support.play import play, with_character
from support.tapper import Tapper, player_html
from takumori.games.howling.attacks import Attack
from takumori.games.howling.belongings import Bond, Gear, Skill
from takumori.games.howling.rounds import Proceed
from takumori.games.roster import AddCharacter

PARRY = Skill("Parry", id="parry", timing="reaction", dodge=2, cost=1)
SMITE = Skill("Smite", id="smite", timing="damage", damage="3")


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
    tapper = combat(play(state, Attack("npc1", ("pc1",)), 4, 4), viewer="players")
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
