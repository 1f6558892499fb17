"""For a notebook that must run to its end on any hands."""

from collections.abc import Iterator
from contextlib import contextmanager

from handlab.model.problem import HandlabError


@contextmanager
def or_say_why() -> Iterator[None]:
    """If handlab refuses something in the block, print its reason as a sentence and go on."""
    try:
        yield
    except HandlabError as error:
        print(f"This does not apply here: {str(error).rstrip('.')}.")
