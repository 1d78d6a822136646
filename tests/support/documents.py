"""Long scenarios, for the tests and benchmarks of their storage."""

from random import Random

from support.logs import prose
from takumori.base.records import replace
from takumori.engine.book import Book, Handout, ScenarioFile
from takumori.engine.game import load_game
from takumori.scenario.loading import scenario_of
from takumori.scenario_text.sections import chapters_of


def document(length, sections, random):
    """Markdown of about this length, in paragraphs of a few sentences."""
    count = max(length // sections // 100, 1)
    bodies = ("\n\n".join(f"{prose(97, random)}。" for _ in range(count)) for _ in range(sections))
    return "# 長い夜\n\n" + "".join(f"## 場面{at}\n{body}\n\n" for at, body in enumerate(bodies))


def long_scenario(game_id, length, sections, seed=1):
    """The game's sample mechanics, with a document and the copies that a tenth of its sections might give."""
    sample = load_game(game_id).sample("ja")[1]
    chapters, file = chapters_of(document(length, sections, Random(seed))), scenario_of(sample)
    handouts = (Handout(f"paper{at}", c.name, c.text) for at, c in enumerate(chapters[1::10], 1))
    npc = next(each for each in (*file.sheets, *sample.characters) if not each.is_pc)
    sheets = (
        replace(npc, id=f"sheet{at}", name=c.name, origin="") for at, c in enumerate(chapters[2::10], 100)
    )
    return ScenarioFile(file.mechanics, Book("長い夜", chapters, tuple(handouts)), (*file.sheets, *sheets))
