"""The tables that are made from the record, and so can be made again."""

from functools import cache

import pyarrow as pa

from handlab.store import imported_files, record, results, tables
from handlab.store.keys import digest

SCHEMAS: dict[str, pa.Schema] = {**tables.SCHEMAS, **results.SCHEMAS}

# Raise this when rows or keys come to mean something else although no schema has changed.
_REVISION = 1


@cache
def layout() -> str:
    """Stands for all that a rebuild makes. A store with another layout asks for a rebuild."""
    schemas = {**SCHEMAS, "record": record.SCHEMA, "files": imported_files.SCHEMA}
    columns = [
        f"{table}.{field.name} {field.type}"
        for table in sorted(schemas)
        for field in schemas[table]
    ]
    return f"{_REVISION}-{digest(*columns)[:8]}"
