"""Lights and sounds of Scoop's Surprises. Nothing here reads where a flavour is."""

from controller.cues import tones
from controller.cues.cue import Cue
from controller.cues.scene import Scene, common_cues, place, seat
from controller.engine import verdicts as v
from controller.engine.game import Countdown
from controller.engine.scoop.rules import Phase, Scoop
from controller.engine.units import SECOND

EMPTY_PLACE_BLINKS_AFTER = 2 * SECOND


class ScoopScenery:
    def __init__(self, game: Scoop) -> None:
        self._game = game
        self._places = [place(number) for number in range(game.options.cones)]

    @property
    def countdown(self) -> Countdown | None:
        return self._game.countdown

    def cues(self, verdict: v.Verdict) -> list[Cue]:
        match verdict:
            case v.MixStarted():
                return [tones.GO_TONE]
            case v.Switch(places=places):
                return [tones.SWITCH_TONE.flashing(map(place, places))]
            case v.Mixed():
                return [tones.MIXED_TONE]
            case v.Foul():
                return [tones.FOUL_TONE.flashing(self._places)]
            case v.Asked(flavour=flavour):
                return [tones.flavour_tone(flavour).flashing(self._places)]
            case v.Answer(right=right, place=lifted):
                return [(tones.RIGHT_TONE if right else tones.WRONG_TONE).flashing([place(lifted)])]
            case v.Pass():
                return [tones.PASS_TONE]
            case v.RoundOver(returned=returned):
                return [
                    tones.give_back_tone(flavour).flashing([seat(player)]) for player, flavour in returned
                ]
        return common_cues(verdict)

    def paint(self, scene: Scene) -> None:
        game = self._game
        scene.lights.update(map(seat, game.winners))
        if game.on_turn is not None:
            scene.on_turn(seat(game.on_turn), game.countdown)
        if game.phase in (Phase.SHOW, Phase.OVER):
            scene.count([(seat(player), score) for player, score in enumerate(game.tokens.scores)])
        if game.phase is Phase.SHOW:
            scene.lights.update(map(place, game.unshown))
        elif game.asked:
            number = game.options.flavours.index(game.asked) + 1
            scene.count([(light, number) for light in self._places])
        if game.phase is not Phase.OVER:
            for number, since in game.off_since.items():
                scene.blink([place(number)], since + EMPTY_PLACE_BLINKS_AFTER)
