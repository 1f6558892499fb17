"""Which hands are of home games, and which game each belongs to."""

from collections import Counter
from dataclasses import replace
from pathlib import PureWindowsPath
from typing import TYPE_CHECKING

import pandas as pd
import pyarrow.compute as pc

from handlab.analysis.filters.values import as_date, unknown
from handlab.analysis.query import frames
from handlab.analysis.query.frames import Column
from handlab.analysis.query.scan import Rows
from handlab.formats.interchange.venues import SIMULATED, is_room, site_of
from handlab.model.problem import HandlabError
from handlab.store.snapshot import Snapshot
from handlab.text.arguments import command

if TYPE_CHECKING:
    from handlab.analysis.query.scope import Scope

POKERNOW = "pokernow"
GAME_ID = r"pgl[\w-]+|[\w-]{25}"
# Where nothing else tells two nights apart, a pause of this length does.
_BETWEEN_NIGHTS = pd.Timedelta(hours=8)
_SHORTEST_PREFIX = 5
_COLUMNS = ("hand_key", "owner", "site", "table", "tournament_id", "file", "line", "time", "date")


def home_sites(scope: "Scope") -> frozenset[str]:
    """PokerNow, and the places that typed hands name, unless those are online rooms."""
    sites = {site for part in scope.snapshot.parts for site in part.sites}
    typed: set[str] = set()
    for part in scope.snapshot.parts:
        if any(not is_room(site) and site != SIMULATED for site in part.sites):
            found = part.read("record", ["site"], pc.field("format") == "handlab")["site"]
            typed.update(found.unique().to_pylist())
    online = {site for site in typed if is_room(site_of(site)) and site_of(site) != POKERNOW}
    places = typed - online - {SIMULATED}
    return frozenset(places | (sites & {POKERNOW}))


def home_parts(scope: "Scope") -> Snapshot:
    sites = scope.once(home_sites)
    parts = (part for part in scope.snapshot.parts if sites.intersection(part.sites))
    return replace(scope.snapshot, parts=tuple(parts))


def home_hands(scope: "Scope") -> pd.DataFrame:
    """Every hand of a home game, whatever the filters, in order of play.

    `home_game` is the game's name, and `night` the day on which it began.
    """
    pieces = [pd.DataFrame(columns=_COLUMNS).astype({"time": "datetime64[us, UTC]"})]
    for scan in scope.scans(home_parts(scope)):
        hands = scan.hands()
        pieces.append(hands.keep(hands["site"].isin(scope.once(home_sites))).frame(_COLUMNS))
    found = frames.joined(pieces).sort_values(["owner", "file", "line"])
    # People often date only the first hand of a file, or name the table only there.
    typed = found[found["site"] != POKERNOW]
    for name in ("time", "date", "table"):
        found[name] = found[name].fillna(typed.groupby(["owner", "file"])[name].ffill())
    found = found.sort_values("time", kind="stable", ignore_index=True)
    return _with_games(found).set_index("hand_key")


def _with_games(hands: pd.DataFrame) -> pd.DataFrame:
    file = hands["file"].map(lambda path: PureWindowsPath(path).stem, na_action="ignore")
    online = hands["site"] == POKERNOW
    has_id = online & hands["table"].astype("str").str.fullmatch(GAME_ID, na=False)
    # A log that was renamed has lost its game's id, and an undated hand has only its file.
    by_file = (online & ~has_id) | (hands["table"].isna() & hands["time"].isna())
    place = hands["table"].astype(object).mask(by_file, file)
    place = place.mask(~online & hands["tournament_id"].notna(), hands["tournament_id"]).fillna("")
    pause = hands["time"].groupby([hands["site"], place]).diff() > _BETWEEN_NIGHTS
    number = (pause & ~has_id).groupby([hands["site"], place]).cumsum()
    game = hands.groupby([hands["site"], place, number], sort=False).ngroup()
    night = hands["date"].groupby(game).transform("first")

    names, taken = {}, Counter[str]()
    for row in game.drop_duplicates().index:
        day = "" if has_id[row] or pd.isna(night[row]) else night[row]
        name = f"{day} {place[row]}".strip() or str(hands["site"][row])
        taken[name] += 1
        names[game[row]] = name if taken[name] == 1 else f"{name} ({taken[name]})"
    return hands.assign(home_game=game.map(names), night=night, place=place)


def of_game(hands: Rows, column: str) -> Column:
    """`home_game` or `night` for these hands. Missing outside home games."""
    at_home = frames.mask(hands["site"].isin(hands.scope.once(home_sites)))
    values = pd.Series([None] * len(hands), dtype=object)
    if at_home.any():
        keys = frames.plain(hands.keep(at_home)["hand_key"])
        values[at_home] = hands.scope.once(home_hands)[column].reindex(keys).to_numpy()
    return values.astype("category")


def games_called(scope: "Scope", text: str) -> list[str]:
    """By name or its beginning, by the day on which they began, by their table, or "last"."""
    games = scope.once(home_hands).drop_duplicates("home_game")
    names: list[str] = games["home_game"].tolist()
    if text in names:
        return [text]
    if text.lower() == "last" and names:
        dated = games.dropna(subset="time")["home_game"].tolist()
        return (dated or names)[-1:]
    if that_day := games["home_game"][games["night"] == as_date(text, scope.zone)].tolist():
        return that_day
    begun = [name for name in names if len(text) >= _SHORTEST_PREFIX and name.startswith(text)]
    if len(begun) == 1:
        return begun
    if at_that_table := games["home_game"][games["place"] == text].tolist():
        return at_that_table
    if not names:
        raise HandlabError("the store has no home games, which are PokerNow's and typed hands")
    days = games["night"].fillna(games["home_game"])
    raise unknown("home game", text, begun or days, see=command("nights"))
