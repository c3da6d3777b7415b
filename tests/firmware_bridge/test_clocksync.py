from random import Random

import pytest

from firmware_bridge.clocksync import WRAP, ClockSync
from firmware_bridge.connection import EAGER_FOR, EAGER_POLL, POLL
from hardware.clock import MS, SECOND

BEAT = 7300


@pytest.mark.parametrize("drift_ppm", [-2000, 0, 2000])
@pytest.mark.parametrize("seed", range(4))
def test_three_seconds_are_measured_to_a_millisecond_through_drift_batching_and_the_wrap(drift_ppm, seed):
    """Each frame waits for the adapter's next 16 ms, then for our next poll, and now and then for a stall."""
    random, sync, rate = Random(seed), ClockSync(), 1 + drift_ppm / 1e6
    phase, arrived, errors = random.randrange(16 * MS), 0, []
    for beat in range(60 * SECOND // BEAT):
        true_time = beat * BEAT / rate
        stamp = (WRAP - 20 * SECOND + beat * BEAT) % WRAP
        batched = true_time + 900 + (phase - true_time - 900) % (16 * MS)
        poll = EAGER_POLL if true_time < EAGER_FOR else POLL
        stall = random.uniform(0, 300 * MS) if random.random() < 0.001 else 0
        arrived = max(arrived, batched + random.uniform(0, poll + 200) + stall)
        sync.observe(stamp, round(arrived))
        errors.append(sync.host_time(stamp) - true_time)
    interval, settled = 3 * SECOND // BEAT, 3 * SECOND // BEAT
    assert (
        max(abs(errors[at + interval] - errors[at]) for at in range(settled, len(errors) - interval)) < 1 * MS
    )


def test_many_wraps():
    sync = ClockSync()
    for second in range(0, 5 * 4295, 10):
        sync.observe(second * SECOND % WRAP, second * SECOND + 500)
    assert sync.host_time((second - 1) * SECOND % WRAP) == (second - 1) * SECOND + 500
