"""Maps the board's clock to the host's, through drift, batching and the wrap.

No frame arrives before it was sent, and now and then one arrives at once. So the truth is a line
through the lowest of the points (board time, host time minus board time).
"""

from collections import deque

from hardware.clock import MS, SECOND

WRAP = 1 << 32
BUCKET = 250 * MS
BUCKETS_KEPT = 240
# A ceramic resonator is good to 0.5 %. A steeper line only means too few points.
MOST_DRIFT = 0.006
SHORTEST_BASE = SECOND
# Once settled, corrections come in small steps, so that none shows in an interval that spans it.
BUCKETS_TO_SETTLE = 20
MOST_STEP = 25

Point = tuple[int, int]


class ClockSync:
    def __init__(self) -> None:
        self._quickest: deque[Point] = deque(maxlen=BUCKETS_KEPT)
        self._latest_board = 0
        self._anchor: Point = (0, 0)
        self._drift = 0.0

    def observe(self, board_stamp: int, host_time: int) -> None:
        """A frame that left at `board_stamp` had arrived by `host_time`."""
        board = self._latest_board = self._unwrapped(board_stamp) if self._quickest else board_stamp
        point, points = (board, host_time - board), self._quickest
        if not points or board // BUCKET != points[-1][0] // BUCKET:
            points.append(point)
            self._fit()
        elif self._lateness(point) < self._lateness(points[-1]):
            points[-1] = point
            if self._lateness(point) < 0 and len(points) <= BUCKETS_TO_SETTLE:
                self._fit()

    def host_time(self, board_stamp: int) -> int:
        board = self._unwrapped(board_stamp)
        return board + self._offset_at(board)

    def _offset_at(self, board: int) -> int:
        return self._anchor[1] + round(self._drift * (board - self._anchor[0]))

    def _unwrapped(self, stamp: int) -> int:
        return self._latest_board + (stamp - self._latest_board + WRAP // 2) % WRAP - WRAP // 2

    def _lateness(self, point: Point) -> int:
        return point[1] - self._offset_at(point[0])

    def _fit(self) -> None:
        """The drift is the slope from the quickest of the oldest third to the quickest of the newest."""
        points = list(self._quickest)
        third, now = len(points) // 3, points[-1][0]
        offset_so_far = self._offset_at(now)
        if points[-1][0] - points[0][0] >= SHORTEST_BASE and third:
            (x0, y0), (x1, y1) = (min(some, key=self._lateness) for some in (points[:third], points[-third:]))
            self._drift = min(max((y1 - y0) / (x1 - x0), -MOST_DRIFT), MOST_DRIFT)
        self._anchor = min(points[third:], key=self._lateness)
        if len(points) > BUCKETS_TO_SETTLE:
            step = min(max(self._offset_at(now) - offset_so_far, -MOST_STEP), MOST_STEP)
            self._anchor = (now, offset_so_far + step)
