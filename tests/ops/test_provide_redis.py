"""deploy/provide-redis.sh, with stand-ins for the package managers and nothing else on PATH."""

import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from tests.support.processes import ROOT

STAND_INS = {
    "micromamba": "mkdir -p .venv/redis/bin; provide .venv/redis/bin redis-server redis-cli",
    "apt-get": '[ "$1" = update ] || provide bin redis-check-rdb redis-cli',
    "brew": "provide bin redis-server redis-cli",
    "sudo": 'exec "$@"',
    "id": "echo 1000",
}


class Machine:
    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.path = f"{folder}/.venv/bin:{folder}/bin"
        (folder / ".venv/bin").mkdir(parents=True)
        (folder / "bin").mkdir()
        for tool in ("chmod", "env", "ln", "mkdir"):
            (folder / "bin" / tool).symlink_to(shutil.which(tool))
        self.write(".venv/bin/python", f'exec "{sys.executable}" "$@"')
        self.write(
            "bin/provide", "cd $1; shift; for name; do echo '#!/bin/sh' >$name; done; chmod +x $@"
        )

    def write(self, name: str, script: str) -> None:
        (self.folder / name).write_text(f"#!/bin/sh\n{script}\n")
        (self.folder / name).chmod(0o755)

    def install(self, *programs: str) -> None:
        for program in programs:
            self.write(f"bin/{program}", STAND_INS[program])

    def has(self, program: str) -> bool:
        return shutil.which(program, path=self.path) is not None

    def provide_redis(self, *flags: str, **settings: str) -> subprocess.CompletedProcess[str]:
        return subprocess.run(
            ["/bin/sh", ROOT / "deploy/provide-redis.sh", *flags],
            cwd=self.folder,
            env={"PATH": self.path} | settings,
            capture_output=True,
            text=True,
        )


@pytest.fixture
def machine(tmp_path: Path) -> Machine:
    return Machine(tmp_path)


@pytest.mark.parametrize("programs", ["micromamba", "apt-get sudo id", "brew"])
def test_each_route_gives_a_server_and_the_client_for_backups(machine, programs):
    machine.install(*programs.split())
    assert machine.provide_redis().returncode == 0
    assert machine.has("redis-server")
    assert machine.has("redis-cli")
    assert machine.provide_redis().stderr == ""


def test_apt_is_tried_when_micromamba_fails(machine):
    machine.install("apt-get", "sudo", "id")
    machine.write("bin/micromamba", "exit 1")
    assert machine.provide_redis().returncode == 0
    assert machine.has("redis-server")


def test_when_every_route_fails_the_last_line_is_the_remedy(machine):
    machine.install("apt-get", "id")
    result = machine.provide_redis()
    assert result.returncode == 1
    assert "or set REDIS_URL" in result.stderr.splitlines()[-1]


@pytest.mark.parametrize(
    ("settings", "needed"),
    [
        ({"BOT_TOKEN": "1:a"}, True),
        ({"BOT_TOKEN": "1:a", "REDIS_URL": "unix:///unused.sock"}, False),
        ({}, False),
    ],
)
def test_make_run_installs_a_server_only_if_the_bot_would_start_one(machine, settings, needed):
    machine.install("brew")
    assert machine.provide_redis("--if-embedded", **settings).returncode == 0
    assert machine.has("redis-server") is needed
