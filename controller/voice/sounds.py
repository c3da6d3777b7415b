"""Finds each sound in a stream of frames."""

from collections import deque
from dataclasses import dataclass
from math import log10

import numpy as np

from controller.voice.spectrum import FRAMES_A_SECOND, Floats, decibels

# Levels are in dB, and lengths in frames of 10 ms.
QUIETEST_ROOM = -75.0
BEGINS_ABOVE_ROOM = 10.0
GOES_ON_ABOVE_ROOM = 5.0
WORD_RANGE = 36.0
ROOM_FRAMES = 250
QUIET_THAT_ENDS = 16
LEAD_IN = 12
SHORTEST = 9
LONGEST = 150
# A slap or a click has nearly all its power in its first 50 ms.
SLAP_FRAMES, SLAP_SHARE = 5, 0.9
# From one frame to the next. A hum is nearly as steady in its spectrum, but not in its level.
BUZZER_SHAPE_CHANGE, BUZZER_LEVEL_CHANGE = 0.0001, 0.12


@dataclass(frozen=True)
class Sound:
    first_frame: int
    power: Floats
    room: Floats
    """The room's own power in each band."""

    @property
    def began_s(self) -> float:
        return (self.first_frame + 1) / FRAMES_A_SECOND

    @property
    def ended_s(self) -> float:
        return self.began_s + len(self.power) / FRAMES_A_SECOND


def trimmed(sound: Sound) -> Sound:
    """Without the ends that are far below its peak, so that a quiet room and a loud one cut a word alike."""
    levels = decibels(sound.power.sum(axis=1))
    loud = np.flatnonzero(levels >= levels.max() - WORD_RANGE)
    return Sound(sound.first_frame + int(loud[0]), sound.power[loud[0] : loud[-1] + 1], sound.room)


def could_be_a_voice(sound: Sound) -> bool:
    """A card's slap is over at once."""
    totals = sound.power.sum(axis=1)
    loudest = np.convolve(totals, np.ones(SLAP_FRAMES)).max()
    return len(totals) >= SHORTEST and bool(loudest <= SLAP_SHARE * totals.sum())


def wavers(power: Floats) -> bool:
    """The buzzer holds its note more steadily than all but the most level hum."""
    totals = power.sum(axis=1)
    loud = np.sqrt(power[totals > totals.max() / 4])
    shapes = loud / np.linalg.norm(loud, axis=1, keepdims=True)
    change = 1 - np.sum(shapes[1:] * shapes[:-1], axis=1)
    wavering = np.abs(np.diff(decibels(np.sum(loud**2, axis=1))))
    return len(change) < 2 or bool(
        np.median(change) > BUZZER_SHAPE_CHANGE and np.median(wavering) > BUZZER_LEVEL_CHANGE
    )


class SoundFinder:
    def __init__(self) -> None:
        self._room_level = QUIETEST_ROOM
        self._recent: deque[tuple[float, Floats]] = deque(maxlen=ROOM_FRAMES)
        self._room = np.zeros(1)
        self._count = self._quiet = self._earliest = 0
        self._began: int | None = None
        self._peak = QUIETEST_ROOM

    @property
    def reported_until_s(self) -> float:
        """No sound that has not been given yet began before this."""
        return max(self._count - LEAD_IN if self._began is None else self._began, 0) / FRAMES_A_SECOND

    def feed(self, frames: Floats) -> list[Sound]:
        sounds = []
        for frame, total in zip(frames, frames.sum(axis=1).tolist(), strict=True):
            level = 10 * log10(total + 1e-12)
            self._recent.append((level, frame))
            self._count += 1
            if self._count % 10 == 1 and (self._began is None or self._count - self._began >= LONGEST // 2):
                self._measure_room()
            if sound := self._follow(level):
                sounds.append(sound)
        return [sound for sound in map(trimmed, sounds) if could_be_a_voice(sound)]

    def _measure_room(self) -> None:
        quietest = sorted(self._recent, key=lambda recent: recent[0])[: len(self._recent) // 4 + 1]
        self._room_level = max(quietest[-1][0], QUIETEST_ROOM)
        self._room = np.mean([frame for _, frame in quietest], axis=0)

    def _follow(self, level: float) -> Sound | None:
        goes_on = self._room_level + GOES_ON_ABOVE_ROOM
        if self._began is None:
            if level >= self._room_level + BEGINS_ABOVE_ROOM:
                lead, most = 1, min(LEAD_IN, self._count - self._earliest, len(self._recent))
                while lead < most and self._recent[-lead - 1][0] >= goes_on:
                    lead += 1
                self._began, self._quiet, self._peak = self._count - lead, 0, level
            return None
        self._peak = max(self._peak, level)
        self._quiet = 0 if level >= max(goes_on, self._peak - WORD_RANGE) else self._quiet + 1
        length = self._count - self._began
        if self._quiet < QUIET_THAT_ENDS and length < LONGEST:
            return None
        power = np.array([frame for _, frame in list(self._recent)[-length:]][: length - self._quiet])
        began, self._began, self._earliest = self._began, None, self._count
        return Sound(began, power, self._room)
