"""The play that best explains what was seen, by expectation-maximisation, since most hands are never shown."""

from collections.abc import Sequence
from itertools import accumulate, pairwise

import numpy as np

from neutralpoint.games.forms.extensive import FloatBehaviour
from neutralpoint.games.playing.sightings import Story

# The fit starts from this many imagined hands of the usual play at each decision, with a little of every action.
_PRIOR_HANDS, _NOISE = 4, 0.01
_MOST_ROUNDS, _SETTLED = 300, 1e-5


def fit(seen: Sequence[tuple[Sequence[Story], int]], usual: FloatBehaviour) -> FloatBehaviour:
    """Each sighting comes as its stories and its count. Where there is little to go on, the fit stays near `usual`."""
    bounds = list(accumulate(map(len, usual.values()), initial=0))
    first, owners = dict(zip(usual, bounds, strict=False)), np.repeat(np.arange(len(usual)), np.diff(bounds))
    prior = _PRIOR_HANDS * np.array([(1 - _NOISE) * p + _NOISE / len(mix) for mix in usual.values() for p in mix])
    stories = [story for own, _ in seen for story in own]
    sightings = np.repeat(np.arange(len(seen)), [len(own) for own, _ in seen])
    counts, dealt = np.array([count for _, count in seen])[sightings], np.array([story.chance for story in stories])
    made = [(at, first[infoset] + action) for at, story in enumerate(stories) for infoset, action in story.choices]
    makers, choices = np.array(made, np.intp).reshape(-1, 2).T
    shares = prior / _PRIOR_HANDS
    for _ in range(_MOST_ROUNDS):
        chances = dealt.copy()
        np.multiply.at(chances, makers, shares[choices])
        totals = np.bincount(sightings, chances)[sightings]
        times = counts * chances / np.where(totals > 0, totals, 1)
        taken = prior + np.bincount(choices, times[makers], len(prior))
        before, shares = shares, taken / np.bincount(owners, taken)[owners]
        if np.abs(shares - before).max(initial=0) < _SETTLED:
            break
    return {at: tuple(shares[start:end].tolist()) for at, (start, end) in zip(usual, pairwise(bounds), strict=True)}
