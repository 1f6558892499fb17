"""The command line. Each module here registers its own commands on `app.app`."""

import importlib
import pkgutil
from collections.abc import Sequence


def main(args: Sequence[str] | None = None) -> int:
    """Run one command, by default the one in `sys.argv`, and return its exit code."""
    from handlab.cli.app import run

    for module in pkgutil.walk_packages(__path__, f"{__name__}."):
        importlib.import_module(module.name)
    return run(args)
