"""What a room learns without being asked: from Telegram, the sender and its people."""

from tgbot.domain import inputs
from tgbot.domain.addresses import group_address, person_address
from tgbot.domain.audience import audience_of
from tgbot.domain.effects import MessageSpec, Step
from tgbot.domain.notices import Notice, NoticeKind
from tgbot.domain.parsing.names import distinct
from tgbot.domain.quota import EDIT
from tgbot.domain.room import invitations, labels, records, seating, suggestions
from tgbot.domain.room.messages import hand_readers, update_messages
from tgbot.domain.state import Room
from tgbot.domain.table import questions, seats
from tgbot.domain.table.state import NOBODY, Pause, Player, Reach, Table
from tgbot.domain.views.types import Page

# A setting cannot be refused, so beyond a person's quota the table's edit waits instead.
OVERSPENT_DELAY = 30.0
UPGRADE_KNOWN_WITHIN_SECONDS = 10
WELCOME_AGAIN_AFTER_SECONDS = 60


def on_event(step: Step, room: Room, event: inputs.Input) -> None:
    match event:
        case inputs.Receipt(game=number) if table := room.table_numbered(number):
            _on_receipt(step, room, table, event)
        case inputs.BotAdded():
            _on_added(step, room, event)
        case inputs.WritingChanged(allowed, topic, rights):
            for table in audience_of(room).tables:
                if topic in (None, table.place.topic):
                    _writing_changed(step, room, table, allowed)
            if allowed and rights and rights != room.rights:
                room.rights = rights
                audience_of(room).follow_rights(step)
        case inputs.PinNotice(message_id) if not room.rights or room.rights.delete:
            notice = MessageSpec(None, room.chat_id, None, room.language, message_id=message_id)
            step.messages.append(notice)
        case inputs.Migrated(chat_id):
            _on_migrated(step, room, chat_id)
        case inputs.Suspended(at, downtime):
            for table in room.open_tables:
                questions.hold(table, at, downtime)
                if not table.game:
                    table.touched += max(0, step.now - at)  # or the lobby would close as idle
        case inputs.Restored():
            room.posted = {}
            for table in room.open_tables:
                if table.game:
                    questions.renew_chance(step, table)
        case inputs.Retitled(title):
            room.title = title
        case inputs.MemberLeft(user) | inputs.Forget(user):
            _remove(step, room, user)
        case inputs.ProfileChanged(user, profile):
            for table in room.open_tables:
                player, limit = table.player(user), step.moment.writes_per_minute
                has_arrived = player and profile.reachable and not player.profile.reachable
                has_changed = player and seats.update_profile(step, table, player, profile)
                if has_changed and not room.quota.spend(user, EDIT, limit, step.now):
                    step.table_delay = OVERSPENT_DELAY
                if has_arrived:
                    suggestions.ask_the_time(step, room, table)
        case inputs.SendHand():
            for table, player in _seats_meant(room, event):
                seats.welcome_back(step, table, player)
        case inputs.OpenedLink():
            invitations.on_link(step, room, event)
        case inputs.Damaged(topic):
            _on_damaged(step, room, topic)
            audience_of(room).on_lost(step, room.games)


def after_settling(step: Step, room: Room, event: inputs.Input | None) -> None:
    """The part of an event that needs the games to have moved on."""
    match event:
        case inputs.SendHand(topic=topic):  # or a new question would take its place, and ring
            for _, player in _seats_meant(room, event):
                seats.send_hand(player, topic)
        case inputs.Forget(user):
            update_messages(step, room)  # closes their hands while the seats name them
            _erase(step, room, user)


def _seats_meant(room: Room, wish: inputs.SendHand) -> list[tuple[Table, Player]]:
    tables = (table for table in room.open_tables if wish.game in (None, table.number))
    return [(table, player) for table in tables if (player := table.player(wish.user))]


def _on_damaged(step: Step, room: Room, topic: int) -> None:
    readers = [(room.chat_id, room.language)]
    if room.inline or not room.chat_id:  # only the slots of their hands still say who played
        people = step.facts.people(hand_readers(room))
        readers, topic = [(each.id, each.profile.language) for each in people if each.profile], 0
    for chat, language in readers:
        step.messages.append(MessageSpec(None, chat, Notice(NoticeKind.DAMAGED), language, topic))


def _on_added(step: Step, room: Room, added: inputs.BotAdded) -> None:
    room.title, room.language = added.title, room.language or added.language
    on_event(step, room, inputs.WritingChanged(allowed=True, rights=added.rights))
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
        for table in audience_of(room).tables:
            table.board.pinned_at = 0
            audience_of(room).repost(step, table)
        # The supergroup's join event may have come first, and opened a room of its own.
        step.envelopes.append((group_address(chat_id), inputs.Migrated(chat_id)))
    elif room.address == group_address(chat_id) and not room.games:
        room.title, room.language, room.welcome_due = "", "", None


def _on_receipt(step: Step, room: Room, table: Table, receipt: inputs.Receipt) -> None:
    if receipt.user is None:
        if audience_of(room).has_board:
            _on_board_receipt(step, room, table, receipt)
    elif player := table.player(receipt.user):
        if receipt.gone:
            _remove(step, room, player.id)
            return
        player.reach = Reach.OPEN if receipt.delivered else Reach.BLOCKED
        question = table.question if table.waits_for(player) else None
        is_current = question and receipt.prompt >= question.prompt
        if question and is_current and receipt.generation >= question.generation:
            questions.start_clock(step, table, receipt.at)


def _on_board_receipt(step: Step, room: Room, table: Table, receipt: inputs.Receipt) -> None:
    board = table.board
    if not receipt.delivered:
        _writing_changed(step, room, table, allowed=False)
        return
    board.shown_turn = receipt.turn
    if receipt.generation == board.generation:
        if receipt.pinned is not None and board.pinned is None:
            board.pinned = receipt.pinned
            if receipt.pinned:
                board.pinned_at = receipt.at
            else:
                room.rights = inputs.Rights(pin=False, delete=False)
        questions.set_pause(step, table, Pause.CUT_OFF, False)


def _writing_changed(step: Step, room: Room, table: Table, allowed: bool) -> None:
    """Only a new message ends the pause, since an edit also works in a closed topic."""
    if allowed == (Pause.CUT_OFF in table.pauses):
        questions.set_pause(step, table, Pause.CUT_OFF, True)
        audience_of(room).repost(step, table)


def _remove(step: Step, room: Room, user: int) -> None:
    room.waiting.pop(user, None)
    for table in room.open_tables:
        if player := table.player(user):
            seating.unseat(step, room, table, player)
        seats.pass_host(table, user)


def _erase(step: Step, room: Room, user: int) -> None:
    records.forget(step, room, user)
    step.envelopes.append(
        (person_address(user), inputs.Seated(room.address, None, remembered=False))
    )
    if room.chat_id == user:  # the room is their own
        room.tips_given, room.last_games = set(), {}
    for table in room.tables:
        seating.bar_if_seated_before(room, table, user)
        for players in (table.players, table.former):
            for place, was in enumerate(players):
                if was.id == user:
                    name = distinct(labels.NAMELESS, [other.name for other in players])
                    players[place] = Player(NOBODY, name, exit=was.exit, progress=was.progress)
