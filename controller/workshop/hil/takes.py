"""Plays a script on a bench. A take that a busy computer may have spoilt is played again from the start."""

from collections.abc import Callable
from dataclasses import replace
from heapq import heappop, heappush

from controller.workshop.hil.bench import Bench, Play, Plugging
from hardware.clock import LONGEST_WAIT, MS, NEVER, SECOND, Task
from hardware.errors import HardwareError
from hardware.signals import Signal

GLANCE = 5 * MS
# On real time, a signal that is later than this is a stall. What the outputs did is known this much later.
JITTER = 25 * MS
# Long enough for the bridge to be found again, and to greet.
LONGEST_TO_NOTICE = 8 * SECOND
MOST_TAKES = 5

Difference = Callable[["Take"], str | None]
"""How the take differs from what is expected of it, if it does."""


class TooBusyError(HardwareError):
    """No take was calm enough to judge the table by."""


class Take:
    """A signal that is late puts off the rest of the script, so that no tap or rest is cut short."""

    def __init__(self, bench: Bench, play: Play) -> None:
        self.bench = bench
        self._script = play.script
        self._read = 0
        self._opening = len(play.script)
        """Of these signals, the bench began with those of time 0."""
        self._pending: list[tuple[int, int, Signal]] = []
        self._offset = bench.origin
        self._marks = [(0, bench.origin)]
        self._jitter = JITTER if bench.is_real_time else 0
        self._was_late = False
        self._noticing: tuple[Plugging, int, int] | None = None

    @property
    def was_disturbed(self) -> bool:
        return self._was_late or self.bench.has_stalled

    def when(self, t: int) -> int:
        """The bench's time at which this time of the script really came."""
        planned, came = next(mark for mark in reversed(self._marks) if mark[0] <= t)
        return came + t - planned

    def play(self, until: int, difference: Difference = lambda take: None, patience: int = 0) -> str | None:
        """Up to that time of the script, and on for `patience` while there is a difference. Gives that."""
        bench, clock = self.bench, self.bench.clock
        self._read_script()
        stop = clock.spawn(self._perform())
        try:
            judged = -1
            while (behind := self._is_behind(until)) or judged < self.when(until) + self._jitter:
                judged = max(self.when(until) + self._jitter, clock.now() + GLANCE * behind)
                bench.run(judged)
            while (found := difference(self)) and judged < self.when(until) + patience:
                judged = clock.now() + GLANCE
                bench.run(judged)
        finally:
            stop()
        return found

    def _read_script(self) -> None:
        for number, signal in enumerate(self._script[self._read :], start=self._read):
            self.bench.check(signal)
            if signal.t or number >= self._opening:
                heappush(self._pending, (signal.t - self.bench.lead(signal), number, signal))
            self._read += 1

    def _is_behind(self, until: int) -> bool:
        return bool(self._noticing or (self._pending and self._pending[0][0] <= until))

    @property
    def _due(self) -> int:
        return self._offset + self._pending[0][0] if self._pending and not self._noticing else NEVER

    def _perform(self) -> Task:
        clock = self.bench.clock
        while True:
            self._look_for_news()
            while self._due <= clock.now():
                self._apply(self._pending[0][2])
                heappop(self._pending)
            # On real time, waking often is how a stall is noticed.
            nap = GLANCE if self._jitter or self._noticing else LONGEST_WAIT
            wakes = min(self._due, clock.now() + nap)
            yield max(wakes - clock.now(), 0)
            self._was_late |= clock.now() - wakes > JITTER

    def _apply(self, signal: Signal) -> None:
        now = self.bench.clock.now()
        if now - (self._offset + signal.t) > self._jitter:
            self._offset, self._was_late = now - signal.t, True
        self._marks.append((signal.t, max(now, self._offset + signal.t)))
        if isinstance(signal, Plugging):
            self._noticing = (signal, self.bench.news_of_plugs, now + LONGEST_TO_NOTICE)
        self.bench.apply(replace(signal, t=self._offset + signal.t))

    def _look_for_news(self) -> None:
        """The script waits while a driver finds out about its plug, which the pure core knows at once."""
        if self._noticing:
            (plugging, news, gives_up), now = self._noticing, self.bench.clock.now()
            if self.bench.news_of_plugs > news or now >= gives_up:
                if now - self.when(plugging.t) > GLANCE:
                    self._offset = now - plugging.t
                    self._marks.append((plugging.t + 1, now))
                self._noticing = None


class Takes:
    """A stall comes by chance and a fault does not. So a difference counts only in a take that was calm.

    On real time it must show in two, since not every stall can be seen from here.
    """

    def __init__(self, open_bench: Callable[[Play], Bench], play: Play, warn: Callable[[str], None]) -> None:
        self._open_bench = open_bench
        self._play = play
        self._warn = warn
        self._take: Take | None = None

    @property
    def current(self) -> Take:
        self._take = self._take or Take(self._open_bench(self._play), self._play)
        return self._take

    def reach(self, until: int, difference: Difference, patience: int = 0) -> Take:
        """The take to judge by, played up to that time. Raises TooBusyError."""
        calm = 0
        for _ in range(MOST_TAKES):
            take = self.current
            found = take.play(until, difference, patience)
            calm += not take.was_disturbed
            if found is None or calm > take.bench.is_real_time:
                return take
            if take.bench.is_real_time:
                self._warn(f"{found}. A stall could do that, so it is played again")
            self.close()
        cause = f"this computer stalled so often that the table cannot be judged; last, {found}"
        raise TooBusyError(cause, "Stop other programs, or use a rig on virtual time.")

    def close(self) -> None:
        take, self._take = self._take, None
        if take:
            take.bench.close()
