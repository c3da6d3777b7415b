"""Works out a game's result from its verdicts, as they were given."""

from collections import Counter, defaultdict, deque
from contextlib import suppress
from pathlib import Path
from statistics import median

from controller.engine.units import SECOND
from controller.engine.verdicts import ended_level
from controller.files.trace import parse_line
from controller.files.trace_header import HEADER_COPY, is_header
from controller.files.trace_lines import Line, Recorded
from controller.games import GameConfig
from controller.games.kind import Scoring
from controller.service.results import PlayerResult, Result
from controller.service.salvage import HeaderCopy, lines_with, understood

NEWS = ("prompt", "unknown_tag", "sensor_fault", "sensor_back")
"""The table's own remarks, during which a reaction is still timed."""
NOBODYS_DOING = (*NEWS, "game_started", "resumed", "refused", "paused", "continued", "game_over")
# Far more than the 50 steps that can be undone ever give.
VERDICTS_OPEN_TO_UNDO = 2000


class Summary:
    """It follows the game in memory, so the result does not depend on what becomes of the trace."""

    def __init__(self, scoring: Scoring) -> None:
        self._scoring = scoring
        self.played = False
        self.started = ""
        self.game_over: Line | None = None
        self._earlier_parts = self._this_part = self._dropped = 0
        self._open: deque[Recorded] = deque()
        self._counts: defaultdict[int, Counter[str]] = defaultdict(Counter)
        self._reactions: defaultdict[int, list[int]] = defaultdict(list)
        self._floor_since: int | None = None

    def read(self, trace: Path) -> None:
        """Take in what was played before a restart. What is damaged is passed over."""
        with suppress(OSError):
            for _, raw in lines_with(("format", HEADER_COPY, "verdict"), trace):
                with suppress(ValueError):
                    line = parse_line(raw.decode(errors="replace"))
                    if line and is_header(line):
                        self.begin_part(str(line.get("started", ""))[:64])
                    elif isinstance(item := understood(raw), Recorded):
                        self.add(item)
                    elif isinstance(item, HeaderCopy):
                        self.started = self.started or item.started[:64]

    def begin_part(self, started: str) -> None:
        self.started = self.started or started
        self._earlier_parts, self._this_part = self._earlier_parts + self._this_part, 0

    def add(self, given: Recorded) -> None:
        self._this_part, event = given.t, given.verdict["event"]
        self.played |= event not in NOBODYS_DOING
        if event == "game_over":
            self.game_over = given.verdict
        elif event == "undone":
            for age, earlier in enumerate(reversed(self._open), start=1):
                if earlier.verdict["event"] == given.verdict.get("what"):
                    del self._open[-age]
                    break
        if event not in (*NEWS, *self._scoring.keeps_the_floor):
            self._open.append(given)
        self._count(leaving_open=VERDICTS_OPEN_TO_UNDO)

    def result(self, config: GameConfig) -> Result:
        """Once the game is over. Raises ValueError or TypeError if `game_over` does not fit the players."""
        over = self.game_over
        assert over is not None
        self._count(leaving_open=0)
        is_level = ended_level(
            over["winners"], early=over["early"], playing=len(config.players) - self._dropped
        )
        players = [
            PlayerResult(
                name=name,
                won=seat in over["winners"] and not is_level,
                score=score,
                reaction_ms=round(median(self._reactions[seat])) if self._reactions[seat] else None,
                quickest_ms=min(self._reactions[seat], default=None),
                right=self._counts[seat]["right"],
                wrong=self._counts[seat]["wrong"],
                fouls=self._counts[seat]["fouls"],
            )
            for seat, (name, score) in enumerate(zip(config.players, over["scores"], strict=True))
        ]
        return Result(
            id=config.id,
            game=config.game,
            started=self.started,
            seconds=round((self._earlier_parts + self._this_part) / SECOND),
            early=over["early"],
            players=players,
        )

    def _count(self, leaving_open: int) -> None:
        while len(self._open) > leaving_open:
            given = self._open.popleft()
            event, seat = given.verdict["event"], given.verdict.get("player")
            self._dropped += event == "dropped"
            if isinstance(seat, int):
                if tally := self._scoring.tally(given.verdict):
                    self._counts[seat][tally] += 1
                if event in self._scoring.reactions and self._floor_since is not None:
                    self._reactions[seat].append(round((given.t - self._floor_since) * 1000 / SECOND))
            self._floor_since = given.t if event in self._scoring.gives_the_floor else None
