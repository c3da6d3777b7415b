import time


def wait_for(condition, seconds=60):
    ends = time.monotonic() + seconds
    while not (result := condition()):
        assert time.monotonic() < ends, "it never happened"
        time.sleep(0.01)
    return result
