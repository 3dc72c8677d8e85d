"""The pages of a private chat, and where /start leads."""

from collections.abc import Callable
from dataclasses import replace as replace_fields

from tgbot.domain.addresses import WITH_FRIENDS, Venue, is_address, is_person, venue_of
from tgbot.domain.audience import audience_of
from tgbot.domain.context import UserContext, carrying
from tgbot.domain.effects import MessageSpec
from tgbot.domain.inputs import OpenedLink, SendHand
from tgbot.domain.notices import Notice, NoticeKind, Refused
from tgbot.domain.user import preferences, private_games
from tgbot.domain.user.overview import games_of, stats_of
from tgbot.domain.views.types import AnyView, Page, SettingsView

HANDS_SENT_AT_ONCE = 3
_PLAIN_PAGES = {Page.WELCOME, Page.HELP, Page.RULES, Page.FORGET}


def page(name: Page) -> Callable[[UserContext], None]:
    return lambda context: context.reply(_view(context, name))


@carrying(Page)
def send(context: UserContext, name: Page) -> None:
    context.reply(_view(context, name))


@carrying(Page)
def open_in_place(context: UserContext, name: Page) -> None:
    context.rewrite(_view(context, name))


def close(context: UserContext) -> None:
    tap = context.request
    context.step.messages.append(
        MessageSpec(None, tap.chat_id, None, "", message_id=tap.message_id)
    )


def start(context: UserContext) -> Notice | None:
    """A link to a hand only says what to show, so one that is forwarded shows nobody else's."""
    step, person, request = context.step, context.person, context.request
    preferences.tell_rooms(step, person)
    kind, room, game, token = [*context.value.split("_", 3), "", "", ""][:4]
    number = int(game) if game.isdecimal() and len(game) < 10 else 0
    if kind == "hand" and room in person.playing_in and number:
        step.envelopes.append((room, SendHand(person.id, number, request.topic)))
    elif kind == "in":
        if not (is_address(room) and not is_person(room) and venue_of(room) in WITH_FRIENDS):
            raise Refused(NoticeKind.OLD_LINK)
        link = OpenedLink(request.sender, context.profile, request.topic, number, token)
        step.envelopes.append((room, link))
    elif kind == "invite":
        private_games.invite(replace_fields(context, value=""))
    elif kind in ("", "join", "next") and (standing := _where_they_stand(context, kind)):
        return Notice(standing)
    elif kind == "join" and (
        inline := [r for r in person.playing_in if venue_of(r) is Venue.INLINE]
    ):
        step.envelopes += [(room, SendHand(person.id, None, request.topic)) for room in inline]
    elif kind in ("", "join") and games_of(person.id, context.rooms).games:
        hands(context)  # they may have cleared the chat
    else:
        context.reply(_view(context, Page(kind) if kind in tuple(Page) else Page.WELCOME))
    return None


def _where_they_stand(context: UserContext, kind: str) -> NoticeKind | None:
    """For someone whom a group has sent here, before they have a hand there."""
    user = context.person.id
    rooms = [room for room in context.rooms if audience_of(room).has_board]
    games = games_of(user, context.rooms).games
    if not kind and any(game.turn for game in games):
        return None
    if kind != "next" and any(t.player(user) and not t.game for r in rooms for t in r.open_tables):
        return NoticeKind.YOU_ARE_IN
    if kind == "join" and any(t.entrant(user) for room in rooms for t in room.tournaments):
        return NoticeKind.YOU_ARE_IN
    if kind and any(user in room.waiting for room in context.rooms):
        return NoticeKind.MISSED_THE_DEAL if kind == "join" else NoticeKind.WILL_TELL
    return None


def hands(context: UserContext) -> None:
    user = context.person.id
    view = games_of(user, context.rooms)
    dealt = [game.ref for game in view.games if game.turn]
    if not view.games:
        raise Refused(NoticeKind.NO_GAMES)
    if 0 < len(dealt) <= HANDS_SENT_AT_ONCE:
        topic = context.request.topic
        context.step.envelopes += [(ref.room, SendHand(user, ref.game, topic)) for ref in dealt]
    else:
        context.reply(view)


def _view(context: UserContext, name: Page) -> AnyView:
    if name == Page.GAMES:
        return games_of(context.person.id, context.rooms)
    if name == Page.STATS:
        return stats_of(context.person, context.rooms, context.step.facts)
    if name in _PLAIN_PAGES:
        return name
    return SettingsView(name, context.profile, now=context.step.now)
