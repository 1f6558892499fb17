"""The old place of `analysis.evidence`, for `goals`."""

from handlab.analysis.evidence import *  # noqa: F403
