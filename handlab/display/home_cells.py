"""How the tables of home games draw themselves in a notebook, once this is imported."""

from functools import partial

from handlab.analysis.home.head_to_head import RivalTable
from handlab.analysis.home.joining import AliasTable, SuggestionTable
from handlab.analysis.home.ledger import CheckTable, LedgerTable, NightTable, PaymentTable
from handlab.display.layouts import home
from handlab.display.notebook import result_cell
from handlab.model.drawn import as_html

for _table, _layout in {
    LedgerTable: home.ledger,
    PaymentTable: home.payments,
    NightTable: home.nights,
    CheckTable: home.ledger_check,
    RivalTable: home.head_to_head,
    AliasTable: home.aliases,
    SuggestionTable: home.alias_suggestions,
}.items():
    as_html.register(_table, partial(result_cell, layout=_layout))
