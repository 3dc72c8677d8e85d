import pytest

from tests.players import play_out, prompt_in


@pytest.mark.parametrize("size", [2, 4, 8])
async def test_a_game_is_played_from_the_welcome_to_the_result_by_taps_alone(club, telegram, size):
    chat, people = await club.group(size)
    await club.tap(people[0], chat.last, "New game")
    table = chat.last
    for person in people[1:]:
        await club.tap(person, table, "Join")
    await club.tap(people[0], table, "Deal")
    assert all("Friday club" in person.chat.last.text for person in people)

    result = await play_out(telegram, chat, people)
    await club.settle()

    [winner] = [record.name for record in (await club.room(chat)).records.values() if record.wins]
    assert winner in result.text
    assert result.photo
    assert not table.buttons
    assert not chat.pinned
    assert not any(prompt_in(person.chat) for person in people)
    assert telegram.count(status=400) == 0
