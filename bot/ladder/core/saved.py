"""Typed values that the database keeps as a kind and some JSON."""

from typing import Any, ClassVar, Self

from pydantic import BaseModel, ConfigDict

_KINDS: dict[str, type[Saved]] = {}


class Saved(BaseModel):
    """Declared as `class Banned(Event, kind="banned")`. Never rename a kind: it is stored."""

    model_config = ConfigDict(frozen=True, defer_build=True)
    kind: ClassVar[str]

    def __init_subclass__(cls, kind: str | None = None, **options: Any) -> None:
        super().__init_subclass__(**options)
        if kind is not None:
            cls.kind = kind
            if _KINDS.setdefault(kind, cls) is not cls:
                raise TypeError(f"The kind {kind} is taken")

    @staticmethod
    def build_all() -> None:
        """The command line builds only the kinds that it uses. In the bot, no reply should wait."""
        for saved in _KINDS.values():
            saved.model_rebuild()

    @classmethod
    def covers(cls, kind: str) -> bool:
        """Among those imported. The command line leaves out the ones that only the bot uses."""
        return kind in _KINDS and issubclass(_KINDS[kind], cls)

    @classmethod
    def load(cls, kind: str, details: str) -> Self:
        value = _KINDS[kind].model_validate_json(details)
        assert isinstance(value, cls)
        return value
