"""The backup file: a first line, compressed blocks, and a SHA-256 of all that comes before it.

A block is its length in four bytes, and then zlib-compressed MessagePack. The first holds the
header, and each of the others a list of records.
"""

import hashlib
import os
import zlib
from collections.abc import Iterator
from typing import IO

import msgspec

from tgbot.errors import StartupError
from tgbot.store import codec
from tgbot.store.dump import Header, Record

FIRST_LINE = b"cheater-bot backup\n"
_DIGEST_SIZE = hashlib.sha256().digest_size
_CHUNK = 1 << 20


class BackupWriter:
    def __init__(self, file: IO[bytes], header: Header) -> None:
        self._file, self._digest = file, hashlib.sha256()
        self._write(FIRST_LINE)
        self.add(header)

    def add(self, contents: Header | list[Record]) -> None:
        block = zlib.compress(msgspec.msgpack.encode(contents), level=1)
        self._write(len(block).to_bytes(4) + block)

    def finish(self) -> None:
        self._file.write(self._digest.digest())
        self._file.flush()

    def _write(self, data: bytes) -> None:
        self._digest.update(data)
        self._file.write(data)


class BackupReader:
    """Making one checks the whole file."""

    def __init__(self, file: IO[bytes], name: str) -> None:
        self._file = file
        self._end = file.seek(0, os.SEEK_END) - _DIGEST_SIZE
        file.seek(0)
        if file.read(len(FIRST_LINE)) != FIRST_LINE:
            raise StartupError(f"{name} is not a backup of cheater-bot. Nothing was changed.")
        damaged = StartupError(
            f"{name} is cut short or has been altered. Nothing was changed. Use another copy."
        )
        if not self._digest_matches():
            raise damaged
        try:
            header = msgspec.msgpack.decode(next(self._blocks(), b""))
            if header["format"] > codec.FORMAT:
                raise StartupError(
                    f"{name} is in format {header['format']}, and this release reads up to format "
                    f"{codec.FORMAT}. Nothing was changed. Restore it with the newer release."
                )
            self.header = msgspec.convert(header, Header)
            self.records = sum(map(len, self))
        except (zlib.error, msgspec.DecodeError, LookupError, TypeError):
            raise damaged from None

    def __iter__(self) -> Iterator[list[Record]]:
        blocks = self._blocks()
        next(blocks)
        return map(msgspec.msgpack.Decoder(list[Record]).decode, blocks)

    def _digest_matches(self) -> bool:
        digest = hashlib.sha256()
        self._file.seek(0)
        for start in range(0, self._end, _CHUNK):
            digest.update(self._file.read(min(_CHUNK, self._end - start)))
        return self._file.read() == digest.digest()

    def _blocks(self) -> Iterator[bytes]:
        self._file.seek(len(FIRST_LINE))
        while self._file.tell() < self._end:
            yield zlib.decompress(self._file.read(int.from_bytes(self._file.read(4))))
