"""A game's rules, with their rulings, and the table's settings beside the rules that they switch."""

from typing import Any

from takumori.base.text import Text
from takumori.content.rulebook import Rule, rulebook_of, settings_of
from takumori.engine.registry import NAMES, manifest_of
from takumori_ui.context import UI, href
from takumori_ui.markup import Node, dd, div, dl, dt, p, span
from takumori_ui.page import Page
from takumori_ui.widgets.basics import badge, callout, card, hint, link
from takumori_ui.widgets.forms import editor


def page(ui: UI[Any]) -> Page:
    game_id = ui.route[0] if ui.route and ui.route[0] in NAMES else ui.game.id
    if not game_id:
        games = [
            link(ui.say(name), href("rules", key), icon="book-open", look="row")
            for key, name in NAMES.items()
        ]
        return Page(ui.t("ルール", "Rules"), card("", div(".list")[games]))
    book = rulebook_of(game_id)
    settings = ui.state.settings if game_id == ui.game.id else manifest_of(game_id).settings()
    chapters = [
        card(
            ui.say(chapter.title),
            [_rule(ui, rule, settings, editable=ui.gm and game_id == ui.game.id) for rule in chapter.rules],
            chapter.note and callout(ui.say(chapter.note)),
        )
        for chapter in book.chapters
    ]
    glossary = dl(".glossary")[[[dt(lang="ja")[term.ja], dd(lang="en")[term.en]] for term in book.glossary]]
    body = div(".narrow.stack")[hint(ui.say(book.credit)), chapters, card(ui.t("用語", "Glossary"), glossary)]
    return Page(ui.say(NAMES[game_id]), body, back=href("rules"))


def _rule(ui: UI[Any], rule: Rule, settings: object, *, editable: bool) -> Node:
    def aside(mark: str, text: Text | str) -> Node:
        return p(".hint")[badge(mark), " ", ui.say(text)]

    switches = [
        editor(ui, "settings").field(name)
        if editable
        else aside(
            ui.t("設定", "Setting"), f"{ui.say(spec.label)}: {ui.say(spec.show(getattr(settings, name)))}"
        )
        for name, spec in settings_of(rule, type(settings))
    ]
    rulings = [aside(ui.t("裁定", "Ruling"), ruling) for ruling in rule.rulings]
    return div(".rule")[span(".rule-id")[rule.id], div(".stack")[p[ui.say(rule.text)], rulings, switches]]
