"""One person's records, over all their rooms."""

from tests.domain.room.seating import Seating
from tests.support.world import ANA, LUIS, MARTA


def test_games_by_link_share_one_row_beside_each_groups():
    world = Seating()
    world.win(world.start(ANA, LUIS), ANA)
    for guest, winner in ((LUIS, ANA), (LUIS, LUIS), (MARTA, ANA)):
        world.invite(guest)
        world.press(ANA, ANA, "Deal")
        world.win(1, winner)

    assert "With friends</b>\n2 points · 2 wins in 3 games" in world.say(ANA, ANA, "/stats")
    assert [opponents for _, _, opponents in world.view(ANA).rooms] == [
        (("Luis", 1, 1), ("Marta", 1, 0)),
        (("Luis", 1, 0),),
    ]
