"""Repairing the end of the embedded Redis's log after a power cut.

A file system can record that a file grew, and lose power before it writes the new bytes, which then
read as zeros. Redis either refuses such a log or loads the zeros as part of a value. And if the log
ends inside a transaction, Redis leaves its MULTI there, which swallows later writes at the next
start. Redis confirms a write only once all of it is on disk, so an unfinished one is safe to drop.
"""

import logging
import mmap
import os
import re
import shutil
import time
from pathlib import Path

log = logging.getLogger(__name__)

_BLOCK = 1 << 16
_SNAPSHOT_CHECKSUM_BYTES = 8
_MULTI, _EXEC = b"*1\r\n$5\r\nMULTI\r\n", b"*1\r\n$4\r\nEXEC\r\n"
_SELECT = b"*2\r\n$6\r\nSELECT\r\n"  # a log's first command
_COUNT, _LENGTH = re.compile(rb"\*(\d{1,10})\r\n"), re.compile(rb"\$(\d{1,10})\r\n")
_PART_OF_A_HEADER = re.compile(rb"([*$]\d*\r?)?")


class _DamagedError(Exception):
    """Not by an unfinished write. It is left for Redis to report."""


def repair_log(folder: Path) -> None:
    """Drop final zeros and an unfinished last write. The server must not be running."""
    path = _last_log(folder)
    if not path.is_file() or not (size := path.stat().st_size):
        return
    with path.open("rb") as file, mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ) as data:
        written = _size_without_zeros(data)
        try:
            kept = _end_of_whole_writes(data, written)
        except _DamagedError:
            return
    if kept == size:
        return
    copy = _keep_copy(path, folder)
    os.truncate(path, kept)
    log.warning(
        "The embedded Redis's log was unfinished, as after a power cut. Removed %d zero bytes and "
        "%d bytes of an unfinished write from the end of %s. The damaged file is saved as %s",
        size - written,
        written - kept,
        path,
        copy,
    )


def _last_log(folder: Path) -> Path:
    """Redis 7 lists its logs in a manifest. Redis 6 has one."""
    manifest = folder / "appendonlydir" / "appendonly.aof.manifest"
    if manifest.is_file():
        listed = manifest.read_text(errors="replace")
        if names := re.findall(r"^file ([\w.]+) .*\btype i\b", listed, re.MULTILINE):
            return manifest.with_name(names[-1])
    return folder / "appendonly.aof"


def _size_without_zeros(data: mmap.mmap) -> int:
    for end in range(len(data), 0, -_BLOCK):
        start = max(0, end - _BLOCK)
        if block := data[start:end].rstrip(b"\0"):
            return start + len(block)
    return 0


def _end_of_whole_writes(data: mmap.mmap, written: int) -> int:
    """Reads from the last EXEC. The bot stores JSON, in which no command's bytes can appear."""
    position = data.rfind(_EXEC, 0, written)
    if position < 0 and data[:6].startswith((b"REDIS", b"VALKEY")):  # a snapshot comes first
        position = data.rfind(_SELECT, 0, written)
        if position < 0:  # and alone: its checksum may end in zeros
            return written if len(data) - written > _SNAPSHOT_CHECKSUM_BYTES else len(data)
    whole = position = max(0, position)
    in_transaction = False
    while end := _end_of_command(data, position, written):
        if (command := data[position:end]) in (_MULTI, _EXEC):
            in_transaction = command == _MULTI
        position = end
        if not in_transaction:
            whole = end
    return whole


def _end_of_command(data: mmap.mmap, position: int, written: int) -> int | None:
    """None if the log ends first."""
    header = _COUNT.match(data, position, written)
    if header:
        position = header.end()
        for _ in range(int(header[1])):
            if not (length := _LENGTH.match(data, position, written)):
                break
            position = length.end() + int(length[1]) + 2
            if position > written:
                return None
            if data[position - 2 : position] != b"\r\n":
                raise _DamagedError
        else:
            return position
    if _PART_OF_A_HEADER.fullmatch(data, position, written):
        return None
    raise _DamagedError


def _keep_copy(path: Path, folder: Path) -> Path:
    copy = folder / f"{path.name}.damaged-{time.time_ns()}"
    try:
        shutil.copy(path, copy)
        with copy.open("rb") as file:
            os.fsync(file.fileno())
    except OSError:
        copy.unlink(missing_ok=True)
        raise
    return copy
