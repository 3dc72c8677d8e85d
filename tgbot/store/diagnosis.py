"""What to tell the operator when Redis cannot be used: the cause, and then the remedy."""

import re
import socket
import ssl
from pathlib import Path
from urllib.parse import parse_qsl

from redis import exceptions

from tgbot.settings import SENTINEL_FORM
from tgbot.store.clients import NoPrimaryError, UnavailableError
from tgbot.store.urls import address, is_cluster, is_sentinel, uses_tls

_FILE_OPTIONS = ("ssl_ca_certs", "ssl_ca_path", "ssl_certfile", "ssl_keyfile")
_WRONG_NAME = (62, 64)  # OpenSSL's codes for a certificate of another host name or address
_EXPIRED = 10
_UNKNOWN_CERT_REQS = "REDIS_URL has an unknown value for ssl_cert_reqs. Use required or none."


def explain_url(error: Exception, url: str) -> str:
    """redis-py would not build a client. Its own words may quote the password."""
    text = str(error)
    if unknown := re.search(r"unexpected keyword argument '([\w.-]+)'", text):
        option = unknown[1]
        if option.startswith(("ssl", "tls")) and not uses_tls(url):
            return (
                f"REDIS_URL has the option {option}, but does not ask for TLS. Start it with "
                f"{_scheme(url, tls=True)}, and keep only options that start with ssl_."
            )
        return f"REDIS_URL has the unknown option {option}. Remove it from the options after the ?."
    if invalid := re.search(r"Invalid value for '(\w+)'", text):
        return f"REDIS_URL has a value for {invalid[1]} that cannot be read. Correct or remove it."
    if "Certificate Requirements" in text:
        return _UNKNOWN_CERT_REQS
    if is_cluster(url) and "'db'" in text:
        return "A cluster has only database 0. Remove the number from the end of REDIS_URL."
    return (
        "REDIS_URL cannot be used. Write it like redis://:password@host:6379/0, or "
        "redis+cluster://:password@host:6379, and check any options after the ?."
    )


def explain_failure(error: BaseException, url: str) -> str:
    """The first command failed."""
    where = f"{'Sentinel' if isinstance(error, NoPrimaryError) else 'Redis'} at {address(url)}"
    if "Certificate Requirements" in str(error):  # a cluster's client checks them this late
        return _UNKNOWN_CERT_REQS
    causes = _causes(error)
    remedy = (
        _about_login(causes)
        or _about_reply(causes, url)
        or _about_tls(causes, url)
        or _about_network(causes)
    )
    if remedy:
        return f"{where} {remedy}"
    shown = next((c for c in causes if isinstance(c, exceptions.ConnectionError)), error)
    return (
        f"Cannot use {where}: {str(shown).rstrip('.')}. Check that it is running and that "
        "REDIS_URL is right, or unset REDIS_URL to use the embedded Redis."
    )


def _causes(error: BaseException | None) -> list[BaseException]:
    """redis-py wraps what the socket said, and its cluster client wraps that again."""
    causes = []
    while error and error not in causes:
        causes.append(error)
        error = error.__cause__ or error.__context__
    return causes


def _about_login(causes: list[BaseException]) -> str | None:
    for cause in causes:
        # A server that does not know AUTH quotes its arguments back.
        quotes_login = isinstance(cause, exceptions.ResponseError) and "auth" in str(cause).lower()
        refusals = (exceptions.AuthenticationError, exceptions.NoPermissionError)
        if not (quotes_login or isinstance(cause, refusals)):
            continue
        if isinstance(causes[0], NoPrimaryError):
            return (
                "refused the login. Check the password in REDIS_URL. If the Sentinels have their "
                "own, add ?sentinel_password=…, and &sentinel_username=… if they need one."
            )
        return (
            "refused the login. Check the user and password in REDIS_URL "
            "(redis://user:password@host:6379), and percent-encode any symbols in them."
        )
    return None


def _about_reply(causes: list[BaseException], url: str) -> str | None:
    for cause in causes:
        text = str(cause).lower()
        if isinstance(cause, UnavailableError):
            return f"cannot write now. {cause}"  # Redis gives the remedy itself
        if isinstance(cause, exceptions.InvalidResponse):
            return "answers, but not as Redis does. Check the port in REDIS_URL."
        if "cluster mode is not enabled" in text:
            return f"is not a cluster. Start REDIS_URL with redis{'s' * uses_tls(url)}://."
        if "select is not allowed in cluster mode" in text:
            return part_of_a_cluster(url) + " Remove the database number from its end."
        if "db index is out of range" in text:
            return "has no database with that number. End REDIS_URL with /0."
        if isinstance(cause, exceptions.ResponseError) and "unknown command" in text:
            if is_sentinel(url):
                return "is not a Sentinel. Give the Sentinels' ports, usually 26379."
            if "select" in text:
                return a_sentinel()
    if isinstance(causes[0], NoPrimaryError) and len(causes) == 1:
        return f"{causes[0].finding}. Check the service's name in REDIS_URL, and the Sentinels."
    return None


def part_of_a_cluster(url: str) -> str:
    return f"is part of a cluster. Start REDIS_URL with redis{'s' * uses_tls(url)}+cluster://."


def a_sentinel() -> str:
    return f"is a Sentinel. Write REDIS_URL like {SENTINEL_FORM}."


def _about_tls(causes: list[BaseException], url: str) -> str | None:
    text = " ".join(map(str, causes)).lower()
    closed = any(words in text for words in ("closed by server", "reset by peer", "lost"))
    if not uses_tls(url):
        if closed and not url.startswith("unix"):
            return (
                "closed the connection without a reply, as a TLS port does. "
                f"Start REDIS_URL with {_scheme(url, tls=True)}."
            )
        return None
    for name, path in parse_qsl(url.partition("?")[2]):
        if name in _FILE_OPTIONS and not Path(path).exists():
            return f"needs {path}, which does not exist. Correct {name} in REDIS_URL."
    for cause in causes:
        if isinstance(cause, ssl.SSLCertVerificationError):
            return _about_certificate(cause)
    if "wrong version number" in text or "timeout connecting" in text:
        return (
            "does not answer in TLS. Check the host, the port and any firewall. If that port has "
            f"no TLS, start REDIS_URL with {_scheme(url, tls=False)}."
        )
    if closed or "certificate required" in text:
        return (
            "closed the TLS connection. If it asks its clients for a certificate, add "
            "?ssl_certfile=/path/client.crt&ssl_keyfile=/path/client.key to REDIS_URL."
        )
    if any(isinstance(cause, ssl.SSLError) for cause in causes):
        return f"cannot be reached by TLS ({causes[-1]}). Check the ssl_ options in REDIS_URL."
    return None


def _about_certificate(error: ssl.SSLCertVerificationError) -> str:
    if error.verify_code in _WRONG_NAME:
        return (
            "has a certificate for another name. Put that name in REDIS_URL, or add "
            "?ssl_check_hostname=false."
        )
    if error.verify_code == _EXPIRED:
        return "has a certificate that has expired. Renew it, and check this machine's date."
    return (
        f"has a certificate that this machine does not trust ({error.verify_message}). Add "
        "?ssl_ca_certs=/path/ca.pem to REDIS_URL, or ?ssl_cert_reqs=none to skip the check."
    )


def _about_network(causes: list[BaseException]) -> str | None:
    if any(isinstance(cause, socket.gaierror) for cause in causes):
        return (
            "has a host name that cannot be found. Check its spelling in REDIS_URL. A provider's "
            "internal name works only inside its network."
        )
    return None


def _scheme(url: str, *, tls: bool) -> str:
    _, plus, kind = url.partition("://")[0].partition("+")
    return f"redis{'s' * tls}{plus}{kind}://"
