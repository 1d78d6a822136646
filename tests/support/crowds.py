"""Full tables with names as long as real ones, at the moments when each game's main screen matters most."""

from itertools import cycle, islice

from cthulhufica.sessions import questing, with_scenario
from support.party import Party
from support.tapper import Tapper
from takumori.base.records import replace
from takumori.engine.game import load_game
from takumori.engine.roll_calls import ForAllWaiting
from takumori.systems.percentile.rolls import RollTogether
from takumori.systems.percentile.sanity import SanCheck

NAMES = (
    "久我 誠一郎 (くが せいいちろう)",
    "西園寺 綾乃 (さいおんじ あやの)",
    "勅使河原 宗一郎 (てしがわら そういちろう)",
    "アレクサンドラ・フォン・ローゼンベルク",
    "五十嵐 小夜子 (いがらし さよこ)",
    "長谷川 龍之介 (はせがわ りゅうのすけ)",
)
KATAKANA = (
    "アレクサンドラ・フォン・ヴァイスハウプト",
    "ジョナサン・ウィルバーフォース",
    "アレクサンドラ・フォン・ローゼンベルク",
    "勅使河原 宗一郎",
    "ジョナサン・ウィルバーフォード",
    "エリザベス・モンゴメリー",
)
"""Two pairs share their first eight characters or more, and the last pair all but the end."""
MONSTER = "ヨグ＝ソトース・ザ・ゲートキーパーの落とし子"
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


def in_katakana(state):
    """The PCs renamed, and the first enemy."""
    enemy = next((c.id for c in state.characters if c.side == "enemy"), "")
    names = dict(zip((pc.id for pc in state.pcs), KATAKANA, strict=False)) | {enemy: MONSTER}
    renamed = tuple(replace(c, name=names.get(c.id, c.name)) for c in state.characters)
    return replace(state, characters=renamed).named_apart()


def party_results(players):
    """By name, the GM's phone just after each kind of action that a whole party shares."""

    def after(state, route, command, *faces):
        tapper = Tapper(in_katakana(state), route)
        (tapper.faces(*faces) if faces else tapper).device.orders.do(command)
        return tapper.draw()

    who = tuple(pc.id for pc in crowd("coc6", players).pcs)
    coc6, coc7 = (crowd(game_id, players) for game_id in ("coc6", "coc7"))
    coc7 = replace(coc7, settings=replace(coc7.settings, luck="spent"))
    maddened = (90, 10, 20) * players
    called = Tapper(crowd("sengensho", players), "#/session").tap("call").state
    everyone = next(each for each in load_game("sengensho").legal(called) if isinstance(each, ForAllWaiting))
    return {
        "skill": after(coc6, "#/characters", RollTogether(who, "目星")),
        "skill to push": Tapper(in_katakana(coc7), "#/session")
        .tap("一斉ロール")
        .faces(*(82,) * players)
        .tap("目星"),
        "SAN": after(coc7, "#/characters", SanCheck(who, "1D3/1D6")),
        "madness": after(coc6, "#/characters", SanCheck(who, "1/1D10+10"), *maddened),
        "bouts": after(coc7, "#/characters", SanCheck(who, "1/1D10+10"), *maddened),
        "called check": after(called, "#/characters", everyone),
    }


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
