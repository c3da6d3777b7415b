import pytest

from hardware.clock import MS, SECOND
from hardware.pins.table import PinTable
from hardware.signals import Gate, Hall, Read
from hardware.virtual.board import VirtualBoard
from hardware.virtual.clock import VirtualClock
from hardware.virtual.hands import Hands
from hardware.virtual.playfield import Playfield, Point
from tests.support.tables import CONES, ready_made


def signals_of(gesture):
    wiring = ready_made("full").wiring
    board = VirtualBoard(wiring, VirtualClock())
    hands, table = Hands(Playfield(board, CONES)), PinTable(wiring, board.factory, board.clock)
    table.begin(0, range(4))
    for _ in range(2):
        board.clock.run(SECOND)
        signals = [signal for source in table.sources for signal in source.collect(board.clock.now())[0]]
        board.clock.spawn(gesture(hands))
    return signals


@pytest.mark.parametrize(
    ("to", "lost"),
    [
        (Point(8.9), set()),
        (Point(9.1), {Hall}),
        (Point(0, 0, 7.9), set()),
        (Point(0, 0, 8.1), {Hall}),
        (Point(0, 30), {Hall, Read}),
        (Point(0, 0, 30), {Hall, Read}),
    ],
)
def test_the_magnet_lets_go_before_the_tag(to, lost):
    signals = signals_of(lambda hands: hands.playfield.glide({hands.playfield.cones[0]: [to]}, 100 * MS))
    assert set(map(type, signals)) == lost


@pytest.mark.parametrize("lifted", [False, True])
def test_sliding_cones_trip_each_half_of_each_gate_once_and_lifted_ones_none(lifted):
    signals = signals_of(lambda hands: hands.switch(0, 3, 250 * MS, lifted=lifted))
    crossings = sorted(
        (signal.gate, signal.side) for signal in signals if isinstance(signal, Gate) and signal.on
    )
    assert crossings == ([] if lifted else [(gate, side) for gate in range(3) for side in ("back", "front")])
    assert {signal.place for signal in signals if isinstance(signal, Hall)} == {0, 3}
