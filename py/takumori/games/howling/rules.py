"""The rules page."""

from takumori.base.text import Text
from takumori.content.rulebook import Rule, Rulebook, RuleChapter
from takumori.games.howling.belongings import RANGES, TIMINGS
from takumori.games.howling.character import ABILITIES, LINES, T

# fmt: off


def _rule(rule_id: str, *texts: tuple[str, str]) -> Rule:
    """The rule, and then its rulings."""
    text, *rulings = (Text(*each) for each in texts)
    return Rule(rule_id, text, tuple(rulings))


_CHECKS = (
    _rule(
        "H1",
        (
            "肉体・感覚・理知・魅力のどれかと同じ個数のd6を振り、4〜6の目を数えます。その個数（達成値）を難易度と比べます。",
            "Throw as many d6 as Body, Sense, Intellect or Charm, and count those that show 4 to 6. Compare these successes with the difficulty.",
        ),
        (
            "ダイスが0個以下なら達成値は0です。状態の修正は、命中と回避を含むすべての判定のダイスに加えます。",
            "No dice give no successes. A status’s modifier adds dice to every check, attacks and dodges included.",
        ),
    ),
    _rule(
        "H2",
        (
            "場面に合う絆があれば、そのレベルの分だけダイスが増えます。戦闘中は使えません。",
            "A bond that fits adds its level in dice, except in combat.",
        ),
        ("1回の判定に使える絆は1つで、使っても減りません。", "A check takes one bond, which is not used up."),
    ),
    _rule(
        "H3",
        (
            "共鳴率は理知＋魅力＋絆です。スキルのコストはここから払い、1以上残らなければ使えません。休憩シーンに入ると全快し、ほかでは戻りません。",
            "Resonance is Intellect + Charm + bonds. Skills are paid for from it, and at least 1 must be left. "
            "A rest scene refills it, and nothing else does.",
        ),
        (
            "絆はレベルの合計で数えます。コスト0のスキルはいつでも使えます。",
            "Bonds count as the sum of their levels. A skill that costs nothing is never barred.",
        ),
        ("休憩シーンはHPを回復しません。", "A rest scene does not restore HP."),
    ),
    _rule(
        "H4",
        (
            "セッションはシーンの連なりで、区切るのはGMです。戦闘も1つのシーンです。",
            "A session is a run of scenes, and the GM says where each ends. A fight is a scene of its own.",
        ),
        (
            "「シーン終了まで」の効果は、戦闘が始まるときにも終わるときにも消えます。",
            "What lasts for a scene ends both when a fight starts and when it ends.",
        ),
    ),
)

_ROUNDS = (
    _rule(
        "H5",
        ("戦闘の初めに、行動値の低い順に前衛か後衛かを宣言します。", "To begin, everyone picks the front or the rear, slowest first."),
        (
            "順番は行動値で決めます。宣言を省いた者と途中参加の者は、シートの「いつもの位置」に立ちます。",
            "Slowest means lowest initiative (行動値). Anyone who skips this, or joins later, takes the usual place on their sheet.",
        ),
    ),
    _rule(
        "H6",
        (
            "戦場は味方後衛・前衛・敵後衛の3エリアで、前衛には両陣営が並びます。至近は同じエリアに、シーンはどこにでも届きます。",
            "The field has three areas: each side’s rear, and one front for both. Close range stays within an area; scene range reaches anywhere.",
        ),
        ("エネミー以外のNPCは味方の陣営です。", "NPCs other than enemies are on the PCs’ side."),
    ),
    _rule(
        "H7",
        (
            "前衛に立っている者がいなくなった陣営は、後衛が全員前に出ます。",
            "When a side has nobody on their feet in front, its whole rear comes forward.",
        ),
        (
            "宣言・移動・戦闘不能・離脱のすぐあとに行います。倒れている後衛も前に出ます。",
            "This happens straight after the declarations, a move, a fall or a withdrawal. Those who lie in the rear come too.",
        ),
    ),
    _rule(
        "H8",
        (
            "ラウンドはセットアップで始まり、未行動の者がいるあいだイニシアチブとメインプロセスを繰り返し、クリンナップで終わります。",
            "A round opens with setup, alternates initiative steps and main processes while anyone is ready, and closes with cleanup.",
        ),
        ("クリンナップの直前にも、イニシアチブが1回あります。", "One last initiative step comes before cleanup."),
    ),
    _rule("H9", ("セットアップで、立っている全員が未行動に戻ります。", "At setup, everyone on their feet is ready again.")),
    _rule(
        "H10",
        (
            "セ"
            "ットアップ、イニシアチブ、ダメージロール、クリンナップでは、その都度1人1つ、そのタイミングのスキルを使えます。行動値の高い者が先です。",
            "Each setup, initiative step, damage roll and cleanup lets everyone use one skill of that timing, from the highest initiative down.",
        ),
        (
            "誰かがスキルを使うと、それより先の順番の者は見送ったことになります。使える者がいなければ止まらずに進みます。",
            "When someone uses a skill, those before them have passed. If nobody has one to use, play does not stop.",
        ),
        (
            "ダメージロールのスキルは、2D6を見てから使います。追加ダメージは味方の攻撃に、追加の防御は味方が受ける攻撃に使えます。",
            "Damage-roll skills come after the 2d6 are seen. Extra damage serves one’s own side’s attacks, and extra defence one’s own side.",
        ),
    ),
    _rule(
        "H11",
        (
            "手番は、未行動のうち行動値が最も高い者です。同じならPCが先で、PCどうしは相談して決めます。",
            "The turn goes to the highest initiative among those who are ready. In a tie PCs come first, in the order that they choose.",
        ),
        ("NPCどうしの順はGMが決めます。", "The GM orders tied NPCs."),
    ),
    _rule(
        "H12",
        ("自分より行動値の低いキャラクターがいれば、待機して手番を譲れます。", "If someone is slower, a character may wait and let the next one go."),
        (
            "譲る相手は、未行動でなければなりません。誰かが行動を終えると、待機した者にまた手番が回ります。マイナーのあとは待機できません。",
            "The slower one must be ready. Once someone has acted, the turn is offered again. Nobody waits after a minor action.",
        ),
    ),
    _rule(
        "H13",
        (
            "手番ではマイナー、メジャーの順に1回ずつ行動でき、省いてもかまいません。どちらでも、そのタイミングのスキルや携行品、移動、装備の変更、"
            "GMが認めたことを選べます。武器攻撃と、2つ以上の装備の変更はメジャーだけです。",
            "A turn is a minor action and then a major, and either can be left out. Each can be a skill or an item of its timing, a move, "
            "a change of equipment, or what the GM allows. Only a major can attack with a weapon, or change more than one piece.",
        ),
        (
            "1つ外して1つ着ける持ち替えは、1つの変更と数えます。装備できる数はアプリでは制限しません。",
            "Swapping one piece for another is one change. The app sets no limit on what can be equipped.",
        ),
    ),
)

_ATTACKS = (
    _rule(
        "H14",
        (
            "近接武器は肉体＋命中補正で至近に、射撃武器は感覚＋命中補正でシーンに届きます。魔術は理知で判定します。",
            "A melee weapon rolls Body + accuracy at close range, and a shooting weapon Sense + accuracy at scene range. Magic rolls Intellect.",
        ),
        (
            "魔術の射程はスキルのもの（初期値はシーン）、武器を使うスキルの射程は武器のものです。",
            "Magic has its skill’s range, by default the scene. A skill that uses a weapon has the weapon’s.",
        ),
        (
            "命中補正と攻撃力は、使う武器と、武器以外の装備品の合計です。近接武器がなければ、補正なしの素手で攻撃できます。",
            "Accuracy and power are those of the weapon used plus whatever is worn. With no melee weapon, bare hands attack with neither.",
        ),
        (
            "対象が複数でも判定は1回です。回避とダメージロールは対象ごとに行います。",
            "An attack on several is rolled once. Each target has a dodge and a damage roll of their own.",
        ),
    ),
    _rule(
        "H15",
        (
            "狙われた側は肉体＋回避補正で回避し、リアクションのスキルを1つ使えます。回避の達成値のほうが多ければ、攻撃は外れます。",
            "The target dodges with Body + evasion, and may use one reaction skill. If the dodge has more successes, the attack misses.",
        ),
        ("スキルは、命中の出目を見てから、回避を振る前に選びます。", "The skill is chosen after the attack is rolled, and before the dodge is."),
    ),
    _rule(
        "H16",
        (
            "ダメージは、命中判定で1〜3だったダイスの個数＋攻撃力−防御＋2D6です。魔術では攻撃力も防御も数えません。",
            "Damage is the number of the attack’s dice that showed 1 to 3, plus power, less defence, plus 2d6. "
            "Magic counts neither power nor defence.",
        ),
        ("合計がマイナスなら0です。", "A negative sum is 0."),
        (
            "スキルの追加ダメージは魔術にも加わります。追加の防御が魔術に効くのは、そう指定したときだけです。",
            "A skill’s extra damage adds to magic too. Its extra defence stops magic only if it is marked so.",
        ),
    ),
    _rule(
        "H17",
        (
            "HPは0で止まり、戦闘不能になります。行動済みとして扱い、何もできません。そこへ1点以上のダメージを受けると死亡し、ゲームから外れます。",
            "HP goes no lower than 0, where a character is down: they count as having acted, and can do nothing. "
            "Any further damage kills them, and they leave the game.",
        ),
        (
            "回避もできないので、攻撃は必ず当たります。HPが回復すれば立ち上がり、次のラウンドから行動します。",
            "They cannot dodge, so every attack hits. Healing gets them up, to act from the next round.",
        ),
    ),
    _rule(
        "H18",
        ("戦う気のある者が戦えなくなったら、戦闘は終わりです。", "A fight is over once those who want to fight no longer can."),
        (
            "どちらかの陣営が全員、戦闘不能か離脱になった時点で終わります。行動のたびに確かめます。離脱は手番に宣言できます。"
            "伏せている者が立っているあいだは続きます。",
            "It ends when all of one side are down or have withdrawn, which is checked after each action. A character may withdraw on their turn. "
            "It goes on while a hidden fighter stands.",
        ),
    ),
)

_YOUR_DATA = Text(
    "HP、行動値、装備品、スキル、携行品の内容は、参照したルールに定めがないため、自分で入力します。数値の効果はアプリが計算し、文章の効果は卓で処理します。"
    "同じ名前の効果は重なりません。クラスとスキルの項目はゲームのwikiにならっています。サンプル卓のデータはこのアプリの創作です。",
    "The rules consulted do not define HP, initiative, equipment, skills or items, so you enter your own. The app applies their numbers, "
    "and leaves their text to the table. Effects of the same name do not stack. Classes and a skill’s headings follow the game’s wiki. "
    "The sample table’s data is made up for this app.",
)

RULES = Rulebook(
    Text(
        "『ハウリングワールド』のTRPGルール（w.atwiki.jp/howlingworld）に基づく非公式の要約です。",
        "An unofficial summary of the rules of ハウリングワールド (Howling World, w.atwiki.jp/howlingworld).",
    ),
    (
        RuleChapter(Text("判定と共鳴率", "Checks and resonance"), _CHECKS),
        RuleChapter(Text("戦闘の進行", "The course of a fight"), _ROUNDS),
        RuleChapter(Text("攻撃とダメージ", "Attacks and damage"), _ATTACKS),
        RuleChapter(Text("自分で入力するデータ", "Your own data"), note=_YOUR_DATA),
    ),
    (
        *ABILITIES.values(), Text("絆", "Bond"), T.resonance, T.initiative, T.accuracy, T.power, T.evasion, T.defence,
        *LINES.values(), *RANGES.values(), *(TIMINGS[each] for each in ("setup", "minor", "major", "reaction", "cleanup")),
        Text("未行動", "Ready"), Text("行動済み", "Acted"), Text("待機", "Wait"), Text("戦闘不能", "Down"), Text("携行品", "Item"),
    ),
)
