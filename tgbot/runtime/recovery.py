"""From a loaded mailbox to the change that is to be committed, whatever the mailbox holds."""

import asyncio
import hashlib
import logging
import secrets
from collections.abc import Sequence
from contextlib import suppress
from copy import deepcopy
from typing import NamedTuple

import msgspec
from msgspec.structs import replace

from tgbot import screens
from tgbot.domain.effects import KEEP_NOTHING_FOR, Answer, Moment, Post
from tgbot.domain.inputs import Damaged, Input, Tap
from tgbot.domain.notices import Remark, Say
from tgbot.domain.room_step import step_room
from tgbot.domain.state import Room
from tgbot.domain.user_step import step_person
from tgbot.ops import metrics
from tgbot.runtime.context import Context
from tgbot.runtime.cpu_limit import TooSlowError, run_within
from tgbot.runtime.lookups import look_up
from tgbot.store import codec
from tgbot.store.codec import NewerFormatError, UnreadableError
from tgbot.store.connection import OUTAGES
from tgbot.store.mailboxes import Change, Letter, Mail
from tgbot.store.messages import HEAD_START, Poster
from tgbot.store.states import State, read_state, salvage

log = logging.getLogger(__name__)

STEP_SECONDS = 1.0  # of CPU time


class Decided(NamedTuple):
    change: Change
    answers: list[Answer]


def new_seed() -> str:
    return secrets.token_hex(16)


async def decide(context: Context, mail: Mail, *, is_retry: bool = False) -> Decided:
    """If the step raises or runs on, find the one input or the tables to blame, and drop them."""
    try:
        state = read_state(mail.address, mail.state)
        inputs = [codec.decode(stored, Input) for stored in mail.inputs]
        return _step(context, mail, state, inputs, await look_up(context, state, inputs))
    except Exception as error:
        if isinstance(error, (NewerFormatError, *OUTAGES)):
            raise
        if len(mail.inputs) > 1:
            return await decide(context, mail._replace(inputs=mail.inputs[:1], is_whole=False))
        if isinstance(error, TooSlowError) and not is_retry:
            # It may have paid for loading data on first use, or for a garbage collection.
            log.warning("A step of %s was %s, and is taken again", mail.address, error)
            await asyncio.sleep(0)  # lets a stop signal and the other chats through
            return await decide(context, mail, is_retry=True)
        log.exception("A step of %s failed", mail.address)
    metrics.SET_ASIDE.inc()
    if mail.inputs and (decided := _without_input(context, mail)):
        await context.store.mailboxes.set_aside(mail.address, mail.inputs[0])
        return decided
    await context.store.mailboxes.set_aside(mail.address, mail.state or b"")
    return _without_damage(context, mail._replace(inputs=[]))


def _without_input(context: Context, mail: Mail) -> Decided | None:
    try:
        decided = _step(context, mail, read_state(mail.address, mail.state))
    except Exception:
        return None
    with suppress(UnreadableError):
        if isinstance(tap := codec.decode(mail.inputs[0], Input), Tap):
            decided.answers.append(Answer(tap.query, Remark(Say.FAILED), tap.sender.language))
    return decided


def _without_damage(context: Context, mail: Mail) -> Decided:
    def works(state: State) -> bool:
        with suppress(Exception):
            _step(context, mail, deepcopy(state))
            return True
        return False

    state, lost_topics = salvage(mail.address, mail.state or b"", works)
    if isinstance(state, Room) and not state.games:
        state.games = mail.revision  # so that no new game takes a lost one's number and buttons
    notices = [Damaged(topic) for topic in lost_topics]
    return _step(context, mail._replace(is_whole=False), state, notices)


def _step(
    context: Context,
    mail: Mail,
    state: State,
    inputs: Sequence[Input] = (),
    rooms: Sequence[Room] = (),
) -> Decided:
    """Consumes `mail.inputs`, whatever `inputs` it is given."""
    return run_within(STEP_SECONDS, lambda: _take_step(context, mail, state, inputs, rooms))


def _take_step(
    context: Context, mail: Mail, state: State, inputs: Sequence[Input], rooms: Sequence[Room]
) -> Decided:
    settings, now = context.settings, context.clock()
    in_group = isinstance(state, Room) and not state.is_solo
    moment = Moment(
        now,
        min(now, context.pulse.heard_until),
        context.pulse.downtime,
        new_seed(),
        settings.group_writes_per_minute if in_group else settings.private_writes_per_minute,
        more_waiting=not mail.is_whole,
    )
    blank = codec.encode(state) if mail.state is None else None
    if isinstance(state, Room):
        step = step_room(state, inputs, moment)
    else:
        step = step_person(state, inputs, moment, rooms)
    stored = codec.encode(state)
    posters = {}
    for post in step.posts:
        poster = _poster(post, context, now)
        posters[post.surface or _note_name(poster)] = poster
    change = Change(
        stored,
        len(mail.inputs),
        posters,
        [Letter(to, secrets.token_hex(8), item) for to, item in step.letters],
        step.timed_out,
        step.wake_at,
        KEEP_NOTHING_FOR if stored == blank else step.keep_for,
    )
    return Decided(change, step.answers)


def _note_name(poster: Poster) -> str:
    """Identical replies share a surface, so those that wait become one."""
    if poster.lasting or poster.receipt:
        return f"note:{secrets.token_hex(4)}"
    content = msgspec.msgpack.encode(replace(poster, made=0, due=0))
    return f"note:{hashlib.blake2b(content, digest_size=8).hexdigest()}"


def _poster(post: Post, context: Context, now: float) -> Poster:
    if post.delete:
        due = now + post.delay
        return Poster(post.chat_id, "", [], now, due, message_id=post.message_id, delete=True)
    ahead = int(context.clock.ahead)
    voice = screens.Voice(post.language, context.username, post.chat_id < 0, post.zone, ahead)
    screen = screens.render(post.view, voice)
    return Poster(
        post.chat_id,
        screen.text,
        screen.keyboard,
        made=now,
        due=now - HEAD_START if post.urgent else now + post.delay,
        topic=post.topic,
        trophy=msgspec.to_builtins(screen.trophy),
        edition=post.edition,
        message_id=post.message_id,
        silent=post.silent,
        pin=post.pin,
        last=post.last,
        lasting=post.lasting,
        receipt=post.receipt,
        receipt_wait=post.receipt_wait,
        thread=post.thread,
        direct_topic=post.direct_topic,
        replaced=screens.replaced(voice) if post.surface else "",
        minor=not (post.urgent or post.lasting),
    )
