"""The game's thread: signals to the referee, verdicts to the stage, outputs to the table."""

from collections.abc import Callable, Sequence

from controller.cues.stage import Stage
from controller.games import Setup
from controller.referee import Given, Referee
from controller.service.merger import Merger
from hardware.clock import MS, NEVER, SECOND, Clock
from hardware.signals import Button, Signal
from hardware.table import Source, Table

Event = Setup | Signal | Given
"""A game begins, or something is sensed or decided in it. Times are the game's."""
Observer = Callable[[Event], None]
"""Is called on the game's thread, so it must never wait."""

WAITING_FOR_A_SOURCE = 5 * MS
HOLD_TO_PLAY_AGAIN = 2 * SECOND


class Service:
    def __init__(
        self, table: Table, clock: Clock, observers: Sequence[Observer], other_sources: Sequence[Source] = ()
    ) -> None:
        self._table = table
        self._clock = clock
        self._observers = observers
        self._merger = Merger([*table.sources, *other_sources])
        self._stopping = False
        self.game: LiveGame | None = None

    def stop(self) -> None:
        """Safe to call from a signal handler."""
        self._stopping = True
        self._clock.ring()

    def play(self, setup: Setup, readers: Sequence[int], *, linger: bool) -> bool:
        """Referee one game. With `linger`, stay after its end. Gives whether the players want another."""
        clock, merger = self._clock, self._merger
        self.game = game = LiveGame(setup, clock.now())
        self._table.begin(game.origin, readers)
        events: list[Event] = [setup, game.referee.opening]
        while True:
            now = clock.now()
            events += game.judge(merger.release(now), merger.released_until)
            verdicts = [event.verdict for event in events if isinstance(event, Given)]
            if verdicts:
                game.stage.announce(now - game.origin, verdicts)
            # The lights come first: observers wake other threads, which compete for the interpreter.
            self._table.show(game.stage.outputs(now - game.origin))
            for event in events:
                for observer in self._observers:
                    observer(event)
            events = []
            again = linger and now >= game.again_at
            if self._stopping or again or (game.referee.over and not linger and not game.stage.playing):
                return again and not self._stopping
            wanted = min(merger.next_waiting, game.origin + game.referee.due)
            if wanted <= now:
                wanted = now + WAITING_FOR_A_SOURCE
            clock.wait(min(wanted, game.origin + game.stage.due, game.again_at if linger else NEVER))


class LiveGame:
    """One game, and where its time began on the table's clock."""

    def __init__(self, setup: Setup, origin: int) -> None:
        self.origin = origin
        self.referee = Referee(setup)
        self.stage = Stage(self.referee.scenery)
        self._held_since: dict[int, int] = {}

    @property
    def again_at(self) -> int:
        return min(self._held_since.values(), default=NEVER) + HOLD_TO_PLAY_AGAIN

    def judge(self, signals: list[Signal], released_until: int) -> list[Event]:
        events: list[Event] = []
        for signal in signals:
            if self.referee.over:
                self._watch_for_a_hold(signal)
            elif signal.t >= self.origin:
                signal.t -= self.origin
                events += [*self.referee.advance(signal.t), signal, *self.referee.feed(signal)]
        if not self.referee.over:
            events += self.referee.advance(released_until - self.origin)
        return events

    def _watch_for_a_hold(self, signal: Signal) -> None:
        if isinstance(signal, Button) and signal.down:
            self._held_since[signal.seat] = signal.t
        elif isinstance(signal, Button):
            self._held_since.pop(signal.seat, None)
