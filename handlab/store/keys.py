"""What keys are made of, and how an exported hand keeps its key."""

from hashlib import blake2b

_COPY_OF = "copy of "


def digest(*fields: str) -> str:
    """80 bits: among a billion hands, the odds that any two share them are one in two million."""
    return blake2b("\0".join(fields).encode(errors="surrogatepass"), digest_size=10).hexdigest()


def bare(text: str) -> str:
    """Without what an editor or a mail changes: line ends, indents and blank lines."""
    return "\n".join(filter(None, map(str.strip, text.split("\n"))))


def mark(owner: str, key: str) -> str:
    """An `id_scope` by which an exported hand gets its key back, if this owner imports it."""
    return f"{_COPY_OF}{key} {digest(owner, key)[:8]}"


def marked_key(owner: str, id_scope: str) -> str | None:
    """The key in an `id_scope` that `mark` made for this owner."""
    if not id_scope.startswith(_COPY_OF):
        return None
    key = id_scope.removeprefix(_COPY_OF).partition(" ")[0]
    return key if id_scope == mark(owner, key) else None
