"""WAV files as recorders save them, and voices, which are folders of them."""

import os
import wave
from collections.abc import Iterator
from pathlib import Path

import numpy as np
import soundfile

from controller.engine.soup.cards import CALLS, UNCLEAR
from controller.files.errors import BadInputError, unknown
from controller.voice.matching import Voice
from controller.voice.sounds import GOES_ON_ABOVE_ROOM, LONGEST, QUIETEST_ROOM, SHORTEST, Sound, trimmed
from controller.voice.spectrum import BANDS, Floats, Spectrum, decibels

LOWEST_RATE, HIGHEST_RATE = 8000, 48_000
SAMPLE_TYPES = ("PCM_16", "PCM_24", "FLOAT", "DOUBLE")
LONGEST_TAKE_S = 10
MOST_TAKES = 20
ENROLLABLE = tuple(call for call in CALLS if call not in (UNCLEAR, "stutter"))


def _opened(path: Path) -> soundfile.SoundFile:
    """By descriptor: a Python file needs C callbacks, which the unit's MemoryDenyWriteExecute forbids."""
    return soundfile.SoundFile(os.open(path, os.O_RDONLY))


def write_wav(path: Path, samples: Floats, rate: int) -> None:
    with path.open("wb") as file, wave.open(file, "wb") as out:
        out.setparams((1, 2, rate, len(samples), "NONE", ""))
        out.writeframes(np.clip(samples * 32768, -32768, 32767).astype("<i2").tobytes())


class Recording:
    def __init__(self, path: Path) -> None:
        self._path = path
        try:
            with _opened(path) as about:
                self.rate: int = about.samplerate
                self.seconds: float = about.frames / about.samplerate
        except OSError as error:
            raise BadInputError(path, None, f"cannot be read: {error.strerror}") from None
        except soundfile.SoundFileError:
            raise BadInputError(path, None, "this is not a WAV file, or its header is damaged") from None
        for wrong, cause in (
            (about.format not in ("WAV", "WAVEX", "RF64"), f"this is {about.format}, not WAV"),
            (
                about.subtype not in SAMPLE_TYPES,
                f"its samples are {about.subtype_info}, not 16-bit, 24-bit or float",
            ),
            (not LOWEST_RATE <= self.rate <= HIGHEST_RATE, f"its rate is {self.rate} Hz, not 8 to 48 kHz"),
            (about.channels > 2, f"it has {about.channels} channels, not 1 or 2"),
        ):
            if wrong:
                raise BadInputError(path, None, cause)

    def blocks(self) -> Iterator[Floats]:
        """A second at a time, in mono."""
        with _opened(self._path) as file:
            while len(block := file.read(self.rate, always_2d=True)):
                if not np.isfinite(block).all():
                    raise BadInputError(self._path, None, "it holds samples that are not numbers")
                yield block.mean(axis=1)


def read_take(path: Path) -> Sound:
    """A take may be trimmed already, or have some of the room before and after."""
    recording = Recording(path)
    if recording.seconds > LONGEST_TAKE_S:
        raise BadInputError(path, None, f"a take is one call, and this lasts over {LONGEST_TAKE_S} s")
    power = Spectrum(recording.rate).frames(np.concatenate([np.zeros(0), *recording.blocks()]))
    levels = decibels(power.sum(axis=1))
    if len(power) < SHORTEST or levels.max() < QUIETEST_ROOM + 10:
        raise BadInputError(path, None, "this take is silent, or too short")
    edges = np.r_[levels[:10], levels[-10:]]
    if np.ptp(edges) > 10 or edges.max() > levels.max() - 10:
        sound = trimmed(Sound(0, power, np.zeros(BANDS)))
    else:
        above_room = np.flatnonzero(levels > np.median(edges) + GOES_ON_ABOVE_ROOM)
        sound = trimmed(
            Sound(0, power[above_room[0] : above_room[-1] + 1], np.r_[power[:10], power[-10:]].mean(axis=0))
        )
    return Sound(0, sound.power[:LONGEST], sound.room)


def load_voice(folder: Path) -> Voice:
    takes: dict[str, list[Sound]] = {}
    try:
        for call_folder in sorted(
            path for path in folder.iterdir() if path.is_dir() and path.name[0] not in "._"
        ):
            call = call_folder.name.lower()
            if call not in ENROLLABLE:
                raise BadInputError(call_folder, None, unknown("call", call_folder.name, ENROLLABLE))
            files = sorted(
                path
                for path in call_folder.iterdir()
                if path.suffix.lower() == ".wav" and path.name[0] != "."
            )
            if not 0 < len(files) <= MOST_TAKES:
                raise BadInputError(
                    call_folder, None, f"a call needs 1 to {MOST_TAKES} WAV files, not {len(files)}"
                )
            takes.setdefault(call, []).extend(map(read_take, files))
    except OSError as error:
        raise BadInputError(folder, None, f"cannot be read as a voice: {error.strerror}") from None
    if len(takes) < 2:
        raise BadInputError(folder, None, "a voice needs takes of at least two calls, as CALL/ANY.wav")
    return Voice(takes)
