"""UIDs as other tools print them, and as spreadsheets spoil them. Nothing is guessed."""

import re

from hardware.readers.iso14443 import CASCADE_TAG, check_byte
from hardware.uid import UID_BYTES, clean_uid

CONVENTIONS = {
    "hex": "hex digits",
    "decimal": "one number, as pi-rc522 prints it",
    "reversed": "one number with the bytes reversed, as USB readers type it",
    "simplemfrc522": "one number with the check byte added, as SimpleMFRC522 prints it",
}
DIGITS_A_SPREADSHEET_KEEPS = 15
LONGEST_TEXT = 64
REMEDY = "Enter it again with colons, as in 04:A1:B2:C3, which a spreadsheet leaves alone"

_SCIENTIFIC = re.compile(r"\d[.,]\d*E[+-]?\d+|\dE[+-]\d+", re.IGNORECASE)
_GROUPED_NUMBER = re.compile(r"\d{1,3}(?:([,.' \u00a0\u202f\u2019])\d{3})(?:\1\d{3})*", re.ASCII)
_ZERO_DECIMALS = re.compile(r"[.,]0{1,2}$")


def read_uid(written: str, convention: str | None) -> str:
    """`convention` says what a bare number means. Raises ValueError if the UID is not certain."""
    text = written.strip().removeprefix("=").strip("'\" ")
    if len(text) > LONGEST_TEXT:
        raise ValueError(f"{text[:40]!r}... is too long for a UID")
    if _SCIENTIFIC.fullmatch(text):
        raise ValueError(f"{text} is a UID that a spreadsheet has rounded, and digits are lost. {REMEDY}")
    number = _ZERO_DECIMALS.sub("", text)
    if (number.isascii() and number.isdigit()) or _GROUPED_NUMBER.fullmatch(number):
        return _from_number(re.sub(r"\D", "", number), convention)
    groups = [group for group in re.split(r"[\s:,\[\]()-]+", re.sub("0[xX]", "", text)) if group]
    if len(groups) > 1 and all(group.isascii() and group.isdigit() for group in groups):
        listed_in_decimal = "[" in text or any(len(group) == 3 for group in groups)
        if listed_in_decimal and "x" not in text.lower() and all(int(group) < 256 for group in groups):
            groups = [f"{int(group):02X}" for group in groups]
    digits = "".join(group.zfill(2) for group in groups)
    if re.fullmatch(r"[0-9A-Fa-f]{10}", digits) and (uid := _without_check_byte(bytes.fromhex(digits))):
        return uid
    if re.fullmatch(r"[0-9A-Fa-f]{7}|[0-9A-Fa-f]{13}", digits):
        raise ValueError(_lost_zeros(text))
    return clean_uid(digits or text)


def _from_number(digits: str, convention: str | None) -> str:
    if convention != "hex" and set(digits[DIGITS_A_SPREADSHEET_KEEPS:]) == {"0"} and len(digits) != 20:
        raise ValueError(f"{digits} may have been rounded: a spreadsheet keeps only 15 digits. {REMEDY}")
    readings = {name: uid for name in CONVENTIONS if (uid := _reading(digits, name))}
    if convention in readings:
        return readings[convention]
    if convention == "hex" or (not readings and len(digits) < 14):
        raise ValueError(_lost_zeros(digits))
    if convention or not readings:
        raise ValueError(f"{digits} is not a UID written as {CONVENTIONS[convention or 'decimal']}")
    may_have_lost_zeros = len(digits) in (5, 6, 7, 13) and "simplemfrc522" not in readings
    if len(set(readings.values())) == 1 and not may_have_lost_zeros:
        return next(iter(readings.values()))
    choices = [f"{uid} ({name})" for name, uid in readings.items()]
    choices += ["hex that has lost its leading zeros"] * may_have_lost_zeros
    raise ValueError(f"{digits} could be {' or '.join(choices)}. Say which with --uid-format")


def _reading(digits: str, convention: str) -> str | None:
    if convention == "hex":
        return digits if len(digits) in [2 * count for count in UID_BYTES] else None
    number = int(digits)
    if convention == "simplemfrc522":
        return _without_check_byte(number.to_bytes(5, "big")) if 0 < number < 1 << 40 else None
    if not (0 < number < 1 << 32 or 1 << 40 <= number < 1 << 56):
        return None
    uid = number.to_bytes(4 if number < 1 << 32 else 7, "big" if convention == "decimal" else "little")
    # A 7-byte UID begins with its maker's code, which is never 0.
    return uid.hex().upper() if len(uid) == 4 or uid[0] else None


def _without_check_byte(data: bytes) -> str | None:
    if check_byte(data):
        return None
    if data[0] == CASCADE_TAG:
        raise ValueError(
            f"{data.hex().upper()} is only the first 3 bytes of a 7-byte UID, which that tool cuts short. "
            "Enrol the tag with `referee setup`"
        )
    return data[:4].hex().upper()


def _lost_zeros(text: str) -> str:
    return f"{text} has too few digits for a UID in hex: leading zeros have probably been lost. {REMEDY}"
