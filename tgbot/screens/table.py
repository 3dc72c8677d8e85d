"""The group's message: who sits where, what just happened, and who must act."""

from engine import Seat, Verb
from tgbot.domain.callback_data import Do, hand_link
from tgbot.domain.state import Pause
from tgbot.domain.views.types import TableView
from tgbot.screens import prompts
from tgbot.screens.buttons import game_key, link_key, primary, return_key
from tgbot.screens.cards import piles
from tgbot.screens.choices import Choices, aimed
from tgbot.screens.headings import heading
from tgbot.screens.locales import Voice
from tgbot.screens.result import how_it_ended
from tgbot.screens.screen import Keyboard, Screen, bold, escape, lines, paragraphs, quoted
from tgbot.screens.story import Narrator
from tgbot.screens.times import deadline

_ROOM_FOR_THE_STORY = 2200


def table(view: TableView, voice: Voice) -> Screen:
    names = [escape(face.name) for face in view.faces]
    narrator = Narrator(names, None, voice)
    top = heading(view.label, voice)
    if view.ending:
        story = narrator.tell_all(view.turns, _ROOM_FOR_THE_STORY)
        return Screen(paragraphs(top, quoted(story), how_it_ended(view.ending, voice)), [])
    *past, current = view.turns
    text = paragraphs(
        top + " · " + voice.say("turn {number}", number=view.game.turn),
        lines(*[_seat(view, seat, name, voice) for seat, name in enumerate(names)]),
        quoted(narrator.tell_all(past, _ROOM_FOR_THE_STORY)),
        piles(view.game, voice),
        narrator.tell(current),
        _status(view, names, voice),
    )
    return Screen(text, _keyboard(view, voice))


def _seat(view: TableView, seat: Seat, name: str, voice: Voice) -> str:
    face = view.faces[seat]
    if face.left:
        return f"▫️ <s>{name}</s>"
    line = f"▶️ {bold(name)}" if seat == view.game.current else f"▫️ {name}"
    if seat == view.game.cheater:
        line += " " + voice.say("🎭 the Cheater")
    if face.away:
        line += " " + voice.say("🏖 on holiday")
    if face.blocked:
        line += " " + voice.say("🔕 blocked the bot")
    return line


def _status(view: TableView, names: list[str], voice: Voice) -> str:
    if view.pause is Pause.UNATTENDED:
        return voice.say(
            "⏸ <b>Paused:</b> everyone is on holiday. The game goes on when a player returns "
            "or turns their autopilot off."
        )
    if view.pause:
        return voice.say("⏸ <b>Paused.</b> The host or an admin can resume the game.")
    if not view.prompt:
        return voice.say("<b>{name}</b> is playing…", name=names[view.game.phase.seat])
    return lines(
        prompts.at_the_table(view.game, names, view.aiming, voice),
        deadline(view.prompt.deadline, voice, countdown=view.prompt.countdown),
    )


def _keyboard(view: TableView, voice: Voice) -> Keyboard:
    label, prompt = view.label, view.prompt
    keyboard: Keyboard = []
    extras = []
    if prompt:
        choices = Choices(label, view.game, prompt.number, [f.name for f in view.faces], voice)
        steals = aimed(view.game, Verb.STEAL) if view.aiming else []
        keyboard = choices.targets(steals) if steals else choices.keyboard()
        if prompt.can_extend:
            extras.append(choices.more_time())
    elif view.pause is Pause.ASKED:
        keyboard = [[primary(game_key(voice.say("▶️ Resume"), label, Do.RESUME))]]
    if any(face.away and not face.left for face in view.faces):
        extras.append(return_key(label, voice))
    peek = game_key(voice.say("👁 My hand"), label, Do.PEEK)
    private = link_key(
        voice.say("💬 Play in private"), voice.link(hand_link(label.room, label.game))
    )
    keyboard.append([peek, private])
    return [*keyboard, extras] if extras else keyboard
