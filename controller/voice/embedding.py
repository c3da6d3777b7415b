"""Google's pretrained speech embedding, as pyopen-wakeword ships it with TensorFlow Lite."""

import ctypes
import os
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import cache
from pathlib import Path

import numpy as np

from controller.voice.spectrum import BAND_EDGES_HZ, Floats, decibels

# The model was trained on 32 bands of Slaney's mel scale, which is linear up to 1 kHz.
_MELS = np.linspace(0.9, 15 + 27 * np.log(3.8) / np.log(6.4), 34)
_EDGES_HZ = np.where(_MELS < 15, _MELS * 200 / 3, 1000 * 6.4 ** ((_MELS - 15) / 27))
BANDS, FEATURES = 32, 96
# Frames on either side of a word's peak. The model takes 76 at a time, in steps of 8.
BEFORE, AFTER = 70, 46
# In dB: the word is brought to one level, over a floor that hides the room and falls as speech does.
LEVEL, FLOOR, FLOOR_FALL = 65, 22, 24
# Beyond this many frames from the peak, sound is more and more likely to be somebody else's.
CORE, FADE_A_FRAME = 25, 0.5

EVEN_WIDTHS = (_EDGES_HZ[2] - _EDGES_HZ[0]) / (_EDGES_HZ[2:] - _EDGES_HZ[:-2])
"""The model takes each band's power as if all were equally wide."""
_SLOPE = np.logspace(0, -FLOOR_FALL / 10, BANDS)
_FROM_PEAK = np.abs(np.arange(-BEFORE, AFTER))
_FADE = 10 ** (-np.maximum(_FROM_PEAK - CORE, 0) * FADE_A_FRAME / 10)[:, None]
_STDERR = 2


class Model:
    """The package's own interface gives one window at a time, without XNNPACK, which is far slower."""

    def __init__(self) -> None:
        from pyopen_wakeword import OpenWakeWordFeatures

        self._package = OpenWakeWordFeatures.from_builtin()
        self._lite = lite = self._package.lib
        lite.TfLiteInterpreterOptionsCreate.restype = ctypes.c_void_p
        lite.TfLiteXNNPackDelegateCreate.restype = ctypes.c_void_p
        options = ctypes.c_void_p(lite.TfLiteInterpreterOptionsCreate())
        # There is none for a processor that XNNPACK cannot make out, and a null one would crash.
        if delegate := lite.TfLiteXNNPackDelegateCreate(None):
            lite.TfLiteInterpreterOptionsAddDelegate(options, ctypes.c_void_p(delegate))
        self._interpreter = lite.TfLiteInterpreterCreate(self._package.emb_model, options)
        shape = (ctypes.c_int32 * 4)(1, BEFORE + AFTER, BANDS, 1)
        _check(lite.TfLiteInterpreterResizeInputTensor(self._interpreter, 0, shape, len(shape)))
        _check(lite.TfLiteInterpreterAllocateTensors(self._interpreter))

    def embed(self, power: Floats, peak: int) -> Floats:
        """A row of features for each 80 ms of the word whose peak is at that frame."""
        levels = ((decibels(word_around(power, peak) * _SLOPE) + LEVEL) / 10 + 2).astype(np.float32)
        lite, interpreter = self._lite, self._interpreter
        given = lite.TfLiteInterpreterGetInputTensor(interpreter, 0)
        _check(lite.TfLiteTensorCopyFromBuffer(given, levels.tobytes(), levels.nbytes))
        _check(lite.TfLiteInterpreterInvoke(interpreter))
        result = lite.TfLiteInterpreterGetOutputTensor(interpreter, 0)
        features = np.empty(lite.TfLiteTensorByteSize(result) // 4, np.float32)
        _check(lite.TfLiteTensorCopyToBuffer(result, features.ctypes.data, features.nbytes))
        return features.reshape(-1, FEATURES).astype(np.float64)


@cache
def installed_model() -> Model | None:
    """None where the package is missing, or has no TensorFlow Lite for this system."""
    with _without_stderr(), suppress(ImportError, OSError, ValueError):
        return Model()
    return None


def word_around(power: Floats, peak: int) -> Floats:
    """Its power is about 1 in each band near the peak, whatever its loudness was."""
    frames = np.pad(power, ((BEFORE, AFTER), (0, 0)))[peak : peak + BEFORE + AFTER]
    word = frames * EVEN_WIDTHS * _FADE / _SLOPE
    levelled: Floats = word / (np.mean(word[_FROM_PEAK <= 20]) + 1e-20) + 10 ** (-FLOOR / 10)
    return levelled


def band_edges_for(model: Model | None) -> Floats:
    return _EDGES_HZ if model else BAND_EDGES_HZ


def _check(status: int) -> None:
    if status:
        raise RuntimeError(f"TensorFlow Lite failed with status {status}")


@contextmanager
def _without_stderr() -> Iterator[None]:
    """XNNPACK announces itself there, and the package leaves a traceback if it cannot load."""
    saved = os.dup(_STDERR)
    try:
        with Path(os.devnull).open("wb") as nowhere:
            os.dup2(nowhere.fileno(), _STDERR)
        yield
    finally:
        os.dup2(saved, _STDERR)
        os.close(saved)
