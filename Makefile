PYTHON ?= python3
VENV := .venv
BIN := $(VENV)/bin
READY := $(VENV)/installed

.PHONY: train test soak lint bench install

train: $(READY)
	$(BIN)/hexwar train $(ARGS)

# Compiled code checks its array bounds only when asked to, so the tests that roam widest run again with that.
ROAMING := tests/hexwar_env/conformance tests/test_fuzzing.py
PYTEST := $(BIN)/pytest -n 2 --dist worksteal

test: $(READY)
	$(PYTEST)
	NUMBA_BOUNDSCHECK=1 $(PYTEST) $(ROAMING)

# A million battles, and thirty times the fuzzing.
soak: $(READY)
	NUMBA_BOUNDSCHECK=1 $(PYTEST) $(ROAMING) tests/hexwar_env/scenario --long -rP -o faulthandler_timeout=7200

lint: $(READY)
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	$(BIN)/lint-imports

bench: $(READY)
	$(BIN)/python scripts/benchmarks/speed.py $(ARGS)

install: $(READY)

$(READY): pyproject.toml constraints.txt
	$(PYTHON) -m venv $(VENV)
	$(BIN)/pip install --constraint constraints.txt --editable '.[dev,ray]'
	touch $@
