"""A phase whose first item, 甲, has the lines under test."""

from investigation.tables import investigator
from support.play import play
from takumori.games.coc6.state import State
from takumori.scenario.loading import PutScenario
from takumori.scenario_text.scenarios import from_text
from takumori.systems.investigation.flow import Cast, StartPhase

AROUND = """題
◆ハンドアウト
HO1 旧友：あなたは旧友だ。
◆調査フェイズ
■甲
指定技能：目星
{}
■手帳（公開）
指定技能：目星
■祭壇（非公開）
指定技能：目星
■スポットシーン：洞（非公開）
エネミー：深きもの
◆エネミー
深きもの STR14 HP13 装甲3
かぎ爪 40% 1D6
"""


def file_with(lines):
    return from_text(AROUND.format(lines), "coc6").file


def effects_of(lines):
    item = file_with(lines).mechanics.phases[0].items[0]
    return (*item.modifiers, *item.on_opening, *item.penalty)


def playing(lines):
    state = play(
        State().enrol(*map(investigator, ("太郎", "次郎", "三郎"))), PutScenario.of(file_with(lines))
    )
    for slot in state.session.scenario.slots:
        state = play(state, Cast(slot.id, "pc1"))
    return play(state, StartPhase("phase1"))
