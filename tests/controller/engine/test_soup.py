import pytest

from controller.testing import (
    Called,
    CardPlayed,
    GameOver,
    Lead,
    Mistake,
    SoupTable,
    Turn,
    UnknownTag,
    Unsure,
)


def play(table, *turns):
    table.lead()
    for turn in turns:
        table.play(*turn.split())


@pytest.mark.parametrize(
    ("before", "card", "right"),
    [
        ([], "leek", ("leek",)),
        (["leek leek"], "leek", ("mushroom", "pepperoni", "carrot")),
        (["leek leek", "leek carrot"], "carrot", ("mushroom", "pepperoni")),
        (["leek leek", "leek carrot"], "mushroom", ("mushroom",)),
        ([], "leek+slurp", ("slurp",)),
        (["leek+slurp slurp"], "leek", ("mmm",)),
        (["leek+slurp slurp", "carrot carrot"], "leek", ("slurp",)),
        (["leek+slurp slurp", "carrot carrot"], "carrot", ("mushroom", "pepperoni")),
        (["leek+slurp slurp", "carrot+slurp mmm"], "leek", ("slurp",)),
        (["leek+slurp slurp", "carrot+slurp mmm", "mushroom mushroom"], "leek", ("leek",)),
        (["leek leek", "leek unclear"], "carrot", ("mushroom", "pepperoni", "carrot")),
        (["leek+slurp unclear"], "leek", ("mmm",)),
    ],
)
def test_the_right_calls(before, card, right):
    for call in ("mushroom", "leek", "pepperoni", "carrot", "slurp", "mmm"):
        table = SoupTable()
        play(table, *before, f"{card} {call}")
        player = len(before) % 3
        if call in right:
            assert table.last_verdict == Turn(player, card, call)
        else:
            assert table.last_verdict == Mistake(player, "wrong_call", len(before) + 1)
            assert table.last_verdict.right_calls == right


def test_a_mistake_takes_both_stacks_and_forgets_the_taboo(soup):
    play(soup, "leek+slurp slurp", "carrot mushroom")
    assert soup.last_verdict.evidence.startswith("called mushroom, but the carrot card asked for carrot")
    assert soup.cards_left == (41, 43, 42)
    soup.play("carrot", "carrot")
    soup.press(0)
    soup.wait(s=60)
    assert isinstance(soup.last_verdict, Mistake)
    soup.press(1)
    soup.wait(s=60)
    assert soup.last_verdict == Lead(1)
    soup.play("leek", "leek")
    assert soup.last_verdict == Turn(1, "leek", "leek")


@pytest.mark.parametrize(("word", "reason"), [("um", "filler"), ("stutter", "stutter")])
def test_a_slip_is_a_mistake_at_once_with_no_card(soup, word, reason):
    play(soup, "leek leek")
    soup.call(word)
    assert soup.last_verdict == Mistake(1, reason, 1)


@pytest.mark.parametrize(
    ("gap_s", "verdict"),
    [(2.998, CardPlayed(1, "carrot")), (3, CardPlayed(1, "carrot")), (3.002, Mistake(1, "hesitation", 1))],
)
def test_more_than_three_seconds_is_a_hesitation(soup, gap_s, verdict):
    play(soup, "leek leek")
    soup.wait(s=gap_s)
    soup.card("carrot")
    assert soup.last_verdict == verdict


def test_a_card_with_no_call_is_a_hesitation_and_is_picked_up(soup):
    play(soup, "leek leek")
    soup.card("carrot")
    soup.wait(s=3.001)
    assert soup.last_verdict == Mistake(1, "hesitation", 2)


def test_a_clock_of_zero_is_no_clock():
    table = SoupTable(hesitation_s=0)
    play(table, "leek leek")
    table.wait(s=600)
    assert isinstance(table.last_verdict, Turn)


def test_the_call_may_come_first_and_an_unclear_one_gives_way(soup):
    soup.lead()
    soup.call("unclear")
    soup.call("carrot")
    assert soup.last_verdict == Called(0, "carrot")
    soup.card("leek")
    assert soup.last_verdict == Mistake(0, "wrong_call", 1)


@pytest.mark.parametrize("then", [lambda table: table.call("leek"), lambda table: table.wait(s=3.1)])
def test_a_call_with_no_card_is_unsure_and_the_turn_is_played_again(soup, then):
    play(soup, "leek leek")
    soup.call("carrot")
    then(soup)
    soup.wait(s=60)
    assert soup.last_verdict == Unsure()
    soup.play("carrot", "carrot")
    assert soup.last_verdict == Turn(1, "carrot", "carrot")


def test_a_card_on_a_stack_is_not_played_again_until_it_is_picked_up(soup):
    soup.lead()
    uid = soup.card("leek")
    soup.call("leek")
    soup.tag(uid)
    assert soup.last_verdict == Turn(0, "leek", "leek")
    soup.call("um")
    soup.lead()
    soup.tag(uid)
    assert soup.last_verdict == CardPlayed(1, "leek")


def test_a_second_card_means_that_the_call_was_missed(soup):
    soup.lead()
    soup.card("leek")
    soup.card("carrot")
    assert soup.verdicts[-2:] == [Turn(0, "leek", "unclear"), CardPlayed(1, "carrot")]


def test_the_button_stands_in_for_a_call_that_was_not_heard(soup):
    soup.lead()
    soup.press(0)
    soup.card("leek")
    soup.press(1)
    assert soup.verdicts[-2:] == [Lead(0), CardPlayed(0, "leek")]
    soup.press(0)
    assert soup.last_verdict == Turn(0, "leek", "unclear")


def test_an_unknown_tag_is_reported_once_and_changes_nothing(soup):
    soup.lead()
    soup.tag("DEADBEEF")
    soup.tag("DEADBEEF")
    soup.wait(s=10)
    assert soup.verdicts[1:] == [Lead(0), UnknownTag("DEADBEEF")]


def test_synonyms_name_their_vegetable_for_every_rule():
    table = SoupTable(synonyms=True)
    play(table, "leek porre", "leek chili", "pepperoni whitecaps", "mushroom whitecaps")
    assert table.last_verdict == Mistake(0, "wrong_call", 4)
    table = SoupTable()
    play(table, "leek porre")
    assert table.last_verdict == Mistake(0, "wrong_call", 1)


@pytest.mark.parametrize(
    ("call", "verdict"), [("unclear", GameOver((0,))), ("mmm", Mistake(0, "wrong_call", 121))]
)
def test_the_last_card_wins_only_with_a_good_call(call, verdict):
    table = SoupTable(players=6)
    plain = ["mushroom", "leek", "pepperoni", "carrot"]
    faces = [f"{vegetable}+slurp" for vegetable in plain] * 3 + plain * 27
    play(table, *(f"{face} unclear" for face in faces), f"leek {call}")
    assert table.last_verdict == verdict
