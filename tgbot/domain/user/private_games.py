"""Games that have no group, whose commands are typed in private and passed to their room."""

from msgspec.structs import replace

from tgbot.domain.addresses import solo_address
from tgbot.domain.context import UserContext
from tgbot.domain.inputs import Command
from tgbot.domain.notices import NoticeKind, Refused


def new(context: UserContext) -> None:
    request = context.request
    command = Command(
        request.sender,
        request.chat_id,
        request.topic,
        "",
        profile=context.profile,
        name="new",
        text="",
    )
    context.step.envelopes.append((solo_address(context.person.id), command))


def forward(context: UserContext) -> None:
    solo = solo_address(context.person.id)
    if solo not in context.person.playing_in:
        raise Refused(NoticeKind.NO_SOLO_GAME)
    context.step.envelopes.append((solo, replace(context.request, profile=context.profile)))
