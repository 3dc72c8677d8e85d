"""What holds for every type of view, in every language."""

from typing import get_args

import pytest

from tests.screens.samples import all_views, screens
from tests.screens.test_pages import LABEL, NAME
from tests.screens.widths import label_width, room_for_a_label
from tests.support.limits import checked
from tgbot.domain.addresses import Venue
from tgbot.domain.views.types import AnyView, LobbyView, ShoutView, TableView
from tgbot.screens import LANGUAGES, Locale, render
from tgbot.screens.rendering import SCREENS


def test_every_type_of_view_has_a_sample():
    assert {type(view) for view in all_views(NAME, LABEL.title)} == set(get_args(AnyView))


@pytest.mark.parametrize("language", LANGUAGES)
def test_telegram_would_take_every_screen_with_the_longest_names(language):
    for screen in screens(language, NAME, LABEL.title):
        checked(screen)


@pytest.mark.parametrize("language", LANGUAGES)
def test_every_label_fits_its_share_of_a_small_phone(language):
    rows = {tuple(key["text"] for key in row) for s in screens(language) for row in s.keyboard}
    clipped = {
        (label, len(row))
        for row in rows
        for label in row
        if label_width(label) > room_for_a_label(len(row))
    }
    assert not clipped


def test_every_view_has_a_screen():
    assert set(get_args(AnyView)) == set(SCREENS)


@pytest.mark.parametrize("language", ["en", "fa"])
def test_a_table_has_three_rows_of_buttons_at_most(language):
    tables = [
        view
        for view in all_views("Ana", "Club")
        if isinstance(view, LobbyView | TableView | ShoutView)
        if view.ref.venue is Venue.GROUP and not getattr(view, "token", "")
    ]
    locale = Locale(language, "bot", in_group=True)
    assert max(len(render(view, locale).keyboard) for view in tables) == 3
