"""A flag means the same on each of the main commands."""

import pytest

HAND = "Hand 1: NLH 1/2\nSite: Riverside\nPlayers: Ann, Bob\nAnn has AsKd\nBob folds\n"


@pytest.fixture
def file(tmp_path):
    path = tmp_path / "friday.txt"
    path.write_text(HAND, encoding="utf-8")
    return path


def test_check_takes_a_store_and_leaves_it_alone(cli, file, tmp_path):
    run = cli("check", file, "--store", tmp_path / "club", "--format", "json")
    assert (run.code, run.json["verdicts"]) == (0, {"verified": 1})
    assert not (tmp_path / "club").exists()


@pytest.mark.slow
def test_report_prints_its_receipt_as_data(cli, file, tmp_path):
    page = tmp_path / "report.html"
    imported = cli("import", file, "--format", "json").json
    assert cli("report", file, "-o", page, "--format", "json").json == imported
    assert cli("report", "-o", page, "--format", "json").json["verdicts"] == {"verified": 1}


def test_room_is_a_group_as_well_as_a_filter(cli, file):
    cli("import", file)
    [by_site] = cli("stats", "--by", "site", "--format", "json").json
    [by_room] = cli("stats", "--by", "room", "--room", "Riverside", "--format", "json").json
    assert by_room.pop("room") == by_site.pop("site")
    assert by_room == by_site


def test_a_table_size_may_be_spelt_as_players_do(cli, file):
    file.write_text(HAND.replace("Site: Riverside", "Table: Kitchen, 6 seats"), encoding="utf-8")
    cli("import", file)
    assert len(cli("hands", "--table-size", "6-max", "--format", "json").json) == 1
    assert cli("hands", "--table-size", "9max", "--format", "json").json == []


def test_a_folder_given_to_a_question_gets_the_command_that_imports_it(cli, tmp_path):
    for command in ("stats", "ledger"):
        run = cli(command, tmp_path)
        assert run.code == 2
        assert "run `handlab import " in run.err


def test_help_is_a_word_too_and_shows_no_value_for_a_switch(cli):
    run = cli("help", "stats")
    assert "handlab stats" in run.out
    assert "<bool>" not in run.out
