"""Frames on the wire: a body and its CRC-32, COBS-encoded between zero bytes."""

import zlib

from cobs import cobs

LONGEST_BODY = 43
CRC_SIZE = 4
LONGEST_ENCODED = LONGEST_BODY + CRC_SIZE + 1


def _crc(body: bytes) -> bytes:
    return zlib.crc32(body).to_bytes(CRC_SIZE, "little")


def encode_frame(body: bytes) -> bytes:
    encoded: bytes = cobs.encode(body + _crc(body))
    return b"\0" + encoded + b"\0"


class FrameParser:
    def __init__(self) -> None:
        self._unfinished = b""

    def feed(self, data: bytes) -> list[bytes]:
        """The sound bodies that `data` completes."""
        *pieces, unfinished = (self._unfinished + data).split(b"\0")
        # One byte too many is enough to remember that it is no frame.
        self._unfinished = unfinished[: LONGEST_ENCODED + 1]
        return [body for piece in pieces if 0 < len(piece) <= LONGEST_ENCODED and (body := _decode(piece))]


def _decode(piece: bytes) -> bytes | None:
    try:
        checked: bytes = cobs.decode(piece)
    except cobs.DecodeError:
        return None
    body = checked[:-CRC_SIZE]
    return body if checked[-CRC_SIZE:] == _crc(body) else None
