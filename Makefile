PYTHON ?= python3
SEEDS ?= 0-19
VENV := .venv
BIN := $(VENV)/bin
CONTENT := services fixtures seeds tasks
BENCHMARKS ?= throughput starting episodes memory workers scale held_requests kills worlds reports intervals

.PHONY: demo test test-all compiled lint types verify verify-quick verify-all bench reference release check-install check-image clean

demo: $(VENV)/.runtime
	$(BIN)/mockcorp demo

test: compiled
	$(BIN)/python -m pytest -n auto -m "not slow"

test-all: compiled
	$(BIN)/python -m pytest -n auto

# Where PYTHONDONTWRITEBYTECODE is set, each new process would compile the source again.
compiled: $(VENV)/.dev
	$(BIN)/python -m compileall -q mockcorp $(CONTENT)

lint: $(VENV)/.dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .

# mypy does not read the package mapping in pyproject.toml, so it gets a tree of links instead.
types: $(VENV)/.dev
	rm -rf .typecheck && mkdir -p .typecheck/mockcorp
	cd .typecheck/mockcorp && ln -s ../../mockcorp/* $(addprefix ../../,$(CONTENT)) .
	cd .typecheck && ../$(BIN)/python -m mypy --config-file ../pyproject.toml \
		--cache-dir ../.mypy_cache mockcorp $(addprefix ../,$(wildcard examples/*.py benchmarks/*.py scripts/*.py))

verify: $(VENV)/.runtime
	$(BIN)/mockcorp verify --seeds $(SEEDS)

verify-quick: $(VENV)/.runtime
	$(BIN)/mockcorp verify --seeds 0-2 --quick

verify-all: verify
	$(BIN)/mockcorp verify --seeds 0-2 --world-seed 1
	$(BIN)/mockcorp verify --seeds 0-2 --world-seed 2
	$(BIN)/mockcorp verify --seeds 0-2 --world startup
	$(BIN)/mockcorp verify --seeds 0-2 --world enterprise

bench: compiled
	for name in $(BENCHMARKS); do $(BIN)/python benchmarks/$$name.py || exit; done

reference: $(VENV)/.dev
	$(BIN)/python scripts/reference.py
	$(BIN)/python scripts/interface.py

release: $(VENV)/.dev
	$(BIN)/python scripts/release.py $(if $(SIGNALS),--signals "$(SIGNALS)")

check-install: $(VENV)/.dev
	scripts/check-install

check-image:
	scripts/check-image

clean:
	rm -rf $(VENV) .typecheck .mypy_cache .pytest_cache .ruff_cache build dist *.egg-info

$(BIN)/python:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "mockcorp needs Python 3.11 or newer: try make PYTHON=python3.12")'
	$(PYTHON) -m venv $(VENV) || { rm -rf $(VENV); exit 1; }

$(VENV)/.runtime: pyproject.toml constraints.txt | $(BIN)/python
	$(BIN)/python -m pip install --quiet -c constraints.txt -e .
	touch $@

$(VENV)/.dev: pyproject.toml constraints.txt | $(BIN)/python
	$(BIN)/python -m pip install --quiet -c constraints.txt -e '.[dev]'
	touch $@ $(VENV)/.runtime
