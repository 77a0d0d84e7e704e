"""Solving a small game within the user's limits: exactly where that is in reach, and otherwise in floats."""

import time
from collections.abc import Callable, Iterable
from dataclasses import replace
from fractions import Fraction
from itertools import chain
from typing import Any, cast

from neutralpoint.errors import InputError
from neutralpoint.games.forms.extensive import Behaviour, InfoSet
from neutralpoint.games.forms.sequence import SequenceForm
from neutralpoint.games.locking.fixing import exactly, fixed_form, locked_form
from neutralpoint.games.methods.approximate import OutOfReachError, approximate, suits_lp
from neutralpoint.games.methods.equilibrium import equilibrium
from neutralpoint.games.methods.induction import backward_induction, evaluate_perfect
from neutralpoint.games.methods.response import Evaluation, best_response, evaluate
from neutralpoint.games.tables.bimatrix import extreme_equilibria, one_equilibrium
from neutralpoint.games.tables.game import TableGame
from neutralpoint.games.tables.matrix import MatrixGame
from neutralpoint.games.tables.solution import TableSolution
from neutralpoint.games.toy.game import ToyGame
from neutralpoint.games.toy.solution import Estimate, ToySolution
from neutralpoint.solving.settings import Settings
from neutralpoint.solving.solution import Accuracy, Solution

MAX_ANSWER_DIGITS = 1000
"""Python prints up to 4,300 digits, and the numbers at a node are products of several of the answer's."""

MAX_EXACT_CELLS = 150 * 150
"""A matrix's program is dense, so that it is far harder than a tree's with as many sequences."""

EXACT_SHARE = 2 / 3
"""Of a time limit, what an exact solve may use before floats take over."""


def solve_game(game: ToyGame | TableGame, settings: Settings) -> Solution:
    """An exact equilibrium meets any target. When time runs out, a quicker method gives a lesser answer."""
    started = time.perf_counter()
    if isinstance(game, ToyGame) and game.locks:
        return _solve_locked(game, settings, started)
    if isinstance(game, TableGame):
        check_solvable(game)
        if isinstance(game, MatrixGame) and game.game.constant_sum is None:
            return _enumerated(game, settings, started)
        if game.game.perfect_information:
            # One pass takes less time than reading the game did, so no method would be quicker.
            behaviour = backward_induction(game.game, _poll(replace(settings, max_time=None), started))
            return _exact(game, behaviour, evaluate_perfect(game.game, behaviour), started)
    return _solve_form(game, game.form, settings, started)


def _solve_form(
    game: ToyGame | TableGame, form: SequenceForm, settings: Settings, started: float, exact: bool = True
) -> Solution:
    reason = "the game is too large to solve exactly"
    if exact and suits_lp(form) and not (isinstance(game, MatrixGame) and len(game.payoffs) > MAX_EXACT_CELLS):
        try:
            behaviour = equilibrium(form, _poll(settings, started, EXACT_SHARE))
            return _exact(game, behaviour, evaluate(form, behaviour), started)
        except OutOfReachError as error:
            reason = error.message.partition(";")[0]
    return _approximated(game, form, settings, started, f"{reason}, so this answer is approximate")


def _solve_locked(toy: ToyGame, settings: Settings, started: float) -> Solution:
    """Totals and multiples start from the equilibrium without locks, so that is solved first."""
    from neutralpoint.games.locking.applying import apply_locks

    random, first = toy.game.uniform(), None
    if toy.placed_locks.need_equilibrium:
        first = cast(ToySolution, _solve_form(toy, toy.form, settings, started))
    usual = {infoset: exactly(mix) for infoset, mix in first.behaviour.items()} if first else {}
    fixed = apply_locks(toy.form, toy.placed_locks, usual)
    exact = first is None or isinstance(first.value, Fraction)
    found = cast(ToySolution, _solve_form(toy, fixed_form(toy.form, fixed, pruned=True), settings, started, exact))
    # Where the locks never let play come, each seat answers an opponent who might hold anything.
    answers = [best_response(toy.form, seat, random).behaviour for seat in (0, 1)]
    behaviour: dict[InfoSet, Any] = {**answers[0], **answers[1], **fixed, **found.behaviour}
    if not isinstance(found.certificate, Estimate):
        return replace(found, behaviour=behaviour, certificate=evaluate(locked_form(toy, behaviour), behaviour))
    accuracy = replace(
        found.accuracy, reached_target=found.accuracy.reached_target and (first or found).accuracy.reached_target
    )
    floats = {infoset: tuple(map(float, mix)) for infoset, mix in behaviour.items()}
    return ToySolution.approximated(toy, floats, found.certificate.value, accuracy, found.remarks)


def check_solvable(stated: TableGame) -> None:
    """Refuse, by naming the reason, a game that no method here solves."""
    game = stated.game
    if len(game.players) != 2:
        raise InputError(f"only games of two players can be solved, and this one has {len(game.players)}")
    if game.forgetful and not game.perfect_information:
        SequenceForm(game)  # Its refusal says who forgets, and where.
    if game.constant_sum is None and not isinstance(stated, MatrixGame):
        raise InputError(
            "the tree is general-sum: one player's gain is not always the other's loss; "
            "such a game can be solved only as a matrix"
        )


def _poll(settings: Settings, started: float, share: float = 1.0) -> Callable[[], None]:
    def poll() -> None:
        if settings.stop():
            raise KeyboardInterrupt
        if settings.max_time is not None and time.perf_counter() - started > share * settings.max_time:
            raise OutOfReachError(f"the exact solve does not fit in {settings.max_time:g} s")

    return poll


def _check_digits(numbers: Iterable[Fraction]) -> None:
    if max(number.denominator for number in numbers) >= 10**MAX_ANSWER_DIGITS:
        raise OutOfReachError(
            f"the exact answer has fractions of over {MAX_ANSWER_DIGITS:,} digits; use simpler numbers"
        )


def _exact(game: ToyGame | TableGame, behaviour: Behaviour, certificate: Evaluation, started: float) -> Solution:
    if certificate.exploitability != 0:
        raise AssertionError("the exact strategies are not an equilibrium")
    _check_digits(chain(certificate.values, *behaviour.values()))
    seconds = time.perf_counter() - started
    if isinstance(game, ToyGame):
        return ToySolution(game, behaviour, certificate, seconds)
    return TableSolution(game, behaviour, certificate.values[0], Accuracy(certificate.exploitability, seconds=seconds))


def _enumerated(game: MatrixGame, settings: Settings, started: float) -> Solution:
    try:
        equilibria, whole = extreme_equilibria(game, _poll(settings, started)), True
    except OutOfReachError:
        equilibria, whole = (one_equilibrium(game),), False
    for each in equilibria:
        _check_digits(chain(each.values, *each.mixes))
    return TableSolution.listing(game, equilibria, time.perf_counter() - started, whole)


def _approximated(
    game: ToyGame | TableGame, form: SequenceForm, settings: Settings, started: float, remark: str
) -> Solution:
    spent = time.perf_counter() - started
    if settings.max_time is not None:
        settings = replace(settings, max_time=max(settings.max_time - spent, (1 - EXACT_SHARE) * settings.max_time))
    behaviour, value, accuracy = approximate(form, settings)
    accuracy = replace(accuracy, seconds=accuracy.seconds + spent)
    if isinstance(game, ToyGame):
        return ToySolution.approximated(game, behaviour, value, accuracy, (remark,))
    return TableSolution(game, behaviour, value, accuracy, remarks=(remark,))
