"""Random mixes whose truth is known, and how often the referee gets them right."""

from collections import Counter
from dataclasses import dataclass, replace
from random import Random

from controller.engine import verdicts as v
from controller.engine.scoop.options import ScoopOptions
from controller.engine.units import from_seconds
from controller.games import Setup
from controller.referee import Referee
from controller.simulation.hands import Hands
from controller.simulation.noise import Level, sensed
from hardware.signals import Signal, Tick

FEINTS = 1 / 8
FOULS = 0.35
HURRIED_REST_S = (0.03, 0.11)
FULL_TABLES = (frozenset({"hall", "rfid"}), frozenset({"hall", "rfid", "gate"}))


@dataclass(frozen=True)
class Mix:
    setup: Setup
    signals: list[Signal]
    truth: v.Mixed | v.Foul


def random_mix(level: Level, seed: int, sensors: frozenset[str] | None = None) -> Mix:
    """A show and a mix. Scoop commits only such fouls and feints as the table says it can check."""
    random = Random(seed)
    sensors = sensors or random.choice(FULL_TABLES)
    if "hall" not in sensors:
        # Where the reader is a place's only sensor, its death leaves nothing to referee with.
        level = replace(level, reader_deaths=0.0)
    options = ScoopOptions(cones=random.choice((3, 4)), switches=random.randint(3, 8))
    flavours = {random.randbytes(random.choice((4, 7))).hex().upper(): name for name in options.flavours}
    uids = random.sample(list(flavours), options.cones) if "rfid" in sensors else list(flavours)
    hands = Hands(uids, level, random)
    for place in random.sample(range(options.cones), options.cones):
        hands.pause(0.3, 0.8)
        hands.lift(place)
    hands.pause(0.5, 1.5)
    hands.press(0)
    began = hands.now
    hands.pause(0.5, 1.5)
    fouls = ["extra_switch", "too_many_cones"]
    fouls += ["not_let_go"] * ("hall" in sensors) + ["lifted"] * ("gate" in sensors)
    foul = random.choice(fouls) if random.random() < FOULS else None
    switches = _mix(hands, level, random, options, sensors, foul)
    hands.happenings.mix, hands.happenings.end = (began, hands.now), hands.now + 2.0
    signals = [*sensed(hands.happenings, level, random), Tick(from_seconds(hands.happenings.end))]
    truth = v.Foul(foul) if foul else v.Mixed(switches, tuple(flavours[uid] for uid in hands.uids))
    return Mix(Setup("scoop", ("Ada", "Ben"), options, sensors, flavours), signals, truth)


def _mix(
    hands: Hands,
    level: Level,
    random: Random,
    options: ScoopOptions,
    sensors: frozenset[str],
    foul: str | None,
) -> tuple[tuple[int, ...], ...]:
    places = range(options.cones)
    count = options.switches + (foul == "extra_switch")
    if foul and foul != "extra_switch":
        count = random.randint(2 if foul == "not_let_go" else 1, count)
    switches = []
    for number in range(1, count + 1):
        breach = foul if number == count else None
        if breach == "not_let_go":
            hands.pause(*HURRIED_REST_S)
        else:
            hands.pause(level.least_rest_s, level.least_rest_s + 0.4)
            while breach != "extra_switch" and random.random() < FEINTS:
                both_hands = sensors != {"hall"} and random.random() < 0.4
                hands.feint(random.sample(places, 1 + both_hands), random.uniform(*level.switch_s))
                hands.pause(level.least_rest_s, level.least_rest_s + 0.4)
        moved = random.sample(places, 3 if breach == "too_many_cones" else 2)
        lifted = moved[: random.randint(1, 1 + ("rfid" in sensors))] if breach == "lifted" else []
        destinations = dict(zip(moved, moved[1:] + moved[:1], strict=True))
        hands.move(destinations, random.uniform(*level.switch_s), frozenset(lifted))
        switches.append(tuple(sorted(moved)))
    return tuple(switches)


def grade(mix: Mix) -> str:
    """ "right", "unsure" or "wrong". No verdict at all is wrong."""
    referee = Referee(mix.setup)
    verdicts = [given.verdict for signal in mix.signals for given in referee.feed(signal)]
    endings = [verdict for verdict in verdicts if isinstance(verdict, v.Mixed | v.Foul | v.Unsure)]
    if endings == [mix.truth]:
        return "right"
    return "unsure" if endings == [v.Unsure()] else "wrong"


def grades(level: Level, seeds: range, sensors: frozenset[str] | None = None) -> Counter[str]:
    return Counter(grade(random_mix(level, seed, sensors)) for seed in seeds)
