import pytest

from takumori.base.errors import Error
from takumori.base.fields import Spec, parse_integer
from takumori.base.text import Text


@pytest.mark.parametrize(
    ("typed", "value"),
    [("12", 12), ("１２", 12), (" +3 ", 3), ("ー３", -3), ("− 4", -4), ("1,200", 1200), ("007", 7)],
)
def test_numbers_as_people_type_them(typed, value):
    assert parse_integer(typed) == value


@pytest.mark.parametrize("typed", ["", "abc", "1.5", "1,2", "1 2", "9" * 5000, "1e3"])
def test_what_is_not_a_whole_number_is_refused(typed):
    with pytest.raises(Error):
        parse_integer(typed)


def test_a_refusal_names_the_limits():
    with pytest.raises(Error, match="0から9まで"):
        Spec("number", Text("数", "Number"), high=9).parse("-1")


def test_braces_in_a_users_words_stay_text():
    assert Text("{who}です", "It is {who}")(who="{who.__class__}").render("en") == "It is {who.__class__}"
