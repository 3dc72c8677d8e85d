from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from io import BytesIO
from pathlib import Path

import msgspec
import pytest
from msgspec.structs import replace
from PIL import Image, ImageChops, ImageColor, ImageDraw, features

from engine.cards import Colour, Variant
from tests.screens.samples import screens
from tgbot.screens.picture import Trophy, draw, hand, lettering, pieces, shapes
from tgbot.screens.picture.chart import paint_chart
from tgbot.screens.picture.lettering import Label, label, name_labels, phrase
from tgbot.screens.picture.palette import INK, LIGHT, PAPER

TROPHY = Trophy(
    colour=Colour.RED,
    winner=1,
    names=("Ana", "José", "Luis"),
    progress=("2233445", "1234567", "223"),
    headline="gana en 74 turnos",
    title="Tramposo Increíble",
    chart_label="Letras de la palabra",
    turn_label="turno",
    turns=74,
)


def picture(**changes: object) -> Image.Image:
    return Image.open(BytesIO(draw(replace(TROPHY, **changes))))


@pytest.fixture
def font_folder(tmp_path: Path, monkeypatch: pytest.MonkeyPatch) -> Iterator[Path]:
    """Stands in for the system's fonts, and starts empty."""

    def forget() -> None:
        lettering._system_faces.cache_clear()
        lettering._system_faces_with.cache_clear()

    monkeypatch.setattr(lettering, "_FONT_FOLDERS", (tmp_path,))
    forget()
    yield tmp_path
    forget()


@pytest.mark.parametrize("colour", Colour)
def test_the_cards_are_printed_in_the_winning_colour(colour: Colour) -> None:
    image = picture(colour=colour)

    def pixels_of(ink: str) -> int:
        plain = Image.new("RGB", image.size, ImageColor.getrgb(ink))
        return sum(ImageChops.difference(image, plain).convert("L").histogram()[:4])

    assert max(Colour, key=lambda each: pixels_of(INK[each])) == colour


def test_each_colour_has_a_shape_of_its_own() -> None:
    assert len({shapes.suit(colour, 32).tobytes() for colour in Colour}) == len(Colour)


@pytest.mark.parametrize(
    "change",
    [
        {"winner": 0},
        {"names": ("Ana", "Jose", "Luis")},
        {"progress": ("2211445", "1234567", "223")},
        {"headline": "wins"},
        {"title": ""},
        {"chart_label": "Letters"},
        {"turn_label": "turn"},
        {"turns": 75},
        {"bot": "CheaterBot"},
    ],
    ids=lambda change: next(iter(change)),
)
def test_everything_in_the_trophy_shows(change: dict[str, object]) -> None:
    assert draw(replace(TROPHY, **change)) != draw(TROPHY)


@pytest.mark.parametrize(
    ("progress", "turns"),
    [(("3", "7"), 0), (("", "67"), 1), (("0123456" * 19,) * 7 + ("12",), 2500)],
    ids=["won at the deal", "left at once", "eight players"],
)
def test_any_game_makes_a_picture_fit_for_a_phone(progress: tuple[str, ...], turns: int) -> None:
    image = picture(names=("W" * 64,) * len(progress), progress=progress, turns=turns)
    assert image.width == 960
    assert 960 <= image.height <= 1400


def test_the_short_game_fans_out_fewer_cards_around_the_centre() -> None:
    def edges(image: Image.Image) -> tuple[int, int]:
        off_paper = ImageChops.difference(image, Image.new("RGB", image.size, PAPER)).convert("L")
        left, _, right, _ = off_paper.crop((0, 0, 960, 420)).point(lambda d: d < 8).getbbox()
        return left, image.width - right

    left, right = edges(picture(variant=Variant.SHORT, progress=("22", "25", "2")))
    assert abs(left - right) <= 4
    assert left > edges(picture())[0] + 80


def test_a_whole_word_reaches_the_top_of_the_chart_in_either_variant() -> None:
    def strip(variant: Variant) -> Image.Image:
        trophy = replace(TROPHY, variant=variant, winner=0, progress=(f"0{variant.length}",))
        poster = Image.new("RGB", (960, 240))
        paint_chart(poster, 0, trophy, [Label("Ana")])
        return poster.crop((280, 72, 824, 168))

    assert ImageColor.getrgb(LIGHT[Colour.RED]) == strip(Variant.SHORT).getpixel((536, 8))
    assert strip(Variant.SHORT).tobytes() == strip(Variant.STANDARD).tobytes()


def test_the_bots_name_gets_one_at_sign() -> None:
    assert draw(replace(TROPHY, bot="CheaterBot")) == draw(replace(TROPHY, bot="@CheaterBot"))


def test_a_trophy_stored_without_a_variant_or_a_bot_still_draws() -> None:
    stored = msgspec.to_builtins(TROPHY)
    del stored["variant"], stored["bot"]
    assert draw(msgspec.convert(stored, Trophy)) == draw(TROPHY)


@pytest.mark.usefixtures("font_folder")
@pytest.mark.parametrize(
    "text", ["побеждает за 74 хода", "Ґава з’їла п’ять, є ще", "İnanılmaz Hileci, ağaç şişe"]
)
def test_russian_ukrainian_and_turkish_need_no_system_font(text: str) -> None:
    assert phrase(text) == Label(text)


@pytest.mark.usefixtures("font_folder")
@pytest.mark.parametrize("field", ["headline", "title", "chart_label", "turn_label"])
@pytest.mark.parametrize("text", ["CHEAT के अक्षर", "حرف\u200cهای CHEAT", "wins in ۷۴"])
def test_a_text_that_no_font_has_is_left_out_whole(field: str, text: str) -> None:
    assert draw(replace(TROPHY, **{field: text})) == draw(replace(TROPHY, **{field: ""}))


@pytest.mark.usefixtures("font_folder")
def test_no_picture_has_an_empty_box_without_system_fonts(monkeypatch):
    written, write = set(), ImageDraw.ImageDraw.text

    def note(pen, at, text, colour, font, **options):
        written.update((character, font.path) for character in "".join(text.split()))
        write(pen, at, text, colour, font, **options)

    monkeypatch.setattr(ImageDraw.ImageDraw, "text", note)
    pieces.line.cache_clear()  # what an earlier test has drawn would not be written again
    pieces.face.cache_clear()
    for language in ("ar", "pl", "uz", "vi", "zh"):
        photos = (screen.photo for screen in screens(language, "李华 Nguyễn محمد") if screen.photo)
        for each in {type(photo.picture): photo.picture for photo in photos}.values():
            draw(each)

    assert written
    assert not {c for c, face in written if not lettering._has_glyph(Path(face), c)}


def test_a_hand_looks_the_same_on_any_poster_once_it_is_cached(
    monkeypatch: pytest.MonkeyPatch,
) -> None:
    monkeypatch.setattr(hand, "_scenes", {})
    first = draw(TROPHY)
    hand._scenes.clear()
    draw(replace(TROPHY, winner=0, title="", headline="wins"))
    assert draw(TROPHY) == first


def test_a_rounded_mask_lacks_only_its_four_corners() -> None:
    mask = shapes.rounded((100, 40), 20)
    assert {mask.getpixel((x, y)) for x in (0, 4, 95, 99) for y in (0, 39)} == {0}
    assert {mask.getpixel(at) for at in ((50, 0), (50, 39), (1, 20), (98, 20))} == {255}


def test_threads_draw_the_same_picture() -> None:
    with ThreadPoolExecutor(4) as threads:
        assert set(threads.map(draw, [TROPHY] * 4)) == {draw(TROPHY)}


@pytest.mark.usefixtures("font_folder")
@pytest.mark.parametrize(
    ("name", "drawn"),
    [
        ("¿Ñandú Güell? ¡Sí!", "¿Ñandú Güell? ¡Sí!"),
        ("Ана Ζωή Nguyễn…", "Ана Ζωή Nguyễn…"),
        ("<3", "<3"),
        ("𝓐𝓷𝓪", "Ana"),
        ("@\u2060ana", "@ana"),
        ("Marta 👩🏽\u200d🚀🇪🇸", "Marta"),
        ("Ana 李", "Ana"),
        ("李 2", "#2"),
        ("\u2068محمد\u2069", "#2"),
        ("😀", "#2"),
        ("", "#2"),
    ],
)
def test_without_system_fonts_a_name_keeps_what_can_be_drawn(name: str, drawn: str) -> None:
    assert name_labels(["Luis", name])[1].text == drawn


def test_names_that_end_up_alike_get_their_seats() -> None:
    assert [each.text for each in name_labels(["Ana🐱", "Ana🐶"])] == ["#1 Ana", "#2 Ana"]


def test_a_damaged_system_font_is_passed_over(font_folder: Path) -> None:
    (font_folder / "Broken.ttf").write_bytes(b"no font")
    assert label("Ana 李") == Label("Ana")


def test_a_script_that_needs_shaping_is_drawn_only_where_it_can_be_shaped(
    monkeypatch: pytest.MonkeyPatch,
) -> None:
    installed = any(Path("/usr/share/fonts").rglob("DejaVuSans.ttf"))
    if not (installed and features.check_feature("raqm")):
        pytest.skip("needs DejaVu Sans and Raqm")
    assert label("محمد").text == "محمد"
    assert phrase("حرف\u200cهای CHEAT").text == "حرف\u200cهای CHEAT"
    monkeypatch.setattr(lettering, "_can_shape", lambda: False)
    assert label("محمد").text == phrase("حرف\u200cهای CHEAT").text == ""


def test_long_text_shrinks_and_then_is_cut() -> None:
    text, font = Label("Maximiliano").fitted(32, 150)
    assert (text, font.getlength(text) <= 150) == ("Maximiliano", True)
    text, font = Label("Maximiliano Fernández").fitted(32, 150)
    assert (text[-1], font.getlength(text) <= 150) == ("…", True)
