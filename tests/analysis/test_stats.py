"""Every stat, on a hand with a hit, one with a miss, and near things that are no chance at all."""

import pytest

import handlab
from handlab.analysis.stats.catalog import READS, STATS
from tests.analysis.hands import hand, lab_of

# The hero opens from the cutoff and the big blind calls; then with a c-bet called on each street.
OPEN = "CO r6, BB c"
FLOP_CBET = f"{OPEN} / CO b8, BB c"
TURN_CBET = f"{FLOP_CBET} / CO b16, BB c"
# The same, with the caller in position.
CALLED = "CO r6, BTN c"
BEFORE = {"flop": OPEN, "turn": FLOP_CBET, "river": TURN_CBET}
BEFORE_IP = {
    "flop": CALLED,
    "turn": f"{CALLED} / CO b8, BTN c",
    "river": f"{CALLED} / CO b8, BTN c / CO b16, BTN c",
}
# The cutoff bets first on that street, but it is no c-bet.
NO_CBET = {"flop": "CO c", "turn": f"{OPEN} /", "river": f"{OPEN} / / CO b8, BB c"}
NOBODY_LED = {"flop": "CO c", "turn": f"{OPEN} /", "river": f"{FLOP_CBET} /"}

# For each stat, the hero's seat and then: a hit, a miss, and hands that give no chance. A hand may
# name another seat for the hero, and "short" gives that seat a stack of $6.
CASES = {
    "vpip": ("BB", "CO r6, BB c", "CO c, BB x", ""),
    "pfr": ("CO", "CO c, BB r8, CO r24", "CO c", "short CO: UTG r6, CO c"),
    "rfi": ("CO", "CO r6", "CO c", "UTG c, CO r8"),
    "open_limp": ("SB", "SB c", "SB r6", "CO c, SB c"),
    "over_limp": ("CO", "UTG c, CO c", "UTG c, CO f", "CO c", "BB: UTG c, BB x"),
    "isolate": ("BB", "UTG c, BB r8", "UTG c, BB x", "UTG c, CO r8, BB r24"),
    "limp_fold": ("CO", "CO c, BB r8", "CO c, BTN r8, BB r24, CO c, BTN r60, BB f, CO f", "CO c"),
    "limp_call": ("CO", "CO c, BB r8, CO c", "CO c, BB r8", "UTG r6, CO c, BB r24, CO c"),
    "limp_raise": ("CO", "CO c, BB r8, CO r24", "CO c, BB r8, CO c", "short BB: CO c, BB r6, CO c"),
    "cold_call": ("CO", "UTG r6, CO c", "UTG r6, CO r18", "CO c, BB r8, CO c", "BB: CO r6, BB c"),
    "three_bet": ("CO", "UTG r6, CO r18", "UTG r6, CO c", "UTG r6, HJ r18, CO r45", "short CO: UTG r6, CO c"),
    "squeeze": ("CO", "UTG r6, HJ c, CO r24", "UTG r6, HJ c", "UTG c, HJ r8, CO r24"),
    "fold_to_three_bet": ("CO", "CO r6, BB r24", "CO r6, BB r24, CO c", "CO r6, BTN r18, BB r45", "UTG r6, CO c, BB r24"),
    "call_three_bet": ("CO", "CO r6, BB r24, CO c", "CO r6, BB r24, CO r55", "UTG r6, HJ r18, CO c"),
    "fold_to_any_three_bet": ("CO", "UTG r6, HJ r18", "UTG r6, CO c, BB r24, CO c", "UTG r6"),
    "fold_to_squeeze": ("CO", "UTG r6, CO c, BB r24", "CO r6, BTN c, BB r24, CO c", "CO r6, BB r24", "BB: UTG r6, CO c, BTN r24"),
    "four_bet": ("CO", "CO r6, BB r24, CO r55", "UTG r6, HJ r18", "CO r6, BB r200, CO c"),
    "cold_four_bet": ("CO", "UTG r6, HJ r18, CO r45", "UTG r6, HJ r18", "CO r6, BB r24, CO r55"),
    "fold_to_four_bet": ("BB", "CO r6, BB r24, CO r55", "CO r6, BB r24, CO r55, BB c", "CO: CO r6, BTN r18, BB r45"),
    "five_bet": ("BB", "CO r6, BB r24, CO r55, BB r200", "CO r6, BB r24, CO r55", "CO r6, BB r24, CO r200"),
    "steal": ("SB", "SB r6", "SB c", "HJ: HJ r6", "CO c, SB r8"),
    "steal_success": ("CO", "CO r6", "CO r6, BB c / CO b8", "CO c", "HJ: HJ r6"),
    "fold_to_steal": ("BB", "BTN r6", "SB r6, BB c", "HJ r6", "CO r6, SB c", "UTG c, CO r8", "BTN: CO r6"),
    "three_bet_vs_steal": ("SB", "BTN r6, SB r24", "BTN r6", "CO r6, BTN c, SB r24"),
    "delayed_cbet": ("CO", f"{OPEN} / / CO b8", OPEN, f"{OPEN} / / BB b8", f"{FLOP_CBET} / CO b16"),
    "probe_turn": ("BB", f"{OPEN} / / BB b8", OPEN, f"{FLOP_CBET} / BB b8", f"BTN: {CALLED} / / BTN b8"),
    "probe_river": ("BB", f"{FLOP_CBET} / / BB b8", FLOP_CBET, f"{OPEN} / / / BB b8", "CO c / CO b4, BB c / / BB b8"),
    "fold_to_donk": ("CO", f"{FLOP_CBET} / BB b8", f"{OPEN} / BB b8, CO c", f"{CALLED} / BTN b8", f"{OPEN} / / BB b8"),
    "fold_to_probe": ("CO", f"{OPEN} / / BB b8", f"{FLOP_CBET} / / BB b8, CO c", f"{OPEN} / BB b8", f"{CALLED} / / BTN b8"),
    "fold_to_float": ("CO", f"{CALLED} / BTN b8", f"{CALLED} / BTN b8, CO c", f"{OPEN} / BB b8"),
    "check_raise": ("BB", f"{FLOP_CBET} / CO b16, BB r50", FLOP_CBET, OPEN, f"{OPEN} / CO b194"),
    "afq": ("CO", f"{OPEN} / CO b8", f"{OPEN} / BB b8", OPEN),
    "af": ("CO", f"{OPEN} / CO b8", f"{OPEN} / BB b8, CO c", f"{OPEN} / BB b8"),
    "wtsd": ("CO", "CO r200, BB c", f"{OPEN} / CO b8", "CO r6"),
    "wsd": ("CO", OPEN, CALLED, f"{OPEN} / CO b8"),
    "wwsf": ("CO", f"{CALLED} / CO b8", CALLED, "CO r6"),
}  # fmt: skip
for street, before in BEFORE.items():
    cbet, in_position = f"{before} / CO b30", BEFORE_IP[street]
    plain_bet = f"{NO_CBET[street]} / CO b30"
    CASES |= {
        f"cbet_{street}": ("CO", cbet, before, f"{before} / BB b30", plain_bet),
        f"fold_to_cbet_{street}": ("BB", cbet, f"{cbet}, BB r60, CO r120", plain_bet),
        f"call_cbet_{street}": ("BB", f"{cbet}, BB c", f"{cbet}, BB r60, CO r120, BB c", f"{plain_bet}, BB c"),
        f"raise_cbet_{street}": ("BB", f"{cbet}, BB r60", cbet, f"{plain_bet}, BB r60"),
        f"donk_{street}": ("BB", f"{before} / BB b30", before, f"{NOBODY_LED[street]} / BB b30"),
        f"float_{street}": ("BTN", f"{in_position} / BTN b30", in_position, f"{in_position} / CO b30"),
        f"fold_to_bet_{street}": ("BB", plain_bet, f"{plain_bet}, BB c", f"{before} / BB b30, CO r60"),
        f"check_raise_{street}": ("BB", f"{cbet}, BB r60", cbet, f"{before} / BB b10, CO r30, BB r70"),
    }  # fmt: skip

MORE_NON_CHANCES = {
    # The c-bet was raised, so the next bet is no second barrel, whoever raised last.
    "cbet_turn": [f"{OPEN} / CO b8, BB r20, CO r50, BB c / CO b30"],
    "fold_to_cbet_flop": ["CO r6, BTN c, BB c / CO b8, BTN r24"],
    # The aggressor has no chips left.
    "donk_flop": ["short CO: CO r6, BTN c, BB c / BB b8"],
}


def _hand(seat, case, id):
    setting, _, script = case.rpartition(":")
    if setting.startswith("short"):
        return hand(script, seat, id=id, stacks={setting.split()[1]: 6})
    return hand(script, setting or seat, id=id)


def _id(stat, number):
    return str(100 * (list(CASES).index(stat) + 1) + number)


def _hands(stat):
    seat, *cases = CASES[stat]
    cases += MORE_NON_CHANCES.get(stat, [])
    return {
        _id(stat, number): _hand(seat, case, _id(stat, number)) for number, case in enumerate(cases)
    }


@pytest.fixture(scope="module")
def lab(tmp_path_factory):
    texts = [text for stat in CASES for text in _hands(stat).values()]
    return lab_of(tmp_path_factory.mktemp("stats"), *texts)


@pytest.mark.parametrize("stat", STATS)
def test_a_hit_a_miss_and_no_chance(lab, stat):
    ids = list(_hands(stat))
    chances = lab.where(hand=ids).chances(stat)
    assert len(ids) >= 3
    assert sorted(zip(chances.hand_id, chances.hit, strict=True)) == [
        (ids[0], True),
        (ids[1], False),
    ]


@pytest.mark.parametrize("stat", ["three_bet", "cbet_turn", "wtsd"])
def test_a_figure_leads_to_its_hands(lab, stat):
    row = lab.stats(stat, intervals=True).iloc[0]
    hits, missed = (set(lab.where(**{name: stat}).keys()) for name in ("hit", "missed"))
    assert (len(hits), len(hits | missed)) == (row[f"{stat}_hits"], row[f"{stat}_n"])
    assert hits | missed == set(lab.where(chance=stat).keys())
    assert not hits & missed


@pytest.mark.slow
def test_showing_a_definition_one_of_each_situation_is_like_showing_it_every_row(lab):
    """For everyone at the table, with only the columns of `READS`."""
    pool = lab.where(pool=True)
    [row] = pool.stats(intervals=True).to_dict("records")
    actions, seats = (each[~each.is_hero] for each in (lab.actions, lab.seats))
    for stat in STATS.values():
        rows = seats if stat.rows == "seats" else actions[actions.betting_round >= stat.postflop]
        hits = stat.definition(rows[list(READS[stat.rows])]).fillna(False).astype(bool)
        if stat.once:
            hits = hits.groupby([rows.hand_key[hits.index], rows.player[hits.index]]).any()
        chances = len(hits) - hits.sum() * stat.ratio
        assert (row[f"{stat.id}_hits"], row[f"{stat.id}_n"]) == (hits.sum(), chances), stat.id


def test_only_the_aggression_stats_count_more_than_once_a_hand(tmp_path):
    script = "CO c, BB r8, CO c / BB b8, CO r24, BB c / CO b20, BB r50, CO c / BB b20, CO c"
    row = lab_of(tmp_path, hand(script)).stats(intervals=True).iloc[0]
    assert (row.vpip_hits, row.vpip_n) == (1, 1)
    assert (row.afq, row.afq_n) == (50, 4)
    assert (row.af, row.af_hits, row.af_n) == (1, 2, 2)


def test_no_chances_is_missing_and_not_zero(tmp_path):
    table = lab_of(tmp_path, hand("CO r6, BB c / CO b8")).stats("three_bet", "af", "pfr")
    assert table[["three_bet", "af"]].isna().all(axis=None)
    assert table[["three_bet_n", "af_n", "pfr", "pfr_n"]].iloc[0].tolist() == [0, 0, 100, 1]


def test_intervals_are_those_of_the_textbook(tmp_path):
    from scipy import stats

    lab = lab_of(tmp_path, *(hand("CO r6") for _ in range(3)), *(hand("") for _ in range(7)))
    row = lab.stats("vpip", intervals=True).iloc[0]
    wilson = stats.binomtest(3, 10).proportion_ci(method="wilson")
    assert (row.vpip_low, row.vpip_high) == pytest.approx((100 * wilson.low, 100 * wilson.high))
    results = [150] * 3 + [0] * 7
    normal = stats.norm.interval(0.95, 45, stats.sem(results))
    assert (row.bb100, row.bb100_low, row.bb100_high) == pytest.approx((45, *normal))


def test_a_users_stat_works_everywhere_with_no_new_import(tmp_path):
    lab = lab_of(
        tmp_path, hand(f"{OPEN} / / / CO b30", id=1), hand(f"{OPEN} / / / CO b6", id=2), hand(OPEN)
    )

    @handlab.stat("River overbet")
    def river_overbet(decisions):
        bets = decisions.query("street == 'river' and action == 'bet' and hand_class == 'QQ'")
        return bets.amount > bets.pot

    row = lab.stats("river_overbet", by="position").iloc[0]
    assert (row.river_overbet, row.river_overbet_n) == (50, 2)
    assert lab.where(missed="river overbet").hands.hand_id.tolist() == ["2"]


def test_a_users_stat_that_is_wrong_is_told_so(lab):
    @handlab.stat("Sizes")
    def sizes(decisions):
        return decisions.amount

    with pytest.raises(handlab.HandlabError, match="True and False"):
        lab.stats("sizes")
    with pytest.raises(handlab.HandlabError, match="own names"):

        @handlab.stat("Mine")
        def vpip(decisions):
            return decisions.all_in
