"""The manual's examples run, its links lead somewhere, and its labels are the app's."""

import doctest
import re
from pathlib import Path

import pytest

from support.labels import pairs
from support.tapper import Tapper
from takumori.games.coc7.state import State

ROOT = Path(__file__).parent.parent
PAGES = [*sorted(ROOT.glob("*.md")), *sorted((ROOT / "docs").rglob("*.md"))]


def test_the_readmes_examples_run():
    outcome = doctest.testfile(str(ROOT / "README.md"), module_relative=False, encoding="utf-8")
    assert (outcome.failed, outcome.attempted > 0) == (0, True)


def test_the_example_scenario_is_played_from_its_text():
    text = (ROOT / "docs/examples/ninth-bell.md").read_text("utf-8")
    tapper = Tapper(State(), "#/session").fill("import-text", text)
    state = tapper.tap("import-preview").tap("import-confirm").state
    assert [sheet.name for sheet in state.book_sheets] == ["小野寺 美緒", "待ち人"]
    assert [bool(handout.secret) for handout in state.book.handouts] == [True] * 4 + [False] * 3
    assert tapper.tap("outline").tap("3-2. 分校").find("正気度ロール（1/1D4）").tag == "button"


def prose_of(page):
    """Without code, where `Feature[State](...)` is no link and `# ...` no heading."""
    return re.sub(r"(?ms)^```.*?^```", "", page.read_text("utf-8"))


def leads_somewhere(page, link):
    name, _, anchor = link.partition("#")
    target = page.parent / name if name else page
    if not (anchor and target.exists()):
        return target.exists()
    headings = re.findall(r"(?m)^#+ (.+)", prose_of(target))
    return anchor in [re.sub(r"[^\w -]", "", each.lower()).replace(" ", "-") for each in headings]


@pytest.mark.parametrize("page", PAGES, ids=lambda page: str(page.relative_to(ROOT)))
def test_links_lead_to_files_and_headings(page):
    links = re.findall(r'(?:\]\(|src=")(?!https?:)([^)"\s]+)', prose_of(page))
    assert [link for link in links if not leads_somewhere(page, link)] == []


def test_whatever_is_bold_in_the_players_pages_is_a_label_of_the_app():
    """Or several, as in **Menu → Settings**."""
    named = {
        (page.name, label)
        for page in (ROOT / "docs/playing").glob("*.md")
        for bold in re.findall(r"\*\*(.+?)\*\*", " ".join(prose_of(page).split()))
        for label in bold.split(" → ")
    }
    labels = {pair.en for pair in pairs()}
    assert len(named) > 100
    assert sorted((page, label) for page, label in named if label not in labels) == []
