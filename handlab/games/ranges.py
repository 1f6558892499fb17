"""Two-card starting hands: the 169 classes, and ranges such as "QQ+,AKs"."""

import re
from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping, Sequence
from itertools import combinations, groupby, product

from handlab.model.cards import DECK, RANKS, SUITS, Card, Cards
from handlab.model.drawn import Drawn
from handlab.model.problem import HandlabError

Combo = tuple[Card, Card]


class Range(Drawn, dict[Combo, float]):
    """Each combination in the range, and how often it is there: above 0, up to 1."""

    def by_class(self) -> dict[str, float]:
        """How much of each class it holds, for the classes of which it holds any."""
        totals: dict[str, float] = defaultdict(float)
        for cards, weight in self.items():
            totals[hand_class(cards)] += weight
        return {name: total / len(class_combos(name)) for name, total in totals.items()}

    def without(self, cards: Collection[Card]) -> "Range":
        """What is left once these cards are out of the deck."""
        return Range(item for item in self.items() if set(item[0]).isdisjoint(cards))


_ORDER = {card: i for i, card in enumerate(DECK)}
_CLASS = re.compile(r"([2-9TJQKA])([2-9TJQKA])([SO]?)")
_CARD = re.compile(r"[2-9TJQKA][CDHS]")
_SUIT_SYMBOLS = str.maketrans("♣♦♥♠", "CDHS")
_EXAMPLES = "write it like QQ+, AKs, A5s-A2s, AsKd or AJo:0.5"


def _name(first: int, second: int, suited: str) -> str:
    high, low = RANKS[max(first, second)], RANKS[min(first, second)]
    return high + low + ("" if first == second else suited)


# As players lay it out: aces first, pairs on the diagonal and suited hands above it.
GRID: tuple[tuple[str, ...], ...] = tuple(
    tuple(_name(row, column, "s" if row > column else "o") for column in reversed(range(13)))
    for row in reversed(range(13))
)
CLASSES: tuple[str, ...] = tuple(name for row in GRID for name in row)


def combo(first: Card, second: Card) -> Combo:
    """The two cards as a range holds them: the higher first, and spades before clubs."""
    return (first, second) if _ORDER[first] > _ORDER[second] else (second, first)


def hand_class(cards: Sequence[Card]) -> str:
    """Of two known cards: "AKs", "T9o", "77"."""
    high, low = combo(*cards)
    if high[0] == low[0]:
        return high[0] * 2
    return high[0] + low[0] + ("s" if high[1] == low[1] else "o")


def class_combos(name: str) -> list[Combo]:
    """The 6 pairs, 4 suited or 12 offsuit hands of a class; all 16 for a bare "AK"."""
    high, low, suited = name[0], name[1], name[2:]
    suits = combinations(SUITS, 2) if high == low else product(SUITS, SUITS)
    return [
        combo(high + first, low + second)
        for first, second in suits
        if not suited or (first == second) == (suited == "s")
    ]


def parse_cards(cards: str | Sequence[Card]) -> Cards:
    """Read "AsKd", "as kd", "10♥, 9♥" or a list of cards."""
    text = cards if isinstance(cards, str) else " ".join(cards)
    packed = re.sub(r"[\s,\[\]]", "", _tidy(text))
    found = _CARD.findall(packed)
    if "".join(found) != packed:
        raise HandlabError(f"{text!r} is not a list of cards; write it like AsKd or 'Th 9h 2c'")
    return tuple(card.capitalize() for card in found)


def parse_range(text: str) -> Range:
    """Read parts with commas or spaces between them. A later weight replaces an earlier one.

    "QQ+" and "ATs+" run upwards, "99-66", "A5s-A2s" and "T9s-65s" between their ends, "AsKd" is
    one combination, "any" is all of them, and "AJo:0.5" is there half of the time.
    """
    weights: dict[Combo, float] = {}
    for part in re.sub(r"\s*([-:])\s*", r"\1", text).replace(",", " ").split():
        hands, colon, weight = part.partition(":")
        combos = _combos(_tidy(hands))
        if not combos:
            raise HandlabError(f"{part!r} is not a hand or range; {_EXAMPLES}")
        weights.update(dict.fromkeys(combos, _weight(weight, part) if colon else 1.0))
    hands_in = Range((cards, weight) for cards, weight in weights.items() if weight)
    if not hands_in:
        raise HandlabError(f"the range {text!r} holds no hands; {_EXAMPLES}")
    return hands_in


def spell_range(shares: Mapping[str, float]) -> str:
    """As `parse_range` reads it, from how much of each class it holds. Empty for no hands."""
    if all(round(shares.get(name, 0), 2) == 1 for name in CLASSES):
        return "any"
    rows = [[rank * 2 for rank in reversed(RANKS)]]
    for suited in "so":
        rows += [
            [_name(high, low, suited) for low in reversed(range(high))]
            for high in reversed(range(1, 13))
        ]
    return ", ".join(part for row in rows for part in _runs(row, shares))


def _runs(row: Sequence[str], shares: Mapping[str, float]) -> Iterator[str]:
    """Of classes from the best down."""
    for share, run in groupby(row, lambda name: round(shares.get(name, 0), 2)):
        first, *rest = run
        if share:
            span = f"{rest[-1]}+" if rest and first == row[0] else "-".join([first, *rest[-1:]])
            yield span if share == 1 else f"{span}:{share:g}"


def _tidy(text: str) -> str:
    return text.upper().replace("10", "T").translate(_SUIT_SYMBOLS)


def _weight(text: str, part: str) -> float:
    if not re.fullmatch(r"[0-9]*\.?[0-9]+", text) or float(text) > 1:
        raise HandlabError(f"the weight in {part!r} must be a number from 0 to 1")
    return float(text)


def _combos(text: str) -> list[Combo]:
    """Empty if the text is not understood."""
    if text in ("ANY", "RANDOM"):
        return [cards for name in CLASSES for cards in class_combos(name)]
    if _CARD.fullmatch(text[:2]) and _CARD.fullmatch(text[2:]) and text[:2] != text[2:]:
        return [combo(*parse_cards(text))]
    return [cards for name in _classes(text) for cards in class_combos(name)]


def _classes(text: str) -> list[str]:
    if "-" in text:
        first, last = map(_read_class, text.split("-", 1))
    else:
        first = last = _read_class(text.removesuffix("+"))
        if first and text.endswith("+"):
            high, low, suited = first
            last = (12, 12, "") if high == low else (high, high - 1, suited)
    if not first or not last:
        return []

    (high, low, suited), (top_high, top_low, top_suited) = sorted((first, last))
    steps = range(top_low - low + 1)
    if suited != top_suited:
        return []
    if top_high - high == top_low - low:
        return [_name(high + step, low + step, suited) for step in steps]
    if high == top_high != top_low:
        return [_name(high, low + step, suited) for step in steps]
    return []


def _read_class(text: str) -> tuple[int, int, str] | None:
    match = _CLASS.fullmatch(text)
    if not match or (match[1] == match[2] and match[3]):
        return None
    low, high = sorted((RANKS.index(match[1]), RANKS.index(match[2])))
    return high, low, match[3].lower()
