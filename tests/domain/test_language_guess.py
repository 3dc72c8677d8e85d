"""A guessed language follows Telegram. A chosen one stays, and format 1's people are asked."""

from msgspec.structs import replace

from tests.support.positions import BLUE, RED
from tests.support.world import ANA, CHAT, World
from tgbot.domain.addresses import person_address
from tgbot.domain.views.types import LanguageOffer


def switch_telegram(world, language):
    world.people[ANA] = replace(world.people[ANA], language=language)


def language(world):
    return world.state(person_address(ANA)).profile.language


def offers(world):
    return [spec.language for spec in world.specs if isinstance(spec.view, LanguageOffer)]


def stored_by_format_1():
    world = World()
    world.stored[person_address(ANA)] = b'{"format":1,"data":{"id":1,"profile":{"reachable":true}}}'
    return world


def test_a_guess_follows_a_tap_in_a_game():
    world = World().deal_hands(RED, BLUE)
    switch_telegram(world, "es")

    world.press(ANA, CHAT, "My hand")

    assert next(world.shown(ANA)).spec.language == "es" and not offers(world)


def test_a_choice_stays():
    world = World().deal_hands(RED, BLUE)
    world.set_preference(ANA, "language=en")
    switch_telegram(world, "es")

    world.press(ANA, CHAT, "My hand")
    world.say(ANA, ANA, "/help")

    assert language(world) == "en" and not offers(world)


def test_someone_from_format_1_is_asked_once_and_nothing_changes_until_they_tap():
    world = stored_by_format_1().deal_hands(RED, BLUE)
    switch_telegram(world, "es")

    for _ in range(2):
        world.press(ANA, CHAT, "My hand")
        world.say(ANA, ANA, "/help")
    assert (language(world), offers(world)) == ("en", ["es"])

    world.press(ANA, ANA, "Español")
    assert language(world) == "es"


def test_nobody_is_asked_as_they_choose():
    world = stored_by_format_1()
    switch_telegram(world, "es")
    world.set_preference(ANA, "language=en")
    assert not offers(world)
