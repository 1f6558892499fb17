"""What each stack is worth by ICM."""

from collections.abc import Iterator

import pandas as pd

from handlab.analysis.records import records
from handlab.display import tables


def stack_values(frame: pd.DataFrame) -> Iterator[tables.Table]:
    columns = [
        tables.text("Player", "player"),
        tables.whole("Stack", "stack", "{:,.12g}".format),
        tables.percentage("Of the chips", "chip_share"),
        tables.number("Worth", "value", 2),
        tables.percentage("Of the prizes", "prize_share"),
    ]
    yield tables.table_of(columns, records(frame))
