"""The sample scenario, 借り雨 (The Borrowed Rain): two phases that use every mechanic."""

from collections.abc import Callable
from typing import TypeAlias

from takumori.base.records import replace
from takumori.base.text import Language
from takumori.games.coc6.sheet.character import QuickEnemy
from takumori.games.coc6.state import State
from takumori.systems.investigation.model import Casting, Session
from takumori.systems.investigation.scenario import (
    PARTY,
    Boost,
    Condition,
    Gain,
    Harm,
    Item,
    Modifier,
    Note,
    Phase,
    Reveal,
    Scenario,
    Scene,
    Shock,
    Slot,
    Strengthen,
    Unlock,
)

Words: TypeAlias = Callable[[str, str], str]
"""Picks the Japanese or the English."""


def _village_items(t: Words) -> tuple[Item, ...]:
    site, lore, talk = t("現場", "Site"), t("伝承", "Lore"), t("聞き込み", "Talk")
    return (
        Item(
            "room",
            t("澪の泊まっていた部屋", "Mio’s room at the inn"),
            ("目星", "鍵開け"),
            site,
            modifiers=(Modifier(20, "friend", name=t("隠し癖を知っている", "Knows her hiding places")),),
            content=t(
                "布団は使われていない。空のペットボトルが四十本、几帳面に並んでいる。三日でこれだけ飲んだのだ。押し入れの天袋に、輪ゴムで留めた野帳が隠してある。",
                "The futon has not been slept in. Forty empty water bottles stand in neat rows: three days’ drinking. "
                "Above the closet, bound with a rubber band, she has hidden her field book.",
            ),
            bonus=(Gain(name=t("澪の野帳", "Mio’s field book")),),
            trigger=(Reveal(item="notebook"),),
        ),
        Item(
            "elder",
            t("移転集落の古老", "The last of the villagers"),
            ("信用", "説得", "言いくるめ"),
            talk,
            tries=1,
            restriction=t("手土産を忘れずに", "Do not come empty-handed"),
            content=t(
                "九十一歳の志乃は、湯呑みを伏せてから話しだす。「水無瀬の雨はぜんぶ借り物でね。六十年ごとに返すのさ。前の期日に、わしらは村ごと沈めて踏み倒した。……あの子には蔵を見せたよ。あんたらも見るかい」",
                "Shino, ninety-one, turns her teacup upside down before she speaks. “All Minase’s rain was borrowed, "
                "and it fell due every sixty years. Last time we drowned the whole village rather than pay. "
                "I showed that girl my storehouse. Will you see it too?”",
            ),
            trigger=(Unlock(scene="storehouse"),),
        ),
        Item(
            "ledger",
            t("資料館の『借雨帳』", "The Rain Ledger in the museum"),
            ("図書館", "歴史", "経理"),
            lore,
            rank=3,
            content=t(
                "三百年ぶんの帳簿だ。借りた雨の隣に、返したものが書いてある。「水　三斗」、そして人の名がひとつ。"
                "人ひとりの体にある水が、およそそれだけだ。最後の行は墨がまだ濡れていて、こう読める。「雨宮澪」。",
                "Three centuries of accounts. Beside each loan of rain stands the repayment: “water, one cask”, and "
                "a name. A cask is about what one body holds. The ink of the last line is still wet. It reads: Mio Amamiya.",
            ),
            bonus=(Boost(whom=PARTY, amount=10, lasts="scenario", category=lore),),
            trap=(Shock(loss="1/1D4"),),
            penalty=(Boost(whom=PARTY, amount=-10, lasts="phase", category=lore),),
        ),
        Item(
            "gauge",
            t("ダム管理所の水位記録", "The dam’s water records"),
            ("図書館", "コンピューター", "物理学", "言いくるめ"),
            talk,
            rank=2,
            content=t(
                "日照りでは説明がつかない。水位は毎晩二時ちょうどに、三十センチずつ落ちている。何かが、ひと口ずつ飲むように。三日前の監視映像には、湖底を歩いていく懐中電灯がひとつ映っている。",
                "No drought explains this. The level drops a foot every night at two exactly, as if something were "
                "taking a swallow. On the camera, three nights ago, a single torch walks out across the lake bed.",
            ),
            trigger=(Reveal(item="tracks"),),
            penalty=(
                Note(
                    text=t(
                        "道がわからず、井戸に着くのは夜半すぎになる。",
                        "You lose your way, and reach the well late.",
                    )
                ),
            ),
            notes=t(
                "ペナルティ：最後のシーンで、澪を救う〈登攀〉に−20%。",
                "Penalty: −20% on any Climb to reach Mio in the last scene.",
            ),
        ),
        Item(
            "notebook",
            t("野帳の走り書き", "The scrawl in the field book"),
            ("母国語", "アイデア"),
            lore,
            only=("friend",),
            content=t(
                "学生のころ、ふたりでノートを貸し合った崩し字だ。「祖母は水無瀬の生まれ。前回の番は祖母だった。帳簿は後ろから読むこと。喉が渇く。来ないで、と書いたら、あなたは来るんでしょうね」",
                "It is the shorthand the two of you shared as students. “Grandmother was born in Minase. Last time it was "
                "her turn. Read the ledger from the back. So thirsty. If I write ‘don’t come’, you’ll come, won’t you?”",
            ),
            bonus=(Boost(whom=PARTY, amount=20, lasts="phase", item="ledger"),),
            hidden=True,
        ),
        Item(
            "tracks",
            t("湖底の足跡", "Tracks on the lake bed"),
            ("追跡", "目星", "ナビゲート"),
            site,
            modifiers=(Modifier(20, skill="追跡", name=t("柔らかい泥", "Soft mud")),),
            content=t(
                "登山靴の跡が、村の中央の井戸へまっすぐ続く。途中から、裸足の跡が両脇にひとつずつ増える。付き添うように。そこまで読んだとき、足元の乾いた泥が割れる。",
                "Boot prints run straight to the well in the middle of the village. Halfway there, bare feet fall in "
                "on either side, like an escort. You have read that much when the crust gives way beneath you.",
            ),
            trap=(Harm(formula="1D3"), Boost(amount=-10)),
            trigger=(Unlock(scene="collectors", forced=True),),
            hidden=True,
        ),
        Item(
            "thirst",
            t("診療所に並ぶ人々", "The queue at the clinic"),
            ("医学", "応急手当", "心理学"),
            talk,
            content=t(
                "脱水で運ばれた十一人は、みな水無瀬の血を引いている。点滴は入れたそばから消える。ただひとり軽症の少年は、枕元のコップに水を汲んで「どうぞ」と言う癖があった。差し出された水のぶんは、体から取られないのだ。",
                "All eleven dehydrated patients have Minase blood. Their drips vanish as fast as they run. One boy is "
                "nearly well: each night he fills a glass and says, “Help yourself.” What is offered is not taken from the body.",
            ),
            bonus=(
                Note(
                    text=t(
                        "水を供えて眠れば、渇きを免れる。",
                        "Set out water at night, and the thirst spares you.",
                    )
                ),
            ),
            penalty=(Condition(whom=PARTY, name=t("渇き", "Parched"), amount=-5), Strengthen(chance=10)),
            hidden=True,
            after_round=1,
        ),
        Item(
            "bell",
            t("半鐘の銘文", "The words on the fire bell"),
            ("歴史", "考古学", "オカルト", "目星"),
            lore,
            content=t(
                "緑青の下に、こう鋳込んである。「一打　借り申す　二打　待たれよ　三打　返し申す」。"
                "撞き跡は二つ並んで、深くすり減っている。三打目を打った者は、ほとんどいない。",
                "Cast under the verdigris: “One stroke, we borrow. Two strokes, wait. Three strokes, we repay.” "
                "Two marks are worn deep into the bronze. Hardly anyone has struck the third.",
            ),
            bonus=(Gain(name=t("半鐘の撞木", "The bell’s mallet")),),
            hidden=True,
            after_scene="tower",
        ),
    )


def _village_scenes(t: Words) -> tuple[Scene, ...]:
    return (
        Scene(
            "tower",
            t("火の見櫓に登る", "Climb the fire tower"),
            t(
                "六十年沈んでいた櫓に、藻ひとつ付いていない。登りきると村が見渡せる。ひび割れた泥の模様は、すべて中央の井戸へ向かう渦だ。頭上の半鐘から、水が一滴、空へ落ちていく。",
                "Sixty years under water, and not a strand of weed on it. From the top you see that every crack in the mud "
                "spirals in towards the well. From the bell above you, a drop of water falls up into the sky.",
            ),
            t(
                "〈登攀〉を振らせる。失敗しても登れるが、1点のダメージ。",
                "Call for Climb. A failure still gets there, for 1 damage.",
            ),
            start="open",
            outcome=(Shock(whom=PARTY, loss="0/1"),),
        ),
        Scene(
            "storehouse",
            t("志乃の蔵", "Shino’s storehouse"),
            t(
                "棚という棚に、一升瓶が並んでいる。中身は雨水で、一本ごとに日付がある。六十年ぶん。「踏み倒したのが、ずっと気になっててねえ。少しずつ貯めたんだが、もう運ぶ足がない」",
                "Every shelf is lined with sake bottles full of rainwater, each one dated. Sixty years of them. "
                "“It never sat right with me, not paying. I put a little by. But I haven’t the legs to carry it now.”",
            ),
            t(
                "志乃は澪の祖母を逃がした張本人。訊かれれば認める。",
                "It was Shino who let Mio’s grandmother escape. She admits it if asked.",
            ),
            outcome=(Gain(name=t("六十年ぶんの雨水", "Sixty years of rainwater")),),
        ),
        Scene(
            "collectors",
            t("取り立て", "The collectors"),
            t(
                "割れた泥の下から、紙のように乾いた人の形がふたつ起き上がる。古い野良着。手には空の柄杓。それはあなたの喉元へ、丁寧に柄杓を差し出す。",
                "Two figures, dry as paper, sit up out of the broken mud. They wear old field clothes and carry empty "
                "ladles. Very politely, one holds its ladle to your throat.",
            ),
            t(
                "かつて返済にされた村人たち。柄杓に水を注いでやれば、一礼して崩れる。戦うなら、1体倒れたところで残りも崩れる。",
                "They are past repayments. Fill a ladle, and its bearer bows and crumbles. In a fight, when one falls so does the other.",
            ),
            opening=(Shock(whom=PARTY, loss="0/1D4"),),
            foes=(_dry_one(t), _dry_one(t)),
        ),
    )


def _dry_one(t: Words) -> QuickEnemy:
    return QuickEnemy(
        t("乾いた村人", "Dry villager"), hp=7, dexterity=7, chance=35, dodge=0, damage="1D4", unflinching=True
    )


def _village(t: Words) -> Phase:
    return Phase(
        "village",
        t("干上がった村", "The dry village"),
        4,
        t("半日", "Half a day"),
        t(
            "八十日、雨が降らない。水無瀬ダムは底を見せ、六十年前に沈んだ村が姿を現した。調査に入った民俗学者の雨宮澪が消えて三日。最後の留守番電話は、ひとことだけだった。「返さなきゃいけないみたい」",
            "It has not rained for eighty days. Minase Reservoir has run dry, baring a village drowned sixty years ago. "
            "Mio Amamiya, a folklorist, went to study it and has been missing for three days. Her last voicemail "
            "is one sentence: “It seems I have to give it back.”",
        ),
        modifiers=(
            Modifier(10, "local", category=t("聞き込み", "Talk"), name=t("土地の言葉", "The local accent")),
        ),
        items=_village_items(t),
        scenes=_village_scenes(t),
    )


def _night(t: Words) -> Phase:
    lore = t("伝承", "Lore")
    items = (
        Item(
            "well",
            t("井戸の底の声", "The voice in the well"),
            ("聞き耳", "心理学"),
            t("現場", "Site"),
            modifiers=(Modifier(20, "friend", name=t("聞き慣れた声", "A voice you know")),),
            content=t(
                "澪だ。生きている。かすれた声で、数を逆さに数えている。その合間に、ずっと下のほうで、湖ほどもある何かが息を継ぐ。怒ってはいない。ただ、待っている。",
                "It is Mio, alive, hoarsely counting backwards. Between the numbers, far below her, something the size "
                "of a lake draws breath. It is not angry. It is only waiting.",
            ),
            trap=(Shock(loss="1/1D6"),),
            trigger=(Reveal(item="rope"),),
        ),
        Item(
            "terms",
            t("井戸枠に刻まれた証文", "The deed carved on the well"),
            ("オカルト", "法律", "図書館", "知識"),
            lore,
            rank=2,
            content=t(
                "「水三斗、村の者の手より返すべし」。人で返せとは、どこにも書いていない。日照りの村には、ほかに水がなかっただけなのだ。水を注ぎ、澪の手で半鐘を三度打てば、借りは消える。",
                "“One cask of water, to be returned by a hand of the village.” Nowhere does it ask for a life. In a drought, "
                "they simply had no other water. Pour it in, have Mio strike the bell three times, and the debt is paid.",
            ),
            bonus=(Condition(whom=PARTY, name=t("確信", "Certain"), amount=10),),
            penalty=(Shock(whom=PARTY, loss="0/1D3"),),
        ),
        Item(
            "rope",
            t("釣瓶を直す", "Mend the windlass"),
            ("機械修理", "登攀", "アイデア"),
            t("現場", "Site"),
            tries=2,
            content=t(
                "滑車が回る。引き上げた澪は驚くほど軽いが、目を開けて言う。「……来ないでって、書いたのに」",
                "The pulley turns. Mio comes up frighteningly light, but she opens her eyes. “I did write ‘don’t come’.”",
            ),
            bonus=(
                Note(text=t("澪は最後のシーンを地上で迎える。", "Mio is above ground for the last scene.")),
            ),
            hidden=True,
            after_round=1,
        ),
    )
    scenes = (
        Scene(
            "dusk",
            t("逆さの雨", "Rain, rising"),
            t(
                "日が落ちると、雨が降りはじめる。地面から、空へ。草の露も、水筒の中身も、あなたの汗も。井戸の真上にだけ、星のない丸い闇がある。",
                "At sunset it begins to rain, from the ground to the sky: the dew, the water in your flask, your own sweat. "
                "Directly above the well hangs a circle with no stars in it.",
            ),
            start="due",
            opening=(Shock(whom=PARTY, loss="0/1"),),
        ),
        Scene(
            "due",
            t("午前二時", "Two in the morning"),
            t(
                "音が止む。井戸の縁から、透きとおった長いものが立ち上がり、あなたがたをひとりずつ覗きこむ。それから、柄杓をひとつ差し出す。期日だ。何で返す？",
                "Every sound stops. Something long and clear rises over the lip of the well and looks into each of you "
                "in turn. Then it holds out a ladle. The debt is due. How will you pay?",
            ),
            t(
                "水を注ぎ、澪が三度打てば完済。雨が降り、正気度を1D10回復。蔵の雨水がなければ、全員の体から払える（各1D6ダメージ）。澪が井戸の中なら、先に〈登攀〉で救う。二度だけ打てば六十年の猶予で、渇きは次の世代へ。何もしなければ澪は取られ、正気度ロール1D3/1D10。",
                "Water poured and three strokes by Mio settle the debt: it rains, and everyone regains 1D10 SAN. Without Shino’s "
                "rainwater, the party can pay from their own bodies (1D6 damage each). If Mio is still down the well, someone "
                "must Climb for her first. Two strokes buy sixty years, and leave the thirst to the next generation. "
                "If they do nothing, Mio is taken: a SAN check of 1D3/1D10.",
            ),
            after_round=2,
            forced=True,
            opening=(Shock(whom=PARTY, loss="1/1D8"),),
        ),
    )
    intro = t(
        "期日は今夜の二時。あなたがたは灯りを手に、村の中央の井戸へ向かう。",
        "The debt falls due at two tonight. You take your lamps and walk out to the well.",
    )
    return Phase(
        "night",
        t("返し雨の夜", "The night of repayment"),
        2,
        t("3時間", "Three hours"),
        intro,
        items=items,
        scenes=scenes,
    )


def scenario(language: Language) -> Scenario:
    def t(ja: str, en: str) -> str:
        return ja if language == "ja" else en

    notes = t(
        "探索者3〜5人、2時間ほど。水無瀬村は井戸の底のものから雨を借り、六十年ごとに村人ひとりで返してきた。前回は村をダムに沈めて逃げたため、利息として湖が飲まれ、逃げた娘の孫である澪が呼ばれた。だが証文が求めているのは水だけで、命ではない。",
        "For three to five investigators; about two hours. Minase borrowed its rain from the thing in its well, and every "
        "sixty years repaid it with a villager. Last time they drowned the village and fled, so the lake has been drunk "
        "as interest, and Mio, granddaughter of the girl who escaped, has been called in. But the deed asks only for water.",
    )
    slots = (
        Slot("friend", t("澪の旧友", "Mio’s old friend")),
        Slot("local", t("この土地の出身者", "Born in these hills")),
    )
    return Scenario(t("借り雨", "The Borrowed Rain"), notes, slots, (_village(t), _night(t)))


def with_scenario(state: State, language: Language) -> State:
    """The sample, with its slots filled from the head of the party."""
    made = scenario(language)
    cast = tuple(Casting(slot.id, pc.id) for slot, pc in zip(made.slots, state.pcs, strict=False))
    return replace(state, session=Session(made, cast))
