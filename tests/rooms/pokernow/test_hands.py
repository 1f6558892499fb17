import csv
import io
from collections import Counter

import pytest

from handlab.files import sources_in
from handlab.model.money import ONE
from handlab.model.problem import Problem
from tests.corpus import CORPUS, needs_corpus
from tests.rooms.playing import nets, play, play_all, play_files
from tests.rooms.profiles.pokernow import HAND, log

ANN, BO, CY = '"Ann @ a1"', '"Bo @ b2"', '"Cy @ c3"'
SEATS = f"Player stacks: #1 {ANN} (200) | #2 {BO} (200) | #3 {CY} (200)"
BLINDS = f"{BO} posts a small blind of 1\n{CY} posts a big blind of 2"


def showdown(number):
    text = HAND.replace("<ID>", str(number))
    return text.replace("<A>", "Ann").replace("<B>", "Bo").replace("<C>", "Cy")


def hand(play, number=1, game="(No Limit Texas Hold'em)", dealer=f"dealer: {ANN}", seats=SEATS):
    start = f"-- starting hand #{number} (id: h{number})  {game} ({dealer}) --"
    return f"{start}\n{seats}\n{play}\n-- ending hand #{number} --\n"


def walk(number, before="", **options):
    ending = f"Uncalled bet of 1 returned to {CY}\n{CY} collected 2 from pot"
    return hand(f"{before}\n{BLINDS}\n{ANN} folds\n{BO} folds\n{ending}", number, **options)


def heroes(text, **options):
    return [outcome.hand.hero for outcome in play_all(text, **options)]


def test_one_shown_hand_tells_the_hero_for_the_whole_log():
    first, _ = play_all(log([walk(1, "Your hand is 7♣, 2♦"), showdown(2)]))
    assert first.hand.hero == "Ann"
    assert first.players[2].down == ["7c", "2d"]


def test_the_hero_is_also_the_one_player_whom_the_shown_cards_do_not_rule_out():
    shows = f"{BO} shows a 9♣.\n{CY} shows a K♠, K♦."
    assert heroes(log([walk(1, "Your hand is 7♣, 2♦"), shows])) == ["Ann"]


def test_with_nothing_shown_there_is_no_hero_and_the_cards_are_nobodys():
    outcome = play(log([walk(1, "Your hand is 7♣, 2♦")]))
    assert outcome.hand.hero is None
    assert all(player.down == ["??", "??"] for player in outcome.players)


@pytest.mark.parametrize("given", ["Bo", "Bonnie", "b2", "z9", "Bo @ b2"])
def test_a_player_is_followed_through_a_new_name_and_id(given):
    change = 'The player "Bo @ z9" changed the ID from b2 to z9 because authenticated login.'
    text = log([walk(1, "Your hand is 7♣, 2♦"), change, walk(2).replace(BO, '"Bonnie @ z9"')])
    first, second = play_all(text, heroes=[given])
    assert [each.players[0].seat.person for each in (first, second)] == ["z9", "z9"]
    assert (first.hand.hero, second.hand.hero) == ("Bo", "Bonnie")


def test_naming_another_hero_does_not_hand_them_the_viewers_cards():
    outcome = play(log([showdown(1)]), heroes=["Cy"])
    assert (outcome.hand.hero, outcome.players[1].down) == ("Cy", ["Ks", "Kd"])


def test_two_players_may_share_a_name():
    outcome = play(log([walk(1).replace(CY, '"Bo @ c3"')]))
    assert nets(outcome) == {"Bo": -1, "Bo @ c3": 1}


def test_missed_blinds_antes_and_a_dead_button():
    antes = "\n".join(f"{each} posts an ante of 1" for each in (ANN, BO, CY))
    text = f"""{antes}\n{BLINDS}
        {ANN} posts a missing small blind of 1
        {ANN} posts a missed big blind of 2
        {ANN} raises to 6\n{BO} folds\n{CY} folds
        Uncalled bet of 4 returned to {ANN}
        {ANN} collected 9 from pot"""
    outcome = play(log([hand(text, dealer="dead button")]))
    assert nets(outcome) == {"Ann": 5, "Bo": -2, "Cy": -3}


def test_a_straddle_does_not_raise_the_minimum():
    text = f"""{BLINDS}\n{ANN} posts a straddle of 4
        {BO} raises to 6\n{CY} folds\n{ANN} folds
        Uncalled bet of 2 returned to {BO}\n{BO} collected 10 from pot"""
    assert nets(play(log([hand(text)]))) == {"Bo": 6, "Cy": -2, "Ann": -4}


def test_a_bomb_pot_on_two_boards_with_a_short_stack():
    text = f"""
        {BO} posts a bet of 10 (bomb pot bet)
        {CY} calls 4 (bomb pot bet) and go all in
        {ANN} calls 10 (bomb pot bet)
        Flop:  [2♣, 7♦, 10♥]\nFlop (second board):  [Q♣, 8♦, 4♥]
        {BO} checks\n{ANN} bets 5\n{BO} folds
        Uncalled bet of 5 returned to {ANN}
        Turn: 2♣, 7♦, 10♥ [J♠]\nTurn (second board): Q♣, 8♦, 4♥ [K♥]
        River: 2♣, 7♦, 10♥, J♠ [3♥]\nRiver (second board): Q♣, 8♦, 4♥, K♥ [2♦]
        {ANN} shows a A♠, A♦.\n{CY} shows a K♠, K♦.
        {ANN} collected 18 from pot
        {CY} collected 6 from pot with Three of a Kind, K's on the second board  (combination: K♠, K♦, K♥, Q♣, 8♦)"""
    short = SEATS.replace(f"{CY} (200)", f"{CY} (4)")
    _, outcome = play_all(log([walk(1), hand(text, 2, seats=short)]))
    assert outcome.verdict == "verified", outcome.fault
    assert nets(outcome) == {"Ann": 8, "Bo": -10, "Cy": 2}
    assert (outcome.bomb_pot, outcome.hand.stakes.big_blind) == (True, 2 * ONE)


def test_a_raise_that_only_calls_and_a_second_run():
    text = f"""{BLINDS}
        {ANN} raises to 200 and go all in\n{BO} folds\n{CY} raises to 200
        {ANN} chooses to  run it twice.\nAll players in hand choose to run it twice.
        {ANN} shows a A♠, A♦.\n{CY} shows a K♠, K♦.
        Flop:  [2♣, 7♦, 10♥]\nTurn: 2♣, 7♦, 10♥ [J♠]\nRiver: 2♣, 7♦, 10♥, J♠ [3♥]
        River (second run): 2♣, 7♦, 10♥, J♠ [K♥]
        {ANN} collected 201 from pot\n{CY} collected 200 from pot"""
    outcome = play(log([hand(text, seats=SEATS.replace(f"{CY} (200)", f"{CY} (300)"))]))
    assert nets(outcome) == {"Ann": 1, "Bo": -1}
    assert outcome.decisions[-1].action == "call"


def test_a_loser_who_mucks_unseen_leaves_the_hand_unverified():
    play(log([showdown(1).replace(f"{CY} shows a K♠, K♦.\n", "")]), "unverified")


@pytest.mark.parametrize(("claimed", "verdict"), [(12, "verified"), (13, "mismatch")])
def test_a_seven_deuce_bounty_passes_outside_the_pot(claimed, verdict):
    after = f"""{CY} shows a 7♣, 2♦.
        Undealt cards:  [A♥, 4♥, 4♦, K♦, 9♣]
        {ANN} paid 6 for the 7-2 bounty to {CY}\n{BO} paid 6 for the 7-2 bounty to {CY}
        {CY} collected {claimed} from the 7-2 bounty"""
    outcome = play(log([walk(1), after]), verdict)
    assert not outcome.counted or nets(outcome) == {"Ann": -6, "Bo": -7, "Cy": 13}


def test_an_entry_may_span_lines_and_the_lines_after_it_stay_true():
    change = "Game Config Changes\v* Double Board: off » always\v* Rabbit Hunt: off » on"
    text = log([walk(1, change).replace(f"{ANN} folds", f"{ANN} checks"), walk(2, change)])
    bad, good = play_all(text)
    assert (bad.verdict, good.verdict) == ("illegal", "verified")
    assert "checks" in text.split("\n")[bad.fault.line - 1]


def test_rows_may_be_oldest_first():
    header, *rows = log([showdown(1), walk(2)]).splitlines()
    outcomes = play_all("\n".join([header, *reversed(rows), ""]))
    assert [(each.hand.hand_id, each.verdict) for each in outcomes] == [("h1", "verified"), ("h2", "verified")]  # fmt: skip


@pytest.mark.parametrize("delimiter", [",", ";", "\t"])
@pytest.mark.parametrize("change", [lambda row: [*row, ""], reversed], ids=["wider", "reversed"])
def test_a_log_that_a_spreadsheet_has_saved(delimiter, change):
    settings = "Game Config Changes\v* Rabbit Hunt: off » on"
    rows = csv.reader(io.StringIO(log([walk(1, settings)]).replace("Z,", "+05:30,")))
    text = io.StringIO()
    csv.writer(text, delimiter=delimiter).writerows(map(change, rows))
    [outcome] = play_all(text.getvalue())
    assert (outcome.verdict, f"{outcome.hand.time:%H:%M}") == ("verified", "14:30")


def test_the_hand_that_the_row_limit_cut_is_reported():
    rows = log([showdown(1), walk(2)]).splitlines()
    whole, remains = sources_in("\n".join(rows[:-5]) + "\n")
    assert "#2" in whole.text
    assert isinstance(remains, Problem)
    assert (remains.kind, "ending hand #1" in rows[remains.line - 1]) == ("fragment", True)


def test_old_logs_have_no_ids_so_the_time_tells_two_first_hands_apart():
    old = walk(1).replace(" (id: h1)", "")
    first, second = (outcome.hand for outcome in play_all(log([old, old])))
    assert first.hand_id == second.hand_id == "1"
    assert first.id_scope != second.id_scope


def test_a_log_from_2020():
    text = f"""-- starting hand #1 (dealer: {ANN}) --
        Players stacks: {ANN} (200) | {BO} (200) | {CY} (200)\n{BLINDS}
        {ANN} raises with 6\n{BO} folds\n{CY} calls with 6
        flop: [2♣, 7♦, 10♥]\n{CY} checks\n{ANN} raises with 8\n{CY} folds
        {ANN} gained 21\n-- ending hand #1 --"""
    assert nets(play(log([text]))) == {"Ann": 7, "Bo": -1, "Cy": -6}


def test_an_all_in_call_from_2020():
    text = showdown(1).replace(f"{CY} (200)", f"{CY} (14)")
    text = text.replace(f"{CY} calls 8", f"{CY} calls and all in with 8")
    assert play(log([text.replace(f"{CY} checks\n{ANN} checks\n", "")])).players[1].all_in


def test_paying_a_player_for_the_hand_that_another_showed_is_a_mismatch():
    won = f"{CY} collected 29 from pot with Pair, A's (combination: A♠, A♦, J♠, 10♥, 7♦)"
    start, _, rest = showdown(1).partition(f"{ANN} collected")
    play(log([start + won + rest[rest.index("\n") :]]), "mismatch")


def test_a_hand_that_has_lost_its_start_does_not_spoil_the_one_before():
    headless = walk(2).partition("big blind of 2\n")[2]
    text = log([walk(1), f"{CY} shows a 7♣, 2♦.", headless, walk(3)])
    first, last = play_all(text)
    assert (first.verdict, last.verdict) == ("verified", "verified")
    assert first.players[1].down == ["7c", "2d"]
    assert [each.kind for each in sources_in(text) if isinstance(each, Problem)] == ["fragment"]


@pytest.mark.parametrize(
    ("title", "game"),
    [
        ("No Limit Texas Hold'em", "holdem"),
        ("(Pot Limit Omaha Hi/Lo 8 or Better)", "omaha_hilo"),
        ("Pot Limit Omaha Hi/Lo (8 or Better)", "omaha_hilo"),
        ("Pot Limit Omaha 5 Hi", "omaha5"),
        ("(No Limit Snap)", ""),
    ],
)
def test_games(title, game):
    verdict = "verified" if game else "unsupported"
    assert play(log([walk(1, game=title)]), verdict).hand.game == game


def test_a_tournaments_chips_are_not_cash():
    entry = f"The player {ANN} is in the tournament with a stack of 200."
    assert play(log([entry, walk(1)])).hand.kind == "tournament"


@pytest.mark.slow
@needs_corpus
def test_the_log_gives_the_sites_own_ledger_exactly():
    folder = CORPUS / "pokernow" / "with-ledger"
    theirs, ours = Counter(), Counter()
    with next(folder.glob("*ledger.csv")).open(encoding="utf-8") as file:
        for row in csv.DictReader(file):
            theirs[row["player_id"]] += int(row["net"]) * ONE
    for _, outcome in play_files(folder):
        assert outcome.counted
        for player in outcome.players:
            ours[player.seat.person] += player.net
    assert len(theirs) > 2
    assert ours == theirs
