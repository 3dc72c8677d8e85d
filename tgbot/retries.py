"""How long to wait before trying again."""


def back_off(failures: int, longest: float) -> float:
    """Seconds to wait after so many failures in a row."""
    return min(longest, 0.125 * 2.0 ** min(failures, 20))
