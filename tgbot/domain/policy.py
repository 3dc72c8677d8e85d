"""How the kinds of room differ."""

from typing import NamedTuple

from tgbot.domain.addresses import Address


class Policy(NamedTuple):
    timed: bool  # people wait for each other, so there are clocks, and a turn rings
    shared_table: bool  # one message shows the table to all; otherwise each hand does
    teaches: bool  # each situation is explained the first time that it comes up

    @property
    def by_link(self) -> bool:
        """With no group to be a member of, only a lobby's token lets someone in."""
        return self.timed and not self.shared_table


_POLICIES = {
    "g": Policy(timed=True, shared_table=True, teaches=False),
    "i": Policy(timed=True, shared_table=False, teaches=False),
    "s": Policy(timed=False, shared_table=False, teaches=True),
}


def policy_of(room: Address) -> Policy:
    return _POLICIES[room[0]]
