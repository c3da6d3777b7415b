"""The verdicts that all games share. docs/formats.md lists them as JSON.

Fields that only explain a verdict take no part in `==`, so a test can write `Foul(reason="lifted")`.
"""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field
from types import MappingProxyType
from typing import ClassVar, TypeVar

_T = TypeVar("_T")
Facts = dict[str, object]
"""The evidence as numbers and names, for whoever words it in another language."""


def detail(default: _T) -> _T:
    """A field that only explains its verdict."""
    return field(default=default, compare=False)


@dataclass(frozen=True)
class Verdict:
    event: ClassVar[str]
    public: ClassVar[tuple[str, ...]] = ()
    """The keys that watchers and the broker may see."""
    public_after_the_round: ClassVar[tuple[str, ...]] = ()
    """The keys that they may see too, once this or a later verdict has ended the round."""
    choices: ClassVar[Mapping[str, Collection[str]]] = MappingProxyType({})
    """All the words that a key can hold, so that a reaction's misspelt one is refused."""
    fleeting: ClassVar[bool] = False
    """The board shows it until the next one, so no list of a game's news needs it."""

    @property
    def ends_the_round(self) -> bool:
        return False


@dataclass(frozen=True)
class GameStarted(Verdict):
    event = "game_started"
    public = ("game", "cannot_check")
    game: str
    cannot_check: tuple[str, ...] = detail(())
    notes: tuple[str, ...] = detail(())


@dataclass(frozen=True)
class GameOver(Verdict):
    event = "game_over"
    public = ("winners", "scores", "early")
    winners: tuple[int, ...]
    scores: tuple[int, ...] = detail(())
    early: bool = detail(False)

    @property
    def ends_the_round(self) -> bool:
        return True


def ended_level(winners: Collection[int], *, early: bool, playing: int) -> bool:
    """Where a game is given up with nobody behind, the verdict names all who are left, and nobody has won."""
    return early and 1 < len(winners) == playing


@dataclass(frozen=True)
class Resumed(Verdict):
    event = "resumed"
    public = ("scores", "game", "player")
    scores: tuple[int, ...]
    game: str = detail("")
    player: int = detail(0)


@dataclass(frozen=True)
class Paused(Verdict):
    event = "paused"


@dataclass(frozen=True)
class Continued(Verdict):
    event = "continued"
    public = ("player",)
    player: int


@dataclass(frozen=True)
class Skipped(Verdict):
    event = "skipped"
    public = ("player",)
    player: int


@dataclass(frozen=True)
class Dropped(Verdict):
    event = "dropped"
    public = ("player",)
    player: int


@dataclass(frozen=True)
class Corrected(Verdict):
    event = "corrected"
    public = ("player", "scores")
    player: int
    scores: tuple[int, ...]


@dataclass(frozen=True)
class Unsure(Verdict):
    event = "unsure"
    public = ("evidence",)
    evidence: str = detail("")


@dataclass(frozen=True)
class Refused(Verdict):
    """A press or a question that the rules do not accept now. It costs nothing."""

    event = "refused"
    public = ("reason", "evidence")
    reason: str
    evidence: str = detail("")


@dataclass(frozen=True)
class Prompt(Verdict):
    """What the table is waiting for, or why it has ignored something. It costs nothing."""

    event = "prompt"
    public = ("reason", "player", "places", "cones")
    reason: str
    player: int = detail(0)
    """Who is to act."""
    places: tuple[int, ...] = detail(())
    cones: tuple[str, ...] = detail(())
    """The cone that belongs on each of `places`, where that is no secret."""


@dataclass(frozen=True)
class Undone(Verdict):
    event = "undone"
    public = ("what",)
    what: str = detail("")


@dataclass(frozen=True)
class SensorFault(Verdict):
    event = "sensor_fault"
    public = ("sensor", "index", "evidence")
    sensor: str
    index: int
    evidence: str = detail("")


@dataclass(frozen=True)
class SensorBack(Verdict):
    event = "sensor_back"
    public = ("sensor", "index")
    sensor: str
    index: int


@dataclass(frozen=True)
class UnknownTag(Verdict):
    event = "unknown_tag"
    public = ("reader",)
    tag: str
    reader: int = detail(0)


def undoing(verdicts: Sequence[Verdict]) -> list[Undone]:
    """What takes these back, the latest first. Mere news needs no taking back."""
    news = Undone | Prompt | Refused | SensorFault | SensorBack
    return [Undone(verdict.event) for verdict in reversed(verdicts) if not isinstance(verdict, news)]
