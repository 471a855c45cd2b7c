PYTHON ?= python3
# Real third-party schemas and payloads. They are not part of this repository.
CORPUS ?= ../shared/corpus

BIN := .venv/bin
PYTEST := $(BIN)/pytest --numprocesses=auto --maxprocesses=4 --dist=loadfile
INSTALLED := .venv/.installed
# The benchmark has an environment of its own, so that no other target installs the peers.
BENCH_VENV := build/bench-venv
BENCH := $(BENCH_VENV)/bin/python -m benchmarks --corpus=$(CORPUS)

.PHONY: generate test goldens lint corpus interop answers conformance fuzz toolchains large bench bench-check

generate: $(INSTALLED) ## Write generated/ from protos/
	$(BIN)/protostyle generate protos --out generated --clean

test: $(INSTALLED) ## Run the tests that need only Python
	$(PYTEST)

goldens: generate ## Refresh generated/ and the small goldens
	$(BIN)/python -m tests.goldens.refresh

lint: $(INSTALLED) ## Run ruff and black on all code, and mypy --strict on the source
	$(BIN)/ruff check
	$(BIN)/ruff check --ignore-noqa generated/*/_protos tests/goldens
	$(BIN)/black --check --quiet --diff benchmarks examples generator templates tests
	$(BIN)/mypy

corpus: $(INSTALLED) ## Install as a user would, and generate and use the real schemas
	CORPUS=$(CORPUS) $(BIN)/pytest tests/corpus

interop: $(INSTALLED) ## Compare with the real Java and Rust, built with Maven and cargo
	CORPUS=$(CORPUS) $(BIN)/pytest tests/interop

answers: $(INSTALLED) ## Record the real Java's and Rust's answers in tests/lines/
	$(BIN)/python -m tests.interop.lines.real $(ONLY)

conformance: $(INSTALLED) ## Run protobuf's conformance suite on both styles
	$(BIN)/pytest tests/conformance

fuzz: $(INSTALLED) ## Feed mutated payloads to the output, and descriptor sets to the generator
	CORPUS=$(CORPUS) $(BIN)/pytest tests/fuzz

toolchains: $(INSTALLED) ## Try other compilers, and the oldest and newest Python and protobuf
	$(BIN)/pytest tests/toolchains

large: $(INSTALLED) ## Generate and use all of googleapis, or SHARE=tenth of it
	CORPUS=$(CORPUS) $(BIN)/pytest tests/large

bench: $(BENCH_VENV)/.installed ## Time the output and the generator beside the peers
	$(strip $(BENCH) $(PART:%=--part=%) $(ONLY:%=--only=%) $(STYLE:%=--style=%) \
		$(PEERS:%=--peers=%) $(WORK:%=--work=%) $(if $(RECORD),--record))

bench-check: $(BENCH_VENV)/.installed ## Run each run-time row once, and compare the answers
	$(BENCH) --part=runtime --check

$(INSTALLED): pyproject.toml constraints.txt
	$(PYTHON) -m venv .venv
	$(BIN)/pip install --quiet --disable-pip-version-check -c constraints.txt -e '.[dev]'
	touch $@

$(BENCH_VENV)/.installed: pyproject.toml constraints.txt
	$(PYTHON) -m venv $(BENCH_VENV)
	$(BENCH_VENV)/bin/pip install --quiet --disable-pip-version-check -c constraints.txt -e '.[bench]'
	touch $@
