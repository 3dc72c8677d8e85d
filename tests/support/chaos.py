"""Many games at once while the bot and Redis are killed or slow, and Telegram misbehaves.

Each player taps once for each decision, so a lost move stalls its game. Afterwards the engine
replays every game from its seed and the taps alone, drawing where there was no other choice, and
must reach the result that was posted.
At the tables with a short clock, nobody may run out of time on a question that they could not see.
"""

import asyncio
import random
import re
from contextlib import AsyncExitStack, asynccontextmanager, suppress
from dataclasses import dataclass, field

import redis

import engine
from engine import Action, Card, Did, Verb
from tests.support.faults import Fault
from tests.support.players import GAINS, keep_playing, new_group, open_game
from tests.support.positions import action
from tests.support.processes import NO_LIMITS, BotProcess
from tests.support.questions import Questions
from tests.support.relay import Relay
from tests.support.servers import RedisServer
from tests.support.telegram import WRITES, FakeTelegram
from tgbot.domain.callback_data import Callback, CallbackKind
from tgbot.domain.documents import Record, record_name
from tgbot.domain.state import Room
from tgbot.domain.table.log import turns_from
from tgbot.screens.cards import SUITS
from tgbot.store import codec
from tgbot.store.keys import Keys

STALLED_AFTER = 60  # seconds without a tap or a result
DOZING_EVERY = 10  # at such a table, the first player waits for their timer
TURN_SECONDS = 5  # at those tables
WRITE_OUTAGE_SECONDS = TURN_SECONDS + 2
SLOW_REDIS_SECONDS, SLOW_REDIS_DELAY = 3, 0.05
_COLOURS = {suit: colour for colour, suit in SUITS.items()}
_CARD = re.compile(f"({'|'.join(_COLOURS)})([CHEATR])\\b|\\b(HIDE|WILD)\\b")


@dataclass
class Tally:
    games: int = 0
    moves: int = 0
    timers: int = 0
    bot_kills: int = 0
    redis_kills: int = 0
    write_outages: int = 0
    slow_spells: int = 0
    proxy_pages: int = 0
    faults: int = 0
    problems: list[str] = field(default_factory=list)


async def run_chaos(*, tables, bot_kills, redis_kills, think, seed=1):
    dice = random.Random(seed)
    async with troubled_bots(seed) as trouble:
        storm = asyncio.create_task(trouble.make(bot_kills, redis_kills))

        async def pause():
            await asyncio.sleep(0 if storm.done() else think * dice.random())

        shared = trouble.telegram, trouble.server
        hosts = [_Host(*shared, number, trouble.tally, pause) for number in range(tables)]
        await asyncio.gather(storm, *(host.play_through(storm) for host in hosts))
    return trouble.tally


@asynccontextmanager
async def troubled_bots(seed):
    """Two processes on one Redis, and a Telegram that fails now and then."""
    dice, tally = random.Random(seed), Tally()
    async with FakeTelegram(flood_limits=False, keep_messages=20) as telegram:
        telegram.faults += [
            Fault(method=WRITES, chance=0.01, seed=seed, retry_after=1),
            Fault(chance=0.01, seed=seed + 1, status=502),
            Fault(chance=0.005, seed=seed + 2, drop=True, after_effect=True),
            Fault(chance=0.005, seed=seed + 3, status=403, html=True),
            Fault(chance=0.005, seed=seed + 4, status=404, html=True),
        ]
        telegram.updates.twice = lambda: dice.random() < 0.1
        async with AsyncExitStack() as stack:
            server = stack.enter_context(RedisServer(durable=True))
            relay = await stack.enter_async_context(Relay(server.port))
            bots = [
                stack.enter_context(BotProcess(telegram, REDIS_URL=relay.url, **NO_LIMITS))
                for _ in range(2)
            ]
            yield _Trouble(telegram, server, relay, bots, tally, seed)
            tally.problems += [bot.log for bot in bots if "Traceback" in bot.log]
        tally.proxy_pages = sum(fault.hits for fault in telegram.faults if fault.html)
        tally.faults += sum(fault.hits for fault in telegram.faults)


class _Trouble:
    def __init__(self, telegram, server, relay, bots, tally, seed):
        self.telegram, self.server, self.relay, self.bots = telegram, server, relay, bots
        self.tally, self.dice = tally, random.Random(seed)

    async def make(self, bot_kills, redis_kills):
        """Redis is slow, and all writes fail, as often as Redis is killed."""
        troubles = [self._kill_bots] * bot_kills
        troubles += [self._kill_redis, self._slow_redis, self._refuse_writes] * redis_kills
        self.dice.shuffle(troubles)
        for trouble in troubles:
            # Wait until games are moving, so that each strikes work in flight.
            enough = self.telegram.count("answerCallbackQuery") + self.dice.randint(10, 60)
            async with asyncio.timeout(STALLED_AFTER):
                while self.telegram.count("answerCallbackQuery") < enough:
                    revive(self.bots)
                    await asyncio.sleep(0.02)
            await trouble()

    async def _kill_bots(self):
        for bot in self.bots if self.dice.random() < 0.3 else [self.dice.choice(self.bots)]:
            bot.kill()
            bot.start()
        self.tally.bot_kills += 1

    async def _kill_redis(self):
        await asyncio.to_thread(self.server.restart)
        self.tally.redis_kills += 1

    async def _slow_redis(self):
        self.relay.delay = SLOW_REDIS_DELAY
        await asyncio.sleep(SLOW_REDIS_SECONDS)
        self.relay.delay = 0
        self.tally.slow_spells += 1

    async def _refuse_writes(self):
        how = self.dice.choice([{"status": 502}, {"retry_after": 2}])
        await _fail_writes(self.telegram, self.tally, [Fault(method=WRITES, **how)])


async def _fail_writes(telegram, tally, faults):
    """For longer than a short clock, while updates still arrive and taps are still answered."""
    telegram.faults += faults
    await asyncio.sleep(WRITE_OUTAGE_SECONDS)
    for fault in faults:
        telegram.faults.remove(fault)
        tally.faults += fault.hits
    tally.write_outages += any(fault.hits for fault in faults)


def revive(bots):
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
        self.played, self.judged, self.public_before = 0, set(), set()
        self.questions = self.outage = None
        telegram.on_write.append(self._watch)

    async def play_through(self, storm):
        while not self.played or not storm.done():
            try:
                await self._play_one()
            except (TimeoutError, AssertionError, engine.IllegalAction) as error:
                self.tally.problems.append(f"{self.chat.title}: {error!r} at {self.chat.last!r}")
                return
            self.played += 1
            self.tally.games += 1
        records = [await self._record(person) for person in self.people]
        wins, games = (
            sum(record.score.wins for record in records),
            {record.score.games for record in records},
        )
        if (wins, games) != (self.played, {self.played}):
            self.tally.problems.append(f"{self.chat.title}: {self.played} games, but {records}")

    async def _play_one(self):
        self.moves, self.shown = [], []
        pace = f"live turn={TURN_SECONDS}s" if self.dozes else "slow"
        self.questions, self.outage = Questions(self.played + 1, TURN_SECONDS), None
        number = await open_game(self.telegram, self.chat, self.people, pace)
        assert number == self.played + 1
        async with asyncio.timeout(STALLED_AFTER):
            while not (table := (await self._room()).tables[0]).game:
                await asyncio.sleep(0.2)
        tasks = [asyncio.create_task(self._keep_judging())] if self.dozes else []
        try:
            if self.dozes:
                await self._until(lambda: any("ran out" in text for _, text in self.shown))
            style = {"think": self._think, "on_tap": self._note}
            tasks += [
                asyncio.create_task(keep_playing(self.telegram, person, seed=seat, **style))
                for seat, person in enumerate(self.people)
            ]
            result = await self._until(lambda: self._result(number))
        finally:
            for task in tasks:
                task.cancel()
            ends = await asyncio.gather(*tasks, return_exceptions=True)
            self.tally.problems += [repr(end) for end in ends if isinstance(end, Exception)]
        if self.outage:
            await self.outage
        self.tally.moves += len(self.moves)
        if not self.dozes:
            self._replay(table, number, result.text)

    async def _think(self):
        await self.think()
        if self.dozes:  # before this tap can bring a new question to someone who has timed out
            await self._judge_timeouts()

    async def _keep_judging(self):
        while True:
            await self._judge_timeouts()
            await asyncio.sleep(0.1)

    async def _judge_timeouts(self):
        """The stored log says who ran out of time, even while no chat can be told."""
        tables = (await self._room()).tables
        if not (tables and (table := tables[0]).game):
            return
        timeouts = {
            (table.number, turn.number, event.seat)
            for turn in turns_from(table.play, table.game.turn - 2 * len(table.players))
            for event in turn.events
            if event.did is Did.RAN_OUT_OF_TIME
        }
        for _, turn, seat in sorted(timeouts - self.judged):
            self.tally.timers += 1
            if why := self.questions.timed_out(table.players[seat].id):
                self.tally.problems.append(f"{self.chat.title}, turn {turn}: seat {seat} {why}")
        self.judged |= timeouts

    def _replay(self, table, number, result):
        game, events = engine.new_game(len(table.players), table.game.seed)
        game, drawn = _draw_if_forced(game)
        public = [{game.discards[-1], *_cards_in(events), *drawn}]
        moves = [(user, button) for user, button in self.moves if button.game == number]
        prompts = [button.prompt for _, button in moves]
        assert prompts == sorted(set(prompts)), "a question was asked twice"
        for user, button in moves:
            seat = [player.id for player in table.players].index(user.id)
            game, events = engine.apply(game, seat, action(button.value))
            game, drawn = _draw_if_forced(game)
            public.append(public[-1] | _cards_in(events) | drawn)
        winner = table.players[game.phase.seat].name
        assert game.is_over
        assert f"{winner} wins in {game.turn} turn" in result
        for made, text in self.shown:
            named = {
                Card(name or _COLOURS[suit] + letter) for suit, letter, name in _CARD.findall(text)
            }
            if f"game {number}" not in text:  # a highlight names no game, and may be the last one's
                named -= self.public_before
            assert named <= public[min(made, len(moves))], f"a secret card in {text!r}"
        self.public_before = public[-1]

    def _note(self, tap, choice):
        if choice.button.kind is CallbackKind.MOVE:
            self.moves.append((tap.user, choice.button))
        self.questions.tapped(tap.user.id, choice.data)
        is_current = choice.button.prompt == self.questions.newest_prompt
        draws = is_current and choice.button.value in GAINS
        if self.dozes and draws and not self.outage:  # so that the discards cannot be shown
            faults = [Fault(method=WRITES, chat_id=c.id, status=502) for c in (self.chat, tap.user)]
            self.outage = asyncio.create_task(_fail_writes(self.telegram, self.tally, faults))

    def _watch(self, _, message):
        if self.questions and any(message.chat is person.chat for person in self.people):
            self.questions.shown(message)
        if message.chat is self.chat:
            labels = " ".join(key.text for key in message.buttons)
            self.shown.append((len(self.moves), f"{message.text}\n{labels}"))

    def _result(self, number):
        results = (m for m in self.chat.messages if m.button("Rematch"))
        return next((m for m in results if Callback.decode(m.buttons[0].data).game == number), None)

    async def _until(self, predicate):
        """While kills keep the bot down, a clock rightly stands still, so that time is no stall."""
        still_for = 0
        while still_for < STALLED_AFTER:
            made, down = len(self.moves), await self._downtime()
            with suppress(TimeoutError):
                return await self.telegram.until(predicate, STALLED_AFTER, chat=self.chat)
            up = STALLED_AFTER - (await self._downtime() - down)
            # A little always counts, or a bot that gave time back for ever would never be caught.
            still_for = still_for + max(up, STALLED_AFTER / 10) if len(self.moves) == made else 0
        raise TimeoutError("the game has stalled")

    async def _downtime(self):
        heartbeat = Keys(self.telegram.bot.id).heartbeat
        return float(await self._read("HGET", heartbeat, "downtime") or 0)

    async def _room(self):
        box = Keys(self.telegram.bot.id).mailbox(f"g{self.chat.id}").box
        return codec.decode(await self._read("HGET", box, "state"), Room)

    async def _record(self, person):
        key = Keys(self.telegram.bot.id).document(f"g{self.chat.id}", record_name(person.id))
        stored = await self._read("GET", key)
        return codec.decode(stored, Record) if stored else Record(person.first_name)

    async def _read(self, *command):
        while True:
            with suppress(redis.ConnectionError):
                return self.server.call(*command)
            await asyncio.sleep(0.2)


def _draw_if_forced(game):
    """As the bot does. Returns the game, and the cards shown."""
    draw, seat = Action(Verb.DRAW), game.phase.seat
    if game.is_over or engine.view(game, seat).actions != (draw,):
        return game, set()
    game, events = engine.apply(game, seat, draw)
    game, later = _draw_if_forced(game)
    return game, _cards_in(events) | later


def _cards_in(events):
    return {card for event in events for card in event.cards}
