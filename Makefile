# Each target sets up what it needs in .venv, the first time and whenever the pins change.

BIN := .venv/bin
INSTALL := $(BIN)/python -m pip install --quiet --disable-pip-version-check \
	--constraint deploy/constraints.txt
PYTHONS := python3 python3.11 python3.12 python3.13 python3.14 python
export PATH := $(CURDIR)/$(BIN):$(PATH)

.PHONY: run demo test bench lint translations

# exec, so that a signal for make reaches the program and not a shell.
run: .venv/.installed
	@sh deploy/provide-redis.sh --if-embedded
	@exec $(BIN)/cheater-bot

# The demo can do without a Redis.
demo: .venv/.installed
	@sh deploy/provide-redis.sh || true
	@exec $(BIN)/cheater-bot demo

test: .venv/.installed-dev
	@sh deploy/provide-redis.sh
	@exec $(BIN)/pytest -n 4 --dist worksteal

bench: .venv/.installed-dev
	@sh deploy/provide-redis.sh
	@exec $(BIN)/python -m tests.bench $(if $(filter-out 0,$(QUICK)),--quick)

lint: .venv/.installed-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy

# ADD=xx starts a catalogue, and CHECK=xx only checks one.
translations: .venv/.installed
	@$(BIN)/python -m tests.translations $(if $(CHECK),check $(CHECK),update $(ADD))

$(BIN)/pip:
	@for python in $(or $(PYTHON),$(PYTHONS)); do \
		if $$python -c 'import sys, ensurepip; sys.exit(sys.version_info < (3, 11))' 2>/dev/null; \
		then exec $$python -m venv .venv; fi; \
	done; \
	echo "Python 3.11 or later is needed, with venv (apt install python3-venv, or brew install" \
		"python). If yours is not on PATH, add PYTHON=/path/to/python to this command." >&2; \
	exit 1

# Without build isolation, so that the build backend is pinned too.
.venv/.installed: pyproject.toml deploy/constraints.txt | $(BIN)/pip
	@echo "Installing cheater-bot into .venv" >&2
	@$(INSTALL) hatchling editables
	@$(INSTALL) --no-build-isolation --editable .
	@touch $@

.venv/.installed-dev: .venv/.installed
	@echo "Installing the development tools into .venv" >&2
	@$(INSTALL) --no-build-isolation --editable '.[dev]'
	@touch $@
