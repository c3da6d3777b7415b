from controller.testing import Answer, Asked, Foul, GameOver, Mixed, Pass, Refused, RoundOver, ScoopTable


def mixed(table):
    table.show_cones()
    table.mix((0, 1), (1, 2), (0, 2))


def asked(table, flavour):
    mixed(table)
    table.ask(flavour)


def find(table, flavour):
    table.lift(table.order.index(flavour))


def win_a_round(table, flavour):
    asked(table, flavour)
    find(table, flavour)


def test_a_right_answer_wins_a_token_and_becomes_scoop(table):
    win_a_round(table, "vanilla")
    assert table.verdicts[-3:] == [Asked("vanilla"), Answer(1, 1, True), RoundOver((0, 1, 0), scoop=1)]


def test_scoop_can_tap_the_flavour_out(table):
    mixed(table)
    table.press(0)
    table.press(1)
    table.press(0)
    table.wait(ms=1499)
    assert isinstance(table.last_verdict, Mixed)
    table.wait(ms=2)
    assert table.last_verdict == Asked("chocolate")


def test_a_flavour_that_is_empty_or_absent_is_refused(table):
    for _ in range(3):
        win_a_round(table, "vanilla")
    asked(table, "vanilla")
    assert table.last_verdict == Refused("empty_flavour")
    table.ask("pistachio")
    assert table.last_verdict == Refused("no_such_flavour")
    for _ in range(4):
        table.press(table.scoop)
    table.wait(s=2)
    assert table.last_verdict.evidence == "there is no flavour 4 in this game"
    table.ask("chocolate")
    assert table.last_verdict == Asked("chocolate")


def test_a_question_waits_for_a_moving_cone(table):
    mixed(table)
    table.pick_up(0)
    table.ask("vanilla")
    assert isinstance(table.last_verdict, Mixed)
    table.put_down(0)
    assert table.last_verdict == Asked("vanilla")


def test_the_table_draws_by_the_seed_after_another_still_second():
    def drawn(seed):
        table = ScoopTable(ask="table", seed=seed)
        mixed(table)
        table.feint(0)
        table.wait(ms=990)
        assert isinstance(table.last_verdict, Mixed)
        table.wait(ms=20)
        return table.last_verdict.flavour

    assert [drawn(seed) for seed in range(12)] == [drawn(seed) for seed in range(12)]
    assert {drawn(seed) for seed in range(12)} == {"strawberry", "chocolate", "vanilla"}


def test_a_switch_before_the_table_asks_is_extra():
    table = ScoopTable(ask="table")
    mixed(table)
    table.switch(0, 1, ms=2000)
    assert table.last_verdict == Foul("extra_switch")


def test_the_answer_is_the_first_cone_off_for_200_ms(table):
    asked(table, "vanilla")
    table.lift(0, ms=199)
    assert table.last_verdict == Asked("vanilla")
    table.lift(2, ms=200)
    assert table.last_verdict == Answer(1, 2, False)


def test_nothing_counts_until_the_lifted_cone_is_down(table):
    asked(table, "vanilla")
    table.pick_up(0)
    table.lift(1)
    table.press(2)
    table.wait(s=60)
    assert table.last_verdict == Answer(1, 0, False)
    table.put_down(0)
    table.wait(s=15)
    assert table.last_verdict == Answer(1, 0, False)
    table.wait(ms=1)
    assert table.last_verdict == Pass(2)


def test_a_lift_that_began_in_time_is_an_answer(table):
    asked(table, "vanilla")
    table.wait(s=14.99)
    find(table, "vanilla")
    assert table.verdicts[-2] == Answer(1, 1, True)


def test_answers_go_round_without_scoop_and_a_wrong_cone_is_no_second_answer(table):
    asked(table, "vanilla")
    table.lift(0)
    table.lift(0)
    table.lift(2)
    table.lift(1)
    assert table.verdicts[-4:-1] == [Answer(1, 0, False), Answer(2, 2, False), Answer(1, 1, True)]


def test_when_all_pass_in_a_row_the_next_player_is_scoop(table):
    asked(table, "vanilla")
    table.press(1)
    table.lift(0)
    table.press(0)
    table.press(1)
    assert table.last_verdict == Pass(1)
    table.press(2)
    assert table.last_verdict == RoundOver((0, 0, 0), scoop=1)


def test_with_no_answer_clock_the_table_waits():
    table = ScoopTable(answer_s=0)
    asked(table, "vanilla")
    table.wait(s=600)
    assert table.last_verdict == Asked("vanilla")


def test_a_wrong_answer_gives_back_the_newest_token_at_the_end_of_the_round():
    table = ScoopTable(players=2)
    for flavour in ("strawberry", "strawberry", "vanilla", "strawberry"):
        win_a_round(table, flavour)
    asked(table, "chocolate")
    find(table, "strawberry")
    assert table.last_verdict.gave_back == "vanilla"
    table.press(1)
    assert table.last_verdict == RoundOver((2, 1), scoop=1)
    assert table.last_verdict.returned == ((1, "vanilla"),)


def test_give_back_can_be_turned_off():
    table = ScoopTable(players=2, give_back=False)
    win_a_round(table, "vanilla")
    win_a_round(table, "vanilla")
    asked(table, "chocolate")
    find(table, "vanilla")
    table.press(1)
    assert table.last_verdict.scores == (1, 1)


def test_equal_top_scores_share_the_win(table):
    for flavour in ("strawberry", "chocolate", "vanilla") * 3:
        win_a_round(table, flavour)
    assert table.verdicts[-2:] == [RoundOver((3, 3, 3), scoop=0), GameOver((0, 1, 2))]


def test_a_token_on_its_way_back_keeps_the_game_going(table):
    for flavour in (("strawberry", "chocolate", "vanilla") * 3)[:-1]:
        win_a_round(table, flavour)
    asked(table, "vanilla")
    find(table, "strawberry")
    find(table, "vanilla")
    assert table.last_verdict == RoundOver((1, 4, 3), scoop=1)
