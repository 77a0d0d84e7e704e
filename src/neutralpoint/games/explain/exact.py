"""The whole explanation of an exact equilibrium of a two-player constant-sum game, or of one line of it."""

from collections.abc import Mapping, Sequence
from typing import Any

from neutralpoint.games.explain.deals import deals_sections
from neutralpoint.games.explain.dominance import Dominance, allowing, remove_dominated
from neutralpoint.games.explain.indifference import Play
from neutralpoint.games.explain.ranges import Ranges, all_equilibria
from neutralpoint.games.explain.tell_dominance import alternative, dominance_section
from neutralpoint.games.explain.tell_play import mixing_section, place_json, player_name, strategy_blocks
from neutralpoint.games.explain.tell_ranges import ranges_section
from neutralpoint.games.forms.cases import Cases
from neutralpoint.games.forms.extensive import Behaviour, InfoSet
from neutralpoint.games.methods.response import deal_results
from neutralpoint.rational import to_json
from neutralpoint.solving.solution import Solution
from neutralpoint.text.document import Explanation, Section
from neutralpoint.text.phrases import fraction_text


def explain_exactly(
    solution: Solution,
    cases: Cases,
    behaviour: Behaviour,
    scope: Sequence[InfoSet],
    seconds: float,
    situation: str = "",
    further: Sequence[Section] = (),
    faced: bool = False,
) -> Explanation:
    """The reasons at the decisions in `scope`. These are the whole game's, unless a `situation` is described.

    `faced` says that the game starts with a bet to call.
    """
    form, play = cases.form, Play(cases, behaviour)
    dominance = remove_dominated(cases, allowing(seconds))
    found = all_equilibria(form, scope, allowing(seconds))
    deals = [] if situation else deal_results(form.game, behaviour)
    opening = situation or f"The value is {fraction_text(solution.value)} to {player_name(form.game, 0)}."
    counting = "Results are the player's own"
    counting += (
        ", net for the whole hand as textbooks count: a fold loses what has been put in." if cases.deals else "."
    )
    counting += " The bet faced at the start is part of the pot, and is not counted as its owner's loss." * faced
    sections = (
        Section("An equilibrium", [f"{opening} {counting}", *strategy_blocks(play, scope)]),
        dominance_section(cases, dominance, set(scope)),
        mixing_section(play, scope, narrowed=bool(situation)),
        ranges_section(form, found, scope, seconds),
        *deals_sections(play, deals, found),
        *further,
    )
    facts = small_game_facts(solution, found.ranges, len(found.ranges) == len(scope), dominance, scope)
    return Explanation(sections, facts | {"deals": [deal.to_json() for deal in deals]})


def small_game_facts(
    solution: Solution,
    ranges: Mapping[InfoSet, Ranges] | None = None,
    complete: bool = False,
    dominance: Dominance | None = None,
    scope: Sequence[InfoSet] = (),
) -> dict[str, Any]:
    """The keys of the JSON. What was not worked out is empty."""
    wanted = set(scope)
    return {
        "value": to_json(solution.value),
        "exact": not isinstance(solution.value, float),
        "ranges": [
            {**place_json(infoset), "action": action, "min": to_json(low), "max": to_json(high), "reached": own.reached}
            for infoset, own in (ranges or {}).items()
            for action, (low, high) in zip(infoset.actions, own.spans, strict=True)
        ],
        "ranges_complete": complete,
        "dominated": [
            {
                **place_json(removal.infoset),
                "action": removal.infoset.actions[removal.action],
                "round": removal.round,
                "strict": removal.strict,
                "by": alternative(removal),
            }
            for removal in (dominance.removals if dominance else ())
            if removal.infoset in wanted
        ],
        "deals": [],
    }
