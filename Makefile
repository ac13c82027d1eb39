PYTHON ?= python3
BIN := .venv/bin

.PHONY: serve lab site test test-all lint bench refresh pins

serve: .venv/installed  ## Publish the workbook on this machine. Options go in ARGS.
	$(BIN)/hazards serve $(ARGS)

lab: .venv/installed-lab  ## Open an editable copy in JupyterLab.
	$(BIN)/hazards lab $(ARGS)

site: .venv/installed  ## Write the workbook as static files, in build/site.
	$(BIN)/hazards site build/site

test: .venv/installed-dev  ## The core, the pages, the notebooks, and a few runs in Chromium.
	$(BIN)/pytest -n 2 -m "not slow" $(ARGS)

test-all: .venv/installed-dev  ## Those, and the tests marked slow.
	$(BIN)/pytest -n 2 $(ARGS)

lint: .venv/installed-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports
	$(BIN)/jupyter-repo2docker --no-build . > /dev/null

bench: .venv/installed-bench  ## For its options: make bench ARGS=--help
	$(BIN)/python -m tests.benchmarks $(ARGS)

refresh: .venv/installed-dev  ## After changing a rule or a page: the notebooks' saved outputs and the docs' tables.
	$(BIN)/python -m tests.refresh

# Binder's image has a Notebook that accepts only the JupyterLab of its day, so the two are pinned together.
pins:  ## Pin Binder to today's dependencies.
	folder=$$(mktemp -d) && $(PYTHON) -m venv $$folder && $$folder/bin/pip install --quiet --no-compile '.[lab]' 'notebook>=7' \
	    && { echo "# Written by \`make pins\`."; $$folder/bin/pip freeze --exclude hazards-workbook; echo "./"; } > binder/requirements.txt \
	    && rm -r $$folder

$(BIN)/python:
	$(PYTHON) -m venv .venv

.venv/installed: pyproject.toml | $(BIN)/python
	$(BIN)/pip install --quiet --editable .
	touch $@

.venv/installed-lab: pyproject.toml | $(BIN)/python
	$(BIN)/pip install --quiet --editable '.[lab]'
	touch $@ .venv/installed

.venv/installed-dev: pyproject.toml | $(BIN)/python
	$(BIN)/pip install --quiet --editable '.[dev]'
	touch $@ .venv/installed .venv/installed-lab

.venv/installed-bench: .venv/installed-dev
	$(BIN)/pip install --quiet --editable '.[bench]'
	touch $@
