"""How a simulated player plays, as frequencies that can be turned up or down one by one."""

from dataclasses import dataclass, replace


@dataclass(frozen=True, slots=True)
class Style:
    """Each is a share from 0 to 1, and the hands that fill it are mostly the strongest.

    The defaults are those of a sound regular at six-handed no-limit hold'em.
    """

    # Of all hands, when first in: raised from the cutoff, and limped beside those.
    open_raise: float = 0.27
    limp: float = 0.0
    # 1 opens half as often under the gun as in the cutoff; 0 opens alike from every seat.
    position_sense: float = 1.0
    # Of all hands, against one raise: re-raised, called with no blind in, called in the big blind.
    three_bet: float = 0.08
    cold_call: float = 0.07
    defend: float = 0.3
    # Of the hands that they opened.
    fold_to_three_bet: float = 0.52
    four_bet: float = 0.1
    # As the last raiser: bets the second round, and bets again later.
    cbet: float = 0.62
    barrel: float = 0.48
    # Folds to the first bet after the flop. Later bets are called with fewer hands still.
    fold_to_bet: float = 0.46
    # Of the hands that called one bet, those that call the next.
    call_down: float = 0.52
    # Bets or raises a strong hand; bets a weak one when nobody else has.
    aggression: float = 0.7
    bluff: float = 0.18


REGULAR = Style()
LOOSE_AGGRESSIVE = replace(
    REGULAR,
    open_raise=0.36, three_bet=0.12, cold_call=0.1, defend=0.38, fold_to_three_bet=0.46,
    cbet=0.72, barrel=0.58, fold_to_bet=0.4, aggression=0.8, bluff=0.32,
)  # fmt: skip
ROCK = replace(
    REGULAR,
    open_raise=0.13, limp=0.03, position_sense=0.6, three_bet=0.03, cold_call=0.06, defend=0.14,
    cbet=0.5, barrel=0.42, fold_to_bet=0.56, call_down=0.45, aggression=0.5, bluff=0.06,
)  # fmt: skip
CALLING_STATION = replace(
    REGULAR,
    open_raise=0.07, limp=0.42, position_sense=0.1, three_bet=0.025, cold_call=0.38, defend=0.58,
    fold_to_three_bet=0.15, cbet=0.42, barrel=0.38, fold_to_bet=0.32, call_down=0.62,
    aggression=0.35, bluff=0.08,
)  # fmt: skip
CASUAL = replace(
    REGULAR,
    open_raise=0.16, limp=0.18, position_sense=0.4, three_bet=0.04, cold_call=0.23, defend=0.42,
    fold_to_three_bet=0.32, cbet=0.55, barrel=0.42, fold_to_bet=0.47, call_down=0.55,
    aggression=0.5, bluff=0.16,
)  # fmt: skip
MANIAC = replace(
    REGULAR,
    open_raise=0.52, limp=0.1, position_sense=0.3, three_bet=0.2, cold_call=0.27, defend=0.45,
    fold_to_three_bet=0.25, four_bet=0.18, cbet=0.85, barrel=0.72, fold_to_bet=0.34,
    call_down=0.6, aggression=0.9, bluff=0.5,
)  # fmt: skip

# The company that the hero keeps. Names are invented, and each always has the same style.
OPPONENTS = {
    "Alma": REGULAR, "Basil": CASUAL, "Cleo": ROCK, "Dov": CALLING_STATION,
    "Edda": LOOSE_AGGRESSIVE, "Fitz": CASUAL, "Gus": MANIAC, "Hana": REGULAR,
    "Ivo": CALLING_STATION, "Juno": ROCK, "Kit": REGULAR, "Lars": CASUAL,
    "Mo": LOOSE_AGGRESSIVE, "Nell": REGULAR, "Otto": CALLING_STATION, "Pia": CASUAL,
    "Quin": ROCK, "Rex": MANIAC, "Suki": REGULAR, "Tam": CASUAL, "Uma": REGULAR,
    "Vic": CALLING_STATION, "Wren": ROCK, "Xavi": CASUAL, "Yara": LOOSE_AGGRESSIVE,
    "Zed": REGULAR,
}  # fmt: skip
