"""A paper as its holder reads it. The GM is shown the same before handing it over."""

from typing import Any

from takumori.scenario.book_rules import Paper
from takumori.scenario.excerpts import is_own_title
from takumori_ui.context import UI
from takumori_ui.markup import Node, article, div, h3, span
from takumori_ui.widgets.basics import prose
from takumori_ui.widgets.pictures import illustration


def paper_view(ui: UI[Any], paper: Paper, *, titled: bool = True) -> Node:
    secret = (
        bool(paper.secret)
        and div(".book-side.secret")[span(".hint")[ui.t("秘密", "Secret")], prose(ui.say(paper.secret))]
    )
    return article(".book-paper")[
        titled and not is_own_title(ui.say(paper.title), ui.say(paper.text)) and h3[ui.say(paper.title)],
        illustration(ui, paper.picture, paper.title),
        prose(ui.say(paper.text)),
        secret,
    ]
