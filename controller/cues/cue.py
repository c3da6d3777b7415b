"""A cue: a short tune with lights."""

from collections.abc import Iterable
from dataclasses import dataclass, field, replace

from hardware.outputs import Light


@dataclass(frozen=True, slots=True)
class Beat:
    ms: int
    hz: int = 0


@dataclass(frozen=True, slots=True)
class Cue:
    """Two cues are equal when they sound alike. Each has its own rhythm: an active buzzer has one pitch."""

    name: str
    beats: tuple[Beat, ...] = field(repr=False)
    minor: bool = field(default=False, repr=False)
    """A minor cue is dropped rather than cut another short."""
    lights: frozenset[Light] = field(default=frozenset(), compare=False, repr=False)
    """These flash with the notes."""

    def flashing(self, lights: Iterable[Light]) -> "Cue":
        return replace(self, lights=frozenset(lights))


def tune(name: str, *notes: tuple[int, int], gap_ms: int = 60, minor: bool = False) -> Cue:
    """A cue from (milliseconds, hertz) notes, with a silence after each."""
    return Cue(name, tuple(beat for ms, hz in notes for beat in (Beat(ms, hz), Beat(gap_ms))), minor)
