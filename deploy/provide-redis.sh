#!/bin/sh
# For the Makefile: make sure that a Redis server is on PATH, which includes .venv/bin.
set -u

have() { command -v "$1" >/dev/null 2>&1; }
have_server() { have redis-server || have valkey-server; }

bot_would_embed() {
    .venv/bin/python -c 'from tgbot.settings import load_settings
raise SystemExit(load_settings().redis_url is not None)' 2>/dev/null
}

from_conda_forge() {
    have micromamba &&
        micromamba create --yes --quiet --prefix "$PWD/.venv/redis" \
            --override-channels --channel conda-forge redis-server >/dev/null &&
        ln -sf ../redis/bin/redis-server ../redis/bin/redis-cli .venv/bin/
}

# The redis-server package would start a system service. All it adds to redis-tools, besides
# that service, is this link: the one program acts by the name it is called by.
from_apt() {
    have apt-get || return
    if ! have redis-check-rdb; then
        if [ "$(id -u)" = 0 ]; then sudo=; else sudo=sudo; fi
        $sudo apt-get update -qq
        $sudo env DEBIAN_FRONTEND=noninteractive apt-get install -qq redis-tools >/dev/null || return
    fi
    ln -sf "$(command -v redis-check-rdb)" .venv/bin/redis-server
}

from_brew() { have brew && brew install --quiet redis; }

have_server && exit
[ "${1:-}" = --if-embedded ] && ! bot_would_embed && exit 0

echo "Installing a Redis server" >&2
from_conda_forge || from_apt || from_brew
have_server && exit
echo "Could not install Redis: put redis-server or valkey-server on PATH, or set REDIS_URL." >&2
exit 1
