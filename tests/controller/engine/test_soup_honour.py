import pytest

from controller.testing import (
    CardPlayed,
    Challenge,
    GameOver,
    Lead,
    Mistake,
    SoupTable,
    Turn,
    Undone,
    Withdrawn,
)


def untagged(turns, players=3):
    table = SoupTable(players=players, cards="untagged", calls="honour")
    table.lead()
    for turn in range(turns):
        table.press(turn % players)
    return table


def test_with_an_ordinary_deck_one_tap_is_the_whole_turn():
    table = untagged(2)
    table.press(0)
    assert table.verdicts[1:] == [Lead(0), Turn(0, None, "unclear"), Turn(1, None, "unclear")]
    assert table.cards_left == (41, 41, 42)


def test_an_ordinary_deck_needs_honour():
    with pytest.raises(ValueError, match='needs calls = "honour"'):
        SoupTable(cards="untagged")


def test_a_dealt_game_turns_up_a_card_with_one_tap_and_calls_with_the_next():
    def faces(seed):
        table = SoupTable(players=2, cards="dealt", calls="honour", seed=seed)
        table.lead()
        for turn in range(127):
            table.press(turn % 2)
            assert isinstance(table.last_verdict, CardPlayed)
            table.press(turn % 2)
        return [verdict.card for verdict in table.verdicts if isinstance(verdict, Turn)]

    assert faces(1) == faces(1) != faces(2)
    assert faces(1).count("leek") in (27, 28)
    assert faces(1).count("leek+slurp") in (3, 4)


def test_a_dealt_card_can_be_judged_against_a_heard_call():
    table = SoupTable(cards="dealt")
    table.lead()
    table.press(0)
    table.call("mmm")
    assert table.last_verdict == Mistake(0, "wrong_call", 1)


def test_under_honour_the_microphone_is_not_listened_to():
    table = untagged(1)
    table.call("um")
    assert isinstance(table.last_verdict, Turn)


def test_a_hold_takes_its_own_tap_back_and_stops_the_clock():
    table = untagged(2)
    table.hold(2)
    table.wait(s=14)
    assert table.verdicts[-3:] == [Turn(2, None, "unclear"), Undone(), Challenge(2)]
    assert table.cards_left == (41, 41, 42)


@pytest.mark.parametrize("seat", [0, 1])
def test_either_of_the_last_two_may_concede_even_the_challenger(seat):
    table = untagged(5)
    table.hold(0)
    table.press(2)
    assert table.verdicts[-2:] == [Turn(1, None, "unclear"), Challenge(0)]
    table.press(seat)
    table.wait(ms=100)
    assert table.last_verdict == Mistake(seat, "wrong_call", 5)


@pytest.mark.parametrize("withdraw", [lambda table: table.hold(0), lambda table: table.wait(s=15)])
def test_after_a_withdrawal_the_next_turn_restarts_the_clock(withdraw):
    table = untagged(2)
    table.hold(0)
    withdraw(table)
    table.wait(s=60)
    assert table.last_verdict == Withdrawn(0)
    table.press(2)
    table.wait(s=3.1)
    assert table.last_verdict == Mistake(0, "hesitation", 3)


def test_a_challenge_that_began_in_time_beats_the_clock_and_a_mere_press_does_not():
    table = untagged(2)
    table.wait(s=2.5)
    table.hold(0)
    assert table.last_verdict == Challenge(0)
    table = untagged(2)
    table.wait(s=2.5)
    table.hold(0, s=0.9)
    assert table.last_verdict == Mistake(2, "hesitation", 2)


def test_a_leader_who_presses_long_has_only_led():
    table = SoupTable(cards="untagged", calls="honour")
    table.hold(0)
    assert table.last_verdict == Lead(0)


def test_a_table_that_knows_the_cards_shows_what_was_right():
    table = SoupTable(calls="honour")
    table.lead()
    for seat in (0, 1):
        table.card("leek")
        table.press(seat)
    table.hold(0)
    assert "asked for mushroom, pepperoni or carrot, because leek was on top" in table.last_verdict.evidence


def test_the_last_card_wins_after_three_seconds_without_a_challenge():
    table = untagged(127, players=2)
    table.wait(s=2.9)
    table.hold(1)
    table.hold(1)
    table.wait(s=2.8)
    assert table.verdicts[-3:] == [Turn(0, None, "unclear"), Challenge(1), Withdrawn(1)]
    table.wait(s=0.2)
    assert table.last_verdict == GameOver((0,))
