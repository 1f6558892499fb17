"""Is it rigged? The subject's cards and all-in luck at each room, against a perfect shuffle."""

from collections.abc import Iterator

import numpy as np
import pandas as pd

from handlab.analysis.fairness import deal_tests
from handlab.analysis.fairness.deal_tests import Finding, card_sets
from handlab.analysis.filters.names import BLIND_FILTERS, flags
from handlab.analysis.query.chain import Query
from handlab.analysis.views import results
from handlab.games.catalog import GAMES
from handlab.model.cards import RANKS
from handlab.model.problem import HandlabError
from handlab.text.counts import count

# The chance that a fair deal is called unusual by any test at all.
LEVEL = 0.05
AS_EXPECTED, UNUSUAL, TOO_FEW = "as expected", "unusual", "too few"

COLUMNS = (
    *("owner", "site", "table", "game", "starting_cards", "cards", "board"),
    *("all_in_equity", "share"),
)
# Cards that are seen only at a showdown are the good ones, so nearly all must be known.
_FEWEST_KNOWN = 0.99


def fairness(query: Query) -> pd.DataFrame:
    for name, value in query.steps:
        if name not in (*BLIND_FILTERS, "rate") and (name, value) != ("pool", False):
            raise HandlabError(
                f"fairness cannot be tested with {' '.join(flags(name, value))[:80]}: choosing"
                " hands by their cards, or by how they went, makes a fair deal look crooked"
            )
    table = judge(results.columns(query, COLUMNS))
    return query.noted(table, *table.attrs["notes"])


def judge(deals: pd.DataFrame) -> pd.DataFrame:
    """Test hands that have `COLUMNS` and are in time order. The conclusion is the last note."""
    dealt = card_sets(deals["starting_cards"])
    due = deals["game"].map({game.id: game.hole_cards for game in GAMES.values()})
    deals = deals.assign(dealt=dealt, known=np.bitwise_count(dealt) == due.to_numpy())
    always = deals.groupby(["owner", "site", "game"], observed=True)["known"].transform("mean")
    deals["known"] &= always >= _FEWEST_KNOWN

    rows = [
        (owner, site, *finding)
        for (owner, site), played in deals.groupby(["owner", "site"], observed=True)
        for finding in _findings(played)
    ]
    table = pd.DataFrame(rows, columns=["owner", "site", *Finding._fields])
    table = table.astype({"hands": int, "observed": float, "expected": float, "p_value": float})
    made = table["p_value"].notna()
    table["p_corrected"] = np.nan
    table.loc[made, "p_corrected"] = deal_tests.holm(table["p_value"][made].to_numpy())
    table["finding"] = np.select(
        [~made, table["p_corrected"] <= LEVEL], [TOO_FEW, UNUSUAL], AS_EXPECTED
    )

    hidden = int((~deals["known"]).sum())
    left_out = f"Hole cards are not tested in {hidden:,} hands, where they are not always shown."
    table.attrs["notes"] = [*([left_out] if hidden else []), _conclusion(table)]
    return table if deals["owner"].nunique() > 1 else table.drop(columns="owner")


def _findings(played: pd.DataFrame) -> Iterator[Finding]:
    decks = played["game"].map({game.id: game.ranks for game in GAMES.values()})
    for ranks in sorted(decks.unique()):
        for finding in _card_findings(played[decks == ranks], ranks):
            yield finding if ranks == RANKS else finding._replace(test=f"short deck {finding.test}")
    priced = played.dropna(subset=["all_in_equity", "share"])
    yield deal_tests.luck_test(priced["all_in_equity"].to_numpy(), priced["share"].to_numpy())


def _card_findings(played: pd.DataFrame, ranks: str) -> Iterator[Finding]:
    # Each table has a deck of its own.
    played = played.sort_values("table", kind="stable")
    known, dealt = played["known"].to_numpy(), played["dealt"].to_numpy()
    if known.any():
        yield from deal_tests.hole_card_tests(dealt[known], ranks)
        tables = pd.factorize(played["table"])[0]
        follows = known[1:] & (tables[1:] == tables[:-1])
        for test, column in (("last hole cards", "cards"), ("last board", "board")):
            before = card_sets(played[column])[:-1]
            tried = follows & (before != 0)
            if tried.any():
                yield deal_tests.repeat_test(test, dealt[1:][tried], before[tried], ranks)
    flops = card_sets(played["board"].astype("string").str[: len("As Kd 7c")])
    flops = flops[np.bitwise_count(flops) == 3]
    if len(flops):
        yield deal_tests.suit_test("flop suits", flops, ranks)


def _conclusion(table: pd.DataFrame) -> str:
    made = int((table["finding"] != TOO_FEW).sum())
    tests = count(made, "test")
    unusual = table[table["finding"] == UNUSUAL]
    if not made:
        return "There are too few hands to say anything."
    if unusual.empty:
        return (
            f"No sign of an unfair deal: in {tests}, nothing is further off than chance allows."
            " That is no proof of fairness: a small bias takes many hands to show."
        )
    where = "; ".join(
        f"{', '.join(found['test'].unique())} at {site}" for site, found in unusual.groupby("site")
    )
    smallest = unusual["p_corrected"].min()
    odds = (
        f"about 1 time in {1 / smallest:,.0f}" if smallest > 1e-6 else "less than once in a million"
    )
    return (
        f"Unusual: {where}. Over {tests}, a fair deal looks this odd {odds}."
        " Files that were saved or picked for their hands do the same, so check that these are"
        " complete, and then test again on new hands alone."
    )
