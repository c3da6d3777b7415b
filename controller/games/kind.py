"""What ties one game's sensing, rules and cues together."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Protocol

from controller.cues.scene import Scenery
from controller.engine.game import Game, Options
from controller.sensing.senses import Senses
from hardware.wiring import Input, Wiring

SENSORS = ("hall", "rfid", "gate")


@dataclass(frozen=True)
class Setup:
    """All that fixes a game besides its signals: a trace's header."""

    game: str
    players: tuple[str, ...]
    options: Options
    sensors: frozenset[str] = frozenset()
    tags: Mapping[str, str] = field(default_factory=dict)
    seed: int = 0


@dataclass(frozen=True)
class Parts:
    senses: Senses
    rules: Game
    scenery: Scenery
    unchecked: dict[str, str]
    """What this table cannot check, each with a sentence for the players."""


@dataclass(frozen=True)
class Fit:
    sensors: frozenset[str]
    readers: tuple[int, ...]


class GameKind(Protocol):
    @property
    def title(self) -> str: ...

    @property
    def options(self) -> type[Options]: ...

    @property
    def tag_names(self) -> tuple[str, ...]: ...

    def obstacle(self, setup: Setup) -> tuple[str, str] | None:
        """The key of the setup that makes the game unplayable, and why."""

    def fit(self, options: Options, wiring: Wiring) -> Fit:
        """The part of a table that the game uses. Raises ValueError if the table cannot play it."""

    def sensed_inputs(self, setup: Setup) -> list[Input]:
        """The inputs that a table needs for this setup, besides the buttons."""

    def assemble(self, setup: Setup) -> Parts: ...
