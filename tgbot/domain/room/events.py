"""What a room learns without being asked: from Telegram, the sender and its people."""

from tgbot.domain.addresses import group_address, person_address
from tgbot.domain.effects import MessageSpec, Step
from tgbot.domain.inputs import (
    BotAdded,
    Damaged,
    Forget,
    Input,
    MemberLeft,
    Migrated,
    OpenedLink,
    PinNotice,
    ProfileChanged,
    Receipt,
    Restored,
    Retitled,
    Rights,
    Seated,
    SendHand,
    WritingChanged,
)
from tgbot.domain.notices import Notice, NoticeKind
from tgbot.domain.parsing.names import distinct
from tgbot.domain.room import invitations, labels, pinning, records, seats, turns
from tgbot.domain.state import NOBODY, Pause, Player, Room, Table
from tgbot.domain.views.messages import hand_readers, update_messages
from tgbot.domain.views.types import Page

UPGRADE_KNOWN_WITHIN_SECONDS = 10
WELCOME_AGAIN_AFTER_SECONDS = 60


def on_event(step: Step, room: Room, event: Input) -> None:
    match event:
        case Receipt(game=number) if table := room.table_numbered(number):
            _on_receipt(step, room, table, event)
        case BotAdded():
            _on_added(step, room, event)
        case WritingChanged(allowed, topic, rights):
            for table in room.open_tables:
                if topic in (None, table.topic):
                    _writing_changed(step, room, table, allowed)
            if allowed and rights and rights != room.rights:
                room.rights = rights
                pinning.follow_rights(step, room)
        case PinNotice(message_id) if not room.rights or room.rights.delete:
            notice = MessageSpec(None, room.chat_id, None, room.language, message_id=message_id)
            step.messages.append(notice)
        case Migrated(chat_id):
            _on_migrated(step, room, chat_id)
        case Restored():
            room.posted = {}
            for table in room.open_tables:
                if table.game:
                    turns.renew_chance(step, room, table)
        case Retitled(title):
            room.title = title
        case MemberLeft(user):
            _remove(step, room, user)
        case Forget(user):
            _remove(step, room, user)
            update_messages(step, room)  # closes their hands while the seats still name them
            _forget(step, room, user)
        case ProfileChanged(user, profile):
            for table in room.open_tables:
                if player := table.player(user):
                    seats.update_profile(step, room, table, player, profile)
        case SendHand(user, number, topic):
            for table in room.open_tables:
                if number in (None, table.number) and (player := table.player(user)):
                    seats.welcome_back(step, room, table, player)
                    seats.send_hand(player, topic)
        case OpenedLink():
            invitations.on_link(step, room, event)
        case Damaged(topic):
            _on_damaged(step, room, topic)


def _on_damaged(step: Step, room: Room, topic: int) -> None:
    readers = [(room.chat_id, room.language)]
    if room.policy.by_link:  # only the slots of their hands still say who played
        users = hand_readers(room)
        profiles = zip(users, step.facts.profiles(users), strict=True)
        readers, topic = [(user, profile.language) for user, profile in profiles if profile], 0
    for chat, language in readers:
        step.messages.append(MessageSpec(None, chat, Notice(NoticeKind.DAMAGED), language, topic))


def _on_added(step: Step, room: Room, added: BotAdded) -> None:
    room.title, room.language = added.title, room.language or added.language
    on_event(step, room, WritingChanged(allowed=True, rights=added.rights))
    if step.now < room.welcomed_at + WELCOME_AGAIN_AFTER_SECONDS:
        return
    if added.may_be_upgrade:
        # A real arrival is confirmed by a service message, which only a large group lacks.
        room.welcome_due = step.now + UPGRADE_KNOWN_WITHIN_SECONDS
    else:
        welcome(step, room)


def welcome(step: Step, room: Room) -> None:
    room.welcome_due, room.welcomed_at = None, step.now
    if not room.open_tables:
        step.messages.append(MessageSpec(None, room.chat_id, Page.WELCOME, room.language))


def _on_migrated(step: Step, room: Room, chat_id: int) -> None:
    if chat_id != room.chat_id:
        room.chat_id, room.welcomed_at = chat_id, step.now
        for table in room.open_tables:
            table.pinned_at = 0
            pinning.repost(step, room, table)
        # The supergroup's join event may have come first, and opened a room of its own.
        step.envelopes.append((group_address(chat_id), Migrated(chat_id)))
    elif room.address == group_address(chat_id) and not room.games:
        room.title, room.language, room.welcome_due = "", "", None


def _on_receipt(step: Step, room: Room, table: Table, receipt: Receipt) -> None:
    if receipt.user is None:
        _on_table_receipt(step, room, table, receipt)
    elif player := table.player(receipt.user):
        if receipt.gone:
            _remove(step, room, player.id)
            return
        player.blocked = not receipt.delivered
        clock = table.clock if table.waits_for(player) and room.policy.timed else None
        if (
            clock
            and receipt.generation >= clock.generation
            and receipt.prompt in (None, table.prompt)
        ):
            turns.start_clock(table, receipt.at)


def _on_table_receipt(step: Step, room: Room, table: Table, receipt: Receipt) -> None:
    if not room.policy.shared_table:
        return
    if not receipt.delivered:
        _writing_changed(step, room, table, allowed=False)
        return
    table.shown_turn = receipt.turn
    if receipt.generation == table.generation:
        if receipt.pinned is not None and table.pinned is None:
            table.pinned = receipt.pinned
            if receipt.pinned:
                table.pinned_at = receipt.at
            else:
                room.rights = Rights(pin=False, delete=False)
        if Pause.CUT_OFF in table.pauses:
            turns.set_pause(step, table, Pause.CUT_OFF, False)
            turns.advance(step, room, table)


def _writing_changed(step: Step, room: Room, table: Table, allowed: bool) -> None:
    """Only a new message ends the pause, since an edit also works in a closed topic."""
    if allowed == (Pause.CUT_OFF in table.pauses):
        turns.set_pause(step, table, Pause.CUT_OFF, True)
        pinning.repost(step, room, table)


def _remove(step: Step, room: Room, user: int) -> None:
    room.waiting.pop(user, None)
    for table in room.open_tables:
        if player := table.player(user):
            seats.unseat(step, room, table, player)
        seats.pass_host(table, user)


def _forget(step: Step, room: Room, user: int) -> None:
    records.forget(step, room, user)
    step.envelopes.append((person_address(user), Seated(room.address, None, remembered=False)))
    if room.policy.teaches:
        room.tips_given, room.last_games = set(), {}
    for table in room.tables:
        seats.bar_if_seated_before(room, table, user)
        for players in (table.players, table.former):
            for place, was in enumerate(players):
                if was.id == user:
                    name = distinct(labels.NAMELESS, [other.name for other in players])
                    players[place] = Player(
                        NOBODY, name, left=True, removed=was.removed, progress=was.progress
                    )
