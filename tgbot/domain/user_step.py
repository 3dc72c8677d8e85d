"""A person's step: their private commands, their settings, and word from their rooms."""

from collections.abc import Sequence

from msgspec.structs import replace

from tgbot.domain.addresses import solo_address
from tgbot.domain.callback_data import CallbackKind
from tgbot.domain.effects import KEEP_NOTHING_FOR, Moment, Step
from tgbot.domain.inputs import (
    Command,
    Forget,
    Input,
    ProfileChanged,
    Request,
    Seated,
    SendHand,
    Tap,
    WritingChanged,
)
from tgbot.domain.notices import Notice, NoticeKind, Refused
from tgbot.domain.parsing.quiet_hours import parse_hours
from tgbot.domain.profile import Profile
from tgbot.domain.quota import MESSAGE
from tgbot.domain.state import Person, Room
from tgbot.domain.user import preferences
from tgbot.domain.user.overview import games_of, stats_of
from tgbot.domain.views.types import Page, SettingsView

KEEP_SETTINGS_FOR = 365 * 24 * 3600
HANDS_SENT_AT_ONCE = 3
TYPING_SECONDS = 15 * 60  # after which a greeting is no longer read as the name of a city
_PLAIN_PAGES = {Page.WELCOME, Page.HELP, Page.RULES, Page.FORGET}


def needs_rooms(item: Input) -> bool:
    """Whether answering means reading the person's rooms."""
    match item:
        case Command(name=name):
            return name in (Page.GAMES, Page.STATS, "hand", "start")
        case Tap(callback=callback) if callback:
            return callback.value in (Page.GAMES, Page.STATS)
    return False


def step_person(
    person: Person, inputs: Sequence[Input], moment: Moment, rooms: Sequence[Room]
) -> Step:
    """Changes `person` in place."""
    step = Step(moment)
    before = person.profile
    for item in inputs:
        match item:
            case Tap() | Command():
                _on_request(step, person, item, rooms)
            case WritingChanged(allowed) if person.profile:
                person.profile = replace(person.profile, reachable=allowed)
                before = None  # a table may have met a block that we were never told of
            case Seated():
                _on_seated(step, person, item)
    if person.profile != before:
        _tell_rooms(step, person)
    if not person.rooms:
        step.keep_for = KEEP_SETTINGS_FOR if person.profile else KEEP_NOTHING_FOR
    return step


def _tell_rooms(step: Step, person: Person) -> None:
    if person.profile:
        event = ProfileChanged(person.id, person.profile)
        step.envelopes += [(room, event) for room in person.playing_in]


def _on_seated(step: Step, person: Person, seated: Seated) -> None:
    if seated.profile:
        person.rooms[seated.room] = True
        person.profile = person.profile or seated.profile
        if person.profile != seated.profile:
            step.envelopes.append((seated.room, ProfileChanged(person.id, person.profile)))
    elif seated.remembered and person.profile:
        person.rooms[seated.room] = False
    else:
        person.rooms.pop(seated.room, None)


def _on_request(step: Step, person: Person, request: Request, rooms: Sequence[Room]) -> None:
    profile = replace(person.profile or Profile(request.sender.language), reachable=True)
    person.profile = request.profile = profile
    try:
        if isinstance(request, Tap):
            notice = _on_tap(step, person, request, rooms)
        elif _may_send(step, person, request):
            notice = _on_command(step, person, request, rooms)
        else:
            notice = Notice(NoticeKind.TOO_FAST) if person.quota.warn_once(person.id) else None
    except Refused as refusal:
        notice = refusal.notice
    step.tell(request, notice, (person.profile or profile).language)


def _may_send(step: Step, person: Person, request: Request) -> bool:
    budget = step.moment.writes_per_minute
    return person.quota.spend(person.id, MESSAGE, budget, step.time_of(request))


def _on_command(
    step: Step, person: Person, command: Command, rooms: Sequence[Room]
) -> Notice | None:
    solo = solo_address(person.id)
    if not command.name:
        if step.now >= person.typing_until and not parse_hours(command.text):
            raise Refused(NoticeKind.UNKNOWN_COMMAND)
        _show(step, person, command, preferences.on_typed(person, command.text))
    elif command.name == "start":
        return _start(step, person, command, rooms)
    elif command.name == "hand":
        _send_hands(step, person, command, rooms)
    elif command.name == "new" or (command.name in ("end", "leave") and solo in person.playing_in):
        step.envelopes.append((solo, command))
    elif command.name in ("end", "leave"):
        raise Refused(NoticeKind.NO_SOLO_GAME)
    elif command.name in ("table", "kick", "pause", "resume"):
        raise Refused(NoticeKind.GROUPS_ONLY)
    else:
        _show(step, person, command, _page(person, command.name, rooms, NoticeKind.UNKNOWN_COMMAND))
    return None


def _start(step: Step, person: Person, command: Command, rooms: Sequence[Room]) -> Notice | None:
    """A link only ever says what to show, so one that is forwarded seats nobody."""
    _tell_rooms(step, person)
    kind, _, rest = command.text.partition("_")
    room, _, game = rest.partition("_")
    if kind == "hand" and room in person.playing_in and game.isdecimal() and len(game) < 10:
        step.envelopes.append((room, SendHand(person.id, int(game))))
    elif kind == "join" and person.playing_in:
        return Notice(NoticeKind.YOU_ARE_IN)
    elif not kind and games_of(person.id, rooms).games:
        _send_hands(step, person, command, rooms)  # they may have cleared the chat
    else:
        page = kind if kind in tuple(Page) else Page.WELCOME
        _show(step, person, command, _page(person, page, rooms, NoticeKind.UNKNOWN_COMMAND))
    return None


def _send_hands(step: Step, person: Person, command: Command, rooms: Sequence[Room]) -> None:
    view = games_of(person.id, rooms)
    dealt = [game.ref for game in view.games if game.turn]
    if not view.games:
        raise Refused(NoticeKind.NO_GAMES)
    if 0 < len(dealt) <= HANDS_SENT_AT_ONCE:
        step.envelopes += [(ref.room, SendHand(person.id, ref.game)) for ref in dealt]
    else:
        _show(step, person, command, view)


def _on_tap(step: Step, person: Person, tap: Tap, rooms: Sequence[Room]) -> Notice | None:
    assert person.profile
    match tap.callback:
        case (CallbackKind.SEND | CallbackKind.NEW_GAME, *_) if not _may_send(step, person, tap):
            raise Refused(NoticeKind.TOO_FAST)
        case (CallbackKind.SEND, page, *_):
            _show(step, person, tap, _page(person, page, rooms, NoticeKind.UNKNOWN_BUTTON))
        case (CallbackKind.OPEN, page, *_):
            _show_in_place(step, person, tap, _page(person, page, rooms, NoticeKind.UNKNOWN_BUTTON))
        case (CallbackKind.SET, setting, *_):
            _show_in_place(step, person, tap, preferences.on_set(person, setting))
            return Notice(NoticeKind.SAVED)
        case (CallbackKind.NEW_GAME, *_):
            new = Command(
                tap.sender, tap.chat_id, tap.topic, "", None, tap.profile, name="new", text=""
            )
            step.envelopes.append((solo_address(person.id), new))
        case (CallbackKind.FORGET, *_):
            step.rewrite(tap, Notice(NoticeKind.FORGOTTEN), person.profile.language)
            everywhere = {*person.rooms, solo_address(person.id)}
            step.envelopes += [(room, Forget(person.id)) for room in everywhere]
            person.profile, person.rooms, person.typing_until = None, {}, 0
        case _:
            raise Refused(NoticeKind.UNKNOWN_BUTTON)
    return None


def _page(person: Person, name: str, rooms: Sequence[Room], otherwise: NoticeKind) -> object:
    assert person.profile
    if name not in tuple(Page):
        raise Refused(otherwise)
    page = Page(name)
    if page is Page.GAMES:
        return games_of(person.id, rooms)
    if page is Page.STATS:
        return stats_of(person.id, rooms)
    return page if page in _PLAIN_PAGES else SettingsView(page, person.profile)


def _show(step: Step, person: Person, request: Request, view: object) -> None:
    assert person.profile
    _listen(step, person, view)
    step.reply(request, view, person.profile.language, person.profile.quiet.zone)


def _show_in_place(step: Step, person: Person, tap: Tap, view: object) -> None:
    assert person.profile
    _listen(step, person, view)
    step.rewrite(tap, view, person.profile.language)


def _listen(step: Step, person: Person, view: object) -> None:
    asks = isinstance(view, SettingsView) and view.page in (Page.QUIET, Page.ZONE)
    person.typing_until = step.now + TYPING_SECONDS if asks else 0
