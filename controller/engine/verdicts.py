"""Verdicts: what the rules make of the acts. docs/formats.md lists them as JSON.

Fields that only explain a verdict take no part in `==`, so a test can write `Foul(reason="lifted")`.
"""

from dataclasses import dataclass, field
from typing import ClassVar, TypeVar

_T = TypeVar("_T")
Facts = dict[str, object]
"""The evidence as numbers and names, for whoever words it in another language."""


def _detail(default: _T) -> _T:
    return field(default=default, compare=False)


@dataclass(frozen=True)
class Verdict:
    event: ClassVar[str]


@dataclass(frozen=True)
class GameStarted(Verdict):
    event = "game_started"
    game: str
    cannot_check: tuple[str, ...] = _detail(())
    notes: tuple[str, ...] = _detail(())


@dataclass(frozen=True)
class GameOver(Verdict):
    event = "game_over"
    winners: tuple[int, ...]
    scores: tuple[int, ...] = _detail(())
    early: bool = _detail(False)


@dataclass(frozen=True)
class Resumed(Verdict):
    event = "resumed"
    scores: tuple[int, ...]
    game: str = _detail("")
    player: int = _detail(0)


@dataclass(frozen=True)
class Paused(Verdict):
    event = "paused"


@dataclass(frozen=True)
class Continued(Verdict):
    event = "continued"
    player: int


@dataclass(frozen=True)
class Skipped(Verdict):
    event = "skipped"
    player: int


@dataclass(frozen=True)
class Dropped(Verdict):
    event = "dropped"
    player: int


@dataclass(frozen=True)
class Corrected(Verdict):
    event = "corrected"
    player: int
    scores: tuple[int, ...]


@dataclass(frozen=True)
class Unsure(Verdict):
    event = "unsure"
    evidence: str = _detail("")


@dataclass(frozen=True)
class Refused(Verdict):
    """A press or a question that the rules do not accept now. It costs nothing."""

    event = "refused"
    reason: str
    evidence: str = _detail("")


@dataclass(frozen=True)
class Undone(Verdict):
    event = "undone"
    what: str = _detail("")


@dataclass(frozen=True)
class SensorFault(Verdict):
    event = "sensor_fault"
    sensor: str
    index: int
    evidence: str = _detail("")


@dataclass(frozen=True)
class SensorBack(Verdict):
    event = "sensor_back"
    sensor: str
    index: int


@dataclass(frozen=True)
class UnknownTag(Verdict):
    event = "unknown_tag"
    tag: str
    reader: int = _detail(0)


@dataclass(frozen=True)
class MixStarted(Verdict):
    event = "mix_started"
    player: int


@dataclass(frozen=True)
class Switch(Verdict):
    event = "switch"
    places: tuple[int, ...]
    count: int


@dataclass(frozen=True)
class Mixed(Verdict):
    event = "mixed"
    switches: tuple[tuple[int, ...], ...]
    order: tuple[str, ...]


@dataclass(frozen=True)
class Foul(Verdict):
    event = "foul"
    reason: str
    player: int = _detail(0)
    evidence: str = _detail("")
    facts: Facts = field(default_factory=dict, compare=False)


@dataclass(frozen=True)
class Asked(Verdict):
    event = "asked"
    flavour: str
    player: int = _detail(0)


@dataclass(frozen=True)
class Answer(Verdict):
    event = "answer"
    player: int
    place: int
    right: bool
    gave_back: str | None = _detail(None)


@dataclass(frozen=True)
class Pass(Verdict):
    event = "pass"
    player: int
    timed_out: bool = _detail(False)


@dataclass(frozen=True)
class RoundOver(Verdict):
    event = "round_over"
    scores: tuple[int, ...]
    scoop: int
    returned: tuple[tuple[int, str], ...] = _detail(())


@dataclass(frozen=True)
class Lead(Verdict):
    event = "lead"
    player: int


@dataclass(frozen=True)
class CardPlayed(Verdict):
    event = "card"
    player: int
    card: str


@dataclass(frozen=True)
class Called(Verdict):
    """A call that waits for its card."""

    event = "called"
    player: int
    call: str


@dataclass(frozen=True)
class Turn(Verdict):
    event = "turn"
    player: int
    card: str | None
    call: str
    cards_left: int = _detail(0)


@dataclass(frozen=True)
class Mistake(Verdict):
    event = "mistake"
    player: int
    reason: str
    picked_up: int
    evidence: str = _detail("")
    right_calls: tuple[str, ...] = _detail(())
    facts: Facts = field(default_factory=dict, compare=False)


@dataclass(frozen=True)
class Challenge(Verdict):
    event = "challenge"
    player: int
    may_concede: tuple[int, ...] = _detail(())
    evidence: str = _detail("")
    facts: Facts = field(default_factory=dict, compare=False)


@dataclass(frozen=True)
class Withdrawn(Verdict):
    event = "withdrawn"
    player: int
