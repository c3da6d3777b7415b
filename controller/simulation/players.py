"""Simulated players for the virtual table. They know what people at a table would, and slip as people do."""

from collections.abc import Callable
from itertools import cycle
from random import Random

from controller.engine.scoop.rules import Phase, Scoop
from controller.engine.soup.cards import VEGETABLES
from controller.engine.soup.play import Phase as SoupPhase
from controller.engine.soup.play import Play
from controller.engine.soup.rules import Soup
from controller.games import Setup
from hardware.clock import MS, Task
from hardware.virtual.hands import Hands

GLANCE = 100 * MS
SCOOP_SLIPS = (None, "hurry", None, "feint", "lift", None, None, "extra", None, None, None)
RIGHT_GUESSES = 0.8
PASSES = 0.08
SOUP_SLIPS = 0.025


class ScoopPlayers:
    def __init__(self, game: Scoop, hands: Hands, flavours: dict[str, str], random: Random) -> None:
        self._game = game
        self._hands = hands
        self._flavours = flavours
        self._random = random
        self._slips = cycle(SCOOP_SLIPS)
        self._places = range(game.options.cones)
        self._reads_cones = bool(hands.board.wiring.readers)

    def play(self) -> Task:
        while self._game.phase is not Phase.OVER:
            yield self._random.randint(500, 900) * MS
            if self._game.phase is Phase.SHOW:
                yield from self._show_and_mix()
            elif self._game.phase is Phase.ASK and self._game.options.ask == "scoop":
                yield from self._ask()
            elif self._game.phase is Phase.ANSWER:
                yield from self._answer()

    def _flavour_on(self, place: int) -> str | None:
        cone = self._hands.playfield.cone_on(place)
        return self._flavours[cone.tag.uid] if cone else None

    def _place_of(self, flavour: str | None) -> int:
        return next(place for place in self._places if self._flavour_on(place) == flavour)

    def _show_and_mix(self) -> Task:
        hands, random = self._hands, self._random
        for place, flavour in enumerate(self._game.options.standing_order):
            if not self._reads_cones and self._flavour_on(place) != flavour:
                yield from hands.switch(place, self._place_of(flavour), lifted=True)
                yield 200 * MS
            yield from hands.lift(place, held_for=100 * MS)
        yield 300 * MS
        yield from hands.press(self._game.scoop)
        slip = next(self._slips)
        for number in range(self._game.options.switches + (slip == "extra")):
            slipping = slip if number == 1 else None
            yield (0 if slipping == "hurry" else random.randint(250, 450)) * MS
            if self._game.phase is not Phase.MIX:
                return
            left, right = random.sample(self._places, 2)
            if slipping == "feint":
                yield from hands.feint(left)
                yield 250 * MS
            duration = (350 if slip == "hurry" else random.randint(550, 850)) * MS
            yield from hands.switch(left, right, duration, lifted=slipping == "lift")

    def _ask(self) -> Task:
        flavour = self._random.choice(self._game.tokens.askable)
        for _ in range(self._game.options.flavours.index(flavour) + 1):
            yield from self._hands.press(self._game.scoop)
            yield 200 * MS
        while self._game.phase is Phase.ASK:
            yield GLANCE

    def _answer(self) -> Task:
        yield 600 * MS
        luck = self._random.random()
        if luck < PASSES:
            yield from self._hands.press(self._game.on_turn or 0)
        else:
            knows = luck > 1 - RIGHT_GUESSES
            yield from self._hands.lift(
                self._place_of(self._game.asked) if knows else self._random.choice(self._places)
            )


class SoupPlayers:
    def __init__(
        self, game: Soup, hands: Hands, setup: Setup, pad: int, speak: Callable[[str], None], random: Random
    ) -> None:
        self._game = game
        self._hands = hands
        self._faces = setup.tags
        self._pad = pad
        self._speak = speak
        self._random = random
        deck, seats = random.sample(list(setup.tags), len(setup.tags)), len(setup.players)
        self._held = [deck[seat::seats][: len(deck) // seats] for seat in range(seats)]
        self._stacked: list[str] = []

    def play(self) -> Task:
        while self._game.play.phase is not SoupPhase.OVER:
            yield self._random.randint(250, 500) * MS
            state = self._game.play
            if state.phase is SoupPhase.LEAD:
                self._held[state.player] += self._stacked
                self._stacked = []
                yield 1800 * MS
                yield from self._hands.press(state.player)
            elif state.phase is SoupPhase.PLAY:
                yield from self._take_turn(state)

    def _take_turn(self, state: Play) -> Task:
        random, options = self._random, self._game.options
        slip = random.choice(("word", "um", "dream")) if random.random() < SOUP_SLIPS else None
        if slip == "dream" and state.countdown:
            yield round(options.hesitation_s * 1000 + 200) * MS
            return
        if options.cards == "tagged":
            self._stacked.append(self._held[state.player].pop(0))
            yield from self._hands.slide_card(self._pad, self._stacked[-1])
        elif options.cards == "dealt":
            yield from self._hands.press(state.player)
        yield random.randint(100, 300) * MS
        face = self._game.play.card
        if options.calls == "honour":
            yield from self._hands.press(state.player)
        elif face:
            right = state.pot.right_calls(face)
            wrong = [word for word in VEGETABLES if word not in right]
            self._speak("um" if slip == "um" else random.choice(wrong if slip == "word" else right))
