"""From a finished table to each player's result."""

from handlab.model.cards import UNKNOWN
from handlab.model.money import Money, spell
from handlab.model.problem import Fault
from handlab.rules.bonus import bonus_pot
from handlab.rules.claims import Ledger, SettledPot
from handlab.rules.outcome import Outcome, Player, Pot
from handlab.rules.pots import build_pots, spread_fees
from handlab.rules.showdown import WHOLE, Showdown, payouts, shares
from handlab.rules.table import Table


def settle(table: Table) -> Outcome:
    """Build the pots and find their winners, and only then compare with what the room says."""
    hand, players = table.hand, table.players
    outcome = Outcome(
        hand,
        "verified",
        players=players,
        decisions=table.betting.decisions,
        boards=table.dealing.whole_boards(),
        kill_cards=table.dealing.kill_cards,
        last_street=table.index,
        bomb_pot=table.posts.bomb,
        house_money=table.house_money,
    )
    results = _results(table, outcome)
    if table.exchanges.busted:
        _keep_side_pots(table, results)
    outcome.pots = [result.pot for result in results]
    outcome.pot = sum([pot.amount for pot in outcome.pots])
    ledger = Ledger(hand, table.money_events)
    unsettled: set[Player] = set()
    if hand.claims.awards:
        ledger.check(outcome, results)
        spread_fees(outcome.pots, outcome.rake + outcome.fees, hand.chip)
        _note_what_was_derived(outcome, results)
    else:
        unsettled = _pay(outcome, results)
    for player, amount in ledger.cash_outs.items():
        player.cashout = amount - player.won
    for player, event in table.money_events:
        if event.kind == "insurance":
            player.cashout += event.amount or 0
    for player in players:
        if player not in unsettled:
            player.net = player.won + player.cashout - player.live - player.ante - player.dead
    _check_summary(table, outcome)
    if table.posts.blind_missing:
        outcome.derived.append("missing blind")
    return outcome


def _results(table: Table, outcome: Outcome) -> list[SettledPot]:
    players = table.players
    live = [player for player in players if not player.folded]
    if len(live) == 1 and table.game.family != "house":
        return [SettledPot(Pot(table.betting.pot, live, 0, {live[0]: WHOLE}), [[live]], [])]
    for player in live:
        player.showdown = len(live) > 1
    if table.game.family == "house":
        pot = bonus_pot(players, outcome.boards[0], table.hand.events)
        results = [
            SettledPot(pot, [[list(pot.shares)]], []) if pot.shares else SettledPot(pot, None, live)
        ]
    else:
        showdown = Showdown(table, outcome.boards)
        results = [_decide(showdown, pot) for pot in build_pots(players, table.betting.pot)]
    if hidden := [player for result in results for player in result.candidates]:
        names = {player.name: None for player in hidden if UNKNOWN in player.down + player.up}
        what = f"the cards of {', '.join(names)} are" if names else "the board is"
        last_line = table.hand.events[-1].line if table.hand.events else table.hand.line
        outcome.verdict = "unverified"
        outcome.fault = Fault("unverified", f"{what} not shown in full", last_line)
    return results


def _keep_side_pots(table: Table, results: list[SettledPot]) -> None:
    """The last player left in a side pot has won it, even if they then bust in the main pot."""

    def up_to(level: Money) -> Money:
        return sum(min(player.ante + player.live, level) for player in table.players)

    top = results[-1].pot
    level = max(player.ante + player.live for player in top.contenders)
    for player in reversed(table.exchanges.busted):
        if (reach := player.ante + player.live) > level:
            pot = Pot(up_to(reach) - up_to(level), [player], 0, {player: WHOLE})
            results.append(SettledPot(pot, [[[player]]], []))
            top.amount -= pot.amount
            level = reach


def _decide(showdown: Showdown, pot: Pot) -> SettledPot:
    tabled = showdown.tabled(pot)
    known = [player for player in tabled if showdown.is_known(player) and showdown.board_is_known()]
    if len(tabled) in (1, len(known)):
        split = showdown.split(tabled)
        pot.shares = shares(split)
        return SettledPot(pot, split, [])
    # A hand that loses to another known hand has lost, whatever the hidden ones are. With
    # declarations even that may not hold, as a hidden hand can knock out one that went both ways.
    best = shares(showdown.split(known)) if known and not showdown.game.targets else known
    return SettledPot(
        pot, None, [player for player in tabled if player in best or player not in known]
    )


def _pay(outcome: Outcome, results: list[SettledPot]) -> set[Player]:
    """Pay the pots of a hand that names no winners. Returns those whose result is unknown."""
    claims, chip = outcome.hand.claims, outcome.hand.chip
    outcome.rake, outcome.fees = claims.rake or 0, claims.fees
    if claims.pot not in (None, outcome.pot) or outcome.rake + outcome.fees > outcome.pot:
        ours = spell(outcome.pot, outcome.hand.currency)
        raise Fault("mismatch", f"the pot or rake does not fit a pot of {ours}", claims.line)
    spread_fees(outcome.pots, outcome.rake + outcome.fees, chip)
    for player, amount in _our_payouts(results, chip).items():
        player.won = amount
    outcome.derived.append("awards")
    return {player for result in results for player in result.candidates}


def _our_payouts(results: list[SettledPot], chip: Money) -> dict[Player, Money]:
    paid: dict[Player, Money] = {}
    for result in results:
        if result.split:
            for player, amount in payouts(result.split, result.pot.amount - result.pot.fees, chip):
                paid[player] = paid.get(player, 0) + amount
    return paid


def _note_what_was_derived(outcome: Outcome, results: list[SettledPot]) -> None:
    if outcome.hand.claims.rake is None and outcome.hand.kind != "tournament":
        outcome.derived.append("rake")
    # With several pots, a difference may as well come from which of them paid the rake.
    if len(results[0].pot.shares) > 1 and (len(results) == 1 or not outcome.rake + outcome.fees):
        ours = _our_payouts(results, outcome.hand.chip)
        if outcome.verdict == "verified" and any(p.won != amount for p, amount in ours.items()):
            outcome.derived.append("odd chip")


def _check_summary(table: Table, outcome: Outcome) -> None:
    hand, claims = outcome.hand, outcome.hand.claims
    for number, printed in enumerate(claims.boards):
        ours = outcome.boards[number] if number < len(outcome.boards) else []
        # A further run may be summed up by its own cards alone.
        if sorted(printed) != sorted(ours[-len(printed) :] if number else ours):
            message = f"the summary has the board {' '.join(printed)}; the cards dealt were"
            raise Fault("mismatch", f"{message} {' '.join(ours) or 'none'}", claims.line)
    for name, printed_stack in claims.stacks.items():
        player = table.by_name.get(name)
        if player and player.seat.stack is not None and player.net is not None:
            extras = [
                e.amount or 0
                for p, e in table.money_events
                if p is player and e.kind == "promotion"
            ]
            stack = player.seat.stack + player.net + sum(extras)
            if stack != printed_stack:
                theirs, mine = spell(printed_stack, hand.currency), spell(stack, hand.currency)
                message = f"{name} ends with {theirs}; the actions leave {mine}"
                raise Fault("mismatch", message, claims.line)
