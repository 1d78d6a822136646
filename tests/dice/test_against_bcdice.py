"""Generated commands, rolled by the real bcdice-js and then by us with the same faces."""

import json
import os
import re
import subprocess
from pathlib import Path
from random import Random

import takumori
from takumori_site.tools import node_modules

HERE = Path(__file__).parent
COMMANDS = int(os.environ.get("TAKUMORI_COMMANDS", 2800))

# Each <name> is replaced by one of its spellings.
GRAMMAR = {
    "line": ["<s><common><label>"] * 6 + ["<s><x><few> <s><common><label>"],
    "s": ["", "", "", "S", "s"],
    "x": ["x", "rep", "repeat", "X"],
    "label": ["", "", " 攻撃", "　【目星】", " to hit", " (5%)"],
    "common": ["<sum><goal>"] * 5
    + ["<b><goal>", "<r>", "<u>", "<count>t<yz><sides>", "c<calc>", "c(<calc>)", "d66<order>", "<choice>"],
    "few": [*"12345"],
    "n": [*"0123456789", "10", "12", "25", "007", "100"],
    "count": ["<few>"] * 5 + ["0", "12", "(<few>+<few>)", "(<calc>)"],
    "sides": ["6", "6", "10", "4", "20", "100", "1", "66", "(<few>*2)"],
    "sum": [
        "<term>",
        "<term>",
        "<term><op><sum>",
        "<calc><op><term>",
        "<term><op><calc>",
        "<term>/<divisor>",
    ],
    "term": ["<throw>"] * 5 + ["-<term>", "+<term>", "(<sum>)"],
    "throw": ["<count>d<sides>"] * 4 + ["d<sides>", "<count>D", "<count>d<sides><keep>", "<count>d<keep>"],
    "keep": ["kh", "kl<few>", "dh<few>", "dl", "KH<count>", "max", "min"],
    "op": [*"++--*"],
    "calc": ["<n>"] * 4 + ["-<calc>", "+<n>", "(<calc>)", "<calc><op><calc>", "<calc>/<divisor>"],
    "divisor": ["<few><round>", "-<few><round>", "(<few>+<n>)<round>"],
    "round": ["", "", "u", "C", "r", "F"],
    "sign": [">=", ">=", "<=", ">", "<", "=", "<>", "==", "!=", "=>", "=<"],
    "goal": ["", "<sign><n>", "<sign><calc>", "<sign>?"],
    "b": ["<count>b<sides>", "<count>B<sides>+<b>"],
    "rs": ["<few>r6", "<few>r10", "<few>R6+<rs>"],
    "r": [
        "<rs><sign><few>",
        "<rs>[<few>]<goal>",
        "<rs>[<sign><few>]<goal>",
        "<rs><goal>@<sign><few>",
        "<rs>@<few>",
    ],
    "us": ["<few>u6", "<few>u10", "<few>U4+<us>"],
    "u": ["<us>[<n>]<mod><goal>", "<us><mod><goal>@<n>"],
    "mod": ["", "+<n>", "-<n>", "+<calc>", "-<calc>"],
    "yz": [*"yz"],
    "order": ["", *"asnd"],
    "choice": [
        "choice<take>[<items>]",
        "choice<take>(<items>)",
        "choice<take> <item> <item> <item>",
        "choice<take>[<range>]",
    ],
    "take": ["", "", "1", "2"],
    "items": ["<item>,<item>", "<item>, <items>"],
    "item": ["a", "B c", "ラーメン", "x(1)", "y[2]", "1-3", "", "Ｚ，ｚ"],
    "range": ["A-F", "c-g", "<n>-<n>"],
    "coc6": ["<s><coc><label>", "x2 <coc>", "<line>"],
    "coc": [
        "cc<B>",
        "cc<B><=<skill>",
        "cc<B><=<skill>",
        "CC<B>(<skill>)<=<skill>",
        "res<B>(<n>-<n>)",
        "CBR<B>(<skill>,<skill>)",
    ],
    "B": ["", "b"],
    "skill": ["3", "4", "25", "59", "80", "97", "99", "120", "(<few>*15)", "60+<n>", "13*<few>", "99/<few>"],
    "coc7": ["<s><seventh><label>"] * 6 + ["x<few> <seventh>", "<line>"],
    "seventh": ["cc<bonus><=<value><difficulty>"] * 4
    + ["CC<bonus>", "cbr(<value>,<value>)", "<far>", "<far>"],
    "bonus": [
        "",
        "",
        "",
        "<two>",
        "(<two>)",
        "+<few>",
        "(+<few>)",
        "-<few>",
        "(<few>-<few>)",
        "-(<few>)",
        "(<n>)",
    ],
    "two": ["-2", "-1", "0", "1", "2"],
    "value": ["<tens><digit>"] * 4
    + ["<n>", "49", "50", "99", "100", "250", "(<few>*15)", "(60+<n>)", "(99/<few>)"],
    "tens": [*"123456789"],
    "digit": [*"0123456789"],
    "difficulty": ["", "", "", *"rhecRHE"],
    "far": ["far(<value>,<value>,<jam><options>)", "FAR(<n>,<value>,<jam><options>)"],
    "jam": ["100", "100", "101", "9<digit>", "9<digit>", "-98", "<value>"],
    "options": [
        "",
        ",",
        ",<two>",
        ",<few>",
        ",<two>,<stop>",
        ",,<stop>",
        ",<two>,<stop>,<n>",
        ",,,<n>",
        ",,,",
    ],
    "stop": ["", *"rheHc"],
    "cthulhufica": ["<s><dx><label>", "x2 <dx>", "<line>"],
    "dx": [
        "<count>dx<mod><reach>",
        "<count>DX<crit><mod><reach>",
        "<count>dx<mod>@<crit><reach>",
        "<count>dx@<crit><mod><reach>",
    ],
    "crit": ["2", "5", "7", "8", "10", "11", "(10-<few>)"],
    "reach": ["", ">=<n>", ">=<calc>"],
    "sengensho": ["<s>sgs<mod><label>", "<line>"],
}
# Where we differ on purpose: C3, S7, negative numbers of dice, and the limit past which BCDice rolls nothing.
DELIBERATE = re.compile(
    r"(DX|3D6).*ファンブル|DX.* ＞ (0|-\d+)( ＞|$|\n)|\(.*-\d+[DBRU]|[KD][HL]-|\d{3,}(DX|[DB])|\(0+U"
)
# Its slips, which we do not copy: JavaScript's negative zero, and a lost letter after two spaces in a choice.
SLIPS = re.compile(r"-0\.0|choice\d* .*\s\s|実行できませんでした")


def generate(random, name):
    return re.sub(r"<(\w+)>", lambda found: generate(random, found[1]), random.choice(GRAMMAR[name]))


def difference(game, command, theirs):
    try:
        ours = takumori.roll(command, game, [face for face, _ in theirs["rands"]])
    except takumori.Error as error:
        # BCDice words some refusals as results, and rolls nothing for them.
        return str(error) if theirs["rands"] else None
    success = True if theirs["success"] else False if theirs["failure"] else None
    expected = theirs["text"], success, theirs["critical"], theirs["fumble"], theirs["secret"]
    actual = ours.text, ours.success, ours.critical, ours.fumble, ours.secret
    if game == "coc7" and "CBR" in command.upper():
        # There BCDice sets no flag but for two successes or two failures. Ours are the 6th edition's.
        actual, expected = (ours.text, ours.secret), (theirs["text"], theirs["secret"])
    return None if actual == expected else (actual, expected)


def test_generated_commands_roll_as_in_bcdice():
    random = Random(0)
    games = random.choices([None, None, "coc6", "coc7", "coc7", "cthulhufica", "sengensho"], k=COMMANDS)
    commands = [(game, generate(random, game or "line")) for game in games]
    node = ["node", HERE / "bcdice.cjs", node_modules(HERE.parent) / "bcdice"]
    answers = json.loads(subprocess.check_output(node, input=json.dumps(commands), encoding="utf-8"))
    compared = [
        (*asked, answer)
        for asked, answer in zip(commands, answers, strict=True)
        if answer and not DELIBERATE.search(answer["text"]) and not SLIPS.search(asked[1] + answer["text"])
    ]
    assert len(compared) > COMMANDS * 0.7
    assert [(case[1], found) for case in compared if (found := difference(*case))] == []
