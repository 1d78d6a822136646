"""Full tables with names as long as real ones, at the moments when each game's main screen matters most."""

from itertools import cycle, islice

from cthulhufica.sessions import questing, with_scenario
from support.party import Party
from support.tapper import Tapper
from takumori.base.records import replace
from takumori.engine.game import load_game

NAMES = (
    "久我 誠一郎 (くが せいいちろう)",
    "西園寺 綾乃 (さいおんじ あやの)",
    "勅使河原 宗一郎 (てしがわら そういちろう)",
    "アレクサンドラ・フォン・ローゼンベルク",
    "五十嵐 小夜子 (いがらし さよこ)",
    "長谷川 龍之介 (はせがわ りゅうのすけ)",
)
TABLE = "土曜の夜の卓・借り雨キャンペーン"
ITEMS = 12


def crowd(game_id, players=6):
    """The sample, with its PCs copied and renamed."""
    state = load_game(game_id).sample("ja")[1]
    state = state.enrol(*islice(cycle(state.pcs), players - len(state.pcs)))
    names = dict(zip((pc.id for pc in state.pcs), NAMES, strict=False))
    return replace(
        state, characters=tuple(replace(c, name=names.get(c.id, c.name)) for c in state.characters)
    )


def _filled(pieces, prefix):
    shown = [piece for piece in pieces if not piece.hidden]
    more = enumerate(islice(cycle(shown), ITEMS - len(shown)))
    return (*pieces, *(replace(piece, id=f"{prefix}{100 + n}") for n, piece in more))


def phase(players=6):
    state = crowd("coc6", players)
    scenario = state.session.scenario
    first, *rest = scenario.phases
    first = replace(first, items=_filled(first.items, "item"), scenes=())
    state = replace(state, session=replace(state.session, scenario=replace(scenario, phases=(first, *rest))))
    return Tapper(state, "#/session").tap("start-phase").state


def quests():
    state = crowd("cthulhufica")
    return questing(with_scenario(state, quests=_filled(state.session.scenario.quests, "quest")))


def call():
    return Tapper(crowd("sengensho"), "#/session").tap("call").state


def lined_up(game_id):
    return Tapper(crowd(game_id), "#/combat").tap("戦闘開始").state


def fight(game_id):
    """At the first turn."""
    tapper = Tapper(lined_up(game_id), "#/combat")
    while not any(each.name.startswith("手番を終える") for each in tapper.controls()):
        tapper.tap("next")
    return tapper.state


def phones(state, route, viewer):
    """The GM's phone and one player's, at a live table."""
    party = Party(state, route)
    party.gm.device.tables.rename(TABLE)
    seat = party.seat(viewer, route)
    return party, party.gm.go(route), seat
