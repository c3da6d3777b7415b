import pytest

from controller.testing import (
    PAUSE_TONE,
    Answer,
    Continued,
    Corrected,
    Dropped,
    Foul,
    GameOver,
    Mistake,
    Mixed,
    MixStarted,
    Pass,
    Paused,
    Refused,
    RoundOver,
    ScoopTable,
    SensorBack,
    SensorFault,
    Skipped,
    SoupTable,
    Switch,
    Turn,
    Undone,
)

STEPS = [
    lambda table: table.show_cones(),
    lambda table: table.mix((0, 1), (1, 2), (0, 2)),
    lambda table: table.ask("vanilla"),
]


def play_up_to(table, steps):
    for step in STEPS[:steps]:
        step(table)


def tap(table, seat, times):
    for _ in range(times):
        table.press(seat)
    table.wait(s=1)


def untagged(turns):
    table = SoupTable(cards="untagged", calls="honour")
    table.lead()
    for turn in range(turns):
        table.press(turn % 3)
    return table


def test_a_pause_stops_the_clock_and_going_on_gives_all_of_it_back(table):
    play_up_to(table, 3)
    table.wait(s=14)
    table.command("pause")
    table.wait(s=600)
    assert table.last_verdict == Paused()
    table.command("continue")
    table.wait(s=14.9)
    assert table.last_verdict == Continued(1)
    table.wait(s=0.2)
    assert table.last_verdict == Pass(1)


@pytest.mark.parametrize("steps", [1, 2, 3])
def test_a_cone_lifted_in_a_pause_starts_the_round_again_and_blames_nobody(table, steps):
    play_up_to(table, steps)
    table.command("pause")
    table.switch(0, 1, lifted=[0, 1])
    table.command("continue")
    assert table.verdicts[-2:] == [Paused(), Continued(0)]
    table.show_cones()
    table.mix((0, 1), (0, 1), (0, 1))
    assert table.last_verdict.order == tuple(table.order)


def test_an_undone_answer_gives_the_token_and_the_turn_back(table):
    play_up_to(table, 3)
    table.lift(1)
    table.command("undo")
    assert [verdict.what for verdict in table.verdicts[-2:]] == ["round_over", "answer"]
    table.press(1)
    table.lift(1)
    assert table.verdicts[-2:] == [Answer(2, 1, True), RoundOver((0, 0, 1), 2)]


def test_an_answer_undone_after_the_next_mix_began_goes_back_to_show(table):
    play_up_to(table, 3)
    table.lift(1)
    play_up_to(table, 1)
    table.command("undo")
    table.show_cones()
    assert table.last_verdict == MixStarted(0)


def test_an_undone_foul_counts_the_switch(table):
    table.show_cones()
    table.switch(0, 1, lifted=[0])
    table.command("undo")
    assert table.verdicts[-3:] == [Foul("lifted"), Undone(), Switch((0, 1), 1)]
    table.mix((1, 2), (0, 2))
    assert table.last_verdict == Mixed(((0, 1), (1, 2), (0, 2)), tuple(table.order))


def test_what_cannot_be_done_is_refused(table):
    for command, reason in [
        (("undo",), "nothing_to_undo"),
        (("score", 0, 10), "no_such_score"),
        (("drop", 3), "no_such_player"),
        (("blame", 0), "not_in_this_game"),
    ]:
        table.command(*command)
        assert table.last_verdict == Refused(reason)


@pytest.mark.parametrize("steps", range(4))
def test_no_phase_of_scoop_is_a_dead_end(steps):
    for command, verdicts in [
        (("skip",), [Skipped(0), RoundOver((0, 0, 0), 1)]),
        (("drop", 0), [Dropped(0), RoundOver((0, 0, 0), 1)]),
        (("end",), [GameOver((0, 1, 2))]),
    ]:
        table = ScoopTable()
        play_up_to(table, steps)
        table.command(*command)
        assert table.verdicts[-len(verdicts) :] == verdicts
        table.show_cones()
        assert table.last_verdict == (verdicts[-1] if command == ("end",) else MixStarted(1))


def test_a_dropped_player_is_passed_over_and_their_tokens_go_back(table):
    table.command("score", 1, 2)
    assert table.last_verdict == Corrected(1, (0, 2, 0))
    play_up_to(table, 3)
    table.command("drop", 1)
    table.press(2)
    assert table.verdicts[-2:] == [Pass(2), RoundOver((0, 0, 0), 2)]
    table.command("drop", 0)
    assert table.last_verdict == GameOver((2,))


def test_a_correction_that_empties_the_cones_ends_the_game(table):
    table.command("score", 2, 9)
    assert table.last_verdict == GameOver((2,))


def test_a_misheard_call_can_be_undone_and_made_again(soup):
    soup.lead()
    soup.play("leek", "leek")
    soup.play("carrot", "leek")
    soup.command("undo")
    soup.wait(s=30)
    soup.call("carrot")
    assert soup.verdicts[-2:] == [Undone(), Turn(1, "carrot", "carrot")]
    assert soup.cards_left == (41, 41, 42)


def test_a_mistake_can_be_given_to_another_player(soup):
    soup.lead()
    soup.play("leek", "leek")
    soup.card("carrot")
    soup.call("um")
    soup.command("blame", 2)
    assert soup.verdicts[-2:] == [Undone(), Mistake(2, "filler", 2)]
    assert (soup.cards_left, soup.on_turn) == ((41, 41, 44), 2)


def test_soup_can_be_corrected_skipped_and_left():
    table = untagged(1)
    table.command("score", 2, 1)
    table.command("skip")
    table.wait(s=30)
    assert (table.last_verdict, table.cards_left, table.on_turn) == (Skipped(1), (41, 42, 1), 2)
    table.command("drop", 2)
    table.press(0)
    table.press(1)
    assert table.on_turn == 0
    table.command("end")
    assert (table.last_verdict, table.last_verdict.early) == (GameOver((0,)), True)


def test_a_long_hold_pauses_and_takes_back_what_its_press_did(table):
    play_up_to(table, 3)
    table.hold(1, s=3.2)
    assert table.verdicts[-3:] == [Pass(1), Undone(), Paused()]
    assert table.heard[-1] == PAUSE_TONE
    tap(table, 2, 1)
    assert table.last_verdict == Continued(1)


def test_in_a_pause_the_buttons_undo_skip_and_end():
    table = untagged(4)
    table.hold(1, s=3.2)
    assert (table.last_verdict, table.cards_left) == (Paused(), (40, 41, 41))
    tap(table, 0, 2)
    assert (table.last_verdict, table.cards_left) == (Undone(), (41, 41, 41))
    tap(table, 0, 3)
    assert table.last_verdict == Skipped(0)
    tap(table, 2, 1)
    table.press(1)
    assert table.verdicts[-2:] == [Continued(1), Turn(1, None, "unclear")]
    table.hold(0, s=3.2)
    table.hold(0, s=3.2)
    assert table.last_verdict == GameOver((1,))


def test_a_stuck_button_is_reported_and_another_stands_in(table):
    table.stick(0)
    table.wait(s=8.1)
    assert table.last_verdict == SensorFault("button", 0)
    for place in range(3):
        table.lift(place)
    table.press(2)
    assert table.last_verdict == MixStarted(0)
    table.stick(0, stuck=False)
    assert table.last_verdict == SensorBack("button", 0)
