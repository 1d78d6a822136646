"""Forms over records. A field's spec picks its control; a bad value stays typed, with its reason."""

import zlib
from collections.abc import Callable, Mapping
from contextlib import nullcontext
from functools import partial
from typing import Any, Generic, TypeVar

from takumori.base.errors import Error
from takumori.base.fields import Spec, parse_integer
from takumori.base.kinds import fits_field
from takumori.base.listed import toggled
from takumori.base.records import replace, specs
from takumori.base.text import Param, Text
from takumori.engine.commands import AnyCommand
from takumori.engine.edits import Edit, Path, read
from takumori_ui.context import UI, Once, Var, declared_name
from takumori_ui.markup import Node, div, input, label, option, p, select, textarea
from takumori_ui.widgets.basics import Look, button, choices, icon_button, labelled, switch

R = TypeVar("R")

_SEGMENT_LIMIT = 4
_MEND_FIRST = Text("先に入力の誤りを直してください。", "Mend the marked field first.")


class Form(Generic[R]):
    """Make one with `editor` or `draft`."""

    def __init__(self, ui: UI[Any], key: str, value: R) -> None:
        self.ui, self.key, self.value = ui, key, value
        self.specs = specs(type(value))

    def put(self, name: str, value: object, text: Text | None = None) -> None:
        """Set a field, from inside a handler."""
        raise NotImplementedError

    def parse(self, name: str, text: str) -> object:
        return self.specs[name].parse(text)

    @property
    def fault(self) -> Text | None:
        """Pass it as a button's `refusal`, where a draft's `submit` does not fit."""
        return _MEND_FIRST if any(self._typed(name)[1] for name in self.specs if self.offers(name)) else None

    def fault_of(self, name: str) -> Text | None:
        """For a layout in which the field is too narrow to say it."""
        return self._typed(name)[1]

    def offers(self, name: str) -> bool:
        """A record's `idle_fields` are those that do nothing, given the others."""
        return name not in getattr(self.value, "idle_fields", ())

    def fields(self, *names: str) -> Node:
        """The named fields, or all of them. Numbers sit two to a line."""
        return div(".fields")[[self.field(name) for name in names or self.specs]]

    def field(
        self,
        name: str,
        *,
        text: Param = "",
        help: Param = "",
        derived: int | None = None,
        stepper: bool = True,
        step: int = 1,
    ) -> Node:
        """`text` replaces the label, and `help` the hint. A blank optional number shows `derived`, and steps from it."""
        ui, spec, value = self.ui, self.specs[name], getattr(self.value, name)
        if not self.offers(name):
            return None
        title, hint = ui.say(text or spec.label), ui.say(help or spec.hint or "")
        if spec.kind == "flag":
            return switch(ui, title, value, partial(self.put, name), hint=hint)
        if spec.kind == "choice":
            return self._one_of(name, title, hint, spec.options, None)
        dom_id = self.dom_id(name)
        typed, fault = self._typed(name)
        shown = typed if typed is not None else "" if value is None else str(value)
        common: dict[str, Any] = {
            "id": dom_id,
            "data_change": ui.on(partial(self._type, name), dom_id),
            "aria_invalid": "true" if fault else None,
            "aria_describedby": f"{dom_id}-note" if fault or hint else None,
            "autocomplete": "off",
        }
        control: Node
        if spec.kind == "paragraph":
            control = textarea(rows=3, **common)["\n" + shown]  # The parser drops a first line break.
        elif spec.kind == "line":
            control = input(type="text", value=shown, data_value_rev=shown, **common)
        else:
            placeholder = "—" if derived is None else str(derived)
            control = input(
                type="text",
                inputmode="numeric",
                value=shown,
                data_value_rev=shown,
                placeholder=placeholder,
                **common,
            )
            if stepper:
                start = value if value is not None else derived if derived is not None else None
                control = div(".stepper")[
                    self._step(name, spec, title, start, -step),
                    control,
                    self._step(name, spec, title, start, step),
                ]
        note = (fault or hint) and p(".fault" if fault else ".hint", id=f"{dom_id}-note")[
            ui.say(fault or hint)
        ]
        head: Node = label(for_=dom_id)[title]
        if spec.low < 0:
            head = div(".signed")[head, self._sign(name, title, shown or str(derived or ""))]
        return div(class_=f"field {spec.kind}")[head, control, note]

    def pick(self, name: str, text: Text, options: Mapping[str, Param]) -> Node:
        """A string field whose options come from the state, such as a character's id."""
        return self._one_of(name, self.ui.say(text), "", options, text)

    def pick_many(self, name: str, text: Text, options: Mapping[str, Param]) -> Node:
        """A field that holds a tuple of the options' keys."""
        chosen, title = getattr(self.value, name), self.ui.say(text)

        def toggle(key: str) -> Callable[[], None]:
            return partial(self.put, name, toggled(chosen, key), text)

        return labelled(title, choices(self.ui, title, options, chosen, toggle, look="chips"))

    def _one_of(
        self, name: str, title: str, hint: str, options: Mapping[str, Param], text: Text | None
    ) -> Node:
        ui, value, note = self.ui, getattr(self.value, name), hint and p(".hint")[hint]
        if len(options) <= _SEGMENT_LIMIT:
            control = choices(ui, title, options, value, lambda key: partial(self.put, name, key, text))
            return labelled(title, control, note)
        dom_id, keys = self.dom_id(name), list(options)
        change = ui.on(lambda at: self.put(name, keys[int(at)], text) if at else None, dom_id)
        return div(".field")[
            label(for_=dom_id)[title],
            select(id=dom_id, data_change=change)[
                None if value in options else option(value="", selected=True)["—"],
                # Positions stand in for keys, which may be ids that count hidden things.
                [
                    option(value=str(at), selected=key == value)[ui.say(options[key])]
                    for at, key in enumerate(keys)
                ],
            ],
            note,
        ]

    def _step(self, name: str, spec: Spec, title: str, start: int | None, by: int) -> Node:
        value = max(spec.low, min(spec.high, by if start is None else start + by))
        words = ("{field}を増やす", "Raise {field}") if by > 0 else ("{field}を減らす", "Lower {field}")
        action = partial(self._type, name, str(value))
        return icon_button(
            self.ui, "plus" if by > 0 else "minus", self.ui.t(*words, field=title), action, look="plain"
        )

    def _sign(self, name: str, title: str, shown: str) -> Node:
        """An iPhone's numeric keypad has no minus key."""

        def flip() -> None:
            if amount := parse_integer(shown or "0"):
                self._type(name, str(-amount))
            else:  # It is not dimmed meanwhile, since it is wanted while a number is still being typed.
                self.ui.tell(
                    "数を入れてから押すと、マイナスになります。", "Type the number first, then tap ±."
                )

        words = self.ui.t("{field}の符号を反転", "Change the sign of {field}", field=title)
        return button(self.ui, "±", flip, look="quiet", name=words)

    def dom_id(self, name: str) -> str:
        return f"f{zlib.crc32(f'{self.key}.{name}'.encode()):x}"

    def _refused(self, name: str) -> Var:
        return self.ui.var(f"{self.key}.{name}!", [])

    def _typed(self, name: str) -> tuple[str | None, Text | None]:
        """Text that was typed and refused, and why."""
        stored = self._refused(name).value
        return (stored[0], Text(stored[1], stored[2])) if len(stored) == 3 else (None, None)

    def _type(self, name: str, text: str) -> None:
        refused, orders = self._refused(name), self.ui.orders

        def keep(reason: Text | None) -> None:
            refused.put(reason and [text, reason.render("ja"), reason.render("en")])

        orders.if_refused = keep
        try:
            self.put(name, self.parse(name, text))
            refused.put(None)
        except Error as error:
            keep(error.text)
        finally:
            orders.if_refused = None


class Editor(Form[R]):
    """Each field is an `Edit` of the state: saved, logged and undone like any other action."""

    def __init__(self, ui: UI[Any], path: Path) -> None:
        super().__init__(ui, "edit/" + "/".join(map(str, path)), read(ui.state, path))
        self.path = path

    def offers(self, name: str) -> bool:
        edit = Edit((*self.path, name), getattr(self.value, name))
        return super().offers(name) and self.ui.allows(edit)

    def put(self, name: str, value: object, text: Text | None = None) -> None:
        self.ui.do(Edit((*self.path, name), value, text if text and text.id else None))


class Draft(Form[R]):
    """Values that become a command only when submitted. `value` is the record as it stands."""

    def __init__(self, ui: UI[Any], key: str | Once, blank: R, record_id: str = "") -> None:
        """The drafts of one `Once` are told apart by their records' ids. `record_id` is for a record that has none."""
        self._once = key if isinstance(key, Once) else None
        super().__init__(
            ui,
            key.key + (record_id or declared_name(blank)) if isinstance(key, Once) else f"draft/{key}",
            blank,
        )
        self._store = ui.var(f"{self.key}.", {})
        for name, stored in self._store.value.items():
            value = tuple(stored) if isinstance(stored, list) else stored
            if fits_field(type(blank), name, value):  # Another release may have stored it.
                self.value = replace(self.value, **{name: value})  # type: ignore[type-var]

    def put(self, name: str, value: object, text: Text | None = None) -> None:
        stored = self.ui.var(f"{self.key}.", {}).value  # One handler may set several fields.
        self._store.put({**stored, name: list(value) if isinstance(value, tuple) else value})
        self._refused(name).put(None)

    def clear(self) -> None:
        if self._once:
            self._once.spend()
        else:
            self.ui.forget(f"{self.key}.")

    def submit(
        self, text: Param, command: AnyCommand, *, look: Look = "primary", keep: bool = False, **options: Any
    ) -> Node:
        """A button for a command built from `value`. The draft is cleared once it has run, unless `keep`."""
        with nullcontext() if keep else self.ui.afterwards(self.clear):
            return button(self.ui, text, command, look=look, refusal=self.fault, **options)


def editor(ui: UI[Any], *path: str | int) -> Editor[Any]:
    return Editor(ui, path)


def draft(ui: UI[Any], key: str | Once, blank: R, record_id: str = "") -> Draft[R]:
    return Draft(ui, key, blank, record_id)
