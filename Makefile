PYTHON ?= python3
BIN := .venv/bin
READY := .venv/ready

.PHONY: run test lint

run: $(READY)
	$(BIN)/semcat

test: $(READY)-dev
	npm test
	OMP_NUM_THREADS=1 $(BIN)/pytest -n 2 --dist loadfile

lint: $(READY)-dev node_modules/.ready
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports
	npm run lint

# Node is needed only to check the JavaScript, never to run SemCat.
node_modules/.ready: package-lock.json
	npm ci --no-audit --no-fund
	touch $@

$(READY): requirements.txt pyproject.toml
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "SemCat needs Python 3.11 or later: make PYTHON=python3.12")'
	$(PYTHON) -m venv .venv
	$(BIN)/pip install --quiet -r requirements.txt -e .
	touch $@

$(READY)-dev: $(READY)
	$(BIN)/pip install --quiet -r requirements.txt -e '.[dev]'
	touch $@
