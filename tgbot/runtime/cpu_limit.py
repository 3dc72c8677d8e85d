"""Interrupting code that computes for too long, and so holds up the whole event loop.

Setting a timer for every call would cost a tenth of a busy bot's CPU. So one timer ticks as the
process uses CPU, and limited code is timed from the first tick that finds it running.
"""

import atexit
import signal
import threading
import time
from collections.abc import Callable
from dataclasses import dataclass
from types import FrameType
from typing import TypeVar

_TICK_SECONDS = 0.05

T = TypeVar("T")


class TooSlowError(Exception):
    pass


class _Interrupt(BaseException):
    """No `Exception`, so that the interrupted code's own handlers let it through."""


@dataclass
class _Limit:
    seconds: float | None = None  # None unless limited code runs
    deadline: float | None = None  # in the main thread's CPU time
    is_ticking: bool = False


_limit = _Limit()
# Once Python has dropped its handlers, a tick would kill the process.
atexit.register(signal.setitimer, signal.ITIMER_PROF, 0)


def run_within(seconds: float, work: Callable[[], T]) -> T:
    """Counts CPU time, so a stalled or busy machine is not held against `work`.

    Only a signal can stop a long power or match, and only the main thread gets signals. In any
    other thread there is no limit.
    """
    if threading.current_thread() is not threading.main_thread():
        return work()
    try:
        try:
            _limit.deadline, _limit.seconds = None, seconds
            if not _limit.is_ticking:
                signal.signal(signal.SIGPROF, _check)
                _tick_again()
            return work()
        finally:
            _limit.seconds = None
    except _Interrupt as interrupt:
        _limit.seconds = None  # the interrupt may have struck in the `finally` above
        raise TooSlowError(f"interrupted after {seconds:g} s of CPU time") from interrupt


def _tick_again() -> None:
    _limit.is_ticking = True
    signal.setitimer(signal.ITIMER_PROF, _TICK_SECONDS)


def _check(number: int, frame: FrameType | None) -> None:
    _limit.is_ticking = False
    if _limit.seconds is None:
        return
    _tick_again()
    # The timer also counts other threads, which draw pictures.
    if _limit.deadline is None:
        _limit.deadline = time.thread_time() + _limit.seconds
    elif time.thread_time() >= _limit.deadline:
        raise _Interrupt
