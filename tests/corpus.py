"""Real hand histories, which are kept outside the project. Tests that need them skip without."""

import os
from pathlib import Path

import pytest

CORPUS = Path(os.environ.get("HANDLAB_CORPUS") or Path(__file__).parents[2] / "shared" / "corpus")
# Further sets, laid out in the same way.
MORE = CORPUS.with_name("corpus-more")

needs_more = pytest.mark.skipif(not MORE.is_dir(), reason="corpus-more is not beside the corpus")
needs_corpus = pytest.mark.skipif(
    not CORPUS.is_dir(), reason="the corpus of real files is not here; set HANDLAB_CORPUS"
)
