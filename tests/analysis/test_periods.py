"""The user's time zone, and comparing two periods."""

import pytest
from scipy.stats import false_discovery_control, fisher_exact

import handlab
from handlab import HandlabError
from tests.analysis.hands import hand, lab_of

HOUR, DAY = 60, 24 * 60


@pytest.fixture
def evenings(tmp_path):
    """In New York: Monday 2 March at 18:50 and 19:10, and after the clocks change, 31 March at 22:00."""
    minutes = (3 * HOUR + 50, 4 * HOUR + 10, 29 * DAY + 6 * HOUR)
    return lab_of(tmp_path, *(hand("CO r6", id=n, minute=m) for n, m in enumerate(minutes, 1)))


def values(lab, group):
    return lab.stats("vpip", by=group).set_index(group).hands.to_dict()


def test_days_and_hours_are_in_utc_until_a_zone_is_set(evenings):
    assert evenings.time_zone == "UTC"
    assert values(evenings, "date") == {"2026-03-02": 1, "2026-03-03": 1, "2026-04-01": 1}

    evenings.set_time_zone("America/New_York")
    assert values(evenings, "date") == {"2026-03-02": 2, "2026-03-31": 1}
    assert values(evenings, "month") == {"2026-03": 3}
    assert values(evenings, "weekday") == {"Monday": 2, "Tuesday": 1}
    assert values(evenings, "hour") == {18: 1, 19: 1, 22: 1}


def test_filters_and_shown_times_follow_the_zone(evenings, cli):
    assert cli("timezone", "new york", "--store", evenings.store.path).out == "America/New_York\n"
    lab = handlab.open(evenings.store.path)
    chosen = [
        ({"date": "2026-03-02"}, "12"),
        ({"since": "2026-03-03"}, "3"),
        ({"until": "2026-03"}, "123"),
        ({"since": "2026-03-02 19:00"}, "23"),
        ({"since": "2026-03-02T19:00Z"}, "123"),
        ({"hour": "22-18"}, "13"),
    ]
    assert ["".join(lab.where(**each).hands.hand_id) for each, _ in chosen] == [ids for _, ids in chosen]  # fmt: skip
    sessions = lab.sessions()
    assert [f"{start:%d %H:%M}" for start in sessions.start] == ["02 18:50", "31 22:00"]
    assert "Times are in America/New_York." in sessions.attrs["notes"]
    assert f"{lab.hand_list().time[0]:%H:%M}" == "18:50"


@pytest.mark.parametrize(("typed", "kept"), [("utc", "UTC"), ("europe/paris", "Europe/Paris"), ("ET", "ET")])  # fmt: skip
def test_a_zone_as_people_type_it(tmp_path, typed, kept):
    lab = handlab.open(tmp_path / "store")
    lab.set_time_zone(typed)
    assert lab.time_zone == kept


@pytest.mark.parametrize(("typed", "advice"), [("Europe/Pariss", "'Europe/Paris'"), ("GMT+2", "a name like")])  # fmt: skip
def test_an_unknown_zone_is_refused(tmp_path, typed, advice):
    with pytest.raises(HandlabError, match=advice):
        handlab.open(tmp_path / "store").set_time_zone(typed)


@pytest.fixture(scope="module")
def months(tmp_path_factory):
    """From the cutoff, first in: 4 raises in 24 in March, 18 in April. One limp in each."""
    march = ["CO r6"] * 4 + ["CO c"] + [""] * 19
    april = ["CO r6"] * 18 + ["CO c"] + [""] * 5
    hands = [hand(script, minute=n) for n, script in enumerate(march)]
    hands += [hand(script, minute=31 * DAY + n) for n, script in enumerate(april)]
    return lab_of(tmp_path_factory.mktemp("months"), *hands)


def test_only_what_moved_by_more_than_chance_is_said_to(months):
    table = months.compare("March", "April", "open_limp", "rfi", "wtsd").set_index("stat")
    assert table.moved.to_dict() == {"rfi": True, "open_limp": False, "wtsd": False}
    rfi = table.loc["rfi"]
    assert [rfi.a, rfi.a_n, rfi.b, rfi.b_n] == pytest.approx([100 / 6, 24, 75, 24])
    assert 0 < rfi.change_low < rfi.change < rfi.change_high
    p_value = 2 * fisher_exact([[18, 6], [4, 20]], alternative="greater").pvalue
    assert rfi.p_value == pytest.approx(p_value)
    assert rfi.q_value == pytest.approx(false_discovery_control([p_value, 1])[0])
    assert table.p_value.isna().to_dict() == {"rfi": False, "open_limp": False, "wtsd": True}
    assert any(note.startswith("Not tested: 1 figure") for note in table.attrs["notes"])


@pytest.mark.parametrize(
    ("a", "b"), [("mar 2026", "2026-04"), (1, "last"), (("2026-03-01", "2026-03-15"), "session 2")]
)
def test_ways_to_name_a_period(months, a, b):
    [row] = months.compare(a, b, "rfi").to_dict("records")
    assert (row["a_n"], row["b"]) == (24, 75)


@pytest.mark.parametrize(
    ("a", "b", "advice"),
    [("2026", "April", "share 24 hands"), ("May", "April", "played in May"), ("Smarch", 2, "a period is")],
)  # fmt: skip
def test_periods_that_cannot_be_compared(months, a, b, advice):
    with pytest.raises(HandlabError, match=advice):
        months.compare(a, b)


def test_a_change_of_stakes_is_named(tmp_path):
    higher = hand("", minute=31 * DAY).replace("$2", "$4").replace("$1", "$2")
    lab = lab_of(tmp_path, hand(""), higher)
    said = "$1/$2 is 100% of the hands in 2026-03, and 0% in 2026-04"
    assert any(said in note for note in lab.compare("2026-03", "2026-04", "vpip").attrs["notes"])


def test_the_command(months, cli):
    run = cli("compare", "March", "April", "rfi", "--store", months.store.path)
    [row] = (line.split() for line in run.out.splitlines() if line.startswith("RFI"))
    assert (row[1:6], row[-1]) == (["16.7", "24", "75.0", "24", "+58.3"], "up")
