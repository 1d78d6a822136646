"""The 調査フェイズ's chapters of the rules page."""

from takumori.base.text import Text
from takumori.content.rulebook import Rule, RuleChapter

_ROUNDS = (
    Rule(
        "I1",
        Text(
            "フェイズを始めるとき、KPは制限ラウンドと、最初から調べられる調査項目を伝えます。1ラウンドが作中のどれだけの時間かはKPが決め、途中で変えてもかまいません。",
            "A phase starts with the KP stating the round limit and the items that are open to investigation. "
            "The KP says how much game time a round stands for, and may change it along the way.",
        ),
    ),
    Rule(
        "I2",
        Text(
            "探索者のアクションは各ラウンドに1回で、順番は自由です。調査判定、調査支援、その他の行動（応急手当や精神分析など）から選びます。",
            "Investigators act once a round, in any order. The action is an investigation, a support, "
            "or something else, such as First Aid or Psychoanalysis.",
        ),
        (
            Text(
                "全員が行動かパスを済ませ、追加判定も強制のスポットシーンも残っていなければ、ラウンドが終わります。進行中のシーンがあれば、その終了を待ちます。",
                "A round ends once everyone has acted or passed, with no extra roll or forced scene left. "
                "It also waits for a scene that is under way.",
            ),
            Text(
                "意識のない探索者は行動できず、ラウンドもその探索者を待ちません。",
                "An unconscious investigator cannot act, and the round does not wait for them.",
            ),
        ),
    ),
    Rule(
        "I13",
        Text(
            "調査に成功したあとや、KPが認めたときにはドラマシーンを演じます。スポットシーンには、プレイヤーが選ぶものと強制されるものがあり、判定や戦闘も起こります。どちらのシーンも、アクションとラウンドを使いません。",
            "A drama scene is played after a success, or whenever the KP allows one. A spot scene is chosen by "
            "the players or forced on them, and may hold rolls and combat. Neither costs an action or a round.",
        ),
        (
            Text(
                "強制のスポットシーンが起きたら、それを終えるまで次のアクションには進めません。スペシャルの追加判定は、その前に振れます。",
                "Once a scene is forced, no new action is taken until it is over. A special’s extra roll may come first.",
            ),
        ),
    ),
    Rule(
        "I14",
        Text(
            "最後のラウンドが終わるか、調査項目とスポットシーンをすべて終えると、フェイズは終了します。",
            "The phase is over when its last round ends, or when no item or spot scene is left.",
        ),
        (
            Text(
                "非公開のものも数に入れます。終わるタイミングから秘密が漏れないよう、終了はいつもKPが確定し、早めに切り上げることもできます。",
                "Hidden ones count. So that the timing gives nothing away, the KP confirms every ending and may call one early.",
            ),
        ),
    ),
    Rule(
        "I15",
        Text(
            "フェイズが終わったとき、未調査の項目のペナルティが発生します。",
            "When the phase ends, every item that was never opened brings its penalty.",
        ),
        (
            Text(
                "KPが1件ずつ適用か免除かを決めます。その項目の情報内容は伏せたままです。",
                "The KP applies or waives each one, and the item’s content stays closed.",
            ),
            Text(
                "最後まで公開されなかった項目では、文章のペナルティを読めるのはKPだけです。",
                "If the item never appeared, a penalty put in words is for the KP alone to read.",
            ),
            Text(
                "調査した探索者がいないので、対象の指定がなければ全員が受けます。",
                "Since nobody opened the item, a penalty falls on the whole party unless it names someone.",
            ),
        ),
    ),
)

_ITEMS = (
    Rule(
        "I3",
        Text(
            "項目名、指定技能（どれか1つで判定）、情報カテゴリ、補正、情報ランク、制限は、誰でも読めるオープンデータです。情報内容、ボーナス、ペナルティ、トリガー、トラップは、調査に成功するまで読めないクローズデータです。",
            "Anyone may read an item’s open data: its name, allowed skills (any one will do), category, modifiers, "
            "rank and restrictions. Its content, bonus, penalty, trigger and trap are closed until it opens.",
        ),
        (
            Text(
                "カテゴリへの補正はフェイズに書き、そのカテゴリの項目すべてに掛かります。どの補正も、特定の探索者や技能に限定できます。",
                "A category’s modifier is written on the phase, and applies to every item of that category. "
                "Any modifier can be limited to one investigator or one skill.",
            ),
        ),
    ),
    Rule(
        "I4",
        Text(
            "ランクのない項目は、1回の成功でクローズデータがすべて公開されます。続けてドラマシーンを演じます。",
            "One success opens all the closed data of an item that has no rank. A drama scene follows.",
        ),
    ),
    Rule(
        "I5",
        Text(
            "スペシャルを出した探索者は、すぐに別の項目をもう1回調べられます。スペシャルが続くかぎり繰り返せ、見送ることもできます。",
            "After a special, the same investigator may at once roll on a different item, and so on for as long as "
            "the specials last. The extra roll may be declined.",
        ),
        (
            Text(
                "成功率の5分の1以下の出目は、決定的成功の設定にかかわらずスペシャルです。",
                "A roll within a fifth of the chance is a special whatever the setting for criticals.",
            ),
        ),
    ),
    Rule(
        "I6",
        Text(
            "情報ランクX（2以上）の項目を調べきるには、X回の成功が必要です。成功は全員で合算し、ラウンドをまたいで残ります。ランク2以上の項目でのスペシャルは成功2回と数え、追加判定にはなりません。",
            "An item of rank X (2 or more) takes X successes, which the party shares and keeps between rounds. "
            "At rank 2 or more, a special counts as two successes instead of giving an extra roll.",
        ),
    ),
    Rule(
        "I7",
        Text(
            "項目には、調べられる探索者、1ラウンドに挑戦できる回数、そのほか文章で書いた制限を付けられます。",
            "An item may restrict who can roll and how many tries a round it allows, or carry a restriction in words.",
        ),
        (
            Text(
                "回数は全員の合計で数え、追加判定も含めます。",
                "Tries are counted for the whole party, extra rolls included.",
            ),
        ),
    ),
    Rule(
        "I8",
        Text(
            "クローズデータが公開されると、ボーナスを得ます。ほかの判定への補正、アイテム、文章で書いた効果などです。",
            "Opening an item earns its bonus: a modifier on other rolls, an object, or something put in words.",
        ),
        (
            Text(
                "ボーナスとトラップには対象を書きます。指定がなければ、その項目を調べきった探索者です。",
                "Each bonus and trap says whom it affects; by default, whoever opened the item.",
            ),
        ),
    ),
    Rule(
        "I9",
        Text(
            "クローズデータが公開されると、トラップが発動します。SANチェック、ダメージ、次の調査判定への補正、文章で書いた効果などです。",
            "Opening an item springs its trap: a SAN check, damage, a modifier on the next investigation roll, "
            "or something put in words.",
        ),
        (
            Text(
                "スペシャルによる追加判定も「次の調査判定」に当たります。",
                "A special’s extra roll counts as the next investigation roll.",
            ),
            Text(
                "先に情報内容を読み、それからトラップを発動します。発動までは、トラップがあることもプレイヤーにはわかりません。次の行動より前に必ず発動します。",
                "The content is read first, and then the trap is sprung, always before the next action. "
                "Until then, players cannot tell that there is one.",
            ),
        ),
    ),
    Rule(
        "I10",
        Text(
            "クローズデータが公開されると、トリガーが働き、新しい項目を公開したり、スポットシーンを解放または強制したりします。",
            "Opening an item fires its trigger, which reveals items, or unlocks or forces a spot scene.",
        ),
    ),
    Rule(
        "I11",
        Text(
            "非公開の項目には、KPだけが知る公開条件（トリガー、スポットシーンの終了、ラウンドの経過）があります。プレイヤーには、項目があることもわかりません。公開後は、条件もオープンデータになります。",
            "A hidden item has a condition known only to the KP: a trigger, a spot scene played, or a round passed. "
            "Players cannot tell that it exists. Once it is revealed, the condition is open data.",
        ),
        (
            Text(
                "「nラウンド経過」は、第nラウンドが終わった時点で満たされます。",
                "“Round n has passed” is met at the end of round n.",
            ),
            Text(
                "条件が複数あればどれか1つで公開され、プレイヤーには満たされた条件だけを見せます。",
                "Of several conditions any one is enough, and players are shown only the one that was met.",
            ),
        ),
    ),
    Rule(
        "I12",
        Text(
            "調査支援では、探索者を1人（自分でも可）選び、アイデア・幸運・知識のどれかを振ります。成功すると、その探索者の次の調査判定が+20されます。支援は累積し、ラウンドをまたいで残り、その1回の判定ですべて消えます。3つの技能は、失敗した場合も含め、フェイズ中にそれぞれ1回しか使えません。",
            "To support, name an investigator (yourself, if you like) and roll Idea, Luck or Know. A success adds 20 "
            "to their next investigation roll. Supports stack and outlast the round, and that one roll spends them "
            "all. Each of the three can be tried once a phase, whether or not it succeeds.",
        ),
        (
            Text(
                "技能の回数は、支援する探索者ごとに数えます。",
                "Each supporter has their own three tries.",
            ),
            Text(
                "スペシャルの範囲は補正後の成功率で決めます。支援は追加判定に持ち越しません。",
                "The range of a special follows the modified chance. No support carries into an extra roll.",
            ),
        ),
    ),
)

CHAPTERS = (
    RuleChapter(Text("調査フェイズの進行", "The investigation phase"), _ROUNDS),
    RuleChapter(Text("調査項目と調査判定", "Items and investigation rolls"), _ITEMS),
)

GLOSSARY = (
    Text("調査フェイズ", "Investigation phase"),
    Text("制限ラウンド", "Round limit"),
    Text("調査項目", "Item"),
    Text("調査判定", "Investigation roll"),
    Text("指定技能", "Allowed skills"),
    Text("情報カテゴリ", "Category"),
    Text("情報ランク", "Rank"),
    Text("オープンデータ", "Open data"),
    Text("クローズデータ", "Closed data"),
    Text("情報内容", "Content"),
    Text("ボーナス", "Bonus"),
    Text("ペナルティ", "Penalty"),
    Text("トリガー", "Trigger"),
    Text("トラップ", "Trap"),
    Text("公開条件", "Condition"),
    Text("調査支援", "Support"),
    Text("追加判定", "Extra roll"),
    Text("ドラマシーン", "Drama scene"),
    Text("スポットシーン", "Spot scene"),
    Text("配役", "Slot"),
)
