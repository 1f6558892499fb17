"""One model of a table, for the terminal, a page and a notebook cell.

`model` has its parts and `columns` the kinds of column. `terminal` prints a table, and the
`figures` macro of `parts.html` draws it. Importing this loads no pandas.
"""

from handlab.analysis.filters.names import group_filters as group_filters
from handlab.display.tables.columns import FEW_NOTE as FEW_NOTE
from handlab.display.tables.columns import date as date
from handlab.display.tables.columns import figure as figure
from handlab.display.tables.columns import heading as heading
from handlab.display.tables.columns import headings as headings
from handlab.display.tables.columns import interval as interval
from handlab.display.tables.columns import minor as minor
from handlab.display.tables.columns import number as number
from handlab.display.tables.columns import percentage as percentage
from handlab.display.tables.columns import plain as plain
from handlab.display.tables.columns import price as price
from handlab.display.tables.columns import result as result
from handlab.display.tables.columns import span as span
from handlab.display.tables.columns import stat_cell as stat_cell
from handlab.display.tables.columns import stat_column as stat_column
from handlab.display.tables.columns import text as text
from handlab.display.tables.columns import time as time
from handlab.display.tables.columns import tone as tone
from handlab.display.tables.columns import whole as whole
from handlab.display.tables.columns import win_rate as win_rate
from handlab.display.tables.model import Cell as Cell
from handlab.display.tables.model import Column as Column
from handlab.display.tables.model import Filters as Filters
from handlab.display.tables.model import Headline as Headline
from handlab.display.tables.model import Layout as Layout
from handlab.display.tables.model import Row as Row
from handlab.display.tables.model import Table as Table
from handlab.display.tables.model import as_flags as as_flags
from handlab.display.tables.model import table_of as table_of
from handlab.display.tables.sectioning import sections as sections
