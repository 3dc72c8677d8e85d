import hashlib
import re
import signal
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

import pytest

from tgbot.runtime.cpu_limit import TooSlowError, run_within


def compute(seconds):
    until = time.thread_time() + seconds
    while time.thread_time() < until:
        pass
    return "done"


def ignore_errors():
    for _ in range(100):
        with suppress(Exception):
            compute(0.05)


def swallow_one_interrupt():
    with suppress(BaseException):
        compute(5)
    compute(5)


@pytest.mark.parametrize(
    "work",
    [
        ignore_errors,
        swallow_one_interrupt,
        lambda: 10 ** int("9" * 7),
        lambda: re.fullmatch("(a+)+b", "a" * 27),
    ],
)
def test_long_work_is_interrupted_and_what_follows_is_not(work):
    with pytest.raises(TooSlowError):
        run_within(0.05, work)

    assert signal.getitimer(signal.ITIMER_PROF) == (0, 0)
    assert compute(0.1) == "done"


def test_neither_a_stall_nor_another_threads_work_counts():
    def hash_a_lot():
        until, data = time.thread_time() + 0.3, bytes(2**20)
        while time.thread_time() < until:
            hashlib.sha256(data)

    def wait_for_it():
        other = threading.Thread(target=hash_a_lot)
        other.start()
        other.join()
        return "done"

    assert run_within(0.05, wait_for_it) == "done"


def test_work_in_another_thread_runs_without_a_limit():
    with ThreadPoolExecutor() as threads:
        assert threads.submit(run_within, 0.01, lambda: compute(0.1)).result() == "done"
