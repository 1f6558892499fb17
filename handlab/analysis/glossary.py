"""What each stat, figure, filter and players' word means."""

from collections.abc import Iterator, Mapping
from typing import NamedTuple

from handlab.analysis.filters.names import FILTERS, GROUPS
from handlab.analysis.filters.outcomes import OUTCOMES
from handlab.analysis.filters.subject_filters import TYPES
from handlab.analysis.filters.values import squeezed, unknown
from handlab.analysis.stats.catalog import STATS
from handlab.analysis.views.player_types import FEWEST_FOR_A_TYPE
from handlab.games.holdings import HOLDINGS, STARTING_STRENGTHS, STRENGTHS, TEXTURES

_FIGURES = {
    "net": "All that came back from a hand, cash-outs included, less all that went in. Rake is"
    " already taken off.",
    "bb100": "The win rate: big blinds won in a hundred hands. At fixed limit without blinds, the"
    " small bet stands for the big blind.",
    "ev_net": "The all-in adjusted result. Where betting ends with cards to come and all hands are"
    " known, each pot is paid by equity instead of by the cards that fell.",
    "ev_bb100": "The win rate, from all-in adjusted results.",
    "showdown_net": "The result of the hands that the player took to a showdown: the blue line.",
    "non_showdown_net": "The result of the hands that the player did not take to a showdown: the"
    " red line.",
    "hit": "A chance at which the player did what a stat counts.",
    "chance": "A decision that the player really faced, at which what a stat counts was legal."
    " `_n` columns count them.",
    "interval": "The range of true values that fit the sample. One worked out this way holds the"
    " true value 95 times in 100.",
    "standard deviation": "How far the result of 100 hands tends to fall from the win rate.",
    "equity": "The share of a pot that a hand wins on average, over all the cards that can come.",
    "rake": "The room's cut of a pot. Weighted shares it by chips put in, dealt shares it evenly,"
    " and taken charges it to the winners.",
    "downswing": "A fall from the highest point of the winnings graph so far.",
    "session": "Hands at any number of tables with no break of over 30 minutes between them.",
    "roi": "Return on investment: prizes and bounties less the cost of entering, over that cost.",
    "itm": "In the money: the share of tournament entries that were paid.",
    "icm": "The Independent Chip Model, which turns tournament stacks into shares of the prizes.",
    "equilibrium": "Ranges from which no player gains by deviating alone; also called Nash.",
}
_CARDS = {
    "kicker": "A card beside a pair or better that decides between otherwise equal hands.",
    "outs": "The unseen cards that would turn a losing hand into the winner.",
    "suited": "Hole cards of one suit, written with an s: AKs.",
    "offsuit": "Hole cards of different suits, written with an o: AKo.",
    "premium hand": "One of the few best starting hands; in hold'em, about QQ+ and AK.",
    "range": "All the hands that a player could hold in a spot, written like QQ+,AKs.",
}
_PLAYS = {
    "limp": "To enter an unraised pot by calling the big blind.",
    "shove": "To go all-in before the flop as the first player in; also called a push.",
    "push/fold": "Short-stack play in which each player either folds or goes all-in.",
    "flat call": "To call a bet or raise where raising was the other choice.",
    "re-raise": "To raise a raise. Preflop the first is a 3-bet, and the next a 4-bet.",
    "c-bet": "A continuation bet: the last preflop raiser makes the first bet on the flop, and"
    " perhaps again on the turn and river.",
    "donk bet": "A bet into the last street's aggressor, before their turn comes.",
    "probe": "A bet from out of position, after the aggressor checked the last street behind.",
    "float": "To call a bet in position, and then bet when the bettor checks the next street.",
    "cap": "The last raise that a fixed-limit round allows; or, at a cap table, the most that one"
    " player can put into a hand.",
    "stand pat": "In a draw game, to keep every card.",
    "muck": "To throw a hand away at the showdown without showing it.",
    "showdown": "The end of a hand that two or more players stay in, where the cards decide.",
    "straddle": "A further blind, usually twice the big one, posted before the deal.",
    "walk": "Everyone folds to the big blind, who wins without a decision.",
    "bomb pot": "Everyone pays the same amount, and betting starts on the flop.",
    "line": "A player's actions through a hand. r/b/xc is raise preflop, bet the flop, and check"
    " and call the turn.",
}
_TABLES = {
    "hero": "The owner's own seat in a hand.",
    "owner": "The person whose files these are. A coach has one for each student.",
    "pool": "All opponents together, taken as one player.",
    "under the gun": "UTG: first to act preflop, with six or more players dealt in.",
    "position": "A seat by its place in the order of play. Back from the button come BTN, CO, HJ"
    " and LJ; with six or more players the first to act is UTG. SB and BB posted the blinds.",
    "in position": "Acting after every opponent, from the flop on.",
    "effective stack": "The smaller of the player's stack and the largest still in the hand.",
    "short stack": "A stack well under the usual: below about 40 big blinds at a cash table, or"
    " 15 in a tournament.",
    "heads-up": "With two players: at the table, or left in a pot.",
    "short-handed": "A table of six players or fewer.",
    "multiway": "A pot that three or more players take to the flop.",
    "loose": "Playing many hands. For types, that is a VPIP above 10 + 125 / players dealt in (31"
    " six-handed, 24 nine-handed), and a fifth more in Omaha. It is a rule of thumb.",
    "type": f"A label for a hold'em or Omaha opponent with {FEWEST_FOR_A_TYPE} preflop decisions"
    f" or more: {', '.join(TYPES)}. Each has an entry here, as has loose.",
}
_TOURNAMENTS = {
    "buy-in": "The price of entering a tournament, the room's fee included.",
    "re-buy": "Paying again for a new stack, early in a tournament that allows it.",
    "add-on": "Extra chips that anyone may buy once, usually as re-buys end.",
    "bounty": "A prize for knocking a player out.",
    "freeroll": "A tournament that costs nothing to enter.",
    "freeze-out": "A tournament with no re-buys or re-entries: to lose the stack is to be out.",
    "satellite": "A tournament whose prizes are entries to a bigger one.",
    "bubble": "The last unpaid place in a tournament, and the play until someone takes it. There"
    " is no filter for it, since hand histories do not say how many places are paid.",
    "final table": "The last table of a tournament that began with several.",
}
_SPELLINGS = {
    "bb/100": "bb100",
    "win rate": "bb100",
    "ev": "ev_net",
    "all-in adjusted": "ev_net",
    "red line": "non_showdown_net",
    "blue line": "showdown_net",
    "w$sd": "wsd",
    "f3b": "fold_to_three_bet",
    "continuation bet": "c-bet",
    "donk": "donk bet",
    "tag": "tight-aggressive",
    "lag": "loose-aggressive",
    "nit": "rock",
    "double up": "double through",
    **dict.fromkeys(("btn", "co", "hj", "lj", "sb", "bb", "button", "cutoff"), "position"),
    "utg": "under the gun",
}
TOPICS = ("stats", "words", "filters", "groups")


class Entry(NamedTuple):
    topic: str
    section: str
    name: str
    meaning: str
    # How to find the hands, where a filter does.
    flag: str = ""


def entries() -> Iterator[Entry]:
    for stat in STATS.values():
        flag = f"--hit {stat.id}, --missed {stat.id}"
        yield Entry("stats", stat.group, stat.id, f"{stat.label}. {stat.doc}", flag)
    outcomes = {word: " ".join((test.__doc__ or "").split()) for word, test in OUTCOMES.items()}
    sections: list[tuple[str, Mapping[str, str], str]] = [
        ("Figures", _FIGURES, ""),
        ("Cards", _CARDS, ""),
        ("Holdings", HOLDINGS, "--holding"),
        ("Strength", {**STRENGTHS, **STARTING_STRENGTHS}, "--strength"),
        ("Flops", TEXTURES, "--flop"),
        ("Plays", _PLAYS, ""),
        ("Outcomes", outcomes, "--outcome"),
        ("Players and tables", {**_TABLES, **TYPES}, ""),
        ("Tournaments", _TOURNAMENTS, ""),
    ]
    for section, words, flag in sections:
        for word, meaning in words.items():
            yield Entry(
                "words", section, word, meaning, flag and f"{flag} {word.replace(' ', '-')}"
            )
    for name, about in FILTERS.items():
        yield Entry("filters", about.section, name, about.help, about.flag)
    for name, group in GROUPS.items():
        meaning = group.help or "A row for each value."
        yield Entry("groups", "Groups", name, meaning, f"--by {name}")


def explain(word: str) -> list[Entry]:
    """A whole topic, or whatever goes by this name: "position" is a word and a filter."""
    every = list(entries())
    if word.lower() in TOPICS:
        return [entry for entry in every if entry.topic == word.lower()]
    spellings = {**_SPELLINGS, **{stat.label: stat.id for stat in STATS.values()}}
    meant = {squeezed(word)}
    meant |= {squeezed(name) for other, name in spellings.items() if squeezed(other) in meant}
    if found := [entry for entry in every if squeezed(entry.name) in meant]:
        return [entry for entry in found if entry.topic != "groups"] or found
    names = [*(entry.name for entry in every), *spellings, *TOPICS]
    raise unknown("stat or word", word, names, see="`handlab explain`")
