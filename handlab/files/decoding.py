"""From a file's bytes to text with "\\n" for line ends, a block at a time."""

import codecs
import io
import re
import unicodedata
from collections.abc import Iterable, Iterator
from contextlib import suppress

# What rooms and editors write. A history is nearly all ASCII, so with a free choice the detector
# has too little to go on.
_ENCODINGS = (
    *("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"),
    *("cp1252", "cp1251", "iso8859-15"),
)
_SIGNATURES = {
    b"%PDF-": "a PDF document; copy the hands into a plain text file",
    b"{\\rtf": "a rich text (RTF) document; save it as plain text",
    b"\xd0\xcf\x11\xe0": "an Office document; save it as plain text",
    b"\x89PNG": "a picture",
    b"\xff\xd8\xff": "a picture",
    b"GIF8": "a picture",
    b"Rar!\x1a": "a RAR archive; unpack it first",
    b"7z\xbc\xaf": "a 7-Zip archive; unpack it first",
    b"\x1f\x8b": "a gzip archive; unpack it first",
    b"\xfd7zXZ": "an xz archive; unpack it first",
    b"SQLite format": "a database; export the hands from the program that wrote it",
}
# NUL is not among them: partypoker writes it, and a crash leaves runs of it.
_CONTROLS = bytes([*range(1, 9), *range(14, 26), *range(28, 32)])

# Symbols that bear on a hand's meaning, as they look once UTF-8 has been saved as Windows text.
_GARBLED = {each.encode().decode("cp1252"): each for each in "€£¥₹₮♠♥♦♣\xa0\ufeff"}
_TIDIED = {"\ufeff": "", "\xa0": " ", "\u202f": " ", "\u2009": " "}
_STRAIGHTENED = str.maketrans("‘’“”–", "''\"\"-")
_HEADER = re.compile(r"(?:Poker – |Hand #|Game #).*")


def not_text(head: bytes) -> str | None:
    """What the file that begins with `head` is, if it is not plain text."""
    for signature, what in _SIGNATURES.items():
        if head.startswith(signature):
            return what
    sample = head[:2048]
    if sample[257:263] in (b"ustar\0", b"ustar "):
        return "a tar archive; unpack it first"
    controls = len(sample) - len(sample.translate(None, _CONTROLS))
    if controls > 4 + len(sample) // 50 and not _encoding(head).lower().startswith(
        ("utf-16", "utf-32")
    ):
        return "a binary file, not text"
    return None


def decode(blocks: Iterable[bytes]) -> Iterator[str]:
    """The text of a file. A byte that does not fit its encoding becomes U+FFFD.

    Half a character at the very end is left out: the file is cut off, or has a stray byte.
    """
    line_ends = io.IncrementalNewlineDecoder(None, translate=True)
    decoder = None
    for block in blocks:
        # ASCII tells nothing, and the first accent of a long file may come late.
        if decoder is None and not (block.isascii() and b"\0" not in block):
            decoder = codecs.getincrementaldecoder(_encoding(block))("replace")
        yield line_ends.decode(_tidy(decoder.decode(block) if decoder else block.decode()))
    yield line_ends.decode("", final=True)


def _encoding(head: bytes) -> str:
    # Other encodings are next to never valid UTF-8, and chardet adds a tenth to a session's import.
    with suppress(UnicodeDecodeError):
        if b"\0" not in head and not codecs.utf_8_decode(head)[0].isascii():
            return "utf-8"
    import chardet

    # Mac Roman fits many Windows files too, so it needs its euro sign to speak for it.
    choices = [*_ENCODINGS, "mac-roman"] if "€".encode("mac-roman") in head else _ENCODINGS
    found = chardet.detect(
        head, include_encodings=choices, max_bytes=len(head), no_match_encoding="utf-8"
    )
    return found["encoding"] or "cp1252"


def _tidy(text: str) -> str:
    """Undo what crashes, word processors and careless saving do to a room's text."""
    # DOS programs end a file with Ctrl-Z.
    text = text.replace("\0", "").replace("\x1a", "")
    if text.isascii():
        return text
    for wrong, right in (*_GARBLED.items(), *_TIDIED.items()):
        if wrong[0] in text:
            text = text.replace(wrong, right)
    # Names may hold these marks, so they stay unless a word processor has plainly been at work.
    if ("’" in text and "Hold’em" in text) or ("–" in text and " – " in text and " - " not in text):
        text = text.translate(_STRAIGHTENED)
    elif "–" in text:
        text = _HEADER.sub(lambda header: header[0].translate(_STRAIGHTENED), text)
    # Accents have two spellings, and a player should have one name.
    return unicodedata.normalize("NFC", text)
