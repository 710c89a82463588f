"""The errors that are worded for people. Anything else is a bug."""

from bot.words import Words, render, speaking


class LadderError(Exception):
    """A refusal that a member may read: what is wrong, and what to do next."""

    def __init__(self, words: Words, *, link: str | None = None, until: int | None = None) -> None:
        super().__init__(words)
        self.words = words
        self.link = link
        self.until = until
        """When it would no longer be refused."""

    def __str__(self) -> str:
        """For the log and the command line."""
        with speaking("en"):
            return render(self.words)


class TooLate(LadderError):
    """A refusal after settling something overdue. Unlike the others, it keeps what was written."""


class HostError(Exception):
    """A refusal that only the host reads, on the command line or in the log. It stays English."""
