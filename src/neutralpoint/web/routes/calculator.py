"""The bluff calculator."""

from fastapi import APIRouter
from fastapi.responses import JSONResponse

from neutralpoint.bluffing.advice import bluff
from neutralpoint.web.views.calculator import bluff_json

router = APIRouter()


@router.get("/bluff")
def calculate(pot: str, bet: str, facing: str, hit: str, beaten: str, seen: str, of: str) -> JSONResponse:
    """Each is as it was typed, so that the library reads it and words any refusal."""
    return JSONResponse(bluff_json(bluff(pot, bet, facing=facing, hit=hit, beaten=beaten, seen=seen, of=of)))
