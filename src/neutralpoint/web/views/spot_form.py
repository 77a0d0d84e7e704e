"""A spot as a form: the keys of its file, with text in every field and each player's sizes spelt out."""

import tomllib
from collections.abc import Mapping
from typing import Any

from neutralpoint.betting.sizes import Sizes
from neutralpoint.holdem.spot import Spot
from neutralpoint.holdem.spot_file import read_spot, spot_text
from neutralpoint.holdem.tree.streets import SEATS, STREETS
from neutralpoint.inputs.tables import Table

NO_SIZES = "none"
"""An empty list of donks, because a blank field leaves the key out, and OOP then leads with their usual bets."""

_OPTIONAL = (*STREETS, "allin", "rake", "chip")


def spot_form(spot: Spot) -> dict[str, Any]:
    """A form that `read_form` reads back to an equal spot. It carries keys that have no field, such as locks."""
    form = tomllib.loads(spot_text(spot), parse_float=str)
    for street, menu in zip(STREETS, spot.sizes, strict=True):
        form[street] = {
            seat: {"bet": _listed(menu.bets[at]), "raise": _listed(menu.raises[at])} for at, seat in enumerate(SEATS)
        }
        form[street]["donk"] = "" if menu.donks is None else _listed(menu.donks) or NO_SIZES
    return form


def _listed(sizes: Sizes) -> str:
    return ", ".join(map(str, sizes))


def read_form(form: Mapping[str, Any]) -> Spot:
    """A refusal's `key` is the path to its field. A blank size, threshold or rake is left out."""
    values = {key: _filled(value) if key in _OPTIONAL else value for key, value in form.items()}
    return read_spot(Table({key: value for key, value in values.items() if value != "" or key not in _OPTIONAL}))


def _filled(value: Any, depth: int = 0) -> Any:
    if isinstance(value, str):
        return [] if depth and value.strip().lower() == NO_SIZES else value.strip()
    if not isinstance(value, Mapping) or depth > 1:
        return value
    return {key: item for key in value if (item := _filled(value[key], depth + 1)) != ""}
