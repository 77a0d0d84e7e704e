import csv
import io

import pytest

from tests.cli.running import cli, refusal
from tests.histories.samples import CASH, GG_TWICE


@pytest.fixture
def folder(tmp_path):
    (tmp_path / "a.txt").write_text(CASH.replace("PlayerA", "=1+1") + GG_TWICE + CASH)
    (tmp_path / "b.txt").write_text(CASH.replace("PlayerC: checks", "[red]\x1b[2J<b>: checks"))
    return tmp_path


def test_json(folder):
    result = cli("hands", folder, "--json").json
    first, second = result["hands"]
    assert [first[key] for key in ("id", "total_pot", "rake", "hero")] == ["101", "23.50", "1.05", "=1+1"]
    assert first["players"][1] == {
        "name": "=1+1",
        "position": "BB",
        "stack": "100",
        "cards": ["Ah", "Qd"],
        "net": "10.95",
    }
    assert second["boards"] == [["2h", "7h", "Ts", "4c", "Jd"], ["9h", "5d"]]
    assert [(it["file"], it["line"]) for it in result["skipped"]] == [(str(folder / "b.txt"), 1)]
    assert result["duplicates"] == 1


def test_a_file_whose_hands_are_all_skipped_is_no_error(folder):
    result = cli("hands", folder / "b.txt", "--json").json
    assert (result["hands"], len(result["skipped"])) == ([], 1)


def test_csv_keeps_names_as_text(folder):
    result = cli("hands", folder, "--csv")
    first, second = csv.DictReader(io.StringIO(result.out))
    assert (first["hero"], first["winners"], first["hero_net"], first["total_pot"]) == (
        "'=1+1",
        "'=1+1",
        "10.95",
        "23.50",
    )
    assert second["boards"] == "2h 7h Ts 4c Jd | 2h 7h Ts 9h 5d"
    assert f"notice: {folder / 'b.txt'}, line 1: does not add up" in result.err


def test_summary(folder):
    result = cli("hands", folder)
    assert result.out.startswith("2 hands read, 1 duplicate left out, 1 skipped\n")
    assert ["GGPoker", "$0.05/$0.1", "1", "1", "1", "+2.0"] in result.rows
    assert r"'[red]\x1b[2J<b>' takes part" in result.out


def test_many_skips_are_shortened_except_in_json(tmp_path):
    (tmp_path / "a").write_text((CASH[:200] + "\n") * 1100)
    assert "and 1,080 more" in cli("hands", tmp_path / "a").out
    assert len(cli("hands", tmp_path / "a", "--json").json["skipped"]) == 1100


@pytest.mark.parametrize("form", [[], ["--json"], ["--csv"]])
def test_refusals_print_no_result(folder, form):
    (folder / "junk").write_bytes(bytes(range(256)))
    assert "missing: cannot read it" in refusal("hands", folder, folder / "missing", *form)
    assert "junk: not a hand history" in refusal("hands", folder / "junk", *form)
