"""Recorded speakers, enrolled and heard in a simulated room."""

import tempfile
from pathlib import Path
from typing import NamedTuple

import numpy as np

from controller.voice.recordings import load_voice
from tests.support import speech
from tests.support.hearing_table import HISS, LEVEL
from tests.support.speech import RATE

TALK_LEVEL = LEVEL / 10**0.5
TAKES = 3
# Which digits are drawn matters more than which takes, so there are many short sittings.
MOST_SAID = 4
EARLIEST_S = 0.25


class Word(NamedTuple):
    call: str | None
    start: float
    end: float

    def covers(self, stamp):
        return self.start - EARLIEST_S <= stamp < self.end


class Group(NamedTuple):
    """One man, and an equal share of the children and of their sentences."""

    man: dict
    children: list
    sentences: list


def groups_in(folder):
    men, children = (list(speech.digits(folder / name).values()) for name in ("digits.zip", "children.zip"))
    sentences = [s for path, s in speech.recorded(folder / "children.zip") if path.parent.name == "chatter"]
    return [Group(man, children[at :: len(men)], sentences[at :: len(men)]) for at, man in enumerate(men)]


def enrol(folder, takes, random):
    """Up to seven digits stand for the calls. Gives the takes that are left, by call or under None."""
    gain, response = (
        LEVEL / speech.loudness(*(s for sounds in takes.values() for s in sounds)),
        speech.echo(random),
    )
    digits = [[gain * sounds[at] for at in random.permutation(len(sounds))] for sounds in takes.values()]
    digits = sorted(
        (digits[at] for at in random.permutation(len(digits))), key=lambda sounds: len(sounds) < 2
    )
    enrolled, left = {}, {None: [s for sounds in digits[len(speech.CALLS) :] for s in sounds[:MOST_SAID]]}
    for call, sounds in zip(speech.CALLS, digits, strict=False):
        count = np.clip(len(sounds) - 1, 1, TAKES)
        enrolled[call] = [
            speech.joined([speech.echoed(s, response)], random, gap_s=(0, 0), noise=HISS, lead_s=0.15)[0]
            for s in sounds[:count]
        ]
        left[call] = sounds[count:][:MOST_SAID]
    speech.save_voice(folder, enrolled)
    return left


def hurried(samples):
    """A fifth shorter at the same pitch: pieces of 30 ms, each laid where it fits the last one best."""
    half, slack = RATE * 15 // 1000, RATE * 5 // 1000
    padded, window = np.pad(samples, (slack, 4 * half)), np.hanning(2 * half)
    result, last = np.zeros(len(samples) * 4 // 5 + 2 * half), slack - half
    for at in range(0, len(result) - 2 * half, half):
        near = at * 5 // 4
        last = (
            near
            + np.correlate(
                padded[near : near + 2 * (half + slack)], padded[last + half :][: 2 * half]
            ).argmax()
        )
        result[at : at + 2 * half] += window * padded[last : last + 2 * half]
    return result


def sittings(speakers, model, random, *, sentences=None, change=lambda samples: samples, gap_s=(0.7, 1.4)):
    """For each speaker: the voice, the sound of the room, and the words in it."""
    for takes in speakers:
        with tempfile.TemporaryDirectory() as folder:
            said = [
                (call, change(s)) for call, left in enrol(Path(folder), takes, random).items() for s in left
            ]
            if not said or len(takes) < 2:
                continue
            voice = load_voice(Path(folder), model)
        said = [said[at] for at in random.permutation(len(said))]
        stream, starts = speech.joined(
            [samples for _, samples in said], random, gap_s=gap_s, noise=0, lead_s=2
        )
        stream = speech.echoed(stream, speech.echo(random))
        stream += random.normal(0, HISS, len(stream))
        if sentences:
            stream += speech.talk(sentences, len(stream), TALK_LEVEL, random)
        words = [
            Word(call, at, at + len(samples) / RATE) for (call, samples), at in zip(said, starts, strict=True)
        ]
        yield voice, stream, words
