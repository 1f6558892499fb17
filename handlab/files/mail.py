"""Saved e-mail whose text is packed for transport, which rooms use to send hands on request."""

import re
from collections.abc import Iterator

_FIRST_LINE = re.compile(rb"From \S|[A-Za-z][\w-]{0,60}: ")
_MIME = re.compile(rb"(?im)^MIME-Version: 1")
_PACKED = re.compile(rb"(?im)^Content-Transfer-Encoding: {0,9}(?:quoted-printable|base64)")
_NEXT_MESSAGE = re.compile(rb"(?m)^From \S{1,200} [^\n]{0,60}\d{4}\r?\n")


def is_packed_mail(head: bytes) -> bool:
    """Whether this mail needs unpacking. Plain mail is read as it stands, with its line numbers."""
    return bool(_FIRST_LINE.match(head) and _MIME.search(head, 0, 50_000) and _PACKED.search(head))


def parts(data: bytes) -> Iterator[tuple[str, bytes]]:
    """The name and content of each text and attachment in a message, or in a mailbox of them."""
    from email import message_from_bytes

    count = 0
    for raw in filter(None, _NEXT_MESSAGE.split(data)):
        for part in message_from_bytes(raw).walk():
            content = part.get_payload(decode=True)
            # HTML repeats the plain text.
            if isinstance(content, bytes) and part.get_content_type() != "text/html":
                count += 1
                name = part.get_filename() or f"part {count}"
                yield name.encode("utf-8", "replace").decode(), content
