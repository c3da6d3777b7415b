"""What a table shows at one moment."""

from dataclasses import dataclass
from typing import Literal, NamedTuple


class Light(NamedTuple):
    group: Literal["seat", "place", "stack"]
    number: int

    def __str__(self) -> str:
        return f"{self.group} {self.number + 1}'s light"


@dataclass(frozen=True, slots=True)
class Outputs:
    lights: frozenset[Light] = frozenset()
    tone_hz: int = 0
    """0 is silence. An active buzzer sounds its own pitch for any other value."""


ALL_OFF = Outputs()
