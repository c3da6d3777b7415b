"""A bench: one game on a table, with a way to play signals into it and a record of all that came out."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple
from unittest import SkipTest

from controller.games import GAMES, GameConfig
from controller.referee import TimedVerdict
from controller.workshop.pitch import Tone
from hardware.clock import Clock, RealClock
from hardware.errors import HardwareError
from hardware.outputs import Light
from hardware.signals import Signal
from hardware.wiring import Input


class BeyondRigError(HardwareError, SkipTest):
    """This rig has no way to do it. A command exits 2, and pytest skips the test."""


class Play(NamedTuple):
    config: GameConfig
    readers: Sequence[int]
    script: list[Signal]
    """In the order in which the signals were planned. A test goes on adding to it."""
    speaks: bool = False
    """Whether the table's voice is on. A trace already says when it spoke."""

    @property
    def inputs(self) -> list[Input]:
        buttons = [Input("button", seat) for seat in range(len(self.config.players))]
        return buttons + GAMES[self.config.game].sensed_inputs(self.config)

    @property
    def opening(self) -> list[Signal]:
        """What is so from the first moment must be so before the table looks."""
        return [signal for signal in self.script if signal.t == 0]


@dataclass(frozen=True, slots=True)
class Plugging(Signal):
    """A plug is pulled, or put back."""

    part: int | str
    """A reader's number, a device's name, or OWN_PINS for the bridge."""
    is_in: bool
    news: tuple[Signal, ...]
    """What its driver would report, for a table that has no drivers."""


class Bench(ABC):
    clock: Clock
    origin: int
    """When the game began. `events` are in game time, and all else is on `clock`."""
    events: list[Signal | TimedVerdict]
    """What the table sensed, and what it made of it."""
    news_of_plugs = 0
    """How often a driver has reported a reader, a device or the bridge as lost or back."""

    @property
    def is_real_time(self) -> bool:
        return isinstance(self.clock, RealClock)

    @property
    def verdicts(self) -> list[TimedVerdict]:
        return [event for event in self.events if isinstance(event, TimedVerdict)]

    @property
    def sensed(self) -> list[Signal]:
        return [event for event in self.events if isinstance(event, Signal)]

    @property
    @abstractmethod
    def has_stalled(self) -> bool:
        """Whether the table itself shows signs of a busy computer."""

    @property
    @abstractmethod
    def lightings(self) -> Sequence[tuple[int, frozenset[Light]]]:
        """When the lights changed, and to what."""

    @property
    @abstractmethod
    def tones(self) -> Sequence[Tone]:
        """The notes that the buzzer has sounded."""

    @property
    @abstractmethod
    def sayings(self) -> Sequence[tuple[int, str]]:
        """Each clip that went to the speaker."""

    def check(self, signal: Signal) -> None:  # noqa: B027
        """Raises BeyondRigError if the signal has no way in."""

    def lead(self, signal: Signal) -> int:
        """How long before its time the signal must be applied, to be sensed on time."""
        return 0

    @abstractmethod
    def apply(self, signal: Signal) -> None:
        """Make it happen now. Its time is on `clock`. It is called beside `run`, on any thread."""

    @abstractmethod
    def run(self, until: int) -> None:
        """Returns once the table has judged all that happened before this time."""

    @abstractmethod
    def close(self) -> None: ...
