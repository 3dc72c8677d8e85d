"""What a mailbox stores: a room with its tables, or a person."""

from msgspec import Struct, field

from tgbot.domain.addresses import Address
from tgbot.domain.documents import Record
from tgbot.domain.inputs import Played, Rights
from tgbot.domain.pace import DEFAULT_PACE, PACES, Pace
from tgbot.domain.profile import Profile
from tgbot.domain.quota import Quota
from tgbot.domain.table.state import NOBODY, Casual, Origin, Round, Setup, Table, Tip
from tgbot.domain.tournament.state import Over, Tournament


class LastGame(Struct):
    """What a rematch repeats, if its game was never dealt or is no longer kept."""

    number: int
    setup: Setup
    computers: int
    origin: Origin = Casual()


class Room(Struct, omit_defaults=True):
    """A group, some friends who came by a link, or one person's games against the computer."""

    address: Address
    chat_id: int
    inline: str = ""  # the id of its inline message, if it is around one
    title: str = ""
    language: str = ""  # none until someone writes or taps
    pace: str = ""  # the name of the one that it has chosen for new games
    games: int = 0
    tables: list[Table] = []
    tournaments: list[Tournament] = []
    last_games: dict[int, LastGame] = {}  # by topic
    recorded: int = 0  # how many people have a record here
    results: list[tuple[Address, Played]] = []  # sent lately, and again after a restore
    waiting: dict[int, int] = {}  # who wants to hear of the next game, and in which topic
    highlights: bool = True
    highlighted_at: list[float] = []  # the latest few
    tips_given: set[Tip] = set()
    quota: Quota = field(default_factory=Quota)
    acted_on: dict[int, float] = {}  # the latest commands that ran, by message, and when
    posted: dict[str, int] = {}  # a checksum of what each message was last asked to show
    pinning: bool = True
    pictures: bool = True  # or else its tables are text
    rights: Rights | None = None  # None until Telegram has told
    welcome_due: float | None = None
    welcomed_at: float = 0

    @property
    def open_tables(self) -> list[Table]:
        return [table for table in self.tables if not table.ending]

    @property
    def usual_pace(self) -> Pace:
        return PACES.get(self.pace, DEFAULT_PACE)

    @property
    def members(self) -> dict[int, Profile | None]:
        """Everyone whom this state names, with the profile of each who is playing."""
        members: dict[int, Profile | None] = dict.fromkeys(self.waiting)
        for tournament in self.tournaments:
            named = (tournament.host or NOBODY, *(each.id for each in tournament.entrants))
            members |= {user: None for user in named if user > NOBODY and user not in members}
            members |= {each.id: each.profile for each in tournament.remaining}
        for table in self.tables:
            named = (table.host or NOBODY, *(p.id for p in (*table.players, *table.former)))
            members |= {user: None for user in named if user > NOBODY and user not in members}
            members |= {player.id: player.profile for player in table.people}
        return members

    def table_numbered(self, number: int) -> Table | None:
        return next((table for table in self.open_tables if table.number == number), None)

    @property
    def open_tournaments(self) -> list[Tournament]:
        return [each for each in self.tournaments if not isinstance(each.stage, Over)]

    def tournament_in(self, topic: int) -> Tournament | None:
        return next((each for each in self.open_tournaments if each.place.topic == topic), None)

    def tournament_of(self, number: int) -> Tournament | None:
        """By its own number, or by that of one of its tables."""
        if (table := self.table_numbered(number)) and isinstance(table.origin, Round):
            number = table.origin.tournament
        return next((each for each in self.open_tournaments if each.number == number), None)


class Person(Struct, omit_defaults=True):
    id: int
    profile: Profile | None = None  # None until we meet, and once they are forgotten
    rooms: dict[Address, bool] = {}  # those that remember them: True where they are playing
    record: Record | None = None  # of their games with people and no group
    replays_in: dict[Address, float] = {}  # the rooms of those games, and until when they name them
    invites: dict[Address, float] = {}  # the lobbies that they opened by link, and when
    acted_on: dict[int, float] = {}  # as in a room
    asked_by: str = ""  # the settings page whose question typed text answers
    typing_until: float = 0  # when that question lapses
    chose_zone: bool = False  # or else UTC only means that they have not said
    quota: Quota = field(default_factory=Quota)

    @property
    def playing_in(self) -> list[Address]:
        return [room for room, playing in self.rooms.items() if playing]


State = Room | Person
