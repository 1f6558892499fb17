"""From files to the store: split here, parse and replay on every core, write here."""

from handlab.importing.adding import add, check, watch
from handlab.importing.rebuilding import rebuild
from handlab.importing.receipt import Receipt
from handlab.text.progress import Progress

__all__ = ["Progress", "Receipt", "add", "check", "rebuild", "watch"]
