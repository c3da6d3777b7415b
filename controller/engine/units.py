"""Game time: whole microseconds since the game began, so that "exactly 3 s" is exact."""

MS = 1_000
SECOND = 1_000_000
NEVER = 1 << 62


def from_seconds(seconds: float) -> int:
    return round(seconds * SECOND)


def from_ms(ms: float) -> int:
    return round(ms * MS)
