"""The states that `undo` can go back to."""

from collections import deque
from typing import Generic, TypeVar

from controller.engine.verdicts import Refused, Undone, Verdict

UNDO_DEPTH = 50
NOTHING_TO_UNDO = Refused("nothing_to_undo", "there is no verdict to take back")

State = TypeVar("State")


class History(Generic[State]):
    def __init__(self) -> None:
        self._steps: deque[tuple[State, list[Verdict]]] = deque(maxlen=UNDO_DEPTH)
        self.rulings = 0

    @property
    def last_verdict(self) -> Verdict | None:
        return self._steps[-1][1][-1] if self._steps else None

    def push(self, before: State, verdicts: list[Verdict]) -> None:
        self._steps.append((before, verdicts))
        self.rulings += 1

    def pop(self) -> tuple[State, list[Verdict]]:
        """The state before the last step, and an `Undone` for each of its verdicts."""
        before, verdicts = self._steps.pop()
        self.rulings -= 1
        return before, [Undone(verdict.event) for verdict in reversed(verdicts)]
