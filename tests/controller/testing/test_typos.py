"""A gesture or a fault that names nothing must fail, or its test would pass without it."""

from unittest.mock import ANY

import pytest

from controller.files.table_file import READY_MADE
from controller.testing import FOUL_TONE, Foul, Mixed, Refused, ScoopTable, SensorFault, SoupTable, UnknownTag
from tests.support.samples import EXAMPLE

TABLE = EXAMPLE / "table.toml"
BARE = """
format = "table/1"
seats = [{ button = 5 }, { button = 12 }]
places = [{ hall = 17 }, { hall = 27 }, { hall = 22 }]
"""
on_each_rig = pytest.mark.parametrize("rig", ["core", "mock"])


@pytest.mark.parametrize(
    ("typo", "words"),
    [
        (lambda table: table.kill("reader", 9), "no reader 9; this game has reader 0, 1 and 2"),
        (lambda table: table.kill("gate", 2), "no gate 2; this game has gate 0 and 1"),
        (lambda table: table.kill("touch", 0), "this game has no touch"),
        (lambda table: table.kill("halls", 0), "did you mean 'hall'"),
        (lambda table: table.kill("hall", "1"), "no hall '1'"),
        (lambda table: table.kill("button", 0), "use `stick`"),
        (lambda table: table.press(7), "no button 7; this game has button 0, 1 and 2"),
        (lambda table: table.press(-1), "no button -1"),
        (lambda table: table.hold(3), "no button 3"),
        (lambda table: table.stick(3), "no button 3"),
        (lambda table: table.lift(-1), "no place -1"),
        (lambda table: table.pick_up(3), "no place 3"),
        (lambda table: table.put_down(3), "no place 3"),
        (lambda table: table.switch(0, 3), "no place 3"),
        (lambda table: table.switch(0, 1, lifted=[3]), "no place 3"),
        (lambda table: table.switch(0, 1, hold_on=[3]), "no place 3"),
        (lambda table: table.switch(0, 1, beside=[3]), "no place 3"),
        (lambda table: table.move({0: 1}), "two cones on one place"),
        (lambda table: table.switch(0, 1, ms=-5), "must be 0 or more"),
        (lambda table: table.hold(0, s=-1), "must be 0 or more"),
        (lambda table: table.wait(ms=-5), "must be 0 or more"),
        (lambda table: table.command("puase"), "did you mean 'pause'"),
        (lambda table: SoupTable().card("leak"), "did you mean 'leek'"),
        (lambda table: SoupTable(table=TABLE).call("leek"), "hears no calls"),
        (lambda table: ScoopTable(sensors="hall"), r"such as \['hall'\]"),
        (lambda table: ScoopTable(players=-1), "cannot have -1 players"),
        (lambda table: ("seats", 0) in table.lit, "did you mean 'seat'"),
        (lambda table: "foul" in table.heard, "is no tune"),
        (lambda table: Foul in table.verdicts, "is no verdict"),
        (lambda table: table.said, r"\[speaker\]"),
    ],
)
def test_a_part_that_does_not_exist_is_an_error(table, typo, words):
    with pytest.raises(ValueError, match=words):
        typo(table)
    assert table.order == ["strawberry", "chocolate", "vanilla"]


@on_each_rig
@pytest.mark.parametrize(
    ("look", "words"),
    [
        (lambda table: ("ouput", 0) in table.lit, "did you mean 'output'"),
        (lambda table: ("output", 1) in table.lit, r"has no light \('output', 1\); it has \('output', 0\)"),
        (lambda table: ("stack", 0) in table.lit, "has no light"),
        (lambda table: "seat" in table.lit, "is no light"),
        (lambda table: Foul(reason="not_letgo") in table.verdicts, "did you mean 'not_let_go'"),
        (lambda table: SensorFault(sensor="hal", index=1) in table.verdicts, "did you mean 'hall'"),
        (lambda table: "foul" in table.verdicts, "is no verdict"),
        (lambda table: "foul" in table.heard, "is no tune"),
        (lambda table: FOUL_TONE in table.said, "unknown clip"),
        (lambda table: "pasued" in table.said, "did you mean 'paused'"),
        (lambda table: table.expect("pasued"), "did you mean 'paused'"),
        (lambda table: table.expect(("seat", 3)), "has no light"),
        (lambda table: table.expect(Foul(reason="lifted")), "takes a light, a tune or a clip"),
    ],
)
def test_looking_for_what_can_never_be_is_an_error(rig, look, words):
    with pytest.raises(ValueError, match=words):
        look(ScoopTable(rig=rig, table=TABLE))


def test_what_could_be_but_is_not_is_no_error():
    table = ScoopTable(table=TABLE)
    assert ("output", 0) not in table.lit
    assert Foul(reason="lifted") not in table.verdicts
    assert FOUL_TONE not in table.heard
    assert "paused" not in table.said
    assert ANY in table.verdicts


@on_each_rig
@pytest.mark.parametrize(
    ("look", "words"),
    [
        (lambda table: table.lit, "has no lights"),
        (lambda table: table.expect(("seat", 0)), "it has none"),
        (lambda table: table.heard, "has no buzzer"),
        (lambda table: table.expect(FOUL_TONE), "has no buzzer"),
        (lambda table: table.said, r"\[speaker\]"),
    ],
)
def test_a_table_with_no_outputs_passes_no_test_of_them(tmp_path, rig, look, words):
    (tmp_path / "bare.toml").write_text(BARE)
    with pytest.raises(ValueError, match=words):
        look(ScoopTable(rig=rig, table=tmp_path / "bare.toml"))


@on_each_rig
def test_a_light_that_blinks_anyway_is_not_set_off_by_a_dead_button(rig):
    soup = SoupTable(rig=rig, table=TABLE)
    soup.command("pause")
    soup.fault("open", "button", 1)
    soup.press(1)
    with pytest.raises(AssertionError, match="that gesture does not set it off"):
        soup.expect(("seat", 1), within_ms=2000)


def test_a_clip_that_waited_its_turn_is_not_set_off_by_a_later_gesture():
    table = ScoopTable(table=TABLE)
    table.show_cones()
    table.mix((0, 1), (1, 2))
    table.ask("vanilla")
    assert table.expect("scoop/find-vanilla", within_ms=3000) > 100
    table = ScoopTable(table=TABLE)
    table.show_cones()
    table.mix((0, 1), (1, 2))
    table.ask("vanilla")
    table.wait(ms=20)
    table.lift(0, ms=20)
    with pytest.raises(AssertionError, match="that gesture does not set it off"):
        table.expect("scoop/find-vanilla", within_ms=3000)


@on_each_rig
def test_a_tag_is_spelt_as_in_a_table_file(rig):
    soup = SoupTable(rig=rig, table=READY_MADE / "full.toml")
    soup.tag("e0:02:07:55")
    assert UnknownTag(tag="E0020755") in soup.verdicts
    with pytest.raises(ValueError, match="not a UID"):
        soup.tag("zz")


def test_no_trace_is_saved_that_would_not_open(table, tmp_path):
    table.ask("vanila")
    with pytest.raises(ValueError, match=r"no trace can hold this.*did you mean 'vanilla'"):
        table.save_trace(tmp_path / "trace.jsonl")


def test_a_reader_has_two_names():
    tables = [ScoopTable(sensors=["rfid"]) for _ in range(3)]
    tables[0].kill("rfid", 0)
    tables[1].kill("reader", 0)
    for table in tables:
        table.show_cones()
    assert tables[0].verdicts == tables[1].verdicts != tables[2].verdicts


def test_what_the_rules_refuse_is_no_error(table):
    table.ask("vanilla")
    assert isinstance(table.last_verdict, Refused)
    table.command("drop", 5)
    assert isinstance(table.last_verdict, Refused)


@pytest.mark.parametrize("stand_in_order", [True, False])
def test_cones_can_be_shown_as_they_stand(stand_in_order):
    table = ScoopTable(sensors=["hall"])
    table.switch(0, 1)
    table.show_cones(stand_in_order=stand_in_order)
    table.mix((0, 1), (1, 2), (0, 2))
    (mixed,) = [verdict for verdict in table.verdicts if isinstance(verdict, Mixed)]
    assert (list(mixed.order) == table.order) == stand_in_order
