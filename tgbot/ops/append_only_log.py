"""Repairing the end of the embedded Redis's log after a power cut.

A file system can record that a file grew, and lose power before it writes the new bytes, which then
read as zeros. Redis either refuses such a log or loads the zeros as part of a value. And if the log
ends inside a transaction, Redis leaves its MULTI there, which swallows later writes at the next
start. Redis confirms a write only once all of it is on disk, so an unfinished one is safe to drop.
"""

import logging
import os
import re
import shutil
import subprocess
import time
from pathlib import Path

log = logging.getLogger(__name__)

_EXEC = b"*1\r\n$4\r\nEXEC\r\n"


def repair_log(folder: Path, server: str) -> None:
    """Drop an unfinished last write. The server must not be running."""
    path = _last_log(folder)
    if not path.is_file():
        return
    # The server is also the checker, when it is called by that name.
    check = subprocess.run(["redis-check-aof", path], executable=server, capture_output=True)
    if not (found := re.search(rb"ok_up_to=(\d+)", check.stdout)):
        return
    with path.open("rb") as file:
        kept, rest = file.seek(int(found[1])), file.read()
    # Its --fix would cut at any damage, and so also drop the confirmed writes that follow it.
    if not rest or _EXEC in rest or not re.fullmatch(rb"(\*[^\0]*)?\0*", rest):
        return
    copy = _keep_copy(path, folder)
    os.truncate(path, kept)
    log.warning(
        "The embedded Redis's log was unfinished, as after a power cut. Removed %d bytes from the "
        "end of %s. The damaged file is saved as %s",
        len(rest),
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
