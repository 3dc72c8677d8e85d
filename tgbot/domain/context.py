"""What the handler of a command or a button is given."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Self, TypeVar

from tgbot.domain.audience import Audience, audience_of
from tgbot.domain.effects import Step
from tgbot.domain.inputs import Command, Request, Tap
from tgbot.domain.notices import NoticeKind, Refused
from tgbot.domain.profile import Profile, first_profile
from tgbot.domain.state import Person, Room
from tgbot.domain.table.state import Player, Table
from tgbot.domain.tournament.state import Entrant, Tournament
from tgbot.domain.views.types import AnyView, GameRef, PublicView, SettingsView

TYPING_SECONDS = 15 * 60  # after which a greeting is no longer read as the name of a city


@dataclass(frozen=True)
class RoomContext:
    step: Step
    room: Room
    request: Request
    value: str  # a command's argument, or a button's
    game: int = 0  # as the button names it
    prompt: int = 0

    @property
    def audience(self) -> Audience:
        return audience_of(self.room, self.room.table_numbered(self.game))

    @property
    def found(self) -> Table | None:
        """The table that the request is about, if there is one."""
        if self.game:
            return self.room.table_numbered(self.game)
        return next(iter(self.audience.tables_for(self.request)), None)

    @property
    def table(self) -> Table:
        if table := self.found:
            return table
        raise Refused(NoticeKind.GAME_OVER if self.game else NoticeKind.NO_GAME)

    @property
    def player(self) -> Player:
        table = self.table
        if self.is_anonymous:
            raise Refused(NoticeKind.ANONYMOUS)
        if player := table.player(self.request.sender.id):
            return player
        raise Refused(NoticeKind.NOT_SEATED)

    @property
    def tournament(self) -> Tournament:
        if tournament := self.room.tournament_of(self.game):
            return tournament
        raise Refused(NoticeKind.TOURNAMENT_OVER)

    @property
    def entrant(self) -> Entrant:
        if self.is_anonymous:
            raise Refused(NoticeKind.ANONYMOUS)
        if entrant := self.tournament.entrant(self.request.sender.id):
            return entrant
        raise Refused(NoticeKind.NOT_ENTERED)

    def about(self, game: int) -> Self:
        return replace(self, game=game)

    @property
    def is_anonymous(self) -> bool:
        return isinstance(self.request, Command) and self.request.is_anonymous

    @property
    def is_ephemeral(self) -> bool:
        return isinstance(self.request, Tap) and self.request.ephemeral_id != 0

    @property
    def profile(self) -> Profile:
        """The sender's, for one who has no seat yet."""
        sender = self.request.sender
        return (
            self.request.profile
            or self.step.facts.people([sender.id])[0].profile
            or first_profile(sender.language)
        )

    def has_authority(self) -> bool | None:
        """Whether the sender is the host or an admin. None if Telegram would not say."""
        request = self.request
        games = [self._hosted] if self.game else self.audience.tables_for(request)
        if any(game and game.host == request.sender.id for game in games):
            return True
        if self.is_anonymous:
            return bool(request.is_admin)
        return audience_of(self.room).is_admin(self.step, request.sender.id)

    def require_authority(self) -> None:
        if (has_authority := self.has_authority()) is None:
            raise Refused(NoticeKind.ADMINS_UNKNOWN)
        if not has_authority:
            host = self._hosted.host_name if self._hosted else ""
            raise Refused(audience_of(self.room).who_rules(self.request, bool(host)), host or "👤")

    @property
    def _hosted(self) -> Tournament | Table | None:
        return self.room.tournament_of(self.game) or self.found

    @property
    def own_language(self) -> str:
        """The sender's, for what only they will read."""
        for table in self.room.tables:
            if player := table.player(self.request.sender.id):
                return player.profile.language
        return self.profile.language

    @property
    def language(self) -> str:
        """Of the chat that the request came from."""
        return self.own_language if self.request.is_private else self.room.language

    @property
    def ref(self) -> GameRef:
        return self.audience.ref(self.table)

    def reply(self, view: PublicView) -> None:
        self.step.reply(self.request, view, self.language)

    def rewrite(self, view: PublicView) -> None:
        self.step.rewrite(self.request, view, self.language)


@dataclass(frozen=True)
class UserContext:
    step: Step
    person: Person
    request: Request
    value: str  # a command's argument, or a button's

    @property
    def profile(self) -> Profile:
        assert self.person.profile, "a request makes its sender known"
        return self.person.profile

    @property
    def rooms(self) -> list[Room]:
        return self.step.facts.rooms(self.person.rooms)

    def reply(self, view: AnyView) -> None:
        self._listen(view)
        self.step.reply(self.request, view, self.profile.language, self.profile.quiet.zone)

    def rewrite(self, view: AnyView) -> None:
        self._listen(view)
        self.step.rewrite(self.request, view, self.profile.language)

    def _listen(self, view: AnyView) -> None:
        page = view.page if isinstance(view, SettingsView) else ""
        self.person.asked_by = page
        self.person.typing_until = self.step.now + TYPING_SECONDS if page else 0


C = TypeVar("C", RoomContext, UserContext)
P = TypeVar("P")
R = TypeVar("R")


def carrying(decode: Callable[[str], P]) -> Callable[[Callable[[C, P], R]], Callable[[C], R]]:
    """Gives a button's handler its payload, typed. One that cannot be read is refused."""

    def decorate(handler: Callable[[C, P], R]) -> Callable[[C], R]:
        def handle(context: C) -> R:
            try:
                payload = decode(context.value)
            except (ValueError, KeyError):
                raise Refused(NoticeKind.UNKNOWN_BUTTON) from None
            return handler(context, payload)

        return handle

    return decorate
