"""Refining gives neither player more than they could get before, by the slow twin's best responses."""

import random
from dataclasses import replace
from functools import cache
from pathlib import Path

import pytest

import neutralpoint as npt
from neutralpoint.betting.line import Line
from neutralpoint.cards.deck import CARD_NAMES
from neutralpoint.holdem.solution import SpotSolution
from neutralpoint.holdem.solving.engines import new_engine
from neutralpoint.holdem.solving.run import run
from neutralpoint.holdem.solving.subgames import Refinement, subgame_at
from neutralpoint.holdem.spot import layout_of
from neutralpoint.holdem.tree.rows import lines_from
from neutralpoint.solving.settings import Settings, read_target
from tests.holdem.generated import twin_of
from tests.holdem.subgame_twin import gain

FACING_A_BET = "check, bet 15, call, 3c, check, bet 37.5"
BOUND = 0.003


@cache
def first_solve(name):
    if name == "turn":
        return npt.solve("turn")
    spot = Path(__file__).with_name("refine-facing-a-bet.toml")
    return npt.solve(spot, overrides={"rake.rate": "5%", "rake.cap": "3"} if name == "raked" else None)


def random_lines(solution, number, seed, kinds=("decision", "deal")):
    """Every node is as likely as any other, so most of these lines are rare."""
    draw, spot = random.Random(seed), solution.spot
    cards = [name for card, name in enumerate(CARD_NAMES) if card not in spot.board]
    lines = [str(line) for node, line in lines_from(spot.tree.root) if len(line) and node.kind in kinds]
    return [Line.parse(line.replace("*", draw.choice(cards))) for line in draw.choices(lines, k=number)]


def test_refining_facing_a_bet_keeps_defending_against_bluffs():
    before = first_solve("facing")
    after = before.refine(FACING_A_BET, "0.05%")
    assert after.at(FACING_A_BET).frequencies["fold"] == pytest.approx(0.5, abs=0.01)
    shown = after.accuracy_at(FACING_A_BET).exploitability_chips / after.at(FACING_A_BET).pot
    assert gain(before, after, Line.parse(FACING_A_BET)) <= shown <= 0.0005


def test_the_measure_catches_a_solve_for_fixed_ranges():
    before, line = first_solve("facing"), Line.parse(FACING_A_BET)
    subgame = subgame_at(before.spot, before.solved.path(line))
    engine = new_engine(subgame.layout, settings := Settings(read_target("0.05%")))
    part = Refinement(subgame, engine.strategies, run(engine, settings, lambda: 0.0).accuracy)
    assert gain(before, SpotSolution(replace(before.solved, refinements={line: part})), line) > 0.03


@pytest.mark.parametrize(
    ("name", "number"),
    [
        ("facing", 3),
        ("raked", 2),
        *(pytest.param(name, 70, marks=pytest.mark.slow) for name in ("facing", "raked", "turn")),
    ],
)
def test_refining_random_lines_gives_nothing_away(name, number):
    before = first_solve(name)
    for line in random_lines(before, number, seed=number):
        after = before.refine(line)
        shown = after.accuracy_at(line).exploitability_chips / after.at(line).pot
        assert gain(before, after, line) <= min(BOUND, shown + 1e-5), line


@pytest.mark.parametrize(
    ("name", "number"),
    [("facing", 2), *(pytest.param(name, 20, marks=pytest.mark.slow) for name in ("facing", "turn"))],
)
def test_the_rivers_of_a_small_save_give_nothing_away(name, number, tmp_path):
    before = first_solve(name)
    before.save(tmp_path / "small", rivers=False)
    small = npt.load(tmp_path / "small")
    for line in set(random_lines(before, number, seed=number, kinds=["deal"])):
        river, view = line.then("3c"), before.at(line)
        found = gain(before, small, line, river)
        assert found <= small.accuracy_at(river).exploitability_chips / view.pot + 1e-5, line
        # The values that a save has for a line which the solve all but never plays are too rough to promise more.
        assert found <= BOUND or view.probability < 1e-4, line


def test_a_refinement_that_is_stopped_at_once_keeps_the_old_play():
    before = first_solve("facing")
    after = before.refine(FACING_A_BET, "0.05%", stop=lambda: True)
    assert after.accuracy_at(FACING_A_BET).interrupted
    assert gain(before, after, Line.parse(FACING_A_BET)) < 1e-5


@pytest.mark.parametrize("sharpens", [False, True])
def test_a_stopped_solve_returns_its_best_strategies(sharpens):
    spot, reports = first_solve("facing").spot, []
    engine = new_engine(layout_of(spot), Settings())

    def spoil():
        if engine.iterations < 60:
            return False
        assert not sharpens or engine.raise_precision(None)
        engine.restart()
        engine.iterate()
        return True

    measures = run(engine, Settings(read_target("0.02%"), progress=reports.append, stop=spoil), lambda: 0.0)
    earlier = [report.exploitability for report in reports[:-1] if report.exploitability]
    assert measures.accuracy.exploitability_chips == pytest.approx(min(earlier), rel=1e-3)
    twin = twin_of(spot, engine.layout, engine.strategies)
    assert (twin.best_response(0) + twin.best_response(1) - 20) / 2 == pytest.approx(min(earlier), rel=1e-3)
