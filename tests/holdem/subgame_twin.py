"""What a re-solved part of a tree gives away, by the slow twin's best responses."""

from functools import cache

import numpy as np

from neutralpoint.holdem.tree.position import DealtBoard
from tests.holdem.twin import Twin


def best_values(solution, line, seat, dealt, opposing, inside):
    """Each hand's best response under a line, to the play found at `inside`: the line, or one a card longer."""
    part = solution.solved.path(inside)[-1].board
    whole = solution.solved.layout.runouts.holdings

    @cache
    def board(cards):
        return DealtBoard(
            part.layout, part.strategies, cards[len(part.layout.runouts.board) - len(solution.spot.board) :]
        )

    def strategy(node, cards):
        held = part.layout.runouts.holdings[node.state.player].combos
        played = np.zeros((len(node.actions), len(whole[node.state.player])))
        played[:, whole[node.state.player].combos.searchsorted(held)] = board(tuple(cards)).strategy(node)
        return played

    twin, node = Twin(solution.spot, whole, strategy), solution.solved.path(line)[-1].node
    return twin.values(node, seat, opposing, dealt, lambda _, __, values: values.max(axis=0)), twin


def gain(before, after, line, inside=None):
    """The most that a seat gains, as a share of the pot there, by coming with the best part of any range it had."""
    path, gains = before.solved.path(line), [0.0]
    end, whole = path[-1], before.solved.layout.runouts.holdings
    for seat in (0, 1):
        opposing = whole[1 - seat].weights * end.played[1 - seat]
        (old, twin), (new, _) = (
            best_values(each, line, seat, end.board.dealt, opposing, inside or line) for each in (before, after)
        )
        for step in path:
            weights = whole[seat].weights * step.played[seat] * end.board.live[seat]
            if (deals := weights @ twin.meeting(seat, end.board.dealt) @ opposing) > 0:
                gains.append(weights @ np.maximum(new - old, 0) / deals)
    return max(gains) / float(end.node.state.pot_now)
