import itertools

from takumori.scenario.plot import Plot, PlotLink, PlotPoint


def plot(points, links):
    return Plot(tuple(points), tuple(PlotLink(*link) for link in links))


def drawn(branches):
    return [
        name for branch in branches if not branch.again for name in (branch.point.id, *drawn(branch.branches))
    ]


def test_points_that_only_reveal_each_other_never_appear():
    made = plot(
        [PlotPoint("a", "A", "", start=True), *(PlotPoint(key, key, "") for key in "bcd")], ["ab", "cd", "dc"]
    )
    assert [warning.about for warning in made.warnings()] == ["c", "d"]
    assert drawn(made.tree()) == list("abcd")


def test_a_point_that_needs_all_its_sources_waits_for_the_unreachable_one():
    made = plot(
        [
            PlotPoint("a", "A", "", start=True),
            PlotPoint("b", "B", ""),
            PlotPoint("c", "C", "", needs_all=True),
        ],
        ["ac", "bc"],
    )
    assert made.reachable() == {"a"}


def test_a_link_to_nothing_is_a_caution_about_its_other_end():
    (warning,) = plot([PlotPoint("a", "A", "", start=True)], ["az"]).warnings()
    assert (warning.about, warning.text.render("en")) == ("a", "“A” points at something that does not exist.")


def test_a_long_chain_is_drawn_whole():
    keys = [str(number) for number in range(300)]
    made = plot([PlotPoint(key, key, "", start=key == "0") for key in keys], itertools.pairwise(keys))
    assert drawn(made.tree()) == keys
