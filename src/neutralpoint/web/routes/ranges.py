"""Reading and painting ranges, and the libraries to start from."""

from typing import Annotated, Any

from fastapi import APIRouter, Body

from neutralpoint.cards.library import CAVEAT, POSITIONS, charts
from neutralpoint.cards.range import Range
from neutralpoint.web.own_ranges import forget_range, keep_range, own_ranges
from neutralpoint.web.views.painting import canvas, painted
from neutralpoint.web.workspace import Study

router = APIRouter(prefix="/ranges")

Text = Annotated[str, Body(embed=True)]


@router.post("/read")
def read(text: Text) -> dict[str, Any]:
    return canvas(Range.parse(text))


@router.post("/paint")
def paint(text: Text, cells: Annotated[list[str], Body()], weight: Annotated[float, Body()]) -> dict[str, Any]:
    hands = painted(Range.parse(text), cells, weight)
    return canvas(hands) | {"text": str(hands)}


@router.get("/library")
def library() -> dict[str, Any]:
    listed = [{"position": chart.position, "title": chart.title, "text": str(chart.range)} for chart in charts()]
    return {"caveat": CAVEAT, "positions": POSITIONS, "charts": listed}


@router.get("/own")
def own(study: Study) -> list[dict[str, str]]:
    return [{"title": name, "text": text} for name, text in own_ranges(study.folder).items()]


@router.post("/own")
def keep(study: Study, name: Text, text: Text) -> None:
    keep_range(study.folder, name, text)


@router.delete("/own")
def forget(study: Study, name: str) -> None:
    forget_range(study.folder, name)
