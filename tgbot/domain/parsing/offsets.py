"""Offsets from UTC as people type them: `UTC+5:30`, `gmt -3`, `+5.5`, `MSK+2`."""

import unicodedata

import regex

from tgbot.domain.zones import OFFSETS

_OFFSET = regex.compile(
    r"""
    (?: \b (?P<iana>etc/)? (?:utc|gmt) \ ? (?P<sign>[+-]?)
      | \b (?P<moscow>msk|мск) \ ? (?P<sign>[+-])
      | ^ (?P<sign>[+-]) ) \ ?
    (?P<hours>[0-9]{1,2}) (?: [:h]? (?P<minutes>00|15|30|45) | [.,] (?P<fraction>[0-9]{1,2}) )?
    (?:\ ?h)? (?! [.,:]? \w )
    """,
    regex.VERBOSE,
)
_MOSCOW = 180  # Russia counts its zones from there
# Both 5.5 and 5.30 are typed for five and a half hours.
_FRACTIONS = {"0": 0, "00": 0, "5": 30, "50": 30, "30": 30, "75": 45, "45": 45}


def take_offset(text: str) -> tuple[list[int], str]:
    """The minutes east of Greenwich that an offset in `text` may mean, and the rest of the text."""
    plain = unicodedata.normalize("NFKC", " ".join(text.lower().split()))
    plain = regex.sub(r"\d", lambda digit: str(unicodedata.decimal(digit[0], "?")), plain)
    plain = regex.sub(r"[\p{Pd}\u2212]", "-", plain)
    found = _OFFSET.search(plain)
    if not found or (fraction := _FRACTIONS.get(found["fraction"] or "0")) is None:
        return [], text
    size = 60 * int(found["hours"]) + int(found["minutes"] or 0) + fraction
    signs = [int(f"{found['sign']}1")] if found["sign"] else [1, -1]
    if found["iana"]:  # IANA's own offsets have their signs reversed
        size = -size
    meant = dict.fromkeys(sign * size + (_MOSCOW if found["moscow"] else 0) for sign in signs)
    offsets = [offset for offset in meant if offset in OFFSETS]
    return (offsets, f"{plain[: found.start()]} {plain[found.end() :]}") if offsets else ([], text)
