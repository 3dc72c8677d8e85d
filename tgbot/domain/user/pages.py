"""The pages of a private chat, and where /start leads."""

from collections.abc import Callable

from tgbot.domain.context import UserContext
from tgbot.domain.inputs import SendHand
from tgbot.domain.notices import Notice, NoticeKind, Refused
from tgbot.domain.user import preferences
from tgbot.domain.user.overview import games_of, stats_of
from tgbot.domain.views.types import AnyView, Page, SettingsView

HANDS_SENT_AT_ONCE = 3
_PLAIN_PAGES = {Page.WELCOME, Page.HELP, Page.RULES, Page.FORGET}


def page(name: Page) -> Callable[[UserContext], None]:
    return lambda context: context.reply(_view(context, name))


def send(context: UserContext) -> None:
    context.reply(_view(context, context.value))


def open_in_place(context: UserContext) -> None:
    context.rewrite(_view(context, context.value))


def start(context: UserContext) -> Notice | None:
    """A link to a hand only says what to show, so one that is forwarded shows nobody else's."""
    step, person = context.step, context.person
    preferences.tell_rooms(step, person)
    kind, _, rest = context.value.partition("_")
    room, _, game = rest.partition("_")
    if kind == "hand" and room in person.playing_in and game.isdecimal() and len(game) < 10:
        step.envelopes.append((room, SendHand(person.id, int(game))))
    elif kind == "join" and person.playing_in:
        return Notice(NoticeKind.YOU_ARE_IN)
    elif not kind and games_of(person.id, context.rooms).games:
        hands(context)  # they may have cleared the chat
    else:
        context.reply(_view(context, kind if kind in tuple(Page) else Page.WELCOME))
    return None


def hands(context: UserContext) -> None:
    user = context.person.id
    view = games_of(user, context.rooms)
    dealt = [game.ref for game in view.games if game.turn]
    if not view.games:
        raise Refused(NoticeKind.NO_GAMES)
    if 0 < len(dealt) <= HANDS_SENT_AT_ONCE:
        context.step.envelopes += [(ref.room, SendHand(user, ref.game)) for ref in dealt]
    else:
        context.reply(view)


def _view(context: UserContext, name: str) -> AnyView:
    if name not in tuple(Page):
        raise Refused(NoticeKind.UNKNOWN_BUTTON)
    if name == Page.GAMES:
        return games_of(context.person.id, context.rooms)
    if name == Page.STATS:
        return stats_of(context.person.id, context.rooms)
    if name in _PLAIN_PAGES:
        return Page(name)
    return SettingsView(Page(name), context.profile, now=context.step.now)
