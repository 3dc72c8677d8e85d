"""Keeping a table easy to find: pinned where the bot may, and otherwise posted again."""

from tgbot.domain.effects import Step
from tgbot.domain.state import Room, Table

# Each pin leaves a notice, which only an admin who may delete messages can clear away.
PIN_AGAIN_AFTER_SECONDS = 3600
LIVE_REPOST_AFTER_SECONDS = 45


def repost(step: Step, room: Room, table: Table) -> None:
    """A new message at the foot of the chat, in place of the table's old one."""
    table.generation += 1
    if not room.policy.shared_table:  # the hands are the table, and a new one opens on its question
        for person in table.people:
            person.close_menus()
    table.posted_in, table.posted_at = table.game.turn if table.game else 0, step.now
    table.pinned = None if may_pin(step, room, table) else False


def may_pin(step: Step, room: Room, table: Table) -> bool:
    rights = room.rights
    if not (room.policy.shared_table and room.pinning) or (rights and not rights.pin):
        return False
    return bool(rights and rights.delete) or step.now >= table.pinned_at + PIN_AGAIN_AFTER_SECONDS


def keep_in_sight(step: Step, room: Room, table: Table) -> None:
    """In privacy mode the bot cannot see talk bury the table, so it goes by time and by rounds."""
    if table.pace.live:
        is_due = step.now >= table.posted_at + LIVE_REPOST_AFTER_SECONDS
    else:
        is_due = table.dealt.turn >= table.posted_in + len(table.dealt.seats)
    if is_due and table.pinned is False and room.policy.shared_table:
        repost(step, room, table)


def follow_rights(step: Step, room: Room) -> None:
    """After a change of the bot's rights, or of the group's setting."""
    for table in room.open_tables:
        if table.pinned is False:
            table.pinned_at = 0
            if may_pin(step, room, table):
                repost(step, room, table)
        elif not room.pinning:
            repost(step, room, table)
