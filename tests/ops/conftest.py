import os
from collections.abc import Iterator
from pathlib import Path

import pytest

from tests.support.servers import Cluster, RedisServer, redis_cluster
from tgbot.settings import SETTING_NAMES


@pytest.fixture(autouse=True)
def no_operator_settings(monkeypatch: pytest.MonkeyPatch, tmp_path: Path) -> None:
    """The developer's own token and Redis must never reach a test."""
    for name in list(os.environ):
        if name.lower() in SETTING_NAMES:
            monkeypatch.delenv(name)
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def server() -> Iterator[RedisServer]:
    with RedisServer(durable=True) as server:
        yield server


@pytest.fixture(scope="session")
def cluster() -> Iterator[Cluster]:
    with redis_cluster(durable=True) as cluster:
        yield cluster
