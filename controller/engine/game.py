"""What the rules of every game have in common."""

from dataclasses import dataclass
from random import Random
from typing import Protocol

from pydantic import BaseModel, ConfigDict

from controller.engine.acts import Act
from controller.engine.verdicts import Verdict

FEWEST_PLAYERS = 2
MOST_PLAYERS = 6


class Options(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True, strict=True, allow_inf_nan=False)


@dataclass(frozen=True, slots=True)
class Countdown:
    """A clock that a player is running against."""

    began: int
    ends: int


class Game(Protocol):
    @property
    def deadline(self) -> int:
        """The last moment at which an act is still in time; NEVER when no clock runs."""

    def act(self, act: Act) -> list[Verdict]: ...

    def expire(self) -> list[Verdict]:
        """Time has passed `deadline`."""


def dice(seed: int, draw: int) -> Random:
    """The generator for one draw. Call only `random()` on it: no other method is stable across Pythons."""
    return Random(f"{seed}/{draw}")
