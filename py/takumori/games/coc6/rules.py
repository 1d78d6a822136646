"""The rules page."""

from takumori.base.text import Text
from takumori.content.rulebook import Rule, Rulebook, RuleChapter
from takumori.games.coc6.sheet.skills import BASE_SKILLS, DODGE, OWN_LANGUAGE
from takumori.systems.investigation import rules as phase

TABLES_CALL = Text(
    "回避や受け流しができるか、貫通するか、1ラウンドの攻撃回数、火器の先制は卓の判断です。アプリは制限しません。",
    "Whether a blow can be dodged or parried, whether it impales, attacks a round and a firearm’s first shot "
    "are the table’s call. The app does not limit them.",
)
_FORMULAS = {DODGE: "DEX×2", OWN_LANGUAGE: "EDU×5"}
_BASES = [(skill.label, _FORMULAS.get(name, skill.base)) for name, skill in BASE_SKILLS.items()]

_BASE_GAME = (
    Rule(
        "I16",
        Text(
            "1D100が成功率以下なら成功で、100は必ず失敗です。成功率の5分の1（切り捨て、最低1）以下の成功はスペシャルです。"
            "抵抗ロールの成功率は50＋（能動側−受動側）×5で、100以上と0以下では振りません。",
            "1D100 at or under the chance succeeds, and 100 never does. A success within a fifth of the chance "
            "(rounded down, at least 1) is a special. A resistance roll’s chance is 50 + 5 × (active − passive); "
            "at 100 or more, or 0 or less, nothing is rolled.",
        ),
        (
            Text(
                "状態の修正は技能・能力値・武器のロールに加わり、SANチェック、ショックロール、抵抗ロールには加わりません。",
                "A status’s modifier adds to skill, characteristic and weapon rolls, and not to SAN, shock or resistance rolls.",
            ),
        ),
    ),
    Rule(
        "I17",
        Text(
            "STR・CON・POW・DEX・APPは3D6、SIZとINTは2D6+6、EDUは3D6+3です。HPはCONとSIZの平均（切り上げ）、MPはPOW、"
            "初期SANと幸運はPOW×5、アイデアはINT×5、知識はEDU×5（99まで）、最大SANは99−〈クトゥルフ神話〉です。"
            "技能には、職業でEDU×20、興味でINT×10のポイントを割り振ります。",
            "Roll 3D6 for STR, CON, POW, DEX and APP, 2D6+6 for SIZ and INT, and 3D6+3 for EDU. HP is the mean of CON "
            "and SIZ, rounded up, and MP is POW. Starting SAN and Luck are POW×5, Idea is INT×5 and Know is EDU×5, up to 99. "
            "SAN cannot pass 99 less Cthulhu Mythos. Skills share EDU×20 occupation points and INT×10 interest points.",
        ),
    ),
    Rule(
        "I18",
        Text(
            "ダメージ・ボーナスはSTR＋SIZで決まります。12以下は−1D6、16以下は−1D4、24以下はなし、32以下は+1D4、40以下は+1D6、"
            "56以下は+2D6で、そこから16ごとに1D6増えます。ダメージが負になっても回復はしません。",
            "The damage bonus follows STR + SIZ: −1D6 up to 12, −1D4 up to 16, none up to 24, +1D4 up to 32, +1D6 up "
            "to 40, +2D6 up to 56, and another 1D6 for each 16 after that. Damage below zero heals nothing.",
        ),
    ),
    Rule(
        "I19",
        Text(
            "SANチェックは1D100をSANと比べ、「成功時/失敗時」の分だけSANを失います。一度に5以上失ったら〈アイデア〉を振り、"
            "成功すると一時的狂気です。KPがリセットしてからSANの5分の1を失うと、不定の狂気です。",
            "A SAN check rolls 1D100 against SAN, and costs the loss written as success/failure. Whoever loses 5 or "
            "more at once rolls Idea, and a success is temporary insanity. Losing a fifth of SAN since the KP last "
            "reset the count is indefinite insanity.",
        ),
        (
            Text(
                "失った合計×5がリセットしたときのSAN以上なら、5分の1とします。手で減らした分も数え、回復した分は差し引きません。"
                "不定の狂気になると、そこから数え直します。技能がまだない作成中のシートに書いたSANは数えません。",
                "A fifth is reached when five times the total loss is at least the SAN at the reset. SAN lowered by "
                "hand counts, and SAN regained does not offset it. Indefinite insanity starts the count again. "
                "SAN typed on a new sheet, which has no skills yet, does not count.",
            ),
            Text(
                "続けて手で変えたSANは、最初と最後の差だけを数えます。打ち間違いを直せば、それによる不定の狂気も消えます"
                "（症状や期間を決めた後は残ります）。「回復」や「+3」のように足した分は、訂正ではなく回復です。",
                "Changes of SAN by hand, one after another, count as one, from the first number to the last. Mending "
                "a slip takes back the indefinite insanity that it caused, unless that has been given a symptom or a "
                "length. An amount that is added, by Regain or as “+3”, is a recovery and no correction.",
            ),
        ),
    ),
    Rule(
        "I20",
        Text(
            "戦闘はDEXの高い順です。一撃で現在HPの半分以上を失ったらCON×5を振り、失敗すると気絶します。HPが2以下で意識不明、"
            "0以下で瀕死です。〈応急手当〉と〈医学〉は1D3を回復します。〈精神分析〉の効果はKPが決めます。",
            "Combat goes by DEX, highest first. One wound of half the current HP or more calls for CON×5 to stay "
            "conscious. A character is unconscious at 2 HP or less, and dying at 0 or less. First Aid and Medicine "
            "heal 1D3. What Psychoanalysis does is up to the KP.",
        ),
        (
            Text(
                "DEXが同じならPCが先です。HPは負にもなります。手当てに成功すると、ショックによる気絶から覚めます。",
                "PCs win ties of DEX. HP can fall below 0. Successful treatment wakes someone whom shock knocked out.",
            ),
            TABLES_CALL,
        ),
    ),
    Rule(
        "I21",
        Text(
            "技能の初期値：" + "、".join(f"{label.ja} {base}" for label, base in _BASES) + "。",
            "Base chances: " + ", ".join(f"{label.en} {base}" for label, base in _BASES) + ".",
        ),
        (
            Text(
                "専門は、もとの技能の初期値から始まります。調査項目が専門なしで技能を指定したときは、いちばん高い専門で振ります。",
                "A speciality starts from its skill’s base. Where an item names a skill with no speciality, the best one is rolled.",
            ),
            Text(
                "指定技能には「目星/2」「図書館-20」とも書けます。割った端数は切り捨て、ほかの補正はそのあとに加えます。",
                "An item may allow “Spot Hidden/2” or “Library Use-20”. Division rounds down, and other modifiers come after it.",
            ),
        ),
    ),
    Rule(
        "I22",
        Text(
            "短期の一時的狂気は1D10+4戦闘ラウンド、不定の狂気は1D6か月続きます。KPはほかの期間も入力できます。"
            "症状はKPが書くか、卓で登録したランダム表から振ります。ルールブックの表は収録していません。",
            "A short temporary insanity lasts 1D10+4 combat rounds and an indefinite one 1D6 months, unless the KP "
            "types another length. The KP writes the symptom, or rolls it on one of the group’s own random tables. "
            "The rulebook’s tables are not included.",
        ),
        (
            Text(
                "これはKP向けの補助機能で、ハウスルールの一部ではありません。残りラウンドは戦闘のラウンドが進むたびに減り、0で狂気が解けます。戦闘の外では減りません。",
                "This is assistance for the KP, and no part of the house rule. Each new round of a fight takes one "
                "off, and at 0 the insanity ends. Nothing is counted outside a fight.",
            ),
        ),
    ),
    Rule(
        "I23",
        Text(
            "成長チェックの付いた技能は、1D100がその値を超えると1D10成長します。〈クトゥルフ神話〉には付きません。チェックは、成否を問わず、どの判定からも付けられます。",
            "A ticked skill grows by 1D10 if 1D100 comes up over it. Cthulhu Mythos is never ticked. A roll offers "
            "the tick whatever its result.",
        ),
        (
            Text(
                "これはKP向けの補助機能で、ハウスルールの一部ではありません。シークレットダイスでは、結果が知られないよう自動では付きません。",
                "This is assistance for the KP, and no part of the house rule. A secret roll never ticks by itself, "
                "which would give its result away.",
            ),
        ),
    ),
    Rule(
        "I24",
        Text("貫通では、武器のダメージを2回振ります。", "An impale rolls the weapon’s damage twice."),
        (
            Text(
                "これはKP向けの補助機能で、ハウスルールの一部ではありません。KPがその一撃の式を変えたときは、式の全体を2回振ります。",
                "This is assistance for the KP, and no part of the house rule. Where the KP has changed a blow’s "
                "dice, the whole formula is rolled twice.",
            ),
        ),
    ),
    Rule(
        "I25",
        Text(
            "怪物は、データに書かれた能力値だけを持ち、攻撃はいくつでも持てます。装甲、目撃時の正気度喪失、文章のままの呪文も持てます。"
            "抵抗ロールでは、能動側にも受動側にもなれます。",
            "A monster has whichever characteristics its stat block gives, any number of attacks, armour, a SAN loss "
            "on sight, and spells as text. It can be either side of a resistance roll.",
        ),
        (
            Text(
                "これはKP向けの補助機能で、ハウスルールの一部ではありません。持たない能力値は0とし、CONのない怪物はショックを受けません。",
                "This is assistance for the KP, and no part of the house rule. A characteristic that it lacks is 0, "
                "and a monster with no CON feels no shock.",
            ),
            Text(
                "敵NPCの強化は、卓にいる個体にも、あとから登場する個体にも1回ずつ掛かります。プレイヤーには、強化されたことだけを伝えます。",
                "A strengthening falls once on each copy of an NPC, at the table or yet to come. Players are told "
                "only that an enemy has grown stronger.",
            ),
        ),
    ),
)

RULES = Rulebook(
    Text(
        "「調査フェイズ」は、クトゥルフ神話TRPG（第6版）のために有志が公開したハウスルールです。クトゥルフ神話TRPGの権利は"
        "Chaosium社と各権利者にあります。卓守は非公式で、遊ぶにはルールブックが必要です。",
        "The investigation phase (調査フェイズ) is a fan’s house rule for Call of Cthulhu, 6th edition, which belongs "
        "to Chaosium and its other rights holders. Takumori is unofficial, and you need the rulebook to play.",
    ),
    (
        *phase.CHAPTERS,
        RuleChapter(
            Text("第6版の基本", "The 6th edition’s base"),
            _BASE_GAME,
            Text(
                "この章は公開ツールとプレイヤーのまとめによるもので、ルールブックとは照合していません。計算した値はすべて上書きできます。"
                "こぶしとキックのダメージ、貫通（ダメージを2回振る）、成長判定（1D100が技能を超えたら+1D10）も、広く行われているやり方を候補として入れたものです。",
                "This chapter comes from public tools and players’ summaries, and was not checked against the rulebook. "
                "Every derived value can be overwritten. Fist and kick damage, impales (damage rolled twice) and growth "
                "rolls (+1D10 when 1D100 beats the skill) are likewise common practice, offered as suggestions.",
            ),
        ),
    ),
    (
        Text("探索者", "Investigator"),
        Text("キーパー（KP）", "Keeper (KP)"),
        Text("能力値", "Characteristic"),
        Text("正気度（SAN）", "Sanity (SAN)"),
        Text("ダメージ・ボーナス（DB）", "Damage bonus (DB)"),
        Text("抵抗ロール", "Resistance roll"),
        Text("貫通", "Impale"),
        Text("成長チェック", "Growth tick"),
        *phase.GLOSSARY,
    ),
)
