"""Which of the distant seats' orders were played. They are saved in one write with the action, and no undo removes one."""

from takumori.base.records import record

_KEPT_A_SEAT = 4
"""A page has one order under way at a time, and a seat may have a few pages."""


@record
class Receipt:
    order: str
    seat: str
    entry: int
    """The number of the log entry that it made."""
    made: tuple[str, ...] = ()


def with_receipt(receipts: tuple[Receipt, ...], new: Receipt) -> tuple[Receipt, ...]:
    """Each seat's are counted apart, so one that is away for long still finds its own."""
    others = (each for each in receipts if each.seat != new.seat)
    own = (*(each for each in receipts if each.seat == new.seat), new)
    return (*others, *own[-_KEPT_A_SEAT:])
