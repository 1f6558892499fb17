"""Aliases: the user's word that several accounts are one person. They are kept as notes."""

from collections.abc import Iterable, Mapping

from handlab.store.notes import Note
from handlab.store.store import Store

_KIND = "alias"
# A person's key is their account, such as "pokernow:x1Y", or else their alias after this.
ALIASED = "alias:"


def aliases(store: Store) -> dict[str, str]:
    """Each alias by account. They hold for the whole store, whichever owner keeps the note."""
    return {note.subject: note.value for note in sorted(store.notes(_KIND), key=lambda n: n.time)}


def key_of(account: str, aliases: Mapping[str, str]) -> str:
    return ALIASED + aliases[account] if account in aliases else account


def save(store: Store, name: str, seen_by: Iterable[tuple[str, str]]) -> None:
    """`seen_by` pairs each account with each owner whose hands it is in."""
    store.put_notes(Note(owner, _KIND, account, value=name) for account, owner in seen_by)


def forget(store: Store, accounts: Iterable[str]) -> None:
    gone = set(accounts)
    store.delete_notes([note for note in store.notes(_KIND) if note.subject in gone])
