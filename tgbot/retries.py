"""Trying again."""

from collections.abc import Callable

from telegram.error import BadRequest, NetworkError
from tenacity import AsyncRetrying, retry_if_exception, stop_after_attempt, wait_exponential


def is_network_fault(error: BaseException) -> bool:
    return isinstance(error, NetworkError) and not isinstance(error, BadRequest)


def retrying(
    attempts: int, when: Callable[[BaseException], bool] = is_network_fault
) -> AsyncRetrying:
    """For a call that somebody is waiting on."""
    stop, wait = stop_after_attempt(attempts), wait_exponential(0.125, max=1)
    return AsyncRetrying(stop=stop, wait=wait, retry=retry_if_exception(when), reraise=True)


def back_off(failures: int, longest: float) -> float:
    """Seconds to wait after so many failures in a row, where the next try is no mere repeat."""
    return min(longest, 0.125 * 2.0 ** min(failures, 20))
