"""Finds the board's serial port, and uses it without ever waiting."""

import os
import termios
from contextlib import suppress
from pathlib import Path

import serial
from serial.tools import list_ports

from firmware_bridge.protocol import BAUD
from hardware.errors import HardwareError

# Arduino (two of them), WCH's CH340, and FTDI.
USB_VENDORS = (0x2341, 0x2A03, 0x1A86, 0x0403)
# Unplugging raises each of these, depending on the moment.
PORT_ERRORS = (OSError, termios.error, serial.SerialException)
READ_SIZE = 4096


def candidate_ports(named: str | None) -> list[str]:
    """The named port, which may be a pattern. If it is gone, any that looks like an Arduino."""
    path = Path(named).absolute() if named else None
    matches = (
        sorted(map(str, Path(path.anchor).glob(str(path.relative_to(path.anchor)))))
        if path and path.name
        else []
    )
    return matches or sorted(port.device for port in list_ports.comports() if port.vid in USB_VENDORS)


def no_port_error() -> HardwareError:
    return HardwareError("no Arduino is plugged in", "Check its USB cable: some only charge.")


class Port:
    def __init__(self, name: str) -> None:
        self.name = name
        try:
            self._serial = serial.Serial(name, BAUD, timeout=0, exclusive=True)
        except (*PORT_ERRORS, ValueError) as error:
            denied = Path(name).exists() and not os.access(name, os.R_OK | os.W_OK)
            fix = (
                "Run `sudo usermod -aG dialout $USER`, then log in again."
                if denied
                else "Stop the other program that uses it."
            )
            raise HardwareError(f"{name} cannot be opened: {error}", fix) from None

    def read(self) -> bytes:
        return bytes(self._serial.read(READ_SIZE))

    def write(self, data: bytes) -> None:
        """What does not fit is dropped, to be sent again. pyserial's own write would spin until it fits."""
        if data:
            with suppress(BlockingIOError):
                os.write(self._serial.fileno(), data)

    def close(self) -> None:
        with suppress(*PORT_ERRORS):
            self._serial.close()
