"""The screen stays on wherever its going off would stop play."""

import pytest

from support.party import Party
from support.tapper import Tapper
from takumori.engine.events import PLAYERS


@pytest.fixture
def party():
    return Party(Tapper.sample("coc6").table.state, "#/seats")


def test_the_host_stays_awake_while_a_seat_is_open(party):
    gm = party.gm
    assert not gm.platform.awake
    player = party.join(0)
    assert gm.go("#/roll").platform.awake
    assert not player.platform.awake
    gm.platform.awake = False
    assert gm.reload().platform.awake
    assert not gm.go("#/seats").tap("すべての席を閉じる").tap("close-seats").platform.awake


def test_the_setting_and_the_seats_do_not_switch_each_other_off(party):
    gm = party.gm
    gm.platform.state = gm.platform.state._replace(can_keep_awake=True)
    party.invite(0)
    assert (
        gm.go("#/settings").fill("画面を消灯させない", True).fill("画面を消灯させない", False).platform.awake
    )
    gm.fill("画面を消灯させない", True)
    assert gm.go("#/seats").tap("すべての席を閉じる").tap("close-seats").platform.awake
    assert not gm.go("#/settings").fill("画面を消灯させない", False).platform.awake


def test_the_rooms_screen_stays_awake_in_a_window_or_at_a_seat(party):
    assert Tapper.sample("coc6").go("#/room").platform.awake
    tablet = party.seat(PLAYERS, "#/room")
    assert tablet.platform.awake
    assert not tablet.go("#/session").platform.awake


@pytest.mark.parametrize(
    ("able", "refused", "advice"),
    [(True, True, "省電力モード"), (False, False, "自動ロック"), (True, False, "")],
)
def test_a_host_whose_screen_will_sleep_is_told_what_to_do(party, able, refused, advice):
    gm = party.gm
    gm.platform.state = gm.platform.state._replace(can_keep_awake=able, awake_refused=refused)
    assert "消灯" not in gm.draw().text
    party.invite(0)
    assert ("消灯" in gm.text) == bool(advice)
    assert advice in gm.text
