"""One tournament, hand by hand."""

from dataclasses import replace
from typing import NamedTuple

import pandas as pd

from handlab.analysis.filters.values import unknown
from handlab.analysis.query.chain import Query
from handlab.analysis.records import Record, records
from handlab.analysis.tournaments.career import career
from handlab.analysis.tournaments.hand_log import KEY
from handlab.analysis.tournaments.returns import accounted, tournaments
from handlab.analysis.views import results
from handlab.model.problem import HandlabError
from handlab.text.arguments import argument, command
from handlab.text.counts import count

_COLUMNS = (
    *("hand_key", "hand_id", "time", "stage", "players_left", "game", "bb", "position", "cards"),
    *("board", "stack", "net", "ev_net", "net_bb", "ev_net_bb", "all_in_equity"),
)


class Story(NamedTuple):
    # Its row of `returns.tournaments`.
    result: Record
    # The hero's hands that count, in the order of play.
    hands: pd.DataFrame
    notes: list[str]

    @property
    def all_ins(self) -> pd.DataFrame:
        return self.hands[self.hands["all_in"]]

    @property
    def ends_out(self) -> bool:
        """The last hand took the hero's last chip."""
        return bool((self.hands["stack_after_bb"].tail(1) == 0).any())


def find_story(query: Query, id: str | int | None = None) -> Story:
    """Among the chosen tournaments. Without an id, the latest that has hands."""
    table = tournaments(query)
    if id is None:
        named = [value for name, value in query.steps if name == "tournament"]
        if len(table) and not (named and table["tournament_id"].nunique() == 1):
            played = table[table["hands"] > 0]
            latest = (played if len(played) else table).sort_values("time", na_position="first")
            table = latest.tail(1)
    else:
        wanted = str(id).strip().removeprefix("#")
        ids, table = table["tournament_id"], table[table["tournament_id"] == wanted]
        if table.empty and len(ids):
            raise unknown("tournament", wanted, ids, see=command("tournaments", "lab.tournaments"))
    if table.empty:
        raise HandlabError("the chosen hands and summaries hold no tournament of yours")
    if len(table) > 1:
        whose = ", ".join(table["owner"] + " at " + table["site"])
        choose = f"{argument('owner')} or {argument('site')}"
        raise HandlabError(f"several tournaments have that id ({whose}); choose with {choose}")
    (row,) = records(table)
    return story(query, row)


def story(query: Query, row: Record) -> Story:
    """All of this tournament, whatever the query's filters on play."""
    own = zip(("owner", "site", "tournament"), ([row[name]] for name in KEY), strict=True)
    kept = [step for step in query.steps if step[0] == "rate"]
    whole = replace(query, steps=(*kept, *own))
    table = tournaments(whole)
    hands = results.columns(whole, (*_COLUMNS, "showdown", "all_in_pricing"))
    known = career(whole.scope()).hands
    hands = hands.take(known.index.get_indexer(pd.Index(hands["hand_key"])).argsort())
    hands.insert(0, "number", range(1, len(hands) + 1))
    hands["stack_bb"] = hands["stack"] / hands["bb"]
    hands["stack_after_bb"] = (hands["stack"] + hands["net"]) / hands["bb"]
    hands["luck_bb"] = hands["net_bb"] - hands["ev_net_bb"]
    hands["all_in"] = hands.pop("showdown") & hands.pop("all_in_pricing").notna()

    seats = results.table(whole, "seats")
    shown = seats[seats["showdown"] & ~seats["is_hero"]].dropna(subset="cards")
    against = shown.groupby("hand_key")["cards"].agg(" / ".join)
    hands["against"] = hands["hand_key"].map(against).where(hands["all_in"])
    notes = [*accounted(table)[1:], *_notes(hands, whole)]
    return Story(records(table)[0], hands.reset_index(drop=True), notes)


def _notes(hands: pd.DataFrame, query: Query) -> list[str]:
    notes = []
    if left_out := query.coverage().left_out.total():
        notes.append(f"Left out: {count(left_out, 'hand')} that cannot be counted.")
    if hands.empty:
        return [*notes, "The store has none of its hands."]
    after = (hands["stack"] + hands["net"]).shift()
    if jumps := int(((after > 0) & ((hands["stack"] - after).abs() > 0.005)).sum()):
        notes.append(
            f"The stack jumps {count(jumps, 'time')}: hands are missing, or chips were bought."
        )
    if unpriced := int((hands["all_in"] & hands["all_in_equity"].isna()).sum()):
        notes.append(
            f"No luck is measured in {count(unpriced, 'all-in')}, such as one on the last street."
        )
    return notes
