"""The tables that are made from the record, and so can be made again."""

from functools import cache

import pyarrow as pa

from handlab.store import imported_files, record, results, tables
from handlab.store.keys import digest
from handlab.store.manifest import Manifest

SCHEMAS: dict[str, pa.Schema] = {**tables.SCHEMAS, **results.SCHEMAS}

# Each release raises this, and so rebuilds every store once. Even where no schema changes, its
# readers and rules make other rows of some texts. tests/store/test_upgrade.py holds it to that.
REVISION = 3


@cache
def layout() -> str:
    """Stands for all that a rebuild makes. A store with another layout is rebuilt on first use."""
    schemas = {**SCHEMAS, "record": record.SCHEMA, "files": imported_files.SCHEMA}
    columns = [
        f"{table}.{field.name} {field.type}"
        for table in sorted(schemas)
        for field in schemas[table]
    ]
    return f"{REVISION}-{digest(*columns)[:8]}"


def is_outdated(manifest: Manifest) -> bool:
    """Whether the tables were made by a release that makes them otherwise."""
    return bool(manifest.id) and manifest.layout != layout()


def is_from_later_release(manifest: Manifest) -> bool:
    revision = manifest.layout.partition("-")[0]
    return revision.isdecimal() and int(revision) > REVISION
