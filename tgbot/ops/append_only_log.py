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
import subprocess
import tempfile
import time
from pathlib import Path

log = logging.getLogger(__name__)

_EXEC = b"*1\r\n$4\r\nEXEC\r\n"


def repair_log(folder: Path, server: str) -> None:
    """Drop an unfinished last write. The server must not be running."""
    path = _last_log(folder)
    if not path.is_file() or not path.stat().st_size:
        return
    with path.open("rb") as file, mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ) as data:
        start = data.rfind(_EXEC)  # all up to here is confirmed, whatever its state
        start += len(_EXEC) if start >= 0 else 1
        tail = data[start:]
    rest = tail[_whole_writes(tail, server) :]
    # The checker's own --fix would cut at any damage, and drop the confirmed writes after it.
    if not rest or not re.fullmatch(rb"(\*[^\0]*)?\0*", rest):
        return
    copy = _keep_copy(path, folder)
    os.truncate(path, start + len(tail) - len(rest))
    log.warning(
        "The embedded Redis's log was unfinished, as after a power cut. Removed %d bytes from the "
        "end of %s. The damaged file is saved as %s",
        len(rest),
        path,
        copy,
    )


def _whole_writes(tail: bytes, server: str) -> int:
    """Their length, by redis-check-aof, which is the server called by that name."""
    with tempfile.NamedTemporaryFile() as copy:
        # Redis 7.0 takes a log for a manifest if "file" stands at certain places in it.
        copy.write(tail.replace(b"file", b"FILE") if tail.startswith(b"*") else tail)
        copy.flush()
        said = subprocess.run(
            ["redis-check-aof", copy.name], executable=server, capture_output=True
        )
    found = re.search(rb"ok_up_to=(\d+)", said.stdout)
    return int(found[1]) if found else len(tail)


def _last_log(folder: Path) -> Path:
    """Redis 7 lists its logs in a manifest. Redis 6 has one."""
    manifest = folder / "appendonlydir" / "appendonly.aof.manifest"
    if manifest.is_file():
        listed = manifest.read_text(errors="replace")
        if names := re.findall(r"^file ([\w.]+) .*\btype i\b", listed, re.MULTILINE):
            return manifest.with_name(names[-1])
    return folder / "appendonly.aof"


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
