"""Kakerlakensuppe on a given table."""

from controller.cues.soup import SoupScenery
from controller.engine.soup.cards import FACES
from controller.engine.soup.options import SoupOptions
from controller.engine.soup.rules import Soup
from controller.games.kind import Parts, Setup
from controller.sensing.cards import CardSenses


class SoupKind:
    title = "Kakerlakensuppe"
    options = SoupOptions
    tag_names = FACES

    def obstacle(self, setup: Setup) -> tuple[str, str] | None:
        return None

    def assemble(self, setup: Setup) -> Parts:
        options, seats = setup.options, len(setup.players)
        assert isinstance(options, SoupOptions)
        rules = Soup(options, seats, setup.seed)
        return Parts(CardSenses(seats, setup.tags), rules, SoupScenery(rules), _unchecked(options))


def _unchecked(options: SoupOptions) -> dict[str, str]:
    unchecked = {"landing": "It does not judge where a card lands, or who threw it."}
    if options.calls == "honour":
        unchecked["words"] = "It does not hear calls: tap your button as you call, and hold it to challenge."
    if options.cards == "untagged":
        unchecked["cards"] = "It does not see the cards, so it cannot show the open stack or what was right."
    return unchecked
