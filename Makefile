PYTHON ?= python3
BIN := .venv/bin
DATA ?= ../shared/data
export PATH := $(CURDIR)/$(BIN):$(PATH)

.PHONY: install demo test test-workflows test-tutorial lint generate models accuracy reproduce benchmark
install: .venv/.installed

.venv/.installed: setup.cfg containers/constraints.txt
	test -x $(BIN)/pip || $(PYTHON) -m venv .venv
	$(BIN)/pip install --quiet --constraint containers/constraints.txt --editable '.[dev]'
	$(BIN)/python -m compileall -q tools
	$(BIN)/python -m distal.warm_up
	touch $@

demo: install
	$(BIN)/distal example --out-dir out/example
	$(BIN)/distal run --tracks out/example/tracks.tsv --annotation out/example/annotation.gtf \
	    --expression out/example/expression.tsv --out-dir out/demo

test: lint
	$(BIN)/pytest --numprocesses 2 --dist worksteal -m 'not workflows'

test-workflows: install
	$(BIN)/pytest --numprocesses 2 --dist worksteal -m workflows

test-tutorial: install
	$(BIN)/pytest tests/tutorial/from_the_page.py

lint: install
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

generate: install
	$(BIN)/python -m distal.generate .

models: install
	$(BIN)/python -m build_models $(DATA)

accuracy: install
	$(BIN)/python benchmarks/accuracy.py $(DATA)

reproduce: install
	$(BIN)/python benchmarks/reproduce.py $(DATA)

benchmark: install
	$(BIN)/pip install --quiet --constraint containers/constraints.txt pybigtools
	$(BIN)/python benchmarks/speed.py $(DATA)

include $(wildcard galaxy_wrappers/*.mk containers/*.mk)
