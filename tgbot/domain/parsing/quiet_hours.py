"""The former home of `tgbot.domain.quiet_hours.QuietHours`."""

from tgbot.domain.quiet_hours import QuietHours

__all__ = ["QuietHours"]
