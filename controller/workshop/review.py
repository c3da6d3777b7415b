"""What `doctor` and `wiring` can tell from a table file alone."""

from collections.abc import Iterator
from dataclasses import replace

from controller.files.errors import BadInputError
from controller.files.table_file import TableFile
from controller.files.table_wires import wires
from controller.files.table_wiring import free_pins
from controller.games import TAG_NAMES
from controller.service.menu import Menu
from controller.workshop.kit.pi_models import PiModel
from hardware.boards import BOARDS
from hardware.wiring import OWN_PINS, SERIAL_PINS, SPI_PINS, Input, chip_select, reader_name

WAKE_PIN = "GPIO3"
CONSOLE_PIN = "GPIO14"


def game_refusal(table: TableFile) -> str | None:
    """What `run` would say against the file's `[game]` or `[lobby]`."""
    try:
        Menu(table, hears=table.document.microphone is not None).from_file()
    except BadInputError as error:
        return str(error)
    return None


def as_if_enrolled(table: TableFile) -> TableFile:
    """A table has no tags until it is built."""
    return replace(table, tags={f"{number:08X}": name for number, name in enumerate(TAG_NAMES)})


def check_pins_exist(table: TableFile, pi: PiModel) -> None:
    for wire in wires(table.document):
        if wire.pin.bank == "GPIO" and str(wire.pin) not in pi.pins:
            free = ", ".join(name.removeprefix("GPIO") for name in free_pins(table.wiring) if name in pi.pins)
            cause = f"{wire.pin} is {wire.name}, but it is not among the {len(pi.pins)} pins of a {pi.name}"
            raise table.error_at(wire.path, f"{cause}. Free pins: {free or 'none'}.")


def pin_warnings(table: TableFile) -> Iterator[str]:
    yield from _on_the_wake_pin(table)
    for wire in wires(table.document):
        if str(wire.pin) == CONSOLE_PIN and wire.path[-1] == "pulse":
            cause = (
                f"{CONSOLE_PIN} is {wire.name}, which the serial console switches on while the Pi starts. "
                "Use another pin, or keep the serial port off in `sudo raspi-config`."
            )
            yield str(table.error_at(wire.path, cause))
        bridge = table.wiring.bridge
        if bridge and isinstance(wire.part, Input) and str(wire.pin) == BOARDS[bridge.board].led_pin:
            cause = f"{wire.pin} is {wire.name}, but the board's own LED holds that pin low. Use another."
            yield str(table.error_at(wire.path, cause))
    for device in table.wiring.devices.values():
        if device not in table.wiring.devices_in_use:
            cause = f"nothing uses {device}. Name it in a part's pin, or remove its section."
            yield str(table.error_at((device.section, device.name), cause))


def _on_the_wake_pin(table: TableFile) -> Iterator[str]:
    """A plain button on the wake pin is low only while somebody presses it, which makes a fine on switch."""
    for wire in wires(table.document):
        part = wire.part
        if (
            str(wire.pin) == WAKE_PIN
            and isinstance(part, Input)
            and (part.kind != "button" or wire.pin.inverted)
        ):
            cause = (
                f"{WAKE_PIN} is {part}, which can hold it low, and that starts a Pi 3 or 4 again after a "
                f"shutdown. {_way_off_the_wake_pin(table)}"
            )
            yield str(table.error_at(wire.path, cause))


def _way_off_the_wake_pin(table: TableFile) -> str:
    shared = {f"GPIO{number}" for number in SPI_PINS | SERIAL_PINS}
    if free := [name for name in free_pins(table.wiring) if name not in shared]:
        return f"Move it to {free[-1]}, on the header and in this file."
    # A select line rests high, and nothing drives it while the Pi is off.
    selects = table.wiring.on(OWN_PINS).readers
    reader = max(selects, default=None)
    if reader is None or chip_select(selects) is not None:
        return "Change pins with a button, on the header and in this file."
    pin = table.wiring.readers[reader]
    return f"Change pins with the SDA of {reader_name(reader)}, on {pin}, on the header and in this file."
