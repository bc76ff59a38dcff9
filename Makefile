# Every target makes the virtual environment that it needs. Only Python and make are assumed.
PYTHON ?= python3
BIN := .venv/bin
INSTALL := -m pip install --quiet --disable-pip-version-check
EDITABLE := --constraint constraints.txt --editable

.PHONY: serve test soak lint openapi bench bench-all quality pins

serve: .venv/.service
	$(BIN)/genepool serve $(ARGS)

test: .venv/.development
	$(BIN)/pytest --numprocesses auto --maxprocesses 4 --dist worksteal $(ARGS)

soak: .venv/.development
	$(BIN)/pytest -m soak -s $(ARGS)

lint: .venv/.development
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	$(BIN)/lint-imports

openapi: .venv/.service
	$(BIN)/genepool openapi > openapi.yaml

bench: .venv-bench/.ready .venv-peers/.ready
	.venv-bench/bin/python -m benchmarks.speed
	.venv-bench/bin/python -m benchmarks.own_problems

bench-all: bench .venv/.development
	.venv-bench/bin/python -m benchmarks.archive
	.venv-bench/bin/python -m benchmarks.sweeps
	.venv-bench/bin/python -m benchmarks.features
	$(BIN)/python -m benchmarks.features frames browser

quality: .venv-quality/.ready
	.venv-quality/bin/python -m benchmarks.quality $(ARGS)
	.venv-quality/bin/python -m benchmarks.quality.custom $(ARGS)

# Resolves the newest versions that pyproject.toml allows, for every supported Python.
pins: .venv/.development
	$(BIN)/uv pip compile pyproject.toml --all-extras --universal --python-version 3.11 --upgrade \
		--no-header --no-annotate --quiet --output-file constraints.txt

.venv/.service: pyproject.toml constraints.txt
	$(PYTHON) -m venv .venv
	$(BIN)/python $(INSTALL) $(EDITABLE) .
	touch $@

.venv/.development: .venv/.service
	$(BIN)/python $(INSTALL) $(EDITABLE) ".[cluster,dev]"
	touch $@

# Benchmarks run genepool as users install it: sqlite-utils would import the tests' pandas.
.venv-bench/.ready: pyproject.toml constraints.txt
	$(PYTHON) -m venv .venv-bench
	.venv-bench/bin/python $(INSTALL) $(EDITABLE) ".[cluster]"
	touch $@

.venv-quality/.ready: pyproject.toml constraints.txt benchmarks/quality/requirements.txt
	$(PYTHON) -m venv .venv-quality
	.venv-quality/bin/python $(INSTALL) $(EDITABLE) . --requirement benchmarks/quality/requirements.txt
	touch $@

.venv-peers/.ready: benchmarks/peers/requirements.txt
	$(PYTHON) -m venv .venv-peers
	.venv-peers/bin/python $(INSTALL) --requirement $<
	touch $@
