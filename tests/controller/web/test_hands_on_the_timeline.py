import re

import pytest
from playwright.sync_api import expect

from tests.support.command import referee
from tests.support.samples import sample_text


@pytest.mark.parametrize(
    ("locale", "lane", "reason"),
    [("en", "Touch 1", "felt a hand stay on cone 1"), ("de", "Berührung 1", "eine Hand auf Waffel 1 blieb")],
)
def test_why_shows_the_hand_that_stayed(tmp_path, visit, locale, lane, reason):
    games = re.split(r'(?m)^(?=\{"format")', sample_text("hands-touch.jsonl"))
    trace, out = tmp_path / "trace.jsonl", tmp_path / "why.html"
    trace.write_text(next(game for game in games if "one hand stays" in game))
    assert referee("replay", trace, "--html", out).exit_code == 0
    page = visit(out.as_uri(), locale=locale)
    expect(page.locator(".verdict")).to_contain_text(reason)
    expect(page.locator(".lane.touch").first).to_contain_text(lane)
    expect(page.locator(".lane.touch .span").first).to_be_visible()


def test_a_call_at_either_end_of_the_timeline_is_written_on_its_track(serve, visit):
    page = visit(serve().url)
    page.wait_for_selector("#start")
    signals = [[t, "call 0", "pepperoni"] for t in (0, 9.9)]
    page.evaluate(
        """async (reel) => {
            (await import("/static/games.js")).turnTo("soup");
            const { timeline } = await import("/static/timeline.js");
            document.body.append(timeline(reel, 0, 10, null, 640).element);
        }""",
        {"players": [], "cones": 0, "sensors": [], "signals": signals},
    )
    track = page.locator(".track").bounding_box()
    first, last = (word.bounding_box() for word in page.locator(".lane text", has_text="Pepperoni").all())
    assert track["x"] < first["x"] < last["x"] < track["x"] + track["width"] - last["width"]
