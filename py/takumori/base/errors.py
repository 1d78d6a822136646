"""The one exception that users meet."""

from takumori.base.text import Text


class Error(ValueError):
    """A refusal, with a message for the user. `str()` gives it in Japanese."""

    def __init__(self, text: Text) -> None:
        super().__init__(text)
        self.text = text

    def __str__(self) -> str:
        return self.text.render("ja")
