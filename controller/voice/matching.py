"""Compares a sound with one person's takes: MFCCs and their deltas, by dynamic time warping."""

from collections.abc import Mapping, Sequence

import numpy as np
from numpy.typing import NDArray

from controller.voice.guess import Guess, Limits
from controller.voice.sounds import Sound, trimmed
from controller.voice.spectrum import BANDS, Floats, decibels

LIMITS = Limits(certain=0.69, clear=0.755, far=0.92)
CEPSTRA = 13
# Bands further below a word's loudest than this say more of the room than of the word.
SPECTRUM_RANGE = 45.0
NEAREST_TAKES = 2
RUNNER_UP_WEIGHT, VARIETY_WEIGHT = 0.4, 0.25
# How much the takes of one call differ: at least, since nobody is that steady in play, and usually.
LEAST_VARIETY, USUAL_VARIETY = 0.25, 0.38
ALIKE = 0.95
_EMPHASIS = np.logspace(0, 1.5, BANDS)

SHORTEST_FALSE_START, SHORTEST_BREAK, BREAK_DEPTH = 8, 3, 22.0
ECHO_OF_THE_START = 0.35


def describe(power: Floats, room: Floats) -> Floats:
    emphasised = np.maximum(power - room, power / 10) * _EMPHASIS
    return cepstra_of(decibels(emphasised / emphasised.max() + 10 ** (-SPECTRUM_RANGE / 10)))


def cepstra_of(levels: Floats) -> Floats:
    """With their deltas."""
    bands = levels.shape[1]
    cepstra = levels @ np.cos(np.pi / bands * np.outer(np.arange(bands) + 0.5, np.arange(CEPSTRA)))
    padded = np.pad(cepstra, ((2, 2), (0, 0)), mode="edge")
    return np.hstack([cepstra, padded[3:-1] - padded[1:-3] + 2 * (padded[4:] - padded[:-4])])


def unit(rows: Floats) -> Floats:
    scaled: Floats = rows / (np.linalg.norm(rows, axis=-1, keepdims=True) + 1e-9)
    return scaled


def distances_by_call(distances: Floats, calls: NDArray[np.str_]) -> dict[str, float]:
    return {
        call: float(np.sort(distances[calls == call])[:NEAREST_TAKES].mean()) for call in set(calls.tolist())
    }


def warped_distances(frames: Floats, takes: Floats, lengths: Sequence[int]) -> Floats:
    """The mean cosine distance along the best alignment with each take."""
    costs = 1 - takes @ frames.T
    totals = cheapest_alignments(costs, costs)[np.arange(len(takes)), lengths]
    distances: Floats = totals / (len(frames) + np.array(lengths))
    return distances


def cheapest_alignments(in_step: Floats, warped: Floats) -> Floats:
    """Of a sound with the first so many frames of each take. Costs are by take, its frame and the sound's.

    A step along the take alone is a running minimum, so only the sound's frames need a loop.
    """
    best = np.full((len(in_step), in_step.shape[1] + 1), np.inf)
    best[:, 0] = 0
    for both, one in zip(np.moveaxis(in_step, 2, 0), np.moveaxis(warped, 2, 0), strict=True):
        arrival = np.minimum(best[:, :-1] + 2 * both, best[:, 1:] + one)
        along = np.cumsum(one, axis=1)
        best[:, 1:] = along + np.minimum.accumulate(arrival - along, axis=1)
        best[:, 0] = np.inf
    return best


class Voice:
    def __init__(self, takes: Mapping[str, Sequence[Sound]]) -> None:
        self._calls = np.array([call for call, sounds in takes.items() for _ in sounds])
        described = [describe(sound.power, sound.room) for sounds in takes.values() for sound in sounds]
        everything = np.vstack(described)
        self._mean, self._spread = everything.mean(axis=0), everything.std(axis=0) + 1e-6
        self._lengths = [len(take) for take in described]
        self._takes = np.zeros((len(described), max(self._lengths), 2 * CEPSTRA))
        for index, take in enumerate(described):
            self._takes[index, : len(take)] = self._scaled(take)
        self._between_takes = np.array(
            [
                warped_distances(take[:length], self._takes, self._lengths)
                for take, length in zip(self._takes, self._lengths, strict=True)
            ]
        )
        self._variety = {call: self._variety_of(self._calls == call) for call in takes}

    def guess(self, sound: Sound) -> Guess:
        whole = self._nearest(sound.power, sound.room)
        return self._as_a_stutter(sound, whole) or whole

    def lookalikes(self) -> list[tuple[str, str]]:
        """Pairs of calls of which a take would not be told from the other's."""
        pairs = set()
        for index, call in enumerate(self._calls.tolist()):
            others = np.arange(len(self._calls)) != index
            by_call = distances_by_call(self._between_takes[index][others], self._calls[others])
            own = by_call.pop(call, None)
            rival = min(by_call, key=by_call.__getitem__, default=None)
            if rival and own is not None and own >= ALIKE * by_call[rival]:
                pairs.add((min(call, rival), max(call, rival)))
        return sorted(pairs)

    def _variety_of(self, own: NDArray[np.bool_]) -> float:
        count = int(own.sum())
        if count < 2:
            return USUAL_VARIETY
        return max(float(self._between_takes[own][:, own].sum()) / (count * (count - 1)), LEAST_VARIETY)

    def _scaled(self, described: Floats) -> Floats:
        return unit((described - self._mean) / self._spread)

    def _nearest(self, power: Floats, room: Floats) -> Guess:
        by_call = distances_by_call(
            warped_distances(self._scaled(describe(power, room)), self._takes, self._lengths), self._calls
        )
        (distance, call), (runner_up, _) = sorted((distance, call) for call, distance in by_call.items())[:2]
        doubt = distance / max(runner_up, 1e-9) ** RUNNER_UP_WEIGHT / self._variety[call] ** VARIETY_WEIGHT
        return Guess(call, distance, LIMITS.judge(doubt))

    def _as_a_stutter(self, sound: Sound, whole: Guess) -> Guess | None:
        """A false start, a break, and then a sure call that begins just as the false start did."""
        levels = decibels(sound.power.sum(axis=1))
        quiet = levels < levels.max() - BREAK_DEPTH
        lulls = np.flatnonzero(np.convolve(quiet, np.ones(SHORTEST_BREAK), "valid") == SHORTEST_BREAK)
        loud_before = np.cumsum(~quiet)
        breaks = [
            at
            for at in lulls
            if loud_before[at] >= SHORTEST_FALSE_START and loud_before[-1] > 2 * loud_before[at]
        ]
        if not breaks:
            return None
        start = sound.power[: breaks[0]]
        word = trimmed(Sound(0, sound.power[breaks[0] :], sound.room)).power
        rest = self._nearest(word, sound.room)
        if not rest.is_certain or rest.distance > whole.distance:
            return None
        again = self._scaled(describe(word, sound.room))[None, : len(start)]
        echo = warped_distances(self._scaled(describe(start, sound.room)), again, [again.shape[1]])[0]
        return Guess("stutter", rest.distance, rest.sureness) if echo < ECHO_OF_THE_START else None
