"""Every sound that the table makes. All lie in 220 to 880 Hz, which any passive buzzer can play."""

from controller.cues.cue import Cue, tune
from controller.engine.scoop.options import FLAVOURS

A3, C4, E4, G4, A4, C5, D5, E5, G5, A5 = 220, 262, 330, 392, 440, 523, 587, 659, 784, 880

READY_TONE = tune("ready", (60, C5), (60, E5), (60, G5), (60, C5), minor=True)
GO_TONE = tune("go", (50, C5), (150, G5), gap_ms=40, minor=True)
REFUSED_TONE = tune("refused", (40, C4), (40, C4), (40, C4), gap_ms=40, minor=True)
CLOCK_TONE = tune("clock", (20, A4), gap_ms=20, minor=True)
FAULT_TONE = tune("sensor fault", *[(30, A5), (30, A3)] * 4, gap_ms=30, minor=True)
UNSURE_TONE = tune("unsure", (200, A4), (70, D5), (200, A4), (70, D5), gap_ms=90)
WIN_TONE = tune("win", (110, C5), (110, E5), (110, G5), (330, A5), (110, G5), (700, A5))
PAUSE_TONE = tune("pause", (400, C5), (400, C5), gap_ms=150)
OVERRULED_TONE = tune("overruled", (60, G5), (60, C5), (260, G5), gap_ms=50, minor=True)

SWITCH_TONE = tune("switch", (70, A5), gap_ms=30)
MIXED_TONE = tune("mixed", (240, E5), (70, A5))
FOUL_TONE = tune("foul", (900, A3))
RIGHT_TONE = tune("right", (80, C5), (80, E5), (320, A5))
WRONG_TONE = tune("wrong", (320, E4), (500, A3))
PASS_TONE = tune("pass", (170, G4))

CARD_TONE = tune("card", (10, A5), gap_ms=10, minor=True)
TURN_TONE = tune("turn", (45, E5), gap_ms=15)
MISTAKE_TONE = tune("mistake", (250, G4), (250, E4), (600, A3))
CHALLENGE_TONE = tune("challenge", *[(100, A5), (100, E5)] * 3, gap_ms=40)
WITHDRAWN_TONE = tune("withdrawn", (150, G5), (50, E5), (50, C5), gap_ms=40)


def flavour_tone(flavour: str) -> Cue:
    """The question: as many beeps as the flavour's number."""
    return tune(f"ask {flavour}", *[(260, G5)] * _number(flavour), gap_ms=200)


def give_back_tone(flavour: str) -> Cue:
    """A long low note, then as many beeps as the flavour's number."""
    return tune(f"give back {flavour}", (600, C4), *[(150, G4)] * _number(flavour), gap_ms=250)


def choice_tone(game: int, level: int) -> Cue:
    """The lobby's choice, both from 1: long notes for the game, then short ones for the level."""
    return tune(f"game {game}, level {level}", *[(350, C5)] * game, *[(90, A5)] * level, gap_ms=130)


def _number(flavour: str) -> int:
    return FLAVOURS.index(flavour) + 1
