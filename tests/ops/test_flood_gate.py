from tgbot.runtime.flood_gate import FloodGate
from tgbot.telegram.updates import read_update


def command(number, date):
    ana = {"id": 7, "first_name": "Ana", "is_bot": False}
    message = {"message_id": number, "from": ana, "chat": {"id": 7, "type": "private"}}
    update = {"update_id": number, "message": message | {"date": date, "text": "/help"}}
    return read_update(update, "bot")


def test_commands_that_were_sent_together_are_a_flood():
    gate = FloodGate(60)
    assert sum(gate.admits(command(n, 1000 + n // 20)) for n in range(50)) == 30


def test_commands_that_only_arrive_together_are_not():
    gate = FloodGate(60)
    assert all(gate.admits(command(n, 1000 + 60 * n)) for n in range(50))


def test_a_batch_that_is_fetched_again_counts_once():
    gate = FloodGate(60)
    assert all(gate.admits(command(n % 20, 1000)) for n in range(100))
