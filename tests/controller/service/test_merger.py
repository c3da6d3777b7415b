from controller.service.merger import Merger
from hardware.clock import MS, SECOND
from hardware.signals import Tick
from hardware.table import Feed
from hardware.virtual.clock import VirtualClock


def two_sources():
    prompt, late = Feed(VirtualClock()), Feed(VirtualClock())
    return prompt, late, Merger([prompt, late])


def test_signals_wait_for_the_latest_source_and_come_out_in_order():
    prompt, late, merger = two_sources()
    late.busy_since = 10
    prompt.put(Tick(30))
    assert (merger.release(40), merger.released_until) == ([], 10)
    late.put(Tick(20))
    late.busy_since = 50
    assert merger.release(50) == [Tick(20), Tick(30)]


def test_a_source_two_seconds_behind_is_not_waited_for():
    prompt, late, merger = two_sources()
    late.busy_since = 0
    prompt.put(Tick(1 * SECOND))
    released_at = [now for now in range(0, 4 * SECOND, 100 * MS) if merger.release(now)]
    assert released_at == [3 * SECOND]
    late.put(Tick(5))
    assert merger.release(4 * SECOND) == [Tick(1900 * MS)]


def test_our_own_stall_loses_no_source():
    _, late, merger = two_sources()
    late.busy_since = 0
    merger.release(0)
    merger.release(60 * SECOND)
    assert merger.released_until == 0
