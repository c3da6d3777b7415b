"""Loaded into `referee run` by PYTHONPATH: lets a test drive and watch the mock pins over a socket."""

import json
import os
import socket
import threading

from gpiozero import Device
from gpiozero.pins import mock

link = socket.socket(fileno=int(os.environ["REMOTE_PINS_FD"]))
change_state = mock.MockPin._change_state


def reporting(pin, value):
    changed = change_state(pin, value)
    if pin._function == "output":
        link.sendall(json.dumps([pin._number, float(value), pin.frequency]).encode() + b"\n")
    return changed


def obey():
    for line in link.makefile():
        number, level, ticks = json.loads(line)
        pin = Device.pin_factory.pin(number)
        if ticks is None:
            (pin.drive_high if level else pin.drive_low)()
        else:
            # As lgpio does: the kernel stamped the edge, and the callback comes whenever it can.
            pin._state = level
            mock.PiPin._call_when_changed(pin, ticks, level)


mock.MockPin._change_state = reporting
threading.Thread(target=obey, daemon=True).start()
