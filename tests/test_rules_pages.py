"""docs/rules/ is made from the same source as the app's rules pages. Run this file to write it again."""

import re
from pathlib import Path

import pytest

from takumori.base.records import specs
from takumori.content.rulebook import rulebook_of, settings_of
from takumori.engine.registry import NAMES, manifest_of

DOCS = Path(__file__).parent.parent / "docs" / "rules"
RULE_COUNTS = {
    "cthulhufica": ("C", 30),
    "coc6": ("I", 21),
    "coc7": ("N", 19),
    "sengensho": ("S", 13),
    "howling": ("H", 18),
}
ASSISTANCE = {"coc6": [22, 23, 24, 25], "cthulhufica": [31, 32, 33]}


def markdown(game_id):
    book, settings = rulebook_of(game_id), type(manifest_of(game_id).settings())
    lines = [f"# {NAMES[game_id].en}: rules and rulings", "", book.credit.en, ""]
    lines += ["The app shows this page in Japanese too. Both are made from the game's `rules.toml`.", ""]
    for chapter in book.chapters:
        lines += [f"## {chapter.title.en}", ""]
        for rule in chapter.rules:
            lines.append(f"- **{rule.id}** {rule.text.en}" if rule.id else f"- {rule.text.en}")
            lines += [f"  - *Ruling:* {ruling.en}" for ruling in rule.rulings]
            for _, spec in settings_of(rule, settings):
                default, *others = (option.en for option in spec.options.values())
                lines.append(
                    f"  - *Setting:* {spec.label.en}: {' / '.join([f'{default} (default)', *others])}"
                )
        lines += [""] * bool(chapter.rules) + ([chapter.note.en, ""] if chapter.note else [])
    lines += ["## Glossary", "", "| Japanese | English |", "|---|---|"]
    return "\n".join([*lines, *(f"| {term.ja} | {term.en} |" for term in book.glossary), ""])


@pytest.mark.parametrize("game_id", NAMES)
def test_the_docs_match_the_app(game_id):
    assert (DOCS / f"{game_id}.md").read_text("utf-8") == markdown(game_id), f"run {Path(__file__).name}"


@pytest.mark.parametrize("game_id", NAMES)
def test_every_rule_and_setting_is_on_the_page(game_id):
    letter, count = RULE_COUNTS[game_id]
    page = markdown(game_id)
    assert sorted(map(int, re.findall(rf"\*\*{letter}(\d+)\*\*", page))) == [
        *range(1, count + 1),
        *ASSISTANCE.get(game_id, ()),
    ]
    assert all(
        spec.label.en in page for spec in specs(type(manifest_of(game_id).settings())).values() if spec.rule
    )


if __name__ == "__main__":
    for each in NAMES:
        (DOCS / f"{each}.md").write_text(markdown(each), "utf-8")
