"""What a room learns without being asked: from Telegram, the painter and its people."""

from tgbot.table import seats, turns
from tgbot.table.inputs import (
    BotAdded,
    Damaged,
    Forget,
    Input,
    MemberLeft,
    Migrated,
    ProfileChanged,
    Receipt,
    Retitled,
    SendHand,
    WritingChanged,
)
from tgbot.table.model import NOBODY, Pause, Room, Table
from tgbot.table.names import distinct
from tgbot.table.posts import post_changes
from tgbot.table.profile import Profile
from tgbot.table.remarks import Remark, Say
from tgbot.table.step import Post, Step
from tgbot.table.views import Page


def on_news(step: Step, room: Room, news: Input) -> None:
    match news:
        case Receipt(game=number) if table := room.table_numbered(number):
            _on_receipt(step, room, table, news)
        case BotAdded(title, language):
            room.title, room.language = title, room.language or language
            if not room.open_tables:
                step.posts.append(Post(None, room.chat_id, Page.WELCOME, room.language))
            on_news(step, room, WritingChanged(allowed=True))
        case WritingChanged(allowed, topic):
            for table in room.open_tables:
                if topic in (None, table.topic):
                    _writing_changed(step, table, allowed)
        case Migrated(chat_id) if chat_id != room.chat_id:
            room.chat_id = chat_id
            for table in room.open_tables:
                table.pinned = None
        case Retitled(title):
            room.title = title
        case MemberLeft(user):
            _remove(step, room, user)
        case Forget(user):
            _remove(step, room, user)
            post_changes(step, room)  # closes their hands while the seats still name them
            _forget(room, user)
        case ProfileChanged(user, profile):
            for table in room.open_tables:
                if player := table.player(user):
                    seats.update_profile(step, room, table, player, profile)
        case SendHand(user, number):
            for table in room.open_tables:
                if number in (None, table.number) and (player := table.player(user)):
                    seats.welcome_back(step, room, table, player)
                    seats.send_hand(player)
        case Damaged(topic):
            step.posts.append(Post(None, room.chat_id, Remark(Say.DAMAGED), room.language, topic))


def _on_receipt(step: Step, room: Room, table: Table, receipt: Receipt) -> None:
    if receipt.user is None:
        _on_table_receipt(step, room, table, receipt)
    elif player := table.player(receipt.user):
        player.blocked = not receipt.delivered
        clock = table.clock if table.waits_for(player) and not room.is_solo else None
        if clock and receipt.edition >= clock.edition:
            turns.start_clock(table, receipt.at)


def _on_table_receipt(step: Step, room: Room, table: Table, receipt: Receipt) -> None:
    if room.is_solo:
        return
    if not receipt.delivered:
        _writing_changed(step, table, allowed=False)
        return
    table.shown_turn = receipt.turn
    if receipt.edition == table.edition:
        if receipt.pinned is not None:
            table.pinned = receipt.pinned
        if Pause.CUT_OFF in table.pauses:
            turns.set_pause(step, table, Pause.CUT_OFF, False)
            turns.advance(step, room, table)


def _writing_changed(step: Step, table: Table, allowed: bool) -> None:
    """Only a new message ends the pause, since an edit also works in a closed topic."""
    if allowed == (Pause.CUT_OFF in table.pauses):
        turns.set_pause(step, table, Pause.CUT_OFF, True)
        turns.repost(table)


def _remove(step: Step, room: Room, user: int) -> None:
    for table in room.open_tables:
        if player := table.player(user):
            seats.unseat(step, room, table, player)
        seats.pass_host(table, user)


def _forget(room: Room, user: int) -> None:
    room.records.pop(user, None)
    room.allowance.spent.pop(user, None)
    room.allowance.warned.discard(user)
    if room.streak and room.streak.holder == user:
        room.streak = None
    if room.is_solo:
        room.tips_given, room.last_games = set(), {}
    for table in room.tables:
        for player in table.players:
            if player.id == user:
                player.name = distinct(seats.NAMELESS, [other.name for other in table.players])
                if player.left:
                    player.id, player.profile, player.progress = NOBODY, Profile(), ""
