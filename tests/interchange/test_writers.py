"""A hand written in each format that can hold it reads back the same, and PokerKit agrees."""

from functools import cache
from itertools import islice
from random import Random

import pytest
from pokerkit import HandHistory

from handlab.formats.export.refusals import Refused
from handlab.formats.export.targets import TARGETS, convert
from handlab.formats.phh.reader import VARIANTS
from handlab.games.catalog import GAMES
from handlab.model.money import CENT, ONE
from handlab.simulation.session import simulate
from tests.corpus import CORPUS, needs_corpus
from tests.rooms.playing import play_files
from tests.typed import play, read_one
from tests.wild import wild_hand

OTHER_TOOLS = ("phh", "ohh", "pokerstars")
OMAHAS = {f"omaha{size}{side}" for size in ("", "5", "6") for side in ("", "_hilo")}
HOLDS = {
    "phh": {game for game, _ in VARIANTS.values()},
    "ohh": {"holdem", *OMAHAS},
    "pokerstars": {game for game, _ in VARIANTS.values()} | OMAHAS | {"courchevel", "courchevel_hilo", "five_card_draw"},
    "handlab": set(GAMES),
}  # fmt: skip
TABLE = "Hand: NLH $1/$2; Players: Ann 200, Bob 200, Cy 200; Button: Ann"
STEAL = "Ann raises to 6; Bob folds; Cy folds"
ALL_IN = "Ann raises to 200; Bob folds; Cy calls; Flop 2c 7d Th; Turn Js; River 3h"
SHOWN = "Ann shows As Ad; Cy shows Ks Kd"


@cache
def dealt(game):
    limit = next((limit for each, limit in VARIANTS.values() if each == game), None)
    sizes = {2, min(6, GAMES[game].max_players)}
    return [hand for n in sizes for hand in simulate(game, 20, seed=n, limit=limit, players=n)]


def substance(outcome):
    hand = outcome.hand
    seats = sorted(outcome.players, key=lambda player: player.seat.number)
    return {
        "facts": (hand.site, hand.hand_id, hand.id_scope, hand.time, hand.game, hand.limit, hand.kind, hand.currency, hand.simulated),
        "players": [(p.seat.person, p.name == hand.hero, p.seat.stack, p.put_in, p.won, p.net, p.folded) for p in seats],
        "decisions": [(seats.index(d.player), d.street, d.action.replace("raise", "bet"), d.amount, d.pot) for d in outcome.decisions],
        "money": (outcome.pot, outcome.rake + outcome.fees, outcome.boards),
    }  # fmt: skip


def there_and_back(outcome, to):
    text = convert(outcome, TARGETS[to]).text
    again = read_one(text)
    assert again.verdict == outcome.verdict, f"{again.fault}\n{text}"
    assert substance(again) == substance(outcome), text
    return again


def assert_pokerkit_agrees(history, outcome):
    """It takes no rake, and may give an odd chip to another player."""
    *_, (state, _) = history.state_actions
    assert not state.status
    payoffs = dict(zip(history.players, state.payoffs, strict=True))
    for player in outcome.players:
        slack = outcome.rake + (ONE if sum(bool(p.won) for p in outcome.players) > 1 else CENT)
        assert abs(payoffs[player.name] * ONE - player.net) <= (slack if player.won else 0)


@pytest.mark.parametrize("to", TARGETS)
@pytest.mark.parametrize("game", GAMES)
@pytest.mark.slow
def test_dealt_hands_read_back_the_same_or_are_refused(game, to):
    written = 0
    for outcome in dealt(game):
        try:
            again = there_and_back(outcome, to)
        except Refused:
            continue
        assert {p.name: sorted(p.down + p.up) for p in again.players} == {p.name: sorted(p.down + p.up) for p in outcome.players}  # fmt: skip
        written += 1
    if game in HOLDS[to]:
        assert written >= 0.9 * len(dealt(game))
    else:
        assert written == 0


@pytest.mark.filterwarnings("ignore::UserWarning")
@pytest.mark.parametrize("game", sorted(HOLDS["phh"]))
@pytest.mark.slow
def test_pokerkit_plays_our_phh_to_the_same_result(game):
    for outcome in dealt(game):
        try:
            text = convert(outcome, TARGETS["phh"]).text
        except Refused:
            continue
        history = HandHistory.loads(text)
        assert_pokerkit_agrees(history, outcome)
        # It would put in a missing check or fold by itself.
        assert count_actions(history) == len(outcome.decisions)


@pytest.mark.slow
@pytest.mark.filterwarnings("ignore::UserWarning")
@pytest.mark.parametrize("game", ["holdem", "razz"])
def test_pokerkit_takes_every_wild_hand_that_is_not_refused(game):
    written = 0
    for seed in range(80):
        outcome = wild_hand(GAMES[game], Random(seed))
        try:
            text = convert(outcome, TARGETS["phh"]).text
        except Refused:
            continue
        *_, state = HandHistory.loads(text)
        assert not state.status
        assert [bool(p.won) for p in outcome.players] == [
            payoff * ONE > -p.put_in
            for p, payoff in zip(outcome.players, state.payoffs, strict=True)
        ]
        written += 1
    assert written >= 8


def test_a_short_blind_at_fixed_limit_is_refused_once_it_is_raised():
    hand = "Hand: LHE 4/8; Players: Ann 50, Bob 1, Cy 50; Cy raises; Ann folds; Flop 2c 7d Th; Turn Js; River 3h; Bob shows As Ad; Cy shows Ks Kd"
    with pytest.raises(Refused, match="over a short blind"):
        convert(play(hand), TARGETS["phh"])


def count_actions(history):
    *_, state = history
    names = ("Folding", "CheckingOrCalling", "CompletionBettingOrRaisingTo")
    return sum(type(operation).__name__ in names for operation in state.operations)


@pytest.mark.filterwarnings("ignore::UserWarning")
@pytest.mark.slow
def test_pokerkit_plays_our_pokerstars_text_to_the_same_result():
    target, outcomes = TARGETS["pokerstars"], dealt("holdem")
    text = target.gap.join(convert(outcome, target).text for outcome in outcomes)
    for history, outcome in zip(
        HandHistory.from_pokerstars(text, error_status=True), outcomes, strict=True
    ):
        assert_pokerkit_agrees(history, outcome)


QUIRKS = {
    "straddle": (f"{TABLE}; Ann straddles to 4; Bob folds; Cy folds", {}),
    "dead blind": (f"{TABLE}; Ann posts 2 and 1 dead; {STEAL}", {}),
    "big-blind ante": (f"{TABLE.replace('$2', '$2, big-blind ante $2')}; {STEAL}", {}),
    "side pot": (f"{TABLE.replace('Ann 200', 'Ann 50')}; Ann raises to 50; Bob raises to 200; Cy calls; Flop 2c 7d Th; Turn Js; River 3h; {SHOWN}; Bob shows Kh Kc; Ann wins 147; Bob wins 150; Cy wins 150; Rake: 3", {}),
    "hidden winner": (f"{TABLE}; {ALL_IN}; Cy shows Ks Kd; Ann wins 401", {"phh": "cards that are not known"}),
    "equal blinds heads-up": ("Hand: NLH 1/1; Players: Ann 90, Bob 90; Bob calls; Ann bets 3; Bob folds", {"phh": "who acts first"}),
    "short raise of a short stack": (f"{TABLE.replace('Ann 200', 'Ann 24')}; Ann calls; Bob folds; Cy raises to 6; Ann raises to 20; Cy raises to 24; Ann folds", {"phh": "under the minimum"}),
    "no winner": (f"{TABLE}; {ALL_IN}", {"ohh": "unknown winner", "pokerstars": "unknown winner"}),
    "run twice": (f"{TABLE}; {ALL_IN}; Board 2: Kh 4h; {SHOWN}", {"phh": "several boards"}),
    "cash-out": (f"{TABLE}; {ALL_IN}; {SHOWN}; Ann wins 401; Ann cashes out 320, fee 3", {"phh": "cash-out"}),
    "insurance": (f"{TABLE}; {ALL_IN}; {SHOWN}; Ann wins 401; Cy gets 70 from insurance", {"phh": "cash-out"}),
    "house money": (f"{TABLE}; House money: 10; {STEAL}", {"phh": "house money", "pokerstars": "house money"}),
    "bomb pot": (f"{TABLE.replace('$2', '$2, bomb pot $5')}; Flop 2c 7d Th; Bob bets 5; Cy folds; Ann folds", {"phh": "bomb pot", "pokerstars": "bomb pot"}),
    "cap": (f"{TABLE.replace('$2', '$2, cap $60')}; {ALL_IN.replace('200', '60')}; {SHOWN}", {"phh": "a cap"}),
    "unknown stacks": (f"{TABLE.replace(' 200', '')}; {STEAL}", {"ohh": "unknown stacks", "pokerstars": "unknown stacks"}),
    "play money": (f"{TABLE.replace('$1/$2', '0.01/0.02, play money, smallest chip 0.01')}; {STEAL.replace('6', '0.04')}", {}),
    "tournament": (f"{TABLE.replace('$', '')}; Tournament: 77, buy-in $11, fee $1; {ALL_IN}; {SHOWN}; Ann wins a bounty of 5; Cy finishes 3rd, prize 12", {}),
    "house rule": (f"{TABLE.replace('NLH', 'no-limit short_deck')}; Rules: trips beat a straight; {ALL_IN.replace('2c 7d Th', 'Ah Qd Th').replace('3h', '6c')}; {SHOWN}", {"phh": "house rules", "ohh": "Short Deck", "pokerstars": "house rules"}),
}  # fmt: skip


@pytest.mark.parametrize("to", OTHER_TOOLS)
@pytest.mark.parametrize("quirk", QUIRKS)
def test_a_quirk_reads_back_or_is_refused_by_name(quirk, to):
    text, refusals = QUIRKS[quirk]
    outcome = play(text)
    assert outcome.counted, outcome.fault
    if to in refusals:
        with pytest.raises(Refused, match=refusals[to]):
            convert(outcome, TARGETS[to])
    else:
        there_and_back(outcome, to)


def test_each_pot_is_paid_to_its_own_winners():
    text = convert(play(QUIRKS["side pot"][0]), TARGETS["pokerstars"]).text
    assert (
        "Bob collected $150 from side pot\nCy collected $150 from side pot\nAnn collected $147 from main pot"
        in text
    )
    assert "Total pot $450 Main pot $150. Side pot $300. | Rake $3" in text


@pytest.mark.parametrize("to", OTHER_TOOLS)
def test_a_fold_out_of_turn_waits_for_its_turn(to):
    written = convert(
        play(f"{TABLE}; Bob folds out of turn; Ann raises to 6; Cy folds"), TARGETS[to]
    )
    assert [each.player.name for each in read_one(written.text).decisions] == ["Ann", "Bob", "Cy"]
    assert any("out of turn" in fact for fact in written.lost)


def test_what_is_lost_is_named():
    outcome = play(QUIRKS["tournament"][0].replace("Button: Ann", "Button: Ann; Hero: Ann"))
    assert {"who the hero is", "bounties won", "the buy-in"} <= set(
        convert(outcome, TARGETS["phh"]).lost
    )
    assert "places and prizes" in convert(outcome, TARGETS["ohh"]).lost
    assert convert(outcome, TARGETS["handlab"]).lost == []


@pytest.mark.filterwarnings("ignore::UserWarning")
@pytest.mark.parametrize("to", OTHER_TOOLS)
@pytest.mark.parametrize("name", ["a: folds", "Seat 1", "[x] (y)", "it's \"me\" \\", " two\nlines\x7f", "名🂡", "x" * 90, "PokerStars Hand #1", "Bob said, \"hi", '{"ohh": {'])  # fmt: skip
def test_odd_names_break_nothing(name, to):
    outcome = play(f"{TABLE}; {STEAL}")
    outcome.players[-1].name = outcome.players[-1].seat.name = outcome.players[-1].seat.person = (
        name
    )
    for event in outcome.hand.events:
        event.player = name if event.player == "Ann" else event.player
    again = there_and_back(outcome, to)
    written = convert(outcome, TARGETS[to])
    assert (again.players[-1].name != name) == ("names as they were spelled" in written.lost)
    if to == "phh":
        assert HandHistory.loads(written.text).players[-1] == name
    elif to == "pokerstars":
        [history] = HandHistory.from_pokerstars(written.text, error_status=True)
        assert_pokerkit_agrees(history, again)


@pytest.mark.parametrize(("to", "words"), [("phh", 'event = "Simulated'), ("ohh", '"site_name": "simulated"'), ("pokerstars", "Table 'Simulated")])  # fmt: skip
def test_other_tools_see_that_a_hand_is_simulated(to, words):
    assert words in convert(dealt("holdem")[0], TARGETS[to]).text


@needs_corpus
@pytest.mark.parametrize("room", ["ggpoker", "winamax", "ignition", "pokernow", "ipoker", "phh"])
@pytest.mark.slow
def test_real_hands_keep_their_money_in_every_format(room):
    outcomes = [each for _, each in islice(play_files(CORPUS / room), 60) if each.counted]
    for to in OTHER_TOOLS:
        written = 0
        for outcome in outcomes:
            try:
                again = read_one(convert(outcome, TARGETS[to]).text)
            except Refused:
                continue
            assert sorted(p.net for p in again.players) == sorted(p.net for p in outcome.players)
            written += 1
        assert written > len(outcomes) * 0.8
