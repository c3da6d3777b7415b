"""Checks of the Pi itself: its model, the pin back end, permissions and SPI."""

from collections.abc import Callable, Iterator

from controller.workshop.doctor.finding import Finding, failed, passed, untested
from hardware.errors import HardwareError
from hardware.pins import backend
from hardware.pins.host import Host


def check_computer(host: Host, *, needs_spi: bool) -> Iterator[Finding]:
    if host.model:
        yield passed("computer", f"{host.model}, kernel {host.kernel[0]}.{host.kernel[1]}")
    elif host.chosen_factory:
        yield untested("computer", "not a Raspberry Pi; GPIOZERO_PIN_FACTORY stands in for its pins")
    try:
        name = backend.choose_backend(host)
    except HardwareError as error:
        subject, fault = ("pin back end", "no_back_end") if host.model else ("computer", "not_a_pi")
        yield failed(subject, fault, error.cause, error.fix)
        return
    obstacle = backend.why_not_rpi_gpio(host) if name == "lgpio" else None
    yield passed("pin back end", f"{name}; {obstacle}" if obstacle else name)
    if backend.is_local(name):
        yield _access("pin permissions", f"gpio_{host.gpio}", backend.check_gpio_access, host)
        if needs_spi:
            yield _access("SPI", f"spi_{host.spi}", backend.check_spi_access, host)


def _access(subject: str, fault: str, check: Callable[[Host], None], host: Host) -> Finding:
    try:
        check(host)
    except HardwareError as error:
        return failed(subject, fault, error.cause, error.fix)
    return passed(subject, "this user may use it")
