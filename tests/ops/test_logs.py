import subprocess
import sys

import pytest

SECRET = "AAHdqTcvCH1vGWJxfSeofSAs0K5PALDsaw"
PROGRAM = f"""
import logging, threading, warnings
from tgbot.ops.logs import configure_logging

token = "123456:{SECRET}"
configure_logging(token)
log = logging.getLogger("tgbot.test")
log.info("plain /bot%s/getMe", token)
log.info("encoded /bot%s/getMe", token.replace(":", "%3A"))
log.info("two\\nlines")
log.info("a bad call %d", token)
logging.getLogger("telegram.Bot").debug("a hand")
logging.getLogger("httpx").info("a request")
warnings.warn("warning " + token)

def fail(where):
    raise ValueError(where + " " + token)

try:
    fail("caught")
except ValueError:
    log.exception("it failed")
thread = threading.Thread(target=fail, args=["thread"])
thread.start()
thread.join()
fail("uncaught")
"""


@pytest.fixture(scope="module")
def stderr() -> str:
    """From a process of its own, because logging is global."""
    return subprocess.run([sys.executable, "-c", PROGRAM], capture_output=True, text=True).stderr


def test_the_token_appears_nowhere(stderr):
    assert SECRET not in stderr
    assert "INFO tgbot.test: plain /bot<token>/getMe" in stderr
    assert "encoded /bot<token>/getMe" in stderr
    assert "warning <token>" in stderr


@pytest.mark.parametrize("where", ["caught", "thread", "uncaught"])
def test_tracebacks_are_kept_without_the_token(stderr, where):
    assert f"  ValueError: {where} <token>" in stderr


def test_a_record_stays_on_one_line(stderr):
    assert "two\\nlines" in stderr


def test_libraries_do_not_log_hands_or_requests(stderr):
    assert "a hand" not in stderr
    assert "a request" not in stderr
