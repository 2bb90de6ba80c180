PYTHON ?= python3
VENV := .venv
CONSTRAINTS := constraints.txt
BIN := $(VENV)/bin
READY := $(VENV)/installed

.PHONY: train test test-all test-bounds soak test-oldest lint bench install torchrl tianshou

train: $(READY)
	$(BIN)/hexwar train $(ARGS)

# Compiled code checks its array bounds only when asked to, so the tests that roam widest run again with that.
ROAMING := tests/hexwar_env/conformance tests/test_fuzzing.py
PYTEST := $(BIN)/pytest -n 2 --dist worksteal

# Side by side, so that the second fills the time in which the first waits for a compilation.
test: $(READY)
	$(MAKE) --jobs 2 test-all test-bounds

test-all: $(READY)
	$(PYTEST)

test-bounds: $(READY)
	NUMBA_BOUNDSCHECK=1 nice $(BIN)/pytest --quiet $(ROAMING)

# A million battles, and thirty times the fuzzing.
soak: $(READY)
	NUMBA_BOUNDSCHECK=1 $(PYTEST) $(ROAMING) tests/hexwar_env/scenario --long -rP -o faulthandler_timeout=7200

# Each lower bound in pyproject.toml becomes an exact version, in a virtual environment of its own.
test-oldest:
	mkdir -p .venv-oldest
	sed -nE 's/.*"([a-z0-9-]+)>=([0-9.]+).*/\1==\2/p' pyproject.toml > .venv-oldest/constraints.txt
	$(MAKE) test VENV=.venv-oldest CONSTRAINTS=.venv-oldest/constraints.txt

lint: $(READY)
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	$(BIN)/lint-imports

bench: $(READY)
	$(BIN)/python scripts/benchmarks/speed.py $(ARGS)

# Another framework's wrappers and example, in a virtual environment of its own.
torchrl tianshou: %: .venv-%/installed
	.venv-$@/bin/python tests/frameworks/check_$@.py

.venv-%/installed: pyproject.toml $(CONSTRAINTS)
	$(PYTHON) -m venv .venv-$*
	.venv-$*/bin/pip install --constraint $(CONSTRAINTS) --editable . $*
	touch $@

install: $(READY)

$(READY): pyproject.toml $(CONSTRAINTS)
	$(PYTHON) -m venv $(VENV)
	$(BIN)/pip install --constraint $(CONSTRAINTS) --editable '.[dev,export,ray]'
	touch $@
