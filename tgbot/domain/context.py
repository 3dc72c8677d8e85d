"""What the handler of a command or a button is given."""

from dataclasses import dataclass

from tgbot.domain.effects import Step
from tgbot.domain.inputs import Command, Request, Tap
from tgbot.domain.notices import NoticeKind, Refused
from tgbot.domain.profile import Profile, first_profile
from tgbot.domain.state import Person, Player, Room, Table
from tgbot.domain.views.builders import game_ref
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
    def found(self) -> Table | None:
        """The table that the request is about, if there is one."""
        if self.game:
            return self.room.table_numbered(self.game)
        return next(iter(self.room.tables_for(self.request)), None)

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
            or self.step.facts.profile(sender.id)
            or first_profile(sender.language)
        )

    def has_authority(self) -> bool | None:
        """Whether the sender is the host or an admin. None if Telegram would not say."""
        request, table = self.request, self.found
        tables = [table] if self.game else self.room.tables_for(request)
        if any(table and table.host == request.sender.id for table in tables):
            return True
        if self.is_anonymous or not self.room.policy.shared_table:
            return bool(request.is_admin)
        admins = self.step.facts.admins(self.room.chat_id)
        return None if admins is None else request.sender.id in admins

    def require_authority(self) -> None:
        has_authority = self.has_authority()
        if has_authority:
            return
        host = self.found.host_name if self.found else ""
        if has_authority is None:
            raise Refused(NoticeKind.ADMINS_UNKNOWN)
        if not self.room.policy.shared_table:
            raise Refused(NoticeKind.HOST_ALONE, host)
        if isinstance(self.request, Tap):
            raise Refused(NoticeKind.HOST_ONLY_TAP if host else NoticeKind.ADMINS_ONLY_TAP, host)
        raise Refused(NoticeKind.HOST_ONLY if host else NoticeKind.ADMINS_ONLY, host)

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
        return game_ref(self.room, self.table)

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
