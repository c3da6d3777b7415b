"""What a test sees of a table on a rig.

Gestures only add to a script. A look plays the rig up to the test's present. The rig answers a little later
than the pure core, so the core plays the same script, and tells what there is to wait for.
"""

import warnings
from collections.abc import Callable, Iterable, Sequence
from contextlib import closing
from functools import partial
from itertools import groupby, zip_longest
from pathlib import Path
from typing import TypeVar

from controller.cues.cue import Beat, Cue
from controller.engine.game import GameState
from controller.engine.verdicts import Verdict
from controller.files.trace_lines import read_timed, timed_line
from controller.files.writing import make_folder
from controller.testing.seen import Lit, Seen, check_clip
from controller.workshop.hil.bench import Bench, Play
from controller.workshop.hil.rig_bench import Booking, RigBench
from controller.workshop.hil.station import Station
from controller.workshop.hil.takes import Difference, Take, Takes
from controller.workshop.hil.traces import as_a_trace, is_a_ruling, write_trace
from controller.workshop.pitch import first_sounded
from hardware.clock import MS, SECOND
from hardware.outputs import Light
from hardware.signals import Ask, Command, Read, Signal, Tick

PATIENCE = 1 * SECOND
# A tag is put in range ahead of its time, so a rig can be this far ahead of the core.
EARLY = 15 * MS
# Where a rig does not do as the core does, it is looked at this much later.
LATE = 100 * MS
# A verdict is dated from its edge, but given only once that has proved to be no spike.
NO_SPIKE = 5 * MS

Output = Light | Cue | str
_Item = TypeVar("_Item")


class Watch:
    def __init__(self, station: Station, play: Play) -> None:
        self._station = station
        self._play = play
        self._core_bench = station.core_bench(play)
        self._core = Take(self._core_bench, play)
        self._takes = Takes(station.bench, play, warnings.warn)
        self._played_until = 0
        self._has_shown_other_verdicts = False

    def verdicts(self, now: int) -> list[Verdict]:
        expected = self._due_verdicts(now)

        def given(take: Take) -> list[Verdict]:
            timed = [(take.bench.origin + t, verdict) for t, verdict in take.bench.verdicts]
            return _so_far(timed, take.when(now), expected)

        verdicts = self._look(now, expected, given)
        self._has_shown_other_verdicts |= verdicts != expected
        return verdicts

    def finish(self, now: int) -> None:
        """No assertion comes after the last look, so from there on the core says what is right."""
        __tracebackhide__ = True
        if now > self._played_until:
            is_known = self._has_shown_other_verdicts
            given, due = (filter(is_a_ruling, it) for it in (self.verdicts(now), self._due_verdicts(now)))
            if (difference := _first_difference(due, given)) and not is_known:
                raise AssertionError(f"played to the end of the test, {difference}")

    def state(self, now: int) -> GameState:
        with closing(self._as_sensed(now)) as bench:
            return bench.game.referee.state

    def lit(self, now: int) -> Lit:
        if (table := self._station.table) and not table.wiring.lights:
            raise ValueError(f"{table.path} has no lights")
        shown = _lit_at(self._core_at(now).lightings, now)
        for light in sorted(shown):
            self._station.check_shows(light)

        def is_shown(take: Take) -> str | None:
            lightings, since = take.bench.lightings, take.when(now)
            if shown in (_lit_at(lightings, since), *(lit for t, lit in lightings if t > since)):
                return None
            return f"the lights are {sorted(_lit_at(lightings, since + LATE))}, not {sorted(shown)}"

        take = self._reach(now, is_shown, PATIENCE)
        lit = _lit_at(take.bench.lightings, take.when(now) + LATE) if is_shown(take) else shown
        return Lit(lit, self._station.check_shows)

    def heard(self, since: int, now: int) -> list[Cue]:
        """A tune takes too long to wait for, so it counts once its first note is on the buzzer's wire."""
        self._station.check_sounds()
        bookings = [booking for booking in self._bookings(now) if booking.t >= since]

        def sounds(take: Take) -> list[Cue]:
            tones, heard = take.bench.tones, []
            for t, cues, hz in bookings:
                if first_sounded(tones, hz, take.when(t) - EARLY) is not None:
                    heard += cues
                elif notes := [tone.hz for tone in tones if 0 <= tone.began - take.when(t) < LATE]:
                    heard.append(Cue(f"{notes[0]} Hz", (Beat(0, notes[0]),)))
            return heard

        return self._look(now, [cue for _, cues, _ in bookings for cue in cues], sounds)

    def said(self, since: int, now: int) -> list[str]:
        check = partial(check_clip, self._station.clips())
        sayings = self._core_at(now).sayings
        expected, earlier = [clip for _, clip in sayings], sum(t < since for t, _ in sayings)

        def clips(take: Take) -> list[str]:
            return _so_far(take.bench.sayings, take.when(now), expected)[earlier:]

        return Seen(self._look(now, expected[earlier:], clips), check)

    def due(self, output: Output, signals_before: int, since: int, until: int) -> int | None:
        """When the core has the output begin, though it would not with only the script's first signals.

        So a light that blinks anyway does not count. It says which note to listen for: tunes share notes.
        """
        self._check_is_seen(output)
        without = self._play._replace(script=self._play.script[:signals_before])
        anyway = set(self._beginnings(without, output, until))
        beginnings = self._beginnings(self._play, output, until)
        return next((t for t in beginnings if t >= since and t not in anyway), None)

    def delay(self, output: Output, edge: int, due: int, within: int) -> int | None:
        """From the time at which the script's `edge` really came, until the output began on the rig."""

        def delay(take: Take) -> int | None:
            began, came = _began(take.bench, output, take.when(due) - EARLY), take.when(edge)
            return None if began is None or began > came + within else max(began - came, 0)

        def is_missing(take: Take) -> str | None:
            return f"{output} has not come" if delay(take) is None else None

        return delay(self._reach(edge, is_missing, within + LATE))

    def save(self, path: Path, now: int) -> None:
        for signal in self._play.script:
            _check_a_trace_can_hold(signal)
        make_folder(path.parent)
        write_trace(path, as_a_trace(self._play.config, [*self._core_at(now).events, Tick(now)]))

    def close(self) -> None:
        with closing(self._core_bench):
            self._takes.close()

    def _beginnings(self, play: Play, output: Output, until: int) -> list[int]:
        with closing(self._station.core_bench(play)) as bench:
            Take(bench, play).play(until)
            if not isinstance(output, Cue):
                return list(_starts(bench, output))
            booked = (t for t, cues, _ in bench.bookings if output in cues)
            return [began for t in booked if (began := _began(bench, output, t)) is not None]

    def _check_is_seen(self, output: Output) -> None:
        if isinstance(output, Light):
            self._station.check_shows(output)
        elif isinstance(output, Cue):
            self._station.check_sounds()
        else:
            check_clip(self._station.clips(), output)

    def _reach(self, until: int, difference: Difference, patience: int) -> Take:
        self._played_until = max(self._played_until, until)
        return self._takes.reach(until, difference, patience)

    def _core_at(self, now: int) -> RigBench:
        self._core.play(now)
        return self._core_bench

    def _due_verdicts(self, now: int) -> list[Verdict]:
        return [verdict for _, verdict in self._core_at(now).verdicts]

    def _bookings(self, now: int) -> list[Booking]:
        """The cues that the rig's own verdicts call for, at the script's times."""
        if self.verdicts(now) == self._due_verdicts(now):
            return self._core_bench.bookings
        with closing(self._as_sensed(now)) as bench:
            ahead = self._takes.current.when(now) - self._takes.current.bench.origin - now
            return [booking._replace(t=booking.t - ahead) for booking in bench.bookings]

    def _as_sensed(self, now: int) -> RigBench:
        """The core, after the signals that the rig really sensed."""
        given = len(self.verdicts(now))
        take = self._takes.current
        until = max(take.when(now) - take.bench.origin, take.bench.verdicts[given - 1].t + NO_SPIKE)
        play = self._play._replace(script=take.bench.sensed, speaks=False)
        Take(bench := self._station.core_bench(play), play).play(until)
        return bench

    def _look(self, now: int, expected: list[_Item], see: Callable[[Take], list[_Item]]) -> list[_Item]:
        return see(self._reach(now, lambda take: _first_difference(expected, see(take)), PATIENCE))


def _first_difference(cores: Iterable[_Item], rigs: Iterable[_Item]) -> str | None:
    for one, other in zip_longest(cores, rigs):
        if one != other:
            return f"the core gives {one or 'no more'}, the rig {other or 'no more'}"
    return None


def _check_a_trace_can_hold(signal: Signal) -> None:
    """The rules only refuse a flavour or a player that cannot exist, but a trace with one would not open."""
    if isinstance(signal, Command | Ask | Read):
        try:
            read_timed(timed_line(signal))
        except ValueError as error:
            raise ValueError(f"no trace can hold this: {error}") from None


def _so_far(timed: Sequence[tuple[int, _Item]], now: int, expected: list[_Item]) -> list[_Item]:
    """The rig has run on past the test's present. Of what came then, only what was due already counts."""

    def up_to(until: int) -> list[_Item]:
        return [item for at, (t, item) in enumerate(timed) if at < len(expected) or t <= until]

    return up_to(now) if up_to(now) == expected else up_to(now + LATE)


def _lit_at(lightings: Sequence[tuple[int, frozenset[Light]]], when: int) -> frozenset[Light]:
    return next((lit for t, lit in reversed(lightings) if t <= when), frozenset())


def _began(bench: Bench, output: Output, since: int) -> int | None:
    if isinstance(output, Cue):
        return first_sounded(bench.tones, output.beats[0].hz, since)
    return next((t for t in _starts(bench, output) if t >= since), None)


def _starts(bench: Bench, output: Light | str) -> Iterable[int]:
    if isinstance(output, str):
        return (t for t, clip in bench.sayings if clip == output)
    spells = groupby(bench.lightings, key=lambda lighting: output in lighting[1])
    return (next(spell)[0] for is_lit, spell in spells if is_lit)
