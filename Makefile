PYTHON ?= python3
VENV ?= .venv
BIN = $(VENV)/bin
PIP = -m pip install --quiet --disable-pip-version-check $(PIP_OPTIONS)
# pip does this for any install but an editable one.
BYTECODE = $(BIN)/python -m compileall -q src

# Between them these files run every kernel.
KERNEL_TESTS = tests/blackjack/side_bets/test_counted_side_bets.py::test_other_players_cards_are_not_taken_for_yours \
	tests/blackjack/engine/test_session_kernel.py \
	tests/blackjack/engine/test_seats_kernel.py \
	tests/blackjack/engine/test_count_kernels.py tests/blackjack/indices/test_search.py \
	tests/blackjack/exact/test_hand_values.py tests/poker/test_kernels.py

.PHONY: demo test runtime editor lint docs bench shipped model wheel-check clean

demo: $(VENV)/.product
	$(BIN)/cardedge simulate --num-sessions 100 --num-hands 500 --seed 1
	$(BIN)/cardedge plan --rules "6D H17 DAS LS" --shuffle 78 --min-bet 15 --bankroll 30,000 \
		--steps 5 --spread 12 --seed 1

test: lint runtime
	$(BIN)/pytest --numprocesses auto --maxprocesses 8 --dist loadfile
	NUMBA_BOUNDSCHECK=1 $(BIN)/pytest --numprocesses auto --maxprocesses 8 --dist loadfile $(KERNEL_TESTS)

# Python for the browser, fetched once so that the tests themselves need no network.
runtime: $(VENV)/.dev
	CARDEDGE_CACHE_DIR=$${CARDEDGE_CACHE_DIR:-.test_cache} $(BIN)/cardedge fetch-runtime

# Only this needs Node. What it builds is committed.
editor:
	cd editor && npm ci && npm run build

lint: $(VENV)/.dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports --no-logo

docs: $(VENV)/.dev
	$(BIN)/python -m docs.tables

bench: $(VENV)/.bench
	$(BIN)/python -m benchmarks $(ONLY)

shipped: $(VENV)/.product
	$(BIN)/python -m cardedge.blackjack.exact.shipping

# These keep glibc from handing memory back after each step, which costs a third of the time.
model: $(VENV)/.train
	MALLOC_MMAP_MAX_=0 MALLOC_TRIM_THRESHOLD_=2000000000 $(BIN)/python -m cardedge.vision.training

wheel-check: $(VENV)/.dev
	elsewhere=$$(mktemp -d) && trap 'rm -rf "$$elsewhere"' EXIT && \
	$(BIN)/python -m build --outdir "$$elsewhere" . >/dev/null && \
	$(PYTHON) -m venv --without-pip "$$elsewhere/venv" && \
	$(BIN)/python -m pip --python "$$elsewhere/venv" install --quiet $(PIP_OPTIONS) \
		"$$(ls "$$elsewhere"/*.whl)[web]" && \
	"$$elsewhere/venv/bin/python" .ci/check_wheel.py

clean:
	rm -rf $(VENV) .test_cache output dist

$(BIN)/python:
	$(PYTHON) -m venv $(VENV)

$(VENV)/.product: pyproject.toml | $(BIN)/python
	$(BIN)/python $(PIP) --editable .
	$(BYTECODE)
	touch $@

# An extra: .dev, .bench or .train.
$(VENV)/.%: pyproject.toml | $(BIN)/python
	$(BIN)/python $(PIP) --editable ".[$*]"
	$(BYTECODE)
	touch $@ $(VENV)/.product
