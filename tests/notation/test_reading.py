"""What a person may type, and what they are told when they slip."""

from datetime import UTC, datetime

import pytest

from handlab.files import sources_in
from handlab.formats.registry import read
from handlab.games.catalog import GAMES
from handlab.model.hand import Stakes
from handlab.model.money import ONE, money
from handlab.model.tournament import Finish
from tests.typed import fault, nets, play, read_one, substance

WALK = "Players: Ann 200, Bob 200; Bob folds"


def test_case_spacing_comments_and_card_spelling_do_not_matter():
    tidy = play("""
        Hand 7: no-limit holdem $1/$2; Players: Ann 1200, Big Al 200; Ann has Th 9h
        Big Al raises to 6; Ann calls; Flop As Kd 2c; Ann bets 10.50; Big Al folds
    """)
    untidy = read_one(
        "  hand #7 :  $1 / $2  NLHE  # Friday\r\n\r\n"
        "PLAYERS:Ann 1.2k ,Big  Al ($200)\r\n"
        "# a long think\r\n\tANN has [10H, 9♥]\r\nbig al re-raises to $6.\r\n\r\n\r\n"
        "Ann calls\r\nflop:askd2C#dry\r\nAnn   bets 10.5$\r\nBig Al fold"
    )
    assert untidy.verdict == "verified", untidy.fault
    assert substance(untidy) == substance(tidy)


@pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
def test_a_game_goes_by_its_id_or_its_name(game):
    for title in (game.id, game.name):
        assert play(f"Hand: limit {title} 2/4, ante 1; Players: Ann, Bob").hand.game == game.id


@pytest.mark.parametrize(
    ("terms", "game", "limit", "stakes"),
    [
        ("NLH 1/2", "holdem", "NL", Stakes(ONE, 2 * ONE)),
        ("1/2 PLO8", "omaha_hilo", "PL", Stakes(ONE, 2 * ONE)),
        ("Hold’em No Limit 1/2, cap 40", "holdem", "NL", Stakes(ONE, 2 * ONE, cap=40 * ONE)),
        ("LHE 2/4", "holdem", "FL", Stakes(ONE, 2 * ONE, 0, 0, 2 * ONE, 4 * ONE)),
        ("LHE 3/6, blinds 1/3", "holdem", "FL", Stakes(ONE, 3 * ONE, 0, 0, 3 * ONE, 6 * ONE)),
        (
            "limit 7-27 2/4, ante 1",
            "seven_twenty_seven",
            "FL",
            Stakes(0, 0, ONE, 0, 2 * ONE, 4 * ONE),
        ),
        (
            "pl stud, ante 1, bring in 2, minimum bet 4",
            "stud",
            "PL",
            Stakes(0, 0, ONE, 2 * ONE, 4 * ONE),
        ),
    ],
)
def test_the_first_line(terms, game, limit, stakes):
    hand = play(f"Hand: {terms}; Players: Ann, Bob").hand
    assert (hand.game, hand.limit, hand.stakes) == (game, limit, stakes)


@pytest.mark.parametrize(
    ("lines", "kind", "currency"),
    [
        ("NLH 1/2", "cash", "unstated"),
        ("NLH €1/€2", "cash", "EUR"),
        ("NLH 1/2; Players: Cy £50", "cash", "GBP"),
        ("NLH $1/$2, in cad", "cash", "CAD"),
        ("NLH 1/2, play money", "play", "play"),
        ("NLH 1/2; Tournament: Friday, buy-in $20", "tournament", "chips"),
    ],
)
def test_what_the_amounts_are(lines, kind, currency):
    hand = play(f"Hand: {lines}; Players: Ann, Bob").hand
    assert (hand.kind, hand.currency) == (kind, currency)


@pytest.mark.parametrize(
    ("line", "hour", "assumed"),
    [
        ("Date: 2026-07-06", 0, True),
        ("Time: 2026-07-06 21:00", 21, True),
        ("Time: 2026-07-06T21:00:00Z", 21, False),
        ("Time: 2026-07-06 21:00 Europe/Paris", 19, False),
        ("Time: 2026-07-06 11:00 et", 15, False),
        ("Time: 2026-07-06 11:30 -03:30", 15, False),
    ],
)
def test_times(line, hour, assumed):
    hand = play(f"Hand: NLH 1/2; {line}; {WALK}").hand
    assert (hand.time, hand.time_assumed) == (datetime(2026, 7, 6, hour, tzinfo=UTC), assumed)


def test_the_hero_is_the_one_whose_cards_are_dealt_unless_a_line_says_otherwise():
    def hero(lines):
        return play(f"Hand: NLH 1/2; Players: Ann, Bob; {lines}; Bob folds").hand.hero

    assert hero("Ann has As Kd; Bob had 2c 7d") == "Ann"
    assert hero("Ann has As Kd; Bob has 2c 7d") is None
    assert hero("Hero: bob; Ann has As Kd") == "Bob"
    assert hero("Hero: nobody; Ann has As Kd") is None


def test_only_a_rooms_own_id_is_trusted():
    typed, exported = (
        play(f"{start}; {WALK}").hand
        for start in ("Hand 12: NLH 1/2", "Hand: NLH 1/2; Site: x; Id: 12")
    )
    assert (typed.site, typed.hand_id, typed.id_scope, typed.simulated) == (
        "live",
        "12",
        None,
        False,
    )
    assert (exported.site, exported.hand_id, exported.id_scope) == ("x", "12", "")


def test_tournament_results():
    hand = play(
        f'Hand: NLH 1/2; Tournament: Friday, buy-in $1,100, 9 entrants; {WALK}; Bob finishes 2nd, prize 2,500; "Cy" finishes, ticket "Step 2, turbo"'
    ).hand
    assert (hand.tournament.buy_in, hand.tournament.currency, hand.tournament.entrants) == (
        money("1100"),
        "USD",
        9,
    )
    assert hand.finishes == [Finish("Bob", 2, money("2500")), Finish("Cy", ticket="Step 2, turbo")]


def test_a_second_straddle_doubles_the_first_and_a_blind_straddles_to_a_total():
    start = "Hand: NLH 1/2; Players: Ann, Bob, Cy, Dee"
    assert nets(f"{start}; Cy straddles; Dee straddles; Ann, Bob, Cy fold")["Dee"] == 7
    assert (
        play(f"{start}; Ann straddles to 5; Bob calls; Cy, Dee, Ann fold").players[0].net
        == -5 * ONE
    )


HIDDEN = "Hand: NLH 1/2; Players: Ann 10, Bob 30, Cy {}; Cy is all-in; Ann, Bob call; Flop 2c 7d 9h; Turn Js; River 3s"


class TestWinnersWithoutAmounts:
    def results(self, text):
        outcome = play(text)
        assert outcome.verdict == "unverified", outcome.fault
        return [None if player.net is None else player.net / ONE for player in outcome.players]

    def test_with_no_winner_and_no_cards_the_result_is_unknown(self):
        assert self.results(HIDDEN.format(30)) == [None, None, None]

    def test_one_winner_takes_every_pot(self):
        assert self.results(HIDDEN.format(30) + "; Bob wins; Rake 2") == [-10, 38, -30]

    def test_a_winner_may_be_named_for_each_pot(self):
        assert self.results(HIDDEN.format(30) + "; Bob wins; Bob wins") == [-10, 40, -30]

    def test_a_split(self):
        assert self.results(HIDDEN.format(30) + "; Bob and Cy chop") == [-10, 5, 5]

    def test_winners_of_different_pots_need_amounts(self):
        assert "give each winner's amount" in fault(
            HIDDEN.format(30) + "; Ann wins; Bob wins", "unreadable"
        )
        assert "give each winner's amount" in fault(HIDDEN.format(30) + "; Ann wins", "unreadable")
        assert self.results(HIDDEN.format(30) + "; Ann wins 30; Bob wins 40") == [20, 10, -30]

    def test_the_cards_outrank_the_named_winner(self):
        shown = HIDDEN.format(30) + "; Ann shows As Ad; Bob shows Ks Kd; Cy shows Qs Qd"
        assert (
            fault(f"{shown}; Cy wins", "mismatch") == "Cy wins nothing; the pot goes to Ann and Bob"
        )
        assert fault(f"{shown}; Ann wins", "mismatch") == "Bob is paid 0, but wins 40"

    def test_a_beaten_hand_cannot_be_named_even_beside_a_hidden_one(self):
        assert "Cy is paid" in fault(
            HIDDEN.format(30) + "; Bob shows Ks Kd; Cy shows Qs Qd; Cy wins", "mismatch"
        )


@pytest.mark.parametrize(
    ("text", "line", "remedy"),
    [
        (
            "Hand: holdem 1/2; " + WALK,
            1,
            "write no-limit, pot-limit or fixed-limit before `holdem`",
        ),
        ("Hand: no-limit hodlem 1/2; " + WALK, 1, "Did you mean `no-limit holdem`?"),
        ("Hand: limit razz; " + WALK, 1, "add them, as in `2/4`"),
        ("Hand: NLH; " + WALK, 1, "add them, as in `1/2`"),
        ("Hand: NLH 2/1; " + WALK, 1, "put the smaller first"),
        ("Hand: NLH 1/2, antee 1; " + WALK, 1, "did you mean `ante N`?"),
        ("Hand: NLH 1/2; Rules: roll your onw; " + WALK, 2, "did you mean `roll your own`?"),
        ("Hand: NLH 1/2; Time: 6 March; " + WALK, 2, "write it like `Time: 2026-03-06 21:15`"),
        ("Hand: NLH 1/2; Date: 2026-02-30; " + WALK, 2, "no such date"),
        ("Hand: NLH 1/2; Time: 2026-03-06 21:15 Paris; " + WALK, 2, "use a name like Europe/Paris"),
        ("Hand: NLH 1/2; Hero: Anne; " + WALK, 2, "did you mean Ann?"),
        ("Hand: NLH 1/2; Bob folds", 2, "the players are missing"),
        ("Hand: NLH 1/2; Date: 2026-03-06; Bob folds", 3, "as in `Players: Ann 200, Bob 150`"),
        (
            "Hand: NLH 1/2; Players Ann, Bob; Bob folds",
            2,
            "write it like `Players: Ann 200, Bob 150`",
        ),
        ("Hand: NLH 1/2; Players: Player 1, Player 2", 2, "in quotes if it ends in a number"),
        ("Hand: NLH 1/2; Players: Ann 200 Bob 150; Bob folds", 2, "commas"),
        ("Hand: NLH 1/2; " + WALK + "; Hero: Ann", 4, "facts go first"),
        ("Hand: NLH 1/2; Players: Ann, Bob; Bobb folds", 3, "did you mean Bob?"),
        ("Hand: NLH 1/2; Players: Ann, Bob; Zoe folds", 3, "the players are Ann, Bob"),
        ("Hand: NLH 1/2; Players: Ann, Bob; Bob: folds", 3, "write it like `Bob folds`"),
        (
            "Hand: NLH 1/2; Players: Ann, Bob; Bob rases to 6; Ann folds",
            3,
            "write it like `Bob raises to 30`",
        ),
        ("Hand: NLH 1/2; Players: Ann, Bob; Bob raises 6; Ann folds", 3, "as in `Bob raises to 6`"),
        ("Hand: NLH 1/2; Players: Ann, Bob; Bob raises to 6,50", 3, "write amounts like"),
        ("Hand: NLH 1/2; Players: Ann, Bob; Bob calls, Ann checks", 3, "one action to a line"),
        ("Hand: NLH 1/2; Players: Ann, Bob; Bob is all-in", 3, "as in `Bob is all-in for 85`"),
        ("Hand: NLH 1/2; Players: Ann, Bob; Ann has AK", 3, "a card is a rank and a suit"),
        ("Hand: NLH 1/2; Players: Ann, Bob; Bob calls; Ann checks; Turn 2c", 5, "write `Flop`"),
        ("Hand: limit stud 2/4; Players: Ann, Bob; Bob brings in for 1", 3, "as in `, bring-in 1`"),
        ("Hand: NLH 1/2; " + WALK + "; Rake 0.5; Rake 0.5", 5, "give the whole amount once"),
        ("Hand: NLH 1/2; " + WALK + "; ; what a night", 5, "begin a comment with #"),
    ],
)
def test_a_mistake_gets_its_line_and_a_remedy(text, line, remedy):
    outcome = play(text)
    assert (outcome.verdict, outcome.fault.line) == ("unreadable", line), outcome.fault
    assert remedy in outcome.fault.message


def test_a_hand_that_stops_early_is_incomplete():
    assert (
        fault("Hand: NLH 1/2; Players: Ann, Bob; Bob calls", "incomplete") == "Ann has yet to act"
    )


def test_a_mistake_costs_only_its_own_hand():
    hands = [
        f"Hand {at}: NLH 1/2\nPlayers: Ann, Bob\nBob {verb}"
        for at, verb in enumerate(("folds", "flods", "folds"))
    ]
    faults = [read(source).fault for source in sources_in("Friday at Ann's\n" + "\n".join(hands))]
    assert [each and each.line for each in faults] == [None, 7, None]


@pytest.mark.parametrize(
    "line",
    [
        "Hand: folds",
        "hand 2: posts the ante 5",
        "Hand: shows [Ah Kd] (a flush draw)",
        "# Hand 2: NLH 1/2",
    ],
)
def test_a_player_called_hand_or_a_comment_begins_no_hand(line):
    assert len(list(sources_in(f"Hand: NLH 1/2\nPlayers: Ann, Bob\n{line}\nBob folds\n"))) == 1


def test_importing_an_edited_file_again_adds_only_the_new_hands(cli, tmp_path):
    file = tmp_path / "friday.txt"
    file.write_text("Hand 1: NLH 1/2\nPlayers: Ann, Bob\nBob folds", "utf-8")
    assert cli("import", file, "--jobs", 1, "--format", "json").json["verdicts"] == {"verified": 1}
    file.write_text(
        "# Friday\nHand 1: nlh  1/2\nPlayers: Ann, Bob\n\nBob folds  # again\n\n"
        "# And the very same again\nHand 2: NLH 1/2\nPlayers: Ann, Bob\nBob folds\n",
        "utf-8",
    )
    receipt = cli("import", file, "--jobs", 1, "--format", "json").json
    assert (receipt["duplicates"], receipt["verdicts"], receipt["problems"]) == (
        1,
        {"verified": 1},
        [],
    )


@pytest.mark.parametrize(
    ("name", "id"),
    [
        ("Chicago", "high_chicago"),
        ("5.5-21.5", "five_half_21_half"),
        ("5 1/2-21 1/2", "five_half_21_half"),
        ("Big O", "omaha5_hilo"),
        ("7-card stud hi/lo", "stud_hilo"),
    ],
)
def test_games_go_by_the_names_that_players_use(name, id):
    hand = play(f"Hand: FL {name} 2/4, ante 1; Players: Ann, Bob").hand
    assert (hand.game, hand.stakes.small_bet, hand.stakes.big_bet) == (id, 2 * ONE, 4 * ONE)


DRAW = "Hand: FL five card draw 2/4, ante 1; Players: Ann, Bob, Cy"


def test_who_acts_first_tells_whether_a_draw_game_with_an_ante_has_blinds():
    antes_only = f"{DRAW}; Ann bets; Bob, Cy fold"
    assert nets(antes_only) == {"Ann": 2, "Bob": -1, "Cy": -1}
    assert "no blinds" in play(antes_only).derived
    assert nets(f"{DRAW}; Cy raises; Ann, Bob fold") == {"Ann": -2, "Bob": -3, "Cy": 5}


def test_a_slip_in_a_draw_game_without_blinds_says_to_state_that():
    assert "add `, no blinds`" in fault(f"{DRAW}; Ann bets; Cy folds")
    stated = DRAW.replace("ante 1", "ante 1, blinds 1/2")
    assert "turn" in fault(f"{stated}; Ann bets; Bob, Cy fold")
