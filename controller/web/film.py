"""A game for the slow-motion replay: signals, the cones' flights, and verdicts. Times are in seconds."""

from collections.abc import Iterable
from itertools import takewhile
from math import inf
from typing import Any

from controller.engine import acts
from controller.engine.units import SECOND
from controller.files.trace_encoding import verdict_line
from controller.files.trace_lines import Recorded, Timed
from controller.games import GAMES, GameConfig
from controller.referee import Referee, TimedVerdict
from controller.service.public import public_verdict
from controller.web.flights import Flights
from hardware import signals

Json = dict[str, Any]
LONGEST_FILM = 150_000
"""In lines of one game. A journal within its limit has fewer."""


class FilmLimit:
    """Is shown each line of a trace in turn."""

    def __init__(self) -> None:
        self.was_reached = False
        self._lines = 0

    def admits(self, line: GameConfig | Timed) -> bool:
        begins_a_game = isinstance(line, GameConfig) and line.resume is None
        self._lines = 1 if begins_a_game else self._lines + 1
        self.was_reached |= self._lines > LONGEST_FILM
        return self._lines <= LONGEST_FILM


def film(lines: Iterable[GameConfig | Timed], *, in_play: bool) -> list[Json]:
    """A reel for each header. `in_play`: leave out what would help anyone cheat in the current round.

    It ends where a game passes the limit.
    """
    reels: list[_Reel] = []
    for line in takewhile(FilmLimit().admits, lines):
        if isinstance(line, GameConfig):
            reels.append(_Reel(line))
        elif isinstance(line, signals.Signal):
            reels[-1].feed(line)
        elif isinstance(line, Recorded):
            reels[-1].verdicts += reels[-1].referee.advance(line.t)
    for reel in reels:
        reel.verdicts += reel.referee.flush()
    return [reel.cut(in_play and not reels[-1].referee.over) for reel in reels]


class _Reel:
    def __init__(self, config: GameConfig) -> None:
        self.referee = Referee(config, self._see)
        self.verdicts: list[TimedVerdict] = [self.referee.opening]
        self._config = config
        self._kind = GAMES[config.game]
        self._signals: list[list[Any]] = []
        self._flights = Flights()
        self._stands: list[Json] = []

    def feed(self, signal: signals.Signal) -> None:
        self.verdicts += self.referee.feed(signal)
        t = signal.t / SECOND
        match signal:
            case signals.Hall(place=place, on=on):
                self._signals.append([t, f"hall {place}", on])
            case signals.Touch(place=place, on=on):
                self._signals.append([t, f"touch {place}", on])
            case signals.Gate(gate=gate, side=side, on=on):
                self._signals.append([t, f"{side} {gate}", on])
            case signals.Button(seat=seat, down=down):
                self._signals.append([t, f"button {seat}", down])
            case signals.Read(reader=reader, tag=tag):
                name = self._config.tags.get(tag or "") if self._kind.cones else None
                self._signals.append([t, f"reader {reader}", name or bool(tag)])
            case signals.Call(word=word):
                self._signals.append([t, "call 0", word])

    def cut(self, in_play: bool) -> Json:
        """In play, it has only the verdicts' public keys, unless the game's `secrecy` allows more."""
        secrecy = self._kind.secrecy
        shown = named = told = inf
        if in_play and secrecy is None:
            shown = named = -1
        elif in_play and secrecy:
            shown, named = map(self._last, secrecy)
            told = shown
        return {
            "game": self._config.game,
            "players": self._config.players,
            "dropped": sorted(self.referee.state.seating.dropped),
            "cones": len(self._kind.standing_cones(self._config.options)),
            "sensors": sorted(self._config.sensors),
            "signals": [
                [t, lane, level if t <= named else bool(level)]
                for t, lane, level in self._signals
                if t <= shown
            ],
            "flights": self._flights.until(shown),
            "stands": [stand for stand in self._stands if stand["t"] <= named],
            "named_until": None if named == inf else named,
            "verdicts": [
                verdict_line(given) if given.t / SECOND <= named else public_verdict(given)
                for given in self.verdicts
                if given.t / SECOND <= told
            ],
        }

    def _last(self, events: tuple[str, ...]) -> float:
        if not events:
            return inf
        return max((given.t / SECOND for given in self.verdicts if given.verdict.event in events), default=-1)

    def _see(self, act: acts.Act) -> None:
        self._flights.see(act, slides=self._kind.cones_slide(self.referee.state))
        if isinstance(act, acts.ConesSeen):
            self._stands.append({"t": act.t / SECOND, "order": act.order})
