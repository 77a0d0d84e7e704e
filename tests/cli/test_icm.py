import pytest

from tests.cli.running import cli, refusal


def test_equities_come_as_json_and_as_csv():
    field = ("icm", "--stacks", "300 100", "--payouts", "70;30;10")
    result = cli(*field, "--json")
    assert result.json == {"equity": pytest.approx([60, 40])}
    assert "only the first 2 payouts are used" in result.err
    assert cli(*field, "--csv").out == "player,stack,equity\n1,300,60\n2,100,40\n"


def test_bounties_must_match_the_stacks():
    message = refusal("icm", "--stacks", "5,3,2", "--payouts", "1", "--bounties", "1,1")
    assert message == "error: bounties: expected 3 bounties, one for each seat, not 2"
