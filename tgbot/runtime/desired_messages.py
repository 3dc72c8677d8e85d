"""From the specs of a step to the desired messages that are stored."""

import hashlib
import secrets
from collections.abc import Iterable

import msgspec
from msgspec.structs import replace

from tgbot import screens
from tgbot.domain.effects import Delivery, MessageSpec
from tgbot.runtime.context import Context
from tgbot.store.messages import HEAD_START, DesiredMessage


def render_all(
    context: Context, specs: Iterable[MessageSpec], now: float
) -> dict[str, DesiredMessage]:
    """By the name of their slots."""
    by_slot = {}
    for spec in specs:
        desired = _render(context, spec, now)
        by_slot[spec.slot or _note_name(desired)] = desired
    return by_slot


def _note_name(desired: DesiredMessage) -> str:
    """Identical replies share a slot, so those that wait become one."""
    if desired.lasting or desired.receipt:
        return f"note:{secrets.token_hex(4)}"
    content = msgspec.msgpack.encode(replace(desired, made=0, due=0))
    return f"note:{hashlib.blake2b(content, digest_size=8).hexdigest()}"


def _render(context: Context, spec: MessageSpec, now: float) -> DesiredMessage:
    if spec.view is None:
        due = now + spec.delay
        return DesiredMessage(
            spec.chat_id, "", [], now, due, message_id=spec.message_id, delete=True
        )
    locale = context.locale(spec.language, spec.zone, in_group=spec.chat_id < 0)
    screen = screens.render(spec.view, locale)
    return DesiredMessage(
        spec.chat_id,
        screen.text,
        screen.keyboard,
        made=now,
        due=now - HEAD_START if spec.urgent else now + spec.delay,
        topic=spec.topic,
        photo=screen.photo if spec.with_photo else None,
        replaced=screens.replaced(locale) if spec.slot else "",
        minor=not (spec.urgent or spec.lasting),
        **{name: getattr(spec, name) for name in Delivery.__struct_fields__},
    )
