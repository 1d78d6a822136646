"""Enemies as the players meet them: the colour of their rolls, and the letters of their copies."""

import pytest

from support import crowds
from support.tapper import Tapper
from takumori.base.records import replace
from takumori.engine.roster import AddCharacter, CopyCharacter, SetHidden
from takumori.games.coc6.sheet.rolls import RollWeapon


def enemy_of(state):
    return next(c for c in state.characters if c.side == "enemy" and not c.hidden)


@pytest.mark.parametrize(
    ("face", "tone", "moment"),
    [(1, "bad", "fumble"), (25, "bad", None), (90, "good", None), (100, "good", None)],
)
def test_an_enemys_roll_has_the_colour_of_what_it_means_for_the_pcs(face, tone, moment):
    party, gm, seat = crowds.phones(crowds.fight("coc6"), "#/combat", "pc2")
    enemy = enemy_of(gm.state)
    gm.faces(face, 3, 3, 3).device.orders.do(RollWeapon(enemy.id, enemy.weapons[0].id))
    party.wait()
    roll = next(e for e in seat.find("tray").walk() if e.attributes.get("class", "").startswith("roll "))
    assert tone in roll.attributes["class"].split()
    assert roll.attributes.get("data-moment") == moment
    assert "critical" not in seat.frame.cue


def test_the_letters_in_sight_leave_no_gap_for_a_hidden_copy():
    tapper = Tapper(crowds.crowd("coc6"))
    ghoul, do = replace(enemy_of(tapper.state), id="", name="Ghoul"), tapper.device.orders.do

    def ghouls(hidden):
        return [c for c in tapper.state.characters if c.name.startswith("Ghoul") and c.hidden == hidden]

    def letters(hidden):
        return "".join(sorted(c.name[-1] for c in ghouls(hidden)))

    do(AddCharacter(replace(ghoul, hidden=True), 2))
    do(AddCharacter(ghoul, 2))
    assert (letters(False), letters(True)) == ("AB", "CD")
    do(CopyCharacter(ghouls(False)[0].id))
    assert (letters(False), letters(True)) == ("ABC", "DE")
    do(SetHidden(max(ghouls(True), key=lambda c: c.name).id, False))
    assert (letters(False), letters(True)) == ("ABCD", "E")
