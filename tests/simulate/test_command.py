"""`handlab simulate`, and the samples that the dealer made."""

from pathlib import Path

import pytest

SAMPLES = Path(__file__).parents[2] / "sample_histories"


def test_simulated_hands_are_all_verified(cli, tmp_path):
    file = tmp_path / "razz.txt"
    run = cli(
        "simulate",
        "--game",
        "razz",
        "--hands",
        30,
        "--seed",
        7,
        "--shuffle",
        "riffle:3",
        "-o",
        file,
    )
    assert (run.code, run.out) == (0, "")
    receipt = cli("check", file, "--jobs", 1, "--format", "json").json
    assert (receipt["found"], receipt["verdicts"]) == (30, {"verified": 30})


def test_without_a_file_the_hands_are_printed(cli):
    out = cli("simulate", "--hands", 2, "--limit", "fl", "--players", 3).out
    assert out.startswith("Simulated hand 1-1: fixed-limit holdem $1/$2\n")
    assert out.count("Simulated hand") == 2


@pytest.mark.parametrize(
    ("args", "message"),
    [
        (("--game", "omah"), "did you mean omaha?"),
        (("--game", "stud", "--players", 9), "2 to 8 players"),
        (("--limit", "spread"), "use NL, PL or FL"),
        (("--game", "holdem_bonus", "--limit", "NL"), "fixed bets"),
        (("--shuffle", "riffle:0"), "unknown shuffle"),
        (("--hands", 0), "--hands"),
    ],
)
def test_a_bad_request_leaves_the_file_alone(cli, tmp_path, args, message):
    file = tmp_path / "hands.txt"
    file.write_text("kept", "utf-8")
    run = cli("simulate", *args, "-o", file)
    assert (run.code, file.read_text("utf-8")) == (2, "kept")
    assert message in run.err


@pytest.mark.slow
def test_the_samples_are_small_and_have_no_problems(cli):
    files = list((SAMPLES / "simulated").rglob("*.txt"))
    assert sum(file.stat().st_size for file in files) < 3_000_000
    receipt = cli("check", SAMPLES, "--jobs", 1, "--format", "json").json
    assert (receipt["problems"], receipt["duplicates"]) == ([], 0)
    simulated = sum(file.read_text("utf-8").count("Simulated hand ") for file in files)
    assert receipt["found"] > simulated > 5000
