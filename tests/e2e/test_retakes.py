"""Steps that are taken again for their facts."""

import secrets
from itertools import count

import pytest

from tgbot.domain.step import take_step
from tgbot.runtime import decisions


async def test_invitations_that_waited_for_the_bot_are_each_opened(club, telegram, monkeypatch):
    monkeypatch.setattr(decisions, "new_seed", secrets.token_hex)
    ana = await club.person("Ana")
    await club.stop()
    for _ in range(3):
        telegram.say(ana, ana.chat, "/invite")

    await club.start()

    assert len({m.text for m in ana.chat.messages if "start=in_" in m.text}) == 3


@pytest.mark.logs_errors
async def test_an_input_that_never_has_its_facts_is_set_aside(club, monkeypatch):
    ana, users = await club.person("Ana"), count(1)

    def restless(state, inputs, moment, facts):
        if any(getattr(item, "name", "") == "rules" for item in inputs):
            facts.people([next(users)])
        return take_step(state, inputs, moment, facts)

    monkeypatch.setattr("tgbot.runtime.decisions.take_step", restless)
    await club.say(ana, ana.chat, "/rules")

    assert await club.redis.zcard(club.keys.set_aside) == 1
    assert "/games" in (await club.say(ana, ana.chat, "/help")).text
