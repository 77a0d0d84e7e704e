"""Small games as kinds: toy poker, and the matrices and trees that are shown as tables."""

from collections.abc import Callable
from functools import partial
from typing import TypeVar, cast

from neutralpoint.choosing.menus import SizeQuestion, SizeRanking
from neutralpoint.choosing.rule_card import RuleCard, RuleQuestion
from neutralpoint.errors import InputError, quote
from neutralpoint.games.game import SmallGame
from neutralpoint.games.solution import SmallSolution
from neutralpoint.games.tables.gambit.efg import read_efg
from neutralpoint.games.tables.gambit.nfg import read_nfg
from neutralpoint.games.tables.gambit.tokens import format_of
from neutralpoint.games.tables.gambit.writer import gambit_text
from neutralpoint.games.tables.game import MatrixGame, TableGame, TreeGame
from neutralpoint.games.tables.matrix_file import count_payoff_rows, read_matrix
from neutralpoint.games.tables.matrix_literal import is_matrix_literal, read_matrix_literal
from neutralpoint.games.tables.solution import NOTED_KIND, TableSolution
from neutralpoint.games.toy.dealing import halves_won
from neutralpoint.games.toy.file import is_toy, read_toy
from neutralpoint.games.toy.game import ToyGame
from neutralpoint.games.toy.solution import ToySolution
from neutralpoint.kind import MATRIX_ORDER, Format, Kind, TomlFormat, TreeSize
from neutralpoint.locks.questions import ExploitReport, ReadQuestion, StrategyQuestion, StrategyReport
from neutralpoint.play.chance import Dealt, Draw, HeadsUpDeal, pick_key
from neutralpoint.play.match import MatchReport, Terms
from neutralpoint.solving.archive import Archive
from neutralpoint.solving.game import Game, Overrides
from neutralpoint.solving.settings import Settings
from neutralpoint.solving.view import NodeView
from neutralpoint.text.document import Explanation

EXPLAINING_SECONDS = 10.0
"""The default limit for the dominated choices, and again for the ranges."""

G = TypeVar("G", bound=ToyGame | TableGame)
S = TypeVar("S", bound=SmallSolution[SmallGame])


class _SmallKind(Kind[G, S]):
    """Both are solved and judged in sequence form."""

    def size(self, game: G, settings: Settings) -> TreeSize:
        return game

    def solve(self, game: G, settings: Settings) -> S:
        from neutralpoint.games.solve import solve_game

        return cast(S, solve_game(game, settings))

    def load(self, archive: Archive) -> S:
        from neutralpoint.games.storage import load_game_solution

        return cast(S, load_game_solution(archive))

    def export(self, game: G, ending: str) -> str:
        if game.locks:
            raise InputError("Gambit's formats cannot hold locks; export the game without them")
        if ending == "toml":
            raise InputError("only a hold'em spot can be written as TOML; end the file's name in .efg")
        if ending == ".nfg" and not game.simultaneous:
            raise InputError("only a matrix game can be written as .nfg; end the file's name in .efg")
        return gambit_text(game, as_tree=ending == ".efg")

    def check_strategy(self, game: G, question: StrategyQuestion) -> None:
        from neutralpoint.games.exploiting.evaluate import check_mixture

        check_mixture(game, question)

    def evaluate(self, solution: S, question: StrategyQuestion, settings: Settings) -> StrategyReport:
        from neutralpoint.games.exploiting.evaluate import evaluate_game

        return evaluate_game(solution, question, settings)

    def check_read(self, game: G, question: ReadQuestion) -> int:
        from neutralpoint.games.exploiting.reading import place_read

        return place_read(game, question.read, question.player).seat

    def exploit(self, solution: S, question: ReadQuestion, settings: Settings) -> ExploitReport:
        from neutralpoint.games.exploiting.exploit import exploit_game

        return exploit_game(solution, question, settings)

    def arrange(self, game: G, terms: Terms) -> Callable[[S, Settings], MatchReport]:
        from neutralpoint.games.playing.match import arrange_small

        return arrange_small(game, terms)


class ToyKind(_SmallKind[ToyGame, ToySolution]):
    names = (ToyGame.kind,)
    toml = TomlFormat(is_toy, read_toy)

    def explain(self, solution: ToySolution, decision: NodeView | None, seconds: float | None) -> Explanation:
        from neutralpoint.games.explain.explaining import explain_toy

        return explain_toy(solution, decision, EXPLAINING_SECONDS if seconds is None else seconds)

    def rank_sizes(self, given: ToyGame | ToySolution, question: SizeQuestion, settings: Settings) -> SizeRanking:
        from neutralpoint.games.choosing.menus import rank_menus

        return rank_menus(given if isinstance(given, ToyGame) else given.game, question, settings)

    def simplify(self, given: ToyGame | ToySolution, question: RuleQuestion, settings: Settings) -> RuleCard:
        from neutralpoint.games.choosing.rules import simplify_toy

        return simplify_toy(given if isinstance(given, ToyGame) else given.game, question, settings)

    def deal(self, game: ToyGame, draw: Draw) -> Dealt:
        hands, board = pick_key(game.dealer.deals(), draw), tuple[str, ...]()
        for _ in range(sum(rules.board for rules in game.rounds)):
            board += (pick_key(game.dealer.next_card((*hands, *board)), draw),)
        return HeadsUpDeal(game.seats, game.tree, hands, (), board, halves_won(game.dealer, hands, board), game.results)


def _keyless(read: Callable[[str, str], Game], text: str, file: str, overrides: Overrides) -> Game:
    refuse_overrides(overrides, file)
    return read(text, file)


def refuse_overrides(overrides: Overrides, file: str | None = None) -> None:
    if overrides:
        raise InputError(
            f"cannot set {', '.join(map(quote, overrides))}: a matrix or a game tree has no keys to set", file
        )


class TableKind(_SmallKind[TableGame, TableSolution]):
    names = (MatrixGame.kind, TreeGame.kind, NOTED_KIND)
    formats = (
        Format(0, "an .efg file", lambda text: format_of(text) == "efg", partial(_keyless, read_efg)),
        Format(1, "an .nfg file", lambda text: format_of(text) == "nfg", partial(_keyless, read_nfg)),
        Format(2, "a payoff matrix in brackets", is_matrix_literal, partial(_keyless, read_matrix_literal)),
        Format(
            MATRIX_ORDER,
            "a payoff matrix in CSV",
            lambda text: count_payoff_rows(text, 1),
            partial(_keyless, read_matrix),
        ),
    )

    def explain(self, solution: TableSolution, decision: NodeView | None, seconds: float | None) -> Explanation:
        from neutralpoint.games.explain.explaining import explain_table

        return explain_table(solution, EXPLAINING_SECONDS if seconds is None else seconds)

    def deal(self, game: TableGame, draw: Draw) -> Dealt:
        raise InputError("this game has no cards or betting lines, so there is no hand to play; use a poker game")
