"""`referee run`."""

import secrets
import signal
import sys
from contextlib import ExitStack
from pathlib import Path

import click
import platformdirs

from controller.cli.common import PATH, VerdictPrinter, table_option, warn
from controller.engine.soup.options import SoupOptions
from controller.files.table_file import TableFile, load_table
from controller.games import GAMES, Setup
from controller.service.journal import Journal
from controller.service.loop import Event, Service
from controller.service.writer import BackgroundWriter
from hardware.clock import RealClock
from hardware.pins.backend import open_factory
from hardware.pins.host import probe_host
from hardware.pins.table import PinTable
from hardware.signals import Signal

STOP_SIGNALS = (signal.SIGINT, signal.SIGTERM, signal.SIGHUP)


@click.command()
@table_option
@click.option(
    "--data",
    type=PATH,
    metavar="DIR",
    default=lambda: platformdirs.user_data_path("table-referee"),
    help="Where each game's trace is kept.  [default: ~/.local/share/table-referee]",
)
@click.option("--json", "as_json", is_flag=True, help="Print each verdict as one line of JSON.")
@click.option("--once", is_flag=True, help="Exit when the game is over, and do not wait for another.")
def run(table_path: Path, data: Path, as_json: bool, once: bool) -> None:
    """Referee the table file's game on the table's pins.

    After a game, holding any button for 2 s starts another. Ctrl-C stops.
    """
    table_file = load_table(table_path)
    setup = _playable_setup(table_file)
    readers = GAMES[setup.game].fit(setup.options, table_file.wiring).readers
    factory = open_factory(probe_host(), needs_spi=bool(table_file.wiring.readers))
    clock = RealClock()
    with ExitStack() as opened:
        console = _Console(as_json)
        opened.callback(console.close)
        journal = Journal(data, console.warn)
        opened.callback(journal.close)
        table = PinTable(table_file.wiring, factory, clock)
        opened.callback(table.close)
        service = Service(table, clock, [journal.record, console.record])
        for number in STOP_SIGNALS:
            signal.signal(number, lambda *_: service.stop())
        while service.play(setup, readers, linger=not once):
            setup = _playable_setup(table_file)


def _playable_setup(table_file: TableFile) -> Setup:
    setup = table_file.setup(seed=secrets.randbits(32))
    if isinstance(setup.options, SoupOptions):
        if setup.options.calls == "heard":
            raise table_file.error_at(
                ("game", "options", "calls"), 'this table cannot hear; set calls = "honour"'
            )
        if setup.options.cards == "tagged" and not setup.tags:
            raise table_file.error_at(("tags",), "no card has a tag yet; run `referee setup` to enrol them")
    return setup


class _Console:
    """A pipe that nobody reads must not hold up the game, so the printing has a thread of its own."""

    def __init__(self, as_json: bool) -> None:
        self._printer = VerdictPrinter(as_json=as_json, live=True)
        self._writer: BackgroundWriter[Event | str] = BackgroundWriter(self._write, lambda cause: None)

    def record(self, event: Event) -> None:
        if not isinstance(event, Signal):
            self._writer.put(event)

    def warn(self, message: str) -> None:
        self._writer.put(message)

    def close(self) -> None:
        self._writer.close()

    def _write(self, items: list[Event | str]) -> None:
        for item in items:
            if isinstance(item, str):
                warn(item)
            else:
                self._printer.print(item)
        sys.stdout.flush()
