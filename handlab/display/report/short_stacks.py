"""The report's "Push or fold": the costliest short-stack mistakes, and where they are made."""

from handlab.analysis.records import records
from handlab.coaching.pushfold import totals
from handlab.coaching.pushfold.review import as_table, review
from handlab.display import tables
from handlab.display.gain_grids import asides_of
from handlab.display.layouts import pushfold as layouts
from handlab.display.report.panels import Panel
from handlab.display.report.section import Section
from handlab.text.progress import progress_bar

# So that a first report on years of play does not take an hour. The notes count the rest.
_MOST_NEW_TABLES = 500
# Each replayer with a range is larger, so only the costliest hands get theirs.
_WITH_A_RANGE = 100


def pushfold_panels(section: Section) -> list[Panel]:
    if section.part.kind != "tournament" or section.part.pool or section.brief:
        return []
    with progress_bar(or_lines=True) as bar:
        found = review(section.query, progress=bar, most_new=_MOST_NEW_TABLES)
    if not found.rulings:
        return []
    judged = as_table(section.query, found)
    panel = Panel("Push or fold", notes=judged.attrs["notes"][1:])
    panel.asides = asides_of(found.rulings[:_WITH_A_RANGE])
    tabs, hands = {}, {}
    if mistakes := records(judged[judged["mistake"]].head(layouts.COSTLIEST)):
        ids = [row and section.names.hand_id(row) for row in judged["hand_id"].fillna("")]
        table = tabs["Costliest"] = layouts.costliest(judged.assign(hand_id=ids), len(mistakes))
        for place, (row, mistake) in enumerate(zip(table.rows, mistakes, strict=True)):
            flags = tables.as_flags(section.filters, hand=row.cells[0].text)
            table.rows[place] = row._replace(flags=flags, hand="")
            hands[flags] = {mistake["hand_key"]: mistake["step"]}
    for group in ("position", "depth"):
        (table,) = layouts.totals(totals.totals(judged, [group]))
        table.note = "Big blinds lost, with the number of mistakes in brackets."
        tabs[f"By {group}"] = table
    panel.tables, panel.hands = tabs, hands
    return [panel]
