"""The manual's examples run, and its links lead somewhere."""

import doctest
import re
from pathlib import Path

import pytest

ROOT = Path(__file__).parent.parent
PAGES = [*sorted(ROOT.glob("*.md")), *sorted((ROOT / "docs").rglob("*.md"))]


def test_the_readmes_examples_run():
    outcome = doctest.testfile(str(ROOT / "README.md"), module_relative=False, encoding="utf-8")
    assert (outcome.failed, outcome.attempted > 0) == (0, True)


@pytest.mark.parametrize("page", PAGES, ids=lambda page: str(page.relative_to(ROOT)))
def test_links_lead_to_files(page):
    prose = re.sub(r"(?ms)^```.*?^```", "", page.read_text("utf-8"))  # `Feature[State](...)` is no link.
    targets = re.findall(r'(?:\]\(|src=")(?!https?:)([^)"#\s]+)', prose)
    assert [target for target in targets if not (page.parent / target).exists()] == []
