"""Cutting the chips in the middle into a main pot and side pots."""

from handlab.model.money import Money
from handlab.rules.outcome import Player, Pot


def build_pots(players: list[Player], total: Money) -> list[Pot]:
    """The main pot first. Dead money is in the main pot, and folded money stays where it fell."""
    live = [player for player in players if not player.folded]
    # Someone all-in on the ante reaches only that far into the antes, and not into the bets.
    most_ante = max([player.ante for player in players])
    reach = {
        player: (player.ante if player.all_in and not player.live else most_ante, player.live)
        for player in live
    }
    levels = sorted(set(reach.values()))
    if len(levels) == 1:
        return [Pot(total, live)]
    pots = []
    dead = total - sum(player.ante + player.live for player in players)
    taken = 0
    for level in levels:
        ante, bet = level
        upto = dead + sum(min(player.ante, ante) + min(player.live, bet) for player in players)
        if level == levels[-1]:
            upto = total
        if upto > taken:
            pots.append(Pot(upto - taken, [player for player in live if reach[player] >= level]))
        taken = upto
    return pots


def spread_fees(pots: list[Pot], fees: Money, chip: Money) -> None:
    """Charge each pot in proportion to its size, in whole chips; the main pot takes the rest."""
    main = pots[0]
    main.fees = fees
    for pot in pots[1:]:
        pot.fees = fees * pot.amount // sum(each.amount for each in pots) // chip * chip
        main.fees -= pot.fees
