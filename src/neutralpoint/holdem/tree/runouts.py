"""The boards and hands that need solving, once those that differ only by renaming suits count as one."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import permutations
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from neutralpoint.cards.deck import COMBO_CARDS, COMBOS, misses

Renaming = tuple[int, ...]
"""What each of the four suits becomes."""

SAME_SUITS: Renaming = (0, 1, 2, 3)


def renamed_card(card: int, renaming: Renaming) -> int:
    return card - card % 4 + renaming[card % 4]


def renamed_combos(renaming: Renaming) -> NDArray[np.intp]:
    """What each of the 1,326 combos becomes."""
    first, second = np.array([renamed_card(card, renaming) for card in range(52)])[COMBO_CARDS.T]
    high, low = np.maximum(first, second), np.minimum(first, second)
    images: NDArray[np.intp] = high * (high - 1) // 2 + low
    return images


def symmetries(
    board: Sequence[int], by_combo: Iterable[NDArray[np.generic]], fixed: Iterable[int] = ()
) -> tuple[Renaming, ...]:
    """The renamings that change neither the board, nor any array over the 1,326 combos, nor any `fixed` card."""
    arrays, cards, live = list(by_combo), list(fixed), misses(board)
    return tuple(
        renaming
        for renaming in permutations(SAME_SUITS)
        if {renamed_card(card, renaming) for card in board} == set(board)
        and all(renamed_card(card, renaming) == card for card in cards)
        and all(np.array_equal(array[renamed_combos(renaming)][live], array[live]) for array in arrays)
    )


@dataclass(frozen=True, eq=False)
class Holding:
    """The hands that one seat may hold. They come in layers, so that one combo can play in more than one way."""

    combos: NDArray[np.intp]
    weights: NDArray[np.float64]
    layers: NDArray[np.intp]

    @classmethod
    def of(cls, board: Sequence[int], *layers: NDArray[np.float64]) -> "Holding":
        """The combos that miss the board and have weight in each `layer[1326]`."""
        weights = np.stack(layers) * misses(board)
        layer, combos = np.nonzero(weights)
        return cls(combos, weights[layer, combos], layer)

    def __len__(self) -> int:
        return len(self.combos)

    def renamed(self, renaming: Renaming) -> NDArray[np.intp]:
        """For each hand, the place of the hand that it becomes."""
        names = self.layers * COMBOS
        return np.searchsorted(names + self.combos, names + renamed_combos(renaming)[self.combos])


class Runout(NamedTuple):
    """Cards dealt since the root. It stands for `copies` cards after its parent, and `symmetries` leave it as it is."""

    cards: tuple[int, ...]
    parent: int
    copies: int
    symmetries: tuple[Renaming, ...]


class Runouts:
    """`streets[0]` holds the root alone. Each later street lists its run-outs in the order of their parents.

    On one run-out, hands that its symmetries turn into each other play alike. The first of them is their stand-in.
    """

    def __init__(self, board: Sequence[int], holdings: Sequence[Holding], group: Sequence[Renaming]) -> None:
        self.board = tuple(board)
        self.holdings = tuple(holdings)
        self.group = tuple(group)
        self.streets = [[Runout((), 0, 1, self.group)]]
        for _ in range(5 - len(board)):
            parents = enumerate(self.streets[-1])
            self.streets.append([child for place, parent in parents for child in self._children(place, parent)])
        self._images = [{renaming: holding.renamed(renaming) for renaming in group} for holding in holdings]

    def _children(self, place: int, parent: Runout) -> Iterable[Runout]:
        for card in range(52):
            images = [renamed_card(card, renaming) for renaming in parent.symmetries]
            if card == min(images) and card not in self.board and card not in parent.cards:
                kept = tuple(
                    renaming for renaming, image in zip(parent.symmetries, images, strict=True) if image == card
                )
                yield Runout((*parent.cards, card), place, len(set(images)), kept)

    @cached_property
    def _places(self) -> dict[tuple[int, ...], int]:
        return {runout.cards: place for street in self.streets for place, runout in enumerate(street)}

    def find(self, dealt: Sequence[int]) -> tuple[int, Renaming]:
        """The place in its street of the run-out that stands for these cards, and the renaming that leads there."""
        cards, renaming = min((tuple(renamed_card(card, each) for card in dealt), each) for each in self.group)
        return self._places[cards], renaming

    def stand_ins(self, seat: int, runouts: Sequence[Runout]) -> NDArray[np.int16]:
        """[run-out, hand]: the hand that plays for it, or -1 if it holds a dealt card."""
        least = {
            group: np.min([self._images[seat][renaming] for renaming in group], axis=0).astype(np.int16)
            for group in {runout.symmetries for runout in runouts}
        }
        table = np.stack([least[runout.symmetries] for runout in runouts])
        high, low = COMBO_CARDS[self.holdings[seat].combos].T
        for dealt in np.array([runout.cards for runout in runouts], np.uint8).T[:, :, None]:
            table[(dealt == high) | (dealt == low)] = -1
        return table

    def class_sizes(self, seat: int, runouts: Sequence[Runout]) -> NDArray[np.int16]:
        """[run-out, hand]: how many hands play alike with it, itself included."""
        sizes = {}
        for group in {runout.symmetries for runout in runouts}:
            images = np.array([self._images[seat][renaming] for renaming in group])
            sizes[group] = (len(group) // (images == np.arange(images.shape[1])).sum(axis=0)).astype(np.int16)
        return np.stack([sizes[runout.symmetries] for runout in runouts])

    def playing(self, seat: int, runouts: Sequence[Runout]) -> NDArray[np.bool_]:
        """[run-out, hand]: whether it is a stand-in there."""
        return np.equal(self.stand_ins(seat, runouts), np.arange(len(self.holdings[seat])))

    def columns(self, seat: int, dealt: Sequence[int]) -> NDArray[np.intp]:
        """For each hand after these real cards, its stand-in's place among the stand-ins; -1 if it is blocked."""
        place, renaming = self.find(dealt)
        stand_ins = self.stand_ins(seat, [self.streets[len(dealt)][place]])[0]
        places = np.cumsum(stand_ins == np.arange(len(stand_ins))) - 1
        return np.where(stand_ins < 0, -1, places[stand_ins])[self._images[seat][renaming]]
