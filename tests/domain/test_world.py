"""The in-memory driver, on which the other tests and the benchmarks rely."""

from tests.support.positions import BLUE, RED
from tests.support.world import ANA, CHAT, GROUP, HOUR, LUIS, World
from tgbot.domain.addresses import group_address, solo_address
from tgbot.domain.callback_data import Callback, CallbackKind
from tgbot.domain.effects import Answer, Document, Ephemeral, Step
from tgbot.domain.facts import DocumentOf
from tgbot.domain.views.types import HandView, Page


def take(world, monkeypatch, **effects):
    """A step with these effects, and no others."""
    monkeypatch.setattr(
        "tests.support.world.take_step", lambda _, __, moment, facts: Step(moment, facts, **effects)
    )
    world.step(
        GROUP,
        *(
            world.tap_input(ANA, CHAT, Callback(CallbackKind.PEEK))[1]
            for _ in effects.get("answers", ())
        ),
    )


def test_a_turn_rings_once_in_a_new_message_that_replaces_the_old_hand():
    world = World().deal_hands(RED, BLUE, draws="yC")
    first = len(world.writes)

    world.press(ANA, ANA, "⭐C")

    assert [(m.spec.chat_id, m.rang) for m in world.writes[first:] if m.is_new] == [(LUIS, True)]
    assert sum(isinstance(m.spec.view, HandView) for m in world.shown(LUIS)) == 1


def test_rooms_are_kept_apart():
    world = World().deal()
    world.say(LUIS, CHAT - 1, "/new")
    world.say(LUIS, LUIS, "/new")

    rooms = [world.state(a) for a in (GROUP, group_address(CHAT - 1), solo_address(LUIS))]
    assert [room.tables[0].game is not None for room in rooms] == [True, False, False]


def test_a_lazy_world_renders_only_what_is_read():
    world = World(lazy=True).deal()
    assert "screen" not in vars(world.writes[-1])


def test_a_document_lasts_as_long_as_it_was_asked_to(monkeypatch):
    world = World()
    documents = {"brief": Document(7, HOUR), "kept": Document(8), "gone": Document(9)}
    take(world, monkeypatch, documents=documents)
    take(world, monkeypatch, documents={"gone": Document(None)})

    def read():
        return [world.look_up(DocumentOf(GROUP, name, int)) for name in documents]

    assert read() == [7, 8, None]
    world.wait(HOUR)
    assert read() == [None, 8, None]


def test_an_ephemeral_message_has_one_reader_and_is_edited_and_deleted_in_place(monkeypatch):
    world = World()

    def show(view, tapped):
        ephemeral = Ephemeral(CHAT, ANA, view, "UTC", tapped, "", True)
        take(world, monkeypatch, answers=[Answer("q", None, "en", ephemeral)])
        assert not list(world.shown(CHAT, LUIS))
        return [(message.id, message.spec.view) for message in world.shown(CHAT, ANA)]

    [(number, _)] = show(Page.HELP, 0)
    assert show(Page.RULES, number) == [(number, Page.RULES)]
    assert show(None, number) == []
