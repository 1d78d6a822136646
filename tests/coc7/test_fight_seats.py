"""A fight as players get it: what reaches a seat, what it may do, and the taps."""

import pytest

from coc7.fighters import FIGHT, PARTY, attack, lucky, waiting
from support.anything import send_anything
from support.canaries import given_in_any_game, planted, play_watched
from support.party import Party
from support.play import belongs_to, play, random_play, with_character
from support.seats import Desk
from support.tapper import Tapper, player_html
from takumori.base.records import replace
from takumori.engine.roster import SetHidden
from takumori.engine.tracker import EndFight, GiveTurn, NextRound
from takumori.games.coc7.combat import attacks, wounds
from takumori.games.coc7.combat.attacks import Answer, Ready
from takumori.games.coc7.combat.landing import BuyLevel
from takumori.games.coc7.game import GAME
from takumori.systems.percentile.fights import EndCombat
from takumori.systems.percentile.wounds import Hurt
from takumori.table.seat import STALE, Done, NeedsDice

(CLAW,) = FIGHT.get("npc1").weapons
BUYING = play(lucky(waiting(50)), Answer(), 45)


def weight(command):
    if isinstance(command, EndCombat | Ready):
        return 0.1
    return 1 if belongs_to(command, attacks.FEATURE, wounds.FEATURE) or "Round" in command.wire_name else 0.03


def mishaps(state, random):
    yield Hurt(random.choice(state.characters).id, "2D6")
    if random.random() < 0.1:
        yield EndFight()


@pytest.mark.parametrize("seed", [1, 2])
def test_random_fights_keep_every_body_consistent(seed):
    given = set()
    for _, command, state in random_play(
        lucky(with_character(FIGHT, "npc1", attacks=2), 99), seed, 100, weight=weight
    ):
        given.add(type(command))
        assert state.round.number == (state.fight.round if state.fight else 0)
        assert state.fight or not state.blow
        for c in state.characters:
            assert 0 <= c.hp <= c.max_hp
            assert c.luck >= 0
            assert c.steadied <= c.dying <= (c.major_wound and not c.dead)
            assert c.dying or c.dead or c.hp or not c.major_wound
    assert {attacks.Attack, Answer, BuyLevel} <= given


def test_no_seat_receives_a_marker_that_the_fight_has_not_given_it():
    def given(state, viewer, trail):
        match trail:
            case ("characters", character, "weapons", _, "name"):  # What someone strikes with is seen.
                return not character.hidden
            case ("blow", *_):
                return False
        return given_in_any_game(state, viewer, trail)

    start = planted(lucky(FIGHT, 99), ("Weapon.skill",))
    watch = play_watched(start, given, 1, 50, weight=weight, extra=mishaps)
    assert any(event.roll for entry in watch.desk.seat("pc1").entries() for event in entry.events)


def check(before, after, viewer, command):
    if isinstance(command, Answer | BuyLevel):
        assert before.plays(viewer, before.blow.buyer or before.blow.target)
    elif after.blow != before.blow:
        assert isinstance(command, attacks.Attack)
        assert before.plays(viewer, command.who)
    harm = {"wounds", "stunned", "major_wound", "dying", "steadied", "dead"}
    for old, new in zip(before.characters, after.characters, strict=True):
        changed = {name for name, value in vars(old).items() if getattr(new, name) != value}
        assert before.plays(viewer, old.id) or changed <= harm, command


@pytest.mark.parametrize("state", [FIGHT, waiting(50), BUYING], ids=["turn", "answer", "luck"])
def test_a_seat_that_sends_anything_changes_only_what_it_may(state):
    accepted = send_anything(state, 1, check, each=1)
    assert any(belongs_to(command, attacks.FEATURE) for _, command in accepted)


def another_ghoul(state):
    claw = replace(CLAW, own_chance=55, damage="1D4+1", impales=True)
    return with_character(
        state, "npc1", own_build=2, attacks=2, own_max_hp=41, constitution=9, weapons=(claw,)
    )


@pytest.mark.rule("N12")
def test_no_view_and_no_odds_depend_on_an_npcs_numbers():
    turns = [play(each, GiveTurn("npc1")) for each in (FIGHT, another_ghoul(FIGHT))]
    first, second = (waiting(50, each) for each in turns)
    assert GAME.view(first, "pc1") == GAME.view(second, "pc1")
    assert player_html(first, "#/combat", "pc1") == player_html(second, "#/combat", "pc1")
    dialogs = [
        Tapper(each, "#/combat", viewer="pc1").tap("ナイフ").fill("マヌーバー", True).text
        for each in (FIGHT, another_ghoul(FIGHT))
    ]
    assert dialogs[0] == dialogs[1]
    assert "ビルドで劣らなければ60%" in dialogs[0]


@pytest.mark.rule("N12")
@pytest.mark.parametrize("build", [0, 2, 5])
def test_asking_for_a_manoeuvres_real_dice_tells_nothing_of_build(build):
    desk = Desk(with_character(FIGHT, "npc1", own_build=build))
    asked = desk.give("pc1", attack(manoeuvre=True), real_dice=True)
    assert isinstance(asked, NeedsDice)
    assert (asked.count, asked.sides) == (1, 100)
    done = desk.give("pc1", attack(manoeuvre=True), real_dice=True, faces=(20,))
    assert isinstance(done, Done)
    assert "CC(-" not in repr(done)


@pytest.mark.rule("N15")
def test_players_hear_of_an_npcs_fall_but_not_of_its_major_wound():
    desk = Desk(with_character(PARTY, "npc1", constitution=999))
    for damage in ("20", "20"):
        desk.give("gm", Hurt("npc1", damage))
    heard = [event.text.render("ja") for entry in desk.seat("pc1").entries() for event in entry.events]
    assert sorted(set(heard)) == ["食屍鬼に攻撃が当たった。", "食屍鬼は倒れた。"]


def test_the_target_is_summoned_rolls_only_their_own_dice_and_cannot_answer_another_blow():
    desk = Desk(waiting(50))
    assert [bool(GAME.summons(desk.seat(who).view, who)) for who in ("pc1", "pc2")] == [True, False]
    first, late = (desk.order("pc1", Answer(), faces=(90,), real_dice=True) for _ in range(2))
    desk.give("pc2", Ready("pc2"))
    assert isinstance(desk.send("pc1", first), Done)
    assert desk.table.state.get("pc1").wounds
    desk.table = replace(desk.table, state=waiting(50, play(desk.table.state, NextRound())))
    assert desk.send("pc1", late).reason.ja == STALE.ja


def test_an_ordinary_attack_is_three_taps_and_a_reload_resumes_it():
    tapper = Tapper(FIGHT, "#/combat").tap("ナイフ")
    assert "回避されても" in tapper.text
    tapper.faces(50).tap("食屍鬼").reload()
    assert "反撃25%" in tapper.text
    tapper.faces(90, 3).tap("next")
    assert (tapper.state.get("npc1").wounds, tapper.state.fight.current) == (3, "npc1")


def test_a_live_seat_fights_back_with_real_dice_and_takes_a_major_wound():
    party = Party(
        waiting(50, with_character(FIGHT, "npc1", weapons=(replace(CLAW, damage="6"),))), "#/combat"
    )
    phone = party.seat("pc1", "#/combat")
    phone.device.preferences.change(real_dice=True)
    assert "応戦 ナイフ · 反撃30% 30%" in phone.text
    phone.tap("ナイフ")
    for face in ("31", "50"):
        party.wait()
        phone.enter("出目を入力", face)
    party.wait()
    assert (party.gm.state.get("pc1").hp, party.gm.state.blow) == (6, None)
    assert "甲 手番 重傷" in party.gm.draw().text


@pytest.mark.rule("N14")
def test_several_shots_keep_their_range_but_only_the_first_is_aimed():
    tapper = (
        Tapper(FIGHT, "#/combat").tap("next").tap("2倍まで").tap("照準").tap("連射").faces(90).tap("食屍鬼")
    )
    tapper.tap("next").faces(9, 9, 1).tap("食屍鬼")
    rolls = [event.roll.command for entry in tapper.table.log.recent for event in entry.events if event.roll]
    assert rolls == ["CC<=50h", "CC(-1)<=50h"]
    assert "ペナルティ・ダイス1個" not in tapper.tap("手番を終える").tap("手番を終える").tap("next").text


def test_a_hidden_fighter_takes_its_turn_without_a_trace_in_any_view():
    lurking = play(play(FIGHT, SetHidden("npc1", True)), GiveTurn("npc1"))
    struck = waiting(50, lurking)
    assert GAME.view(struck, "pc1") == GAME.view(lurking, "pc1")
    desk = Desk(struck)
    desk.give("gm", Answer("strike", "knife"), faces=(10, 4))
    assert (desk.table.state.get("npc1").wounds, desk.table.state.fight.unseen) == (4, "")
    assert "食屍鬼" not in repr(list(desk.seat("pc1").entries()))


def test_a_player_buys_a_dodge_and_the_kp_clears_a_flag():
    tapper = Tapper(BUYING, "#/combat", viewer="pc1").tap("幸運を5消費")
    assert (tapper.state.get("pc1").luck, tapper.state.blow) == (45, None)
    tapper = Tapper(play(PARTY, Hurt("pc1", "12")), "#/characters/pc1").faces(99).tap("CONロール")
    assert tapper.state.get("pc1").gone
    assert not tapper.tap("死亡を解除").state.get("pc1").gone


def test_outside_a_fight_a_weapon_rolls_once_with_the_sheets_bonus_die():
    tapper = (
        Tapper(PARTY, "#/characters/pc1").tap("武器・所持品").tap("bonus-die").faces(9, 2, 5).tap("ナイフ")
    )
    assert tapper.table.log.recent[-1].events[0].roll.command == "CC(1)<=60"
    assert tapper.find("bonus-die").attributes["aria-pressed"] == "false"


@pytest.mark.parametrize(("viewer", "language"), [(None, "ja"), ("pc1", "en")])
def test_tapping_at_random_breaks_nothing(viewer, language):
    tapper = Tapper(lucky(waiting(50)), "#/combat", viewer=viewer, language=language)
    for _ in tapper.monkey(1, 80, avoid=("#/roll", "#/session", "#/characters", "#/log", "#/book")):
        pass
    assert tapper.table.log.recent
