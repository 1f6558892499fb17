"""From paths (files, folders, zips, standard input) to the text of each hand in them.

`listing` finds the files and `opening` reads them: through `archives` and `mail`, `decoding` and
then `splitting`, which cuts at the `headers` and leaves out the `loose_text` around each hand.
`outputs` is for the files that handlab writes.
"""

from handlab.files.listing import AnyPath as AnyPath
from handlab.files.listing import File as File
from handlab.files.listing import list_files as list_files
from handlab.files.opening import sources as sources
from handlab.files.opening import sources_in as sources_in
from handlab.files.opening import sources_of as sources_of
