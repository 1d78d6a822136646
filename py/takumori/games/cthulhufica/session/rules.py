"""The session's chapters of the rules page."""

from takumori.base.text import Text
from takumori.content.rulebook import Rule, RuleChapter


def _rule(rule_id: str, ja: str, en: str, *rulings: tuple[str, str]) -> Rule:
    return Rule(rule_id, Text(ja, en), tuple(Text(*ruling) for ruling in rulings))


_BEFORE = (
    _rule(
        "C8",
        "PCごとに番号とハンドアウトを決めます。ハンドアウトには目的とシナリオリンケージがあります。開始前なら、アイテムを手放して常備化Pを取り戻し、別のアイテムに替えられます。成長に使った経験点も記録します。",
        "Every PC gets a number and a handout, which gives a purpose and a scenario linkage. Before play, "
        "giving up an item returns its stock points, to spend on others. Experience spent on growth is "
        "recorded.",
    ),
    _rule(
        "C9",
        "開始時のリンケージは、C、個人、シナリオ、次の番号のPC（最後のPCはPC1）の4つです。登場している間は、増やすことも、ブレイクしていないものを書き換えることもできます。",
        "Play starts with four linkages: C, personal, scenario, and one to the next PC (from the last, to "
        "PC1). A PC who is in a scene may add more, and reword any that is unbroken.",
        (
            "セッションを始めると、シートのリンケージはこの4つに揃い、ブレイクは戻ります。その後の数に上限はありません。",
            "Beginning a session sets the sheet to these four, unbroken. After that there is no cap.",
        ),
    ),
    _rule(
        "C10",
        "Rハンドアウトは、持ち主だけが知る秘密です。GMが認めれば開示でき、本文、目的、シナリオリンケージが真のものに替わります。続いて、そのPCを主役とする回想がトリガーシーンとして入ります。",
        "A reverse handout is its owner’s secret. Once the GM allows it to be revealed, its text, purpose and "
        "scenario linkage take over, and a flashback led by that PC is inserted as a trigger scene.",
        (
            "開示すると、PC全員が知ります。ブレイク済みのシナリオリンケージは、替わったあともブレイク済みです。",
            "Every PC learns what is revealed. A scenario linkage that was broken stays broken under its true "
            "name.",
        ),
    ),
)

_PARTS = (
    _rule(
        "C11",
        "クエストパートはドラマ、トリガー、バトルの各シーンで進み、クライマックスシーンを経て、バックトラックとエンディングで終わります。キャラクターはシーンに出入りでき、GMはいつでもシーンを閉じられます。",
        "The quest part is made of drama, trigger and battle scenes. The climax scene follows, and then the "
        "backtrack and the ending. Characters come and go within a scene, and the GM may close it at any "
        "point.",
        (
            "バトルシーンとクライマックスシーンは、戦闘が終わると終わります。",
            "A battle or climax scene ends when its fight does.",
        ),
    ),
    _rule(
        "C12",
        "サイクルの数にはシナリオごとの上限があります。1サイクルに各PCが1回、ドラマシーン、バトルシーン、GMの定める行動のどれかを行います。権利は行動値の高い順に回り、パスしても失いません。全員がパスしたら、残る中で最も高いPCが行います。",
        "Each scenario limits its cycles. In a cycle every PC leads once: a drama scene, a battle scene, or "
        "an action that the GM defines. The right is offered from the highest initiative down, and passing "
        "does not lose it. If all pass, the highest of those left must lead.",
        (
            "行動値が同じならPC番号順です。シーンが1つ終わるたびに、最も高いPCから聞き直します。",
            "Ties go by PC number. After each scene the offer starts again from the highest.",
        ),
        (
            "最後のサイクルが終わると、GMにクライマックスを促します。それより早く進むことも、リミットを延ばすこともできます。",
            "After the last cycle the GM is prompted to start the climax, and may also start it sooner or "
            "raise the limit.",
        ),
    ),
    _rule(
        "C13",
        "サイクルの頭に、PCはそれぞれ2D10を振って崩壊率に足します。",
        "A cycle opens with each PC rolling 2D10 and adding it to their collapse.",
    ),
    _rule(
        "C14",
        "オープニングは第0サイクルで、リミットには含めません。2D10は振ります。各PCがドラマシーンを1回ずつ行い、そこに秘密があれば判定せずに得ます。クエストが並ぶのはそのあとです。",
        "The opening is cycle 0, which the limit does not count, though its 2D10 is rolled. Each PC has one "
        "drama scene, and gains its secret without a check. Quests come out afterwards.",
        (
            "2D10は1回だけです。オープニングの順番は自由で、PC番号順を勧めます。",
            "The 2D10 is rolled once. Openings may come in any order; PC number is suggested.",
        ),
    ),
    _rule(
        "C15",
        "シーンが終わると、PCとバースターのNPCからBSが消え、HP0なら1に戻ります。死ぬのは、アセットの効果か、とどめを刺されたときだけです。",
        "When a scene closes, PCs and burster NPCs shed their bad statuses, and go from 0 HP to 1. Only an "
        "asset or a finishing blow kills them.",
        (
            "ダイスを増やさない状態を、すべてBSとして扱います。",
            "Every status that adds no dice counts as a bad one.",
        ),
    ),
    _rule(
        "C16",
        "コラプスブースト：登場しているPCは、シーンごとに1回、1〜10個のD10を振って自分の崩壊率に足せます。",
        "Collapse boost: once in each scene, a PC who is there may add from one to ten D10 to their own "
        "collapse.",
    ),
    _rule(
        "C17",
        "ラピッドブレイク：登場しているPCがそれぞれ崩壊率を2D10上げると、その場の問題が片づき、シーンが終わります。ドラマシーンで上がるのはメインキャラクターだけです。",
        "Rapid break: for 2D10 collapse from each PC who is there, the problem at hand is solved and the "
        "scene closes. In a drama scene only the lead pays.",
        (
            "ドラマシーンなら、そのシーンの秘密か居所を得ます。トリガーアタックは有利に終わり、戦闘は終わります。",
            "A drama scene yields its secret or whereabouts, a trigger attack ends favourably, and a fight "
            "ends.",
        ),
    ),
    _rule(
        "C18",
        "どのプレイヤーも、いつでもギブアップできます。理由は聞かずに中断し、休憩と話し合いのあとで再開します。",
        "Any player can give up at any moment. Play stops with no reason asked, and resumes after a break and "
        "a talk.",
        (
            "誰が宣言したかは記録しません。中断中も、シートは編集できます。",
            "Who gave up is not recorded. Sheets can still be edited during the pause.",
        ),
    ),
    _rule(
        "C19",
        "ゲームから退場したキャラクターのアセットは、そのシーンの終わりになくなります。先に渡してあったアイテムは、持ち主が退場するか手放すか、セッションが終わるまで残ります。",
        "A character who is out of the game has no assets once that scene closes. Items handed over earlier "
        "remain until their holder leaves, drops them, or the session is over.",
        (
            "持っていたアイテムとプライズもなくなります。死亡したキャラクターは自動で退場し、GMが戻せばシートも元に戻ります。",
            "Their own items and prizes go too. The dead leave by themselves, and the GM can bring anyone "
            "back with their sheet whole.",
        ),
    ),
)

_QUESTS = (
    _rule(
        "C20",
        "クエストの解説は公開で、秘密や居所は伏せられています。GMの決めた技能と目標値の判定か、GMの決めた別の方法で開示されます。秘密から、次のクエスト、居所、プライズ、トリガーシーンにつながることがあります。",
        "A quest’s description is public, and its secret or whereabouts is hidden. A check with the GM’s "
        "skill and target opens it, or some other way that the GM names. A secret may lead on to quests, "
        "whereabouts, a prize or a trigger scene.",
        (
            "新しいクエストは全員に公開されます。ほかのPCが解いたクエストも調べられますが、プライズは最初の1人だけが得ます。",
            "A new quest is public to all. A PC may search a quest that another has solved, but only the "
            "first gains its prize.",
        ),
    ),
    _rule(
        "C21",
        "情報はキャラクターごとに持ちます。持ち主はいつでも、選んだPCやNPCに伝えられます。NPCが何を知り誰に伝えるかは、GMが決めます。",
        "Each character has their own knowledge, and can pass it at any moment to the PCs or NPCs they "
        "choose. What an NPC learns and tells is up to the GM.",
        (
            "秘密を伝えると、そこから得た居所も伝わります。NPCが知っただけでは、何も開示されません。",
            "Sharing a secret shares the whereabouts that it gives. An NPC’s knowing it unlocks nothing.",
        ),
    ),
    _rule(
        "C22",
        "プライズは、解説と秘密のあるアイテムです。手に入れたPCは、その場で秘密を知ります。双方が合意すれば渡せます。",
        "A prize is an item that has a description and a secret. Whoever gains it knows the secret straight "
        "away, and can pass it on if both sides agree.",
        ("受け取ったPCも秘密を知ります。", "The receiver learns the secret as well."),
    ),
    _rule(
        "C23",
        "バトルシーンを仕掛けるには、相手の居所が要ります。居所は知覚で9以上を出せば分かりますが、クエストでしか分からないNPCもいます。NPCは、PCの居所を自由に得ます。",
        "To start a battle scene you need the target’s whereabouts. Perception against 9 finds them, though "
        "for some NPCs only a quest will. NPCs can always find a PC.",
        (
            "NPCが仕掛けるバトルシーンは、誰の手番も使いません。",
            "A battle scene that an NPC starts uses nobody’s turn.",
        ),
    ),
)

_DRAMA = (
    _rule(
        "C24",
        "メインキャラクターがクエストを選び、セットアップ、メインキャラクターのマイナーとメジャー、クリンナップの順に進めます。どれも省けます。イニシアチブはなく、そのアセットも使えません。"
        "ほかのPCの登場とアセットには、メインキャラクターの許可が要ります。対象は効果を断れます。1ラウンドの効果はシーンの間続き、射程と移動は無視します。マイナーで解けるBSがあり、攻撃のダメージは戦闘と同じです。",
        "The lead chooses a quest. Setup comes first, then the lead’s minor and major actions, then cleanup, "
        "and any can be left out. There is no initiative process, and no use for its assets. Other PCs need "
        "the lead’s leave to enter or to use assets. A target can decline an effect. A round’s effects last "
        "the scene, and range and movement are ignored. A minor action clears some bad statuses, and an "
        "attack does damage as in a fight.",
        (
            "購入や居所の探索だけなら、クエストを選ばなくてかまいません。",
            "No quest is needed just to shop or to locate someone.",
        ),
        (
            "登場を認められたPCは、自分の画面からアセットを使えます。アセットの許可は口頭で取ります。",
            "A PC who has been let in uses assets from their own view, and asks the lead’s leave aloud.",
        ),
        (
            "ほかのPCも各タイミングに1回ずつコンボを使え、マイナーとメジャーはクリンナップの前ならいつでも使えます。どのBSがマイナーで解けるかは卓の判断です。",
            "Each other PC also has one combo of each timing, and may use a minor or major one at any point "
            "before cleanup. Which statuses a minor clears is the table’s call.",
        ),
    ),
    _rule(
        "C25",
        "メジャーアクションは、探索判定、購入判定、アイテムの譲渡、コンボのどれか1つです。探索と購入は、アセットが許さない限りメインキャラクターだけが行います。",
        "The major action is one of a search, a purchase, handing over an item, and a combo. Searching and "
        "buying are the lead’s alone, unless an asset allows another.",
        (
            "ほかのPCは、アセットを1つ以上組み合わせれば判定できます。そのアセットが本当に許すかは、卓で確かめてください。",
            "Another PC can roll if their combo holds an asset. Whether that asset really allows it is for "
            "the table to check.",
        ),
    ),
    _rule(
        "C26",
        "探索判定は、達成値が目標値に届けば成功です。財産点を払うと、1点ごとに達成値が1増えます。",
        "A search succeeds when its total reaches the target. Wealth can be paid to raise the total, point "
        "for point.",
        (
            "財産点は振ったあとに、足りない分だけ払います。ファンブルと、ダイスのない判定は救えません。",
            "Wealth is paid after the roll, and only as much as it fell short by. It cannot save a fumble or "
            "a check with no dice.",
        ),
    ),
    _rule(
        "C27",
        "購入判定は、調達で購入Pに届けばアイテムが手に入ります。社会と調達のアセットを組み合わせられます。",
        "A purchase gains the item when Procure reaches its purchase points. Assets for Social and for "
        "Procure can be combined.",
        (
            "購入したアイテムは、手放しても常備化Pになりません。",
            "A purchased item returns no stock points when it is given up.",
        ),
    ),
    _rule(
        "C28",
        "シーンの舞台は、12の候補から選ぶか、1D12で決められます。候補の文言は卓守が書いたものです。",
        "A scene’s setting can be chosen from twelve, or rolled with 1D12. Their wording is Takumori’s own.",
    ),
)

_TRIGGERS = (
    _rule(
        "C29",
        "条件が満たされると、誰の手番も使わずにトリガーシーンが入ります。トリガーアタックを除き、アセットもメインプロセスも使えません。GMは、進行中のドラマシーンの中で済ませてもかまいません。",
        "When its condition is met, a trigger scene is inserted at no cost to anyone’s turn. Outside a "
        "trigger attack it has no assets and no main process. The GM may play it within the drama scene that "
        "is under way.",
        (
            "同じトリガーシーンは1回だけ起きます。発生待ちの間は次のシーンを始められませんが、GMは見送れます。",
            "Each happens once. While one is due no other scene can begin, but the GM can drop it.",
        ),
        (
            "プライズは、そのシーンを起こしたPCが得ます。いなければメインキャラクターか、GMの選ぶPCです。",
            "A prize goes to the PC who set the scene off or, with none, to the lead or the GM’s choice.",
        ),
        (
            "バトルシーンやクライマックスシーンにも組み込めます。判定のないものは、戦闘の途中でもかまいません。",
            "It can be folded into a battle or climax scene too and, if it has no check, into the fight itself.",
        ),
    ),
    _rule(
        "C30",
        "トリガーアタックでは、GMに選ばれたPCが好きな順に、指定の技能と合うコンボで驚異判定をします。目標値の目安は、白兵・射撃・異能・対話が12、ほかは9です。"
        "誰かが成功すれば有利に、全員が失敗すれば不利に終わります。挑んだPCは、成否によらず崩壊率が2D10上がります。",
        "In a trigger attack, the PCs whom the GM picks roll in any order, with the GM’s skill and any combo "
        "that fits. The suggested target is 12 for Melee, Ranged, Power and Negotiation, and 9 for the rest. "
        "It ends favourably on any success, and unfavourably if all fail. Win or lose, each who rolls adds "
        "2D10 collapse.",
        (
            "GMは1人でも複数でも選べます。2D10は判定のあとに振ります。誰かが成功した時点で決着し、プライズはそのPCが得ます。",
            "The GM picks one PC or several. The 2D10 comes after the roll. The first success settles it, and "
            "that PC gains any prize.",
        ),
        (
            "驚異判定はメインプロセスなので、その前にマイナーアクションを行えます。残ったPCが挑まなければ、不利に終わります。",
            "The check is part of a main process, so a minor action may come first. If those who are left "
            "will not try, it ends unfavourably.",
        ),
    ),
)

CHAPTERS = (
    RuleChapter(Text("セッションの準備", "Before play"), _BEFORE),
    RuleChapter(Text("パート、サイクル、シーン", "Parts, cycles and scenes"), _PARTS),
    RuleChapter(Text("クエストと情報", "Quests and information"), _QUESTS),
    RuleChapter(Text("ドラマシーン", "Drama scenes"), _DRAMA),
    RuleChapter(Text("トリガーシーン", "Trigger scenes"), _TRIGGERS),
)
GLOSSARY = (
    Text("ハンドアウト", "handout"),
    Text("Rハンドアウト", "reverse handout"),
    Text("目的", "purpose"),
    Text("サイクル", "cycle"),
    Text("メインキャラクター", "lead"),
    Text("クエスト", "quest"),
    Text("秘密", "secret"),
    Text("居所", "whereabouts"),
    Text("プライズ", "prize"),
    Text("探索判定", "search"),
    Text("購入判定", "purchase"),
    Text("驚異判定", "a trigger attack’s check"),
    Text("コラプスブースト", "collapse boost"),
    Text("ラピッドブレイク", "rapid break"),
    Text("バックトラック", "backtrack"),
)
