import weakref
from dataclasses import FrozenInstanceError, field

import pytest

from takumori.base.records import per_record, record, replace
from takumori.engine.world import Fight


@record
class Purse:
    coins: int


def test_an_answer_is_kept_for_one_record_and_goes_with_it():
    @per_record
    def plus(purse, more):
        return Purse(purse.coins + more)

    purse = Purse(1)
    assert plus(purse, 1) is plus(purse, 1)
    assert (plus(purse, 2), plus(replace(purse, coins=5), 1)) == (Purse(3), Purse(6))
    answer = weakref.ref(plus(purse, 1))
    del purse
    assert answer() is None


def test_replace_refuses_a_field_that_the_record_lacks():
    assert replace(Fight(), round=2) == Fight(round=2)
    with pytest.raises(TypeError, match="Fight has no field rounds"):
        replace(Fight(), rounds=2)


@record
class Pouch(Purse):
    gems: int = 0
    owner: str = field(default="", kw_only=True)
    seen: list = field(default_factory=list, compare=False)

    def __post_init__(self):
        self.seen.append(self.gems)


def test_a_record_is_made_as_a_frozen_dataclass_is():
    pouch = Pouch(1, 2, [3], owner="朔")
    assert vars(pouch) == {"coins": 1, "gems": 2, "owner": "朔", "seen": [3, 2]}
    assert Pouch(gems=0, coins=1) == Pouch(1)
    assert Pouch(1).seen is not Pouch(1).seen
    with pytest.raises(FrozenInstanceError):
        pouch.gems = 3
    with pytest.raises(FrozenInstanceError):
        del pouch.gems


@pytest.mark.parametrize(
    ("values", "named"),
    [((), {"gems": 1}), ((1,), {"coins": 2}), ((1,), {"pearls": 2}), ((1, 2, [], "朔"), {})],
    ids=["missing", "twice", "unknown", "too many"],
)
def test_a_record_refuses_wrong_arguments(values, named):
    with pytest.raises(TypeError, match="Pouch"):
        Pouch(*values, **named)
