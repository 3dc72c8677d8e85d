import pytest

from tgbot.demo.fake_api.errors import ApiError
from tgbot.demo.fake_api.markup import Entity, parse_html


def test_tags_become_entities_over_the_trimmed_text() -> None:
    parsed = parse_html(
        ' <blockquote><b>&lt;3</b> <tg-time unix="9" format="r">soon</tg-time></blockquote>\n'
    )
    assert parsed.text == "<3 soon"
    assert parsed.entities == (
        Entity("blockquote", 0, 7),
        Entity("bold", 0, 2),
        Entity("date_time", 3, 7, unix_time=9, time_format="r"),
    )


def test_only_four_named_escapes_are_known() -> None:
    assert parse_html("&amp;lt; &#x27;&#39; &nbsp; a & b").text == "&lt; '' &nbsp; a & b"


@pytest.mark.parametrize(
    ("html", "reason"),
    [
        ("ñ <3 you", 'Unsupported start tag "3" at byte offset 3'),
        ("a<br>b", 'Unsupported start tag "br"'),
        ("<b>open", "Can't find end tag"),
        ("closed</b>", "Unexpected end tag"),
        ("<b><i>crossed</b></i>", "Unmatched end tag"),
        ('<a href="x>link</a>', "Unclosed start tag"),
        ("<span>plain</span>", "must have class"),
        ('<tg-time unix="1.5">soon</tg-time>', "Invalid date"),
        ('<tg-time unix="1" format="rt">soon</tg-time>', "Invalid date"),
    ],
)
def test_broken_html_is_refused(html: str, reason: str) -> None:
    with pytest.raises(ApiError, match=f"can't parse entities: .*{reason}"):
        parse_html(html)
