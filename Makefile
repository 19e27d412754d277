PYTHON ?= python3
BIN := .venv/bin

.PHONY: site serve test lint bench

site: .venv/installed
	$(BIN)/bentcoin build

serve: .venv/installed
	$(BIN)/bentcoin serve

test: .venv/installed-dev
	$(BIN)/pytest -n auto

lint: .venv/installed-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy --strict generator

bench: .venv/installed-dev
	$(BIN)/python -m tests.benchmark.run $(BENCH)

.venv/installed: pyproject.toml
	$(PYTHON) -m venv .venv
	$(BIN)/python -m pip install --quiet --editable .
	touch $@

.venv/installed-dev: .venv/installed
	$(BIN)/python -m pip install --quiet --editable ".[dev]"
	touch $@
