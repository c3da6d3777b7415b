"""The real drivers and the real service, on a virtual table."""

from collections.abc import Sequence
from random import Random

from controller.engine.scoop.options import FLAVOURS
from controller.engine.scoop.rules import Scoop
from controller.engine.soup.cards import DECK
from controller.engine.soup.rules import Soup
from controller.games import GAMES, Setup
from controller.service.loop import Observer, Service
from controller.simulation.players import ScoopPlayers, SoupPlayers
from hardware.clock import MS, Task
from hardware.pins.table import PinTable
from hardware.signals import Call
from hardware.table import Feed
from hardware.virtual.board import VirtualBoard
from hardware.virtual.clock import VirtualClock
from hardware.virtual.hands import Hands
from hardware.virtual.playfield import Playfield
from hardware.wiring import Wiring

CONTACT_BOUNCE = 2 * MS


def boxed_tags() -> dict[str, str]:
    """The tags of the virtual table's four cones and 128 cards. The UIDs are made up, and always the same."""
    random = Random(0)
    cones = {random.randbytes(4).hex().upper(): flavour for flavour in FLAVOURS}
    return cones | {"04" + random.randbytes(6).hex().upper(): face for face in DECK}


class Bench:
    def __init__(self, board: VirtualBoard, wiring: Wiring, observers: Sequence[Observer]) -> None:
        """`wiring` is what the drivers are told, which may differ from how the board is built."""
        self.board = board
        self.clock: VirtualClock = board.clock
        self.remote = Feed(self.clock)
        """For calls and questions, which have no pin."""
        self.table = PinTable(wiring, board.factory, self.clock)
        self.service = Service(self.table, self.clock, observers, [self.remote])
        self.playfield = Playfield(board, [])
        self._wiring = wiring

    def referee(self, setup: Setup) -> None:
        """Run the service until the game ends or someone stops it."""
        try:
            self.service.play(setup, GAMES[setup.game].fit(setup.options, self._wiring).readers, linger=False)
        finally:
            self.table.close()

    def seat_players(self, setup: Setup, seed: int) -> None:
        """Stand the cones on the table, and have simulated players play the game once it has begun."""
        tags = boxed_tags()
        order = getattr(setup.options, "standing_order", ())
        self.playfield = Playfield(self.board, [uid for name in order for uid in tags if tags[uid] == name])
        self.clock.spawn(self._players(setup, tags, Random(seed)))

    def _players(self, setup: Setup, tags: dict[str, str], random: Random) -> Task:
        assert self.service.game is not None
        rules, hands = self.service.game.referee.rules, Hands(self.playfield)
        if isinstance(rules, Scoop):
            yield from ScoopPlayers(rules, hands, tags, random).play()
        elif isinstance(rules, Soup):
            pad = next(iter(GAMES[setup.game].fit(setup.options, self._wiring).readers), 0)
            yield from SoupPlayers(rules, hands, setup, pad, self._speak, random).play()

    def _speak(self, word: str) -> None:
        self.remote.put(Call(self.clock.now(), word))
