"""Tables with past scenarios, which were ended by the game's own command."""

from functools import cache
from random import Random

from support.logs import SCENARIO, START, long_table, prose, random_command
from takumori.base.errors import Error
from takumori.base.records import replace
from takumori.campaign.ending import EndScenario
from takumori.campaign.rules import ending_rules
from takumori.dice.sources import RandomDice
from takumori.engine.book import Book, Deal, Handout
from takumori.engine.events import PLAYERS
from takumori.engine.game import load_game
from takumori.engine.history import FixedText
from takumori.scenario.handouts import DealHandout
from takumori.scenario.loading import PutScenario, scenario_of
from takumori.table.archive import Archive
from takumori.table.table import Table

WEEK = 7 * 86_400
_MOVES = 25


def with_papers(game_id):
    papers = (
        Handout("paper1", "地図", "古い地図", "裏の印"),
        Handout("paper2", "手紙", "兄の手紙", "兄は生きている"),
    )
    deals = (Deal("paper1"), Deal("paper2", "pc1", secret=True))
    return replace(load_game(game_id).sample("ja")[1], book=Book(handouts=papers), deals=deals)


def ending(state, name="", words="", **terms):
    """For the whole party, on the same terms."""
    who = tuple(pc.id for pc in state.pcs if pc.is_open)
    return EndScenario(who, (ending_rules(state.game_id).rewards(**terms),) * len(who), name, words)


def _evening(table, file, week, random):
    """A scenario with papers of its own, a secret for each PC, some play, and its ending."""
    dice, time, pcs = RandomDice(random), START + week * WEEK, table.state.pcs
    papers = [
        Handout(f"paper{n}", prose(8, random), prose(200, random), prose(200, random))
        for n in range(1, len(pcs) + 5)
    ]
    table = table.play(PutScenario.of(replace(file, book=Book(handouts=tuple(papers)))), dice, time)
    for paper, to in zip(papers, [*(pc.id for pc in pcs), *[PLAYERS] * 4], strict=True):
        table = table.play(DealHandout(paper.id, to, "public" if to == PLAYERS else "both"), dice, time)
    for _ in range(_MOVES):
        try:
            table = table.play(random_command(table, random), dice, time)
        except Error:
            continue
    table = replace(table, state=replace(table.state, fight=None))
    return table.play(ending(table.state, prose(10, random), prose(150, random)), dice, time)


@cache
def campaign_table(game_id, weeks):
    game, random = load_game(game_id), Random(3)
    name, sample = game.sample("ja")
    table = Table("", name, game, sample)
    for week in range(weeks):
        table = _evening(table, scenario_of(sample), week, random)
    return table


def table_with_past(scenarios):
    """One evening's record so many times over, which is quicker than playing them. No two are stored alike."""
    table = campaign_table("coc6", 1)
    (first,) = table.state.campaign.past
    entry = table.archive.read(first.key)
    past = tuple(replace(first, key=f"t{week}", time=START + week * WEEK) for week in range(scenarios))
    entries = {
        each.key: replace(entry, tale=replace(entry.tale, story=(FixedText(each.key), *entry.tale.story)))
        for each in past
    }
    state = replace(table.state, campaign=replace(table.state.campaign, past=past))
    return replace(table, state=state, archive=Archive(entries), past=())


def year_table(game_id):
    """52 ended scenarios. Its own last entries, with their undo, follow those of `long_table`."""
    table, entries = campaign_table(game_id, 52), 52 * SCENARIO
    own = table.log.last_number
    renumbered = (replace(each, number=each.number + entries - own) for each in table.log.recent)
    log = replace(table.log, recent=(*long_table(game_id, entries - own).log.recent, *renumbered))
    past = tuple(moment._replace(number=moment.number + entries - own) for moment in table.past)
    return replace(table, log=replace(log, last_number=entries), past=past)
