"""A call's parameters, whichever of the three encodings carried them."""

import json
from typing import Any
from urllib.parse import parse_qsl

from aiohttp import web

from tgbot.demo.fake_api.errors import Json, bad_request


class Params:
    def __init__(self, values: Json) -> None:
        self.values = values

    @classmethod
    async def read(cls, request: web.Request) -> "Params":
        values: Json = dict(request.query)
        try:
            if request.content_type == "multipart/form-data":
                for name, part in (await request.post()).items():
                    values[name] = part.file.read() if isinstance(part, web.FileField) else part
            elif request.content_type == "application/json":
                values.update(json.loads(await request.read() or "{}"))
            else:
                values.update(parse_qsl(await request.text(), keep_blank_values=True))
        except (ValueError, TypeError):
            raise bad_request("can't parse the request body") from None
        return cls(values)

    def text(self, name: str) -> str:
        value = self.values.get(name)
        text = "" if value is None else str(value)
        try:
            text.encode()
        except UnicodeEncodeError:
            raise bad_request("strings must be encoded in UTF-8") from None
        return text

    def integer(self, name: str) -> int | None:
        try:
            return int(float(self.values[name]))
        except (KeyError, ValueError, TypeError, OverflowError):
            return None

    def flag(self, name: str) -> bool:
        return self.text(name).lower() in ("true", "yes", "1")

    def structure(self, name: str) -> Any:
        value = self.values.get(name)
        if not isinstance(value, str):
            return value
        try:
            return json.loads(value) if value else None
        except ValueError:
            raise bad_request(f"can't parse {name} JSON object") from None
