import os
import sys
from pathlib import Path

import numpy as np
import pytest

import tests.support
from tests.support import speech


class Room:
    """What the stand-in for arecord hears. Its folder is the microphone's device name."""

    def __init__(self, folder):
        self.folder = folder
        self._count = 0

    def play(self, samples):
        self._count += 1
        draft = self.folder / f"{self._count:04}.draft"
        draft.write_bytes((np.clip(samples, -1, 1) * 32767).astype("<i2").tobytes())
        draft.rename(draft.with_suffix(".pcm"))


@pytest.fixture
def room(tmp_path, monkeypatch):
    folder = tmp_path / "room"
    folder.mkdir()
    script = Path(tests.support.__file__).with_name("arecord.py")
    (folder / "arecord").write_text(f'#!/bin/sh\nexec "{sys.executable}" -I "{script}" "$@"\n')
    (folder / "arecord").chmod(0o755)
    monkeypatch.setenv("PATH", f"{folder}{os.pathsep}{os.environ['PATH']}")
    return Room(folder)


@pytest.fixture(scope="session")
def voice(tmp_path_factory):
    return speech.synthetic_voice(tmp_path_factory.mktemp("voice"))
