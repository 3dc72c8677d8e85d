"""What holds for every screen of a game, in games tapped at random."""

import random

import pytest
from msgspec.structs import replace

import engine
from engine import Card, Did, Event, Verb
from engine.cards import WORDS, Colour
from engine.phases import PHASES, Defending
from tests.screens.club import BOT, GROUP, NAMES, Club, buttons, labels
from tests.support.limits import checked
from tests.support.redeal import redeal
from tgbot.domain.callback_data import CallbackKind
from tgbot.domain.log import TURNS_TOLD
from tgbot.domain.parsing.names import distinct, tidy
from tgbot.domain.views import builders
from tgbot.domain.views.types import HistoryView, Turn
from tgbot.screens import LANGUAGES, Locale, render

ODD_NAMES = ("<3 <b>&amp;", "a_b*[", "/end", "@someone", "שלום עולם", "😀" * 64, "evil.com", "👤")
DECISIONS = set(PHASES) - {"over"}
FLAG = "🏴\U000e0067\U000e0062\U000e0073\U000e0063\U000e0074\U000e007f"


def screen_for(club, table, seat):
    if seat is None:
        return render(builders.at_the_table(club.room, table), Locale("en", BOT, in_group=True))
    view = builders.in_private(club.room, table, table.players[seat])
    return render(view, Locale("en", BOT, in_group=False))


@pytest.mark.parametrize("language", LANGUAGES)
def test_odd_names_stay_text_on_every_screen(language):
    names = [tidy(name) for name in ODD_NAMES]
    club = Club(names, language=language, title=tidy("<i>R&D</i> @all", width=24)).deal("live")
    for _ in club.play(120):
        table = checked(club.screen(GROUP))
        assert all(name in table.text for name in names)
        assert not table.spans("bot_command")
        assert club.title in checked(club.screen(club.mover)).text
    for spec in club.messages:
        checked(render(spec.view, Locale(language, BOT, spec.chat_id < 0)))


@pytest.mark.parametrize("language", LANGUAGES)
def test_a_log_of_nothing_but_attacks_between_the_longest_names_fits(language):
    names = []
    for _ in range(engine.MAX_PLAYERS):
        names.append(distinct(tidy(FLAG * 3), names))
    club = Club(names, language=language, title=tidy(FLAG * 64, width=32)).deal()
    table = club.table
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
    hand = builders.in_private(club.room, table, table.players[reader])
    history = HistoryView(hand.ref, hand.names, reader, turns[: builders.HISTORY_PAGE], 1, 99)
    for view in (builders.at_the_table(club.room, table), hand):
        assert (
            "💥" in checked(render(view._replace(turns=turns), Locale(language, BOT, False))).text
        )
    assert "💥" in checked(render(history, Locale(language, BOT, False))).text


@pytest.mark.parametrize(("players", "seed"), [(2, 3), (5, 2)])
def test_dealing_again_what_a_reader_cannot_see_changes_nothing_that_they_see(players, seed):
    club, chance = Club(NAMES[:players], seed=seed).deal(), random.Random(seed)
    phases = set()
    for _ in club.play(250):
        table = club.table
        phases.add(table.game.phase.kind)
        for seat in (None, *table.game.seats):
            other = replace(table, game=redeal(table.game, seat, chance))
            assert screen_for(club, other, seat) == screen_for(club, table, seat)
    assert phases == DECISIONS


def moves_within_reach(club, chat):
    """Those on show, and those behind each Aim button."""
    user = club.mover
    screen = club.screen(chat)
    moves = buttons(screen, CallbackKind.MOVE)
    for aim in buttons(screen, CallbackKind.AIM):
        assert club.tap(user, chat, aim) is None
        moves += buttons(club.screen(chat), CallbackKind.MOVE)
        assert club.press(user, chat, "Back") is None
    assert club.screen(chat) == screen
    return sorted(move.value for move in moves)


@pytest.mark.parametrize(("players", "seed"), [(2, 3), (5, 2)])
def test_the_buttons_are_exactly_the_legal_actions(players, seed):
    club, phases = Club(NAMES[:players], seed=seed).deal(), set()
    for _ in club.play(300):
        game = club.table.game
        if club.table.aiming or any(player.aiming for player in club.table.players):
            continue  # these targets were checked a tap ago
        phases.add(game.phase.kind)
        legal = engine.legal_actions(game, game.phase.seat)
        assert moves_within_reach(club, club.mover) == sorted(map(str, legal))
        assert moves_within_reach(club, GROUP) == sorted(map(str, engine.view(game).actions))
        for user in set(club.people) - {club.mover}:
            assert not buttons(
                club.screen(user), CallbackKind.MOVE, CallbackKind.AIM, CallbackKind.HINT
            )
        if players == 2:
            assert not buttons(club.screen(club.mover), CallbackKind.AIM)
    assert phases == DECISIONS


def test_an_attack_is_asked_about_in_both_chats_with_its_deadline():
    club = Club(seed=1).deal("live")
    next(None for _ in club.play(400) if isinstance(club.table.game.phase, Defending))
    for chat in (GROUP, club.mover):
        screen = club.screen(chat)
        (deadline,) = [entity for entity in checked(screen).entities if entity.unix_time]
        assert (deadline.unix_time, deadline.time_format) == (club.table.clock.announced, "r")
        assert "Hide" in labels(screen)[0] and "👀 Let them look" in labels(screen)
    assert buttons(club.screen(GROUP))[0].value == Verb.HIDE
