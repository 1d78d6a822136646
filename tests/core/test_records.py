import weakref

from takumori.base.records import per_record, record, replace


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
