"""One trace on its way to the disk."""

import os
from collections.abc import Callable
from itertools import count
from pathlib import Path


class TraceFile:
    """Text counts as written only once the disk has taken it, so `flush` can be tried again."""

    def __init__(self, locate: Callable[[], Path], whole_bytes: int | None = None) -> None:
        """`whole_bytes` is given for a file that exists: what lies beyond it is set aside."""
        self.pending = bytearray()
        self.must_sync = False
        self.ends_the_game = False
        self.path: Path | None = None
        self._locate = locate
        self._written = whole_bytes or 0
        self._inherited = whole_bytes is not None

    def flush(self, handed_over: Callable[[], None]) -> None:
        """`handed_over` is called once a kill can no longer lose the text, before the wait for the disk."""
        is_new = self.path is None and not self._inherited
        self.path = self.path or self._locate()
        self.path.parent.mkdir(parents=True, exist_ok=True)
        if self._inherited:
            self._set_tail_aside(self.path)
        if not self.pending:
            return
        with os.fdopen(os.open(self.path, os.O_WRONLY | os.O_CREAT, 0o644), "wb") as file:
            file.seek(self._written)
            file.write(self.pending)
            file.flush()
            handed_over()
            if self.must_sync:
                os.fsync(file.fileno())
        if is_new:
            _sync_folder(self.path.parent)
        self._written += len(self.pending)
        self.pending.clear()
        self.must_sync = False

    def _set_tail_aside(self, path: Path) -> None:
        data = path.read_bytes()
        if tail := data[self._written :]:
            names = (path.with_name(f"{path.stem}.{number}.torn") for number in count(1))
            with next(name for name in names if not name.exists()).open("wb") as aside:
                aside.write(tail)
                aside.flush()
                os.fsync(aside.fileno())
            os.truncate(path, self._written)
        if not self._written:
            path.unlink()
        elif not data[: self._written].endswith(b"\n"):
            self.pending[:0] = b"\n"
        self._inherited = False


def _sync_folder(folder: Path) -> None:
    descriptor = os.open(folder, os.O_RDONLY)
    try:
        os.fsync(descriptor)
    finally:
        os.close(descriptor)
