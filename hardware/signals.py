"""Signals: what a table senses, raw. `t` is in microseconds, on the clock of whoever holds the signal.

They are not frozen only because a frozen dataclass takes three times as long to make.
"""

from dataclasses import dataclass

SIDES = ("front", "back")


@dataclass(slots=True)
class Signal:
    t: int


@dataclass(slots=True)
class Hall(Signal):
    place: int
    on: bool


@dataclass(slots=True)
class Read(Signal):
    """A poll gave another result than the poll before."""

    reader: int
    tag: str | None


@dataclass(slots=True)
class Gate(Signal):
    gate: int
    side: str
    on: bool


@dataclass(slots=True)
class Button(Signal):
    seat: int
    down: bool


@dataclass(slots=True)
class Ask(Signal):
    name: str


@dataclass(slots=True)
class Call(Signal):
    word: str


@dataclass(slots=True)
class Health(Signal):
    """A driver found that its reader has stopped working, or works again."""

    reader: int
    fault: str | None


@dataclass(slots=True)
class Command(Signal):
    """From the operator."""

    name: str
    player: int | None = None
    value: int | None = None


@dataclass(slots=True)
class Tick(Signal):
    """Time has passed, nothing else."""
