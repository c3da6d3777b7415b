"""Writes each game as a trace of its own."""

import os
from collections.abc import Callable
from contextlib import suppress
from datetime import datetime
from itertools import count
from pathlib import Path

from controller.files.trace_lines import Line, encoded, header_line, recorded_line, signal_line
from controller.games import Setup
from controller.referee import Given
from controller.service.loop import Event
from controller.service.writer import BackgroundWriter
from hardware.signals import Tick


class Journal:
    """A disk that fails is reported and the game goes on."""

    def __init__(self, folder: Path, warn: Callable[[str], None]) -> None:
        self._folder = folder
        self._path: Path | None = None
        self._written_until = 0
        self._writer: BackgroundWriter[Event] = BackgroundWriter(
            self._write, lambda cause: warn(f"{folder}: the game is not being saved: {cause}")
        )

    def record(self, event: Event) -> None:
        self._writer.put(event)

    def close(self) -> None:
        self._writer.close()

    def _write(self, events: list[Event]) -> None:
        lines: list[Line] = []
        for event in events:
            if isinstance(event, Setup):
                self._append(lines)
                lines = [self._begin(event)]
            elif isinstance(event, Given):
                # A reader that skips our verdict lines must still see the time pass that led to them.
                if event.t > self._written_until:
                    lines.append(signal_line(Tick(event.t)))
                lines.append(recorded_line(event))
            else:
                lines.append(signal_line(event))
            self._written_until = 0 if isinstance(event, Setup) else event.t
        self._append(lines)

    def _begin(self, setup: Setup) -> Line:
        self._path = None
        started = datetime.now().astimezone()
        self._folder.mkdir(parents=True, exist_ok=True)
        for attempt in count():
            # With no clock battery, the same second can come twice.
            path = (
                self._folder / f"{started:%Y%m%d-%H%M%S}{f'_{attempt}' if attempt else ''}-{setup.game}.jsonl"
            )
            with suppress(FileExistsError):
                path.touch(exist_ok=False)
                break
        self._path = path
        return header_line(setup, started.isoformat(timespec="seconds"))

    def _append(self, lines: list[Line]) -> None:
        # After a failed write the file is left as it is: with a gap in it, it would replay to other verdicts.
        path, self._path = self._path, None
        if path and lines:
            with path.open("a", encoding="utf-8") as file:
                file.write("".join(map(encoded, lines)))
                if any("verdict" in line for line in lines):
                    file.flush()
                    os.fsync(file.fileno())
        self._path = path
