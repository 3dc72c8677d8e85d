"""The image's health check. Docker runs it only while the bot's process lives."""

import sys
from http.client import HTTPConnection  # urllib would go through HTTP_PROXY

from tgbot.settings import load_metrics_address

_LOOPBACK = {"0.0.0.0": "127.0.0.1", "::": "::1"}


def main() -> int:
    host, port = load_metrics_address()
    if port is None:
        print("METRICS_PORT is off, so there is nothing more to check")
        return 0
    connection = HTTPConnection(_LOOPBACK.get(host, host), port)
    connection.request("GET", "/healthz")
    response = connection.getresponse()
    print(response.read().decode())
    return response.status != 200


if __name__ == "__main__":
    sys.exit(main())
