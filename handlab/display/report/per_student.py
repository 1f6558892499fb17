"""A report for each student."""

import re
from pathlib import Path

from handlab.analysis.query.selection import Selection
from handlab.display.report.writing import write_report
from handlab.files import AnyPath
from handlab.files.outputs import safe_output
from handlab.model.problem import HandlabError

# What Windows refuses in a file's name, and the names that it keeps for devices.
_UNSAFE = re.compile(r'[<>:"/\\|?*]|^\.|^(?=(?:con|prn|aux|nul|com\d|lpt\d)(?:\.|$))', re.I)


def write_reports(
    selection: Selection, folder: AnyPath, *, anonymize: bool = False
) -> dict[str, Path]:
    """Each is made from that owner's files alone. Owners with no chosen hands get none."""
    folder = safe_output(folder)
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise HandlabError(f"cannot make the folder {folder}: {error.strerror}") from error
    written: dict[str, Path] = {}
    for number, owner in enumerate(selection.query.snapshot().owners, 1):
        own = selection.where(owner=owner)
        if selection.query.filters_hands and not own.coverage().hands:
            continue
        name = f"student-{number}" if anonymize else _UNSAFE.sub("_", owner)
        # Two students must never share a file, even where case does not count.
        while any(name.casefold() == path.stem.casefold() for path in written.values()):
            name += f"-{number}"
        written[owner] = write_report(own, folder / f"{name}.html", anonymize=anonymize)
    if not written:
        raise HandlabError(selection.coverage().emptied_by or "there are no hands to report on")
    return written
