# Needs the Python that .python-version names. Everything else goes into .venv.
VERSION := $(shell cat .python-version)
PYTHON ?= python$(VERSION)
BIN := .venv/bin

.PHONY: demo test test-install test-engines lint benchmark

demo: .venv/.base
	$(BIN)/nextbar demo

test: .venv/.dev
	$(BIN)/pytest -n auto --maxprocesses 4 --dist loadfile

# Builds the wheel and installs it into clean environments.
test-install: .venv/.dev
	$(BIN)/pytest -m install

# Needs PostgreSQL's server programs and Java 17.
test-engines: .venv/.engines
	$(BIN)/pytest -m engines

lint: .venv/.dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	NEXTBAR_DB=lint.duckdb $(BIN)/sqlfluff lint models tests/dbt

benchmark: .venv/.dev
	cd scripts && "$(CURDIR)/$(BIN)/python" -m benchmark $(ARGS)

$(BIN)/python:
	@"$(PYTHON)" --version 2> /dev/null | grep -qF ' $(VERSION).' || { \
		echo "nextbar needs Python $(VERSION). Install it, or name it: make PYTHON=/path/to/python$(VERSION)" >&2; exit 1; }
	"$(PYTHON)" -m venv .venv

.venv/.base: pyproject.toml | $(BIN)/python
	$(BIN)/pip install --quiet --editable .
	touch $@

.venv/.dev: pyproject.toml | $(BIN)/python
	$(BIN)/pip install --quiet --editable '.[dev]'
	touch $@

.venv/.engines: .venv/.dev
	$(BIN)/pip install --quiet --editable '.[postgres,spark]'
	touch $@
