"""What kind of tournament one is, and what to call it where its room gives it no name."""

import re

from handlab.analysis.records import Record
from handlab.games.catalog import GAMES
from handlab.model.money import ONE, spell
from handlab.model.tournament import LARGEST_SPIN, TournamentFormat

# The seats at the largest table.
ONE_TABLE = 10

_SATELLITE = re.compile(
    r"(?i)satellite|\b(?:super ?|mega ?)?sat\b|qualif|\bstep \d|\bticket|\bfeeder\b|\d seats\b"
)
_SPIN = re.compile(
    r"(?i)\bspins?\b|expresso|twister|\bblast\b|\bjackpot (?:poker|sit)|& ?go hero|\bcub[e3]d\b"
)
_SIT_AND_GO = re.compile(
    r"(?i)\bsit\W{0,3}(?:&|n|and)\W{0,3}go\b|\bsng\b|heads.up|double.(?:up|or)"
)
_GUARANTEED = re.compile(r"(?i)\bgtd\b|guar")


def is_spin(row: Record) -> bool:
    """One short table, whose prize is drawn by lot."""
    entrants, pool, share = row["entrants"], row["prize_pool"], row["prize_part"]
    if (entrants or 0) > LARGEST_SPIN or row["format"] == "multi-table":
        return False
    if row["format"] == "spin" or _SPIN.search(row["name"] or ""):
        return True
    if (
        not (entrants and entrants > 2 and pool and share)
        or row["knockout"]
        or row["place"] is None
    ):
        return False
    # A drawn prize is a multiple of the whole price, where an ordinary pool is what was paid in.
    multiple = pool / row["buy_in"] if row["buy_in"] else 0.5
    return abs(pool - entrants * share) > 0.005 and abs(multiple - round(multiple)) < 1e-6


def format_of(row: Record) -> TournamentFormat | None:
    """The first that fits, from what the room states, the name, the field and then the hands."""
    name, entrants = row["name"] or "", row["entrants"]
    if row["buy_in"] == 0:
        return "freeroll"
    if row["format"] == "satellite" or _SATELLITE.search(name) or row["only_a_ticket"]:
        return "satellite"
    if is_spin(row):
        return "spin"
    if row["format"]:
        stated: TournamentFormat = row["format"]
        return stated
    if entrants:
        return "sit-and-go" if entrants <= ONE_TABLE else "multi-table"
    if max(row["place"] or 0, row["worst_place"] or 0) > ONE_TABLE:
        return "multi-table"
    if _SIT_AND_GO.search(name):
        return "sit-and-go"
    players_move = (row["tables"] or 0) > 1 or ((row["chip_totals"] or 0) > 1 and not row["rebuys"])
    return "multi-table" if players_move or _GUARANTEED.search(name) else None


def price_of(row: Record) -> str | None:
    return None if row["buy_in"] is None else spell(round(row["buy_in"] * ONE), row["currency"])


def described(row: Record) -> str:
    """Such as "$5.50 Hold'em 9-player", so that the same event has the same name."""
    game = GAMES[row["game"]].name if row["game"] in GAMES else None
    what = row["format"] or "tournament"
    if what == "sit-and-go" and row["entrants"]:
        what = f"{row['entrants']}-player"
    if row["knockout"]:
        what = "knockout" if what in ("multi-table", "tournament") else f"KO {what}"
    name = " ".join(filter(None, [price_of(row) if row["buy_in"] else None, game, what]))
    return name[0].upper() + name[1:]
