"""Hand histories: their leaks, the hands behind them, and reviews."""

from dataclasses import asdict, dataclass, replace
from typing import Annotated, Any

from fastapi import APIRouter, Body, Depends, Request
from fastapi.responses import JSONResponse
from starlette.concurrency import run_in_threadpool

from neutralpoint.errors import InputError, printable, quote
from neutralpoint.histories.hand import Hand
from neutralpoint.histories.leaks.bets import read_bluff_rule
from neutralpoint.histories.sample import sample_text
from neutralpoint.histories.summaries import story_json
from neutralpoint.holdem.solving.size import tree_size
from neutralpoint.inputs.files import write_text
from neutralpoint.solving.settings import Settings
from neutralpoint.web.folder import made, new_id
from neutralpoint.web.guard import MAX_UPLOAD_BYTES
from neutralpoint.web.kept_reads import keep_read
from neutralpoint.web.records import running_for
from neutralpoint.web.reviews import last_decision, played_spot, review_hand, review_id, reviews
from neutralpoint.web.uploads import Pile, Question, find_leaks, piles
from neutralpoint.web.workspace import Study

router = APIRouter(prefix="/hands")


@dataclass(frozen=True)
class _Order:
    file: str
    line: int
    player: str = ""
    oop: str = ""
    ip: str = ""


def _pile(study: Study, pile_id: str) -> Pile:
    return Pile(study.folder, pile_id)


Hands = Annotated[Pile, Depends(_pile)]
Asked = Annotated[Question, Depends()]


@router.get("")
def listing(study: Study) -> dict[str, Any]:
    listed = [entry | {"files": len(entry["files"])} for entry in piles(study.folder).entries()]
    return {"piles": listed, "upload_limit": MAX_UPLOAD_BYTES}


@router.post("")
def create(study: Study, title: Annotated[str, Body(embed=True)]) -> dict[str, str]:
    piles(study.folder).add(pile_id := new_id(), title, files={}, generated=False)
    return {"id": pile_id}


@router.post("/sample")
def sample(study: Study) -> dict[str, str]:
    shelf = piles(study.folder)
    for entry in shelf.entries():
        if entry["generated"] and entry["files"]:
            return {"id": entry["id"]}
    write_text(path := made(study.folder / "uploads") / new_id(), sample_text())
    shelf.add(pile_id := new_id(), "Generated sample", files={}, generated=True)
    Pile(study.folder, pile_id).add(path, "generated.txt")
    return {"id": pile_id}


@router.get("/{pile_id}")
def entry(pile: Hands) -> dict[str, Any]:
    return pile.entry | {"files": list(pile.files.values()), "upload_limit": MAX_UPLOAD_BYTES}


@router.post("/{pile_id}/upload")
async def upload(study: Study, pile: Hands, request: Request, name: str) -> None:
    if pile.entry["generated"]:
        raise InputError("real hands are kept apart from the generated sample")
    await run_in_threadpool(pile.add, await study.receive(request), printable(name, 200))


@router.delete("/{pile_id}")
def remove(study: Study, pile_id: str) -> None:
    for job in running_for(study.jobs, pile_id=pile_id):
        study.jobs.discard(job["id"])
    piles(study.folder).remove(pile_id)


def _found(pile: Pile, asked: Question) -> tuple[Question, dict[str, Any] | None, dict[str, Any] | None]:
    """The usual report, and the tendencies that were asked for. The question is what must be read if they are None."""
    usual = replace(asked, bluff=read_bluff_rule(asked.bluff), player="")
    report = pile.report(usual)
    if report is None or not asked.player:
        return usual, report, report and report["pool"]
    listed = next((each for each in report["players"] if each["name"] == asked.player), None)
    own = replace(usual, player=asked.player)
    return own, report, listed or ((alone := pile.report(own)) and alone["players"][0]) or None


def _tendencies(pile: Pile, asked: Question) -> dict[str, Any]:
    if (who := _found(pile, asked)[2]) is None:
        raise InputError("these hands have changed since they were read; reload the page")
    return who


@router.post("/{pile_id}/leaks")
def leaks(study: Study, pile: Hands, asked: Question) -> JSONResponse:
    """The report, or else the status of the job that is reading it."""
    question, report, who = _found(pile, asked)
    if report is None or who is None:
        name = pile.report_path(question).stem
        running = running_for(study.jobs, pile_id=pile.id, report=name)
        order = {"pile_id": pile.id, "question": asdict(question), "report": name}
        return JSONResponse(running[0] if running else study.jobs.start(find_leaks, pile.entry["title"], **order))

    def brief(each: dict[str, Any]) -> dict[str, Any]:
        verdicts = sum(stat["counter"] is not None for stat in each["stats"])
        return {key: each[key] for key in ("name", "hero", "hands")} | {"verdicts": verdicts}

    stats = [stat | {"examples": len(stat["examples"])} for stat in who["stats"]]
    shown = {"pool": brief(report["pool"]), "players": list(map(brief, report["players"]))}
    return JSONResponse(report | shown | {"who": who | {"stats": stats}})


@router.get("/{pile_id}/behind")
def behind(pile: Hands, asked: Asked, kind: str, street: str, size: str) -> JSONResponse:
    """The hands behind a line that were read last."""
    for stat in _tendencies(pile, asked)["stats"]:
        if (stat["kind"], stat["street"], stat["size"]) == (kind, street, size):
            found = pile.hands((each["file"], each["line"]) for each in stat["examples"])
            pairs = ((each, found.get((each["file"], each["line"]))) for each in stat["examples"])
            return JSONResponse([each | {"hand": _story(pile, *read)} for each, read in pairs if read])
    raise InputError(f"no hand is behind {quote(f'{kind}, {street}, {size}')}")


def _story(pile: Pile, hand: Hand, text: str) -> dict[str, Any]:
    story, name = story_json(hand), pile.name_of(pile.key_of(hand.file))
    return story | {"file": name, "text": text.strip(), "id": name if hand.id == hand.file else story["id"]}


@router.post("/{pile_id}/read")
def read(study: Study, pile: Hands, asked: Question) -> dict[str, str]:
    return {"read": keep_read(study.folder, _tendencies(pile, asked)["read"])}


@router.get("/{pile_id}/hand")
def hand(pile: Hands, file: str, line: int) -> JSONResponse:
    return JSONResponse(_story(pile, *pile.hand(file, line)))


@router.post("/{pile_id}/spot")
def spot(study: Study, pile: Hands, order: _Order) -> JSONResponse:
    """What a review assumes; and the review if it is kept, or its job if that is running."""
    played, shelf = played_spot(pile, **asdict(order)), reviews(study.folder)
    known_as = review_id(played)
    kept = shelf.entry(known_as) if known_as in shelf else None
    running = running_for(study.jobs, review=known_as)
    return JSONResponse(
        {
            "assumptions": played.assumptions,
            "line": last_decision(played),
            "memory_bytes": tree_size(played.spot, Settings()).memory_bytes,
            "review": kept if kept and kept["solution"] in study.library else None,
            "job": running[0]["id"] if running else None,
        }
    )


@router.post("/{pile_id}/review")
def review(study: Study, pile: Hands, order: _Order) -> dict[str, Any]:
    played = played_spot(pile, **asdict(order))
    tree_size(played.spot, Settings()).check()
    known_as = review_id(played)
    if running := running_for(study.jobs, review=known_as):
        return running[0]
    title = f"Hand {_story(pile, played.hand, '')['id']}"
    return study.jobs.start(review_hand, title, pile_id=pile.id, order=asdict(order), review=known_as, title=title)
