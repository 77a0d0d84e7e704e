"""The two promises: what a release offered is still offered, and what it stored still opens, whole."""

import json
import shutil

import pytest

from tests.release import surface
from tests.release.record import RELEASES
from tests.release.tour import Tour
from tests.web.serving import client_of, serving


@pytest.fixture(params=sorted(path.name for path in RELEASES.iterdir()))
def release(request, tmp_path):
    """A copy of a release's folder."""
    return shutil.copytree(RELEASES / request.param, tmp_path / "release")


def recorded(release, name, section):
    text = (release / f"{name}.json").read_text(encoding="utf-8")
    found = json.loads(text.replace("{release}", release.as_posix()))[section]
    assert found
    return found


def lost(then, now):
    return {name: missing for name, keys in then.items() if (missing := set(keys) - set(now[name]))}


def assert_holds(now, then, path=""):
    """Everything that was there is there still, and only keys may have been added."""
    if isinstance(then, dict):
        for key, item in then.items():
            assert key in now, f"{path}.{key}"
            assert_holds(now[key], item, f"{path}.{key}")
    elif isinstance(then, list):
        assert len(now) == len(then), path
        for place, item in enumerate(then):
            assert_holds(now[place], item, f"{path}[{place}]")
    else:
        assert now == (pytest.approx(then, rel=1e-5, abs=1e-6) if isinstance(then, float) else then), path


@pytest.mark.parametrize("now", [{}, {"a": []}, {"a": [1.0, 2.0]}, {"a": [1.001]}])
def test_a_loss_or_a_change_is_noticed(now):
    assert_holds({"a": [1.0], "b": 2}, {"a": [1.0]})
    with pytest.raises(AssertionError):
        assert_holds(now, {"a": [1.0]})


def test_commands_and_flags(release):
    now = surface.commands()
    for name, then in recorded(release, "surface", "commands").items():
        assert now[name]["arguments"][: len(then["arguments"])] == then["arguments"], name
        assert then["flags"].items() <= now[name]["flags"].items(), name
        assert all(now[name]["required"].count(each) <= then["required"].count(each) for each in now[name]["required"])


def test_python_names_and_signatures(release):
    now = surface.python_names()
    for name, then in recorded(release, "surface", "python").items():
        assert name in now
        if then is not None:
            by_place = [each for each in then if each[1] != "KEYWORD_ONLY"]
            assert now[name][: len(by_place)] == by_place, name
            assert [each for each in then if each not in now[name]] == [], name
            assert [each for each in now[name] if each not in then and each[2] is None] == [], name


def test_json_keys(release, tmp_path):
    assert lost(recorded(release, "surface", "json"), surface.json_keys(tmp_path)) == {}


def test_routes_and_their_answers(release, tmp_path):
    with serving(tmp_path) as served, client_of(served) as client:
        now = surface.routes(served.app)
        for route, fields in recorded(release, "surface", "routes").items():
            assert fields.keys() <= now[route].keys(), route
            assert [name for name, needed in now[route].items() if needed and not fields.get(name)] == [], route
        assert lost(recorded(release, "surface", "answers"), Tour(client, tmp_path).keys) == {}


def test_saves_batches_and_lock_files(release):
    for command, then in recorded(release, "held", "commands").items():
        assert_holds(surface.run_json(command, release), then, command)


def test_study_folder(release):
    with serving(release / "study") as served, client_of(served) as client:
        for path, then in recorded(release, "held", "routes").items():
            assert_holds(client.get(path).json(), then, path)
        review = recorded(release, "held", "review")
        path, order = review["asked"]
        assert_holds(client.post(path, json=order).json()["review"], review["answer"]["review"])
