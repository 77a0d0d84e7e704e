"""A poker game-theory solver: exact for small games, fast for no-limit hold'em.

The names in `__all__` are the public API. Each is imported on first use, so that `import neutralpoint` is instant.
"""

import importlib
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from neutralpoint.analysis.choosing import simplify, sizes
    from neutralpoint.analysis.drawing import draw
    from neutralpoint.analysis.exploiting import evaluate, exploit, match
    from neutralpoint.analysis.sweeping import sweep
    from neutralpoint.api import explain, export, solve, tree
    from neutralpoint.batch.flop_report import FlopReport, flop_report
    from neutralpoint.batch.solving import FlopProgress, solve_flops
    from neutralpoint.batch.table_flops import measure_flops
    from neutralpoint.betting.line import Line
    from neutralpoint.bluffing.advice import bluff
    from neutralpoint.built_in import example
    from neutralpoint.cards.equity import equity
    from neutralpoint.cards.range import Range
    from neutralpoint.errors import InputError, NeutralpointError, TooLargeError
    from neutralpoint.games.tables.rules import Rules
    from neutralpoint.histories.hand import Hand
    from neutralpoint.histories.leaks.finding import leaks
    from neutralpoint.histories.leaks.leak_report import LeakReport
    from neutralpoint.histories.reading import read_hands
    from neutralpoint.histories.reviewing.review import Review, review
    from neutralpoint.histories.reviewing.session import review_session
    from neutralpoint.histories.reviewing.session_report import SessionReview
    from neutralpoint.payoffs.icm import icm
    from neutralpoint.solving.settings import Progress
    from neutralpoint.solving.solution import Accuracy, Solution
    from neutralpoint.solving.view import HandView, NodeView
    from neutralpoint.sources import load
    from neutralpoint.text.document import Explanation

__all__ = [
    "Accuracy",
    "Explanation",
    "FlopProgress",
    "FlopReport",
    "Hand",
    "HandView",
    "InputError",
    "LeakReport",
    "Line",
    "NeutralpointError",
    "NodeView",
    "Progress",
    "Range",
    "Review",
    "Rules",
    "SessionReview",
    "Solution",
    "TooLargeError",
    "bluff",
    "draw",
    "equity",
    "evaluate",
    "example",
    "explain",
    "exploit",
    "export",
    "flop_report",
    "icm",
    "leaks",
    "load",
    "match",
    "measure_flops",
    "read_hands",
    "review",
    "review_session",
    "simplify",
    "sizes",
    "solve",
    "solve_flops",
    "sweep",
    "tree",
]

_HOMES = {
    "analysis.choosing": ("simplify", "sizes"),
    "analysis.drawing": ("draw",),
    "analysis.exploiting": ("evaluate", "exploit", "match"),
    "analysis.sweeping": ("sweep",),
    "api": ("explain", "export", "solve", "tree"),
    "sources": ("load",),
    "batch.flop_report": ("FlopReport", "flop_report"),
    "batch.solving": ("FlopProgress", "solve_flops"),
    "batch.table_flops": ("measure_flops",),
    "betting.line": ("Line",),
    "bluffing.advice": ("bluff",),
    "built_in": ("example",),
    "cards.equity": ("equity",),
    "cards.range": ("Range",),
    "errors": ("InputError", "NeutralpointError", "TooLargeError"),
    "games.tables.rules": ("Rules",),
    "histories.hand": ("Hand",),
    "histories.leaks.finding": ("leaks",),
    "histories.leaks.leak_report": ("LeakReport",),
    "histories.reading": ("read_hands",),
    "histories.reviewing.review": ("Review", "review"),
    "histories.reviewing.session": ("review_session",),
    "histories.reviewing.session_report": ("SessionReview",),
    "payoffs.icm": ("icm",),
    "text.document": ("Explanation",),
    "solving.settings": ("Progress",),
    "solving.solution": ("Accuracy", "Solution"),
    "solving.view": ("HandView", "NodeView"),
}

# Hidden from type checkers, which would otherwise accept any misspelt name.
if not TYPE_CHECKING:

    def __getattr__(name: str) -> object:
        for home, names in _HOMES.items():
            if name in names:
                return getattr(importlib.import_module(f"{__name__}.{home}"), name)
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")


def __dir__() -> list[str]:
    return list(__all__)
