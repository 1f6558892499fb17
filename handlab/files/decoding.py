"""From bytes in any encoding to text with "\\n" for line ends, a block at a time."""

import codecs
import io
import re
import unicodedata
from collections.abc import Iterable, Iterator

_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32-le"),
    (codecs.BOM_UTF32_BE, "utf-32-be"),
    (codecs.BOM_UTF16_LE, "utf-16-le"),
    (codecs.BOM_UTF16_BE, "utf-16-be"),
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

# Each 8-bit encoding has the euro sign at a byte of its own.
_EUROS = {b"\x80": "cp1252", b"\x88": "cp1251", b"\xa4": "iso8859-15", b"\xdb": "mac-roman"}
_PRICE = re.compile(rb"[ (/\[\"]([\x80\x88\xa4\xdb])\d|\d[ \xa0]?([\x80\x88\xa4\xdb])[ )/\]\"]")
_JOINED_MARK = re.compile(rb"(?m)^(?:\xff\xfe|\xfe\xff|\xef\xbb\xbf)")
_FOREIGN = re.compile(rb"[\x80-\xff]+")
_RUSSIAN_CARD = re.compile(rb"[\[,] [\xc2\xc4\xca\xd2][cdhs][, ]")


def not_text(head: bytes) -> str | None:
    """What the file that begins with `head` is, if it is not plain text."""
    for signature, what in _SIGNATURES.items():
        if head.startswith(signature):
            return what
    sample = head[:2048]
    if sample[257:263] in (b"ustar\0", b"ustar "):
        return "a tar archive; unpack it first"
    controls = len(sample) - len(sample.translate(None, _CONTROLS))
    if controls > 4 + len(sample) // 50 and not _wide_encoding(head):
        return "a binary file, not text"
    return None


def decode(blocks: Iterable[bytes]) -> Iterator[str]:
    """The text of a file. It never fails: a byte that fits no encoding becomes U+FFFD."""
    line_ends = io.IncrementalNewlineDecoder(None, translate=True)
    decoder: codecs.IncrementalDecoder | None = None
    for block in blocks:
        if decoder is None:
            wide = _wide_encoding(block)
            decoder = codecs.getincrementaldecoder(wide)("replace") if wide else _Narrow()
        text = decoder.decode(block)
        if not isinstance(decoder, _Narrow):
            text = text.replace("\0", "")
        yield line_ends.decode(_tidy(text))
    # Half a character at the very end is left out: the file is cut off, or has a stray byte.
    rest = decoder.rest() if isinstance(decoder, _Narrow) else ""
    yield line_ends.decode(_tidy(rest), final=True)


def _wide_encoding(head: bytes) -> str | None:
    for mark, encoding in _MARKS:
        if head.startswith(mark):
            return encoding
    if b"\0" not in head[:200]:
        return None
    # Without a mark, UTF-16 shows in every other byte being zero.
    even, odd = head[0:400:2], head[1:400:2]
    for zeros, letters, encoding in ((odd, even, "utf-16-le"), (even, odd, "utf-16-be")):
        if zeros.count(0) > len(zeros) * 0.7 and letters.count(0) < len(letters) * 0.1:
            return encoding
    return None


class _Narrow(codecs.IncrementalDecoder):
    """UTF-8, but for the lines that are not: joined files can change encoding at any line."""

    def __init__(self) -> None:
        super().__init__()
        self._held = b""
        self._legacy = ""

    def decode(self, input: bytes, final: bool = False) -> str:  # type: ignore[override]
        # DOS programs end a file with Ctrl-Z.
        data = self._held + input.replace(b"\0", b"").replace(b"\x1a", b"")
        end = data.rfind(b"\n") + 1 or data.rfind(b"\r") + 1 or data.rfind(b" ") + 1 or len(data)
        if end == len(data) and data[-1:] > b"\x7f":
            end = max(len(data[-64:].rstrip(bytes(range(128, 256)))) + len(data[:-64]), 0)
        self._held = data[end:]
        return self._lines(data[:end])

    def rest(self) -> str:
        if not self._legacy:
            try:
                text, used = codecs.utf_8_decode(self._held, "strict", False)
            except UnicodeDecodeError:
                pass
            else:
                if used or not self._held:
                    return text
        return self._lines(self._held)

    def _lines(self, data: bytes) -> str:
        try:
            return data.removeprefix(codecs.BOM_UTF8).decode()
        except UnicodeDecodeError:
            # A UTF-16 file joined on reads well enough without its mark and its zeros.
            lines = _JOINED_MARK.sub(b"", data).splitlines(keepends=True)
        decoded = [_utf8(line) for line in lines]
        odd = [line for line, text in zip(lines, decoded, strict=True) if text is None]
        if odd and not self._legacy:
            self._legacy = _legacy_encoding(b"".join(odd)[:100_000])
        return "".join(
            line.decode(self._legacy, "replace") if text is None else text
            for line, text in zip(lines, decoded, strict=True)
        )


def _utf8(line: bytes) -> str | None:
    try:
        return line.decode()
    except UnicodeDecodeError:
        return None


def _legacy_encoding(lines: bytes) -> str:
    """Windows' Western encoding unless the text shows otherwise.

    A history is nearly all ASCII, which gives a general detector too little to go on. One that
    guessed differently from file to file would give one player several names.
    """
    if euros := [before or after for before, after in _PRICE.findall(lines)]:
        return _EUROS[max(_EUROS, key=euros.count)]
    runs = set(_FOREIGN.findall(lines))
    words = [run for run in runs if len(run) >= 3 and sum(byte >= 0xC0 for byte in run) >= 3]
    # Western names have an accented letter here and there; Cyrillic ones have nothing else.
    return "cp1251" if len(words) * 2 > len(runs) or _RUSSIAN_CARD.search(lines) else "cp1252"


def _tidy(text: str) -> str:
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
