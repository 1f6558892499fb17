"""Hands that PHH can spell, but that PokerKit, whose rules it has, would play or pay otherwise."""

from collections.abc import Iterator
from itertools import groupby

from handlab.formats.export.known_cards import known_cards, up_cards
from handlab.games.catalog import GAMES
from handlab.games.rankings import strength
from handlab.model.cards import UNKNOWN
from handlab.model.hand import Hand
from handlab.model.money import Money
from handlab.rules.outcome import Decision, Outcome, Player

_MOST_LIMIT_BETS = 4


def differences(outcome: Outcome) -> Iterator[str]:
    """How PokerKit's rules differ on this hand, each worded as the reason for a refusal."""
    hand, players = outcome.hand, outcome.players
    if hand.stakes.cap and any(p.all_in and stack(p) != p.put_in + p.returned for p in players):
        yield "a cap that was reached"
    if hand.house.roll_your_own:
        yield "roll your own"
    if any(UNKNOWN in up_cards(outcome, player) for player in players):
        yield "stud with unseen up cards"
    if GAMES[hand.game].family == "stud" and outcome.boards[0]:
        yield "stud with a shared last card"
    if any(player.all_in and player.folded for player in players):
        yield "an all-in hand that was folded"
    if hand.limit == "FL" and not all(_is_plain_limit(each, hand) for each in outcome.decisions):
        yield "a fixed-limit bet of another size, as on an open pair or over an all-in"
    posted = max(player.blind for player in players)
    if any(
        d.action == "call" and not (d.street or d.raises) and d.to > posted
        for d in outcome.decisions
    ):
        yield "a short blind or bring-in that is called in full"
    if GAMES[hand.game].family != "stud" and not _opens_after_the_largest_blind(outcome):
        yield "blinds that do not show who acts first, such as equal ones heads-up"
    for street, decisions in groupby(outcome.decisions, lambda each: each.street):
        yield from _other_raises(list(decisions), 0 if street else posted, hand)
    for pot in outcome.pots:
        tabled = [player for player in pot.contenders if not player.mucked]
        if len(tabled) > 1 and any(player.won and not known_cards(player) for player in tabled):
            yield "a showdown won by cards that are not known"
    if _has_a_side_pot_without_a_low(outcome):
        yield "a hi-lo side pot without a low, beside a pot that has one"


def stack(player: Player) -> Money | None:
    """Going all-in tells a stack that the file did not."""
    if player.seat.stack is None and player.all_in:
        return player.put_in + player.returned
    return player.seat.stack


def min_bet(hand: Hand) -> Money:
    stakes = hand.stakes
    return stakes.small_bet or stakes.big_blind or stakes.ante or hand.chip


def newcomers(outcome: Outcome) -> set[str]:
    """Those whose live post is no blind or straddle, and so does not move the first turn."""
    posts = [event for event in outcome.hand.events if event.kind == "post"]
    small = next((post.player for post in posts if post.detail == "small_blind"), None)
    in_order = [player.name for player in outcome.players]
    big_blinds = sorted((p.player for p in posts if p.detail == "big_blind"), key=in_order.index)
    found = {post.player for post in posts if post.detail == "extra"}.union(big_blinds)
    found -= {small, next((name for name in big_blinds if name != small), None)}
    return found - {post.player for post in posts if post.detail in ("straddle", "button_blind")}


def _opens_after_the_largest_blind(outcome: Outcome) -> bool:
    """PokerKit goes by the chips posted, and among equals takes the last seat."""
    players, late = outcome.players, newcomers(outcome)
    last = max(players, key=lambda p: (-p.blind if p.name in late else p.blind, p.index))
    first_round = [each.player for each in outcome.decisions if not each.street]
    turns = [(player.index - last.index - 1) % len(players) for player in first_round]
    return not turns or turns[0] == min(turns)


def _has_a_side_pot_without_a_low(outcome: Outcome) -> bool:
    """PokerKit shares half of such a pot among all in it who win anything."""
    game, board = GAMES[outcome.hand.game], outcome.boards[0]
    if "eight_or_better" not in game.sides or len(outcome.pots) < 2:
        return False
    tabled = [p for p in outcome.players if p.showdown and not p.mucked and known_cards(p)]
    lows = {p for p in tabled if strength(game, "eight_or_better", p.down, p.up, board)}
    return bool(lows) and any(
        lows.isdisjoint(pot.contenders)
        and any(p.won and p not in pot.shares for p in pot.contenders)
        for pot in outcome.pots
    )


def _other_raises(decisions: list[Decision], largest: Money, hand: Hand) -> Iterator[str]:
    """The raises of one street that some room allows, but PokerKit does not."""
    largest_rise = bets = 0
    # Since the last full raise: who has acted, and what all-ins have added.
    acted: set[Player] = set()
    short = 0
    for each in decisions:
        if each.action in ("bet", "raise"):
            rise, owed = each.to - largest, largest - (each.to - each.amount)
            if owed < largest_rise or (short and each.player in acted):
                yield "a raise that a short all-in does not reopen"
            if hand.limit == "FL":
                if not bets and largest and rise > hand.stakes.small_bet:
                    yield "a fixed-limit raise over a short blind"
                if bets == _MOST_LIMIT_BETS:
                    yield "a fixed-limit round of more than four bets"
            elif rise < max(largest_rise, min_bet(hand)) and not each.all_in:
                yield "a bet or raise under the minimum, as over a short stack"
            if hand.limit == "PL" and rise > max(each.pot + owed, min_bet(hand)):
                yield "a raise over the pot, as when short blinds count in full"
            if rise >= largest_rise:
                acted.clear()
            largest, largest_rise, bets = each.to, max(largest_rise, rise), bets + 1
            short = short + rise if each.all_in and short + rise < largest_rise else 0
        acted.add(each.player)


def _is_plain_limit(decision: Decision, hand: Hand) -> bool:
    """A bet or raise adds exactly the street's bet, or completes the bring-in."""
    if decision.action not in ("bet", "raise"):
        return True
    stakes = hand.stakes
    unit = stakes.big_bet if GAMES[hand.game].streets[decision.street].big_bet else stakes.small_bet
    completes = stakes.bring_in and not (decision.street or decision.raises)
    rise = decision.to if completes else decision.amount - decision.to_call
    return rise == unit or (decision.all_in and rise < unit)
