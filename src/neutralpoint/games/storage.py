"""Opening a saved solution of a small game."""

from neutralpoint.errors import InputError
from neutralpoint.games.exploiting import played
from neutralpoint.games.forms.extensive import SEATS, Behaviour
from neutralpoint.games.locking.fixing import locked_form
from neutralpoint.games.methods.response import evaluate
from neutralpoint.games.tables.storage import KINDS, load_table_solution, stored_fraction
from neutralpoint.games.toy.file import read_toy
from neutralpoint.games.toy.game import ToyGame
from neutralpoint.games.toy.solution import ToySolution
from neutralpoint.inputs.tables import Table
from neutralpoint.rational import is_distribution
from neutralpoint.solving.archive import Archive
from neutralpoint.solving.solution import Solution


def load_game_solution(archive: Archive) -> Solution:
    """A save of any kind but "holdem". Its value is not stored: the strategy is certified or measured again."""
    with archive.checking():
        if archive.kind in KINDS:
            return load_table_solution(archive)
        if archive.kind == played.KIND:
            return played.load_played_table(archive)
        toy = read_toy(Table(archive.header["game"]))
        if "run" in archive.header:
            return ToySolution.restored(toy, archive.header)
        behaviour = {}
        for infoset in toy.game.previous:
            written = archive.header["strategy"][SEATS[infoset.player]][str(infoset.line)][infoset.hand]
            behaviour[infoset] = tuple(stored_fraction(written[action]) for action in infoset.actions)
        remark = str(archive.header.get("played", ""))
        if all(map(is_distribution, behaviour.values())) and (remark or _obeys(toy, behaviour)):
            certificate = evaluate(locked_form(toy, behaviour), behaviour)
            if remark or not certificate.exploitability:
                return ToySolution(toy, behaviour, certificate, float(archive.header["seconds"]), played=remark)
        raise InputError("this save is damaged: its strategy is not an equilibrium of its game")


def _obeys(toy: ToyGame, behaviour: Behaviour) -> bool:
    """Whether each hand plays the mix that a lock gives it. Totals and multiples would take a solve to check."""
    last = {infoset: each.fit for each in toy.placed_locks.placed for infoset in each.infosets}
    return all(behaviour[infoset] == fit.mix for infoset, fit in last.items() if fit.kind == "strategy")
