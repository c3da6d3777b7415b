"""The rounds of Scoop's Surprises: show, mix, ask, answer."""

from enum import StrEnum

from controller.engine import acts
from controller.engine import verdicts as v
from controller.engine.game import Countdown, Seating, dice
from controller.engine.scoop.options import ScoopOptions
from controller.engine.scoop.switches import SwitchJudge
from controller.engine.scoop.tokens import Tokens
from controller.engine.units import MS, NEVER, SECOND, from_seconds
from controller.engine.words import numbered

STILLNESS = 1 * SECOND
TAPS_END = 1500 * MS
LIFT_THAT_ANSWERS = 200 * MS


class Phase(StrEnum):
    SHOW = "show"
    MIX = "mix"
    ASK = "ask"
    ANSWER = "answer"
    OVER = "over"


TRANSITIONS = {
    (Phase.SHOW, v.MixStarted): Phase.MIX,
    (Phase.MIX, v.Mixed): Phase.ASK,
    (Phase.MIX, v.Foul): Phase.SHOW,
    (Phase.MIX, v.Unsure): Phase.SHOW,
    (Phase.ASK, v.Asked): Phase.ANSWER,
    (Phase.ASK, v.Foul): Phase.SHOW,
    (Phase.ASK, v.Unsure): Phase.SHOW,
    (Phase.ANSWER, v.Unsure): Phase.SHOW,
    (Phase.ANSWER, v.RoundOver): Phase.SHOW,
    (Phase.SHOW, v.GameOver): Phase.OVER,
}


class Scoop:
    def __init__(self, options: ScoopOptions, players: int, seed: int) -> None:
        self.options = options
        self.phase = Phase.SHOW
        self.scoop = 0
        self.tokens = Tokens(options.flavours, players)
        self.switches = SwitchJudge(options)
        self.off_since: dict[int, int] = {}
        self.unshown = set(range(options.cones))
        self.asked: str | None = None
        self.countdown: Countdown | None = None
        self.winners: tuple[int, ...] = ()
        self.seating = Seating(players)
        self._seed = seed
        self._draws = 0
        self._now = 0
        self._still_since = 0
        self._waiting_for_cones = False
        self._seen: tuple[str | None, ...] = (None,) * options.cones
        self._order = list(options.standing_order)
        self._taps = 0
        self._question: str | None = None
        self._question_due = NEVER
        self._answerer = 0
        self._passes = 0
        self.shown_wrong: set[str] = set()

    @property
    def on_turn(self) -> int | None:
        if self.phase is Phase.OVER:
            return None
        return self._answerer if self.phase is Phase.ANSWER else self.scoop

    @property
    def scores(self) -> tuple[int, ...]:
        return self.tokens.scores

    @property
    def deadline(self) -> int:
        limit = self.countdown.ends if self.countdown else NEVER
        match self.phase:
            case Phase.MIX:
                limit = min(limit, self._mix_done_at())
            case Phase.ASK if not self.off_since:
                pause = STILLNESS if self.options.ask == "table" else 0
                limit = max(self._question_due, self._still_since + pause)
            case Phase.ANSWER if (place := self._lifted_answer()) is not None:
                # A lift that began in time is in time.
                limit = self.off_since[place] + LIFT_THAT_ANSWERS - 1
        return max(limit, self._now)

    def expire(self) -> list[v.Verdict]:
        self._now = self.deadline
        if self.phase is Phase.MIX:
            return self._end_mix()
        if self.phase is Phase.ASK:
            return self._put_question()
        place = self._lifted_answer()
        return self._pass(timed_out=True) if place is None else self._answer(place)

    def act(self, act: acts.Act) -> list[v.Verdict]:
        self._now = act.t
        match act:
            case acts.ConeLeft(place=place):
                self.off_since[place] = act.t
                self._count_as_shown(place)
            case acts.ConeMaybeLifted(place=place):
                self._count_as_shown(place)
            case acts.ConeLanded(place=place):
                self._land(place)
            case acts.ConesSeen(order=seen):
                return self._see(seen)
            case acts.ConesChanged():
                return self._change(act)
            case acts.ConesLost(evidence=evidence) if (self.phase, v.Unsure) in TRANSITIONS:
                return [self._follow(v.Unsure(evidence))]
            case acts.Pressed(seat=seat) if seat == self.on_turn:
                return self._press()
            case acts.Question(flavour=flavour) if self.phase is not Phase.OVER:
                return self._hear_question(flavour)
        return []

    def _follow(self, verdict: v.Verdict) -> v.Verdict:
        """Enter the phase that follows the verdict."""
        self._enter(TRANSITIONS[self.phase, type(verdict)])
        return verdict

    def _enter(self, phase: Phase) -> None:
        self.phase = phase
        self.countdown = None
        if self.phase is Phase.SHOW:
            self.unshown = set(range(self.options.cones))
            self.asked = None
            if not self._waiting_for_cones:
                self.unshown -= self.off_since.keys()

    def _start_countdown(self, seconds: float) -> None:
        self.countdown = Countdown(self._now, self._now + from_seconds(seconds)) if seconds else None

    def _count_as_shown(self, place: int) -> None:
        if not self._waiting_for_cones:
            self.unshown.discard(place)

    def _land(self, place: int) -> None:
        self.off_since.pop(place, None)
        self._still_since = self._now
        if self._waiting_for_cones and not self.off_since:
            self._waiting_for_cones = False
            if self.phase is Phase.ANSWER:
                self._start_countdown(self.options.answer_s)

    def _press(self) -> list[v.Verdict]:
        if self.phase is Phase.SHOW:
            return [self._start_mix()]
        if self.phase is Phase.MIX:
            self.switches.tap(self._now)
        elif self.phase is Phase.ASK and self.options.ask == "scoop":
            self._taps += 1
            self._question, self._question_due = None, self._now + TAPS_END
        elif self.phase is Phase.ANSWER and not self._waiting_for_cones:
            return self._pass(timed_out=False)
        return []

    # Show and mix

    def _start_mix(self) -> v.Verdict:
        if self.off_since:
            return v.Refused("not_down", f"no cone stands on {numbered('place', self.off_since)}")
        if self.unshown:
            return v.Refused("not_shown", f"lift and show {numbered('place', self.unshown)} first")
        unread = (flavour for flavour in self.options.standing_order if flavour not in self._seen)
        self._order = [flavour or next(unread) for flavour in self._seen]
        self.switches.start_mix()
        started = self._follow(v.MixStarted(self.scoop))
        self._start_countdown(self.options.mix_s)
        return started

    def _see(self, seen: tuple[str | None, ...]) -> list[v.Verdict]:
        self._seen = seen
        surprises = [place for place, flavour in enumerate(seen) if flavour not in (None, self._order[place])]
        if not surprises or (self.phase, v.Unsure) not in TRANSITIONS:
            return []
        if self.phase is Phase.ANSWER and None not in seen:
            self._order = [flavour for flavour in seen if flavour]
            return []
        evidence = (
            f"the cone read on {numbered('place', surprises)} is not the one that the switches led there"
        )
        return [self._follow(v.Unsure(evidence))]

    def _change(self, change: acts.ConesChanged) -> list[v.Verdict]:
        if self.phase is Phase.ANSWER:
            # Two cones lifted for a look also count as a change on a plain table, so only gates are believed.
            if len(change.places) == 2 and any(count for _, count in change.crossings):
                self._swap(*change.places)
            return []
        if self.phase not in (Phase.MIX, Phase.ASK):
            return []
        if breach := self.switches.judge(change):
            facts = {"places": list(change.places), **breach.facts}
            foul = self._follow(v.Foul(breach.reason, self.scoop, breach.evidence, facts))
            return [foul, *self.switches.newly_suspect_gates()]
        self._swap(*change.places)
        return [v.Switch(change.places, len(self.switches.counted))]

    def _swap(self, left: int, right: int) -> None:
        self._order[left], self._order[right] = self._order[right], self._order[left]

    def _mix_done_at(self) -> int:
        return self._still_since + STILLNESS if self.switches.complete and not self.off_since else NEVER

    def _end_mix(self) -> list[v.Verdict]:
        counted = self.switches.counted
        if self._mix_done_at() > self._now:
            evidence = (
                f"{self.options.mix_s:g} s after the press the mix was not done: "
                f"{len(counted)} of {self.options.switches} switches had been made"
            )
            facts: v.Facts = {
                "made": len(counted),
                "switches": self.options.switches,
                "limit_s": self.options.mix_s,
            }
            return [self._follow(v.Foul("too_slow", self.scoop, evidence, facts))]
        self._taps, self._question = 0, None
        self._question_due = self._now + STILLNESS if self.options.ask == "table" else NEVER
        return [self._follow(v.Mixed(tuple(switch.places for switch in counted), tuple(self._order)))]

    # Ask and answer

    def _hear_question(self, flavour: str) -> list[v.Verdict]:
        if self.phase is not Phase.ASK or self.options.ask != "scoop":
            return [v.Refused("not_now", "the table is not waiting for Scoop's question")]
        self._taps, self._question, self._question_due = 0, flavour, self._now
        # With a cone still moving the question waits: the move may turn out to be an extra switch.
        return [] if self.off_since else self._put_question()

    def _put_question(self) -> list[v.Verdict]:
        flavours, askable = self.options.flavours, self.tokens.askable
        flavour, taps = self._question, self._taps
        self._taps, self._question, self._question_due = 0, None, NEVER
        if self.options.ask == "table":
            self._draws += 1
            flavour = askable[int(dice(self._seed, self._draws).random() * len(askable))]
        elif 0 < taps <= len(flavours):
            flavour = flavours[taps - 1]
        if flavour is None or flavour not in flavours:
            return [v.Refused("no_such_flavour", f"there is no flavour {flavour or taps} in this game")]
        if flavour not in askable:
            return [v.Refused("empty_flavour", f"the {flavour} cone has no token left")]
        self.asked, self._answerer, self._passes, self.shown_wrong = flavour, self.scoop, 0, set()
        asked = self._follow(v.Asked(flavour, self.seating.left_of(self.scoop)))
        self._next_answerer()
        return [asked]

    def _next_answerer(self) -> None:
        self._answerer = self.seating.left_of(self._answerer)
        if self._answerer == self.scoop:
            self._answerer = self.seating.left_of(self.scoop)
        self._start_countdown(0 if self._waiting_for_cones else self.options.answer_s)

    def _lifted_answer(self) -> int | None:
        if self._waiting_for_cones:
            return None
        return next((place for place in self.off_since if self._order[place] not in self.shown_wrong), None)

    def _answer(self, place: int) -> list[v.Verdict]:
        player, flavour = self._answerer, self._order[place]
        self._waiting_for_cones = True
        if flavour == self.asked:
            self.tokens.win(player, flavour)
            return [v.Answer(player, place, True), *self._end_round(next_scoop=player)]
        self.shown_wrong.add(flavour)
        self._passes = 0
        gave_back = self.tokens.give_back(player) if self.options.give_back else None
        self._next_answerer()
        return [v.Answer(player, place, False, gave_back)]

    def _pass(self, *, timed_out: bool) -> list[v.Verdict]:
        passed = v.Pass(self._answerer, timed_out)
        self._passes += 1
        self._waiting_for_cones = bool(self.off_since)
        if self._passes >= len(self.seating.playing) - 1:
            return [passed, *self._end_round(next_scoop=self.seating.left_of(self.scoop))]
        self._next_answerer()
        return [passed]

    def _end_round(self, next_scoop: int) -> list[v.Verdict]:
        self.scoop = next_scoop
        scores = self.tokens.scores
        ended = [self._follow(v.RoundOver(scores, next_scoop, self.tokens.refill_cones()))]
        return ended if self.tokens.askable else [*ended, self._end_game(early=False)]

    def _end_game(self, *, early: bool) -> v.Verdict:
        scores = self.scores
        best = max(scores[seat] for seat in self.seating.playing)
        self.winners = tuple(seat for seat in self.seating.playing if scores[seat] == best)
        self._enter(Phase.SHOW)
        return self._follow(v.GameOver(self.winners, scores, early))
