"""Telegram's HTML dialect, and the entities that it finds in text by itself."""

import re
from dataclasses import dataclass, replace

from tgbot.demo.fake_api.errors import ApiError, bad_request

_KINDS = {
    "b": "bold",
    "strong": "bold",
    "i": "italic",
    "em": "italic",
    "u": "underline",
    "ins": "underline",
    "s": "strikethrough",
    "strike": "strikethrough",
    "del": "strikethrough",
    "span": "spoiler",
    "tg-spoiler": "spoiler",
    "code": "code",
    "pre": "pre",
    "a": "text_link",
    "blockquote": "blockquote",
    "tg-time": "date_time",
}
_TAG_NAME = re.compile(r"</?([^\s>]*)")
_ATTRIBUTE = re.compile(r"""\s+([\w-]+)(?:\s*=\s*(?:"([^"]*)"|'([^']*)'|([\w.-]+)))?""")
_TAG_END = re.compile(r"\s*>")
_ESCAPE = re.compile(r"&(?:(lt|gt|amp|quot)(?![a-zA-Z])|#(\d{1,7})|#x([0-9a-fA-F]{1,6}));?")
_NAMED_ESCAPES = {"lt": "<", "gt": ">", "amp": "&", "quot": '"'}
_TIME_FORMAT = re.compile(r"r|w?[dD]?[tT]?")
_DETECTED = re.compile(
    r"(?P<url>\b(?:https?://[^\s<>]*[^\s<>.,;:!?)]"
    r"|(?:[a-z0-9-]{1,63}\.){1,8}(?:com|org|net|io|me|es|ru|co|app|dev|xyz|info|ly|gg)\b"
    r"(?:/[^\s<>]*[^\s<>.,;:!?)])?))"
    r"|(?P<bot_command>(?<![\w/<>])/[a-z0-9_]{1,64}(?:@[a-z0-9_]{3,32})?(?![\w/<>]))"
    r"|(?P<mention>(?<!\w)@[a-z0-9_]{3,32}(?!\w))",
    re.IGNORECASE,
)
_HIDES_DETECTION = {"code", "pre", "text_link", "date_time"}


@dataclass(frozen=True, slots=True)
class Entity:
    """A formatted span. It counts code points; only the wire counts UTF-16 units."""

    kind: str
    start: int
    end: int
    url: str | None = None
    unix_time: int | None = None
    time_format: str | None = None

    @property
    def user_id(self) -> int | None:
        link = re.fullmatch(r"tg://user\?id=(\d+)", self.url or "")
        return int(link[1]) if link else None


@dataclass(frozen=True, slots=True)
class Formatted:
    text: str
    entities: tuple[Entity, ...]

    def spans(self, kind: str) -> list[str]:
        return [self.text[e.start : e.end] for e in self.entities if e.kind == kind]


def utf16_length(text: str) -> int:
    return len(text.encode("utf-16-le", "surrogatepass")) // 2


def parse_plain(text: str) -> Formatted:
    return _finish(text, [])


def parse_html(html: str) -> Formatted:
    text, position = "", 0
    entities: list[Entity] = []
    open_tags: list[tuple[str, Entity]] = []
    while tag := _TAG_NAME.search(html, position):
        text += _unescape(html[position : tag.start()])
        name, closing = tag[1].lower(), tag[0].startswith("</")
        where = f"at byte offset {len(html[: tag.start()].encode())}"
        if not closing and name not in _KINDS:
            raise _unparsable(f'Unsupported start tag "{name}" {where}')
        position, attributes = tag.end(), {}
        while not closing and (attribute := _ATTRIBUTE.match(html, position)):
            attributes[attribute[1]] = _unescape(attribute[2] or attribute[3] or attribute[4] or "")
            position = attribute.end()
        if not (tag_end := _TAG_END.match(html, position)):
            raise _unparsable(f"Unclosed {'end' if closing else 'start'} tag {where}")
        position = tag_end.end()
        if not closing:
            open_tags.append((name, _open(name, attributes, len(text), where)))
            continue
        if not open_tags:
            raise _unparsable(f"Unexpected end tag {where}")
        expected, entity = open_tags.pop()
        if name != expected:
            raise _unparsable(
                f'Unmatched end tag {where}, expected "</{expected}>", found "</{name}>"'
            )
        entities.append(replace(entity, end=len(text)))
    if open_tags:
        raise _unparsable(f'Can\'t find end tag corresponding to start tag "{open_tags[-1][0]}"')
    # Reversed, so that an outer tag comes before an inner one that covers the same text.
    return _finish(text + _unescape(html[position:]), entities[::-1])


def _open(name: str, attributes: dict[str, str], start: int, where: str) -> Entity:
    entity = Entity(_KINDS[name], start, start)
    if name == "span" and attributes.get("class") != "tg-spoiler":
        raise _unparsable(f'Tag "span" must have class "tg-spoiler" {where}')
    if name == "a":
        return replace(entity, url=attributes.get("href", ""))
    if name == "blockquote" and "expandable" in attributes:
        return replace(entity, kind="expandable_blockquote")
    if name == "tg-time":
        unix, time_format = attributes.get("unix", ""), attributes.get("format", "")
        if not unix.isdecimal() or not _TIME_FORMAT.fullmatch(time_format):
            raise _unparsable(f"Invalid date or date format {where}")
        return replace(entity, unix_time=int(unix), time_format=time_format)
    return entity


def _finish(raw: str, written: list[Entity]) -> Formatted:
    """Trim the text as Telegram does, and add what it would detect."""
    text = raw.strip()
    trimmed = len(raw) - len(raw.lstrip())
    entities = []
    for entity in written:
        start, end = max(entity.start - trimmed, 0), min(entity.end - trimmed, len(text))
        if start < end:
            entities.append(replace(entity, start=start, end=end))
    covered = [entity for entity in entities if entity.kind in _HIDES_DETECTION]
    for found in _DETECTED.finditer(text):
        if not any(e.start < found.end() and found.start() < e.end for e in covered):
            entities.append(Entity(str(found.lastgroup), found.start(), found.end()))
    return Formatted(text, tuple(sorted(entities, key=lambda e: (e.start, -e.end))))


def _unescape(text: str) -> str:
    def character(escape: re.Match[str]) -> str:
        if escape[1]:
            return _NAMED_ESCAPES[escape[1]]
        code = int(escape[2]) if escape[2] else int(escape[3], 16)
        return chr(code) if 0 < code <= 0x10FFFF and not 0xD800 <= code <= 0xDFFF else escape[0]

    return _ESCAPE.sub(character, text)


def _unparsable(reason: str) -> ApiError:
    return bad_request(f"can't parse entities: {reason}")
