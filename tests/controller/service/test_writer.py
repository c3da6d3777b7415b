from threading import Event

from controller.service.writer import LONGEST_QUEUE, BackgroundWriter


def test_a_stuck_disk_never_makes_the_game_wait_and_is_reported_once():
    unstuck, written, reports = Event(), [], []

    def write(items):
        unstuck.wait()
        written.extend(items)

    writer = BackgroundWriter(write, reports.append)
    for number in range(3 * LONGEST_QUEUE):
        writer.put(number)
    assert reports == ["it is too far behind"]
    unstuck.set()
    writer.put(-1)
    writer.close()
    assert written == list(range(len(written)))
    assert len(written) >= LONGEST_QUEUE
