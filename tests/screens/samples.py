"""Views of every type, between them showing every button."""

from functools import cache

from engine import Action, Card, Variant, Verb
from engine import view as view_of
from engine.orders import HideOrder
from engine.phases import Defending
from tests.screens.test_pages import LABEL, NAME, VIEWS, WIN
from tests.support.positions import BLUE, YELLOW, hand
from tests.support.world import NAMES, START, World
from tgbot.domain.notices import Notice, NoticeKind
from tgbot.domain.pace import BRISK, LIVE, PACES, SLOW
from tgbot.domain.profile import Autopilot, Offer, Profile
from tgbot.domain.table.state import Call, Ending, Level, Pause, Setup
from tgbot.domain.views import types as views
from tgbot.screens import Locale, render

ARMED = "rC rH rE TAKE SHOW BUST WILD"
LONG_ZONES = ("Europe/Rome", "America/Port_of_Spain", "America/Argentina/Rio_Gallegos", "UTC")


def screens(language, name="Ana", title="Club"):
    """Each view in a private chat and, where it may be shown there, in a group."""
    for view in all_views(name, title):
        for in_group in {False, isinstance(view, views.PublicView)}:
            yield render(view, Locale(language, "cheater_bot", in_group))


@cache
def all_views(name, title):
    ref = views.GameRef(LABEL.room, 12, title)
    played = [*_played(title, by_link=False), *_played(title, by_link=True)]
    found = [*VIEWS, *_others(ref, name, played), *_lobbies(ref, name), *played]
    found += _tournaments(ref, name)
    return [_renamed(view, name, ref) for view in found]


def _renamed(value, name, ref):
    if isinstance(value, str):
        return name if value in (NAME, *NAMES) else value
    if value == LABEL:
        return ref
    if isinstance(value, tuple):
        parts = [_renamed(part, name, ref) for part in value]
        return value._make(parts) if hasattr(value, "_make") else tuple(parts)
    return value


def _played(title, by_link):
    def world(players):
        return World(NAMES[:players], seed=2, title=title, by_link=by_link, lazy=True)

    worlds = [world(8).deal("live"), world(2).deal("brisk short", computers=1)]
    for each in worlds:
        for _ in each.play(40):
            pass
    for top in ("pE", "HIDE"):
        worlds.append(world(3).deal_hands(ARMED, BLUE, YELLOW, cheater=0, discards=top))
        worlds[-1].press(1, 1, "Draw two")
    for size in (3, 6, 8):
        worlds.append(each := world(size).deal())
        next(
            None
            for _ in each.play(400)
            if Action(Verb.DRAW_TWO) in view_of(each.table.game).actions
        )
        each.press(each.mover, each.mover if by_link else each.chat, "Steal")
    worlds.append(world(3).deal_hands(ARMED, BLUE, YELLOW))
    for label in ("BUST", "Luis", "🟦C"):
        worlds[-1].press(1, 1, label)
    # One of each kind is enough: the others differ in their cards.
    kinds = {_kind(m.spec.view, m.screen): m.spec.view for each in worlds for m in each.writes}
    for view in kinds.values():
        yield view
        yield from _variations(view)


def _kind(view, screen):
    rows = [[key["text"] for key in row] for row in screen.keyboard]
    return type(view), str([[len(text) if len(text) < 4 else text for text in r] for r in rows])


def _variations(view):
    if isinstance(view, views.TableView):
        away = tuple(player._replace(away=True, blocked=True) for player in view.players)
        yield view._replace(players=away)
        yield view._replace(shows_more=True)
        yield view._replace(prompt=None, pause=Pause.ASKED)
    elif isinstance(view, views.HandView) and not view.decision:
        yield from (
            view._replace(offer=offer)
            for offer in Offer
            if offer not in (Offer.LANGUAGE, Offer.TIME)
        )
        yield from (view._replace(away=True), view._replace(on_holiday=True))
        prompt = views.Prompt(1, START, False, True, "1")
        for by_hand, pace in ((True, LIVE), (False, SLOW)):
            yield view._replace(more=views.MoreTools(prompt, by_hand, True, Setup(pace)))
    elif isinstance(view, views.HandView) and isinstance(view.decision.game.phase, Defending):
        for card in (Card.HIDE, Card.WILD):
            actions = (Action(Verb.HIDE, card), Action(Verb.ALLOW))
            yield view._replace(decision=view.decision._replace(actions=actions))


def _lobbies(ref, name):
    person = views.PlayerView(name, is_host=True)
    computer, awaited = person._replace(is_computer=True), person._replace(awaited=True)
    for pace in PACES.values():
        yield views.LobbyView(ref, (person, computer), "", pace, Level.STEADY)
    for count in (1, 7):
        crowd = views.LobbyView(ref, (person,) * count + (computer,), "", BRISK, Level.STEADY)
        yield from (crowd, crowd._replace(shows_more=True), crowd._replace(variant=Variant.SHORT))
    for count in (1, 6):
        waiting = views.LobbyView(
            ref, (person, computer) + (awaited,) * count, name, BRISK, Level.STEADY
        )
        yield from (waiting, waiting._replace(shows_more=True))
    yield views.LobbyView(ref, (person, computer), "", SLOW, Level.SHARP, Variant.SHORT, "token")
    yield views.LobbyView(ref._replace(room="s1"), (person, computer), "", SLOW, Level.SHARP)


def _others(ref, name, played):
    names = (name,) * 8
    turns = max((v.turns for v in played if isinstance(v, views.HandView)), key=len)
    players = (views.PlayerView(name, known=hand(ARMED)),) * 8
    game = next(view.game for view in played if isinstance(view, views.TableView))
    feats = tuple(views.Feat(kind, 0, 12) for kind in views.FeatKind)[:3]
    ticked = [Profile(hide=order) for order in HideOrder]
    ticked.append(Profile(spend_wild=True, allow_show=True))
    return [
        *(views.SettingsView(views.Page.HIDE, profile) for profile in ticked),
        *(views.SettingsView(views.Page.AUTOPILOT, Profile(autopilot=mode)) for mode in Autopilot),
        views.SettingsView(views.Page.ZONE, Profile(), LONG_ZONES, START, "x"),
        *(views.GroupSettings(pace, False, False, True) for pace in PACES.values()),
        *(views.LeaveQuestion(ref, 2**52, name, True, by_host) for by_host in (True, False)),
        *(views.Invitation(ref, name, "token", is_rematch) for is_rematch in (True, False)),
        *(Notice(kind, name) for kind in NoticeKind),
        views.HistoryView(ref, names, 0, turns, 1, 99),
        views.ReplayView(ref, players, game, turns[-1], 99, 0, 99, names),
        views.ClosedView(ref, Ending.WON, names, 0, turns),
        views.ResultView(ref, Ending.WON, names, WIN._replace(feats=feats), was_dealt=True),
        views.PaceQuestion(ref, SLOW),
        views.PaceQuestion(ref, BRISK, 12),
        views.SpedUp(ref, BRISK),
        views.ShoutView(ref, names, name, turns, START, players, game),
        views.WordView(ref, names, 0, turns[-1], hand("rC rH rE rA rT rE rR")),
        views.TimeQuestion(START),
        *(views.LobbyCall(ref, call, name, 2**52, call is not Call.WAITING) for call in Call),
        views.WhichGame("leave", (views.GameChoice(ref, names),) * 20, by_typing=True),
        views.DealtWithout(ref, ((2**52, name),) * 6),
        views.LanguageOffer(),
    ]


def _tournaments(ref, name):
    crowd = (views.EntrantView(name, 7, awaited=True, away=True),) * 100
    setup = Setup(BRISK, Variant.SHORT)
    yield views.SignUpView(ref, name, setup, 7, crowd, 99, START, False)
    yield views.SignUpView(ref, "", Setup(LIVE), 1, (), 99, None, True)
    for count, is_open in ((6, True), (25, True), (25, False)):
        tables = (views.MatchView(1234, (name,) * 5, name, is_open),) * count
        running = views.StandingsView(ref._replace(round=7), crowd, 7, tables, START)
        yield from (running, running._replace(is_paused=True))
    yield from (views.StandingsView(ref, crowd, ending=e) for e in (Ending.DESERTED, Ending.IDLE))
    yield from (views.TournamentNews(ref, news, (name,) * 25, START) for news in views.News)
    yield views.ChampionView((name,) * 3)
    yield views.ZoneQuestion(ref, START)
    for asking in views.Asking:
        people = ((2**52, name),) * (30 if asking is views.Asking.KICK else 1)
        yield views.TournamentQuestion(ref, asking, people, by_typing=True)
