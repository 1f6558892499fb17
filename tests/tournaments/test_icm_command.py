import pytest


def test_the_icm_command(cli):
    rows = cli("icm", "Ann=3000", "Bo=1000", "--payouts", "70,30", "--format", "json").json
    assert {row["player"]: round(row["value"], 9) for row in rows} == {"Ann": 60, "Bo": 40}


@pytest.mark.parametrize(
    ("stacks", "payouts", "chips", "pool"),
    [
        (["5,500", "3,200", "1,300"], ["50,30,20"], [5500, 3200, 1300], 100),
        (["5,500 3,200 1,300"], ["500,300,200"], [5500, 3200, 1300], 1000),
        (["500,300,200"], ["$1,500 $900 $600"], [500, 300, 200], 3000),
        (["Ann=1,250,000", "Bo=5'500"], ["1,500"], [1250000, 5500], 1500),
        (["5000,", "3000"], ["1,000", "600"], [5000, 3000], 1600),
        (["5000,3000", "12.5"], ["50, 30, 20"], [5000, 3000, 12.5], 100),
    ],
)
def test_icm_reads_numbers_as_people_type_them(cli, stacks, payouts, chips, pool):
    flags = [word for each in payouts for word in ("--payouts", each)]
    rows = cli("icm", *stacks, *flags, "--format", "json").json
    assert [row["stack"] for row in rows] == chips
    assert sum(row["value"] for row in rows) == pytest.approx(pool)


@pytest.mark.parametrize(
    ("stacks", "payouts"),
    [("12,5 8,5", "70,30"), ("3,000,1,000", "70,30"), ("30 10", "1,500,900,600"), ("a b", "1")],
)
def test_icm_refuses_numbers_that_can_be_read_two_ways(cli, stacks, payouts):
    run = cli("icm", *stacks.split(), "--payouts", payouts)
    assert (run.code, "write" in run.err) == (2, True)
