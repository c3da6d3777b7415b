import csv
from itertools import groupby

import pytest

from controller.engine.acts import Held, Pressed, Released
from controller.engine.units import MS, NEVER, SECOND
from controller.sensing.senses import Senses
from hardware.signals import Button
from tests.support.samples import recording


def acts_of(edges):
    senses = Senses(1, {})
    for t, down in [*edges, (NEVER - 1, None)]:
        while senses.due <= t:
            senses.wake(senses.due)
        if down is not None:
            senses.feed(Button(t, 0, down))
    acts = []
    while senses.outbox.earliest != NEVER:
        acts.append(senses.outbox.pop())
    return acts


def kinds(edges):
    return [type(act) for act in acts_of(edges)]


def test_each_recorded_press_is_exactly_one_press():
    with recording("switch-bounce.csv").open() as file:
        captures = [list(rows) for _, rows in groupby(csv.DictReader(file), key=lambda row: row["capture"])]
    edges = [
        (index * 300 * MS + int(row["ns"]) // 1000, row["level"] == "0")
        for index, rows in enumerate(captures)
        for row in rows
    ]
    assert kinds(edges) == [Pressed, Released] * 18


def test_a_press_counts_at_its_first_edge():
    senses = Senses(1, {})
    senses.feed(Button(5, 0, True))
    assert senses.outbox.pop() == Pressed(5, 0)


@pytest.mark.parametrize("length_ms", [0.01, 3, 11, 13])
def test_the_last_edge_of_the_shortest_tap_is_not_lost(length_ms):
    assert kinds([(0, True), (round(length_ms * MS), False)]) == [Pressed, Released]


def test_a_switch_that_bounces_for_157_ms_is_one_press():
    bounce = [(ms * MS, ms % 2 == 0) for ms in range(157)]
    edges = bounce + [(500 * MS + t, not down) for t, down in bounce]
    assert kinds(edges) == [Pressed, Released]


def test_a_flicker_under_a_resting_finger_spoils_no_hold():
    edges = [(0, True), (999 * MS, False), (1003 * MS, True), (2 * SECOND, False)]
    assert kinds(edges) == [Pressed, Held, Released]


def test_a_release_just_before_the_second_is_no_hold():
    assert kinds([(0, True), (999 * MS, False)]) == [Pressed, Released]
