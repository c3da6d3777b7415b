"""An ISO 14443A tag: the states of part 3 of the standard, and no memory."""

from enum import Enum, auto
from typing import NamedTuple

from hardware.readers import iso14443 as iso


class Bits(NamedTuple):
    """A frame on the air. The first bit sent is the lowest of `value`."""

    value: int
    length: int

    @classmethod
    def of(cls, data: bytes) -> "Bits":
        return cls(int.from_bytes(data, "little"), 8 * len(data))

    @property
    def data(self) -> bytes:
        return self.value.to_bytes(-(-self.length // 8), "little")


class State(Enum):
    IDLE = auto()
    READY = auto()
    ACTIVE = auto()
    HALT = auto()


class VirtualTag:
    def __init__(self, uid: str, atqa: bytes | None = None, saks: bytes | None = None) -> None:
        """By default a 4-byte UID is a MIFARE Classic 1K, and a longer one an NTAG."""
        self.uid = uid
        rest, parts = bytes.fromhex(uid), []
        while len(rest) > 4:
            parts.append(bytes([iso.CASCADE_TAG]) + rest[:3])
            rest = rest[3:]
        self._parts = [part + bytes([iso.check_byte(part)]) for part in (*parts, rest)]
        self._atqa = atqa or bytes([len(parts) << 6 | 0x04, 0x00])
        self._saks = saks or bytes([iso.UID_INCOMPLETE] * len(parts) + [0x00 if parts else 0x08])
        self._state = self._rests_in = State.IDLE
        self._level = 0

    def lose_power(self) -> None:
        self._state = self._rests_in = State.IDLE

    def hear(self, frame: Bits) -> Bits | None:
        if self._state in (State.IDLE, State.HALT):
            wakes = (iso.WUPA, iso.REQA) if self._state is State.IDLE else (iso.WUPA,)
            if frame.length != iso.SHORT_FRAME_BITS or frame.value not in wakes:
                return None
            self._rests_in, self._state, self._level = self._state, State.READY, 0
            return Bits.of(self._atqa)
        data = frame.data
        if self._state is State.READY and frame.length >= 16 and data[0] == iso.SELECT_AT_LEVEL[self._level]:
            return self._be_selected(data) if data[1] == iso.WHOLE_UID else self._give_rest_of_uid(frame)
        halted = self._state is State.ACTIVE and data == iso.with_crc(iso.HLTA)
        self._state = State.HALT if halted else self._rests_in
        return None

    def _give_rest_of_uid(self, frame: Bits) -> Bits | None:
        whole_bytes, last_bits = divmod(frame.data[1], 16)
        if 8 * whole_bytes + last_bits != frame.length:
            self._state = self._rests_in
            return None
        known, part = frame.length - 16, Bits.of(self._parts[self._level])
        if frame.value >> 16 != part.value & ((1 << known) - 1):
            return None
        return Bits(part.value >> known, part.length - known)

    def _be_selected(self, data: bytes) -> Bits | None:
        if data != iso.with_crc(data[:2] + self._parts[self._level]):
            self._state = self._rests_in
            return None
        sak = self._saks[self._level : self._level + 1]
        self._level += 1
        if self._level == len(self._parts):
            self._state = State.ACTIVE
        return Bits.of(iso.with_crc(sak))
