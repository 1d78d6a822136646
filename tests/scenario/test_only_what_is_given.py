"""Nothing reaches a seat that the GM did not give, whatever the document and whatever they do with it."""

import json
import re
from collections import Counter, defaultdict
from itertools import count
from random import Random

import pytest

from scenario.books import GAMES
from support.canaries import MARKER
from support.seats import Desk
from takumori.engine.events import GM, PLAYERS
from takumori.engine.game import load_game
from takumori.exchange.logs import log_text
from takumori.games.howling.scenes import NextScene
from takumori.live.snapshots import SnapshotBuilder
from takumori.scenario.excerpts import GiveExcerpt, holders_of
from takumori.scenario.handouts import DealHandout
from takumori.scenario.loading import PutScenario, scenario_of
from takumori.scenario.readable import changes_by
from takumori.scenario_text.scenarios import from_text, marks_for, to_text, with_mark
from takumori.systems.scenes.flow import BeginScene, SetStage
from takumori.systems.scenes.running_order import next_scene, still_to_set
from takumori.table.recall import RecallQuery
from takumori.table.seat import Done, TableSeat

BEGIN = {"howling": NextScene, "sengensho": BeginScene}

# Each @ becomes a canary. So does each !, which marks words that no preview may call public.
SECTIONS = [
    "## 真相!\n女将が黒幕だ!\n\n> 誰も知らない!",
    "## 導入@\n船が着く!\n\n> 霧が深い!\n\n※KP情報：船長は嘘をつく!",
    "## シーン2：灯台@\n〈目星〉に成功すると日記がある!\n\n```\n十月三日!\n```\n\n### 机!\n- 鍵!\n- 写真!",
    "## ミドルフェイズ!\n### 倉庫@\n| 出目 | 結果! |\n|---|---|\n| 1 | 鼠! |",
    "## ハンドアウト\n### HO1 記者@\n事故を追っている@\n【秘密】情報源は妻だ!\n### HO2 医師@\n秘密：患者を見捨てた!",
    "## ハンドアウト：航海日誌@\n三人が消えた@\nGM用メモ：偽物である!",
    "## 秘匿ハンドアウト\n### PC1@\nあなたはすでに死んでいる@",
    "## エネミー\n### 影の狼@\nSTR12 CON10 SIZ9 INT5 POW8 DEX14 HP12 行動値7\n弱点は火!",
    "## 調査フェイズ\n制限ラウンド：3\n### 調査項目①「噂@」\n指定技能：図書館\n情報内容：閉鎖された!\nトラップ：床が抜ける!",
    "## クエスト\n### 地下ホーム@\n【解説】閉じた四番線@\n判定：〈知覚〉9\n【秘密】線路は新しい!",
    "## ハンドアウト\n### PC1 駅員@\n鍵を持っている@\n【目的】列車を止める@\nオープニング：ベルが鳴る@\nRハンドアウト：もう乗った@",
]


class Evening:
    """A GM who does anything, and a ledger of what they meant each seat to have. It never asks the state who holds what."""

    def __init__(self, game_id, seed):
        sample = load_game(game_id).sample("ja")[1]
        self.desk, self.random = Desk(type(sample)().enrol(*sample.pcs[:2]), seed), Random(seed)
        self.game_id, self.numbers, self.private = game_id, count(1), set()
        self.builders = {viewer: SnapshotBuilder() for viewer in (PLAYERS, "pc1", "pc2")}
        self.told = defaultdict(set)
        """By viewer: what cannot be taken back."""
        self.papers, self.held = defaultdict(set), set()
        self.done = Counter()

    @property
    def state(self):
        return self.desk.table.state

    def section(self):
        def canary(sign):
            marker = f"‹{next(self.numbers)}›"
            self.private |= {marker} if sign[0] == "!" else set()
            return marker

        return re.sub("[@!]", canary, self.random.choice(SECTIONS))

    def play(self, command, name):
        happened = isinstance(self.desk.give(GM, command), Done)
        self.done[name] += happened
        return happened

    def put(self, reading, name, *, revised):
        command = PutScenario.of(reading.file, revised=revised)
        if command.refusal(self.state):
            return
        for change in changes_by(self.state, command):
            listed = set(MARKER.findall(str(change.new.text))) if change.new else set()
            assert revised or not listed & self.private, change
            names = {pc.id: pc.title for pc in self.state.pcs}
            for viewer in self.builders:
                if not change.readers or names.get(viewer) in change.readers:
                    self.told[viewer] |= listed
        self.play(command, name)

    def load(self):
        sections = [self.section() for _ in range(self.random.randint(4, 9))]
        text = "\n\n".join([f"# 霧の灯台‹{next(self.numbers)}›", *sections])
        self.put(from_text(text, self.game_id), "load", revised=False)

    def revise(self):
        present = scenario_of(self.state)
        title, *sections = re.split(r"\n+(?=## )", to_text(present, self.game_id))
        at = self.random.randrange(len(sections) + 1)
        sections[at : at + self.random.randint(0, 1)] = [self.section()]
        if self.random.random() < 0.3:
            self.random.shuffle(sections)
        self.put(from_text("\n\n".join([title, *sections]), self.game_id, present), "revise", revised=True)

    def mark(self):
        chapter, mark = (
            self.random.choice(self.state.book.chapters),
            self.random.choice([*marks_for(self.game_id), "none"]),
        )
        self.put(with_mark(scenario_of(self.state), self.game_id, chapter.id, mark), "mark", revised=True)

    def hold(self, to, key, words, held):
        self.papers[to, key] |= set(MARKER.findall(words)) if held else set()
        (self.held.add if held else self.held.discard)((to, key))

    def give(self):
        paragraphs = [
            each for chapter in self.state.book.chapters for each in chapter.text.split("\n\n") if each
        ]
        text, to = self.random.choice(paragraphs), self.random.choice([*self.builders])
        if not self.play(GiveExcerpt(text, to), "give"):
            return
        if self.random.random() < 0.2:
            self.desk.table = self.desk.table.undo()
        else:
            self.hold(to, (self.state.era, text.strip()), text, True)
            assert text.strip() in [each.text for each in self.desk.seat(to).view.book.handouts]

    def take_back(self):
        if gifts := [
            (each.text, to) for each in self.state.excerpts for to in holders_of(self.state, each.text)
        ]:
            text, to = self.random.choice(gifts)
            assert self.play(GiveExcerpt(text, to, held=False), "take back")
            self.hold(to, (self.state.era, text), text, False)

    def deal(self):
        if self.state.book.handouts:
            handout, to = self.random.choice(self.state.book.handouts), self.random.choice([*self.builders])
            share = self.random.choice(["none", "public", "both"])
            if self.play(DealHandout(handout.id, to, share), "deal"):
                self.hold(to, (self.state.era, handout.id), handout.name + handout.text, share != "none")
                self.hold(to, (self.state.era, handout.id, "secret"), handout.secret, share == "both")

    def go_on(self):
        if self.game_id in BEGIN and (chapter := next_scene(self.state)):
            assert self.play(BEGIN[self.game_id](chapter.name, chapter.id), "scene")
            self.check(also=chapter.name)
            left = still_to_set(self.state)
            stage = SetStage(tuple(each.id for each in left.sheets), tuple(each.id for each in left.for_all))
            if self.play(stage, "stage"):
                self.check(also="".join(each.name for each in left.sheets), papers=left.for_all)

    def check(self, also="", papers=()):
        for handout in papers:
            self.hold(PLAYERS, (self.state.era, handout.id), handout.name + handout.text, True)
        for viewer, builder in self.builders.items():
            self.told[viewer] |= set(MARKER.findall(also))
            held = (self.papers[each] for each in self.held if each[0] in (viewer, PLAYERS))
            allowed, seat = self.told[viewer].union(*held), self.desk.seat(viewer)
            snapshot = builder.snapshot(self.desk.table, TableSeat(self.desk, viewer))
            past = range(1, len(self.state.campaign.past) + 1)
            received = {
                "view": repr(seat.view),
                "log": log_text(tuple(seat.entries()), "ja", 0),
                "snapshot": json.dumps(snapshot, ensure_ascii=False),
                "recap": repr(seat.recall(RecallQuery("recap"))),
                "records": repr([seat.recall(RecallQuery("episode", number)) for number in past]),
            }
            for where, text in received.items():
                assert set(MARKER.findall(text)) <= allowed, (viewer, where)


@pytest.mark.parametrize("game_id", GAMES)
def test_nothing_reaches_a_seat_that_the_gm_did_not_give(game_id):
    moves = {
        Evening.load: 1,
        Evening.revise: 3,
        Evening.mark: 3,
        Evening.give: 4,
        Evening.take_back: 2,
        Evening.deal: 3,
        Evening.go_on: 3,
    }
    done = Counter()
    for seed in range(5):
        evening = Evening(game_id, seed)
        for move in (Evening.load, *evening.random.choices([*moves], [*moves.values()], k=20)):
            move(evening)
            evening.check()
        done += evening.done
    expected = {"load", "revise", "mark", "give", "take back", "deal"}
    expected |= {"scene"} if game_id in BEGIN else set()
    assert set(+done) >= expected
