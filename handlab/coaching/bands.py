"""Targets for a stat: which stats can have one, and a band of rates as typed and as spelled."""

from handlab.analysis.evidence import Band
from handlab.analysis.filters.values import spans
from handlab.analysis.stats.catalog import Stat
from handlab.analysis.stats.chances import find_stat
from handlab.model.problem import HandlabError


def countable(name: object) -> Stat:
    """A stat whose chances can be taken as separate trials."""
    stat = find_stat(name)
    if not stat.once:
        raise HandlabError(
            f"{stat.id} counts several actions of one hand, so it cannot be tested;"
            " choose a stat with one chance a hand, such as cbet_flop"
        )
    return stat


def read_band(target: object) -> Band:
    """Read percentages: "45-55", "20+", "<8", a pair, or one number."""
    text = str(target).strip().removesuffix("%")
    if text.replace(".", "", 1).isdecimal():
        low = high = float(text)
    else:
        (low, high), *more = spans("a target", target)
        if more:
            raise HandlabError(f"a target is one range, such as 45-55, not {target!r}")
    if low > 100 or 100 < high < float("inf"):
        raise HandlabError(f"a target is in percent, from 0 to 100, not {target!r}")
    return Band(round(low, 4) / 100, round(min(high, 100), 4) / 100)


def spell_band(band: Band) -> str:
    low, high = (f"{100 * each:.4g}" for each in band)
    if low == high:
        return f"{low}%"
    if band.low == 0:
        return f"at most {high}%"
    return f"at least {low}%" if band.high == 1 else f"{low}-{high}%"
