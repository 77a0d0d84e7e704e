"""Setting up a spot: its form, its size, its file and its solve."""

from typing import Annotated, Any

from fastapi import APIRouter, Body

from neutralpoint import api
from neutralpoint.built_in import example
from neutralpoint.cards.deck import CARD_NAMES
from neutralpoint.errors import located
from neutralpoint.holdem.solving.size import tree_size
from neutralpoint.holdem.spot import as_spot, read_board
from neutralpoint.holdem.spot_file import parse_spot, spot_text
from neutralpoint.solving.machine import free_memory
from neutralpoint.solving.settings import Settings
from neutralpoint.web.solving import solve_spot_text
from neutralpoint.web.views.spot_form import read_form, spot_form
from neutralpoint.web.workspace import Study

router = APIRouter(prefix="/spots")

Form = Annotated[dict[str, Any], Body(embed=True)]
Text = Annotated[str, Body(embed=True)]


@router.get("/form")
def starting_form(study: Study, solution: str | None = None) -> dict[str, Any]:
    """A kept solution's spot, or else one that is quick to solve and has sizes for every street."""
    if solution is None:
        return spot_form(parse_spot(example("turn"))) | {"flop": spot_form(parse_spot(example("flop")))["flop"]}
    return spot_form(as_spot(study.library.open(solution).game, "only a hold'em spot can be changed here"))


@router.post("/board")
def board(text: Text) -> list[str]:
    with located(key="board"):
        return [CARD_NAMES[card] for card in read_board(text)]


@router.post("/size")
def size(form: Form, target: Text) -> dict[str, Any]:
    return tree_size(read_form(form), _settings(target)).to_json() | {"free_bytes": free_memory()}


@router.post("/file")
def file(form: Form) -> str:
    return spot_text(read_form(form))


@router.post("/solve")
def solve(study: Study, form: Form, target: Text, title: Text) -> dict[str, Any]:
    spot = read_form(form)
    tree_size(spot, _settings(target)).check()
    title = title.strip() or " ".join(CARD_NAMES[card] for card in spot.board)
    return study.jobs.start(solve_spot_text, title, text=spot_text(spot), title=title, target=target)


def _settings(target: str) -> Settings:
    with located(key="target"):
        return api.read_settings(target)
