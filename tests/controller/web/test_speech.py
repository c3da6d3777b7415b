import json

import pytest

from controller.voice.hearing import Hearing
from hardware.clock import SECOND
from tests.support.browser import start_game
from tests.support.listening import sounds
from tests.support.waiting import wait_for

NOTE_WHAT_IS_PLAYED = """() => {
  window.played = [];
  const start = AudioBufferSourceNode.prototype.start;
  AudioBufferSourceNode.prototype.start = function (when) {
    played.push(this.buffer.duration);
    start.call(this, when);
  };
}"""


def lines(page):
    messages = map(json.loads, page.received)
    return [message["clips"] for message in messages if message["type"] == "speech" and message["clips"]]


def hear(page, language, *clips):
    def played():
        return page.evaluate("played")[-len(clips) :]

    lengths = [len(sounds(language)[clip]) / 32_000 for clip in clips]
    wait_for(lambda: played() == pytest.approx(lengths, abs=0.001))
    assert list(clips) in lines(page)


def test_the_page_speaks_in_its_language_until_it_is_muted(serve, visit):
    page = visit(serve().url)
    page.evaluate(NOTE_WHAT_IS_PLAYED)
    start_game(page, "scoop")
    hear(page, "en", "yellow", "scoop/show-cones")
    page.click("#mute")
    page.click("#language")
    heard = page.evaluate("played.length")
    page.evaluate("""fetch('/api/act', {
      method: 'POST', headers: {'Content-Type': 'application/json'},
      body: '{"type": "command", "name": "end"}'
    })""")
    page.wait_for_selector("[data-phase=over]")
    page.wait_for_timeout(500)
    assert page.evaluate("played.length") == heard
    page.click("#mute")
    page.click("#tab-lobby")
    page.click("#start")
    hear(page, "de", "yellow", "scoop/show-cones")


def test_the_listener_is_told_how_long_the_page_speaks(serve, visit, monkeypatch):
    told = []
    monkeypatch.setattr(Hearing, "overhear_speech", lambda _, duration: told.append(duration / SECOND))
    page = visit(serve().url)
    page.evaluate(NOTE_WHAT_IS_PLAYED)
    start_game(page, "soup")
    hear(page, "en", "yellow", "soup/lead")
    spoken_s = sum(len(sounds("en")[clip]) for clip in ("yellow", "soup/lead")) / 32_000
    wait_for(lambda: spoken_s < max(told) < spoken_s + 0.5)


def test_a_watcher_cannot_listen_and_only_clips_are_served(serve, visit):
    page = visit(serve().url)
    addresses = ["/speech/en?watch", "/speech/fr", "/speech/en/purr.wav", "/speech/de/scoop/vanilla.wav"]
    statuses = [page.evaluate("async (address) => (await fetch(address)).status", each) for each in addresses]
    assert statuses == [401, 404, 404, 200]
