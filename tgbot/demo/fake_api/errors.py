"""Refusals, in the shape and the words of the real server."""

from typing import Any

from aiohttp import web

Json = dict[str, Any]


class ApiError(Exception):
    def __init__(self, status: int, description: str, **parameters: int) -> None:
        super().__init__(description)
        self.status = status
        self.description = description
        self.parameters = parameters

    def to_response(self) -> web.Response:
        body = {"ok": False, "error_code": self.status, "description": self.description}
        body |= {"parameters": self.parameters} if self.parameters else {}
        return web.json_response(body, status=self.status or 500)


def bad_request(reason: str, **parameters: int) -> ApiError:
    return ApiError(400, f"Bad Request: {reason}", **parameters)


def forbidden(reason: str) -> ApiError:
    return ApiError(403, f"Forbidden: {reason}")
