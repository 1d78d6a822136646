"""Tables with long logs, made quickly from real play."""

from functools import cache
from itertools import cycle, islice
from random import Random

from takumori.base.errors import Error
from takumori.base.records import replace
from takumori.base.steps import finish
from takumori.dice.sources import RandomDice
from takumori.engine.game import load_game
from takumori.engine.notes import WriteNote
from takumori.engine.rolling import RollLine
from takumori.exchange.log_index import tallying
from takumori.exchange.logs import writing_html
from takumori.table.log import Log, LogEntry
from takumori.table.log_pages import SentPage
from takumori.table.table import UNDO_LIMIT, Table

OLD_GAMES = ("coc6", "howling", "cthulhufica", "sengensho")
"""Those that the frozen saves hold."""
GAMES = (*OLD_GAMES, "coc7")
SCENARIO = 500
"""Entries in an evening's play."""
YEAR = 52 * SCENARIO

_PLAYED = 400
"""Enough that no stored page holds an entry twice, which would flatter its compression."""
START = 1_760_000_000
_LETTERS = [chr(code) for code in (*range(0x3042, 0x3094), *range(0x4E00, 0x4F00))]


def prose(length, random):
    """Japanese that compresses worse than the real thing."""
    return "".join(random.choices(_LETTERS, k=length))


def random_command(table, random):
    kind, legal = random.random(), list(table.game.legal(table.state))
    if kind < 0.03:
        return WriteNote(prose(40, random), random.random() < 0.3)
    if kind < 0.3 or not legal:
        line = f"{random.randint(1, 6)}D6+{random.randint(1, 9)}>={random.randint(5, 25)} {prose(3, random)}"
        return RollLine(line, random.choice(table.state.characters).id)
    # By kind first, so that a command with many targets does not crowd out the rest.
    kinds = {type(command): None for command in legal}
    chosen = random.choice(list(kinds))
    return random.choice([command for command in legal if type(command) is chosen])


@cache
def played_table(game_id):
    """The game's sample after random play, free rolls and notes, with a full history of undo."""
    game, random = load_game(game_id), Random(1)
    name, sample = game.sample("ja")
    table, dice = Table("", name, game, sample), RandomDice(random)
    while table.log.last_number < _PLAYED:
        if table.log.last_number % 100 == 0:
            table = Table("", name, game, sample, table.log)
        try:
            table = table.play(random_command(table, random), dice, START)
        except Error:
            continue
    return table


def long_table(game_id, entries, table_id=""):
    """Ends with the played table's own last entries, so that its undo works."""
    table, random = played_table(game_id), Random(2)
    newest_first = islice(cycle(reversed(table.log.recent)), entries)
    log, time = [], START
    for number, entry in enumerate(reversed(list(newest_first)), 1):
        time += random.randint(5, 50) + (7 * 86_400 if number % SCENARIO == 0 else 0)
        log.append(LogEntry(number, time, entry.events, era=entry.era))
    past = [moment._replace(number=moment.number - _PLAYED + entries) for moment in table.past]
    return Table(
        table_id,
        table.name,
        table.game,
        table.state,
        Log(tuple(log), last_number=entries),
        tuple(past[-min(UNDO_LIMIT, entries) :]),
    )


def tallies(pages, *options):
    return finish(tallying([*pages], *options))


def log_html(entries, *options):
    """Of entries that come oldest first."""
    return finish(writing_html([SentPage([*entries][::-1])], *options))


def sample_with_skills(game_id, count):
    """The sample, with so many skills or assets on its first sheet."""
    state = load_game(game_id).sample("ja")[1]
    first = state.characters[0]
    field = "assets" if hasattr(first, "assets") else "skills"
    models = zip(range(count), cycle(getattr(first, field)))
    made = [replace(model, name=f"技{count}の{n}") for n, model in models]
    made = [replace(each, id=f"many{n}") if hasattr(each, "id") else each for n, each in enumerate(made)]
    return state.put(replace(first, **{field: tuple(made)}))
