"""The errors that are worded for people. Anything else is a bug."""


class LadderError(Exception):
    """A refusal in plain text: what is wrong, and what to do next."""

    def __init__(self, text: str, *, link: str | None = None) -> None:
        super().__init__(text)
        self.link = link


class TooLate(LadderError):
    """A refusal after settling something overdue. Unlike the others, it keeps what was written."""
