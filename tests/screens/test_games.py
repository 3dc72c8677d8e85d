"""What holds for every screen of a game, in games tapped at random."""

import random
from types import SimpleNamespace

import pytest
from msgspec.structs import replace

import engine
from engine import Card, Did, Event, Verb
from engine.cards import WORDS, Colour
from engine.phases import PHASES, Defending
from tests.support.keyboards import buttons, labels
from tests.support.limits import checked
from tests.support.redeal import redeal
from tests.support.world import BOT, CHAT, NAMES, World
from tgbot.domain.audience import audience_of
from tgbot.domain.audience.base import table_delay
from tgbot.domain.callback_data import CallbackKind
from tgbot.domain.parsing.names import distinct, tidy
from tgbot.domain.table.log import TURNS_TOLD
from tgbot.domain.table.state import Targets, Turn
from tgbot.domain.views import builders
from tgbot.domain.views.types import HistoryView
from tgbot.screens import LANGUAGES, Locale, render
from tgbot.screens.picture import draw

ODD_NAMES = ("<3 <b>&amp;", "a_b*[", "/end", "@someone", "שלום עולם", "😀" * 64, "evil.com", "👤")
DECISIONS = set(PHASES) - {"over"}
FLAG = "🏴\U000e0067\U000e0062\U000e0073\U000e0063\U000e0074\U000e007f"


def screen_for(world, table, seat):
    if seat is None:
        return render(
            builders.at_the_table(audience_of(world.state()).ref(table), table),
            Locale("en", BOT, in_group=True),
        )
    view = audience_of(world.state()).own_view(table, table.players[seat])
    return render(view, Locale("en", BOT, in_group=False))


@pytest.mark.parametrize("language", LANGUAGES)
def test_odd_names_stay_text_on_every_screen(language):
    names = [tidy(name) for name in ODD_NAMES]
    world = World(names, language=language, title=tidy("<i>R&D</i> @all", width=24)).deal("live")
    for _ in world.play(120):
        table = checked(world.game_screen(CHAT))
        assert all(name in table.text for name in names)
        assert not table.spans("bot_command")
        assert world.title in checked(world.game_screen(world.mover)).text
    for spec in world.specs:
        checked(render(spec.view, Locale(language, BOT, spec.chat_id < 0)))


@pytest.mark.parametrize("language", LANGUAGES)
def test_a_log_of_nothing_but_attacks_between_the_longest_names_fits(language):
    names = []
    for _ in range(engine.MAX_PLAYERS):
        names.append(distinct(tidy(FLAG * 3), names))
    world = World(names, language=language, title=tidy(FLAG * 64, width=32)).deal()
    table = world.table
    reader = table.game.phase.seat
    attacker, bystander = (reader + 1) % 8, (reader + 2) % 8

    def attack(number, target):
        events = (
            Event(Did.ROLLED, attacker, numbers=(6, 6)),
            Event(Did.BECAME_CHEATER, attacker, target),
            Event(Did.PLAYED_BUST, attacker, target, (Card.WILD,)),
            Event(Did.RAN_OUT_OF_TIME, target),
            Event(Did.REVEALED, target, cards=WORDS[Colour.RED]),
            Event(Did.RAN_OUT_OF_TIME, attacker),
            *(Event(Did.BUSTED, attacker, target, (card,)) for card in WORDS[Colour.RED][:6]),
            Event(Did.RESHUFFLED, target),
            Event(Did.LEFT, target),
        )
        return Turn(number, events)

    turns = tuple(attack(n, (bystander, reader)[n % 2]) for n in range(1, TURNS_TOLD + 2))
    hand = audience_of(world.state()).own_view(table, table.players[reader])
    history = HistoryView(hand.ref, hand.names, reader, turns[: builders.HISTORY_PAGE], 1, 99)
    for view in (builders.at_the_table(audience_of(world.state()).ref(table), table), hand):
        assert (
            "💥" in checked(render(view._replace(turns=turns), Locale(language, BOT, False))).text
        )
    assert "💥" in checked(render(history, Locale(language, BOT, False))).text


@pytest.mark.parametrize(("players", "seed"), [(2, 3), (5, 2)])
def test_dealing_again_what_a_reader_cannot_see_changes_nothing_that_they_see(players, seed):
    world, chance = World(NAMES[:players], seed=seed).deal(), random.Random(seed)
    phases, drawn, step = set(), set(), SimpleNamespace(movers=set(world.people), table_delay=0)
    for _ in world.play(250):
        table = world.table
        phases.add(table.game.phase.kind)
        for seat in (*table.game.seats, None):
            other = replace(table, stage=replace(table.play, game=redeal(table.game, seat, chance)))
            assert screen_for(world, other, seat) == screen_for(world, table, seat)
        assert table_delay(step, other) == table_delay(step, table)
        if (kind := (table.game.phase.kind, table.play.unseen_draw)) not in drawn:
            drawn.add(kind)
            photos = (screen_for(world, each, None).photo for each in (other, table))
            assert len({draw(photo.picture) for photo in photos}) == 1
    assert phases == DECISIONS


def moves_within_reach(world, chat):
    """Those on show, and those behind each Aim button."""
    user = world.mover
    screen = world.game_screen(chat)
    moves = buttons(screen, CallbackKind.MOVE)
    for aim in buttons(screen, CallbackKind.AIM):
        assert world.tap(user, chat, aim) is None
        moves += buttons(world.game_screen(chat), CallbackKind.MOVE)
        assert world.press(user, chat, "Back") is None
    assert world.game_screen(chat) == screen
    return sorted({move.value for move in moves})  # a card that is held twice has two buttons


@pytest.mark.parametrize(("players", "seed"), [(2, 3), (5, 2)])
def test_the_buttons_are_exactly_the_legal_actions(players, seed):
    world, phases = World(NAMES[:players], seed=seed).deal(), set()
    for _ in world.play(300):
        game = world.table.game
        table = world.table
        in_private = any(isinstance(player.message.menu, Targets) for player in table.players)
        if in_private or table.board.aiming_at == table.play.prompt:
            continue  # these targets were checked a tap ago
        phases.add(game.phase.kind)
        legal = engine.legal_actions(game, game.phase.seat)
        assert moves_within_reach(world, world.mover) == sorted(map(str, legal))
        public = [a for a in engine.view(game).actions if a.verb is not Verb.DRAW]
        assert moves_within_reach(world, CHAT) == sorted(map(str, public))
        for user in set(world.people) - {world.mover}:
            assert not buttons(
                world.game_screen(user), CallbackKind.MOVE, CallbackKind.AIM, CallbackKind.HINT
            )
        if players == 2:
            assert not buttons(world.game_screen(world.mover), CallbackKind.AIM)
    assert phases == DECISIONS


def test_an_attack_is_asked_about_in_both_chats_with_its_deadline():
    world = World(seed=1).deal("live")
    next(None for _ in world.play(400) if isinstance(world.table.game.phase, Defending))
    for chat in (CHAT, world.mover):
        screen = world.game_screen(chat)
        (deadline,) = [entity for entity in checked(screen).entities if entity.unix_time]
        assert (deadline.unix_time, deadline.time_format) == (world.table.clock.announced, "r")
        hide, allow = buttons(screen, CallbackKind.MOVE)
        assert hide.value.startswith(Verb.HIDE) and allow.value == Verb.ALLOW
        assert "👀 Let them look" in labels(screen)
    assert buttons(world.game_screen(CHAT), CallbackKind.MOVE)[0].value == Verb.HIDE
