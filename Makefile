# Each target sets up what it needs in .venv. Choose the interpreter with: make PYTHON=/path/to/python3.12
PYTHON ?= python3 python3.14 python3.13 python3.12 python3.11
BIN := .venv/bin
PINS := requirements.txt requirements-dev.txt
PIP := $(BIN)/python -m pip install --quiet --quiet --disable-pip-version-check --constraint .venv/pins.txt

# The tests start the command hundreds of times, and each start would compile the source again.
unexport PYTHONDONTWRITEBYTECODE

.PHONY: demo test install lint docs

demo: .venv/has-core
	@$(BIN)/bylines demo
	@echo "For that, bylines must be on your PATH. Here, run: . $(BIN)/activate" >&2

test: .venv/has-dev
	@$(BIN)/pytest --quiet --numprocesses=auto --maxprocesses=8 --dist=worksteal $(TESTS)

install: .venv/has-extras
	@echo "Installed. Run $(BIN)/bylines, or put it on your PATH with: . $(BIN)/activate"

lint: .venv/has-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

docs: .venv/has-core
	@$(BIN)/python -m docs.generate

.venv/has-extras: EXTRAS := [postgres]
.venv/has-dev: EXTRAS := [dev]
# Most of what the tools bring is never imported, so it is compiled on first use.
.venv/has-dev: PIP += --no-compile
.venv/has-core .venv/has-extras .venv/has-dev: .venv/pins.txt pyproject.toml
	@echo "Installing Bylines$(EXTRAS) into .venv, which takes a minute the first time." >&2
	@$(PIP) --editable '.$(EXTRAS)'
	@touch $@

# The pins as constraints, so that a target installs no more than it needs.
.venv/pins.txt: $(PINS) | $(BIN)/pip
	@grep -h == $(PINS) > $@

$(BIN)/pip:
	@for python in $(PYTHON); do \
	  if "$$python" -c 'import sys; sys.exit(sys.version_info < (3, 11))' 2>/dev/null; then \
	    "$$python" -m venv .venv && exit 0; \
	    echo "Python could not make .venv. On Debian or Ubuntu, run: apt install python3-venv" >&2; exit 1; \
	  fi; \
	done; \
	echo "Bylines needs Python 3.11 or newer. Install it, or name it with: make PYTHON=/path/to/python" >&2; exit 1
