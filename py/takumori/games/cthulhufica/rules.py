"""The rules page."""

from takumori.base.text import Text
from takumori.content.rulebook import Rule, Rulebook, RuleChapter
from takumori.games.cthulhufica.session import rules as session
from takumori.games.cthulhufica.sheet.terms import ABILITIES, SKILLS

TABLES_CALL = Text(
    "戦闘の章は参照していないため、戦闘は進行の補助です。命中判定と対抗判定はルールどおりですが、"
    "ダメージ式、軽減、防御・反撃・カバーリングの効果、距離と移動、同じ行動値の順（PCが先）は卓の判断です。",
    "The battle chapters were not consulted, so a fight is only assisted. Attacks and opposed checks follow the rules. "
    "Damage, its reduction, what guard, counter and cover do, range, movement and ties in initiative (PCs first) "
    "are the table’s call.",
)

_CHECKS = (
    Rule(
        "C1",
        Text(
            "能力値、崩壊率のボーナス、アセットの分を合わせた数のd10を振ります。クリティカル値に届いたダイスだけを、届くものがなくなるまで振り足します。"
            "振り足した回数の10倍に、最後の回の最大の目、技能、補正を足すと達成値です。15個、クリティカル値7、技能4なら 15DX7+4 と書きます。",
            "Throw as many d10 as the ability, the collapse bonus and the assets give. Throw again those that reach the critical value, "
            "until none does. The total is 10 for each such round, plus the last round’s best die, the skill and any modifiers. "
            "Fifteen dice with a critical value of 7 and a skill of 4 are written 15DX7+4.",
        ),
        (
            Text(
                "コンボの崩壊値は判定のあとに払います。その判定のダイスは増えません。",
                "A combo’s cost is paid after its roll, so it adds no dice to that roll.",
            ),
            Text(
                "専門技能は自分のレベルで判定します。持っていない専門には、もとの技能を使います。同じ名前の専門は、高いほうだけを使います。"
                "状態の修正はダイスの数に加えます。",
                "A speciality rolls with its own level; one that the sheet lacks uses the skill’s, and of two with "
                "one name the higher counts. A status’s modifier is in dice.",
            ),
        ),
    ),
    Rule(
        "C2",
        Text(
            "クリティカル値は10から始まり、アセットで上下します。2より小さくはならず、11以上では振り足しが起きません。",
            "The critical value starts at 10, and assets move it. It stops at 2, and at 11 or more nothing is thrown again.",
        ),
    ),
    Rule(
        "C3",
        Text(
            "達成値が目標値に届けば成功です。振るダイスが残らないときと、達成値が1に届かないときは、必ず失敗します。",
            "A total that reaches the target succeeds. With no dice to throw, or a total under 1, the check always fails.",
        ),
    ),
    Rule(
        "C4",
        Text(
            "バースターは崩壊率60%でダイスが1個増え、そこから20%ごとにもう1個増えます。400%の18個が上限です。",
            "A burster gains one die at 60% collapse and another for each 20% beyond, up to 18 dice at 400%.",
        ),
    ),
    Rule(
        "C5",
        Text(
            "下限値のあるアセットを組み合わせると、クリティカル値はそこで止まります。どのアセットにもなければ、下限値は2です。",
            "An asset’s floor stops the critical value from going lower. Where no asset in the combo has one, the floor is 2.",
        ),
    ),
    Rule(
        "C6",
        Text(
            "タイミングが同じで、使う技能かその能力値に合うアセットは、いくつでも1つのコンボにできます。"
            "メジャーのコンボに判定を行うアセットが1つもなければ、振らずに命中します。",
            "Any number of assets make one combo if they share a timing and fit the skill or its ability. "
            "A major combo hits without a roll when none of its assets has a check.",
        ),
        (
            Text(
                "ほかのタイミングでも、リアクション以外は同じように振らずに効果が出ます。自動命中には達成値がないため対抗判定はできず、ダメージ式の達成値は0です。",
                "Other timings, reactions aside, likewise take effect unrolled. An automatic hit has no total: "
                "no check can oppose it, and a damage formula reads its total as 0.",
            ),
            Text(
                "セットアップ、イニシアチブ、マイナーなどで使う、攻撃でないアセットの数値は、技能の合う次の判定に加わります（マイナーはメジャーの判定だけ）。"
                "セットアップのものは何度でも加わり、どれもラウンドかシーンの終わりに消えます。",
                "The numbers of a setup, initiative, minor or any-time asset that is no attack go to the next check that fits its skills "
                "(a minor’s, to a major only). A setup’s go to every such check. Unless it gives a length (C31), all lapse with the round.",
            ),
        ),
    ),
    Rule(
        "C7",
        Text(
            "対象はリアクションで対抗判定ができ、達成値で上回れば行動を打ち消します。判定のないアセットだけでも対抗判定は振ります。"
            "効果が食い違えばリアクション側を採ります。回避・防御・反撃・カバーリングは、攻撃にだけ使えます。",
            "A target may react with an opposed check, and cancels the action by beating its total. That check is rolled even if "
            "no asset in it has one. Where effects disagree, the reactor’s stand. Dodge, guard, counter and cover answer only attacks.",
        ),
        (
            Text(
                "防御は対抗判定をせず、シートの値だけ軽減して受けます。反撃は対抗判定で、勝てば攻撃側にダメージとBSを与えます。かばった人は、防御して代わりに受けます。",
                "A guard makes no opposed check, and takes the hit less the sheet’s guard. A counter is an opposed check that damages "
                "the attacker, and gives its bad statuses, if it wins. Whoever covers takes the hit instead, guarding.",
            ),
        ),
    ),
)

_SHEET = Text(
    "ここは第7〜11章の外からの情報で、どの値も上書きできます。肉体には白兵・回避・運転、感覚には射撃・知覚・技術、精神には異能・意思・知識、"
    "社会には対話・調達・情報があります。キャラクターは1〜3つのディストとワークスを持ちます。コンボには崩壊値があり、80%や100%で内容が変わることがあります。"
    "100%を超えたまま終えたPCはロストし、バックトラックでは入力したダイスで崩壊率を下げます。"
    "HP（肉体×2＋精神＋20）と行動値（感覚×2＋精神）は、見本1人に合うことしか確かめていません。アセットの一覧は収録していません。",
    "These facts come from outside chapters 7 to 11, and every value can be overwritten. Body has Melee, Dodge and Drive; Sense has "
    "Ranged, Perception and Craft; Mind has Power, Will and Knowledge; Social has Negotiation, Procure and Information. A character "
    "has one to three dists and a works. A combo has a collapse cost, and may change at 80% or 100%. A PC who ends above 100% is lost; "
    "backtrack lowers collapse by the dice that you enter. HP (Body×2 + Mind + 20) and initiative (Sense×2 + Mind) are known to fit "
    "only one sample character. No list of assets is included.",
)
_ROUNDS = Text(
    "1ラウンドは、セットアップ、行動値順に各自のイニシアチブとメイン（マイナー、メジャー）、クリンナップの順です。"
    "各タイミングで使えるコンボは1人1回です。イニシアチブで止まるのは、使えるアセットがPCにあるときだけです。"
    "HPが0になると手番を失います。戦闘が終わるとシーンも終わり、バースターはダイスを増やす状態以外を失って、HP0なら1に戻ります。",
    "A round is setup, then each fighter’s initiative and main process (minor, major) from the highest initiative down, then cleanup. "
    "Each fighter has one combo at each timing. Play stops for the initiative process only when a PC has an asset for it. "
    "At 0 HP a fighter takes no turns. A fight’s end is a scene’s end: bursters lose every status that does not add dice, "
    "and go from 0 HP to 1.",
)

_ASSISTED = Text(
    "ここは原文のルールではなく、自分のアセットを入力して遊ぶための補助です。",
    "These are not the game’s text. They are assistance, for playing with the assets that you enter.",
)
_EFFECTS = (
    Rule(
        "C31",
        Text(
            "アセットのタイミングには、常時とオートも選べます。対象と射程は文章として持ちます。数値は、ダイス、クリティカル値、達成値、"
            "与えるダメージ、受けるダメージ、最大HP、行動値を、1回だけ、ラウンド中、シーン中、シナリオ中、または常に変えます。",
            "An asset may also be always on, or usable at any time. Its target and range are text. Its numbers change dice, the "
            "critical value, the total, damage dealt or taken, maximum HP or initiative: for one roll, a round, a scene, a scenario or always.",
        ),
        (
            Text(
                "同じ名前の効果は重ならず、かけ直しになります。最大HPが上がるとHPも同じだけ上がり、戻るときは超えた分だけを失います。",
                "An effect of the same name is renewed, not doubled. HP rises with its maximum, and loses only the excess when that falls back.",
            ),
            Text(
                "オートの軽減はダメージを振る前に宣言し、軽減のダイスはダメージと一緒に振ります。",
                "An any-time reduction is declared before the damage is rolled, and its dice are rolled with it.",
            ),
        ),
    ),
    Rule(
        "C33",
        Text(
            "プライズとアイテムにも同じ数値を付けられます。持っている人に効き、渡せば相手に移ります。",
            "A prize or an item can have the same numbers. They count for whoever has it, and move with it.",
        ),
        (
            Text(
                "プライズの数値はほかのプレイヤーにも見えますが、名前は伏せます。",
                "Other players see a prize’s numbers, but not its name.",
            ),
        ),
    ),
)

_GLOSSARY = (
    Text("バースター", "burster"),
    Text("崩壊率", "collapse"),
    Text("崩壊値", "collapse cost"),
    Text("アセット", "asset"),
    Text("コンボ", "combo"),
    Text("達成値", "total"),
    Text("目標値", "target"),
    Text("クリティカル値（C値）", "critical value"),
    Text("下限値", "floor"),
    Text("対抗判定", "opposed check"),
    Text("防御", "guard"),
    Text("反撃", "counter"),
    Text("カバーリング", "cover"),
    Text("行動値", "initiative"),
    Text("財産点", "wealth"),
    Text("常備化P", "stock points"),
    Text("購入P", "purchase points (price)"),
    Text("リンケージ", "linkage"),
    Text("ディスト", "dist"),
    Text("ワークス", "works"),
    Text("BS（バッドステータス）", "bad status"),
    *session.GLOSSARY,
    *ABILITIES.values(),
    *SKILLS.values(),
)

_EXPERIENCE = Rule(
    "C32",
    Text(
        "経験点は、エンディングでGMが入力した点数を得ます。プリプレイで使うと、入力した点数と引き換えに、シートの能力値、技能、アセットのレベルが上がります。",
        "Experience is awarded at the ending, by a number that the GM types. Spending it in pre-play raises an "
        "ability, a skill or an asset’s level, at a cost that you type.",
    ),
    (
        Text(
            "これは補助機能で、原文のルールではありません。点数の表は収録していません。崩壊率を次へ持ち越すかどうかも、卓で決めます。",
            "This is assistance, and not the game’s text. The app has no table of awards or costs. Whether collapse "
            "carries over is the table’s call too.",
        ),
    ),
)

RULES = Rulebook(
    Text(
        "『神葬回天クトゥルフィカ』（note.com/27182818284）の第7〜11章を、卓守の言葉でまとめたものです。卓守は非公式で、作者とは関係がありません。",
        "Chapters 7 to 11 of 神葬回天クトゥルフィカ (note.com/27182818284), in Takumori’s own words. "
        "Takumori is unofficial, and has no tie to the game’s author.",
    ),
    (
        RuleChapter(Text("判定", "Checks"), _CHECKS),
        *session.CHAPTERS,
        RuleChapter(Text("セッションのあいだ", "Between sessions"), (_EXPERIENCE,)),
        RuleChapter(Text("キャラクターシート", "The character sheet"), note=_SHEET),
        RuleChapter(Text("アセットの効果（補助）", "Assets’ effects (assistance)"), _EFFECTS, _ASSISTED),
        RuleChapter(Text("戦闘の進み方", "How a fight goes"), note=_ROUNDS),
        RuleChapter(Text("卓の判断になるところ", "What is the table’s call"), note=TABLES_CALL),
    ),
    _GLOSSARY,
)
