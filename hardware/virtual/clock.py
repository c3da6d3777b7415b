"""Virtual time: tasks take turns on one thread, and waiting takes no time unless it is paced."""

import time
from collections.abc import Callable
from heapq import heappop, heappush
from itertools import count

from hardware.clock import LONGEST_WAIT, SECOND, Task

SHORTEST_REAL_SLEEP_S = 0.005


class VirtualClock:
    def __init__(self, speed: float | None = None) -> None:
        """`speed`: virtual seconds to a real one. None is as fast as the computer can."""
        self._now = 0
        self._spent = 0
        self._rung = False
        self._agenda: list[tuple[int, int, Task]] = []
        self._arrival = count()
        self._speed = speed
        self._began_s = time.monotonic()

    def now(self) -> int:
        return self._now + self._spent

    def spend(self, duration: int) -> None:
        """The running task was busy for this long, as on a bus. The others are not held up by it."""
        self._spent += duration

    def spawn(self, task: Task) -> Callable[[], None]:
        heappush(self._agenda, (self._now, next(self._arrival), task))
        return task.close

    def ring(self) -> None:
        self._rung = True

    def wait(self, until: int) -> None:
        self._spent = 0
        until = min(until, self._now + LONGEST_WAIT)
        while not self._rung and self._agenda and self._agenda[0][0] <= until:
            due, _, task = heappop(self._agenda)
            self._move_to(due)
            pause = next(task, None)
            if pause is not None:
                heappush(self._agenda, (self.now() + pause, next(self._arrival), task))
            self._spent = 0
        if not self._rung:
            self._move_to(until)
        self._rung = False

    def run(self, duration: int) -> None:
        """Let this much time pass, whoever rings."""
        until = self._now + duration
        while self._now < until:
            self.wait(until)

    def _move_to(self, t: int) -> None:
        self._now = max(self._now, t)
        if self._speed:
            ahead_s = self._began_s + self._now / SECOND / self._speed - time.monotonic()
            if ahead_s > SHORTEST_REAL_SLEEP_S:
                time.sleep(ahead_s)
