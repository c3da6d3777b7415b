"""Serves the page from a thread of its own."""

import asyncio
import errno
import fcntl
import ipaddress
import logging
import socket
import threading
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

from aiohttp import web
from aiohttp.http import HttpProcessingError

from controller.files.errors import BadInputError
from controller.service.loop import Service
from controller.service.menu import Menu
from controller.simulation.parlour import Parlour
from controller.voice.hearing import Hearing
from controller.web.actions import Desk
from controller.web.guard import Guard
from controller.web.relay import Relay
from controller.web.routes import Routes
from controller.web.view import View

FAREWELL_S = 0.3
SIOCGIFADDR = 0x8915


def listen(host: str, port: int) -> socket.socket:
    try:
        return socket.create_server((host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET)
    except OSError as error:
        in_use = error.errno == errno.EADDRINUSE
        cause = (
            "the port is in use, perhaps by another referee; choose another with --port"
            if in_use
            else f"cannot listen there: {error.strerror}"
        )
        raise BadInputError(f"{host}:{port}", None, cause) from None


class Page:
    def __init__(
        self,
        listener: socket.socket,
        names: Iterable[str],
        service: Service,
        menu: Menu,
        folder: Path,
        parlour: Parlour | None = None,
        hearing: Hearing | None = None,
    ) -> None:
        address, port = listener.getsockname()[:2]
        everywhere = ipaddress.ip_address(address).is_unspecified
        self.url = _url(("::1" if ":" in address else "127.0.0.1") if everywhere else address, port)
        self.network_url = _url(_own_address() if everywhere else address, port)
        self.guard = Guard(address, names, folder)
        self._loop = asyncio.new_event_loop()
        self._closing = asyncio.Event()
        relay = Relay(service, View(service, menu, parlour, hearing), parlour, self._loop)
        routes = Routes(
            self.guard,
            relay,
            Desk(service, menu, parlour, hearing),
            service,
            menu.table.wiring,
            folder,
            self.network_url,
        )
        self._thread = threading.Thread(target=self._run, args=[routes.application(), listener], daemon=True)
        self._thread.start()

    def close(self) -> None:
        self._loop.call_soon_threadsafe(self._closing.set)
        self._thread.join(10 * FAREWELL_S)

    def _run(self, app: web.Application, listener: socket.socket) -> None:
        with asyncio.Runner(loop_factory=lambda: self._loop) as runner:
            runner.run(self._serve(app, listener))

    async def _serve(self, app: web.Application, listener: socket.socket) -> None:
        logging.getLogger("aiohttp.server").addFilter(_is_our_fault)
        runner = web.AppRunner(app, access_log=None, shutdown_timeout=FAREWELL_S)
        await runner.setup()
        await web.SockSite(runner, listener).start()
        await self._closing.wait()
        await runner.cleanup()


def _is_our_fault(record: logging.LogRecord) -> bool:
    """A stranger's malformed request gets its 400, and must not fill the terminal with tracebacks."""
    return not (record.exc_info and isinstance(record.exc_info[1], HttpProcessingError | ConnectionError))


def _url(address: str, port: int) -> str:
    return f"http://[{address}]:{port}/" if ":" in address else f"http://{address}:{port}/"


def _own_address() -> str:
    """The first IPv4 address of an interface that is not loopback, or else the name that mDNS gives a Pi."""
    with socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as handle:
        for _, interface in socket.if_nameindex():
            with suppress(OSError):
                answer = fcntl.ioctl(handle, SIOCGIFADDR, interface.encode().ljust(40, b"\0"))
                if not (address := ipaddress.IPv4Address(answer[20:24])).is_loopback:
                    return str(address)
    return f"{socket.gethostname()}.local"
