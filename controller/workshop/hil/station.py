"""Where a test runs: a rig, and the user's table file and harness if there are any."""

from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property
from pathlib import Path

from controller.engine.words import listed
from controller.files.errors import BadInputError, unknown
from controller.files.harness_file import load_harness
from controller.files.table_file import load_table
from controller.games import GAMES, GameConfig
from controller.speech.clips import load_clips
from controller.workshop.environment import Environment
from controller.workshop.fixture.bench import ELSEWHERE, FixtureBench
from controller.workshop.fixture.self_test import self_test_apart
from controller.workshop.fixture.table_copy import as_harnessed
from controller.workshop.hil.bench import Bench, BeyondRigError, Play
from controller.workshop.hil.rig_bench import RigBench
from controller.workshop.rigs import RIGS, CoreRig, open_rig
from hardware.outputs import Light
from hardware.signals import Button, Health, Read, Signal

ALL_RIGS = ("core", *RIGS, "fixture")
PARTS = {"hall": "hall switches", "rfid": "readers", "gate": "gates", "touch": "touch"}


class Station:
    def __init__(
        self,
        rig: str,
        table: Path | None = None,
        harness: Path | None = None,
        environment: Environment | None = None,
    ) -> None:
        """Raises BadInputError if these do not go together. Only the fixture looks at the harness."""
        if rig not in ALL_RIGS:
            raise BadInputError("--rig", None, unknown("rig", rig, ALL_RIGS))
        self.rig = rig
        self.table = load_table(table) if table else None
        """On the fixture, it has only the sensors that the harness drives."""
        self.harness = None
        self._environment = environment or Environment()
        if rig == "fixture":
            if not (self.table and harness):
                raise BadInputError("--rig fixture", None, "it needs both --table and --harness")
            self.harness = load_harness(harness, self.table)
            self.table = as_harnessed(self.harness)
        elif self.table and rig not in self._fitting_rigs():
            cause = f"the rig {rig} does not fit this table; use {listed(self._fitting_rigs(), 'or')}"
            raise BadInputError(self.table.path, None, cause)
        speaker = self.table.document.loudspeaker if self.table else None
        clips = load_clips(self.table) if self.table and speaker else None
        self._voice = clips if speaker and speaker.speech else None
        self._clips = {*(clips.effects if clips else ()), *(self._voice.sounds if self._voice else ())}

    def check_the_jumpers(self) -> None:
        """Raises HardwareError each time, though the self-test runs only once."""
        if self._self_test:
            raise self._self_test.with_traceback(None)

    def check_shows(self, light: Light) -> None:
        if self.table and light not in self.table.wiring.lights:
            has = ", ".join(str(tuple(other)) for other in sorted(self.table.wiring.lights)) or "none"
            raise ValueError(f"{self.table.path} has no light {tuple(light)}; it has {has}")
        if self.harness and not self.harness.watches(light):
            raise BeyondRigError(f"the harness does not watch {light}", "Give it a jumper.")

    def check_sounds(self) -> None:
        if self.table and not (self.table.wiring.buzzer or self.table.document.loudspeaker):
            raise ValueError(f"{self.table.path} has no buzzer and no [speaker], so no tune can be heard")
        if self.harness and not self.harness.watches(None):
            raise BeyondRigError("the harness does not watch the buzzer", "Give it a jumper.")

    def clips(self) -> set[str]:
        """The names of all that the table can be heard to say. It raises if that is nothing."""
        if self.harness:
            raise BeyondRigError("the fixture cannot hear the speaker", ELSEWHERE)
        if not self._clips:
            raise ValueError("nothing is said without a table file that has a [speaker] with speech or WAVs")
        return self._clips

    def readers_for(self, config: GameConfig) -> Sequence[int]:
        """Raises ValueError if the table cannot play this game."""
        assert self.table is not None
        fit = GAMES[config.game].fit(config.options, self.table.wiring)
        where = "the harness" if self.harness else "the table"
        seats, needed = len(self.table.document.seats), max(config.seats, default=len(config.players) - 1) + 1
        if needed > seats:
            raise ValueError(f"it needs {needed} seats, and {where} has {seats}")
        missing = [PARTS[sensor] for sensor in sorted(config.sensors - fit.sensors)]
        # A game that needs no sensor at all may still have named one.
        if missing and fit.sensors:
            raise ValueError(f"it needs {listed(missing)}, which {where} does not have")
        return fit.readers if "rfid" in config.sensors else ()

    def play_of_a_trace(self, config: GameConfig, signals: list[Signal]) -> Play:
        """With a table file, players sit where they sat, and cards go to its pad. Raises ValueError."""
        if self.table is None or self.harness:
            config = replace(config, seats=())
        if self.table is None:
            return Play(config, sorted({read.reader for read in signals if isinstance(read, Read)}), signals)
        readers = self.readers_for(config)
        return Play(config, readers, [_on_the_table(signal, config.seats, readers) for signal in signals])

    def bench(self, play: Play) -> Bench:
        if self.harness:
            self.check_the_jumpers()
            return FixtureBench(self.harness, self._environment, play)
        return RigBench(open_rig(self.rig, self._environment), play, self.table, self._voice)

    def core_bench(self, play: Play) -> RigBench:
        """What the table would do with perfect parts."""
        return RigBench(CoreRig(), play, self.table, self._voice)

    @cached_property
    def _self_test(self) -> Exception | None:
        return self_test_apart(self.harness) if self.harness else None

    def _fitting_rigs(self) -> list[str]:
        assert self.table is not None
        wiring = self.table.wiring
        own = ["avr"] if wiring.bridge else ["mock", "lgpio", "rpigpio"] if wiring.needs_pi else ["mock"]
        return ["core", *own, "fixture"]


def _on_the_table(signal: Signal, seats: Sequence[int], readers: Sequence[int]) -> Signal:
    if isinstance(signal, Button) and signal.seat < len(seats):
        return replace(signal, seat=seats[signal.seat])
    if isinstance(signal, Read | Health) and len(readers) == 1:
        return replace(signal, reader=readers[0])
    return signal
