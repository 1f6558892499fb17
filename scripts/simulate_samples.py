"""Deals the simulated hands in sample_histories/ again: `python scripts/simulate_samples.py`."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import islice
from pathlib import Path

from handlab.formats.notation.writer import write
from handlab.games.catalog import GAMES
from handlab.model.money import money
from handlab.rules.outcome import Outcome
from handlab.simulation.dealer import seen_by
from handlab.simulation.demo import demo_hands
from handlab.simulation.room import FIRST_EVENING, Room
from handlab.simulation.session import HERO, usual_limit, usual_terms
from handlab.simulation.styles import REGULAR, Style

SAMPLES = Path(__file__).parent.parent / "sample_histories"

STUDENTS = {
    # Limps and calls, and seldom raises.
    "Mia": replace(
        REGULAR, open_raise=0.13, limp=0.2, position_sense=0.3, three_bet=0.03, cold_call=0.24,
        defend=0.45, fold_to_three_bet=0.3, fold_to_bet=0.3, call_down=0.65, aggression=0.4,
    ),
    # Too tight: gives up the blinds, and folds to re-raises and to bets.
    "Ben": replace(
        REGULAR, open_raise=0.17, position_sense=0.3, three_bet=0.035, cold_call=0.05, defend=0.1,
        fold_to_three_bet=0.85, four_bet=0.07, cbet=0.4, fold_to_bet=0.58,
    ),
    # Too wild: opens and re-raises too much, and bets nearly every flop.
    "Noor": replace(
        REGULAR, open_raise=0.42, position_sense=0.5, three_bet=0.17, cbet=0.93, barrel=0.3,
        bluff=0.35,
    ),
}  # fmt: skip
# The students play for euros, so that a report on all the samples keeps them apart from the rest.
STUDENT_GAME = "no-limit holdem €0.05/€0.10"
# The samples of these games are invented hands with comments, and are not dealt here.
TYPED = (
    "holdem", "high_chicago", "low_hole_wild", "up_down_river", "five_half_21_half",
    "seven_twenty_seven", "holdem_bonus",
)  # fmt: skip

Filed = Iterator[tuple[str, Outcome]]


def cash() -> Filed:
    """More hands than the students have together, so that a report on all leads with these."""
    for outcome in demo_hands(sessions=24):
        yield f"simulated/cash/{outcome.hand.time:%Y-%m-%d}.txt", outcome


def students() -> Filed:
    """Each plays four evenings alone, and all share a table on two more. Then Ben plays on."""
    for seed, (name, style) in enumerate(STUDENTS.items(), 11):
        yield from evenings(Room(seed), 4, 190, {name: style})
    yield from evenings(Room(10, start=FIRST_EVENING.replace(day=24)), 2, 100, STUDENTS)
    mended = replace(STUDENTS["Ben"], open_raise=0.28, position_sense=1, defend=0.34)
    yield from evenings(
        Room(14, start=FIRST_EVENING.replace(month=2, day=2)), 4, 190, {"Ben": mended}
    )


def evenings(room: Room, count: int, hands: int, styles: dict[str, Style]) -> Filed:
    for _ in range(count):
        day = f"{room.time:%Y-%m-%d}"
        for outcome in room.cash_session(STUDENT_GAME, hands, styles):
            for name in styles:
                yield f"simulated/students/{name.lower()}/{day}.txt", seen_by(outcome, name)
        room.next_evening()


def sit_and_gos() -> Filed:
    room = Room(20, start=FIRST_EVENING.replace(month=2, day=9))
    for _ in range(4):
        file = f"simulated/tournaments/{room.time:%Y-%m-%d}.txt"
        for _ in range(4):
            for outcome in room.sit_and_go(HERO, REGULAR, money("5"), money("0.50")):
                yield file, outcome
        room.next_evening()


def games() -> Filed:
    """Two of the hero's showdowns in each game, for chips of no stated currency."""
    for seed, game in enumerate(GAMES.values(), 101):
        if game.id not in TYPED:
            terms = usual_terms(game, usual_limit(game)).replace("$", "")
            hands = Room(seed).cash_session(terms, 1000, {HERO: REGULAR}, players=4)
            shown = (o for o in hands if any(p.showdown and p.name == HERO for p in o.players))
            for outcome in islice(shown, 2):
                yield f"games/{game.id}.txt", outcome


def save(filed: Iterable[tuple[str, Outcome]]) -> None:
    files = defaultdict(list)
    for name, outcome in filed:
        files[SAMPLES / name].append(write(outcome))
    for path, hands in files.items():
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text("\n".join(hands), encoding="utf-8", newline="\n")


if __name__ == "__main__":
    for old in (SAMPLES / "simulated").rglob("20??-??-??.txt"):
        old.unlink()
    for hands in (cash(), students(), sit_and_gos(), games()):
        save(hands)
