"""A USB microphone, through ALSA's own recorder: nothing to compile, and it cannot take the service down."""

import subprocess
from collections.abc import Iterator

from hardware.errors import HardwareError

RATE = 16_000
CHUNK_BYTES = 2 * RATE * 40 // 1000


class Microphone:
    def __init__(self, device: str) -> None:
        command = [
            "arecord",
            "--quiet",
            f"--device={device}",
            "--format=S16_LE",
            f"--rate={RATE}",
            "--channels=1",
        ]
        command += ["--file-type=raw", "--period-time=20000", "--buffer-time=500000"]
        try:
            self._process = subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL)
        except OSError:
            raise HardwareError("arecord is not installed", "Run `sudo apt install alsa-utils`.") from None
        self._device = device

    def chunks(self) -> Iterator[bytes]:
        """40 ms of 16-bit samples each. Raises HardwareError when they stop."""
        assert self._process.stdout is not None
        with self._process.stdout as samples:
            while chunk := samples.read(CHUNK_BYTES):
                yield chunk
        fix = "Plug it in, choose its name from `arecord -L`, and check that this user is in the group audio."
        raise HardwareError(f"the microphone {self._device!r} gives no sound", fix)

    def close(self) -> None:
        self._process.kill()
        self._process.wait()
