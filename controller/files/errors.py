"""Errors in what users give us. Each names the place and the cause."""

from collections.abc import Iterable
from difflib import get_close_matches

from controller.engine.words import listed

KeyPath = tuple[str | int, ...]


class BadInputError(Exception):
    """Its text is the whole message for the user."""

    def __init__(self, source: object, line: int | None, cause: str) -> None:
        super().__init__(f"{source}: {cause}" if line is None else f"{source}:{line}: {cause}")


class BadValueError(ValueError):
    """A wrong value in a parsed document. Whoever read the file knows which line holds `path`."""

    def __init__(self, path: KeyPath, cause: str) -> None:
        super().__init__(cause)
        self.path = path


def quoted(value: object) -> str:
    """A user's value, short and with no control characters, for a message."""
    text = "null" if value is None else str(value).lower() if isinstance(value, bool) else repr(value)
    return text if len(text) <= 60 else f"{text[:57]}..."


def unknown(kind: str, word: object, known: Iterable[str]) -> str:
    names = list(known)
    close = get_close_matches(str(word)[:60], names, n=1)
    hint = f"did you mean {close[0]!r}?" if close else f"it must be one of {listed(names, 'or')}"
    return f"unknown {kind} {quoted(word)}; {hint}"
