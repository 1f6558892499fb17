"""Every game that handlab plays."""

from dataclasses import replace
from difflib import get_close_matches

from handlab.games.game import Game, Street
from handlab.model.problem import HandlabError
from handlab.text.arguments import command

_FLOP = Street("flop", board=3)
_TURN_AND_RIVER = (Street("turn", board=1, big_bet=True), Street("river", board=1, big_bet=True))
_HI_LO = (
    " Half the pot goes to the best high hand and half to the best low of five different ranks,"
    " eight or under; with no low, high takes all."
)


def _flop_streets(down: int, before_flop: int = 0, on_flop: int = 0) -> tuple[Street, ...]:
    preflop = Street("preflop", down=down, discard=before_flop, opener="blinds")
    return (preflop, replace(_FLOP, discard=on_flop), *_TURN_AND_RIVER)


def _draw_streets(down: int, draws: int) -> tuple[Street, ...]:
    names = ("first draw", "second draw", "third draw") if draws > 1 else ("draw",)
    return (
        Street("predraw", down=down, opener="blinds"),
        *(Street(name, draw=True, big_bet=draws == 1 or i > 0) for i, name in enumerate(names)),
    )


def _hi_lo(game: Game) -> Game:
    return replace(
        game,
        id=f"{game.id}_hilo",
        name=f"{game.name} Hi-Lo",
        sides=("high", "eight_or_better"),
        open_pair_big_bet=False,
        rules=game.rules + _HI_LO,
    )


def _omaha(id: str, name: str, down: int, max_players: int) -> Game:
    return replace(
        HOLDEM,
        id=id,
        name=name,
        streets=_flop_streets(down),
        must_use=2,
        max_players=max_players,
        rules=f"{down} cards down and a board of five. A hand is exactly two of the player's"
        " cards and three of the board's.",
    )


HOLDEM = Game(
    "holdem",
    "Hold'em",
    "flop",
    _flop_streets(2),
    ("high",),
    22,
    "Two cards down and a board of five, dealt three, one and one. The best five of the seven win.",
)
SHORT_DECK = replace(
    HOLDEM,
    id="short_deck",
    name="Short Deck",
    sides=("short_deck",),
    ranks="6789TJQKA",
    max_players=14,
    rules="Hold'em with the 36 cards from six up, usually with antes and a button blind."
    " A-6-7-8-9 is a straight, and a flush beats a full house. A straight beats three of a kind"
    " unless the house says otherwise.",
)
OMAHA = _omaha("omaha", "Omaha", 4, 11)
OMAHA5 = _omaha("omaha5", "5-Card Omaha", 5, 9)
OMAHA6 = _omaha("omaha6", "6-Card Omaha", 6, 7)
COURCHEVEL = replace(
    OMAHA5,
    id="courchevel",
    name="Courchevel",
    streets=(replace(OMAHA5.streets[0], board=1), replace(_FLOP, board=2), *_TURN_AND_RIVER),
    rules=OMAHA5.rules + " The first flop card is turned before the first betting round.",
)
PINEAPPLE = replace(
    HOLDEM,
    id="pineapple",
    name="Pineapple",
    streets=_flop_streets(3, before_flop=1),
    max_players=14,
    rules="Hold'em with three cards down, one of which is thrown away before the flop.",
)
CRAZY_PINEAPPLE = replace(
    PINEAPPLE,
    id="crazy_pineapple",
    name="Crazy Pineapple",
    streets=_flop_streets(3, on_flop=1),
    rules="Hold'em with three cards down, one of which is thrown away between flop and turn.",
)
IRISH = replace(
    HOLDEM,
    id="irish",
    name="Irish",
    streets=_flop_streets(4, on_flop=2),
    max_players=11,
    rules="Hold'em with four cards down, two of which are thrown away between flop and turn.",
)

STUD = Game(
    "stud",
    "Seven-Card Stud",
    "stud",
    (
        Street("third street", down=2, up=1, opener="bring_in"),
        Street("fourth street", up=1, opener="showing"),
        Street("fifth street", up=1, opener="showing", big_bet=True),
        Street("sixth street", up=1, opener="showing", big_bet=True),
        Street("seventh street", down=1, opener="showing", big_bet=True),
    ),
    ("high",),
    8,
    "Two cards down and one up, three more up, and one down. The lowest card showing brings it"
    " in; after that the best hand showing opens. The best five of the seven win. If the deck"
    " runs short, the last card is shared.",
    open_pair_big_bet=True,
)
RAZZ = replace(
    STUD,
    id="razz",
    name="Razz",
    sides=("ace_five",),
    open_pair_big_bet=False,
    rules="Seven-card stud for low: aces are low, and straights and flushes do not count. The"
    " highest card showing brings it in; after that the lowest hand showing opens.",
)
FIVE_CARD_STUD = replace(
    STUD,
    id="five_card_stud",
    name="Five-Card Stud",
    streets=(
        Street("second street", down=1, up=1, opener="bring_in"),
        Street("third street", up=1, opener="showing"),
        Street("fourth street", up=1, opener="showing", big_bet=True),
        Street("fifth street", up=1, opener="showing", big_bet=True),
    ),
    max_players=10,
    open_pair_big_bet=False,
    rules="One card down and one up, then three more up. The lowest card showing brings it in;"
    " after that the best hand showing opens. The best hand wins.",
)

FIVE_CARD_DRAW = Game(
    "five_card_draw",
    "Five-Card Draw",
    "draw",
    _draw_streets(5, 1),
    ("high",),
    6,
    "Five cards down and one draw, with blinds or antes. The best hand wins.",
)
_DEUCE_SEVEN = "The lowest hand wins; aces are high, and straights and flushes count against it."
DEUCE_SEVEN_SINGLE_DRAW = replace(
    FIVE_CARD_DRAW,
    id="deuce_seven_single_draw",
    name="2-7 Single Draw",
    sides=("deuce_seven",),
    max_players=8,
    rules=f"Five cards down and one draw. {_DEUCE_SEVEN}",
)
DEUCE_SEVEN_TRIPLE_DRAW = replace(
    DEUCE_SEVEN_SINGLE_DRAW,
    id="deuce_seven_triple_draw",
    name="2-7 Triple Draw",
    streets=_draw_streets(5, 3),
    max_players=6,
    rules=f"Five cards down and three draws. {_DEUCE_SEVEN}",
)
ACE_FIVE_TRIPLE_DRAW = replace(
    DEUCE_SEVEN_TRIPLE_DRAW,
    id="ace_five_triple_draw",
    name="A-5 Triple Draw",
    sides=("ace_five",),
    rules="Five cards down and three draws. The lowest hand wins; aces are low, and straights"
    " and flushes do not count.",
)
BADUGI = Game(
    "badugi",
    "Badugi",
    "draw",
    _draw_streets(4, 3),
    ("badugi",),
    8,
    "Four cards down and three draws. The most cards of different ranks and suits win, then the"
    " lowest top card; aces are low.",
)

HIGH_CHICAGO = replace(
    STUD,
    id="high_chicago",
    name="High Chicago",
    sides=("high", "high_spade"),
    max_players=7,
    open_pair_big_bet=False,
    rules="Seven-card stud. Half the pot goes to the best hand and half to the highest spade"
    " face down at the showdown; with no such spade, the best hand takes all.",
)
LOW_HOLE_WILD = replace(
    HIGH_CHICAGO,
    id="low_hole_wild",
    name="Low Hole Card Wild",
    sides=("low_hole_wild",),
    rules="Seven-card stud in which the rank of a player's lowest down card (ace high) is wild"
    " for that player. Five of a kind beats a straight flush. A player may pay an agreed fee to"
    " take the last card face up.",
)
_ORDINALS = ("first", "second", "third", "fourth", "fifth")
UP_DOWN_RIVER = Game(
    "up_down_river",
    "Up the River, Down the River",
    "flop",
    (
        Street("deal", down=5, opener="blinds"),
        *(Street(f"{nth} card", board=1, big_bet=nth != "first") for nth in _ORDINALS),
        *(Street(f"{nth} kill", kill=1, big_bet=True) for nth in _ORDINALS),
    ),
    ("high",),
    8,
    "Five cards down. Five community cards are turned one at a time, then five kill cards, with"
    " betting after each. A kill card puts its rank out of play. The best five of what is left"
    " win; fewer than five make no straight or flush.",
)
_POINTS = (
    " Number cards count their number, faces a half and aces 1 or 11. The most points showing"
    " open each betting round; between rounds each player takes a card or passes, until all pass."
    " Three passes in a row freeze a hand. All then declare low, high or both, and the nearest to"
    " each target takes half the pot. Whoever declares both must win or tie both."
)
_HITS = Street("round", hits=True, opener="points")
FIVE_HALF_21_HALF = Game(
    "five_half_21_half",
    "5½-21½",
    "points",
    (Street("deal", down=1, up=1, opener="points"), _HITS),
    ("high_target", "low_target"),
    26,
    f"One card down and one up.{_POINTS} Only totals from 5½ to 21½ count, and over 21½ is bust.",
    targets=(11, 43),
    busts=True,
)
SEVEN_TWENTY_SEVEN = Game(
    "seven_twenty_seven",
    "7-27",
    "points",
    (Street("deal", down=2, up=1, opener="points"), _HITS),
    ("high_target", "low_target"),
    17,
    f"Two cards down and one up.{_POINTS} The targets are 7 and 27, and nobody busts. At equal"
    " distance, the total between the targets wins.",
    targets=(14, 54),
)
HOLDEM_BONUS = Game(
    "holdem_bonus",
    "Hold'em Bonus",
    "house",
    _flop_streets(2),
    ("high",),
    2,
    "One player against the house, which sits on the button. The player antes, then folds or"
    " bets twice the ante to see the flop, and may bet one ante before the turn and again before"
    " the river. A win pays every bet 1:1, but the ante only with a straight or better. A tie"
    " returns everything.",
)

GAMES: dict[str, Game] = {
    game.id: game
    for game in (
        HOLDEM,
        SHORT_DECK,
        OMAHA,
        OMAHA5,
        OMAHA6,
        COURCHEVEL,
        *map(_hi_lo, (OMAHA, OMAHA5, OMAHA6, COURCHEVEL)),
        PINEAPPLE,
        CRAZY_PINEAPPLE,
        IRISH,
        STUD,
        _hi_lo(STUD),
        RAZZ,
        FIVE_CARD_STUD,
        FIVE_CARD_DRAW,
        DEUCE_SEVEN_SINGLE_DRAW,
        DEUCE_SEVEN_TRIPLE_DRAW,
        ACE_FIVE_TRIPLE_DRAW,
        BADUGI,
        HIGH_CHICAGO,
        LOW_HOLE_WILD,
        UP_DOWN_RIVER,
        FIVE_HALF_21_HALF,
        SEVEN_TWENTY_SEVEN,
        HOLDEM_BONUS,
    )
}


def letters(text: str) -> str:
    """A name without its case, spaces and punctuation, in which players differ."""
    return "".join(filter(str.isalnum, text.lower()))


_NICKNAMES = {
    "holdem": ["Texas hold'em"],
    "short_deck": ["6+ hold'em", "short deck hold'em"],
    "omaha_hilo": ["Omaha 8", "Omaha 8 or better"],
    "omaha5": ["5-card Omaha"],
    "omaha6": ["6-card Omaha"],
    "omaha5_hilo": ["Big O"],
    "stud": ["7-card stud"],
    "stud_hilo": ["stud 8", "stud 8 or better", "7-card stud hi-lo"],
    "five_card_stud": ["5-card stud"],
    "five_card_draw": ["5-card draw"],
    "high_chicago": ["Chicago"],
    "low_hole_wild": ["low hole"],
    "up_down_river": ["up the river", "up and down the river"],
    "five_half_21_half": ["5.5-21.5", "5 1/2-21 1/2"],
}
# By the `letters` of each id, name and nickname.
GAMES_BY_NAME = {
    letters(name): game
    for game in GAMES.values()
    for name in (game.id, game.name, *_NICKNAMES.get(game.id, ()))
}
# Players' initials for a game at one limit, by their `letters`.
INITIALS = {
    **dict.fromkeys(("nlh", "nlhe"), ("holdem", "NL")),
    **dict.fromkeys(("lhe", "flhe"), ("holdem", "FL")),
    **dict.fromkeys(("plo", "plo4"), ("omaha", "PL")),
    "plo5": ("omaha5", "PL"),
    "plo6": ("omaha6", "PL"),
    "plo8": ("omaha_hilo", "PL"),
}


def find_game(name: str) -> Game:
    """The game that a user asks for. A mistyped name is refused, with the nearest id."""
    if letters(name) not in GAMES_BY_NAME:
        initials = INITIALS.get(letters(name))
        nearest = initials or get_close_matches(name.lower(), GAMES, n=1, cutoff=0.4)
        listed = command("games", "handlab.game_rules()")
        hint = f"did you mean {nearest[0]}?" if nearest else f"{listed} lists them"
        raise HandlabError(f"there is no game {name!r}; {hint}")
    return GAMES_BY_NAME[letters(name)]
