"""A group that holds a tournament, in memory."""

from tests.support.keyboards import buttons
from tests.support.players import GAINS, MOVES
from tests.support.world import ANA, CHAT, NAMES, World
from tgbot.domain.views.types import ChampionView


class Championship(World):
    """Ana is its host, and everyone has signed up."""

    def __init__(self, people, arguments="", *, seed=0, start=True, **options):
        names = [*NAMES, *(f"Guest{number}" for number in range(9, 102))][:people]
        super().__init__(names, seed=seed, **options)
        self.say(ANA, CHAT, f"/tournament {arguments}")
        for user in self.people:
            self.say(user, user, "/start")
            self.press(user, CHAT, "Sign up")
        if start:
            self.press(ANA, CHAT, "Start now")

    @property
    def tournament(self):
        return self.state().tournaments[0]

    @property
    def card(self):
        return next(m.screen for m in self.shown(CHAT) if "tournament:" in str(m.spec.slot))

    @property
    def podium(self):
        [view] = [m.spec.view for m in self.writes if isinstance(m.spec.view, ChampionView)]
        return view.podium

    def seating(self):
        return [[person.id for person in table.people] for table in self.state().tables]

    def table_of(self, user):
        return next((table for table in self.state().tables if table.player(user)), None)

    def play_round(self, absent=()):
        """Everyone else answers at once, with a draw or their most spare card."""
        numbers = {table.number for table in self.state().tables}
        while tables := [table for table in self.state().tables if table.number in numbers]:
            asked = [t.players[t.question.seat].id for t in tables if t.question]
            if not (present := [user for user in asked if user not in absent]):
                self.wait(max(0, self.wake_at[self.address] - self.now))
            for user in present:
                offered = buttons(self.game_screen(user), *MOVES)
                self.tap(user, user, min(offered, key=lambda button: button.value not in GAINS))
