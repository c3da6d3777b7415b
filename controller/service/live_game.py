"""One game in play: the referee and its stage, on the table's clock and seats."""

from collections.abc import Iterable

from controller.cues.interludes import UmpiredScenery
from controller.cues.stage import Stage
from controller.files.trace_lines import Checkpointed
from controller.games import Setup
from controller.referee import Given, Referee
from controller.service.events import Event, Faults
from hardware.clock import NEVER
from hardware.outputs import Light, Outputs
from hardware.signals import Button, Signal


class LiveGame:
    def __init__(self, setup: Setup, origin: int, faults: Faults, held_over: Iterable[int] = ()) -> None:
        """`held_over`: buttons still down from the lobby, whose press is not this game's."""
        self._held_over = set(held_over)
        self.setup = setup
        self.origin = origin
        self.referee = Referee(setup)
        self.stage = Stage(UmpiredScenery(self.referee.scenery, self.referee.umpire, faults))
        self.over_at = NEVER
        self._checkpoint = self.referee.rules.checkpoint()

    @property
    def judged_due(self) -> int:
        return NEVER if self.referee.over else self.origin + self.referee.due

    @property
    def shown_due(self) -> int:
        return self.origin + self.stage.due

    def judge(self, signals: list[Signal], released_until: int) -> list[Event]:
        events: list[Event] = []
        for signal in signals:
            if self.referee.over or signal.t < self.origin or not self._seat_it(signal):
                continue
            signal.t -= self.origin
            events += self._with_checkpoint(self.referee.advance(signal.t))
            if not self.referee.over:
                events += [signal, *self._with_checkpoint(self.referee.feed(signal))]
        if not self.referee.over:
            events += self._with_checkpoint(self.referee.advance(released_until - self.origin))
        if self.referee.over:
            self.over_at = min(self.over_at, released_until)
        return events

    def outputs(self, now: int, events: list[Event]) -> Outputs:
        if verdicts := [event.verdict for event in events if isinstance(event, Given)]:
            self.stage.announce(now - self.origin, verdicts)
        outputs, seats = self.stage.outputs(now - self.origin), self.setup.seats
        if not seats:
            return outputs
        lights = (
            Light("seat", seats[light.number]) if light.group == "seat" else light for light in outputs.lights
        )
        return Outputs(frozenset(lights), outputs.tone_hz)

    def _seat_it(self, signal: Signal) -> bool:
        """A trace numbers buttons by player, whichever seats they took. False for an empty seat's."""
        if not isinstance(signal, Button):
            return True
        if signal.seat in self._held_over:
            if not signal.down:
                self._held_over.remove(signal.seat)
            return False
        if not self.setup.seats:
            return True
        if signal.seat not in self.setup.seats:
            return False
        signal.seat = self.setup.seats.index(signal.seat)
        return True

    def _with_checkpoint(self, verdicts: list[Given]) -> list[Event]:
        if not verdicts or self.referee.over:
            return list(verdicts)
        before, self._checkpoint = self._checkpoint, self.referee.rules.checkpoint()
        changed = self._checkpoint != before
        return [*verdicts, Checkpointed(verdicts[-1].t, self._checkpoint)] if changed else list(verdicts)
