"""Many games at once while the bot and Redis are killed and Telegram misbehaves.

Each player taps once for each decision, so a lost move stalls its game. Afterwards the engine
replays every game from its seed and the taps alone, and must reach the result that was posted.
"""

import asyncio
import random
import re
from contextlib import ExitStack, suppress
from dataclasses import dataclass, field

import redis

import engine
from engine import Card
from tests.engine.tables import action
from tests.players import keep_playing, new_group, open_game
from tests.processes import NO_LIMITS, BotProcess
from tests.servers import RedisServer
from tgbot.playground import Fault, Playground
from tgbot.screens.cards import SUITS
from tgbot.store import codec
from tgbot.store.keys import Keys
from tgbot.table.buttons import Button, Do
from tgbot.table.model import Room

STALLED_AFTER = 60  # seconds without a tap or a result
DOZING_EVERY = 10  # at such a table, the first player waits for their timer
_COLOURS = {suit: colour for colour, suit in SUITS.items()}
_CARD = re.compile(f"({'|'.join(_COLOURS)})([CHEATR])\\b|\\b(HIDE|WILD)\\b")


@dataclass
class Tally:
    games: int = 0
    moves: int = 0
    timers: int = 0
    bot_kills: int = 0
    redis_kills: int = 0
    faults: int = 0
    problems: list[str] = field(default_factory=list)


async def run_chaos(*, tables, bot_kills, redis_kills, think, seed=1):
    dice, tally = random.Random(seed), Tally()
    async with Playground(flood_limits=False, keep_messages=20) as telegram:
        writes = ("sendMessage", "editMessageText", "sendPhoto")
        telegram.faults += [
            Fault(method=writes, chance=0.01, seed=seed, retry_after=1),
            Fault(chance=0.01, seed=seed + 1, status=502),
            Fault(chance=0.005, seed=seed + 2, drop=True, after_effect=True),
        ]
        telegram.updates.twice = lambda: dice.random() < 0.1
        with ExitStack() as stack:
            server = stack.enter_context(RedisServer(durable=True))
            bots = [
                stack.enter_context(BotProcess(telegram, REDIS_URL=server.url, **NO_LIMITS))
                for _ in range(2)
            ]
            victims = [server] * redis_kills + [None] * bot_kills
            dice.shuffle(victims)
            storm = asyncio.create_task(_kill(telegram, victims, bots, tally, seed))

            async def pause():
                await asyncio.sleep(0 if storm.done() else think * dice.random())

            hosts = [_Host(telegram, server, number, tally, pause) for number in range(tables)]
            await asyncio.gather(storm, *(host.play_through(storm) for host in hosts))
            tally.problems += [bot.log for bot in bots if "Traceback" in bot.log]
        tally.faults = sum(fault.hits for fault in telegram.faults)
    return tally


async def _kill(telegram, victims, bots, tally, seed):
    dice = random.Random(seed)
    for server in victims:
        # Wait until games are moving, so that every kill strikes work in flight.
        enough = telegram.count("answerCallbackQuery") + dice.randint(10, 60)
        async with asyncio.timeout(STALLED_AFTER):
            while telegram.count("answerCallbackQuery") < enough:
                _revive(bots)
                await asyncio.sleep(0.02)
        if server:
            await asyncio.to_thread(server.restart)
            tally.redis_kills += 1
        else:
            for bot in bots if dice.random() < 0.3 else [dice.choice(bots)]:
                bot.kill()
                bot.start()
            tally.bot_kills += 1


def _revive(bots):
    """As a service manager would: a bot that starts while Redis is away says so and exits."""
    for bot in bots:
        if bot.process.poll() is not None:
            bot.start()


class _Host:
    def __init__(self, telegram, server, number, tally, think):
        self.telegram, self.server, self.tally, self.think = telegram, server, tally, think
        self.chat, self.people = new_group(telegram, 2 + number % 3, f"Table {number}")
        self.dozes = number % DOZING_EVERY == 0
        self.moves, self.shown = [], []
        telegram.on_write.append(self._watch)

    async def play_through(self, storm):
        played = 0
        while not played or not storm.done():
            try:
                await self._play_one()
            except (TimeoutError, AssertionError, engine.IllegalAction) as error:
                self.tally.problems.append(f"{self.chat.title}: {error!r} at {self.chat.last!r}")
                return
            played += 1
            self.tally.games += 1
        records = (await self._room()).records.values()
        if sum(record.wins for record in records) != played:
            self.tally.problems.append(f"{self.chat.title}: {played} games, but {records}")

    async def _play_one(self):
        self.moves, self.shown = [], []
        pace = "live turn=5s" if self.dozes else "slow"
        number = await open_game(self.telegram, self.chat, self.people, pace)
        async with asyncio.timeout(STALLED_AFTER):
            while not (table := (await self._room()).tables[0]).game:
                await asyncio.sleep(0.2)
        if self.dozes:
            await self._until(lambda: any("ran out" in text for _, text in self.shown))
            self.tally.timers += 1
        seats = [
            asyncio.create_task(
                keep_playing(self.telegram, person, seed=seat, think=self.think, on_tap=self._note)
            )
            for seat, person in enumerate(self.people)
        ]
        try:
            result = await self._until(lambda: self._result(number))
        finally:
            for seat in seats:
                seat.cancel()
        self.tally.moves += len(self.moves)
        if not self.dozes:
            self._replay(table, number, result.text)

    def _replay(self, table, number, result):
        game, events = engine.new_game(len(table.players), table.game.seed)
        public = [{game.discards[-1], *_cards_in(events)}]
        moves = [(user, button) for user, button in self.moves if button.game == number]
        for prompt, (user, button) in enumerate(moves, start=1):
            assert button.prompt == prompt, f"move {prompt} was asked for as {button.prompt}"
            seat = [player.id for player in table.players].index(user.id)
            game, events = engine.apply(game, seat, action(button.value))
            public.append(public[-1] | _cards_in(events))
        winner = table.players[game.phase.seat].name
        assert game.is_over
        assert f"{winner} wins in {game.turn} turn" in result
        for made, text in self.shown:
            named = {
                Card(name or _COLOURS[suit] + letter) for suit, letter, name in _CARD.findall(text)
            }
            if f"game {number}" in text:
                assert named <= public[min(made, len(moves))], f"a secret card in {text!r}"

    def _note(self, tap, choice):
        if choice.button.do is Do.MOVE:
            self.moves.append((tap.user, choice.button))

    def _watch(self, _, message):
        if message.chat is self.chat:
            labels = " ".join(key.text for key in message.buttons)
            self.shown.append((len(self.moves), f"{message.text}\n{labels}"))

    def _result(self, number):
        results = (m for m in self.chat.messages if m.button("Rematch"))
        return next((m for m in results if Button.decode(m.buttons[0].data).game == number), None)

    async def _until(self, predicate):
        while True:
            made = len(self.moves)
            with suppress(TimeoutError):
                return await self.telegram.until(predicate, STALLED_AFTER, chat=self.chat)
            if len(self.moves) == made:
                raise TimeoutError("the game has stalled")

    async def _room(self):
        box = Keys(self.telegram.bot.id).mailbox(f"g{self.chat.id}").box
        while True:
            with suppress(redis.ConnectionError):
                return codec.decode(self.server.call("HGET", box, "state"), Room)
            await asyncio.sleep(0.2)


def _cards_in(events):
    return {card for event in events for card in event.cards}
