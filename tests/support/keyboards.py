"""Reading the keyboard of a screen."""

from tgbot.domain.callback_data import Callback


def keys(screen):
    return [key for row in screen.keyboard for key in row]


def labels(screen):
    return [key["text"] for key in keys(screen)]


def buttons(screen, *kinds):
    """The callbacks of these kinds, or of any."""
    found = [Callback.decode(k["callback_data"]) for k in keys(screen) if "callback_data" in k]
    return [button for button in found if not kinds or button.kind in kinds]
