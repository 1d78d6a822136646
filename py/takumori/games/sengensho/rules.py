"""The rules page."""

from takumori.base.text import Text
from takumori.content.rulebook import Rule, Rulebook, RuleChapter
from takumori.games.sengensho.terms import KINDS, TRAITS

TABLES_CALL = Text(
    "戦闘の章は参照していないため、戦闘は進行の補助です。DPで振る判定と対抗判定はルールどおりですが、"
    "各行動の特性値とスキル、ダメージと軽減、ガード・カバー・接近の効果、宣言の縛りと同数の順（PCが先）は卓の判断です。",
    "The combat chapter was not consulted, so a fight is only assisted. Checks with DP and opposed checks follow the rules. "
    "The trait and skill of each move, damage and its reduction, what guard, cover and approach do, "
    "how far a declaration binds, and ties in the order (PCs first) are the table’s call.",
)

_CHECKS = (
    Rule(
        "S1",
        Text(
            "特性値にスキルのレベルと修正値を足した数が判定値で、そこに3Dを足した達成値が目標値に届けば成功です。"
            "能力やスペルの発動では、スキルの代わりにそのレベルを足します。GMは振ったあとの達成値も増減できます。",
            "A trait, a skill’s level and any modifier make the check value. Add 3D, and a total that reaches the target succeeds. "
            "To activate an ability or a spell, add its level in place of a skill’s. The GM may still change the total after the roll.",
        ),
        (
            Text(
                "持っていない専門（感知／聴覚）には、専門のない同じスキル（感知）を使います。それもなければレベル0です。",
                "A speciality that the sheet lacks (Notice/Hearing) uses the plain skill (Notice), or else level 0.",
            ),
            Text(
                "同じ名前のスキルが複数あるとき、シートからは押したものを、名前で指定されたときはいちばん高いものを使います。",
                "Of several skills with one name, the sheet rolls the one that is tapped, and whatever names it takes the highest.",
            ),
            Text(
                "霊力は発動に失敗しても払います。全額を払えないときは発動できません。",
                "Spirit is paid even if the activation fails, and whoever cannot pay it in full cannot try.",
            ),
        ),
    ),
    Rule(
        "S2",
        Text(
            "ひとつの判定に、特性値とスキルの組み合わせをいくつも用意できます。目標値と修正値は組み合わせごとに決められます。",
            "One check may come with several pairs of trait and skill to choose from, each with a target and a modifier of its own.",
        ),
    ),
    Rule(
        "S3",
        Text(
            "目標値を伏せた判定では、プレイヤーにわかるのは達成値だけです。GMは、結果に意味のないフェイクの判定を求めることも、"
            "PCの代わりに振ることも、判定そのものを隠すこともできます。",
            "Where the target is hidden, players learn only their totals. The GM may also call a fake check that decides nothing, "
            "roll for a PC, or keep a whole check secret.",
        ),
        (
            Text(
                "自動的成功と自動的失敗は出目でわかるため、目標値を伏せていても表示します。フェイクでも同じです。",
                "The dice give away an automatic result, so it is shown even where the target is hidden or fake.",
            ),
            Text(
                "「GMのみ」で求めた判定は、戦闘中でもDPを使わずに3Dで振ります。",
                "A check that is called in secret rolls 3D and takes no DP, even in a fight.",
            ),
        ),
    ),
)

_AUTOMATIC = (
    Rule(
        "S4",
        Text(
            "ちょうど3個のダイスを振ったとき、出目の合計16〜18は自動的成功、3〜5は自動的失敗です。"
            "加護を使った判定と、DPに上限のない6種の判定（S11）では起きません。",
            "On exactly three dice, 16 to 18 is an automatic success and 3 to 5 an automatic failure. "
            "Neither comes with a blessing, or on the six checks that have no DP limit (S11).",
        ),
    ),
    Rule(
        "S5",
        Text(
            "自動的成功はどんな目標値にも届き、対抗判定では自動的成功（刻符やスペルカードによるものを含む）だけが並べます。"
            "同じ効果にもう一度抵抗するときは、ふつうに数えた達成値が相手になります。",
            "An automatic success meets any target, and in an opposed check only another one, by a token or a spell card too, can tie it. "
            "Whoever resists the same effect again faces its ordinary total.",
        ),
        (
            Text(
                "達成値は、その判定でいちばん高い目標値まで上がります。伏せた目標値が漏れないよう、プレイヤーには公開の目標値までの引き上げだけを見せます。",
                "The total rises to the check’s highest target. Players see it rise to an open target only, so that a hidden one stays hidden.",
            ),
        ),
    ),
    Rule(
        "S6",
        Text(
            "発動判定が自動的成功なら、払う霊力は半分（端数は切り上げ）です。",
            "An activation that succeeds automatically costs half its spirit, rounded up.",
        ),
        (
            Text(
                "あとから加護を使って自動的成功でなくなったら、残りの霊力も払います。",
                "If a blessing then ends the automatic success, the rest is paid too.",
            ),
        ),
    ),
    Rule(
        "S7",
        Text(
            "自動的失敗の達成値は0で、加護も使えません。",
            "An automatic failure totals 0, and takes no blessing.",
        ),
        (
            Text(
                "先に出目を見ます。財産やGMの修正でも0は変わりません。加護で足す数は判定の章にないため、入力してください。",
                "The dice are read first, and neither money nor an adjustment changes the 0. "
                "The chapter does not say what a blessing adds, so you enter it.",
            ),
        ),
    ),
)

_OPTIONS = (
    Rule(
        "S8",
        Text(
            "慎重行動：戦闘の外では、ダイスを2個に減らせます。自動的失敗がなくなり、6のゾロ目が自動的成功になります（加護を使うと消えます）。GMは禁止できます。",
            "Acting carefully: outside a fight you may roll two dice. There is no automatic failure, and a double 6 succeeds "
            "automatically unless blessed. The GM may forbid it.",
        ),
    ),
    Rule(
        "S9",
        Text(
            "時間をかける：3倍ほどの時間を使い、ダイスの代わりに15を足します。急いでおらず、やり直しもきくとGMが認めた場面だけで、スペルには使えません。",
            "Taking time: spend about three times as long, and add 15 in place of dice. The GM must agree that there is no hurry "
            "and that you could try again. It is never for spells.",
        ),
        (
            Text(
                "戦闘中は、GMが判定を求めるときに認めた場合だけ使えます。対抗判定には使えません。",
                "In a fight it is open only where the GM allows it when calling the check. It is never for an opposed check.",
            ),
        ),
    ),
    Rule(
        "S10",
        Text(
            "幸運判定は、感覚と意志の好きなほうに3Dを足します。振る前に刻符を1つ使えば成功します。",
            "A luck check adds 3D to Sense or Will, as the player likes. One token, spent before rolling, makes it succeed.",
        ),
        (
            Text(
                "幸運判定は戦闘中でもDPを使いません。時間をかけることはできません。",
                "A luck check takes no DP, even in a fight, and time cannot be taken over it.",
            ),
        ),
    ),
    Rule(
        "S12",
        Text(
            "お金が役に立つとGMが認めた判定では、5円ごとに達成値が1上がります。出目を見てから払ってもかまいません。",
            "Where the GM agrees that money helps, every 5 yen adds 1 to the total. You may pay after seeing the dice.",
        ),
    ),
)

_COMBAT = (
    Rule(
        "S11",
        Text(
            "戦闘中は、払ったDPと同じ数のダイスを振ります。ショット、近接攻撃、接近、回避、ガード、カバーの6種はDPをいくつでも払え、自動的成功も自動的失敗もありません。",
            "In a fight you roll as many dice as the DP that you pay. Shot, melee attack, approach, dodge, guard and cover "
            "take any number, and have no automatic results.",
        ),
        (
            Text("そのほかの判定に払えるDPは1〜3です。", "Any other check takes 1 to 3 DP."),
            Text(
                "戦闘中の攻撃と接近には、相手か目標値が要ります。戦闘に加わっていないキャラクターは、攻撃もカバーもできず、狙われもしません。",
                "In a fight, an attack or an approach needs an opponent or a target. "
                "Whoever is outside the fight cannot attack into it, cover in it, or be attacked from it.",
            ),
        ),
    ),
    Rule(
        "S13",
        Text("対抗判定は、達成値の高い側が勝ちます。", "The higher total wins an opposed check."),
        (
            Text(
                "能動側が自動的失敗なら、受動側は振らずに勝ちます。それ以外で判定せずに受けた側は負けます。",
                "If the active side fails automatically, the passive side wins without a roll. Otherwise a side that does not roll loses.",
            ),
        ),
    ),
)

_SHEET = Text(
    "次の数は判定の章になく、1.3より古いと思われる英訳から取った目安です。シートで上書きできます。"
    "HPは耐久×4＋10、霊力は意志×4、最大DPは身体＋耐久＋意志＋10、DP回復量は知性と感覚の合計÷3（切り上げ、最低2）、最初の刻符は2つ。"
    "スキル、能力、スペルの一覧は収録していません。",
    "These numbers are not in the chapter on checks. They are suggestions from a translation that seems older than 1.3, "
    "and the sheet can overwrite them. HP is Endurance × 4 + 10, and spirit is Will × 4. Maximum DP is Body + Endurance + Will + 10. "
    "DP recovery is a third of Intellect + Sense, rounded up, and at least 2. A PC starts with two tokens. "
    "No list of skills, abilities or spells is included.",
)
_ROUNDS = Text(
    "ここも判定の章の外（ゲームのwikiと古い英訳）によります。DPは満タンで戦闘に入り、ラウンドが変わるたびに回復します。"
    "ダメージを振るのにDPは要りません。各ラウンドの初めにDPを宣言し、多い順に行動します。",
    "This too is from outside the chapter: the game’s wiki, and the older translation. DP is full as a fight starts, and recovers "
    "as each round turns. Damage takes no DP. Everyone declares DP at the start of a round, and the highest acts first.",
)

_GLOSSARY = (
    Text("特性値", "trait"),
    *TRAITS.values(),
    Text("判定値", "check value"),
    Text("達成値", "total"),
    Text("目標値", "target"),
    Text("自動的成功", "automatic success"),
    Text("自動的失敗", "automatic failure"),
    Text("慎重行動", "acting carefully"),
    Text("時間をかける", "taking time"),
    Text("加護", "blessing"),
    Text("刻符", "token"),
    Text("霊力", "spirit"),
    Text("財産", "money"),
    Text("DP（ダイスプール）", "DP (dice pool)"),
    Text("能動側・受動側", "active and passive side"),
    *(name for kind, name in KINDS.items() if kind != "other"),
)

RULES = Rulebook(
    Text(
        "『千幻抄』1.3（wikiwiki.jp/sengensyou）の判定の章を、卓守の言葉でまとめたものです。卓守は非公式で、作者とは関係がありません。",
        "The chapter on checks of 千幻抄 1.3 (wikiwiki.jp/sengensyou), in Takumori’s own words. "
        "Takumori is unofficial, and has no tie to the game’s authors.",
    ),
    (
        RuleChapter(Text("判定", "Checks"), _CHECKS),
        RuleChapter(Text("自動的成功と自動的失敗", "Automatic results"), _AUTOMATIC),
        RuleChapter(Text("判定のオプション", "Options"), _OPTIONS),
        RuleChapter(Text("戦闘中の判定と対抗判定", "Checks in a fight, and opposed checks"), _COMBAT),
        RuleChapter(Text("キャラクターシート", "The character sheet"), note=_SHEET),
        RuleChapter(Text("戦闘の進み方", "How a fight goes"), note=_ROUNDS),
        RuleChapter(Text("卓の判断になるところ", "What is the table’s call"), note=TABLES_CALL),
    ),
    _GLOSSARY,
)
