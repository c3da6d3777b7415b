"""Keeps the disk and the terminal off the game's thread."""

from collections.abc import Callable
from contextlib import suppress
from queue import Full, Queue
from threading import Thread
from typing import Generic, TypeVar

LONGEST_QUEUE = 100_000
LONGEST_FAREWELL_S = 5

Item = TypeVar("Item")


class BackgroundWriter(Generic[Item]):
    """When the queue is full, new items are dropped. Either that or a failed write is reported once."""

    def __init__(self, write: Callable[[list[Item]], None], report: Callable[[str], None]) -> None:
        self._write = write
        self._report = report
        self._queue: Queue[Item | None] = Queue(LONGEST_QUEUE)
        self._failed = False
        self._thread = Thread(target=self._run, daemon=True)
        self._thread.start()

    def put(self, item: Item) -> None:
        try:
            self._queue.put_nowait(item)
        except Full:
            self._fail("it is too far behind")

    def close(self) -> None:
        """Write what is queued, unless that takes too long."""
        with suppress(Full):
            self._queue.put(None, timeout=LONGEST_FAREWELL_S)
            self._thread.join(LONGEST_FAREWELL_S)

    def _run(self) -> None:
        while True:
            batch = [self._queue.get()]
            batch += [self._queue.get() for _ in range(self._queue.qsize())]
            try:
                self._write([item for item in batch if item is not None])
            except OSError as error:
                self._fail(error.strerror or str(error))
            if None in batch:
                return

    def _fail(self, cause: str) -> None:
        if not self._failed:
            self._failed = True
            self._report(cause)
