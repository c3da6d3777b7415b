"""Fits the pretrained listener's weights: `python -m benchmarks.hearing.weights FOLDER`."""

from itertools import chain
from pathlib import Path

import click
import numpy as np
from scipy.optimize import minimize

from benchmarks.hearing.recordings import groups_in, hurried, sittings
from controller.voice.embedded_voice import Clues
from controller.voice.embedding import installed_model
from controller.voice.listener import Listener
from tests.support.speech import RATE


def examples_of(group, model):
    """The clues to each sound, and whether its nearest call was really said."""
    random = np.random.default_rng(1)
    for voice, stream, words in chain(
        sittings([group.man] * 20 + group.children * 6, model, random),
        sittings([group.man] * 12 + group.children * 2, model, random, sentences=group.sentences),
        sittings([group.man] * 2, model, random, change=hurried, gap_s=(0.25, 0.4)),
    ):
        listener = Listener(RATE, model)
        for at in range(0, len(stream), RATE):
            for peak in listener.feed(stream[at : at + RATE]):
                nearest, _, clues = voice.nearest(peak)
                yield clues, any(word.call == nearest and word.covers(peak.began_s) for word in words)


def fitted(examples):
    """By logistic regression."""
    against = np.array([np.array(clues) * (1 if was_said else -1) for clues, was_said in examples])
    fit = minimize(lambda weights: np.logaddexp(0, against @ weights).sum(), np.zeros(against.shape[1]))
    return Clues(*fit.x.round(1).tolist())


@click.command()
@click.argument("folder", type=click.Path(exists=True, file_okay=False, path_type=Path))
def main(folder):
    """FOLDER holds digits.zip and children.zip."""
    print(fitted(example for group in groups_in(folder) for example in examples_of(group, installed_model())))


if __name__ == "__main__":
    main()
