"""Each way to get REDIS_URL nearly right either works, or is told its remedy."""

import asyncio
import socket
import subprocess

import pytest

from tests.ops.test_connection import refusal
from tests.support.servers import RedisServer, free_port, redis_sentinel
from tgbot.store import clients
from tgbot.store.connection import connect

KINDS = ["", "+cluster", "+sentinel"]


def url_of(scheme, kind, port, options=""):
    service = "/games" if kind == "+sentinel" else ""
    return f"{scheme}{kind}://:hunter2@127.0.0.1:{port}{service}?{options}"


async def works(url):
    async with connect(url) as client:
        await client.set("game", "on")
        return await client.get("game") == b"on"


@pytest.fixture(scope="module")
def certificate(tmp_path_factory):
    """Self-signed, for the name localhost, with its key in the same file."""
    path = tmp_path_factory.mktemp("tls") / "redis.pem"
    request = "openssl req -x509 -newkey rsa:2048 -nodes -subj /CN=localhost -keyout - -out -"
    command = [*request.split(), "-addext", "subjectAltName=DNS:localhost"]
    path.write_bytes(subprocess.run(command, check=True, capture_output=True).stdout)
    return path


def tls_options(certificate, port, asks_clients="no"):
    options = ["--tls-port", str(port), "--tls-auth-clients", asks_clients]
    for name in ("cert", "key", "ca-cert"):
        options += [f"--tls-{name}-file", str(certificate)]
    return [*options, "--requirepass", "hunter2"]


@pytest.fixture(scope="module")
def tls_port(certificate):
    with RedisServer(options=tls_options(certificate, port := free_port())):
        yield port


@pytest.fixture(scope="module")
def group():
    with redis_sentinel(password="hunter2") as group:
        yield group


@pytest.mark.parametrize("kind", KINDS)
async def test_a_self_signed_certificate_names_both_ways_to_accept_it(tls_port, kind):
    message = await refusal(url_of("rediss", kind, tls_port))
    assert "?ssl_ca_certs=" in message
    assert "?ssl_cert_reqs=none" in message


async def test_the_remedies_for_a_certificate_work(tls_port, certificate):
    trusted = url_of("rediss", "", tls_port, f"ssl_ca_certs={certificate}")
    assert await works(trusted.replace("127.0.0.1", "localhost"))
    assert "ssl_check_hostname=false" in await refusal(trusted)
    assert await works(f"{trusted}&ssl_check_hostname=false")
    for spelling in ("none", "CERT_NONE"):
        assert await works(url_of("rediss", "", tls_port, f"ssl_cert_reqs={spelling}"))


async def test_a_server_that_wants_a_clients_certificate_says_how_to_give_one(certificate):
    with RedisServer(options=tls_options(certificate, port := free_port(), asks_clients="yes")):
        url = url_of("rediss", "", port, "ssl_cert_reqs=none")
        assert "ssl_certfile=" in await refusal(url)
        assert await works(f"{url}&ssl_certfile={certificate}&ssl_keyfile={certificate}")


async def test_sentinel_and_its_primary_can_both_use_tls(tls_port, certificate):
    config = f"sentinel monitor games 127.0.0.1 {tls_port} 1\nsentinel auth-pass games hunter2\n"
    options = [*tls_options(certificate, port := free_port()), "--tls-replication", "yes"]
    with RedisServer(config=config, options=["--sentinel", *options]):
        assert await works(url_of("rediss", "+sentinel", port, "ssl_cert_reqs=none"))


@pytest.mark.parametrize("kind", KINDS)
async def test_a_tls_port_without_tls_suggests_it(tls_port, kind):
    assert f"with rediss{kind}://" in await refusal(url_of("redis", kind, tls_port))


@pytest.mark.parametrize("kind", KINDS)
async def test_tls_to_a_plain_port_suggests_going_without(server, kind, monkeypatch):
    monkeypatch.setattr(clients, "_CONNECT_SECONDS", 0.3)
    assert f"with redis{kind}://" in await refusal(url_of("rediss", kind, server.port))


@pytest.mark.parametrize("options", ["family=0", "family=6&db=0", "decode_responses=true"])
async def test_other_clients_options_that_do_not_matter_here_work(server, cluster, group, options):
    for redis in (server, cluster, group):
        assert await works(f"{redis.url}?{options}")


@pytest.mark.parametrize("kind", KINDS)
@pytest.mark.parametrize(
    ("scheme", "options", "remedy"),
    [
        ("redis", "connectTimeout=5", "unknown option connectTimeout"),
        ("redis", "socket_timeout=soon", "value for socket_timeout"),
        ("redis", "tls=true", "Start it with rediss"),
        ("rediss", "ssl_cert_reqs=never", "Use required or none"),
        ("rediss", "ssl_ca_certs=missing.pem", "missing.pem, which does not exist"),
    ],
)
async def test_an_option_that_cannot_be_used_is_named(tls_port, kind, scheme, options, remedy):
    assert remedy in await refusal(url_of(scheme, kind, tls_port, options))


async def test_a_database_that_does_not_exist_is_named(server, cluster):
    assert "End REDIS_URL with /0" in await refusal(f"{server.url}/99")
    assert "only database 0" in await refusal(f"{cluster.url}/1")
    assert "with redis+cluster://" in await refusal(f"{cluster.nodes[0].url}/1")


async def test_a_web_server_is_not_taken_for_redis():
    async def answer(reader, writer):
        await reader.read(100)
        writer.write(b"HTTP/1.1 400 Bad Request\r\n\r\n")
        writer.close()

    async with await asyncio.start_server(answer, "127.0.0.1", 0) as web:
        port = web.sockets[0].getsockname()[1]
        assert "not as Redis does" in await refusal(url_of("redis", "", port))


@pytest.mark.parametrize("kind", KINDS)
async def test_a_host_that_cannot_be_found_says_so(kind, monkeypatch):
    def not_found(*_, **__):
        raise socket.gaierror(socket.EAI_NONAME, "Name or service not known")

    monkeypatch.setattr(socket, "getaddrinfo", not_found)
    url = url_of("redis", kind, free_port()).replace("127.0.0.1", "redis.invalid")
    assert "cannot be found" in await refusal(url)


async def test_sentinel_leads_to_the_primarys_database_past_a_dead_sentinel(group):
    url = f"redis+sentinel://:hunter2@127.0.0.1:{free_port()},{group.hosts}/games/3"
    assert await works(url)
    assert group.primary.call("INFO")["db3"]["keys"] == 1


async def test_a_mistake_about_sentinel_is_named(group, server):
    assert "It watches games" in await refusal(group.url.replace("/games", "/mymaster"))
    assert "refused the login" in await refusal(group.url.replace("hunter2", "wrong"))
    assert "is not a Sentinel" in await refusal(url_of("redis", "+sentinel", server.port))
    assert "Check that it is running" in await refusal(url_of("redis", "+sentinel", free_port()))
    for database in ("", "/1"):
        assert "like redis+sentinel://" in await refusal(group.sentinels[0].url + database)


async def test_sentinels_can_have_a_password_of_their_own(server):
    config = f"sentinel monitor games 127.0.0.1 {server.port} 1\nrequirepass hunter2\n"
    with RedisServer(config=config, options=["--sentinel"]) as sentinel:
        url = f"redis+sentinel://127.0.0.1:{sentinel.port}/games"
        assert "?sentinel_password=" in await refusal(url)
        assert await works(f"{url}?sentinel_password=hunter2")
