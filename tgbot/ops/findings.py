"""One line of the doctor's report."""

from dataclasses import dataclass
from typing import Literal


@dataclass(frozen=True)
class Finding:
    """A warning is worth knowing, but games are safe to start."""

    verdict: Literal["ok", "warn", "FAIL"]
    subject: str
    detail: str
