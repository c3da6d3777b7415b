"""The top of a virtual table: cones with positions and heights, and what their magnets and tags reach.

Lengths are in millimetres. x runs along the row from place 0, y towards the back, z upwards.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import pairwise
from math import cos, dist, hypot, pi
from typing import NamedTuple

from hardware.clock import MS, Task
from hardware.virtual.board import VirtualBoard
from hardware.virtual.tag import VirtualTag
from hardware.wiring import Input

PLACE_PITCH = 120.0
LANE = 80.0
"""How far from the row's axis a cone passes the others."""
PLAYFIELD_HALF_DEPTH = 120.0
HALL_LETS_GO_AT_SLIDE = 9.0
HALL_LETS_GO_AT_LIFT = 8.0
HALL_HYSTERESIS = 0.85
READ_RADIUS = 22.0
READ_HEIGHT = 25.0
LIFT_HEIGHT = 70.0
MOTION_STEP = 2 * MS


class Point(NamedTuple):
    x: float
    y: float = 0.0
    z: float = 0.0


def spot(place: int) -> Point:
    return Point(place * PLACE_PITCH)


@dataclass(eq=False)
class Cone:
    tag: VirtualTag
    at: Point


class Playfield:
    def __init__(self, board: VirtualBoard, uids: Sequence[str]) -> None:
        """The cones start on the places, in the order of `uids`."""
        self.board = board
        self.cones = [Cone(VirtualTag(uid), spot(place)) for place, uid in enumerate(uids)]
        self.in_hand: set[Cone] = set()
        """Cones that a gesture has taken and not yet put down."""
        self._tripped: set[Input] = set()
        self._sense()

    @property
    def at_rest(self) -> bool:
        return not self.in_hand

    def cone_on(self, place: int) -> Cone | None:
        return next((cone for cone in self.cones if dist(cone.at, spot(place)) < HALL_LETS_GO_AT_LIFT), None)

    def put(self, cone: Cone, at: Point) -> None:
        cone.at = at
        self._sense()

    def glide(self, paths: Mapping[Cone, Sequence[Point]], duration: int) -> Task:
        """Move each cone through its points, starting and stopping gently as a hand does."""
        routes = {cone: [cone.at, *path] for cone, path in paths.items()}
        steps = max(duration // MOTION_STEP, 1)
        for step in range(1, steps + 1):
            yield MOTION_STEP
            for cone, route in routes.items():
                cone.at = _along(route, (1 - cos(pi * step / steps)) / 2)
            self._sense()

    def _sense(self) -> None:
        for place in range(len(self.cones)):
            centre = spot(place)
            offsets = [(cone, hypot(cone.at.x - centre.x, cone.at.y)) for cone in self.cones]
            self._trip(Input("hall", place), [(offset, cone.at.z) for cone, offset in offsets])
            in_range = (
                cone.tag for cone, off in offsets if hypot(off / READ_RADIUS, cone.at.z / READ_HEIGHT) < 1
            )
            self.board.set_field(place, in_range)
        for gate in range(len(self.cones) - 1):
            line = (gate + 0.5) * PLACE_PITCH
            for half, side in ((Input("front", gate), -1), (Input("back", gate), 1)):
                over = (cone.at for cone in self.cones if 0 <= side * cone.at.y <= PLAYFIELD_HALF_DEPTH)
                self._trip(half, [(at.x - line, at.z) for at in over])

    def _trip(self, switch: Input, magnets: list[tuple[float, float]]) -> None:
        reach = 1.0 if switch in self._tripped else HALL_HYSTERESIS
        on = any(hypot(off / HALL_LETS_GO_AT_SLIDE, z / HALL_LETS_GO_AT_LIFT) < reach for off, z in magnets)
        (self._tripped.add if on else self._tripped.discard)(switch)
        self.board.set_input(switch, on)


def _along(route: list[Point], share: float) -> Point:
    remaining = share * sum(dist(start, end) for start, end in pairwise(route))
    for start, end in pairwise(route):
        leg = dist(start, end)
        if remaining < leg:
            return Point(*(a + (b - a) * remaining / leg for a, b in zip(start, end, strict=True)))
        remaining -= leg
    return route[-1]
