"""The real service in this process, on a rig."""

from collections.abc import Sequence
from contextlib import ExitStack
from dataclasses import replace
from typing import NamedTuple

from controller.cues.cue import Cue
from controller.files.table_file import TableFile
from controller.referee import TimedVerdict
from controller.service.events import Event
from controller.service.loop import Service
from controller.service.reactions import react
from controller.speech.announcer import Announcer
from controller.speech.clips import Clips
from controller.workshop.hil.bench import Bench, Play, Plugging
from controller.workshop.pitch import Tone, tones_of_pitches
from controller.workshop.rigs import Rig
from hardware.clock import Clock
from hardware.outputs import ALL_OFF, Light, Outputs
from hardware.signals import DeviceHealth, Gap, Health, LinkHealth, Signal


class Booking(NamedTuple):
    t: int
    cues: list[Cue]
    hz: int
    """The first note."""


class _Listener:
    """Stands where the speaker does."""

    is_heard = True

    def __init__(self, clips: Clips, clock: Clock, sayings: list[tuple[int, str]]) -> None:
        self.clips = clips
        self._clock = clock
        self._sayings = sayings

    def duration(self, names: Sequence[str]) -> int:
        return self.clips.duration(names)

    def say(self, names: Sequence[str]) -> None:
        self._sayings += [(self._clock.now(), name) for name in names]


class RigBench(Bench):
    """Lights with no table file, and tunes with no buzzer, are taken on their way to a screen or speaker."""

    def __init__(self, rig: Rig, play: Play, table_file: TableFile | None, voice: Clips | None) -> None:
        self.clock = rig.clock
        self.events = []
        self.bookings: list[Booking] = []
        self._rig = rig
        self._wiring = table_file.wiring if table_file else None
        self._shown = ALL_OFF
        self._screen_lightings: list[tuple[int, frozenset[Light]]] = []
        self._screen_pitches: list[tuple[int, int]] = []
        self._sayings: list[tuple[int, str]] = []
        self._gaps_put = self._gaps_sensed = 0
        with ExitStack() as opened:
            table = rig.open(self._wiring) if self._wiring else rig.build(play.inputs, play.readers)
            opened.callback(rig.close)
            opened.callback(table.close)
            self._service = service = Service(table, self.clock, [self._record])
            service.mirrors.append(self._mirror)
            if table_file:
                react(service, table_file.document, lambda wav: self._sayings.append((self.clock.now(), wav)))
            if play.speaks and voice:
                opened.callback(Announcer(service, _Listener(voice, self.clock, self._sayings)).close)
            without_a_wire = [signal for signal in play.opening if not rig.apply(signal)]
            service.start(play.config, play.readers)
            assert service.game is not None
            self.game, self.origin = service.game, service.game.origin
            for signal in without_a_wire:
                self._put(replace(signal, t=self.origin))
            self._opened = opened.pop_all()

    @property
    def has_stalled(self) -> bool:
        return self.is_real_time and self._gaps_sensed > self._gaps_put

    @property
    def lightings(self) -> Sequence[tuple[int, frozenset[Light]]]:
        return self._rig.lightings if self._wiring else self._screen_lightings

    @property
    def tones(self) -> Sequence[Tone]:
        tones = self._rig.tones
        return tones_of_pitches(self._screen_pitches) if tones is None else tones

    @property
    def sayings(self) -> Sequence[tuple[int, str]]:
        return self._sayings

    def lead(self, signal: Signal) -> int:
        return self._rig.lead(signal)

    def apply(self, signal: Signal) -> None:
        if not isinstance(signal, Plugging):
            if not self._rig.apply(signal):
                self._put(signal)
        elif not self._rig.plug(signal.part, is_in=signal.is_in):
            for news in signal.news:
                self._put(replace(news, t=signal.t))

    def run(self, until: int) -> None:
        self._service.run(until)

    def close(self) -> None:
        self._opened.close()

    def _put(self, signal: Signal) -> None:
        self._gaps_put += isinstance(signal, Gap)
        self._service.remote.put(signal)

    def _record(self, event: Event) -> None:
        if isinstance(event, Signal | TimedVerdict):
            self.events.append(event)
            self._gaps_sensed += isinstance(event, Gap)
            self.news_of_plugs += isinstance(event, Health | DeviceHealth | LinkHealth)

    def _mirror(self, outputs: Outputs) -> None:
        now, before, self._shown = self.clock.now(), self._shown, outputs
        if outputs.lights != before.lights:
            self._screen_lightings.append((now, outputs.lights))
        if outputs.tone_hz != before.tone_hz:
            self._screen_pitches.append((now, outputs.tone_hz))
        if started := self.game.cue_player.started:
            self.bookings.append(Booking(now, list(started), outputs.tone_hz))
            started.clear()
