"""All that the rest of the program knows of a game."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, ClassVar, NamedTuple

from controller.cues.phrasing import Phrasing
from controller.cues.scene import Scenery
from controller.engine.game import Checkpoint, Options
from controller.engine.rules import Rules
from controller.engine.verdicts import Verdict
from controller.games.robots import Robots
from controller.sensing.senses import Senses
from hardware.outputs import Light
from hardware.wiring import Input, Wiring

SENSORS = ("hall", "rfid", "gate", "touch")

Level = dict[str, object]
"""Some of a game's options."""


@dataclass(frozen=True)
class GameConfig:
    """All that fixes a game besides its signals: a trace's header."""

    game: str
    players: tuple[str, ...]
    options: Options
    sensors: frozenset[str] = frozenset()
    tags: Mapping[str, str] = field(default_factory=dict)
    seed: int = 0
    resume: Checkpoint | None = None
    """Where the game stood, if this is not its beginning."""
    id: str = ""
    """Names the game for good, so that its result is never counted twice."""
    seats: tuple[int, ...] = ()
    """The table's seat of each player. Empty if they sit in order from the first."""
    file_game: str = ""
    """A digest of the table file's `[game]` when this game began."""


class Parts(NamedTuple):
    senses: Senses
    rules: Rules[Any]
    scenery: Scenery[Any]
    unchecked: Mapping[str, str] = {}
    """What this table cannot check, each with a sentence for the players."""


class Fit(NamedTuple):
    sensors: frozenset[str] = frozenset()
    readers: tuple[int, ...] = ()


class Scoring:
    """How a player's result follows from the verdicts, which it gets as a trace holds them."""

    gives_the_floor: ClassVar[tuple[str, ...]] = ()
    """The events from which the next player's reaction is timed."""
    keeps_the_floor: ClassVar[tuple[str, ...]] = ()
    """The events during which that timing goes on."""
    reactions: ClassVar[tuple[str, ...]] = ()

    def tally(self, verdict: Mapping[str, Any]) -> str | None:
        """One of "right", "wrong" and "fouls", if the verdict counts for its `player`."""
        return None


class Secrecy(NamedTuple):
    """How much of a game in play the slow-motion replay may show.

    An empty tuple sets no limit. With no `Secrecy` at all, it shows only the verdicts' public keys.
    """

    shown_until: tuple[str, ...]
    """It stops at the last of these events."""
    named_until: tuple[str, ...]
    """After the last of these it names no cone."""


class GameKind(ABC):
    """The defaults suit a game that is played with the buttons alone."""

    title: ClassVar[str]
    options: ClassVar[type[Options]]
    levels: ClassVar[tuple[Level, ...]] = ({},)
    """What players can choose with the buttons, easiest first."""
    gentle: ClassVar[Mapping[str, object]] = {}
    """A level for the smallest children."""
    options_on_a_screen: ClassVar[Mapping[str, object]] = {}
    """What the virtual table of the page sets in every game."""
    cones: ClassVar[tuple[str, ...]] = ()
    """The names that a cone's tag may have."""
    tokens_per_cone: ClassVar[int] = 0
    deck: ClassVar[tuple[str, ...]] = ()
    """The face of each card."""
    calls: ClassVar[tuple[str, ...]] = ()
    highest_score: ClassVar[int] = 0
    """The most that the operator can set."""
    scoring: ClassVar[Scoring] = Scoring()
    secrecy: ClassVar[Secrecy | None] = None
    robots: ClassVar[type[Robots] | None] = None
    demo_players: ClassVar[int] = 3
    admitted_later: ClassVar[tuple[str, ...]] = ()
    """What an earlier release did not list in `cannot_check`. Admitting it changes no game."""
    styles: ClassVar[Mapping[type[Verdict], str]] = {}
    """How `demo` colours the game's sentences, in rich's words."""

    @abstractmethod
    def assemble(self, config: GameConfig) -> Parts: ...

    @abstractmethod
    def sentence(self, verdict: Verdict, names: Sequence[str], *, live: bool) -> str | None:
        """One of the game's own verdicts, for a parent to read. `live`: the players may be reading along."""

    @property
    def tag_names(self) -> tuple[str, ...]:
        return (*self.cones, *dict.fromkeys(self.deck))

    def public_state(self, state: Any) -> dict[str, Any]:
        """What watchers and the broker may see of the state, besides its phase, turn and scores."""
        return {}

    def public_lights(self, state: Any) -> tuple[str, ...]:
        """The groups of lights that a real table's watchers may see in this state."""
        return ("seat", "stack")

    def phrasing(self, options: Options) -> Phrasing[Any] | None:
        """What the table says, with the clips in the game's folder `clips`. With None it stays silent."""
        return None

    def captions(self, state: Any) -> list[tuple[Light | None, str]]:
        """The lines with which `demo` draws the state, each with the light that belongs to it."""
        return [(None, state.phase)]

    def options_for(self, wiring: Wiring, tags: Mapping[str, str]) -> Level:
        """The options with which this table can play the game with no screen."""
        return {}

    def implied_options(self, options: Options) -> Level:
        """What goes with these options in a new game, unless it names another value. No trace is affected."""
        return {}

    def best_checks(self, wiring: Wiring) -> Level:
        """The options that put this table's sensors to use. A lobby has them unless the file names others."""
        return {}

    def obstacle(self, config: GameConfig) -> tuple[str, str] | None:
        """The key of the config that makes the game unplayable, and why."""
        return None

    def fit(self, options: Options, wiring: Wiring) -> Fit:
        """The part of a table that the game uses. Raises ValueError if the table cannot play it."""
        return Fit()

    def sensed_inputs(self, config: GameConfig) -> list[Input]:
        """The inputs that a table needs for this config, besides the buttons."""
        return []

    def standing_cones(self, options: Options) -> tuple[str, ...]:
        """The cones that the game is played with, as they stand at first."""
        return ()

    def needs_hearing(self, options: Options) -> bool:
        return False

    def obstacle_on_a_screen(self, options: Options) -> str | None:
        """Why the virtual table of the page cannot play with these options."""
        return None

    def cones_slide(self, state: Any) -> bool:
        """Whether a cone that leaves its place now is sliding, rather than lifted."""
        return False
