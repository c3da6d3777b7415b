"""Tag UIDs in their one written form: upper-case hex, nothing between the bytes."""

import re

UID_BYTES = (4, 7, 10)
_SEPARATORS = re.compile(r"0[xX]|[\s:,_-]")
_HEX = re.compile(r"[0-9A-F]+")


def clean_uid(text: str) -> str:
    """Accept `e0:02:07:55`, `E0 02 07 55` and `0xE0020755`; raise ValueError for what is no UID."""
    digits = _SEPARATORS.sub("", text).upper()
    if not _HEX.fullmatch(digits) or len(digits) not in [2 * count for count in UID_BYTES]:
        raise ValueError(f"{text[:40]!r} is not a UID: it must be 4, 7 or 10 bytes in hex, such as 04A1B2C3")
    return digits
