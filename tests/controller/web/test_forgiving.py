"""Forgiving play on the page, in real Chromium."""

import json
import re
from pathlib import Path

import pytest
from playwright.sync_api import expect

from controller.web.page_files import folders
from tests.support.browser import cones_at_rest, latest_verdict, let_go, show_cones, start_game, state
from tests.support.live import LiveTable, act, page_url
from tests.support.waiting import wait_for

FORGIVING_MD = Path(__file__).parents[3] / "docs" / "forgiving.md"
LOBBY = "[lobby]\nforgiving = true\nidle_s = 300\nanswer_s = 20\n[lobby.soup]\nhesitation_s = [10, 3, 4]\n"
HALLS, BUTTONS = (17, 27, 22), (5, 12, 16)


@pytest.fixture
def childrens_table(scoop_table, tmp_path):
    """A real table without readers, in its lobby."""
    scoop_table.write_text(scoop_table.read_text().partition("[game]")[0] + LOBBY)
    with LiveTable(scoop_table, tmp_path, "--port", "0", "--no-browser") as table:
        table.url = page_url(table.process.stderr)
        for hall in HALLS:
            table.drive(hall, False)
        yield table


def mix_and_ask(page):
    show_cones(page)
    page.keyboard.type("12")
    page.click("button.flavour:enabled")
    page.wait_for_selector("#pass")


def test_every_prompt_in_the_manual_has_a_text():
    table = FORGIVING_MD.read_text().partition("| `reason` |")[2].partition("\n\n")[0]
    reasons = re.findall(r"`(\w+)`", "".join(re.findall(r"^\|[^|]*", table, re.MULTILINE)))
    texts = {
        key for folder in folders().values() for key in json.loads((folder / "texts.json").read_bytes())["de"]
    }
    assert len(reasons) > 15
    assert [reason for reason in reasons if f"prompt.{reason}" not in texts] == []


@pytest.mark.parametrize("forgiving", [True, False])
def test_pass_is_one_click_and_a_double_click_passes_for_one_player(serve, visit, forgiving):
    page = visit(serve(speed=2).url)
    page.select_option("#kind-1", "")
    page.select_option("#kind-2", "")
    for choice in (f"forgiving-{str(forgiving).lower()}", "switches-1", "answer_s-0", "start"):
        page.click(f"#{choice}")
    expect(page.locator(".task h1")).to_have_text("Sunny, show the flavours!")
    mix_and_ask(page)
    page.dblclick("#pass", delay=100)
    expect(page.locator(".task h1")).to_contain_text("Bolt, find")
    page.click("#do-pause")
    expect(page.locator(".feed strong").nth(1)).to_have_text("Pip passes")
    expect(page.locator(".task p")).to_have_text("When you are ready, press your red button, or Go on.")


def test_prompts_leave_a_foul_on_the_screen_and_stay_out_of_the_news(serve, visit):
    browser_table = serve(speed=2)
    page = visit(browser_table.url, locale="de-DE")
    start_game(page, "scoop", forgiving=True)
    show_cones(page)
    page.keyboard.press("1")
    page.keyboard.press("Shift+2")
    expect(latest_verdict(page)).to_contain_text("Foul")
    news = state(page)["verdicts"]
    page.click("#button-1")
    expect(page.locator(".nudge")).to_have_text("Warte! Sonne ist dran.")
    expect(page.locator(".nudge")).to_have_text("Heb die Waffeln 1, 2 und 3 hoch!")
    expect(page.locator(".task p")).to_contain_text("Foul: Sonne hat eine Waffel angehoben")
    assert state(page)["verdicts"] == news
    page.keyboard.press("1")
    page.wait_for_selector(".nudge p", state="detached")
    latest_verdict(page).get_by_role("link").click()
    expect(page.locator(".replay .verdict")).to_contain_text("Foul")
    expect(page.locator("#replay-verdict")).not_to_contain_text("prompt")


@pytest.mark.thorough
def test_the_next_player_cannot_spoil_the_round_while_a_wrong_cone_is_up(serve, visit):
    browser_table = serve()
    page = visit(browser_table.url)
    start_game(page, "scoop", "level-gentle", forgiving=True)
    mix_and_ask(page)
    judge = browser_table.service.game.referee
    right = judge.state.order.index(judge.state.asked)
    page.evaluate(
        """([wrong, right]) => {
            const press = (place) => document.body.dispatchEvent(
                new KeyboardEvent("keydown", { code: `Digit${place + 1}`, bubbles: true }));
            new MutationObserver((_, observer) => (press(right), observer.disconnect()))
                .observe(document.querySelector(".feed"), { childList: true });
            press(wrong);
        }""",
        [(right + 1) % 3, right],
    )
    expect(latest_verdict(page)).to_contain_text("Not there, Pip")
    cones_at_rest(page)
    wait_for(lambda: not judge.state.waiting_for_cones)
    page.keyboard.press(str(right + 1))
    expect(page.locator(".feed strong").nth(1)).to_have_text("Pip is right!")


@pytest.mark.thorough
def test_a_challenge_is_left_and_conceded_from_the_screen(serve, visit):
    browser_table = serve()
    page = visit(browser_table.url)
    options = {"cards": "dealt", "calls": "honour", "hesitation_s": 0, "forgiving": True}
    act(
        browser_table.url,
        type="start",
        game="soup",
        players=[{"name": "Ada"}, {"name": "Ben"}],
        options=options,
    )

    def ben_challenges():
        page.hover("#button-1")
        page.mouse.down()
        page.wait_for_selector("[data-phase=challenge]")
        page.mouse.up()
        let_go(browser_table, seat=1, for_ms=600)

    for label in ("Begin", "Turn up", "Called it"):
        page.get_by_role("button", name=label).click()
    expect(latest_verdict(page)).to_contain_text("Ada: in time")
    ben_challenges()
    expect(page.locator(".task p")).to_contain_text("If it was a slip, Ada holds")
    page.click("#play-on")
    expect(latest_verdict(page)).to_contain_text("withdrawn")
    let_go(browser_table, seat=1)
    ben_challenges()
    page.get_by_role("button", name="Ada slipped").press("Enter")
    expect(latest_verdict(page)).to_contain_text("Oops, Ada")


def test_a_television_names_the_order_and_the_flavour_under_a_lifted_cone(childrens_table, visit):
    table = childrens_table
    television, phone = visit(table.url + "?watch"), visit(table.url)
    phone.click("#level-gentle")
    phone.click("#start")
    names = television.locator(".expected span")
    expect(television.locator(".task p")).to_contain_text("Stand the cones as shown")
    expect(names).to_have_text(["Strawberry", "Chocolate", "Vanilla"])

    def lift(place, flavour):
        table.drive(HALLS[place], True)
        expect(television.locator(".expected.lifted span")).to_have_text(flavour)
        expect(television.locator(".nudge")).to_have_text(f"This should be {flavour}.")
        table.drive(HALLS[place], False)
        expect(television.locator(".expected.lifted")).to_have_count(0)

    for place, flavour in enumerate(("Strawberry", "Chocolate", "Vanilla")):
        lift(place, flavour)
    table.pulse(BUTTONS[:1], False, 0.05)
    expect(television.locator(".task h1")).to_contain_text("make one switch!")
    assert state(television)["cone_prompts"] == []
    table.pulse(HALLS[:2], True, 0.6)
    for _ in range(2):
        turn = phone.locator(".task h1")
        expect(turn).to_contain_text("find")
        asked = turn.text_content()
        phone.click("#pass")
        expect(turn).not_to_have_text(asked)
    expect(television.locator(".task p")).to_contain_text("one cone at a time")
    expect(names).to_have_text(["?", "?", "?"])
    lift(0, "Chocolate")


def test_the_lobby_starts_from_the_tables_options_and_fits_its_clocks(childrens_table, visit):
    page = visit(childrens_table.url)

    def started():
        page.click("#start")
        page.wait_for_selector(".game.soup")
        options = state(page)["options"]
        page.click("#tab-lobby")
        return options["forgiving"], options["idle_s"], options["hesitation_s"]

    for choice in ("answer_s-15", "answer_s-20", "game-soup"):
        page.click(f"#{choice}")
    assert started() == (True, 300, [10, 3, 4])
    page.click("#remove-2")
    assert started() == (True, 300, [10, 3])
    page.click("#add-player")
    page.click("#remove-0")
    page.select_option("#hesitation_s-of-0", "0")
    assert started() == (True, 300, [0, 4])
    page.click("#level-gentle")
    page.click("#forgiving-false")
    assert started() == (False, 300, 10)
    page.click("#level-usual")
    assert started() == (False, 300, [10, 3])
    act(childrens_table.url, type="start", game="scoop", players=[{"name": "Ada"}, {"name": "Ben"}])
    assert (state(page)["options"]["forgiving"], state(page)["options"]["idle_s"]) == (False, 0)


@pytest.mark.parametrize("game", ["scoop", "soup"])
def test_the_virtual_table_preselects_forgiving_play(serve, visit, game):
    page = visit(serve().url)
    page.click(f"#game-{game}")
    page.click("#start")
    page.wait_for_selector(f".game.{game}")
    assert state(page)["options"].items() >= {"forgiving": True, "idle_s": 300}.items()


def test_an_abandoned_game_gives_way_to_the_lobby_and_one_that_was_ended_does_not(serve, visit):
    url = serve(speed=5).url
    page, television = visit(url), visit(url + "?watch")
    start = {"type": "start", "game": "scoop", "players": [{"name": "Ada"}, {"name": "Ben"}]}
    act(url, **start, options={"idle_s": 300})
    act(url, type="command", name="end")
    expect(page.locator(".task h1")).to_contain_text("nobody ahead")
    act(url, **start, options={"idle_s": 2})
    expect(page.locator(".lobby")).to_contain_text("Nobody played for a while")
    expect(television.locator("h1")).to_have_text("Waiting for a game")
    page.click("#start")
    expect(television.locator(".task h1")).to_have_text("Sunny, show the flavours!")


def test_a_verdict_with_a_cause_that_the_page_does_not_know_shows_no_key(serve, visit):
    page = visit(serve().url)
    page.wait_for_selector("#start")
    verdicts = [
        {"event": "undone", "what": "novel"},
        {"event": "refused", "reason": "novel"},
        {"event": "sensor_fault", "sensor": "novel", "index": 0},
    ]
    said = page.evaluate(
        "async (all) => { const { words } = await import('/static/wording.js');"
        " return all.map((verdict) => words(verdict, { players: [] })[0]); }",
        verdicts,
    )
    assert said == ["Taken back", "That is not possible now", "A part of the table has failed"]
