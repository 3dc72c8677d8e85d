"""Interrupting code that computes for too long, and so holds up the whole event loop."""

import signal
import threading
import time
from collections.abc import Callable
from types import FrameType
from typing import TypeVar

T = TypeVar("T")

_CHECK_AGAIN_SECONDS = 0.05

_deadline: float | None = None  # in the main thread's CPU time, while limited code runs


class TooSlowError(Exception):
    pass


class _Interrupt(BaseException):
    """No `Exception`, so that the interrupted code's own handlers let it through."""


def run_within(seconds: float, work: Callable[[], T]) -> T:
    """Counts CPU time, so a stalled or busy machine is not held against `work`.

    Only a signal can stop a long power or match, and only the main thread gets signals. In any
    other thread there is no limit.
    """
    global _deadline
    if threading.current_thread() is not threading.main_thread():
        return work()
    if signal.getsignal(signal.SIGPROF) is not _check:
        signal.signal(signal.SIGPROF, _check)
    try:
        try:
            _deadline = time.thread_time() + seconds
            signal.setitimer(signal.ITIMER_PROF, seconds, _CHECK_AGAIN_SECONDS)
            return work()
        finally:
            _deadline = None
    except _Interrupt as interrupt:
        _deadline = None  # the interrupt may have struck in the `finally` above
        raise TooSlowError(f"interrupted after {seconds:g} s of CPU time") from interrupt
    finally:
        signal.setitimer(signal.ITIMER_PROF, 0)


def _check(number: int, frame: FrameType | None) -> None:
    # The timer also counts other threads, which draw pictures.
    if _deadline is not None and time.thread_time() >= _deadline:
        raise _Interrupt
