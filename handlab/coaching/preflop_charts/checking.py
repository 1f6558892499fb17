"""Preflop decisions, held against a coach's charts."""

from collections.abc import Sequence

import numpy as np
import pandas as pd

from handlab.analysis.filters.values import spans
from handlab.analysis.query import frames
from handlab.analysis.query.chain import Query
from handlab.analysis.query.frames import Mask, StatTable, mask
from handlab.coaching.preflop_charts.chart_file import FIRST_IN, Chart
from handlab.games.ranges import combo
from handlab.text.counts import count

COLUMNS = (
    *("owner", "hand_key", "hand_id", "time", "step", "spot", "position", "effective_bb"),
    *("cards", "hand_class", "action", "chart", "off_chart"),
    *("chart_raise", "chart_call", "chart_fold"),
)
_READ = (
    *("owner", "hand_key", "hand_id", "time", "step", "position", "effective_bb", "hand_class"),
    *("starting_cards", "action", "game", "limit", "kind", "dealt_in", "big_blind", "blind"),
    *("raises", "callers", "checks", "previous", "previous_raises", "to_call", "can_raise"),
    *("faced_position", "faced_size", "faced_over"),
)
# A raise of more pots than this is as good as all-in: an open to over 7 big blinds, for one.
_LARGEST_RAISE = 2.5


def check(query: Query, charts: Sequence[Chart]) -> StatTable:
    """A row for each preflop decision that a chart covers, in time order."""
    pieces, every, unseen = [], 0, 0
    for _, seats in query.walk():
        actions = seats.actions
        decisions = actions.keep(actions["betting_round"] == 0).frame(_READ)
        every += len(decisions)
        hidden = decisions["starting_cards"].str.contains("?", regex=False, na=True)
        unseen += int(hidden.sum())
        pieces.append(_judged(decisions[decisions["hand_class"].notna()], charts))
    judged = frames.joined(pieces).sort_values(["time", "hand_key", "step"], ignore_index=True)
    table = StatTable(judged[list(COLUMNS)])
    notes = query.coverage().notes()[:1]
    if every:
        off = f"; {judged['off_chart'].sum():,} off the chart" * bool(len(judged))
        notes.append(
            f"The charts cover {len(judged):,} of {count(every, 'preflop decision')}{off}."
        )
    if every and judged.empty:
        notes[-1] += " Check their conditions: the game, kind, players and depth."
    if unseen:
        notes.append(
            f"The cards are unknown in {unseen:,}. Those that are known were mostly shown down,"
            " so they are no fair sample."
        )
    table.attrs["notes"] = notes
    return table


def by_spot(judged: pd.DataFrame, charts: Sequence[Chart]) -> pd.DataFrame:
    """How often each action was taken, beside what the chart gives for the cards really dealt."""
    shares = {name: 100 * (judged["action"] == name) for name in ("raise", "call")}
    shares |= {f"chart_{name}": 100 * judged[f"chart_{name}"] for name in ("raise", "call")}
    order = pd.Categorical(judged["spot"], list(dict.fromkeys(chart.name for chart in charts)))
    spots = judged.assign(**shares, spot=order).groupby(["owner", "spot"], observed=True)
    counts = spots["off_chart"].agg(decisions="size", off_chart="sum")
    return pd.concat([counts, spots[list(shares)].mean()], axis=1).reset_index()


def _spell_mix(raises: float, calls: float, folds: float, free: bool) -> str:
    """Such as "raise", or "call 75%, raise 25%"."""
    mix = {"raise": raises, "call": calls, "check" if free else "fold": folds}
    used = sorted((each for each in mix.items() if each[1]), key=lambda each: -each[1])
    return used[0][0] if len(used) == 1 else ", ".join(f"{a} {share:.0%}" for a, share in used)


def _judged(decisions: pd.DataFrame, charts: Sequence[Chart]) -> pd.DataFrame:
    spots, all_in = _spots(decisions)
    which = np.full(len(decisions), -1)
    for number, chart in enumerate(charts):
        here = (which < 0) & spots[chart.spot] & (all_in == chart.all_in)
        which[here & _fits(decisions, chart)] = number
    covered = decisions[which >= 0].rename(columns={"starting_cards": "cards"})
    chosen = [charts[number] for number in which[which >= 0]]
    mixes = [
        list(chart.mix(combo(*cards.split())).values())
        for chart, cards in zip(chosen, covered["cards"], strict=True)
    ]
    raises, calls, folds = np.array(mixes, float).reshape(-1, 3).T
    # Where no raise is possible, a hand that the chart would raise calls.
    barred = ~mask(covered["can_raise"])
    raises, calls = np.where(barred, 0, raises), calls + np.where(barred, raises, 0)
    # With nothing to call, to check is all that is left of calling and folding.
    free = mask(covered["to_call"] == 0)
    calls, folds = np.where(free, 0, calls), folds + np.where(free, calls, 0)
    action = covered["action"].replace("bet", "raise")
    taken = np.select([mask(action == "raise"), mask(action == "call")], [raises, calls], folds)
    return covered.assign(
        spot=[chart.name for chart in chosen],
        action=action,
        chart=list(map(_spell_mix, raises, calls, folds, free)),
        chart_raise=raises,
        chart_call=calls,
        chart_fold=folds,
        off_chart=taken == 0,
    )


def _spots(d: pd.DataFrame) -> tuple[dict[str, Mask], Mask]:
    """Which decisions are in each kind of spot, and which face an all-in."""
    first = d["previous"].isna() & (d["blind"] <= d["big_blind"])
    # A straddle, or a blind posted out of turn, makes it another spot than any chart's.
    first &= (d["blind"] == 0) | d["position"].isin(("SB", "BB"))
    unraised = first & (d["raises"] == 0) & (d["checks"] == 0)
    unraised &= (d["to_call"] + d["blind"]).round(4) <= d["big_blind"]
    opened = first & (d["raises"] == 1) & (d["faced_over"] == 0)
    raised = d["previous"].isin(("raise", "bet")) & (d["callers"] == 0)
    spots = {
        FIRST_IN: unraised & (d["callers"] == 0),
        "limp": unraised & (d["callers"] > 0),
        "open": opened & (d["callers"] == 0),
        "open and call": opened & (d["callers"] > 0),
        "3-bet": raised & (d["raises"] == 2) & (d["previous_raises"] == 0),
        "4-bet": raised & (d["raises"] == 3) & (d["previous_raises"] == 1),
    }
    all_in = mask(d["raises"] > 0) & (
        ~mask(d["can_raise"]) | mask(d["faced_size"] > _LARGEST_RAISE)
    )
    return {name: mask(each) for name, each in spots.items()}, all_in


def _fits(d: pd.DataFrame, chart: Chart) -> Mask:
    fits = mask(d["position"].isin(chart.positions))
    if chart.raisers:
        fits = fits & mask(d["faced_position"].isin(chart.raisers))
    for name, value in chart.conditions.items():
        if name in ("dealt_in", "effective_stack"):
            column = d["dealt_in" if name == "dealt_in" else "effective_bb"]
            ((low, high),) = spans(name, value, whole=name == "dealt_in")
            fits = fits & mask((column >= low) & (column < high))
        else:
            fits = fits & mask(d[name] == value)
    return fits
