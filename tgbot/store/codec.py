"""Versioned JSON: everything is stored as `{"format": 3, "data": …}`.

A process that lacks a field would erase it, so any change to what is stored raises FORMAT, once
for each release. Add a migration to migrations.py, and freeze the new one with
`python -m tests.store.freeze`.
"""

from functools import cache
from typing import Any

import msgspec

from engine.phases import PHASES, Phase
from tgbot.store.migrations import DAMAGE, MIGRATIONS

FORMAT = 3


class NewerFormatError(Exception):
    """Written by a later release, so it must be left as it is."""


class UnreadableError(Exception):
    pass


class _Versioned(msgspec.Struct):
    format: int
    data: msgspec.Raw = msgspec.Raw(b"null")


_encoder = msgspec.json.Encoder()


def encode(value: object) -> bytes:
    return b'{"format":%d,"data":%s}' % (FORMAT, _encoder.encode(value))


def decode(stored: bytes, kind: Any, *, loosely: bool = False) -> Any:
    """`loosely` gives the plain JSON of a `kind`, for saving what can be saved of it."""
    try:
        return _decoder(Any if loosely else kind).decode(_current_data(stored, kind))
    except (msgspec.DecodeError, UnicodeError, RecursionError) as error:
        raise UnreadableError(str(error)) from None


def convert(data: object, kind: Any) -> Any:
    return decode(encode(data), kind)


def _current_data(stored: bytes, kind: Any) -> bytes | msgspec.Raw:
    envelope: _Versioned = _decoder(_Versioned).decode(stored)
    if envelope.format == FORMAT:
        return envelope.data
    if envelope.format > FORMAT:
        raise NewerFormatError(f"format {envelope.format}, and this release reads up to {FORMAT}")
    if envelope.format not in MIGRATIONS:
        raise UnreadableError(f"there is no format {envelope.format}")
    data = msgspec.json.decode(envelope.data)
    try:
        for older in range(envelope.format, FORMAT):
            data = MIGRATIONS[older](kind, data)
    except DAMAGE as error:
        raise UnreadableError(repr(error)) from None
    return _encoder.encode(data)


@cache
def _decoder(kind: Any) -> msgspec.json.Decoder[Any]:
    return msgspec.json.Decoder(kind, dec_hook=_phase)


def _phase(kind: type, data: Any) -> Phase:
    """The engine's phases are plain dataclasses, which msgspec cannot tell apart by itself."""
    if kind is not Phase or not isinstance(data, dict) or data.get("kind") not in PHASES:
        raise ValueError("not a phase")
    return msgspec.convert(data, PHASES[data["kind"]])
