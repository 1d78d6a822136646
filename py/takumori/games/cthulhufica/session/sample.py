"""The sample scenario, for three PCs and three cycles. It is original, and uses every mechanic."""

from collections.abc import Callable
from typing import TypeAlias

from takumori.base.records import replace
from takumori.base.text import Language, Text
from takumori.engine.book import ScenarioFile
from takumori.games.cthulhufica.session.scenario import (
    Climax,
    Handout,
    Npc,
    Opening,
    Prize,
    Quest,
    Reverse,
    Scenario,
    Trigger,
)
from takumori.games.cthulhufica.sheet.assets import Asset, Combo
from takumori.games.cthulhufica.sheet.character import Burster, Item, QuickEnemy

Words: TypeAlias = Callable[[str, str], str]


def _handouts(t: Words) -> tuple[Handout, ...]:
    return (
        Handout(
            "brother",
            t("眠る妹の兄", "The Sleeper’s Brother"),
            t(
                "三日前、真夜中の鐘が十三回鳴った。それから妹は目を覚まさない。",
                "Three nights ago the midnight bell struck thirteen. Your sister has not woken since.",
            ),
            t("妹を目覚めさせる", "Wake your sister"),
            t("眠り続ける妹", "Your sleeping sister"),
            Opening(
                t(
                    "病室の窓から、取り壊しを待つ鐘楼が見える。妹の唇がかすかに動いている。",
                    "From the ward you can see the belfry, waiting to be pulled down. Your sister’s lips are moving.",
                ),
                t(
                    "妹は眠ったまま数を数えている。一晩にひとつずつ減って、今夜は「三」だ。",
                    "She is counting in her sleep, one lower each night. Tonight it is “three”.",
                ),
            ),
        ),
        Handout(
            "student",
            t("鐘を調べる学徒", "The Student of Bells"),
            t(
                "恩師は鐘楼の調査に出たきり戻らない。机には書きかけの手紙が残っていた。",
                "Your professor went to survey the belfry and never came back. A half-written letter lay on the desk.",
            ),
            t("恩師の行方を突き止める", "Find out what became of your professor"),
            t("真壁教授", "Professor Makabe"),
            Opening(
                t(
                    "夕暮れの研究室。留守番電話には、波の音だけが七分間入っている。",
                    "The office at dusk. The answering machine holds seven minutes of waves.",
                ),
                t(
                    "手紙の宛先は、五十年前に廃業した鋳物工場だった。",
                    "The letter is addressed to a foundry that closed fifty years ago.",
                ),
                ("quest:foundry",),
            ),
        ),
        Handout(
            "detective",
            t("雇われた探偵", "The Hired Detective"),
            t(
                "時計店の老女から依頼を受けた。鐘楼の解体を、三日だけ止めてほしいという。",
                "The old woman at the clock shop has hired you to hold up the belfry’s demolition for three days.",
            ),
            t("依頼の裏を探る", "Learn what lies behind the job"),
            t("時任ハル", "Haru Tokito"),
            Opening(
                t(
                    "店じゅうの時計が十二時で止まっている。老女は前金を古い硬貨で払った。",
                    "Every clock in the shop has stopped at twelve. She pays your advance in old coins.",
                )
            ),
            Reverse(
                t("自分の影を取り戻す", "Take back your shadow"),
                t("鐘楼に棲む自分の影", "Your shadow in the belfry"),
                t(
                    "十年前、あなたは命と引き換えに、影を鐘楼へ置いてきた。いま鐘を撞いているのはその影だ。",
                    "Ten years ago you left your shadow in the belfry in return for your life. It is what rings the bell.",
                ),
                t(
                    "雨の螺旋階段。血を流すあなたに、上から声が降る。「置いていくなら、帰してやろう」",
                    "A spiral stair in the rain. You are bleeding, and a voice comes down: “Leave it here, and you may go.”",
                ),
                ("quest:stair",),
            ),
        ),
    )


def _quests(t: Words) -> tuple[Quest, ...]:
    return (
        Quest(
            "sleepers",
            t("眠り続ける人々", "The Sleepers"),
            t(
                "市民病院には、同じ夜に眠った患者が十二人いる。",
                "Twelve patients in the city hospital fell asleep on the same night.",
            ),
            t(
                "全員が、十三回目の鐘を最後まで聞いていた。枕元には硝子の足跡が残り、運河へ続いている。",
                "Each heard the thirteenth stroke to its end. Glass pawprints lead from their beds to the canal.",
            ),
            "information",
            target=8,
            unlocks=("quest:canal",),
        ),
        Quest(
            "belfry",
            t("鐘楼の来歴", "The Belfry’s Past"),
            t(
                "鐘は戦後に海から引き揚げられたという。",
                "They say that the bell was raised from the sea after the war.",
            ),
            t(
                "鐘は何かを呼ぶためではなく、眠らせておくために鋳られた。舌を外されてから、役目が裏返った。",
                "The bell was cast to keep something asleep. Since its clapper was taken, it has done the opposite.",
            ),
            "knowledge",
            t("民俗学", "Folklore"),
            14,
            unlocks=("quest:foundry", "quest:promise"),
        ),
        Quest(
            "canal",
            t("運河の足跡", "Prints by the Canal"),
            t("足跡は水際で途切れている。", "The prints stop at the water’s edge."),
            t(
                "猟犬は眠った者の夢をくわえ、水門から鐘楼へ運んでいる。",
                "Hounds carry the sleepers’ dreams through the sluice to the belfry.",
            ),
            "perception",
            target=12,
            hidden=True,
            unlocks=("npc:hounds", "trigger:shards"),
        ),
        Quest(
            "foundry",
            t("閉じた鋳物工場", "The Closed Foundry"),
            t("火を落としたはずの炉が、まだ温かい。", "The furnace went out long ago, and is still warm."),
            t(
                "教授は炉の前で眠っていた。腕に、青銅の舌を抱えたまま。",
                "The professor lies asleep by the furnace, with a bronze clapper in both arms.",
            ),
            "perception",
            target=13,
            hidden=True,
            unlocks=("prize:clapper",),
        ),
        Quest(
            "promise",
            t("時計店の約束", "The Clockmaker’s Promise"),
            t("時任ハルは、最後の鐘守の娘だ。", "Haru Tokito is the last bell-ringer’s daughter."),
            t(
                "舌を外したのは幼いハルだった。父を鐘から自由にしたかったのだ。",
                "It was Haru, as a child, who took the clapper. She wanted to set her father free of the bell.",
            ),
            method=t("ハルを責めずに話を聞く", "Hear Haru out without blaming her"),
            hidden=True,
        ),
        Quest(
            "stair",
            t("十三段目の階段", "The Thirteenth Stair"),
            t(
                "昼に数えると十二段、夜に数えると十三段ある。",
                "By day there are twelve steps, and by night thirteen.",
            ),
            t(
                "目を閉じて十三段目を踏めば、鐘の内側に出る。主はそこにいる。",
                "Tread the thirteenth with your eyes shut, and you come out inside the bell. The Keeper is there.",
            ),
            "will",
            target=15,
            hidden=True,
            unlocks=("npc:keeper",),
        ),
    )


def _npcs(t: Words) -> tuple[Npc, ...]:
    return (
        Npc(
            "haru",
            t("時任ハル", "Haru Tokito"),
            t(
                "時計店の店主。依頼のあと、店を閉めて姿を消した。",
                "She keeps the clock shop, and has not been seen since she shut it.",
            ),
            t("鐘楼の見える墓地のベンチ。", "On a bench in the graveyard, in sight of the belfry."),
        ),
        Npc(
            "hounds",
            t("硝子の猟犬", "Glass Hound"),
            t("月明かりの下でだけ見えるという、噂の獣。", "Beasts that are said to show only by moonlight."),
            t("第三水門の内側。", "Behind the third sluice gate."),
            by_quest=True,
            sheets=("sheet1",),
        ),
        Npc(
            "keeper",
            t("鐘楼の主", "Keeper of the Belfry"),
            t("鐘の下で眠っていたもの。", "What slept beneath the bell."),
            t("鐘の内側に広がる、夜の海。", "The night sea that lies inside the bell."),
            by_quest=True,
            hidden=True,
            sheets=("sheet2",),
        ),
    )


def _triggers(t: Words) -> tuple[Trigger, ...]:
    return (
        Trigger(
            "shards",
            t("硝子の雨", "A Rain of Glass"),
            t(
                "遠吠えとともに、運河沿いの窓がいっせいに砕ける。真下には下校中の子どもたち。",
                "A howl, and every window along the canal bursts. Schoolchildren are walking below.",
            ),
            attack=True,
            skill="dodge",
            won=t(
                "誰にも怪我はない。破片のひとつが、掌の中で脈打っている。",
                "Nobody is hurt. One shard is beating in your palm.",
            ),
            lost=t(
                "悲鳴が上がる。その夜、病院のベッドが三つ増えた。",
                "There are screams. That night the hospital needs three more beds.",
            ),
            unlocks=("prize:shard",),
        ),
        Trigger(
            "toll",
            t("昼の十三点鐘", "Thirteen at Noon"),
            t(
                "正午、鳴るはずのない鐘が鳴る。道行く人が、ひとりずつ膝をつく。",
                "At noon the bell rings, though it cannot. One by one, people sink to their knees.",
            ),
            cycle=3,
            attack=True,
            skill="power",
            won=t(
                "十三回目の音を打ち消した。残響が、階段のありかを教える。",
                "You cancel the thirteenth stroke, and its echo shows you a stair.",
            ),
            lost=t("街の半分が眠りに落ちた。", "Half the town falls asleep."),
            unlocks=("quest:stair",),
        ),
        Trigger(
            "vigil",
            t("鐘守の夢", "The Bell-Ringer’s Dream"),
            t(
                "青銅に触れた指から、誰かの記憶が流れ込む。毎晩十二回、祈るように綱を引く男の背中。",
                "A memory flows in through the bronze: a man who pulls the rope twelve times a night, like a prayer.",
            ),
            after=("quest:belfry", "quest:foundry"),
            unlocks=("npc:haru",),
        ),
        Trigger(
            "call",
            t("病室からの電話", "A Call from the Ward"),
            t(
                "受話器の向こうで、眠っているはずの声が言う。「階段を、数えて」",
                "A voice that should be asleep says: “Count the stairs.”",
            ),
            condition=t("PCが行き詰まったとき", "When the PCs are stuck"),
            unlocks=("quest:stair",),
        ),
    )


def scenario(language: Language) -> Scenario:
    def t(ja: str, en: str) -> str:
        return Text(ja, en).render(language)

    return Scenario(
        t("鐘の鳴る街", "The Town of the Bell"),
        3,
        t(
            "真夜中の鐘が十三回鳴り、聞いた者は目を覚まさない。鐘楼の解体まで、あと三日。",
            "The midnight bell strikes thirteen, and those who hear it do not wake. In three days the belfry comes down.",
        ),
        t(
            "1サイクルは1日。青銅の舌を鐘に戻していれば、眠った人々は朝に目覚める。",
            "A cycle is a day. If the clapper is back in the bell, the sleepers wake in the morning.",
        ),
        _handouts(t),
        _quests(t),
        (
            Prize(
                "clapper",
                t("青銅の舌", "The Bronze Clapper"),
                t("腕ほどの長さがあり、いつも濡れている。", "It is as long as an arm, and always wet."),
                t(
                    "鐘に戻して十二回撞けば、主はふたたび眠る。道は夜の階段にある。",
                    "Hang it and strike twelve, and the Keeper sleeps again. The way up is the stair, by night.",
                ),
                ("quest:stair",),
            ),
            Prize(
                "shard",
                t("脈打つ硝子片", "The Beating Shard"),
                t("覗くと、知らない部屋が映る。", "Look into it, and you see a room that you do not know."),
                t(
                    "眠った人の夢がひとつ入っている。割れば、その人だけは今すぐ目覚める。",
                    "It holds one sleeper’s dream. Break it, and that one wakes at once.",
                ),
            ),
        ),
        _npcs(t),
        _triggers(t),
        (
            Item(
                "plugs",
                t("蜜蝋の耳栓", "Beeswax earplugs"),
                5,
                1,
                t("鐘の音が遠くなる。", "They make the bell sound far away."),
            ),
            Item(
                "lamp",
                t("投光器", "Floodlight"),
                10,
                2,
                t("硝子の獣に影を作る。", "It gives glass beasts a shadow."),
            ),
        ),
        Climax(
            t(
                "三日目の真夜中。鐘の内側の海から、数えきれない夢をまとったものが身を起こす。",
                "Midnight on the third day. From the sea inside the bell rises something clothed in countless dreams.",
            ),
            ("npc:keeper",),
        ),
    )


# fmt: off
def _keeper(t: Words) -> Burster:
    return Burster(
        id="sheet2", name=t("鐘楼の主", "Keeper of the Belfry"), side="enemy", hidden=True,
        body=4, sense=2, mind=6, social=2, power=4, will=3, dodge=1,
        own_max_hp=70, collapse=120, damage=t("(達成値/10+1)D10+3", "(total/10+1)D10+3"), armour=3, guard=3,
        assets=(
            Asset("toll", t("十三回目の鐘", "The Thirteenth Toll"), skills=("power",), cost=3, critical="-2", floor=8, attack=True),
            Asset("ring", t("耳鳴り", "Ringing"), skills=("power",), cost=2, status=t("耳鳴り", "Ringing"), status_dice=-1),
        ),
        combos=(Combo("knell", t("弔鐘", "Knell"), skill="power", assets=("toll", "ring")),),
    )


# fmt: on


def scenario_file(language: Language) -> ScenarioFile:
    def t(ja: str, en: str) -> str:
        return Text(ja, en).render(language)

    hound = QuickEnemy(t("硝子の猟犬", "Glass Hound"), hp=18, initiative=7, damage="2D10+2").build()
    return ScenarioFile(scenario(language), sheets=(replace(hound, id="sheet1", copies=2), _keeper(t)))
