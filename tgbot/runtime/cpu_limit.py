"""Interrupting code that computes for too long, and so holds up the whole event loop."""

import signal
import threading
import time
from collections.abc import Callable
from types import FrameType
from typing import TypeVar

T = TypeVar("T")


class TooSlowError(Exception):
    pass


class _Interrupt(BaseException):
    """No `Exception`, so that the interrupted code's own handlers let it through."""


def run_within(seconds: float, work: Callable[[], T]) -> T:
    """Counts CPU time, so a stalled or busy machine is not held against `work`.

    Only a signal can stop a long power or match, and only the main thread gets signals. In any
    other thread there is no limit.
    """
    if threading.current_thread() is not threading.main_thread():
        return work()
    deadline = time.thread_time() + seconds

    def check(number: int, frame: FrameType | None) -> None:
        if time.thread_time() >= deadline:  # the timer also counts the threads that draw pictures
            raise _Interrupt

    signal.signal(signal.SIGPROF, check)
    try:
        try:
            signal.setitimer(signal.ITIMER_PROF, seconds, seconds / 10)
            return work()
        finally:
            signal.setitimer(signal.ITIMER_PROF, 0)
            signal.signal(signal.SIGPROF, signal.SIG_IGN)  # one may be on its way
    except _Interrupt as interrupt:
        raise TooSlowError(f"interrupted after {seconds:g} s of CPU time") from interrupt
