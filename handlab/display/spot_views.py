"""How spots, ranges and the red line draw themselves in a notebook, once this is imported."""

from functools import partial

from handlab.analysis.spots.profits import Spots
from handlab.analysis.spots.red_line import RedLine
from handlab.analysis.spots.shown_ranges import Ranges
from handlab.display.layouts import spots
from handlab.display.notebook import result_cell
from handlab.model.drawn import as_html

as_html.register(Spots, partial(result_cell, layout=spots.spots))
as_html.register(Ranges, partial(result_cell, layout=spots.ranges))
as_html.register(RedLine, partial(result_cell, layout=spots.red_line))
