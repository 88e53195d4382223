# Every target sets up what it needs, in .venv.
PYTHON ?= $(shell command -v python3.11 || echo python3)
VENV ?= .venv
BIN := $(VENV)/bin
DEV := -e '.[dev]'
LEXGRAFT_DATA ?= ../shared/data
NLTK_DATA ?= $(HOME)/nltk_data
OLDEST := llvmlite>=0.45.1 numba>=0.62.1 numpy>=2.3.5 onnxruntime>=1.23.2

.PHONY: run test lint benchmark models reference constraints platforms clean

# The starter build. Another: make run ARGS='simplewiki --contact you@example.org'
run: $(VENV)/installed
	$(BIN)/lexgraft build $(ARGS)

# Tests that need a server, an outside program or a full-size build run only if CI is set.
test: $(VENV)/installed-dev
	$(BIN)/pytest -n 2 --dist loadfile $(if $(CI),,-m 'not server and not slow') $(ARGS)

lint: $(VENV)/installed-dev
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	$(BIN)/lint-imports

# All of them, or some: make benchmark ARGS='builds wordnet_reading'
benchmark: $(VENV)/installed-dev
	$(BIN)/python benchmarks/run.py $(ARGS)

REBUILD = $(BIN)/python -m lexgraft.training.rebuilding --data '$(LEXGRAFT_DATA)' \
	--nltk '$(NLTK_DATA)' --labels benchmarks/labels --work output

# Fit every shipped model again, or some: make models ARGS='similarity relate'
models: $(VENV)/installed-dev
	$(REBUILD) $(ARGS)

# The build that the docs' figures are measured on, in output/reference.
reference: $(VENV)/installed-dev
	$(REBUILD) reference

# Pin the newest versions that pyproject.toml allows.
constraints:
	set -e; fresh=$$(mktemp -d); trap 'rm -rf "$$fresh"' EXIT; \
	$(PYTHON) -m venv "$$fresh"; \
	"$$fresh/bin/pip" install --quiet $(DEV); \
	"$$fresh/bin/pip" list --format freeze --exclude-editable \
		--exclude pip --exclude setuptools > "$$fresh/pins"; \
	{ echo '# The versions that the Makefile installs. `make constraints` renews them.'; \
		echo '# A range starts at the last version for Intel Macs or macOS 13.'; \
		sed $(foreach pin,$(OLDEST),-e 's/^$(word 1,$(subst >=, ,$(pin)))==/$(pin),<=/') "$$fresh/pins"; } > constraints.txt

# Check that every supported platform has wheels that fit the pins.
platforms: $(VENV)/installed
	$(BIN)/python .ci/platforms.py

clean:
	rm -rf $(VENV) dist .hypothesis .*_cache

$(VENV)/pyvenv.cfg:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and \
		"lexgraft needs Python 3.11 or later. Name one: make PYTHON=/path/to/python")'
	$(PYTHON) -m venv $(VENV) || { rm -f $@; exit 1; }

$(VENV)/installed: $(VENV)/pyvenv.cfg pyproject.toml constraints.txt
	$(BIN)/pip install -c constraints.txt -e '.[nltk,owl]'
	touch $@

$(VENV)/installed-dev: $(VENV)/pyvenv.cfg pyproject.toml constraints.txt
	$(BIN)/pip install -c constraints.txt $(DEV)
	touch $@ $(VENV)/installed
