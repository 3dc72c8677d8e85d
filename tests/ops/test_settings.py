import re
import traceback
from pathlib import Path

import pytest

from tgbot.errors import StartupError
from tgbot.settings import SETTING_NAMES, load_settings

TOKEN = "123456:AAbb-cc_dd"
ENV_FILE = f"# José's bot\nBOT_TOKEN={TOKEN}\nREDIS_URL=redis://:pa${{x}}@127.0.0.1:1\n"


@pytest.fixture
def env(monkeypatch):
    monkeypatch.setenv("BOT_TOKEN", TOKEN)
    return monkeypatch


def test_a_token_is_all_that_is_needed(env):
    settings = load_settings()
    assert settings.bot_id == 123456
    assert settings.redis_url is None
    assert settings.metrics_port is None
    assert settings.metrics_host == "127.0.0.1"
    assert settings.data_dir.name == "cheater-bot"
    assert settings.group_writes_per_minute == 19
    assert settings.private_writes_per_minute == 60
    assert settings.total_writes_per_second == 28


def test_a_missing_token_points_to_botfather():
    with pytest.raises(StartupError, match=r"BOT_TOKEN is not set.*@BotFather"):
        load_settings()


@pytest.mark.parametrize(
    "content",
    [
        ENV_FILE.encode(),
        ENV_FILE.encode("utf-8-sig"),
        ENV_FILE.encode("utf-16"),
        ENV_FILE.encode("utf-16-le"),
        ENV_FILE.encode("cp1252"),
        ENV_FILE.replace("\n", "\r\n").encode(),
        ENV_FILE.replace("BOT_TOKEN=", "export bot_token = ").encode(),
        ENV_FILE.replace(TOKEN, f'"{TOKEN}"  # mine').encode(),
        ENV_FILE.replace(TOKEN, f"“{TOKEN}”").encode(),
        (ENV_FILE + "SOMEONE_ELSES=1\nMETRICS_PORT=\n").encode(),
        (ENV_FILE + 'BOT_TOKEN=\nexport REDIS_URL = ""  # none\n').encode(),
    ],
)
def test_an_env_file_loads_however_it_was_saved(content):
    Path(".env").write_bytes(content)
    settings = load_settings()
    assert settings.bot_token == TOKEN
    assert settings.redis_url == "redis://:pa${x}@127.0.0.1:1"


def test_an_unreadable_line_is_named_but_not_shown():
    Path(".env").write_text(f"METRICS_PORT=1\n\nBOT_TOKEN: {TOKEN}\n")
    with pytest.raises(StartupError, match="Line 3") as refusal:
        load_settings()
    assert TOKEN not in str(refusal.value)


def test_the_environment_wins_over_the_file_unless_it_is_blank(env):
    Path(".env").write_text("BOT_TOKEN=7:x\nMETRICS_PORT=1\n")
    env.setenv("BOT_TOKEN", " ")
    env.setenv("METRICS_PORT", "2")
    settings = load_settings()
    assert (settings.bot_id, settings.metrics_port) == (7, 2)


@pytest.mark.parametrize(
    ("name", "typed", "meant"),
    [
        ("REDIS_URL", "''", None),
        ("REDIS_URL", "Valkeys://:Pw@127.0.0.1", "rediss://:Pw@127.0.0.1"),
        ("REDIS_URL", "redis+sentinel://[::1]:1,[::1]/a/2", "redis+sentinel://[::1]:1,[::1]/a/2"),
        ("METRICS_PORT", "Off", None),
        ("TOTAL_WRITES_PER_SECOND", ' "1000000" \r', 1_000_000),
        ("GROUP_WRITES_PER_MINUTE", "20.0", 20),
        ("GROUP_WRITES_PER_MINUTE", "+20", 20),
        ("GROUP_WRITES_PER_MINUTE", "020", 20),
        ("GROUP_WRITES_PER_MINUTE", "\u200320\u202f", 20),
        ("private_writes_per_minute", "1_000", 1000),
        ("METRICS_PORT", "65535", 65535),
        ("BOT_API_URL", "http://127.0.0.1:1/", "http://127.0.0.1:1"),
        ("BOT_API_URL", "http://127.0.0.1:1/bot", "http://127.0.0.1:1"),
        ("BOT_API_URL", "http://bot", "http://bot"),
        ("DATA_DIR", "~/games", Path.home() / "games"),
    ],
)
def test_values_are_read_as_they_were_meant(env, name, typed, meant):
    env.setenv(name, typed)
    assert getattr(load_settings(), name.lower()) == meant


@pytest.mark.parametrize(
    ("name", "value", "cause"),
    [
        ("BOT_TOKEN", "123456 hunter2", "is not a token"),
        ("REDIS_URL", "redis+sentinel://:hunter2@127.0.0.1:1", "names no service"),
        ("REDIS_URL", "redis+sentinel://:hunter2@127.0.0.1:1,/games", "names no host"),
        ("REDIS_URL", "redis+sentinel://:hunter2@127.0.0.1:x/games", "has a host or port"),
        ("REDIS_URL", "redis+sentinel://:a/hunter2@127.0.0.1/games", "seems to have a /"),
        ("REDIS_URL", "redis+sentinel://:hunter2@127.0.0.1/games/x", "has a database that"),
        ("REDIS_URL", ":hunter2@127.0.0.1", "does not start with"),
        ("REDIS_URL", "redis://:hunter2/x@127.0.0.1", "has a host or port that cannot be read"),
        ("REDIS_URL", "redis://me:1#hunter2@127.0.0.1", "seems to have a / or # in its password"),
        ("BOT_API_URL", "hunter2", "does not start with http"),
        ("BOT_API_URL", "http://", "names no host"),
        ("GROUP_WRITES_PER_MINUTE", "hunter2", "is not a whole number"),
        ("TOTAL_WRITES_PER_SECOND", "0", "is too small"),
        ("TOTAL_WRITES_PER_SECOND", "-1", "is too small"),
        *(
            ("TOTAL_WRITES_PER_SECOND", typed, "is not a whole number")
            for typed in ("1.5", "1.", "1e3", "1,000", "1.000,0", "1 000", "1__0", "١٩", "off")
        ),
        ("TOTAL_WRITES_PER_SECOND", "hunter2\udcff", "is not valid"),
        pytest.param("TOTAL_WRITES_PER_SECOND", "9" * 5000, "is not valid", id="endless"),
        ("METRICS_PORT", "0", "is too small"),
        ("METRICS_PORT", "65536", "is too large"),
        ("DATA_DIR", "~hunter2/games", "starts with a home folder that does not exist"),
    ],
)
def test_a_bad_value_is_explained_and_never_echoed(env, name, value, cause):
    env.setenv(name, value)
    with pytest.raises(StartupError, match=f"^{name} {cause}") as refusal:
        load_settings()
    assert "hunter2" not in "".join(traceback.format_exception(refusal.value))


def test_every_problem_is_reported_at_once(monkeypatch):
    monkeypatch.setenv("METRICS_PORT", "x")
    Path(".env").write_text("GROUP_WRITES_PER_MINUTE=0\n")
    with pytest.raises(StartupError) as refusal:
        load_settings()
    assert str(refusal.value).splitlines() == [
        "BOT_TOKEN is not set. Get a token from @BotFather in Telegram, "
        "and put BOT_TOKEN=<token> in .env or in the environment.",
        "GROUP_WRITES_PER_MINUTE is too small. "
        "Use a whole number from 1 up, or remove it for the default.",
        "METRICS_PORT is not a whole number. "
        "Use a port from 1 to 65535, or remove it to turn the metrics off.",
    ]


def test_printing_the_settings_shows_no_secret(env):
    env.setenv("REDIS_URL", "redis://:hunter2@127.0.0.1:1")
    for name in ("HTTPS_PROXY", "HTTP_PROXY", "ALL_PROXY"):
        env.setenv(name, "http://me:hunter2@127.0.0.1:1")
    assert not re.search(f"hunter2|{TOKEN}", repr(load_settings()))


def test_the_example_file_lists_every_setting_with_a_valid_value(env):
    example = (Path(__file__).parents[2] / ".env.example").read_text()
    uncommented = re.sub(r"(?m)^#(?=\w)", "", example)
    names = re.findall(r"(?m)^(\w+)=", uncommented)
    assert {name.lower() for name in names} == set(SETTING_NAMES)
    Path(".env").write_text(uncommented)
    assert load_settings().metrics_port == 9090


@pytest.mark.parametrize("written", ["$HOME/games", "${HOME}/games", '"$HOME/games"'])
def test_a_variable_in_data_dir_is_expanded(env, tmp_path, written):
    env.setenv("HOME", str(tmp_path))
    Path(".env").write_text(f"DATA_DIR={written}")
    assert load_settings().data_dir == tmp_path / "games"


def test_games_under_the_literal_name_are_not_left_behind(env, caplog):
    Path("$HOME/games/redis").mkdir(parents=True)
    Path(".env").write_text("DATA_DIR=$HOME/games")
    assert load_settings().data_dir == Path("$HOME/games").absolute()
    assert "move them" in caplog.text


def test_a_variable_that_is_not_set_is_refused(env):
    env.setenv("DATA_DIR", "$NO_SUCH_NAME/games")
    with pytest.raises(StartupError, match="DATA_DIR names a variable that is not set"):
        load_settings()
