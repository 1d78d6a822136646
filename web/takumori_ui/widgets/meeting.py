"""Two copies of a character side by side: the questions to answer, and the changes that will be taken."""

import zlib
from functools import partial
from typing import Any, NamedTuple

from takumori.base.text import Param, Text
from takumori.copies.commands import UNANSWERED
from takumori.copies.meeting import Answer, Difference, KeptSide, Meeting
from takumori.copies.wording import WordedDifference, changed_numbers, worded
from takumori_ui.campaign.common import pills
from takumori_ui.context import UI
from takumori_ui.markup import Node, b, div, h3
from takumori_ui.widgets.basics import button, hint, prose, switch
from takumori_ui.widgets.pictures import portrait

THIS_PHONE, THIS_TABLE = Text("この端末", "This device"), Text("この卓", "This table")
MERGE = Text("この内容でまとめる", "Merge them")
_JOB = "answers"
_SHORT = 40
"""Characters that fit beside a switch."""


class Review(NamedTuple):
    body: Node
    answers: tuple[Answer, ...]
    refusal: Text | None
    """While a question is open."""


def review(ui: UI[Any], game_id: str, meeting: Meeting, ours: Param, theirs: Param) -> Review:
    """`ours` and `theirs` say where each copy is from. An answer holds only for the values that it was given to."""
    chosen: dict[int, KeptSide] = ui.stage.jobs.setdefault(_JOB, {})
    rows = [(each, words := worded(each, game_id), _key(each, words)) for each in meeting.differences]
    questions = [row for row in rows if row[0].is_question]

    turned_down = ui.t(
        "前に確認されて、採用されなかった変更です。", "This change was seen there, and turned down."
    )

    def answer_all(side: KeptSide) -> None:
        chosen.update(dict.fromkeys((key for *_, key in questions), side))

    def question(difference: Difference, words: WordedDifference, key: int) -> Node:
        def option(side: KeptSide, value: Param, source: Param) -> Node:
            picked = chosen.get(key) == side
            return button(
                ui,
                value,
                partial(chosen.update, {key: side}),
                look="row",
                icon="circle-check" if picked else "circle",
                detail=source,
                pressed=picked,
                testid=f"keep-{side}",
            )

        return div(".list.question", role="group", aria_label=ui.say(words.label), data_testid="question")[
            b[ui.say(words.label)],
            meeting.is_turned_down(difference) and hint(turned_down),
            _portraits(difference),
            option("ours", words.ours, ours),
            option("theirs", words.theirs, theirs),
            difference.both and option("both", ui.t("両方残す", "Keep both"), ""),
        ]

    def change(difference: Difference, words: WordedDifference, key: int) -> Node:
        def turn(on: bool) -> None:
            chosen[key] = "theirs" if on else "ours"

        label, old, new = map(ui.say, words)
        is_short, on = len(old + new) <= _SHORT, chosen.get(key) != "ours"
        return div(data_testid="change")[
            switch(ui, label, on, turn, hint=f"{old} → {new}" if is_short else ""),
            _portraits(difference),
            not is_short and [div(".was")[prose(old)], prose(f"→ {new}")],
        ]

    sources: dict[KeptSide, Param] = {"ours": ours, "theirs": theirs}
    every = (
        len(questions) > 1
        and div(".grid.two")[
            [
                button(
                    ui,
                    ui.t("すべて{source}", "All: {source}", source=source),
                    partial(answer_all, side),
                    testid=f"all-{side}",
                )
                for side, source in sources.items()
            ]
        ]
    )
    asked = ui.t("どちらを残しますか？", "Which is to be kept?")
    changes = [change(*row) for row in rows if not row[0].is_question]
    answers = tuple(Answer(each.path, chosen[key]) for each, _, key in rows if key in chosen)
    unanswered = sum(key not in chosen for *_, key in questions)
    numbers = () if unanswered else changed_numbers(meeting, answers, game_id)
    body = div(".stack.meeting")[
        bool(questions) and [h3[asked], every, [question(*row) for row in questions]],
        changes and [h3[ui.t("{source}での変更", "Changes: {source}", source=theirs)], changes],
        bool(numbers)
        and [
            h3[ui.t("まとめたあとの数値", "The numbers afterwards")],
            div(data_testid="outcome")[pills(ui, numbers)],
        ],
        not rows and hint(ui.t("取り込む変更はありません。", "It has no changes to take.")),
    ]
    return Review(body, answers, UNANSWERED(n=unanswered) if unanswered else None)


def _portraits(difference: Difference) -> Node:
    return (
        difference.path == "picture" and div(".row")[portrait(difference.ours), portrait(difference.theirs)]
    )


def forget_answers(ui: UI[Any]) -> None:
    ui.stage.jobs.pop(_JOB, None)


def _key(difference: Difference, words: WordedDifference) -> int:
    return zlib.crc32(repr((difference.path, words)).encode(errors="replace"))
