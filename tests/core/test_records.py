import weakref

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
