"""Saves of the kinds "matrix" and "tree". The game and its strategy are one JSON part, which may be large."""

import json
import re
from collections.abc import Callable, Mapping
from fractions import Fraction
from typing import Any, TypeVar

from neutralpoint.errors import InputError, TooLargeError
from neutralpoint.games.forms.extensive import (
    SEATS,
    Chance,
    Decision,
    ExtensiveForm,
    GameNode,
    InfoSet,
    Terminal,
    bottom_up,
)
from neutralpoint.games.methods.approximate import measure
from neutralpoint.games.methods.induction import evaluate_perfect
from neutralpoint.games.methods.response import evaluate
from neutralpoint.games.tables.bimatrix import Judge
from neutralpoint.games.tables.game import TableGame, TreeGame
from neutralpoint.games.tables.matrix import MatrixGame, check_shape
from neutralpoint.games.tables.solution import TableSolution
from neutralpoint.inputs.files import PathLike
from neutralpoint.rational import is_distribution
from neutralpoint.solving.archive import Archive, write_archive
from neutralpoint.solving.solution import Accuracy

KINDS = ("matrix", "tree")

MAX_PART_BYTES = 512 * 2**20

_Share = TypeVar("_Share", Fraction, float)

_PART = "table.json"
_NO_EQUILIBRIUM = "this save is damaged: its strategy is not an equilibrium of its game"


def save_table_solution(solution: TableSolution, path: PathLike) -> None:
    stated, shown, accuracy = solution.stated, solution.to_json(), solution.accuracy
    kind, game = (
        ("matrix", _matrix_json(stated)) if isinstance(stated, MatrixGame) else ("tree", _tree_json(stated.game))
    )
    strategies = [each["strategy"] for each in shown.get("equilibria", [shown])]
    names = {"players": stated.game.players, "title": stated.game.title}
    part = json.dumps({"game": names | game, "strategies": strategies}, separators=(",", ":")).encode()
    _check_size(len(part))
    header: dict[str, Any] = {"bytes": len(part), "seconds": accuracy.seconds}
    if not solution.exact:
        header["run"] = {name: getattr(accuracy, name) for name in ("iterations", "reached_target", "interrupted")}
    elif not accuracy.reached_target:
        header["cut_short"] = True
    write_archive(path, kind, header, [(_PART, part)])


def load_table_solution(archive: Archive) -> TableSolution:
    """To be called within `archive.checking()`."""
    header = archive.header
    _check_size(header["bytes"])
    content, seconds = json.loads(archive.read(_PART, header["bytes"])), float(header["seconds"])
    stated = _matrix(content["game"]) if archive.kind == "matrix" else _tree(content["game"])
    game, strategies = stated.game, content["strategies"]
    if "run" in header:
        run, floats = header["run"], _behaviour(stated, strategies[0], float)
        value, exploitability = measure(stated.form, floats)
        facts = int(run["iterations"]), bool(run["reached_target"]), bool(run["interrupted"]), seconds
        return TableSolution(stated, floats, value, Accuracy(exploitability, *facts))
    behaviours = [_behaviour(stated, strategy, stored_fraction) for strategy in strategies]
    if not all(is_distribution(mix) for behaviour in behaviours for mix in behaviour.values()):
        raise InputError(_NO_EQUILIBRIUM)
    if isinstance(stated, MatrixGame) and game.constant_sum is None:
        judge = Judge(stated)
        equilibria = tuple(filter(None, (judge.certified(tuple(behaviour.values())) for behaviour in behaviours)))
        if len(equilibria) < len(behaviours):
            raise InputError(_NO_EQUILIBRIUM)
        return TableSolution.listing(stated, equilibria, seconds, not header.get("cut_short"))
    (behaviour,) = behaviours
    certificate = evaluate_perfect(game, behaviour) if game.perfect_information else evaluate(stated.form, behaviour)
    if certificate.exploitability:
        raise InputError(_NO_EQUILIBRIUM)
    return TableSolution(stated, behaviour, certificate.values[0], Accuracy(Fraction(0), seconds=seconds))


def stored_fraction(text: str) -> Fraction:
    """A number as `str` wrote it. `Fraction` alone would also take an exponent of any size."""
    if not re.fullmatch(r"-?\d+(/\d+)?", text):
        raise ValueError(text)
    return Fraction(text)


def _check_size(size: int) -> None:
    if size > MAX_PART_BYTES:
        raise TooLargeError(f"the game and its strategy are over the limit of {MAX_PART_BYTES // 2**20} MB for a save")


def _behaviour(
    stated: TableGame, strategy: Mapping[str, Any], read: Callable[[Any], _Share]
) -> dict[InfoSet, tuple[_Share, ...]]:
    behaviour = {}
    for seat, own in zip(SEATS, stated.game.infosets, strict=True):
        for infoset in own:
            written = strategy[seat] if isinstance(stated, MatrixGame) else strategy[seat][infoset.label]
            behaviour[infoset] = tuple(read(written[action]) for action in infoset.actions)
    return behaviour


def _matrix_json(matrix: MatrixGame) -> dict[str, Any]:
    return {"labels": matrix.labels, "payoffs": [list(map(str, cell)) for cell in matrix.payoffs]}


def _matrix(stored: Mapping[str, Any]) -> MatrixGame:
    rows, columns = (tuple(map(str, own)) for own in stored["labels"])
    check_shape((len(rows), len(columns)))
    payoffs = tuple(tuple(map(stored_fraction, cell)) for cell in stored["payoffs"])
    if len(payoffs) != len(rows) * len(columns):
        raise ValueError(len(payoffs))
    return MatrixGame(tuple(map(str, stored["players"])), (rows, columns), payoffs, str(stored["title"]))


def _tree_json(game: ExtensiveForm) -> dict[str, Any]:
    """Nodes name their children, which come before them, and their information sets by place."""
    infosets = {infoset: place for place, infoset in enumerate(game.previous)}
    places = {node: place for place, node in enumerate(bottom_up(game.root))}

    def entry(node: GameNode) -> list[Any]:
        if isinstance(node, Terminal):
            return ["t", *map(str, node.payoffs)]
        children = [places[child] for child in node.children]
        if isinstance(node, Chance):
            return ["c", children, node.outcomes, list(map(str, node.probabilities))]
        return ["p", children, infosets[node.infoset]]

    return {
        "merged": game.merged,
        "information_sets": [[infoset.player, infoset.label, infoset.actions] for infoset in infosets],
        "nodes": list(map(entry, places)),
    }


def _tree(stored: Mapping[str, Any]) -> TreeGame:
    infosets = [InfoSet(int(at), str(label), tuple(map(str, own))) for at, label, own in stored["information_sets"]]
    nodes: list[GameNode] = []
    for kind, *facts in stored["nodes"]:
        if kind == "t":
            nodes.append(Terminal(tuple(map(stored_fraction, facts))))
            continue
        children = tuple(nodes[place] for place in facts[0])
        if kind == "c":
            nodes.append(Chance(tuple(map(str, facts[1])), tuple(map(stored_fraction, facts[2])), children))
        else:
            nodes.append(Decision(infosets[facts[1]], children))
    return TreeGame(
        ExtensiveForm(tuple(map(str, stored["players"])), nodes[-1], str(stored["title"]), bool(stored["merged"]))
    )
