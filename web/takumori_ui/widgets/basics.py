"""Buttons, badges, cards and gauges."""

from collections.abc import Callable, Mapping
from functools import cache
from html import escape
from typing import TYPE_CHECKING, Any, Literal, TypeAlias, TypeVar

from markupsafe import Markup

from takumori.base.errors import Error
from takumori.base.text import Param, Text
from takumori.engine.commands import Command
from takumori_ui.context import UI, Action
from takumori_ui.markup import Node, a, details, div, h2, input, label, p, section, span, summary

if TYPE_CHECKING:
    from fractions import Fraction

K = TypeVar("K")

Look: TypeAlias = Literal["plain", "primary", "quiet", "danger", "row", "chip", "tile"]
"""`row` fills a line of a `.list`, `chip` is small and round, and `tile` stacks its parts in a `.grid`."""
ColourTone: TypeAlias = Literal["plain", "accent", "good", "bad", "warn", "mad"]
_STEPS = ("minus", "plus")
"""The icons of buttons that move a number by one, and so take quick taps."""


@cache
def icon(name: str) -> Markup:
    """A Lucide icon. The site's builder finds the names that stand whole in the source."""
    return Markup(f'<svg class="icon" aria-hidden="true"><use href="#i-{escape(name)}"/></svg>')


_icon = icon


def percent(chance: "Fraction | float") -> str:
    """Never rounds a possibility to 0% or a risk to 100%."""
    whole = int(float(chance) * 100 + 0.5)
    if whole == 0 and chance > 0:
        return "<1%"
    return ">99%" if whole == 100 and chance < 1 else f"{whole}%"


def signed(amount: int) -> str:
    return f"{amount:+d}".replace("-", "−")


def width_of(text: str) -> float:
    """In full-width characters."""
    return len(text) / 2 if text.isascii() else len(text)


def dotted(*facts: str) -> str:
    """A line of facts, without the blank ones."""
    return " · ".join(filter(None, facts))


def button(
    ui: UI[Any],
    text: Param,
    action: Action,
    *,
    icon: str = "",
    look: Look = "plain",
    detail: Param = "",
    chance: "Fraction | None" = None,
    pressed: bool | None = None,
    refusal: Text | None = None,
    explain: bool = True,
    name: str = "",
    testid: str = "",
    early: bool = False,
    hold: bool = False,
    repeats: bool = False,
) -> Node:
    """A command that this viewer may never give has no button; one that is refused now says why.

    Without `explain`, the reason waits for a tap. `name` replaces the label for screen readers.
    A quick second tap is ignored as a slip, unless the button `repeats`.
    Screens hold hundreds of these, so it is written as a string, which is several times faster than htpy.
    """
    if isinstance(action, Command):
        if not ui.allows(action):
            return None
        refusal = refusal or ui.refusal(action)
    attributes = f'class="button {look}" data-{"hold" if hold else "tap"}="'
    if refusal:
        attributes += f'{ui.tap(_refuse(refusal))}" aria-disabled="true"'
        if refusal is ui.cut_off:  # The line under the header says so once for all.
            attributes += " data-cut-off"
        elif explain:
            detail = refusal
    else:
        attributes += f'{ui.tap(action)}"'
    if pressed is not None:
        attributes += f' aria-pressed="{"true" if pressed else "false"}"'
    figure = percent(chance) if chance is not None and not refusal else ""
    if name:
        attributes += f' aria-label="{escape(f"{name} {figure}".rstrip())}"'
    if testid:
        attributes += f' data-testid="{escape(testid)}"'
    if early:
        attributes += " data-early"
    if repeats:
        attributes += " data-repeats"
    more = f"<small>{escape(ui.say(detail))}</small>" if detail != "" else ""
    inside = f'<span class="label">{escape(ui.say(text))} {more}</span>' if text != "" else ""
    odds = figure and f'<span class="chance">{escape(figure)}</span>'
    return Markup(f'<button type="button" {attributes}>{_icon(icon) if icon else ""}{inside}{odds}</button>')


def _refuse(reason: Text) -> Callable[[], None]:
    def refuse() -> None:
        raise Error(reason)

    return refuse


def icon_button(
    ui: UI[Any], icon: str, name: str, action: Action, *, look: Look = "quiet", dimmed: bool = False
) -> Node:
    """`dimmed` marks an action that will only explain why it cannot be done."""
    made = button(ui, "", action, icon=icon, look=look, name=name, explain=False, repeats=icon in _STEPS)
    extra = 'aria-disabled="true" ' if dimmed else ""
    return made and Markup(str(made).replace('class="button ', f'{extra}class="button square ', 1))


def next_button(
    ui: UI[Any],
    text: Param,
    action: Action,
    *,
    icon: str = "",
    detail: Param = "",
    chance: "Fraction | None" = None,
) -> Node:
    """The table's next step: the main button of a dock."""
    return button(ui, text, action, look="primary", icon=icon, detail=detail, chance=chance, testid="next")


def done_button(ui: UI[Any], refusal: Text | None = None) -> Node:
    """Closes a dialog whose changes have already taken effect."""
    return button(ui, ui.t("完了", "Done"), ui.close, look="primary", refusal=refusal)


def link(text: str, target: str, *, icon: str = "", look: Look = "plain") -> Node:
    return a(class_=f"button {look}", href=target)[icon and _icon(icon), span(".label")[text]]


def file_button(ui: UI[Any], text: str, chosen: Callable[[str, bytes], object], *, testid: str = "") -> Node:
    """`chosen` is given the file's name and bytes."""
    control = input(
        ".sr-only", type="file", data_file=ui.on(lambda file: chosen(*file)), data_testid=testid or None
    )
    return label(".button.plain")[icon("folder-open"), span(".label")[text], control]


def choices(
    ui: UI[Any],
    name: str,
    options: Mapping[K, Param],
    chosen: K | list[K] | tuple[K, ...],
    pick: Callable[[K], Action],
    *,
    look: Literal["segments", "chips", "tabs"] = "segments",
) -> Node:
    """One of a few, or (given a list or tuple) several. `pick(key)` gives the action: `var.set` will do."""
    picked = chosen if isinstance(chosen, list | tuple) else (chosen,)
    return div(class_=look, role="group", aria_label=name)[
        [
            button(
                ui,
                text,
                pick(key),
                look="chip" if look == "chips" else "plain",
                pressed=key in picked,
                explain=False,
            )
            for key, text in options.items()
        ]
    ]


def tabs(ui: UI[Any], key: str, name: str, options: Mapping[str, Param]) -> tuple[str, Node]:
    """The open tab, which is remembered, and the bar."""
    var = ui.var(key)
    current = var.value if var.value in options else next(iter(options))
    return current, choices(ui, name, options, current, var.set, look="tabs")


def switch(ui: UI[Any], text: str, on: bool, change: Callable[[bool], object], *, hint: str = "") -> Node:
    return label(".switch")[
        span[text, hint and span(".hint")[hint]],
        input(
            type="checkbox",
            role="switch",
            checked=on,
            data_change=ui.on(lambda value: change(value == "true")),
        ),
    ]


def badge(text: str, tone: ColourTone = "plain", *, icon: str = "") -> Markup:
    return Markup(f'<span class="badge {tone}">{_icon(icon) if icon else ""}{escape(text)}</span>')


def card(title: str, *body: Node, tools: Node = None, tone: ColourTone = "plain") -> Node:
    head = (title or tools) and div(".card-head")[title and h2[title], tools]
    return section(class_=f"card {tone}")[head, body]


def labelled(title: str, *controls: Node) -> Node:
    """A field of a form that is no single input, such as a row of chips."""
    return div(".field")[span(".name")[title], controls]


def folded(title: str, *body: Node, open: bool = False) -> Node:
    return details(open=open)[summary[title], div(".stack")[body]]


def gauge(text: str, value: int, maximum: int | None, *, enemy: bool = False) -> Markup:
    """A labelled number with a bar, which turns to a warning as it runs low, unless it is an enemy's."""
    if maximum is None:
        return Markup(f'<span class="gauge"><span>{escape(text)}</span> <b>{value:d}</b></span>')
    tone = "bad" if value * 4 <= maximum else "warn" if value * 2 <= maximum else "good"
    tone = "plain" if enemy else tone
    return Markup(
        f'<span class="gauge {tone}"><span>{escape(text)}</span> <b>{value:d}<small>/{maximum:d}</small></b>'
        f'<progress aria-hidden="true" value="{max(value, 0):d}" max="{max(maximum, 1):d}"></progress></span>'
    )


def stat(text: str, value: str | int) -> Node:
    """A labelled value, for a `.grid`."""
    return div(".stat")[span[text], " ", span(".value")[value]]


def prose(text: str) -> Node:
    """A user's paragraphs, with their line breaks."""
    return p(".prose")[text] if text else None


def hint(text: str) -> Node:
    return p(".hint")[text]


def callout(text: str, tone: ColourTone = "plain", *, icon: str = "info") -> Node:
    return p(class_=f"callout {tone}")[_icon(icon), span[text]]


def empty(icon: str, text: str, *actions: Node) -> Node:
    """An empty screen says what to do."""
    return div(".empty")[_icon(icon), p[text], div(".row")[actions]]
